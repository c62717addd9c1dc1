//! Finds the levels and scenarios in a folder or a zip.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::content::scenario::is_scenario;
use crate::storage::{ListedLevel, LoadError, Pack, has_extension, is_pack_file, is_zip};

/// Folders with these names are not searched, because their TOML files are not levels.
const SKIPPED_FOLDERS: [&str; 3] = ["assets", "shaders", "target"];

/// Returns the levels and scenarios in a folder or a zip. Any other path is returned as it is.
pub fn files_to_test(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    if path.is_dir() {
        find_toml_files(path)
    } else if is_zip(path) {
        let pack = Pack::open(path)?;
        Ok(pack.levels.iter().map(|level| &level.path).chain(pack.scenarios()).cloned().collect())
    } else {
        Ok(vec![path.to_owned()])
    }
}

/// Lists the levels and scenarios in `folder` and its subfolders, in order of name. Finding none is
/// an error, so that a wrong path cannot pass as a successful test run. For the same reason, a link
/// that leads nowhere is listed, and then fails.
///
/// A folder of tests can be larger than a pack may be, so it is opened as one only to check a
/// `pack.toml` that it has.
fn find_toml_files(folder: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let mut files = Vec::new();
    // Links are followed, so two paths can lead to one folder. It is searched only once.
    let mut seen_folders = HashSet::new();
    let mut is_new = |entry: &DirEntry| {
        !entry.file_type().is_dir() || seen_folders.insert(entry.path().canonicalize().ok())
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| should_visit(entry) && is_new(entry)) {
        let path = match entry {
            Ok(entry) => entry.into_path(),
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => match error.path().filter(|path| is_dangling_link(path)) {
                Some(link) => {
                    files.extend(could_have_led_to_tests(link).then(|| link.to_owned()));
                    continue;
                }
                None => return Err(LoadError::Unreadable(error.to_string())),
            },
        };
        if !has_extension(&path, "toml") || !path.is_file() {
            continue;
        }
        if is_scenario(&path) || ListedLevel::read(&path).is_some() {
            files.push(path);
        } else if is_pack_file(&path) {
            Pack::open(path.parent().unwrap_or(folder))?;
        }
    }
    if files.is_empty() {
        let message = format!("there are no levels or scenarios in {}", folder.display());
        return Err(LoadError::Unreadable(message));
    }
    Ok(files)
}

/// The folder that the user named is always visited, whatever it is called.
fn should_visit(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_hidden = name.starts_with('.');
    let is_skipped_folder = entry.file_type().is_dir() && SKIPPED_FOLDERS.contains(&&*name);
    entry.depth() == 0 || !(is_hidden || is_skipped_folder)
}

pub fn is_dangling_link(path: &Path) -> bool {
    path.is_symlink() && !path.exists()
}

/// Text editors leave hidden links that lead nowhere, and a missing song is its level's error.
fn could_have_led_to_tests(link: &Path) -> bool {
    let name = link.file_name().unwrap_or_default().to_string_lossy();
    let is_folder_name = link.extension().is_none() && !SKIPPED_FOLDERS.contains(&&*name);
    !name.starts_with('.') && (is_folder_name || has_extension(link, "toml"))
}
