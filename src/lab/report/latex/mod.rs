//! Tables in LaTeX that need no package and fit a column of a plain `article`, which may have two.
//!
//! LaTeX alone neither wraps nor splits a table, so that is done here, from bounds on the widths of
//! the symbols. Tables do not float: LaTeX can hold back only some dozens of floats.

mod text;

use std::fmt;
use std::ops::Range;

use itertools::{Itertools, chain};

use super::table::Entry;
use super::{Table, shorten, three_figures, unit_for};
use text::{escape, width, words, wrap};

/// A font, with the room for a table in it.
struct Page {
    font: &'static str,
    /// In ems.
    width: f64,
    lines: usize,
    /// The space between two columns.
    gap: f64,
}

/// The text block of `article` at any of its sizes, which is at least 345 pt wide; and one of two
/// columns, which have 229 pt.
const WIDE: Page = Page { font: r"\footnotesize", width: 39.0, lines: 28, gap: 0.6 };
const NARROW: Page = Page { font: r"\fontsize{7}{8}\selectfont", width: 28.5, lines: 36, gap: 0.4 };
/// A column of names is wrapped to no less than this, and a heading's word to no more.
const NAME_WIDTH: f64 = 4.5;
const FIGURE_WIDTH: f64 = 12.0;
/// What fits across a column in the larger font of a caption.
const CAPTION_WIDTH: f64 = 14.0;
const LONGEST_NAME: usize = 60;

const PREAMBLE: &str = r"% Needs no package. With booktabs, the tables have its rules.
\providecommand{\toprule}{\hline}\providecommand{\midrule}{\hline}\providecommand{\bottomrule}{\hline}
";

pub(crate) struct Latex<'a>(pub &'a [Table]);

impl fmt::Display for Latex<'_> {
    /// Only LaTeX knows the width, so each table comes in both forms.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(PREAMBLE)?;
        self.0.iter().try_for_each(|table| {
            writeln!(f, "\n\\ifdim\\linewidth>344pt")?;
            WIDE.write(f, table)?;
            writeln!(f, "\\else")?;
            NARROW.write(f, table)?;
            writeln!(f, "\\fi")
        })
    }
}

/// The unit that suits the middle of the range of a table's times, if it has any.
fn common_unit(table: &Table) -> Option<(f64, &'static str)> {
    let times = table.lines.iter().flatten().filter_map(|entry| match entry {
        Entry::Seconds(seconds) => Some(*seconds),
        Entry::Text(_) => None,
    });
    times.minmax().into_option().map(|(least, most)| unit_for((least * most).sqrt()))
}

/// The heading, and then the other cells.
struct Column(Vec<String>);

/// The lines of text in each cell of one line of a table.
type Line = Vec<Vec<String>>;

impl Column {
    /// The `unit` of the table's times moves to the heading of a column that has any.
    fn of(table: &Table, index: usize, unit: Option<(f64, &str)>) -> Self {
        let entries = table.lines.iter().map(|line| &line[index]);
        let unit = unit.filter(|_| entries.clone().any(|entry| matches!(entry, Entry::Seconds(_))));
        let heading = shorten(&table.headings[index], LONGEST_NAME);
        let heading = unit.map_or(heading.clone(), |(_, unit)| format!("{heading} ({unit})"));
        let cells = entries.map(|entry| match (entry, unit) {
            (Entry::Seconds(seconds), Some((scale, _))) => three_figures(seconds / scale),
            _ => entry.to_string(),
        });
        Self(chain([heading], cells.map(|cell| shorten(&cell, LONGEST_NAME))).collect())
    }

    fn full_width(&self) -> f64 {
        self.0.iter().map(|cell| width(cell)).fold(0.0, f64::max)
    }

    /// The width of a column of figures, in which only the heading is wrapped.
    fn narrow_width(&self) -> f64 {
        let heading = words(&self.0[0]).map(|word| width(word.trim_end()).min(NAME_WIDTH));
        let cells = self.0[1..].iter().map(|cell| width(cell).min(FIGURE_WIDTH));
        chain(heading, cells).fold(0.0, f64::max)
    }
}

impl Page {
    fn write(&self, f: &mut fmt::Formatter<'_>, table: &Table) -> fmt::Result {
        let unit = common_unit(table);
        let columns =
            (0..table.headings.len()).map(|index| Column::of(table, index, unit)).collect_vec();
        let (names, figures) = columns.split_first().expect("a table has names");
        let parts = self.side_by_side(names, figures).into_iter();
        let parts = parts.flat_map(|figures| self.pages(names, figures)).collect_vec();
        let title = shorten(&table.title, 3 * LONGEST_NAME);
        (1..).zip(&parts).try_for_each(|(number, lines)| match parts.len() {
            1 => self.write_part(f, &title, lines),
            count => self.write_part(f, &format!("{title} (part {number} of {count})"), lines),
        })
    }

    fn width_of(&self, figures: &[Column]) -> f64 {
        figures.iter().map(|column| self.gap + column.narrow_width()).sum()
    }

    /// The fewest runs of equally many columns that each fit beside the names.
    fn side_by_side<'a>(&self, names: &Column, figures: &'a [Column]) -> Vec<&'a [Column]> {
        let room = self.width - names.full_width().min(NAME_WIDTH);
        let mut splits =
            (1..).map(|parts| figures.chunks(figures.len().div_ceil(parts)).collect_vec());
        splits
            .find(|parts| parts.iter().all(|part| self.width_of(part) <= room))
            .expect("one column fits")
    }

    /// The wrapped lines of these columns, a page at a time. Each page begins with the headings.
    fn pages(&self, names: &Column, figures: &[Column]) -> Vec<Vec<Line>> {
        let names_width = names.full_width().min(self.width - self.width_of(figures));
        let spare = (self.width - self.width_of(figures) - names_width) / figures.len() as f64;
        let figures = figures.iter().map(|column| (column, column.narrow_width() + spare));
        let columns = chain([(names, names_width)], figures).collect_vec();
        let line = |index: usize| -> Line {
            columns.iter().map(|(column, room)| wrap(&column.0[index], *room)).collect()
        };
        let lines = (0..names.0.len()).map(line).collect_vec();
        let height = |span: Range<usize>| -> usize {
            lines[span].iter().map(|line| line.iter().map(Vec::len).max().unwrap_or(1)).sum()
        };
        let spans = (1..lines.len()).map(|index| index..index + 1).coalesce(|page, next| {
            let is_full = height(0..1) + height(page.start..next.end) > self.lines;
            if is_full { Err((page, next)) } else { Ok(page.start..next.end) }
        });
        spans.map(|span| [&lines[..1], &lines[span]].concat()).collect()
    }

    fn write_part(&self, f: &mut fmt::Formatter<'_>, title: &str, lines: &[Line]) -> fmt::Result {
        let caption = title.split(' ').map(|word| {
            wrap(word, CAPTION_WIDTH).iter().map(|piece| escape(piece)).join("\\allowbreak{}")
        });
        writeln!(f, "\\begin{{center}}\\begin{{minipage}}{{\\linewidth}}\\centering")?;
        writeln!(f, "\\expandafter\\def\\csname @captype\\endcsname{{table}}")?;
        writeln!(f, "\\caption{{{}}}\\smallskip", caption.format(" "))?;
        writeln!(f, "\\renewcommand{{\\arraystretch}}{{1.15}}")?;
        writeln!(f, "{}\\setlength{{\\tabcolsep}}{{{}em}}", self.font, self.gap / 2.0)?;
        let columns =
            format!("@{{\\extracolsep{{\\fill}}}}l{}@{{}}", "r".repeat(lines[0].len() - 1));
        writeln!(f, "\\begin{{tabular*}}{{\\linewidth}}{{{columns}}}")?;
        writeln!(f, "\\toprule\n{}\n\\midrule", row(&lines[0], 'b'))?;
        lines[1..].iter().try_for_each(|line| writeln!(f, "{}", row(line, 't')))?;
        writeln!(f, "\\bottomrule\n\\end{{tabular*}}\n\\end{{minipage}}\\end{{center}}")
    }
}

/// A cell of several lines is a table of its own, whose `place` is at the `t`op or the `b`ottom.
fn row(line: &Line, place: char) -> String {
    let cells = line.iter().enumerate().map(|(column, cell)| {
        let text = cell.iter().map(|line| escape(line)).join("\\\\");
        let side = if column == 0 { 'l' } else { 'r' };
        match cell.len() {
            ..=1 => text,
            _ => format!("\\begin{{tabular}}[{place}]{{@{{}}{side}@{{}}}}{text}\\end{{tabular}}"),
        }
    });
    format!("{} \\\\", cells.format(" & "))
}
