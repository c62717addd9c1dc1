//! The contents of the game's data files, held in memory so that parsing never touches the disk.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::reader::{DiagnosticReport, SourceFile};

/// The game's data files, keyed by a relative path such as `assets/tuning.toml`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AssetFiles(BTreeMap<String, AssetFile>);

#[derive(Clone, Debug, PartialEq)]
struct AssetFile {
    /// The name that diagnostics give the file. For a file that overrides a built-in one, this
    /// says where it is on disk.
    display_name: String,
    bytes: Cow<'static, [u8]>,
}

impl AssetFiles {
    /// Adds or replaces a file. Problems in it are reported under `display_name`.
    pub fn insert(&mut self, path: String, display_name: String, bytes: Cow<'static, [u8]>) {
        self.0.insert(path, AssetFile { display_name, bytes });
    }

    pub fn contains(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Returns a file's contents. A missing file reads as empty.
    pub fn bytes(&self, path: &str) -> &[u8] {
        self.0.get(path).map_or(&[], |file| &file.bytes)
    }

    /// Decodes a file as text. A missing file reads as empty.
    pub fn source(&self, path: &str) -> Result<SourceFile, DiagnosticReport> {
        let display_name = self.0.get(path).map_or(path, |file| &file.display_name);
        SourceFile::decode(display_name, self.bytes(path))
    }

    /// Lists the TOML files in `folder`, leaving out subfolders. Each item is the file's name, in
    /// lower case and without `.toml`, and then its path.
    pub fn toml_files_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (String, &'a str)> {
        self.paths().filter_map(move |path| {
            let name = path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".toml")?;
            let is_in_subfolder = name.contains('/');
            (!is_in_subfolder).then(|| (name.to_lowercase(), path))
        })
    }
}
