//! One version of the text, and all that follows from it.

use std::sync::Arc;

use serde_json::Value as Json;

use super::pieces::{self, Piece};
use super::{Kind, Outline, Path, text};
use crate::content::reader::{Diagnostic, DiagnosticReport, SourceFile};
use crate::content::{AssetLibrary, Level, load_level};
use crate::storage::LevelRef;

/// Shown until a file has loaded once.
const EMPTY_LEVEL: &str = "name = \"Empty\"\nlength = 64\n";

pub struct Draft {
    /// Its music is looked for beside this.
    pub(super) file: LevelRef,
    pub library: Arc<AssetLibrary>,
    pub text: Arc<str>,
    /// None if the text is not TOML.
    pub outline: Option<Outline>,
    /// The last that loaded, which is this text's only if it `is_valid`.
    pub level: Arc<Level>,
    pub is_valid: bool,
    pub report: DiagnosticReport,
    pub pieces: Vec<Piece>,
}

impl Draft {
    /// The first draft of a file.
    pub fn open(
        file: LevelRef,
        text: Arc<str>,
        library: Arc<AssetLibrary>,
    ) -> Result<Self, DiagnosticReport> {
        let (level, report) = load_level(&SourceFile::new("", EMPTY_LEVEL), &library)?;
        let (level, pieces) = (Arc::new(level), Vec::new());
        let empty = Self {
            file,
            library,
            text: EMPTY_LEVEL.into(),
            outline: None,
            level,
            is_valid: true,
            report,
            pieces,
        };
        Ok(empty.revised(text.clone(), Outline::parse(text)))
    }

    pub(super) fn revised(&self, text: Arc<str>, outline: Option<Outline>) -> Self {
        let (file, library) = (self.file.clone(), self.library.clone());
        let (level, is_valid, report) = match self.load(text.clone()) {
            Ok((level, warnings)) => (Arc::new(level), true, warnings),
            Err(errors) => (self.level.clone(), false, errors),
        };
        let pieces = outline
            .as_ref()
            .map(|outline| pieces::gather(outline, is_valid.then_some(&*level), &library));
        Self {
            pieces: pieces.unwrap_or_default(),
            file,
            library,
            text,
            outline,
            level,
            is_valid,
            report,
        }
    }

    /// The text goes by no name, which tells its problems from those of a score that it names.
    fn load(&self, text: Arc<str>) -> Result<(Level, DiagnosticReport), DiagnosticReport> {
        let (mut level, warnings) =
            load_level(&SourceFile { name: String::new(), text }, &self.library)?;
        // A recording is too large to read again with each step of a drag.
        if !level.music.reuse_file(&self.level.music) {
            self.file.load_music(&mut level)?;
        }
        Ok((level, warnings))
    }

    /// Null if nothing is written there.
    pub fn value(&self, path: &Path) -> Json {
        self.outline.as_ref().map_or(Json::Null, |outline| outline.value(path))
    }

    pub fn has(&self, path: &Path) -> bool {
        self.outline.as_ref().is_some_and(|outline| outline.get(path).is_some())
    }

    pub fn entries(&self, path: &Path) -> Vec<Path> {
        self.outline.as_ref().map_or_else(Vec::new, |outline| outline.entries(path))
    }

    /// The tables of the things directly in a pattern, or at the top of the file.
    pub fn things_in(&self, holder: &Path) -> Vec<Path> {
        self.outline.as_ref().map_or_else(Vec::new, |outline| pieces::things_in(outline, holder))
    }

    pub fn schema_of(&self, kind: Kind) -> &Json {
        let schema = &self.library.level_schema["properties"][kind.key()];
        schema.get("items").unwrap_or(schema)
    }

    /// A number in a thing's table, or else its default. None if such a thing has no such number.
    pub fn number(&self, table: &Path, key: &str) -> Option<f64> {
        let schema = self.schema_of(Kind::at(table)?)["properties"].get(key)?;
        Some(self.value(&table.key(key)).as_f64().or(schema["default"].as_f64()).unwrap_or(0.0))
    }

    /// Every copy that a table makes or places.
    pub fn pieces_of<'a>(&'a self, table: &'a Path) -> impl Iterator<Item = &'a Piece> {
        self.pieces
            .iter()
            .filter(move |piece| piece.table == *table || piece.place.as_ref() == Some(table))
    }

    /// The bytes of a line, counted from 1.
    pub fn line(&self, number: usize) -> std::ops::Range<usize> {
        text::line(&self.text, number)
    }

    /// The value that a problem is about.
    pub fn subject_of(&self, problem: &Diagnostic) -> Option<Path> {
        if !problem.file.is_empty() {
            return Some(Path::top("music"));
        }
        let start = self.line(problem.line).start;
        let (offset, _) = self.text[start..].char_indices().nth(problem.column - 1)?;
        self.outline.as_ref()?.path_at(start + offset)
    }
}
