//! The report for a terminal.

use std::fmt;

use super::summary::{name_of, reproduction, statement, stored_case};
use super::{Report, Table};

/// Displays the tables, and each disagreement with its case as tempter reads it.
pub(crate) struct Text<'a>(pub &'a Report<'a>, pub &'a [Table]);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, table) in self.1.iter().enumerate() {
            writeln!(f, "{}{}", if index == 0 { "" } else { "\n" }, table.title)?;
            write_table(f, table)?;
        }
        for rows in &self.0.disagreements {
            writeln!(f, "\ndisagreement on {}", name_of(rows[0]))?;
            stored_case(rows).iter().try_for_each(|case| f.write_str(&reproduction(case)))?;
            rows.iter().try_for_each(|row| writeln!(f, "  {}", statement(row)))?;
        }
        Ok(())
    }
}

fn write_table(f: &mut fmt::Formatter<'_>, table: &Table) -> fmt::Result {
    let texts = table.lines.iter().map(|line| line.iter().map(ToString::to_string).collect());
    let texts: Vec<Vec<String>> = texts.collect();
    let lines = || [&table.headings].into_iter().chain(&texts);
    // One very long command must not push every other line's figures off the screen.
    let width =
        |column: usize| lines().map(|line| line[column].chars().count().min(60)).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table.headings.len()).map(width).collect();
    for line in lines() {
        write!(f, "  {:<1$}", line[0], widths[0])?;
        for (cell, width) in line.iter().zip(&widths).skip(1) {
            write!(f, "  {cell:>width$}")?;
        }
        writeln!(f)?;
    }
    Ok(())
}
