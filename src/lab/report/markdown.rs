//! Tables in GitHub's Markdown.

use std::fmt;

use itertools::Itertools;

use super::Table;

pub(crate) struct Markdown<'a>(pub &'a [Table]);

impl fmt::Display for Markdown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Table { title, headings, lines }) in self.0.iter().enumerate() {
            writeln!(f, "{}**{}**\n", if index == 0 { "" } else { "\n" }, escape(title.trim()))?;
            writeln!(f, "| {} |\n| --- |{}", line(headings), " ---: |".repeat(headings.len() - 1))?;
            lines.iter().try_for_each(|cells| writeln!(f, "| {} |", line(cells)))?;
        }
        Ok(())
    }
}

fn line(cells: &[impl ToString]) -> String {
    cells.iter().map(|cell| escape(&cell.to_string())).join(" | ")
}

/// A backslash makes any punctuation plain. Only what can be markup within a line gets one.
fn escape(text: &str) -> String {
    let backslash = |symbol| r"\`*_[]<>|&~$".contains(symbol).then_some('\\');
    text.chars().flat_map(|symbol| backslash(symbol).into_iter().chain([symbol])).collect()
}
