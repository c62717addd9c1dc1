//! A pack: a folder or a zip of levels, with the files that they use and perhaps a `pack.toml`.

use std::io;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::archive::{Archive, MAX_PACK_FILES, TOO_MANY_FILES, is_clutter, is_zip};
use super::files::has_extension;
use super::levels::own_score_id;
use super::{FileError, LoadError, disk, read_at_most};
use crate::content::pack_file::{MAX_PACK_LEVELS, PACK_FILE_NAME, PackFile};
use crate::content::reader::{MAX_FILE_BYTES, SourceFile};
use crate::content::scenario::is_scenario;
use crate::content::{Credits, LevelSummary};

/// Listing a pack parses all of its TOML files, so they have a lower limit than its songs.
const MAX_TOML_MEBIBYTES: usize = 32;

pub(super) const NO_LEVELS: &str = "has no levels in it";

/// Returns whether a path is that of a folder or a zip.
pub fn is_pack(path: &Path) -> bool {
    is_zip(path) || disk::is_folder(path)
}

/// What a list shows of a level file. The level may have errors.
#[derive(Clone, Debug)]
pub struct ListedLevel {
    pub path: PathBuf,
    pub name: String,
    pub credits: Credits,
    pub score_id: String,
}

impl ListedLevel {
    /// Returns `None` if the file is a scenario, a `pack.toml`, a model, a theme or a score.
    pub fn read(path: &Path) -> Option<Self> {
        Self::from_bytes(path, &read_at_most(path, MAX_FILE_BYTES).unwrap_or_default())
    }

    fn from_bytes(path: &Path, bytes: &[u8]) -> Option<Self> {
        let text = SourceFile::decode("", bytes).map(|source| source.text).unwrap_or_default();
        let LevelSummary { name, credits, has_length } = LevelSummary::read(&text)?;
        // A level could be called pack.toml before there were packs.
        if is_scenario(path) || (is_pack_file(path) && !has_length) {
            return None;
        }
        let name = name.unwrap_or_else(|| file_stem(path));
        Some(Self { path: path.to_owned(), name, credits, score_id: own_score_id(&text) })
    }
}

#[derive(Debug)]
pub struct Pack {
    pub path: PathBuf,
    pub name: String,
    pub credits: Credits,
    /// There is always at least one.
    pub levels: Vec<ListedLevel>,
    /// Every file in the pack.
    pub files: Vec<PathBuf>,
}

impl Pack {
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        if !is_zip(path) || disk::is_folder(path) {
            let files = Self::files_in_folder(path)?;
            return Self::from_files(path, files, |file| read_at_most(file, MAX_FILE_BYTES));
        }
        Self::from_archive(path, Archive::open(path).map_err(FileError::reading(path))?)
    }

    pub fn from_archive(path: &Path, mut archive: Archive) -> Result<Self, LoadError> {
        let files = archive.names().map(|name| path.join(name)).collect();
        Self::from_files(path, files, |file| {
            let name = relative_name(file, path);
            archive.read(&name, MAX_FILE_BYTES + 1).map_err(FileError::reading(file))
        })
    }

    /// Lists the files in a folder and in the folders inside it. Links are left out, because they
    /// could lead anywhere.
    pub fn files_in_folder(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        let files = disk::walk(folder, is_clutter, MAX_PACK_FILES + 1);
        match files.map_err(FileError::reading(folder))? {
            files if files.len() > MAX_PACK_FILES => {
                Err(FileError::reading(folder)(io::Error::other(TOO_MANY_FILES)))
            }
            files => Ok(files),
        }
    }

    fn from_files(
        path: &Path,
        files: Vec<PathBuf>,
        mut read: impl FnMut(&Path) -> Result<Vec<u8>, FileError>,
    ) -> Result<Self, LoadError> {
        let refuse = |reason: String| LoadError::Unreadable(format!("{} {reason}", path.display()));
        let mut levels = Vec::new();
        let mut pack_files = Vec::new();
        let mut toml_bytes = 0;
        for file in files.iter().filter(|file| has_extension(file, "toml")) {
            let bytes = read(file)?;
            toml_bytes += bytes.len();
            if toml_bytes > MAX_TOML_MEBIBYTES << 20 {
                let limit = format!("the limit of {MAX_TOML_MEBIBYTES} MiB");
                return Err(refuse(format!("has more than {limit} of TOML files")));
            }
            match ListedLevel::from_bytes(file, &bytes) {
                Some(level) => levels.push(level),
                None if is_pack_file(file) => pack_files.push((file, bytes)),
                None => {}
            }
            if levels.len() > MAX_PACK_LEVELS {
                return Err(refuse(format!("has more than the limit of {MAX_PACK_LEVELS} levels")));
            }
        }
        if levels.is_empty() {
            let has_zip = files.iter().any(|file| is_zip(file));
            let advice =
                if has_zip { "; take out the zip that is in it, and open that" } else { "" };
            return Err(refuse(format!("{NO_LEVELS}{advice}")));
        }
        levels.sort_by_cached_key(|level| level.path.to_string_lossy().to_lowercase());

        // People often zip the folder and not its contents, so the top may be some way down.
        let is_above_every_level = |file: &Path| {
            levels.iter().all(|level| file.parent().is_some_and(|it| level.path.starts_with(it)))
        };
        pack_files.retain(|(file, _)| is_above_every_level(file));
        let mut pack_file = PackFile::default();
        if let Some((file, bytes)) = pack_files.iter().min_by_key(|(file, _)| file.iter().count()) {
            let top = file.parent().unwrap_or(path);
            let names = Vec::from_iter(levels.iter().map(|level| relative_name(&level.path, top)));
            let source = SourceFile::decode(&file.display().to_string(), bytes)?;
            let (read, order) = PackFile::read(&source, &names)?;
            levels = order.into_iter().map(|index| levels[index].clone()).collect();
            pack_file = read;
        }
        Ok(Self::new(path, pack_file, levels, files))
    }

    /// Takes from the levels whatever `pack_file` leaves out.
    fn new(
        path: &Path,
        pack_file: PackFile,
        levels: Vec<ListedLevel>,
        files: Vec<PathBuf>,
    ) -> Self {
        let of_levels = |credit: fn(&Credits) -> &Option<String>| {
            let names = levels.iter().filter_map(|level| credit(&level.credits).as_deref());
            let names = Vec::from_iter(IndexSet::<&str>::from_iter(names));
            Some(names.join(", ")).filter(|names| !names.is_empty())
        };
        let only_level = levels.first().filter(|_| levels.len() == 1);
        let credits = Credits {
            author: pack_file.author.or_else(|| of_levels(|it| &it.author)),
            artist: pack_file.artist.or_else(|| of_levels(|it| &it.artist)),
            about: pack_file.about.or_else(|| only_level?.credits.about.clone()),
        };
        let name = pack_file.name.unwrap_or_else(|| pack_stem(path));
        Self { path: path.to_owned(), name, credits, levels, files }
    }

    pub fn scenarios(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(|file| is_scenario(file))
    }
}

pub fn is_pack_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PACK_FILE_NAME))
}

pub fn file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns the name of a pack's folder, or that of its zip without the `.zip`.
pub(super) fn pack_stem(path: &Path) -> String {
    // The path may be ".", which has no name of its own.
    let path = std::path::absolute(path).unwrap_or(path.to_owned());
    if is_zip(&path) {
        file_stem(&path)
    } else {
        path.file_name().unwrap_or_default().display().to_string()
    }
}

/// Returns the path of `file` from `folder`, with `/` between its parts on every platform.
pub fn relative_name(file: &Path, folder: &Path) -> String {
    let parts = file.strip_prefix(folder).unwrap_or(file).iter();
    Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
}
