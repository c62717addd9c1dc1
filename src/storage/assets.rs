//! Loads the game's data files. They are embedded in the binary, and the user can add to them or
//! replace them with an overlay folder (`--assets`).

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use walkdir::{DirEntry, WalkDir};

use super::{FileError, LoadError, read_at_most};
use crate::content::reader::MAX_FILE_BYTES;
use crate::content::{AssetFiles, AssetLibrary};

/// Each embedded folder, with its name. An overlay has subfolders of the same names.
static EMBEDDED_FOLDERS: [(&str, Dir<'_>); 3] = [
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
    ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels")),
    ("shaders", include_dir!("$CARGO_MANIFEST_DIR/shaders")),
];

/// Only these kinds of file are read from an overlay, which skips backups that text editors leave.
const OVERLAY_EXTENSIONS: [&str; 4] = ["toml", "glsl", "vert", "frag"];

/// Where the game's data comes from. The default is the embedded files alone.
#[derive(Clone, Debug, Default)]
pub struct AssetSource {
    /// A folder whose files are added to the embedded ones, and replace any with the same path.
    pub overlay_folder: Option<PathBuf>,
}

impl AssetSource {
    /// Reads and checks all the data. Each call reads the overlay again.
    pub fn load(&self) -> Result<Arc<AssetLibrary>, LoadError> {
        let embedded = embedded_files();
        let mut files = embedded.clone();
        if let Some(root) = &self.overlay_folder {
            // Listing the overlay ignores errors, so a missing folder has to be reported here.
            root.read_dir().map_err(FileError::reading(root))?;
            for path in self.overlay_files() {
                let bytes = read_at_most(&path, MAX_FILE_BYTES)?;
                let key = asset_key(path.strip_prefix(root).unwrap_or(&path));
                files.insert(key, path.display().to_string(), bytes.into());
            }
        }
        Ok(Arc::new(AssetLibrary::load(files, &embedded)?))
    }

    /// Returns the path of every data file in the overlay, in a fixed order.
    pub fn overlay_files(&self) -> Vec<PathBuf> {
        let Some(root) = &self.overlay_folder else { return Vec::new() };
        EMBEDDED_FOLDERS
            .iter()
            .flat_map(|(name, _)| {
                WalkDir::new(root.join(name)).follow_links(true).sort_by_file_name()
            })
            .filter_map(Result::ok)
            .filter(is_data_file)
            .map(DirEntry::into_path)
            .collect()
    }
}

fn is_data_file(entry: &DirEntry) -> bool {
    let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
    let extension = entry.path().extension().unwrap_or_default();
    entry.file_type().is_file()
        && !is_hidden
        && OVERLAY_EXTENSIONS.iter().any(|known| extension == *known)
}

fn embedded_files() -> AssetFiles {
    let mut files = AssetFiles::default();
    for (name, root) in &EMBEDDED_FOLDERS {
        let mut unvisited = vec![root];
        while let Some(folder) = unvisited.pop() {
            unvisited.extend(folder.dirs());
            for file in folder.files() {
                let key = asset_key(&Path::new(name).join(file.path()));
                files.insert(key.clone(), key, file.contents().into());
            }
        }
    }
    files
}

/// Returns the name that a file is looked up by: its relative path, with `/` on every platform.
fn asset_key(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
