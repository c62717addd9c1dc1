//! A level's own files: the models, themes, shaders and score that it names by their paths.
//!
//! This module does no file access. Whoever loads a level hands over a [`LevelFolder`], and the
//! level keeps a copy of all that it has read from there, which is what a replay or a link stores.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use toml_parser::lexer::TokenKind;

use super::music::SONG_EXTENSIONS;
use super::reader::{DiagnosticReport, SourceFile};

/// How many files of its own a level may have. A recorded song counts towards neither limit.
pub const MAX_OWN_FILES: usize = 64;
pub const MAX_OWN_MEBIBYTES: usize = 8;
pub const MAX_OWN_BYTES: usize = MAX_OWN_MEBIBYTES << 20;
/// The extensions of the files that a level can use, other than songs.
pub const OWN_FILE_EXTENSIONS: [&str; 5] = ["obj", "mtl", "glb", "glsl", "toml"];

/// The help for a file that a level names and that cannot be read.
pub const FILE_HELP: &str = "name a file that is in the level's folder, or in a folder inside it";

/// Where a level's own files come from: a folder, a zip, or the copies in a replay or a link.
pub trait LevelFolder {
    /// Reads the file at `path`, which has `/` between its parts and may be in any letter case. It
    /// need read no more than one byte past `max_bytes`. An error is a sentence for the user.
    fn read(&self, path: &str, max_bytes: usize) -> Result<OwnFile, String>;
}

#[derive(Clone, Debug, PartialEq)]
pub struct OwnFile {
    /// The name that diagnostics give the file.
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl OwnFile {
    pub fn source(&self) -> Result<SourceFile, DiagnosticReport> {
        SourceFile::decode(&self.name, &self.bytes)
    }
}

/// Files in memory, by their paths from the level's folder, in lower case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnFiles(BTreeMap<String, OwnFile>);

impl OwnFiles {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, file)| (path.as_str(), &*file.bytes))
    }

    /// Reads a file from `folder` and keeps it, unless that would pass a limit.
    pub fn take_from(&mut self, folder: &dyn LevelFolder, path: &str) -> Result<OwnFile, String> {
        let path = tidy_path(path)?;
        let key = path.to_lowercase();
        if let Some(file) = self.0.get(&key) {
            return Ok(file.clone());
        }
        if self.0.len() >= MAX_OWN_FILES {
            return Err(format!("the level names more than the limit of {MAX_OWN_FILES} files"));
        }
        let used_bytes: usize = self.iter().map(|(_, bytes)| bytes.len()).sum();
        let room = MAX_OWN_BYTES.saturating_sub(used_bytes);
        let file = folder.read(&path, room)?;
        if file.bytes.len() > room {
            return Err(format!(
                "{} takes the level's own files past the limit of {MAX_OWN_MEBIBYTES} MiB",
                file.name
            ));
        }
        self.0.insert(key, file.clone());
        Ok(file)
    }
}

impl<'a> FromIterator<(&'a str, &'a [u8])> for OwnFiles {
    fn from_iter<T: IntoIterator<Item = (&'a str, &'a [u8])>>(files: T) -> Self {
        let entry = |(path, bytes): (&str, &[u8])| {
            (path.to_lowercase(), OwnFile { name: path.to_owned(), bytes: bytes.into() })
        };
        Self(files.into_iter().map(entry).collect())
    }
}

impl LevelFolder for OwnFiles {
    fn read(&self, path: &str, _max_bytes: usize) -> Result<OwnFile, String> {
        let file = self.0.get(&path.to_lowercase()).cloned();
        file.ok_or_else(|| format!("{path} did not come with the level"))
    }
}

/// Returns a path as a level gives it, with `/` between its parts. It is an error if the path could
/// lead out of the level's folder.
pub fn tidy_path(written: &str) -> Result<String, String> {
    // Both kinds of slash are accepted, so that a level means the same on every system.
    let parts = written.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let parts = Vec::from_iter(parts);
    // A colon starts a path on another Windows drive.
    let is_absolute = written.starts_with(['/', '\\']) || written.contains(':');
    if is_absolute || parts.contains(&"..") {
        return Err("a level's files must be inside its folder".to_owned());
    }
    Ok(parts.join("/"))
}

/// Returns what follows the last dot of a name, in lower case.
pub fn extension_of(name: &str) -> Option<String> {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase())
}

/// Returns the path of a library of materials that the OBJ file at `model_path` names.
pub fn library_path(model_path: &str, name: &str) -> Option<String> {
    let folder = &model_path[..model_path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    extension_of(name).filter(|it| it == "mtl").map(|_| format!("{folder}{name}"))
}

/// Returns the strings in a level's text that could be paths of its files or of its song. The level
/// need not be valid, so this also finds a file whose mistakes keep the level from loading.
pub fn file_names_in(text: &str) -> BTreeSet<String> {
    let source = toml_parser::Source::new(text);
    let strings = source
        .lex()
        .filter(|token| matches!(token.kind(), TokenKind::BasicString | TokenKind::LiteralString))
        .filter_map(|token| text.get(token.span().start() + 1..token.span().end() - 1));
    let is_known = |extension: String| {
        OWN_FILE_EXTENSIONS.contains(&&*extension) || SONG_EXTENSIONS.contains(&&*extension)
    };
    let names = strings.filter(|name| extension_of(name).is_some_and(is_known));
    let paths = BTreeSet::from_iter(names.filter_map(|name| tidy_path(name).ok()));
    paths.into_iter().take(2 * MAX_OWN_FILES).collect()
}
