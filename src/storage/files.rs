//! Reads and writes whole files on any platform, with errors that are fit to show to the user.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use super::archive::{Archive, is_clutter, split_at_zip};
use super::disk;

/// An I/O error with its path. It prints as, for example, "cannot read level.toml: ...".
#[derive(Debug)]
pub struct FileError {
    /// What was being done to the file: "read", "write" or "remove".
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

    /// Returns a function for `map_err` that describes a failure to remove `path`.
    pub fn removing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self { verb: "remove", path: path.to_owned(), cause }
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
/// is too large, without reading all of it. The file may be inside a zip.
pub fn read_at_most(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    let bytes = match split_at_zip(path) {
        Some((zip, name)) => Archive::open(zip).and_then(|mut it| it.read(&name, limit + 1)),
        None => disk::read(path, limit + 1),
    };
    bytes.map_err(FileError::reading(path))
}

/// Returns whether there is a file at `path`, which may be inside a zip.
pub fn is_file(path: &Path) -> bool {
    match split_at_zip(path) {
        Some((zip, name)) => Archive::open(zip).is_ok_and(|it| it.locate(&name).is_ok()),
        None => disk::is_file(path),
    }
}

/// Returns whether there is a file or a folder at `path`.
pub fn exists(path: &Path) -> bool {
    disk::exists(path) || is_file(path)
}

/// Returns whether the file at `path` can be read, and has exactly these bytes.
pub fn file_holds(path: &Path, bytes: &[u8]) -> bool {
    read_at_most(path, bytes.len()).is_ok_and(|stored| stored == bytes)
}

pub fn remove_file(path: &Path) -> Result<(), FileError> {
    disk::remove(path).map_err(FileError::removing(path))
}

/// Returns the first of `STEM`, `STEM-2` and so on, followed by `ending`, that `folder` lacks or
/// that `may_reuse` accepts.
pub fn unused_path(
    folder: &Path,
    stem: &str,
    ending: &str,
    may_reuse: impl Fn(&Path) -> bool,
) -> PathBuf {
    let mut path = folder.join(format!("{stem}{ending}"));
    let mut number = 1;
    while exists(&path) && !may_reuse(&path) {
        number += 1;
        path = folder.join(format!("{stem}-{number}{ending}"));
    }
    path
}

/// Returns the folders that are directly inside `folder`, other than hidden ones.
pub fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let mut folders = disk::list_folders(folder);
    folders.retain(|path| !is_clutter(&path.file_name().unwrap_or_default().to_string_lossy()));
    folders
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
pub fn has_extension(path: &Path, extension: &str) -> bool {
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
