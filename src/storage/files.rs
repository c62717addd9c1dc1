//! Reading and writing whole files.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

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
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(FileError::reading(path))?;
    Ok(bytes)
}

/// The files with that extension directly in `folder`, in order of name; none if it cannot be read.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_wanted = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)) && path.is_file()
    };
    let mut files: Vec<PathBuf> = paths.filter(is_wanted).collect();
    files.sort_by_cached_key(|path| path.to_string_lossy().to_lowercase());
    files
}

/// Whatever happens meanwhile, the file is either as it was or whole. Its folder is made if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        // A device or a pipe cannot be replaced, and a link should stay one.
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return std::fs::write(path, bytes);
        }
        let path = path.canonicalize().unwrap_or(path.to_owned());
        let file = staged(&path, bytes)?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(FileError::writing(path))
}

/// As [`write_atomically`], but never over an existing file.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || staged(path, bytes)?.persist_noclobber(path).map(drop).map_err(|failure| failure.error);
    write().map_err(FileError::writing(path))
}

fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Opened as any other file is, so that it gets the usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
