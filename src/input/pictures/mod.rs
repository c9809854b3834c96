//! Pictures, with a cell for each pixel: dark is a wall, and light is floor.

pub(super) mod netpbm;
pub(super) mod png;

use itertools::Itertools;

use crate::input::{Found, Map, MapError, Tile, invalid};
use crate::maze::Graph;

/// Red, green, blue and opacity, each from 0 to [`FULL`].
type Colour = [u16; 4];

const FULL: u16 = u16::MAX;

/// How light a colour looks on a white page, by the weights of ITU-R BT.601.
fn shade([red, green, blue, opacity]: Colour) -> u16 {
    let grey = (299 * u64::from(red) + 587 * u64::from(green) + 114 * u64::from(blue)) / 1000;
    FULL - ((u64::from(FULL) - grey) * u64::from(opacity) / u64::from(FULL)) as u16
}

/// A shade from 0 to 255, as `--threshold` has it.
fn level(colour: Colour) -> u8 {
    ((u32::from(shade(colour)) + 128) / 257) as u8
}

/// Adds the picture whose pixels are these, in reading order. `symbol` says how the file writes a
/// colour, so that `--floor` and `--wall` can name it.
fn push_picture(
    (rows, columns): (u32, u32),
    pixels: impl Iterator<Item = Colour> + Clone,
    symbol: impl Fn(Colour) -> String,
    found: &mut Found,
) -> Result<(), MapError> {
    // What cannot be seen has no colour.
    let mut pixels = pixels.map(|colour| if colour[3] == 0 { [0; 4] } else { colour });
    let threshold = found.notation.threshold;
    let floor =
        if threshold.is_none() { floor_colours(pixels.clone(), symbol, found)? } else { vec![] };
    let is_floor = |it| threshold.map_or(floor.contains(&it), |least| level(it) >= least);
    let graph = Graph::grid(rows, columns, |_| pixels.next().is_some_and(is_floor));
    let graph = graph.map_err(|_| invalid("the picture has no floor: all its pixels are dark"))?;
    found.maps.push(Map::new(graph));
    Ok(())
}

fn floor_colours(
    pixels: impl Iterator<Item = Colour> + Clone,
    symbol: impl Fn(Colour) -> String,
    found: &Found,
) -> Result<Vec<Colour>, MapError> {
    let mut colours = Vec::new();
    for colour in pixels.clone() {
        if !colours.contains(&colour) {
            colours.push(colour);
        }
        if colours.len() > 2 {
            let (darkest, lightest) = pixels.map(level).minmax().into_option().unwrap_or_default();
            return Err(invalid(format!(
                "the picture has more than two shades, from {darkest} to {lightest}; \
                 with --threshold N, those below N are walls"
            )));
        }
    }
    colours.sort_by_key(|&colour| shade(colour));
    if !found.notation.floor.is_empty() || !found.notation.wall.is_empty() {
        let tile = |&colour: &Colour| found.symbols.words.get(&symbol(colour));
        if colours.iter().all(|colour| tile(colour).is_some()) {
            return Ok(colours.into_iter().filter(|it| tile(it) != Some(Tile::Wall)).collect());
        }
        return Err(invalid(format!(
            "the pixels of this picture are {}: name each with --floor or --wall, or leave both \
             out, so that dark is a wall",
            colours.into_iter().map(symbol).format(" and ")
        )));
    }
    match colours[..] {
        [dark, light] if shade(dark) < shade(light) => Ok(vec![light]),
        [_, _] => Err(invalid(
            "the two colours of this picture are equally light on a white page: draw the walls darker",
        )),
        _ => Ok(colours.into_iter().filter(|&colour| level(colour) >= 128).collect()),
    }
}
