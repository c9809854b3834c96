//! The labels that pandas or a spreadsheet puts above the columns and before the rows. They are
//! taken out only where they cannot be cells.

use crate::input::{FENCE, Key, Line, Tile};

/// Takes the labels out of rows whose cells stand between tabs. True if there were any.
pub(super) fn strip(rows: &mut [Line], key: &Key) -> bool {
    let (mut rest, mut has_labels) = (rows, false);
    while !rest.is_empty() {
        let (has_header, indexed) = find(rest, key);
        let first = usize::from(has_header);
        // Labels are looked for only at the top of a grid.
        let goes_on = |pair: &&[Line]| {
            fields(&pair[0]).any(|it| !it.is_empty() && key.knows(it))
                && width(&pair[0]) == width(&pair[1])
                && pair[0].number + 1 == pair[1].number
        };
        let plain = rest[first..].windows(2).take_while(goes_on).count() + 1;
        let end = (first + if indexed > 0 { indexed } else { plain }).min(rest.len());
        if has_header {
            // A second header also parts two grids, as an empty line does.
            rest[0].text = if has_labels { "" } else { FENCE };
        }
        has_labels |= has_header || indexed > 0;
        for row in &mut rest[first..first + indexed] {
            row.text = row.text.split_once('\t').map_or("", |(_, cells)| cells);
        }
        rest = &mut rest[end..];
    }
    has_labels
}

/// Whether the first line labels the columns, and how many rows then begin with their number.
fn find(rows: &[Line], key: &Key) -> (bool, usize) {
    let is_strange = |label: &str| !key.knows(label);
    let has_strange_index =
        |rows: &[Line]| rows.iter().any(|row| fields(row).take(1).any(is_strange));
    let [top, second, ..] = rows else { return (false, 0) };
    let below = indexed_rows(&rows[1..]);
    let (corner, labels) = (fields(top).next().unwrap_or_default(), fields(top).skip(1));
    let has_corner =
        matches!(corner, "" | "Unnamed: 0") || is_strange(corner) && has_strange_index(below);
    let are_names =
        labels.clone().all(|label| label.contains(char::is_alphabetic) && is_strange(label));
    let heads_index = match width(second).checked_sub(width(top)) {
        Some(0) => has_corner && (are_names || counts_up(labels)),
        // pandas prints no corner.
        Some(1) => width(top) > 1 && counts_up(fields(top)),
        _ => false,
    };
    if heads_index && !below.is_empty() {
        return (true, below.len());
    }
    let indexed = indexed_rows(rows);
    if indexed.len() > 2 && has_strange_index(indexed) {
        return (false, indexed.len());
    }
    // `1 2` is the size of a grid of one row.
    let may_head = width(top) > 1 && top.text != "1\t2" && width(top) == width(second);
    if !may_head || !counts_up(fields(top)) {
        return (false, 0);
    }
    let has_start = |row: &Line| fields(row).any(|it| key.get(it) == Some(Tile::Start));
    let mut grid = rows[1..].iter().zip(top.number + 1..).take_while(|&(row, it)| row.number == it);
    // A first row `0 1` is more likely a row whose `1` the user has yet to name.
    let is_header = fields(top).all(is_strange)
        || fields(top).any(|it| is_strange(it) && !matches!(it, "0" | "1"))
        || has_start(top) && grid.any(|(row, _)| has_start(row));
    (is_header, 0)
}

/// The first grid of `rows`, if every row of it begins with its number from 0 or from 1.
fn indexed_rows<'a, 't>(rows: &'a [Line<'t>]) -> &'a [Line<'t>] {
    let index = |row: &Line| fields(row).next().and_then(|it| it.parse::<usize>().ok());
    let Some(first @ 0..=1) = rows.first().filter(|row| width(row) > 1).and_then(index) else {
        return &[];
    };
    let is_next = |&(row, number): &(&Line, usize)| {
        width(row) == width(&rows[0]) && index(row) == Some(number)
    };
    let count = rows.iter().zip(first..).take_while(is_next).count();
    let goes_on = rows.get(count).is_some_and(|next| {
        width(next) == width(&rows[0])
            && index(next).is_some()
            && next.number == rows[count - 1].number + 1
    });
    if goes_on { &[] } else { &rows[..count] }
}

fn fields<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    line.text.split('\t')
}

fn width(line: &Line) -> usize {
    line.text.bytes().filter(|&byte| byte == b'\t').count() + 1
}

/// Whether these are `0 1 2`, `1 2 3`, R's `V1 V2 V3`, `A B C` or `a b c`.
fn counts_up<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let number = |label: &str| label.trim_start_matches('V').parse::<usize>();
    let from = |first| labels.clone().zip(first..).all(|(label, it)| number(label) == Ok(it));
    let spelt_from =
        |first: char| labels.clone().zip(first..).all(|(label, it)| label.chars().eq([it]));
    from(0) || from(1) || spelt_from('A') || spelt_from('a')
}
