//! File access in a browser, where the files are those in local storage and those that have been
//! dropped on the page. `disk.rs` provides the same functions on a desktop.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::{DateTime, Utc};

use crate::content::music::{SongInMemory, SongSource};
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

/// Returns the path that a level means by `relative`, in any letter case. Dropped files all land in
/// one folder, so its subfolders are ignored.
pub fn locate_level_asset(level_folder: &Path, relative: &str) -> Result<PathBuf, String> {
    let path = level_folder.join(relative.rsplit('/').next().unwrap_or_default());
    let lower_case = |path: &Path| path.to_string_lossy().to_lowercase();
    let mut others = list_files(level_folder).into_iter().filter(|_| !exists(&path));
    let other = others.find(|other| lower_case(other) == lower_case(&path));
    Ok(other.unwrap_or(path))
}

/// Returns the reason why a file that a level refers to cannot be read, if there is one.
pub fn check_level_asset(_: &Path, path: &Path) -> Result<(), String> {
    if exists(path) {
        return Ok(());
    }
    let name = path.file_name().unwrap_or_default().display();
    Err(format!("{name} is missing; open it together with the level"))
}

/// The page has already refused any file that is too large to hold.
pub fn open_song(path: &Path) -> io::Result<Arc<dyn SongSource>> {
    Ok(Arc::new(SongInMemory::new(read(path, i32::MAX as usize)?)))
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
