//! File access in a browser, where the files are those in its storage and those that have been
//! dropped on the page. `disk.rs` provides the same functions on a desktop.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::{DateTime, Utc};

use crate::content::music::{SongInMemory, SongSource, SongStream};
use crate::platform::page;

/// Returns the empty path, because the page's files are all the game's own.
pub fn data_folder() -> PathBuf {
    PathBuf::new()
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    page::exists(&path.to_string_lossy())
}

/// The page has only files. A folder is there for as long as a file's path starts with it.
pub fn is_folder(path: &Path) -> bool {
    files_under(path).next().is_some()
}

fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = page::all_paths().into_iter().map(PathBuf::from);
    paths.filter(move |path| path.starts_with(folder) && path != folder)
}

/// Returns when a file was last written, or `None` if there is no such file.
pub fn modified_time(path: &Path) -> Option<DateTime<Utc>> {
    DateTime::from_timestamp_millis(page::modified_time(&path.to_string_lossy())? as i64)
}

/// Returns the files directly inside `folder`, in no particular order.
pub fn list_files(folder: &Path) -> Vec<PathBuf> {
    files_under(folder).filter(|path| path.parent() == Some(folder)).collect()
}

pub fn list_folders(folder: &Path) -> Vec<PathBuf> {
    let child_of = |file: PathBuf| {
        file.ancestors().skip(1).find(|it| it.parent() == Some(folder)).map(Path::to_owned)
    };
    Vec::from_iter(BTreeSet::from_iter(files_under(folder).filter_map(child_of)))
}

/// Returns up to `max_count` of the files at any depth in `folder`. It leaves out any file or
/// folder whose name `is_skipped`.
pub fn walk(
    folder: &Path,
    is_skipped: fn(&str) -> bool,
    max_count: usize,
) -> io::Result<Vec<PathBuf>> {
    let depth = folder.iter().count();
    let is_kept =
        |file: &PathBuf| !file.iter().skip(depth).any(|it| is_skipped(&it.to_string_lossy()));
    Ok(files_under(folder).filter(is_kept).take(max_count).collect())
}

/// Returns the path that a level means by `relative`, in any letter case. Files that are dropped
/// together all land in one folder, so a file that is not in its subfolder is looked for there.
pub fn locate_level_asset(level_folder: &Path, relative: &str) -> Result<PathBuf, String> {
    let lower_case = |path: &Path| path.to_string_lossy().to_lowercase();
    let find = |path: &PathBuf| {
        let mut others = files_under(level_folder).filter(|it| lower_case(it) == lower_case(path));
        if is_file(path) { Some(path.clone()) } else { others.next() }
    };
    let path = level_folder.join(relative);
    let beside_level = level_folder.join(path.file_name().unwrap_or_default());
    Ok(find(&path).or_else(|| find(&beside_level)).unwrap_or(path))
}

/// Returns the reason why a file that a level refers to cannot be read, if there is one.
pub fn check_level_asset(_: &Path, path: &Path) -> Result<(), String> {
    if is_file(path) {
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
    page::read(&path.to_string_lossy(), 0, max_bytes).ok_or(ErrorKind::NotFound.into())
}

/// Opens a file in order to read parts of it, without a copy of the whole.
pub fn open(path: &Path) -> io::Result<Box<dyn SongStream>> {
    let path = path.to_string_lossy().into_owned();
    let size = page::size(&path).ok_or(ErrorKind::NotFound)?;
    Ok(Box::new(PageFile { path, size: size as u64, position: 0 }))
}

struct PageFile {
    path: String,
    size: u64,
    position: u64,
}

impl Read for PageFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.position.min(self.size) as usize;
        let bytes = page::read(&self.path, start, buffer.len()).ok_or(ErrorKind::NotFound)?;
        self.position += bytes.len() as u64;
        bytes.as_slice().read(buffer)
    }
}

impl Seek for PageFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// Removes a file, or a folder with all that is in it.
pub fn remove(path: &Path) -> io::Result<()> {
    for file in files_under(path).chain([path.to_owned()]) {
        page::remove(&file.to_string_lossy());
    }
    Ok(())
}

/// Removes a file or a folder and returns false, because the player could not reach a moved one.
pub fn move_or_remove(path: &Path, _new_path: &Path) -> io::Result<bool> {
    remove(path).map(|()| false)
}

/// Writes a file. The browser makes each write atomic.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::write(&path.to_string_lossy(), bytes).map_err(io::Error::other)
}

/// Writes a new file, and fails if the file already exists.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if exists(path) { Err(ErrorKind::AlreadyExists.into()) } else { replace(path, bytes) }
}
