//! The bytes of an input, unpacked if they are gzipped.

use std::io::{self, Chain, Cursor, Read, Take};
use std::panic::AssertUnwindSafe;

use flate2::read::MultiGzDecoder;
use itertools::Either;

/// Past so many bytes, an archive may unpack to only so many times its size. Real graphs stay far
/// below that, and a small file could otherwise take all memory.
const FREE_BYTES: u64 = 64 << 20;
const MOST_GROWTH: u64 = 100;

/// A source with its first bytes put back.
pub(super) type Rewound<R> = Chain<Cursor<Vec<u8>>, R>;
pub(super) type Unpacked<R> = Either<Rewound<Fused<R>>, Box<Archive<Rewound<Fused<R>>>>>;

pub(super) fn unpack<R: Read>(source: R) -> io::Result<Unpacked<R>> {
    let (mut source, mut magic) = (Fused(Some(source)), Vec::new());
    source.by_ref().take(2).read_to_end(&mut magic)?;
    let is_packed = magic == [0x1F, 0x8B];
    let source = Cursor::new(magic).chain(source);
    if !is_packed {
        return Ok(Either::Left(source));
    }
    let decoder = MultiGzDecoder::new(source.take(u64::MAX)).take(u64::MAX);
    Ok(Either::Right(Archive(AssertUnwindSafe(decoder)).into()))
}

/// Reads no more once its source has ended, or a terminal would wait for a second Ctrl-D.
pub(super) struct Fused<R>(Option<R>);

impl<R: Read> Read for Fused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.as_mut().map_or(Ok(0), |source| source.read(buffer))?;
        self.0.take_if(|_| length == 0 && !buffer.is_empty());
        Ok(length)
    }
}

/// Each limit starts at the highest, and so counts the bytes that have passed. The decoder may hold
/// an `io::Error`, which would keep a `Reader` from being `UnwindSafe`.
pub(super) struct Archive<R>(AssertUnwindSafe<Take<MultiGzDecoder<Take<R>>>>);

impl<R: Read> Read for Archive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let packed = u64::MAX - self.0.get_ref().get_ref().limit();
        if u64::MAX - self.0.limit() > FREE_BYTES.max(packed * MOST_GROWTH) {
            return Err(io::Error::other(format!(
                "it unpacks to over {MOST_GROWTH} times its size; if that is right, unpack it first"
            )));
        }
        self.0.read(buffer)
    }
}
