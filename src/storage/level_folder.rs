//! The folder that a level's file is in, on the disk or inside a zip. A level reaches its own files
//! only through this, which keeps it from reaching any others.

use std::path::{Path, PathBuf};

use super::archive::{Archive, split_at_zip};
use super::{FileError, disk, read_at_most};
use crate::content::own_files::{LevelFolder, OwnFile, tidy_path};

pub struct FolderOfLevel<'a>(&'a Path);

impl<'a> FolderOfLevel<'a> {
    pub fn at(level_file: &'a Path) -> Self {
        Self(level_file.parent().unwrap_or(Path::new("")))
    }

    /// Returns the path that the level means by `relative`. There may be no file there.
    pub fn locate(&self, relative: &str) -> Result<PathBuf, String> {
        let relative = tidy_path(relative)?;
        let path = self.0.join(&relative);
        let Some((zip, name)) = split_at_zip(&path) else {
            return disk::locate_level_asset(self.0, &relative);
        };
        let located = Archive::open(zip).and_then(|it| Ok(zip.join(it.locate(&name)?)));
        located.map_err(|cause| FileError::reading(&path)(cause).to_string())
    }

    /// Returns the path of a file that the level names, or the reason why it must not be read.
    pub fn checked_path(&self, relative: &str) -> Result<PathBuf, String> {
        let path = self.locate(relative)?;
        // A zip inside the folder could itself be a link that leads out of it.
        match split_at_zip(&path) {
            Some((zip, _)) if self.0.starts_with(zip) => {}
            _ => disk::check_level_asset(self.0, &path)?,
        }
        Ok(path)
    }
}

impl LevelFolder for FolderOfLevel<'_> {
    fn read(&self, path: &str, max_bytes: usize) -> Result<OwnFile, String> {
        let path = self.checked_path(path)?;
        let bytes = read_at_most(&path, max_bytes).map_err(|error| error.to_string())?;
        Ok(OwnFile { name: path.display().to_string(), bytes: bytes.into() })
    }
}
