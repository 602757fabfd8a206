//! The zip of a project: in whole or not at all, and out again with only its edited files changed.

use std::io::{Cursor, Read, Write};

use dimgrade_core::internal::{quote, too_large};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const MOST_UNPACKED: usize = 256 << 20;
const MOST_ENTRIES: usize = 10_000;

/// Hands over the name and the bytes of each file. The error says why the archive is refused.
pub(crate) fn unpack(
    bytes: &[u8],
    mut take: impl FnMut(&str, Vec<u8>) -> Result<(), String>,
) -> Result<(), String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|cause| format!("it is cut short, damaged or no zip ({cause}); download it again"))?;
    if archive.len() > MOST_ENTRIES {
        return Err(format!("it has more than the limit of {MOST_ENTRIES} files"));
    }
    let mut room = MOST_UNPACKED;
    for index in 0..archive.len() {
        let name = name_at(&mut archive, index).map_err(|cause| format!("it is damaged ({cause})"))?;
        let unreadable = |cause: String| format!("{} in it cannot be unpacked ({cause})", quote(&name));
        let entry = archive.by_index(index).map_err(|cause| unreadable(cause.to_string()))?;
        let (is_file, mut own) = (entry.is_file(), Vec::new());
        // The sizes that an archive states may be false.
        entry.take(room as u64 + 1).read_to_end(&mut own).map_err(|cause| unreadable(cause.to_string()))?;
        room = room.checked_sub(own.len()).ok_or_else(|| too_large("what it holds", MOST_UNPACKED))?;
        if is_file {
            take(&name, own)?;
        }
    }
    Ok(())
}

fn name_at(archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize) -> ZipResult<String> {
    Ok(archive.by_index_raw(index)?.name()?.into_owned())
}

/// A copy of the archive, in which each file that `edited` has bytes for has those.
pub(crate) fn repack(bytes: &[u8], edited: impl Fn(&str) -> Option<Vec<u8>>) -> ZipResult<Vec<u8>> {
    let (mut archive, mut copy) =
        (ZipArchive::new(Cursor::new(bytes))?, ZipWriter::new(Cursor::new(Vec::new())));
    for index in 0..archive.len() {
        let name = name_at(&mut archive, index)?;
        let entry = archive.by_index_raw(index)?;
        match edited(&name) {
            Some(new) => {
                copy.start_file(name, entry.options())?;
                copy.write_all(&new)?;
            }
            None => copy.raw_copy_file(entry)?,
        }
    }
    Ok(copy.finish()?.into_inner())
}

pub(crate) fn pack<'a>(files: impl Iterator<Item = (&'a str, Vec<u8>)>) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
