//! Puts a dropped file where a level can name it, and where it outlasts the page.

use std::path::{Path, PathBuf};

use super::{FileError, disk, write_atomically};

pub struct FileLocation {
    /// What the level calls the file.
    pub name: String,
    path: PathBuf,
}

impl FileLocation {
    /// A file that is dropped again replaces its copy, which is the only way to update one here.
    pub fn choose(source: &Path, level_folder: &Path) -> Self {
        let name = source.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { path: level_folder.join(&name), name }
    }

    pub fn copy_from(&self, source: &Path) -> Result<(), FileError> {
        let bytes = disk::read(source, i32::MAX as usize).map_err(FileError::reading(source))?;
        write_atomically(&self.path, &bytes)
    }
}
