//! PNG pictures of any depth, with or without a palette or transparency.

use std::io::Cursor;

use png::{BitDepth, Decoder, Transformations};

use super::{FULL, level, push_picture};
use crate::input::{Found, MapError, Symbols, invalid};
use crate::maze::Maze;

/// The file's first byte is not UTF-8.
pub fn signature(head: &str, _: &Symbols) -> bool {
    head.starts_with("\u{FFFD}PNG")
}

pub fn read(bytes: &[u8], found: &mut Found) -> Result<(), MapError> {
    let fault = |why| invalid(format!("this is no valid PNG picture: {why}"));
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (columns, rows) = decoder.read_header_info().map_err(fault)?.size();
    Maze::check_size(rows.into(), columns.into())?;

    let mut reader = decoder.read_info().map_err(fault)?;
    if reader.info().is_animated() {
        return Err(invalid("this PNG is an animation, and not one picture"));
    }
    let mut data = vec![0; reader.output_buffer_size().ok_or_else(MapError::too_large)?];
    let frame = reader.next_frame(&mut data).map_err(fault)?;
    let channels = frame.color_type.samples();
    let sample_bytes = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
    let pixels = data[..frame.buffer_size()].chunks_exact(channels * sample_bytes).map(|pixel| {
        // A sample of one byte is repeated, which scales it to two.
        let sample = |index: usize| {
            u16::from_be_bytes([pixel[index * sample_bytes], pixel[(index + 1) * sample_bytes - 1]])
        };
        let opacity = if channels % 2 == 0 { sample(channels - 1) } else { FULL };
        match channels {
            1 | 2 => [sample(0), sample(0), sample(0), opacity],
            _ => [sample(0), sample(1), sample(2), opacity],
        }
    });
    push_picture((rows, columns), pixels, |colour| level(colour).to_string(), found)
}
