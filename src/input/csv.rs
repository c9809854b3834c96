//! The fields of one line of CSV, for grids and for lists of edges.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

pub(super) struct Fields {
    reader: Reader,
    unquoted: Vec<u8>,
}

impl Fields {
    pub fn new(delimiter: u8) -> Self {
        Self { reader: ReaderBuilder::new().delimiter(delimiter).build(), unquoted: Vec::new() }
    }

    /// Hands each field of `line` to `take`, without its quotes.
    pub fn split(&mut self, line: &str, mut take: impl FnMut(&str)) {
        self.reader.reset();
        self.unquoted.resize(line.len() + 1, 0);
        let (mut rest, mut length) = (line.as_bytes(), 0);
        loop {
            let (outcome, read, size) = self.reader.read_field(rest, &mut self.unquoted[length..]);
            (rest, length) = (&rest[read..], length + size);
            match outcome {
                ReadFieldResult::InputEmpty => continue,
                ReadFieldResult::Field { .. } => {}
                ReadFieldResult::End | ReadFieldResult::OutputFull => return,
            }
            let field = &self.unquoted[..std::mem::take(&mut length)];
            take(str::from_utf8(field).expect("only ASCII was taken out"));
        }
    }
}
