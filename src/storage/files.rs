//! Reading and writing whole files.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use super::disk;

#[derive(Debug)]
pub struct FileError {
    verb: &'static str,
    path: PathBuf,
    pub cause: io::Error,
}

impl FileError {
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { verb: "read", path: path.to_owned(), cause }
    }

    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { verb: "write", path: path.to_owned(), cause }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = self.cause.to_string();
        // Neither the error's number nor a temporary file's name means anything to the reader.
        let cause = cause.split(" (os error").next().unwrap_or_default();
        write!(out, "cannot {} {}: {cause}", self.verb, self.path.display())
    }
}

/// Stops one byte past `limit`, so that the caller can refuse a huge file without having read it.
pub fn read_at_most(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    disk::read(path, limit + 1).map_err(FileError::reading(path))
}

/// The files with that extension directly in `folder`, in order of name; none if it cannot be read.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = disk::list_files(folder);
    files.retain(|path| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
    });
    files.sort_by_cached_key(|path| path.to_string_lossy().to_lowercase());
    files
}

/// Whatever happens meanwhile, the file is either as it was or whole. Its folder is made if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    disk::replace(path, bytes).map_err(FileError::writing(path))
}

/// As [`write_atomically`], but never over an existing file.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    disk::create(path, bytes).map_err(FileError::writing(path))
}
