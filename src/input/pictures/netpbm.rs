//! PBM, PGM and PPM pictures, plain and raw (<https://netpbm.sourceforge.net/doc/pbm.html>).

use super::{FULL, push_picture, shade};
use crate::input::{Found, MapError, Symbols, invalid};
use crate::maze::Maze;

/// `P1` to `P6`, and a number after any comments. A title `P1` above a grid has none.
pub fn signature(head: &str, _: &Symbols) -> bool {
    let mut rest = Rest(head.as_bytes());
    rest.kind().is_some() && rest.number(usize::MAX).is_some()
}

/// A file may hold several pictures, one after another.
pub fn read(bytes: &[u8], found: &mut Found) -> Result<(), MapError> {
    let mut rest = Rest(bytes);
    let mut kind = rest.kind().ok_or_else(|| fault("it must begin with one of `P1` to `P6`"))?;
    loop {
        let (rows, columns) = read_picture(kind, &mut rest, found)?;
        rest.skip_comments();
        if rest.0.is_empty() {
            return Ok(());
        }
        let too_many = || fault(&format!("it has more than its {rows} rows of {columns} pixels"));
        kind = rest.kind().ok_or_else(too_many)?;
    }
}

fn fault(cause: &str) -> MapError {
    invalid(format!("this is no valid Netpbm picture: {cause}"))
}

fn read_picture(kind: u8, rest: &mut Rest, found: &mut Found) -> Result<(u64, u64), MapError> {
    let (is_bitmap, channels) = (kind % 3 == 1, if kind.is_multiple_of(3) { 3 } else { 1 });
    let mut number = || rest.number(usize::MAX).ok_or_else(|| fault("its header lacks a number"));
    let (columns, rows) = (number()?, number()?);
    let most = if is_bitmap { 1 } else { number()? };
    Maze::check_size(rows, columns)?;
    if !(1..=FULL.into()).contains(&most) {
        return Err(fault("its greatest value must be from 1 to 65535"));
    }

    let count = (rows * columns) as usize * channels;
    let samples: Option<Vec<u16>> = match kind {
        1..=3 => {
            let digits = if is_bitmap { 1 } else { usize::MAX };
            (0..count).map(|_| rest.number(digits)?.try_into().ok()).collect()
        }
        4 => {
            let row_bytes = columns.div_ceil(8) as usize;
            rest.raster(rows as usize * row_bytes)?.map(|raster| {
                let bit = |row: &[u8], at: usize| u16::from(row[at / 8] >> (7 - at % 8) & 1);
                let rows = raster.chunks(row_bytes);
                rows.flat_map(|row| (0..columns as usize).map(move |at| bit(row, at))).collect()
            })
        }
        _ => {
            let size = if most > 255 { 2 } else { 1 };
            let value =
                |bytes: &[u8]| bytes.iter().fold(0, |high, &low| high << 8 | u16::from(low));
            rest.raster(count * size)?.map(|raster| raster.chunks(size).map(value).collect())
        }
    };
    let samples = samples
        .ok_or_else(|| fault(&format!("it has less than its {rows} rows of {columns} pixels")))?;
    if samples.iter().any(|&sample| u64::from(sample) > most) {
        return Err(fault(&format!("a pixel is above its greatest value, {most}")));
    }

    // In a bitmap, 1 is black.
    let flip = |value: u64| if is_bitmap { 1 - value } else { value };
    let scale = |&sample: &u16| (flip(sample.into()) * u64::from(FULL) / most) as u16;
    let pixels = samples.chunks(channels).map(|pixel| {
        [scale(&pixel[0]), scale(&pixel[channels / 2]), scale(&pixel[channels - 1]), FULL]
    });
    let symbol = |colour| flip((u64::from(shade(colour)) * most).div_ceil(FULL.into())).to_string();
    push_picture((rows as u32, columns as u32), pixels, symbol, found)?;
    Ok((rows, columns))
}

/// The bytes that are not yet read.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn skip_comments(&mut self) {
        self.0 = self.0.trim_ascii_start();
        while self.0.starts_with(b"#") {
            let length = self.0.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
            self.0 = self.0[length..].trim_ascii_start();
        }
    }

    fn kind(&mut self) -> Option<u8> {
        match self.0.trim_ascii_start() {
            [b'P', digit @ b'1'..=b'6', rest @ ..] if !rest.first()?.is_ascii_alphanumeric() => {
                self.0 = rest;
                Some(digit - b'0')
            }
            _ => None,
        }
    }

    fn number(&mut self, most_digits: usize) -> Option<u64> {
        self.skip_comments();
        let length = self.0.iter().take(most_digits).take_while(|it| it.is_ascii_digit()).count();
        str::from_utf8(self.0.split_off(..length)?).ok()?.parse().ok()
    }

    /// Raw pixels follow one blank. A program on Windows may have made that a CRLF.
    fn raster(&mut self, length: usize) -> Result<Option<&'a [u8]>, MapError> {
        // Programs differ on where the pixels begin after a comment. With bytes to spare, it is one.
        let is_comment = self.0.starts_with(b"#")
            || self.0.trim_ascii_start().starts_with(b"#")
                && self.0.len() > length + 2
                && self.0[length + 1] != b'P';
        if is_comment {
            return Err(fault("a comment stands between its header and its raw pixels"));
        }
        let blanks = if self.0.starts_with(b"\r\n") && self.0.len() > length + 1 { 2 } else { 1 };
        Ok(self.0.split_off(..blanks + length).map(|bytes| &bytes[blanks..]))
    }
}
