//! Reads and writes whole files on any platform, with errors that are fit to show to the user.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use super::disk;

/// An I/O error with its path. It prints as, for example, "cannot read level.toml: ...".
#[derive(Debug)]
pub struct FileError {
    /// What was being done to the file: "read" or "write".
    verb: &'static str,
    path: PathBuf,
    pub cause: io::Error,
}

impl FileError {
    /// Returns a function for `map_err` that describes a failure to read `path`.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { verb: "read", path: path.to_owned(), cause }
    }

    /// Returns a function for `map_err` that describes a failure to write `path`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { verb: "write", path: path.to_owned(), cause }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = self.cause.to_string();
        // The end of the text is cut off. It holds the error's number, and perhaps the name of a
        // temporary file, neither of which helps the user.
        let cause = cause.split(" (os error").next().unwrap_or_default();
        write!(out, "cannot {} {}: {cause}", self.verb, self.path.display())
    }
}

/// Reads a file, but stops one byte past `limit`. The extra byte lets the caller tell that a file
/// is too large, without reading all of it.
pub fn read_at_most(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    disk::read(path, limit + 1).map_err(FileError::reading(path))
}

/// Returns the files with this extension that are directly inside `folder`, sorted by name. Hidden
/// files are left out, and a folder that cannot be read counts as empty.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = disk::list_files(folder);
    files.retain(|path| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && has_extension(path, extension)
    });
    files.sort_by_cached_key(|path| path.to_string_lossy().to_lowercase());
    files
}

/// Returns whether a path has this extension, in any letter case.
pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Writes a file so that, even after a crash, it holds either all of its old contents or all of
/// the new. Its folder is created if necessary.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    disk::replace(path, bytes).map_err(FileError::writing(path))
}

/// Writes a file as [`write_atomically`] does, without holding all of its contents in memory.
#[cfg(not(target_family = "wasm"))]
pub fn stream_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
) -> Result<(), FileError> {
    disk::replace_with(path, write).map_err(FileError::writing(path))
}

/// Writes a file as [`write_atomically`] does, but fails if the file already exists.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    disk::create(path, bytes).map_err(FileError::writing(path))
}
