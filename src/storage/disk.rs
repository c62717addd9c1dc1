//! File access on a desktop. `disk.web.rs` provides the same functions in a browser.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::{DateTime, Utc};
use directories::ProjectDirs;
use walkdir::WalkDir;

use super::FileError;
pub use super::safe_write::{create, replace, replace_with};
use super::song_on_disk::SongOnDisk;
use crate::content::music::{SongInMemory, SongSource, SongStream};

/// A song's file is held in memory up to this size, so that no slow disk can interrupt it.
const MAX_SONG_BYTES_IN_MEMORY: u64 = 48 << 20;

/// Returns the folder for the player's files. It is `PHASEWING_HOME` if that is set, and otherwise
/// the platform's usual folder for an application's data.
pub fn data_folder() -> PathBuf {
    if let Some(path) = std::env::var_os("PHASEWING_HOME")
        && !path.is_empty()
    {
        return path.into();
    }
    match ProjectDirs::from("", "", "Phasewing") {
        Some(folders) => folders.data_dir().to_owned(),
        // The user has no home folder, so the files go under the working directory.
        None => ".phasewing".into(),
    }
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Returns when a file was last written, or `None` if that cannot be found out.
pub fn modified_time(path: &Path) -> Option<DateTime<Utc>> {
    path.metadata().and_then(|metadata| metadata.modified()).ok().map(DateTime::from)
}

/// Returns the files directly inside `folder`, in no particular order. Errors are ignored.
pub fn list_files(folder: &Path) -> Vec<PathBuf> {
    entries_of(folder).filter(|path| path.is_file()).collect()
}

pub fn list_folders(folder: &Path) -> Vec<PathBuf> {
    entries_of(folder).filter(|path| path.is_dir()).collect()
}

fn entries_of(folder: &Path) -> impl Iterator<Item = PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Returns up to `max_count` of the files at any depth in `folder`. It leaves out links, and any
/// file or folder whose name `is_skipped`.
pub fn walk(
    folder: &Path,
    is_skipped: fn(&str) -> bool,
    max_count: usize,
) -> io::Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    entries
        .filter_entry(|entry| {
            entry.depth() == 0 || !is_skipped(&entry.file_name().to_string_lossy())
        })
        .filter(|entry| entry.as_ref().map_or(true, |entry| entry.file_type().is_file()))
        .take(max_count)
        .map(|entry| match entry {
            Ok(entry) => Ok(entry.into_path()),
            Err(error) => Err(error.into_io_error().unwrap_or(io::ErrorKind::Other.into())),
        })
        .collect()
}

/// Returns the path that a level means by `relative`, whose parts are separated by `/`.
///
/// Levels are written on systems that ignore letter case too. So a part that names nothing stands
/// for the one entry that differs from it only in case. It is an error if several do.
pub fn locate_level_asset(level_folder: &Path, relative: &str) -> Result<PathBuf, String> {
    let mut path = level_folder.to_owned();
    for part in relative.split('/') {
        if exists(&path.join(part)) {
            path.push(part);
            continue;
        }
        let entries = path.join(".").read_dir().into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.retain(|name| name.to_lowercase() == part.to_lowercase());
        names.sort();
        match names.as_slice() {
            [] => path.push(part),
            [only] => path.push(only),
            _ => return Err(format!("`{part}` could be `{}`", names.join("` or `"))),
        }
    }
    Ok(path)
}

/// Returns the reason why a file that a level refers to must not be read, if there is one. It has
/// to be a regular file inside `level_folder`.
pub fn check_level_asset(level_folder: &Path, path: &Path) -> Result<(), String> {
    let canonicalize = |path: &Path| {
        path.canonicalize().map_err(|cause| FileError::reading(path)(cause).to_string())
    };
    let real_path = canonicalize(path)?;
    // The folder of a bare file name is the empty path, which needs the "." to be resolved.
    let real_folder = canonicalize(&level_folder.join("."))?;

    if !real_path.starts_with(real_folder) {
        return Err(format!("{} is a link that leads out of the level's folder", path.display()));
    }
    // Reading a pipe could block for ever.
    if !real_path.is_file() {
        return Err(format!("{} is not a file", path.display()));
    }
    Ok(())
}

pub fn open_song(path: &Path) -> io::Result<Arc<dyn SongSource>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        Err(io::Error::other("it is not a file"))
    } else if metadata.len() > MAX_SONG_BYTES_IN_MEMORY {
        Ok(Arc::new(SongOnDisk::new(path.to_owned(), &metadata)))
    } else {
        Ok(Arc::new(SongInMemory::new(std::fs::read(path)?)))
    }
}

/// Opens a file in order to read parts of it.
pub fn open(path: &Path) -> io::Result<Box<dyn SongStream>> {
    // Opening a pipe could block for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    Ok(Box::new(File::open(path)?))
}

pub fn remove(path: &Path) -> io::Result<()> {
    std::fs::remove_file(path)
}

/// Moves a file or a folder, and returns true. A browser has nowhere to move it to, and removes it.
pub fn move_or_remove(path: &Path, new_path: &Path) -> io::Result<bool> {
    std::fs::create_dir_all(new_path.parent().unwrap_or(new_path))?;
    std::fs::rename(path, new_path).map(|()| true)
}

/// Returns up to `max_bytes` from the start of a file.
pub fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
