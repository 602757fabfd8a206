//! Bytes to text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use dimgrade_core::internal::{binary_kind, too_large, why_not_text};

use super::limits::LARGEST_FILE;

/// How much of a file is looked at to tell what it may hold.
pub(crate) const GLANCE: usize = 1 << 18;

/// UTF-8, or UTF-16 with a byte-order mark, as UTF-8 without one.
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The text in the bytes of the file at `path`, whose name says whether they are compressed.
pub(crate) fn unpacked(path: &Path, bytes: impl Read + 'static) -> Box<dyn Read> {
    match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        true => Box::new(decoded(flate2::read::MultiGzDecoder::new(bytes))),
        false => Box::new(decoded(bytes)),
    }
}

/// All of a text that is within the limit on size.
pub(crate) fn read_all(text: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    text.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > LARGEST_FILE {
        return Err(io::Error::other(too_large("it", LARGEST_FILE)));
    }
    refuse_binary(&bytes)?;
    String::from_utf8(bytes).map_err(|error| io::Error::other(why_not_text(error.as_bytes())))
}

pub(crate) fn refuse_binary(start: &[u8]) -> io::Result<()> {
    binary_kind(start).map_or(Ok(()), |kind| Err(io::Error::other(kind)))
}

pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    read_all(unpacked(path, File::open(path)?))
}

/// The start of a file.
pub(crate) fn glance(path: &Path) -> io::Result<String> {
    let mut start = Vec::new();
    unpacked(path, File::open(path)?).take(GLANCE as u64).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start).into_owned())
}

/// The text of a file that an earlier run may have written.
pub(crate) fn text_or_nothing(path: &Path) -> io::Result<String> {
    if path.exists() { read_text(path) } else { Ok(String::new()) }
}
