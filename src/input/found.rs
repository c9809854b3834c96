//! What a format's reader has found, and the text around it: titles, sizes and T.

use itertools::Itertools;

use super::{FENCE, Line, Map, MapError, Notation, Symbols, graphemes, is_space, words};

/// The most numbers that a line above a grid may have.
const MOST_NUMBERS: usize = 6;

/// The numbers of a line that has nothing else, such as `3 4` or `3x4`.
pub(super) fn numbers(line: &str) -> Option<Vec<u64>> {
    let pieces = words(line).filter(|&word| !matches!(word, "x" | "×"));
    let pieces = pieces.flat_map(|word| word.trim_matches('"').split(['x', '×']));
    // `0010` is a row.
    let number = |piece: &str| {
        piece.parse().ok().filter(|_| piece.len() <= 2 && piece != "00" || !piece.starts_with('0'))
    };
    let numbers: Vec<u64> = pieces.take(MOST_NUMBERS + 1).map(number).collect::<Option<_>>()?;
    (1..=MOST_NUMBERS).contains(&numbers.len()).then_some(numbers)
}

/// One way to read the lines of numbers above a grid.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    /// A number on a line of its own, which counts the mazes or numbers this one.
    lead: Option<u64>,
    pub rows: Option<u64>,
    pub columns: Option<u64>,
    steps: Option<u64>,
}

impl Size {
    /// Each reading of these lines, the likeliest first. Some judges give the width first.
    pub fn readings(lines: &[Vec<u64>]) -> Vec<Self> {
        let of = |lead, lines: &[Vec<u64>]| {
            let (rows, columns, steps) = match (lines, &lines.concat()[..]) {
                ([], _) => (None, None, None),
                ([first, second, ..], _) if first.len() == 1 && second.len() > 1 => return vec![],
                (_, &[side]) => (Some(side), None, None),
                (_, &[rows, columns, steps]) => (Some(rows), Some(columns), Some(steps)),
                (_, &[rows, columns]) | ([_], &[rows, columns, ..]) => {
                    (Some(rows), Some(columns), None)
                }
                _ => return vec![],
            };
            let size = Self { lead, rows, columns, steps };
            let turned = columns.map(|_| Self { rows: columns, columns: rows, ..size });
            [size].into_iter().chain(turned).collect()
        };
        let mut readings = of(None, lines);
        if let [first, rest @ ..] = lines
            && let [lead] = first[..]
        {
            readings.extend(of(Some(lead), rest));
        }
        readings
    }

    pub fn fits(self, rows: u64, columns: u64) -> bool {
        self.rows.is_none_or(|it| it == rows) && self.columns.is_none_or(|it| it == columns)
    }
}

/// The maps of one file, and the notes on it.
pub(super) struct Found<'a> {
    pub notation: &'a Notation,
    pub symbols: &'a Symbols,
    pub maps: Vec<Map>,
    notes: Vec<String>,
    title_line: Option<u64>,
    /// The line that says how many mazes follow, and that count.
    count: Option<(u64, u64)>,
}

impl<'a> Found<'a> {
    pub fn new(notation: &'a Notation, symbols: &'a Symbols) -> Self {
        Self { notation, symbols, maps: vec![], notes: vec![], title_line: None, count: None }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn skip_title(&mut self, line: u64) {
        if self.title_line.is_none() {
            self.title_line = Some(line);
            self.note(format!("the text from line {line} on was skipped as a title"));
        }
    }

    /// Adds a grid. Of the lines `above` it, those of numbers must agree with it.
    pub fn push_under(&mut self, above: &[Line], mut map: Map) -> Result<(), MapError> {
        let (rows, columns) = map.graph.size().map_or((0, 0), |(n, m)| (n.into(), m.into()));
        let mut above = above.iter().filter(|line| is_text(line));
        for title in above.clone().filter(|line| numbers(line.text).is_none()) {
            self.refuse_a_row(title)?;
            self.skip_title(title.number);
        }
        let sizes = above.clone().filter_map(|line| numbers(line.text)).collect_vec();
        if let Some(line) = above.find(|line| numbers(line.text).is_some()) {
            let place = self.maps.len() as u64 + 1;
            let is_label = |lead| lead == place || lead == place - 1;
            let fits = |size: &Size| {
                size.fits(rows, columns) && size.lead.is_none_or(|it| place == 1 || is_label(it))
            };
            let size = Size::readings(&sizes).into_iter().find(fits).ok_or_else(|| {
                let given = sizes.iter().flatten().take(2 * MOST_NUMBERS).format(" ");
                line.fault(format!(
                    "`{given}` is not the size `N M` or `N M T` of the grid below it, which has \
                     {rows} rows of {columns} cells"
                ))
            })?;
            if let Some(count) = size.lead.filter(|&lead| !is_label(lead)) {
                self.count = Some((line.number, count));
            }
            if sizes.iter().any(|numbers| numbers.len() > 3) {
                self.note("the numbers after a grid's size were not read");
            }
            map.steps = map.steps.or(size.steps);
        }
        self.maps.push(map);
        Ok(())
    }

    /// Takes the lines below the last grid: words, and the zeros that end a judge's input.
    pub fn end_with(&mut self, below: &[Line]) -> Result<(), MapError> {
        let mut first_words = None;
        for line in below.iter().filter(|line| is_text(line)) {
            match numbers(line.text) {
                Some(numbers) if numbers.iter().all(|&number| number == 0) => {}
                Some(_) => {
                    let cause = "these numbers are neither a row nor the size of a grid below them; \
                                 if they give an end or T, remove them, and use --start, --door \
                                 or --steps";
                    return Err(line.fault(cause));
                }
                None => {
                    self.refuse_a_row(line)?;
                    first_words = first_words.or(Some(line.number));
                }
            }
        }
        if let Some(line) = first_words {
            self.note(format!("the text below the last grid, from line {line} on, was skipped"));
        }
        Ok(())
    }

    fn refuse_a_row(&self, line: &Line) -> Result<(), MapError> {
        let mut cells = words(line.text).flat_map(graphemes);
        if cells.clone().nth(1).is_none() || !cells.all(|it| self.symbols.characters.knows(it)) {
            return Ok(());
        }
        let cause = "this may be a row, but it stands outside the maze, which is in another form";
        Err(line.fault(cause))
    }

    pub fn finish(mut self, notes: &mut Vec<String>) -> Result<Vec<Map>, MapError> {
        let total = self.maps.len() as u64;
        if total == 0 {
            return Err(MapError::NoGrid);
        }
        if let Some((line, count)) = self.count.filter(|&(_, count)| count != total) {
            let cause = format!(
                "{count} is neither the number of rows of the grid below it, nor the number of \
                 mazes, {total}; if it is T, remove it, and use --steps"
            );
            return Err(MapError::in_line(line, cause));
        }
        for map in &mut self.maps {
            map.title_line = self.title_line;
            map.line = map.line.filter(|_| total > 1);
        }
        *notes = self.notes;
        Ok(self.maps)
    }
}

/// Whether a line has more than separators, the punctuation of code, or a fence.
fn is_text(line: &Line) -> bool {
    let text = line.text.trim_matches(|it| is_space(it) || "\"'()[]{}".contains(it));
    !text.is_empty() && !text.starts_with(FENCE)
}
