//! File access in a browser, where the files are those in local storage and those that have been
//! dropped on the page. `disk.rs` provides the same functions on a desktop.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};

use crate::platform::page;

/// Returns the empty path, because the page's files are all the game's own.
pub fn data_folder() -> PathBuf {
    PathBuf::new()
}

pub fn exists(path: &Path) -> bool {
    page::exists(&path.to_string_lossy())
}

/// Returns when a file was last written, or `None` if there is no such file.
pub fn modified_time(path: &Path) -> Option<DateTime<Utc>> {
    DateTime::from_timestamp_millis(page::modified_time(&path.to_string_lossy())? as i64)
}

/// Returns the files directly inside `folder`, in no particular order.
pub fn list_files(folder: &Path) -> Vec<PathBuf> {
    page::all_paths()
        .into_iter()
        .map(PathBuf::from)
        .filter(|path| path.parent() == Some(folder))
        .collect()
}

/// Returns the path from which to read a file that a level refers to, such as its music. Dropped
/// files all land in one folder, so any subfolders in `path` are ignored.
pub fn resolve_level_asset(level_folder: &Path, path: &Path) -> Result<PathBuf, String> {
    let name = path.file_name().unwrap_or_default();
    let dropped_path = level_folder.join(name);
    if exists(&dropped_path) {
        Ok(dropped_path)
    } else {
        Err(format!("{} is missing; open it together with the level", name.display()))
    }
}

/// Returns up to `max_bytes` from the start of a file.
pub fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    page::read(&path.to_string_lossy(), max_bytes).ok_or(ErrorKind::NotFound.into())
}

/// Writes a file. Local storage makes each write atomic.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::write(&path.to_string_lossy(), bytes).map_err(io::Error::other)
}

/// Writes a new file, and fails if the file already exists.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if exists(path) { Err(ErrorKind::AlreadyExists.into()) } else { replace(path, bytes) }
}
