//! The pages of the codes as files, for editors to open.

use std::io;
use std::path::PathBuf;

use dimgrade_core::Code;
use dimgrade_core::internal::CodeExt;

use super::built_in::folder;
use crate::files::write::write_whole;

/// Writes the page unless it is there as it should be, and returns its path.
pub(crate) fn page_file(code: Code) -> io::Result<PathBuf> {
    let folder = folder().ok_or_else(|| io::Error::other("there is no cache folder"))?.join("rules");
    let (path, page) = (folder.join(format!("{}.md", code.as_str())), code.titled_page());
    if !std::fs::read(&path).is_ok_and(|bytes| bytes == page.as_bytes()) {
        std::fs::create_dir_all(&folder)?;
        write_whole(&path, page).map_err(io::Error::other)?;
    }
    Ok(path)
}
