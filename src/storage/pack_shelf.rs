//! Writes a pack as a zip, and adds packs to the player's levels folder or takes them out of it.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::archive::{ArchiveBuilder, MAX_PACK_BYTES, TOO_LARGE};
use super::files::{file_holds, has_extension, unused_path};
use super::level_folder::FolderOfLevel;
use super::pack::{is_pack_file, pack_stem, relative_name};
use super::{
    DataFolder, FileError, LevelRef, Pack, disk, exists, file_stem, read_at_most, remove_file,
    write_atomically,
};
use crate::content::reader::{MAX_FILE_BYTES, SourceFile};
use crate::content::scenario::Scenario;

/// A file whose name starts with one of these is packed, although no level names it.
const DOCUMENT_NAMES: [&str; 6] = ["readme", "license", "licence", "copying", "credits", "notice"];

impl Pack {
    /// Returns the levels, the files that they name, and the pack's scenarios and documents.
    pub fn used_files(&self) -> BTreeSet<PathBuf> {
        let mut used = BTreeSet::new();
        for level in &self.levels {
            used.insert(level.path.clone());
            used.extend(LevelRef::File(level.path.clone()).used_files());
        }
        used.extend(self.scenarios().flat_map(|scenario| pictures_of(scenario)));
        let is_wanted = |file: &&PathBuf| {
            let stem = file_stem(file).to_lowercase();
            is_pack_file(file) || DOCUMENT_NAMES.iter().any(|name| stem.starts_with(name))
        };
        used.extend(self.files.iter().filter(is_wanted).chain(self.scenarios()).cloned());
        used
    }

    /// Returns a zip of [`Self::used_files`].
    pub fn to_zip(&self) -> Result<Vec<u8>, FileError> {
        zip_files(&self.used_files(), &self.path)
    }

    /// Puts the pack in the player's levels folder as a zip, and returns its path there. Another
    /// pack of the same name is never replaced, and the same pack is never there twice.
    pub fn install(&self, data_folder: &DataFolder) -> Result<PathBuf, FileError> {
        let folder = data_folder.levels_folder();
        let real_path = |path: &Path| path.canonicalize().unwrap_or(path.to_owned());
        if real_path(&self.path).parent() == Some(&real_path(&folder)) {
            return Ok(self.path.clone());
        }
        let bytes = if disk::is_folder(&self.path) {
            self.to_zip()?
        } else {
            read_at_most(&self.path, MAX_PACK_BYTES as usize)?
        };
        let is_same = |path: &Path| file_holds(path, &bytes);
        let path = unused_path(&folder, &pack_stem(&self.path), ".zip", is_same);
        if !exists(&path) {
            write_atomically(&path, &bytes)?;
        }
        Ok(path)
    }
}

/// Returns the stored pictures that a scenario names, and that are there.
fn pictures_of(scenario: &Path) -> Vec<PathBuf> {
    let bytes = read_at_most(scenario, MAX_FILE_BYTES).unwrap_or_default();
    let read = SourceFile::decode("", &bytes).and_then(|source| Scenario::read(&source));
    let (pictures, folder) = (read.map(|it| it.file.picture), FolderOfLevel::at(scenario));
    let paths = pictures.iter().flatten().filter_map(|it| folder.checked_path(&it.file).ok());
    paths.filter(|path| exists(path)).collect()
}

/// Returns a zip of `files`, each under its path from `folder`.
pub fn zip_files(files: &BTreeSet<PathBuf>, folder: &Path) -> Result<Vec<u8>, FileError> {
    let mut builder = ArchiveBuilder::new();
    let mut room = MAX_PACK_BYTES as usize;
    for file in files {
        let bytes = read_at_most(file, room)?;
        let too_large = || FileError::reading(folder)(io::Error::other(TOO_LARGE));
        room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
        builder.add(&relative_name(file, folder), &bytes).map_err(FileError::reading(file))?;
    }
    builder.finish().map_err(FileError::reading(folder))
}

/// Takes a pack or a level out of the levels folder. A zip is deleted. Anything else may be the
/// only copy of a designer's work, so where there is a disk it is moved, and its new path returned.
pub fn remove_from_levels(
    path: &Path,
    data_folder: &DataFolder,
) -> Result<Option<PathBuf>, FileError> {
    if has_extension(path, "zip") && disk::is_file(path) {
        return remove_file(path).map(|()| None);
    }
    let ending = path.extension().map(|it| format!(".{}", it.display())).unwrap_or_default();
    let new_path = unused_path(&data_folder.removed_folder(), &file_stem(path), &ending, |_| false);
    let was_moved = disk::move_or_remove(path, &new_path).map_err(FileError::removing(path))?;
    Ok(was_moved.then_some(new_path))
}
