//! Pictures, with a cell for each pixel: dark is a wall, and light is floor.

pub(super) mod netpbm;
pub(super) mod png;

use itertools::Itertools;

use super::found::Found;
use super::symbols::Tile;
use super::{Map, MapError};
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
    let graph = match found.notation.threshold {
        Some(threshold) => {
            Graph::grid(rows, columns, |_| pixels.next().is_some_and(|it| level(it) >= threshold))
        }
        None => {
            let floor = floor_colours(pixels.clone(), symbol, found)?;
            Graph::grid(rows, columns, |_| pixels.next().is_some_and(|it| floor.contains(&it)))
        }
    };
    let no_floor =
        |_| MapError::Invalid("the picture has no floor: all its pixels are dark".into());
    found.push(Map::new(graph.map_err(no_floor)?));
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
            return Err(MapError::Invalid(format!(
                "the picture has more than two shades, from {darkest} to {lightest}; \
                 with --threshold N, those below N are walls"
            )));
        }
    }
    colours.sort_by_key(|&colour| shade(colour));
    if !found.notation.floor.is_empty() || !found.notation.wall.is_empty() {
        let tiles = colours.iter().map(|&colour| found.symbols.words.get(&symbol(colour)));
        let tiles = tiles.collect::<Option<Vec<_>>>().ok_or_else(|| {
            let symbols = colours.iter().map(|&colour| symbol(colour)).join(" and ");
            MapError::Invalid(format!(
                "the pixels of this picture are {symbols}: name each with --floor or --wall, \
                 or leave both out, so that dark is a wall"
            ))
        })?;
        let floor = colours.into_iter().zip(tiles).filter(|&(_, tile)| tile != Tile::Wall);
        return Ok(floor.map(|(colour, _)| colour).collect());
    }
    match colours[..] {
        [dark, light] if shade(dark) < shade(light) => Ok(vec![light]),
        [_, _] => Err(MapError::Invalid(
            "the two colours of this picture are equally light on a white page: draw the walls darker".into(),
        )),
        _ => Ok(colours.into_iter().filter(|&colour| level(colour) >= 128).collect()),
    }
}
