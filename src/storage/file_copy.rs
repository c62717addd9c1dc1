//! Puts a song or another file where a level can name it: in or under the level's folder.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::{FileError, sanitize_file_name, stream_atomically};

/// A level's `music` can be no longer than this, and nor can a file's name on most systems.
const MAX_NAME_BYTES: usize = 200;

pub struct FileLocation {
    /// What the level calls the file.
    pub name: String,
    /// Where the file has to be copied to, if it is not there already.
    pub copy_path: Option<PathBuf>,
}

impl FileLocation {
    /// Chooses the file's place. It writes nothing, and never chooses that of another file.
    pub fn choose(source: &Path, level_folder: &Path) -> Self {
        if let Some(name) = name_inside(source, level_folder) {
            return Self { name, copy_path: None };
        }
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let stem = if is_portable(&stem) { stem.into_owned() } else { sanitize_file_name(&stem) };
        let extension = source.extension().unwrap_or_default().to_string_lossy();
        let mut name = format!("{stem}.{extension}");
        for number in 2.. {
            let path = level_folder.join(&name);
            match path.symlink_metadata() {
                Err(_) => break,
                Ok(found) if found.is_file() && have_same_bytes(source, &path).unwrap_or(false) => {
                    return Self { name, copy_path: None };
                }
                Ok(_) => name = format!("{stem}-{number}.{extension}"),
            }
        }
        Self { copy_path: Some(level_folder.join(&name)), name }
    }

    pub fn copy_from(&self, source: &Path) -> Result<(), FileError> {
        let Some(path) = &self.copy_path else { return Ok(()) };
        let mut file = File::open(source).map_err(FileError::reading(source))?;
        stream_atomically(path, |out| io::copy(&mut file, out).map(drop))
    }
}

/// Returns the file's path from the folder, if it is in there under a name that a level can use.
fn name_inside(source: &Path, folder: &Path) -> Option<String> {
    let (real_source, real_folder) =
        (source.canonicalize().ok()?, folder.join(".").canonicalize().ok()?);
    let parts = real_source.strip_prefix(real_folder).ok()?.iter().map(|part| part.to_str());
    let name = parts.collect::<Option<Vec<&str>>>()?.join("/");
    (is_portable(&name) && real_source.extension() == source.extension()).then_some(name)
}

/// A level takes a backslash for a folder's separator, and a colon for a Windows drive.
fn is_portable(name: &str) -> bool {
    const ROOM_FOR_ENDING: usize = 12;
    let is_unfit = |letter: char| matches!(letter, '\\' | ':' | '\u{fffd}') || letter.is_control();
    name.len() + ROOM_FOR_ENDING <= MAX_NAME_BYTES && !name.contains(is_unfit)
}

fn have_same_bytes(a: &Path, b: &Path) -> io::Result<bool> {
    let (mut a, mut b) = (BufReader::new(File::open(a)?), BufReader::new(File::open(b)?));
    loop {
        let (bytes_a, bytes_b) = (a.fill_buf()?, b.fill_buf()?);
        let count = bytes_a.len().min(bytes_b.len());
        if count == 0 || bytes_a[..count] != bytes_b[..count] {
            return Ok(bytes_a.is_empty() && bytes_b.is_empty());
        }
        a.consume(count);
        b.consume(count);
    }
}
