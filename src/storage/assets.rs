//! The game's data: embedded in the binary, with a folder of the user's laid over it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::{FileError, LoadError, read_at_most};
use crate::content::reader::MAX_FILE_BYTES;
use crate::content::{AssetFiles, AssetLibrary};

static FOLDERS: [(&str, Dir<'_>); 3] = [
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
    ("levels", include_dir!("$CARGO_MANIFEST_DIR/levels")),
    ("shaders", include_dir!("$CARGO_MANIFEST_DIR/shaders")),
];

/// Only these are read from the user's folder. Editors leave other files lying there.
const EXTENSIONS: [&str; 4] = ["toml", "glsl", "vert", "frag"];

fn embedded() -> AssetFiles {
    let mut files = AssetFiles::default();
    for (name, root) in &FOLDERS {
        let mut pending = vec![root];
        while let Some(folder) = pending.pop() {
            pending.extend(folder.dirs());
            for file in folder.files() {
                let path = key(&Path::new(name).join(file.path()));
                files.insert(path.clone(), path, file.contents().into());
            }
        }
    }
    files
}

fn key(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Where the data comes from.
#[derive(Clone, Debug, Default)]
pub struct AssetSource {
    pub overlay_folder: Option<PathBuf>,
}

impl AssetSource {
    pub fn load(&self) -> Result<Arc<AssetLibrary>, LoadError> {
        let built_in = embedded();
        let mut files = built_in.clone();
        if let Some(root) = &self.overlay_folder {
            root.read_dir().map_err(FileError::reading(root))?;
            for path in self.overlay_files() {
                let bytes = read_at_most(&path, MAX_FILE_BYTES)?;
                files.insert(
                    key(path.strip_prefix(root).unwrap_or(&path)),
                    path.display().to_string(),
                    bytes.into(),
                );
            }
        }
        Ok(Arc::new(AssetLibrary::load(files, &built_in)?))
    }

    pub fn overlay_files(&self) -> Vec<PathBuf> {
        let roots = self
            .overlay_folder
            .iter()
            .flat_map(|root| FOLDERS.iter().map(|(name, _)| root.join(name)));
        let entries = roots
            .flat_map(|root| walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name())
            .flatten();
        let wanted = entries.filter(|entry| {
            let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
            let extension = entry.path().extension().unwrap_or_default();
            entry.file_type().is_file()
                && !is_hidden
                && EXTENSIONS.iter().any(|known| extension == *known)
        });
        wanted.map(walkdir::DirEntry::into_path).collect()
    }
}
