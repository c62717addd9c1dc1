//! One version of a level's text, with everything that is derived from it.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value as Json;

use super::instances::collect_instances;
use super::object_kind::objects_in;
use super::session::Selection;
use super::{Branch, ObjectInstance, ObjectKind, TomlPath, TomlTree, text};
use crate::content::model::Model;
use crate::content::own_files::file_names_in;
use crate::content::reader::{Diagnostic, DiagnosticReport, SourceFile};
use crate::content::{AssetLibrary, Level, load_level};
use crate::sim::PhasePreview;
use crate::storage::LevelRef;

/// The level that is shown in place of a file that has had errors ever since it was opened.
const PLACEHOLDER_LEVEL_TEXT: &str = "name = \"Empty\"\nlength = 64\n";

/// A version of the level's text, parsed and loaded. It never changes: each edit makes a new draft.
pub struct Draft {
    /// The level's file. The files that the level names are looked for beside it.
    pub file: LevelRef,
    pub library: Arc<AssetLibrary>,
    pub text: Arc<str>,
    /// The parsed text, or `None` if it is not valid TOML.
    pub tree: Option<TomlTree>,
    /// The level that `text` describes. If the text has errors, this is the last level that loaded.
    pub level: Arc<Level>,
    /// Whether `text` loaded without errors.
    pub is_valid: bool,
    /// The errors and warnings from loading `text`.
    pub report: DiagnosticReport,
    /// The forks and the boss phase that the fields below are for.
    pub branch: Branch,
    /// The boss phase that is shown, if `level` has a boss.
    pub phase: Option<PhasePreview>,
    /// `level` as a run on that branch sees it, with its own bends, cues and scenery.
    pub flown_level: Arc<Level>,
    /// Every instance of every object, in order of beat. Of a boss's phases, only the one that is
    /// shown has any.
    pub instances: Vec<ObjectInstance>,
}

impl Draft {
    /// Makes the first draft of a file. Errors in `text` do not make this fail: they are listed in
    /// the draft's `report`.
    pub fn open(
        file: LevelRef,
        text: Arc<str>,
        library: Arc<AssetLibrary>,
    ) -> Result<Self, DiagnosticReport> {
        let (level, report) = load_level(&SourceFile::new("", PLACEHOLDER_LEVEL_TEXT), &library)?;
        let level = Arc::new(level);
        let placeholder = Self {
            file,
            library,
            text: PLACEHOLDER_LEVEL_TEXT.into(),
            tree: None,
            branch: Branch::default(),
            phase: None,
            flown_level: level.clone(),
            level,
            is_valid: true,
            report,
            instances: Vec::new(),
        };
        Ok(placeholder.with_text(text.clone(), TomlTree::parse(text)))
    }

    /// Makes the draft that follows this one. `tree` is the result of parsing `text`.
    pub(super) fn with_text(&self, text: Arc<str>, tree: Option<TomlTree>) -> Self {
        self.with_text_on(self.branch.clone(), text, tree)
    }

    fn with_text_on(&self, branch: Branch, text: Arc<str>, tree: Option<TomlTree>) -> Self {
        let loaded = self.load(text.clone());
        let is_valid = loaded.is_ok();
        let (level, report) = match loaded {
            Ok((level, warnings)) => (Arc::new(level), warnings),
            Err(errors) => (self.level.clone(), errors),
        };
        let mut draft = Self {
            file: self.file.clone(),
            library: self.library.clone(),
            text,
            tree,
            phase: branch.phase_in(&level),
            flown_level: level.as_flown(&branch.history_in(&level)),
            branch,
            level,
            is_valid,
            report,
            instances: Vec::new(),
        };
        draft.instances = collect_instances(&draft);
        draft
    }

    /// Makes a draft of the same text that shows another branch.
    pub(super) fn with_branch(&self, branch: Branch) -> Self {
        let text = self.text.clone();
        self.with_text_on(branch, text.clone(), TomlTree::parse(text))
    }

    fn load(&self, text: Arc<str>) -> Result<(Level, DiagnosticReport), DiagnosticReport> {
        // The empty file name is what `is_in_level_text` looks for.
        let source = SourceFile { name: String::new(), text };
        let (mut level, warnings) = self.file.load_without_music(&source, &self.library)?;
        // A score is quick to read again, and a recording is far too large for every frame of a
        // drag. Music that has not changed is shared, so that it plays on without a break.
        let has_score = level.music.file.as_ref().is_some_and(|file| file.is_score);
        if has_score {
            self.file.load_music(&mut level)?;
        }
        let may_have_changed = has_score && level.own_files != self.level.own_files;
        if !may_have_changed && !level.music.reuse_file(&self.level.music) {
            self.file.load_music(&mut level)?;
        }
        Ok((level, warnings))
    }

    /// Loads a model from a file beside the level, which the level need not use.
    pub fn load_model(&self, name: &str) -> Option<Arc<Model>> {
        let model = toml::Value::from(name);
        let mut text =
            format!("{PLACEHOLDER_LEVEL_TEXT}scenery = [{{ beat = 0, model = {model} }}]\n");
        // The model may name presets that only this level has.
        for preset in self.level.presets.keys() {
            text += &format!("[preset.{}]\n", toml::Value::from(preset.as_str()));
        }
        let (level, _) =
            self.file.load_without_music(&SourceFile::new("", &text), &self.library).ok()?;
        Some(level.models[level.scenery.first()?.model].clone())
    }

    /// Whether a problem is in the level's own text, and not in a file that the level names.
    pub fn is_in_level_text(problem: &Diagnostic) -> bool {
        problem.file.is_empty()
    }

    /// The value at `path`, or null if nothing is written there.
    pub fn value(&self, path: &TomlPath) -> Json {
        self.tree.as_ref().map_or(Json::Null, |tree| tree.value(path))
    }

    /// Whether anything is written at `path`.
    pub fn contains(&self, path: &TomlPath) -> bool {
        self.tree.as_ref().is_some_and(|tree| tree.get(path).is_some())
    }

    /// The paths of the entries of the array or table at `path`.
    pub fn child_paths(&self, path: &TomlPath) -> Vec<TomlPath> {
        self.tree.as_ref().map_or_else(Vec::new, |tree| tree.child_paths(path))
    }

    /// The paths of the objects that are directly in `parent`, which is the root, a pattern or a
    /// phase.
    pub fn objects_in(&self, parent: &TomlPath) -> Vec<TomlPath> {
        self.tree.as_ref().map_or_else(Vec::new, |tree| objects_in(tree, parent))
    }

    /// The JSON Schema of the table of one object of this kind.
    pub fn schema_of(&self, kind: ObjectKind) -> &Json {
        kind.schema_in(&self.library.level_schema)
    }

    /// A number in an object's table, or its default if it is not written. Returns `None` if this
    /// kind of object has no such key.
    pub fn number(&self, table: &TomlPath, key: &str) -> Option<f64> {
        let schema = self.schema_of(ObjectKind::from_path(table)?)["properties"].get(key)?;
        let written = self.value(&table.key(key)).as_f64();
        Some(written.or(schema["default"].as_f64()).unwrap_or(0.0))
    }

    /// The beats for which an object lasts, or `None` if its kind has no `over` key.
    pub fn duration(&self, table: &TomlPath) -> Option<f64> {
        self.number(table, "over")
    }

    /// The earliest `beat` among the selected objects' tables, or 0 if none has one.
    pub(super) fn first_beat(&self, selection: &Selection) -> f64 {
        let beats = selection.iter().filter_map(|table| self.number(table, "beat"));
        beats.reduce(f64::min).unwrap_or(0.0)
    }

    /// The byte range of a line of the text. The first line is number 1.
    pub fn line_range(&self, line_number: usize) -> Range<usize> {
        text::line_range(&self.text, line_number)
    }

    /// The path of the value that an error or warning is about.
    pub fn path_of_problem(&self, problem: &Diagnostic) -> Option<TomlPath> {
        if !Self::is_in_level_text(problem) {
            let file = problem.file.replace('\\', "/").to_lowercase();
            let mut names = file_names_in(&self.text).into_iter();
            let name = names.find(|name| file.ends_with(&name.to_lowercase()))?;
            return self.tree.as_ref()?.path_at(self.text.find(&name)?);
        }
        let line_start = self.line_range(problem.line).start;
        let (offset_in_line, _) = self.text[line_start..].char_indices().nth(problem.column - 1)?;
        self.tree.as_ref()?.path_at(line_start + offset_in_line)
    }
}
