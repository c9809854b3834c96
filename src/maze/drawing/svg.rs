//! A maze as an SVG picture. It has its own background, light or dark as the viewer prefers.

use std::fmt::{self, Write};

use itertools::Itertools;

use super::Picture;
use crate::maze::{Cell, Move};

/// Cells are as large as fits this many pixels, within the next two limits.
const USUAL_SIDE: u32 = 1000;
const LARGEST_CELL: u32 = 40;
/// Any smaller, and the strands of a walk would run together.
const SMALLEST_CELL: u32 = 3;
const MARGIN: u32 = 14;
const LINE_HEIGHT: u32 = 18;
/// More than the mean width of a character of the caption.
const CHARACTER_WIDTH: u32 = 7;
const NARROWEST_CAPTION: u32 = 380;
/// The walk fades through these, so that its course shows where single moves are too small to see.
const WALK_COLOURS: [[u8; 3]; 5] =
    [[13, 148, 136], [59, 130, 246], [168, 85, 247], [244, 63, 94], [234, 88, 12]];
const WALK_PIECES: usize = 64;
/// XML parsers limit the length of an attribute.
const RUNS_PER_PATH: usize = 50_000;

/// The light colours are attributes, for viewers that know no style sheets.
const DARK_STYLE: &str = "@media (prefers-color-scheme:dark){.tempter-floor{fill:#10151f}\
    .tempter-wall{fill:#566072}.tempter-rule{stroke:#2b3444}.tempter-text{fill:#e2e8f0}}";

impl Picture<'_> {
    pub(super) fn write_svg(&self, f: &mut String, caption: &str) -> fmt::Result {
        let (rows, columns) = self.size();
        let cell = (USUAL_SIDE / rows.max(columns)).clamp(SMALLEST_CELL, LARGEST_CELL);
        let inner = (columns * cell).max(if caption.is_empty() { 0 } else { NARROWEST_CAPTION });
        let caption = wrap(caption, (inner / CHARACTER_WIDTH) as usize);
        let caption_height =
            if caption.is_empty() { 0 } else { caption.len() as u32 * LINE_HEIGHT + 6 };
        let (width, height) = (inner + 2 * MARGIN, rows * cell + caption_height + 2 * MARGIN);
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" style="max-width:100%;height:auto" font-family="sans-serif" role="img">
<title>A maze of {rows}x{columns}</title>
<style>{DARK_STYLE}</style>
<rect class="tempter-floor" fill="#fff" width="{width}" height="{height}"/>"##
        )?;
        for (line, index) in caption.iter().zip(0..) {
            let y = MARGIN + 10 + index * LINE_HEIGHT;
            let style = r##"class="tempter-text" fill="#1e293b" font-size="13""##;
            writeln!(f, r#"<text {style} x="{MARGIN}" y="{y}">{}</text>"#, escape(line))?;
        }
        let top = MARGIN + caption_height;
        writeln!(f, r#"<g transform="translate({MARGIN} {top}) scale({cell})">"#)?;
        self.write_cells(f, r##"fill="#f59e0b" fill-opacity=".55""##, |at| self.is_shaded(at))?;
        self.write_rules(f, cell)?;
        let is_wall = |at| !self.floor().is_floor(at);
        self.write_cells(f, r##"class="tempter-wall" fill="#334155""##, is_wall)?;
        self.write_thin_walls(f)?;
        self.write_walk(f, cell)?;
        writeln!(f, "</g>")?;
        for (at, label) in &self.labels {
            // In pixels, so that the ends can be found in a maze of any size.
            let (x, y) = (MARGIN + at.column * cell + cell / 2, top + at.row * cell + cell / 2);
            let end_radius = (cell * 3 / 8).max(if cell < 5 { MARGIN - 1 } else { 10 });
            let (radius, colour) = match label.chars().next() {
                Some('S') => (end_radius, walk_colour(0.0)),
                Some('D') => (end_radius, walk_colour(1.0)),
                _ => ((cell * 3 / 8).max(3), "#475569".into()),
            };
            let size = (radius * 4 / 3).min(radius * 5 / 2 / label.len() as u32).max(1);
            let baseline = y + size * 9 / 25;
            let glyph =
                |it| Move::of_arrow(it).map_or(it, |step| ['↑', '↓', '←', '→'][step as usize]);
            let label = String::from_iter(label.chars().map(glyph));
            writeln!(
                f,
                r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}" stroke="#fff" stroke-width="1.5"/>
<text x="{x}" y="{baseline}" font-size="{size}" font-weight="bold" text-anchor="middle" fill="#fff">{label}</text>"##
            )?;
        }
        writeln!(f, "</svg>")
    }

    fn size(&self) -> (u32, u32) {
        (self.floor().rows(), self.floor().columns())
    }

    /// Fills the chosen cells, each run of them in a row as one rectangle.
    fn write_cells(
        &self,
        f: &mut String,
        style: &str,
        is_chosen: impl Fn(Cell) -> bool,
    ) -> fmt::Result {
        let runs = self.floor().cells().filter(|&cell| is_chosen(cell)).map(|cell| (cell, 1));
        let runs = runs.coalesce(|(first, length), (next, _)| {
            let goes_on = next == Cell::new(first.row, first.column + length);
            if goes_on { Ok((first, length + 1)) } else { Err(((first, length), (next, 1))) }
        });
        for chunk in &runs.chunks(RUNS_PER_PATH) {
            write!(f, r#"<path {style} shape-rendering="crispEdges" d=""#)?;
            for (Cell { row, column }, length) in chunk {
                write!(f, "M{column} {row}h{length}v1h-{length}z")?;
            }
            writeln!(f, r#""/>"#)?;
        }
        Ok(())
    }

    /// The border, and lines between cells that are large enough to count.
    fn write_rules(&self, f: &mut String, cell: u32) -> fmt::Result {
        let (rows, columns) = self.size();
        let step = |side: u32| if cell >= 10 { 1 } else { side as usize };
        let across = (0..=rows).step_by(step(rows)).map(|row| format!("M0 {row}h{columns}"));
        let down = (0..=columns).step_by(step(columns)).map(|column| format!("M{column} 0v{rows}"));
        let (rules, width) = (across.chain(down).format(""), 1.0 / f64::from(cell));
        let style = r##"class="tempter-rule" stroke="#cbd5e1" shape-rendering="crispEdges""##;
        writeln!(f, r#"<path {style} stroke-width="{width:.3}" d="{rules}"/>"#)
    }

    /// The thin walls, with one around them all.
    fn write_thin_walls(&self, f: &mut String) -> fmt::Result {
        let (rows, columns) = self.size();
        for walls in &self.graph.thin_walls().chunks(RUNS_PER_PATH) {
            // A mid grey, which shows on both backgrounds.
            let style =
                r##"fill="none" stroke="#64748b" stroke-width=".14" stroke-linecap="square""##;
            write!(f, r#"<path {style} d="M0 0h{columns}v{rows}h-{columns}z"#)?;
            for [before, Cell { row, column }] in walls {
                write!(f, "M{column} {row}{}1", if before.row == row { 'v' } else { 'h' })?;
            }
            writeln!(f, r#""/>"#)?;
        }
        Ok(())
    }

    fn write_walk(&self, f: &mut String, cell: u32) -> fmt::Result {
        let moves = self.trail.len().saturating_sub(1);
        let width = if cell >= 10 { ".3" } else { ".6" };
        writeln!(
            f,
            r#"<g transform="translate(.5 .5)" fill="none" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        let piece = moves.div_ceil(WALK_PIECES).max(1);
        for from in (0..moves).step_by(piece) {
            let cells = &self.trail[from..=moves.min(from + piece)];
            let colour = walk_colour((from + cells.len() / 2) as f64 / moves as f64);
            write!(f, r#"<path stroke="{colour}" d="M{} {}"#, cells[0].column, cells[0].row)?;
            let steps = cells.windows(2).filter_map(|pair| Move::between(pair[0], pair[1]));
            for (count, step) in steps.dedup_with_count() {
                let command = match step {
                    Move::Up => "v-",
                    Move::Down => "v",
                    Move::Left => "h-",
                    Move::Right => "h",
                };
                write!(f, "{command}{count}")?;
            }
            writeln!(f, r#""/>"#)?;
        }
        writeln!(f, "</g>")
    }
}

/// The colour at this share of the way, from 0 to 1.
fn walk_colour(share: f64) -> String {
    let place = share * (WALK_COLOURS.len() - 1) as f64;
    let [before, after] = [place.floor(), place.ceil()].map(|index| WALK_COLOURS[index as usize]);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let [from, to] = [before, after].map(|colour| f64::from(colour[channel]));
        (from + (to - from) * place.fract()) as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// SVG does not break lines itself.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let join = |line: String, word: String| match line.len() + word.len() < width {
        true => Ok(format!("{line} {word}")),
        false => Err((line, word)),
    };
    text.lines().flat_map(|line| line.split_whitespace().map(String::from).coalesce(join)).collect()
}

fn escape(text: &str) -> String {
    let is_forbidden =
        |character: char| character.is_control() || "\u{FFFE}\u{FFFF}".contains(character);
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_forbidden, " ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::{Case, Drawing, Maze, Walk};

    /// The `d` of each path whose line holds `mark`.
    fn paths<'a>(svg: &'a str, mark: &str) -> Vec<&'a str> {
        let lines = svg.lines().filter(|line| line.starts_with("<path") && line.contains(mark));
        lines.map(|line| line.rsplit('"').nth(1).unwrap()).collect()
    }

    #[test]
    fn walls_shading_and_walk_are_drawn_where_they_are() {
        let case: Case = "2 4 4 SXX. ...D".parse().unwrap();
        let moves = "DRRR".chars().filter_map(Move::from_letter).collect();
        let walk = Walk::verify(&case, moves).unwrap();
        let svg = Drawing::new(&case.maze, Some(&walk)).shading(&[Cell::new(0, 3)]).svg("");
        assert_eq!(paths(&svg, "tempter-wall"), ["M1 0h2v1h-2z"]);
        assert_eq!(paths(&svg, "fill-opacity"), ["M3 0h1v1h-1z"]);
        assert_eq!(paths(&svg, "<path stroke="), ["M0 0v1", "M0 1h1", "M1 1h1", "M2 1h1"]);
    }

    #[test]
    fn the_pieces_of_a_long_walk_join_up() {
        let maze = Maze::new(1, 200, Cell::new(0, 199), Cell::new(0, 0), |_| true).unwrap();
        let case = Case { maze, steps: 199 };
        let walk = Walk::verify(&case, vec![Move::Left; 199]).unwrap();
        let svg = Drawing::new(&case.maze, Some(&walk)).svg("");
        let pieces = (0..50).map(|index| 199 - 4 * index).map(|x| format!("M{x} 0h-{}", x.min(4)));
        assert_eq!(paths(&svg, "<path stroke="), pieces.collect_vec());
    }

    #[test]
    fn a_caption_stays_text() {
        let svg = Drawing::new(&"SD".parse().unwrap(), None).svg("<b>&\u{1}");
        assert!(svg.contains(">&lt;b&gt;&amp; </text>"), "{svg}");
    }
}
