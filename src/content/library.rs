//! Everything that levels refer to by name, read from the game's data files.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::json;

use super::Look;
use super::effects::{EffectParameter, ShaderEffects};
use super::format::*;
use super::model::{Model, ModelFile};
use super::music::MusicScore;
use super::reader::{self, DiagnosticReport, Problems, SourceFile, Span};
use super::tuning::Tuning;

/// The game's data files by path, such as `assets/tuning.toml`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AssetFiles(BTreeMap<String, (String, Cow<'static, [u8]>)>);

impl AssetFiles {
    /// Adds or replaces a file. Problems in it are reported under `shown_as`.
    pub fn insert(&mut self, path: String, shown_as: String, bytes: Cow<'static, [u8]>) {
        self.0.insert(path, (shown_as, bytes));
    }

    pub fn contains(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// A file's bytes; none if there is no such file.
    pub fn bytes(&self, path: &str) -> &[u8] {
        self.0.get(path).map_or(&[], |(_, bytes)| bytes)
    }

    pub fn source(&self, path: &str) -> Result<SourceFile, DiagnosticReport> {
        SourceFile::decode(self.0.get(path).map_or(path, |(name, _)| name), self.bytes(path))
    }

    /// The TOML files directly in `folder`, as (name in lower case, path).
    pub fn toml_files_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (String, &'a str)> {
        self.0.keys().filter_map(move |path| {
            let name = path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".toml")?;
            (!name.contains('/')).then(|| (name.to_lowercase(), path.as_str()))
        })
    }
}

/// Named things. Redefining a name keeps its index, so built-in indices hold in every level.
#[derive(Clone, Debug, PartialEq)]
pub struct Catalog<T>(IndexMap<String, T>);

impl<T> Default for Catalog<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<T> Deref for Catalog<T> {
    type Target = IndexMap<String, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> Catalog<T> {
    pub fn insert(&mut self, name: &str, item: T) {
        self.0.insert(name.to_owned(), item);
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The index of a name that the game itself defines.
    pub fn builtin_index(&self, name: &str) -> usize {
        self.0.get_index_of(name).unwrap_or(0)
    }

    /// The index of a name written in a file; 0, with an error, if there is none.
    pub fn resolve(&self, name: &NameRef, what: &str, problems: &mut Problems) -> usize {
        self.0.get_index_of(&**name).unwrap_or_else(|| {
            if !name.is_empty() {
                problems.unknown_name(name.0.span, what, name, self.names());
            }
            0
        })
    }
}

impl<T: Clone> Catalog<T> {
    /// Adds a file's definitions, up to `limit` in all.
    pub fn define_all(
        &mut self,
        tables: &BTreeMap<String, Located<T>>,
        limit: usize,
        what: &str,
        problems: &mut Problems,
    ) {
        for (name, table) in tables {
            self.insert(name, table.value.clone());
            if self.len() == limit + 1 {
                let message =
                    format!("more than the limit of {limit} {what}, built-in ones included");
                problems.error(table.span, message, "reuse or redefine one");
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    /// Every parameter.
    pub look: Look,
    /// Every built-in palette, with the theme's own over them.
    pub palettes: Catalog<Palette>,
}

/// Parameters that an event sets at once, and that then ease back.
#[derive(Clone, Debug, PartialEq)]
pub struct LookReaction {
    pub seconds: f32,
    pub look: Look,
}

#[derive(Debug)]
pub struct AssetLibrary {
    pub files: AssetFiles,
    pub effects: ShaderEffects,
    pub tuning: Arc<Tuning>,
    pub palettes: Catalog<Palette>,
    pub presets: Catalog<SurfacePreset>,
    pub enemy_kinds: Catalog<EnemyKindTable>,
    pub models: Catalog<Model>,
    pub themes: Catalog<Arc<Theme>>,
    pub scores: Catalog<Arc<MusicScore>>,
    /// Palettes that the player can choose in place of a level's.
    pub color_sets: Catalog<Catalog<Palette>>,
    /// By the name of the event.
    pub reactions: Catalog<LookReaction>,
    /// The JSON Schema of a level.
    pub level_schema: serde_json::Value,
}

pub const EFFECTS_FILE: &str = "shaders/effects.toml";
pub const TUNING_FILE: &str = "assets/tuning.toml";
const DEFINITIONS: [&str; 3] = ["assets/palettes.toml", "assets/presets.toml", "assets/kinds.toml"];

impl AssetLibrary {
    /// Reads `files`. The game itself uses the parameters and names in `built_in`, so `files` may
    /// change those and add to them, but never takes one away.
    pub fn load(files: AssetFiles, built_in: &AssetFiles) -> Result<Self, DiagnosticReport> {
        let effects = ShaderEffects::read(&files.source(EFFECTS_FILE)?)?;
        if files.bytes(EFFECTS_FILE) != built_in.bytes(EFFECTS_FILE) {
            keeps_parameters(
                &effects,
                &ShaderEffects::read(&built_in.source(EFFECTS_FILE)?)?,
                &files.source(EFFECTS_FILE)?,
            )?;
        }
        let mut library = Self {
            tuning: Arc::new(Tuning::read(&files.source(TUNING_FILE)?)?),
            level_schema: reader::schema_of::<LevelFile>(&effects.look_schema()),
            effects,
            palettes: Catalog::default(),
            presets: Catalog::default(),
            enemy_kinds: Catalog::default(),
            models: Catalog::default(),
            themes: Catalog::default(),
            scores: Catalog::default(),
            color_sets: Catalog::default(),
            reactions: Catalog::default(),
            files: AssetFiles::default(),
        };
        let [palettes, presets, kinds] = DEFINITIONS;
        library.define(palettes, &files, built_in)?;
        library.define(presets, &files, built_in)?;
        library.read_models(&files)?;
        library.define(kinds, &files, built_in)?;
        for (name, _) in files.toml_files_in("assets/themes") {
            library.read_theme(&name, &files, &mut Vec::new())?;
        }
        for (name, path) in files.toml_files_in("assets/music") {
            library.scores.insert(&name, Arc::new(MusicScore::read(&files.source(path)?)?));
        }
        library.read_color_sets(&files)?;
        library.read_reactions(&files)?;
        library.files = files;
        Ok(library)
    }

    /// The names that a parameter of type `name` can take outside a level.
    pub fn choices_for<'a>(&'a self, parameter: &'a EffectParameter) -> Vec<&'a str> {
        match parameter.name.as_str() {
            "palette" => self.palettes.names().collect(),
            "preset" => self.presets.names().collect(),
            _ => parameter.choices.iter().map(String::as_str).collect(),
        }
    }

    /// The schema of a level, with the built-in names as examples for an editor to offer.
    pub fn schema_for_editors(&self) -> serde_json::Value {
        fn offer(schema: &mut serde_json::Value, names: &serde_json::Value) {
            for (key, child) in schema.as_object_mut().into_iter().flatten() {
                if child["type"] == "string"
                    && child.get("enum").is_none()
                    && names.get(key).is_some()
                {
                    child["examples"] = names[key].clone();
                }
                offer(child, names);
            }
        }
        let names = json!({
            "kind": Vec::from_iter(self.enemy_kinds.names()),
            "model": Vec::from_iter(self.models.names()),
            "music": Vec::from_iter(self.scores.names()),
            "palette": Vec::from_iter(self.palettes.names()),
            "preset": Vec::from_iter(self.presets.names()),
            "theme": Vec::from_iter(self.themes.names()),
        });
        let mut schema = self.level_schema.clone();
        offer(&mut schema, &names);
        schema
    }

    /// The ids of the built-in levels.
    pub fn level_ids(&self) -> Vec<String> {
        self.files
            .toml_files_in("levels")
            .map(|(id, _)| id)
            .filter(|id| !id.ends_with(".scenario"))
            .collect()
    }

    pub fn level_source(&self, id: &str) -> Result<SourceFile, DiagnosticReport> {
        self.files.source(
            self.files
                .toml_files_in("levels")
                .find(|(known, _)| known == id)
                .map_or(id, |(_, path)| path),
        )
    }

    /// The changes that a `[look]` table makes, with the names in it checked.
    pub fn resolve_look(
        &self,
        table: &LookTable,
        palettes: &Catalog<Palette>,
        presets: &Catalog<SurfacePreset>,
        problems: &mut Problems,
    ) -> Look {
        for (parameter, value) in table.0.values().flatten() {
            let Some(text) = value.as_str() else { continue };
            let name = NameRef::from(Located { value: text.to_owned(), span: value.span });
            match parameter.as_str() {
                "palette" => palettes.resolve(&name, "palette", problems),
                "preset" => presets.resolve(&name, "preset", problems),
                _ => continue,
            };
        }
        self.effects.look_from_table(table)
    }

    fn define(
        &mut self,
        path: &str,
        files: &AssetFiles,
        built_in: &AssetFiles,
    ) -> Result<(), DiagnosticReport> {
        let schema = reader::schema_of::<DefinitionsFile>(&json!({}));
        for layer in [built_in, files] {
            reader::read_file(&layer.source(path)?, &schema, |file: DefinitionsFile, problems| {
                self.palettes.define_all(&file.palette, MAX_PALETTES, "palettes", problems);
                self.presets.define_all(&file.preset, MAX_PRESETS, "presets", problems);
                for (name, kind) in file.kind {
                    self.models.resolve(&kind.model, "model", problems);
                    self.enemy_kinds.insert(&name, kind.value);
                }
            })?;
        }
        Ok(())
    }

    fn read_models(&mut self, files: &AssetFiles) -> Result<(), DiagnosticReport> {
        let schema = reader::schema_of::<ModelFile>(&json!({}));
        for (name, path) in files.toml_files_in("assets/models") {
            let build = |file: ModelFile, problems: &mut Problems| {
                Model::new(&file, &self.presets, problems)
            };
            let model = reader::read_file(&files.source(path)?, &schema, build)?;
            self.models.insert(&name, model);
        }
        Ok(())
    }

    fn read_color_sets(&mut self, files: &AssetFiles) -> Result<(), DiagnosticReport> {
        let schema = reader::schema_of::<ColorSetFile>(&json!({}));
        for (name, path) in files.toml_files_in("assets/colors") {
            let mut set = Catalog::default();
            reader::read_file(&files.source(path)?, &schema, |file: ColorSetFile, problems| {
                set.define_all(&file.palette, MAX_PALETTES, "palettes", problems);
            })?;
            self.color_sets.insert(&name, set);
        }
        Ok(())
    }

    fn read_reactions(&mut self, files: &AssetFiles) -> Result<(), DiagnosticReport> {
        let schema = reader::schema_of::<ReactionsFile>(&self.effects.look_schema());
        let source = files.source("assets/reactions.toml")?;
        reader::read_file(&source, &schema, |tables: BTreeMap<String, ReactionTable>, problems| {
            for (event, table) in tables {
                let look = self.resolve_look(&table.look, &self.palettes, &self.presets, problems);
                self.reactions.insert(&event, LookReaction { seconds: table.seconds, look });
            }
        })
    }

    /// Reads a theme after its base. `waiting` holds the themes that are based on it.
    fn read_theme(
        &mut self,
        name: &str,
        files: &AssetFiles,
        waiting: &mut Vec<String>,
    ) -> Result<(), DiagnosticReport> {
        let paths: BTreeMap<String, &str> = files.toml_files_in("assets/themes").collect();
        let Some(path) = paths.get(name).filter(|_| !self.themes.contains_key(name)) else {
            return Ok(());
        };
        let schema = reader::schema_of::<ThemeFile>(&self.effects.look_schema());
        waiting.push(name.to_owned());
        let theme =
            reader::read_file(&files.source(path)?, &schema, |file: ThemeFile, problems| {
                let mut theme =
                    Theme { look: self.effects.default_look(), palettes: self.palettes.clone() };
                if let Some(base) = &file.base {
                    if waiting.iter().any(|name| **name == **base) {
                        problems.error(
                            base.0.span,
                            "this theme is its own base",
                            "remove `base`, or name another theme",
                        );
                    } else if paths.contains_key(&**base) {
                        self.read_theme(base, files, waiting)?;
                        theme = Theme::clone(&self.themes[&**base]);
                    } else {
                        problems.unknown_name(
                            base.0.span,
                            "theme",
                            base,
                            paths.keys().map(String::as_str),
                        );
                    }
                }
                theme.palettes.define_all(&file.palette, MAX_PALETTES, "palettes", problems);
                theme.look.overlay(&self.resolve_look(
                    &file.look,
                    &theme.palettes,
                    &self.presets,
                    problems,
                ));
                Ok(theme)
            })??;
        self.themes.insert(name, Arc::new(theme));
        Ok(())
    }
}

fn keeps_parameters(
    effects: &ShaderEffects,
    built_in: &ShaderEffects,
    source: &SourceFile,
) -> Result<(), DiagnosticReport> {
    let mut problems = Problems::default();
    for needed in built_in.parameters() {
        if effects.parameter_by_key(&needed.key).is_none_or(|found| found.kind != needed.kind) {
            let message = format!("the parameter `{}` is missing or has another type", needed.key);
            problems.error(
                Span::default(),
                message,
                "start from a copy of the game's own effects.toml",
            );
        }
    }
    if problems.has_errors() { Err(problems.into_report(source)) } else { Ok(()) }
}
