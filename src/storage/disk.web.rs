//! The page's files: those in the browser's storage, and those that have been dropped on it.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};

use crate::platform::page;

pub fn home() -> PathBuf {
    PathBuf::new()
}

pub fn exists(path: &Path) -> bool {
    page::written(&path.to_string_lossy()).is_some()
}

pub fn written(path: &Path) -> Option<DateTime<Utc>> {
    DateTime::from_timestamp_millis(page::written(&path.to_string_lossy())? as i64)
}

pub fn files(folder: &Path) -> Vec<PathBuf> {
    page::paths()
        .into_iter()
        .map(PathBuf::from)
        .filter(|path| path.parent() == Some(folder))
        .collect()
}

/// Where to read a file that a level in `folder` names. Dropped files all lie side by side.
pub fn companion(folder: &Path, path: &Path) -> Result<PathBuf, String> {
    let name = path.file_name().unwrap_or_default();
    let missing = || format!("{} is missing; open it together with the level", name.display());
    Some(folder.join(name)).filter(|path| exists(path)).ok_or_else(missing)
}

pub fn read(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    page::read(&path.to_string_lossy(), most_bytes).ok_or(ErrorKind::NotFound.into())
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::write(&path.to_string_lossy(), bytes).map_err(io::Error::other)
}

pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if exists(path) { Err(ErrorKind::AlreadyExists.into()) } else { replace(path, bytes) }
}
