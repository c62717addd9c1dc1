//! The shared definitions that levels refer to by name, such as themes, models and enemy kinds.

mod load;

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::effects::{EffectParameter, SURFACE_SHADER_ID, ShaderEffects};
use super::format::{
    EnemyKindTable, EntranceTable, FORMAT_VERSION, Located, LookTable, NameRef, Palette,
    SurfacePreset,
};
use super::model::Model;
use super::music::MusicScore;
use super::reader::{DiagnosticReport, Problems, SourceFile};
use super::tuning::Tuning;
use super::{AssetFiles, Catalog, Look};

pub const EFFECTS_FILE: &str = "shaders/effects.toml";
pub const ENTRANCES_FILE: &str = "assets/entrances.toml";
/// The files that make each version of the level format what it is, starting with format 1.
pub const FORMAT_FILES: [FormatFiles; FORMAT_VERSION as usize] = [
    FormatFiles { tuning: "assets/tuning.toml", kinds: "assets/kinds.toml" },
    FormatFiles { tuning: "assets/format-2/tuning.toml", kinds: "assets/format-2/kinds.toml" },
];
const LEVELS_FOLDER: &str = "levels";
const CLASSIC_LEVELS_FOLDER: &str = "levels/classic";
/// The id of a format 1 stage is this, followed by the id of the stage that is its remake.
pub const CLASSIC_PREFIX: &str = "classic/";

/// The paths of the files that a [`FormatRules`] is read from.
pub struct FormatFiles {
    pub tuning: &'static str,
    pub kinds: &'static str,
}

/// All that differs between versions of the level format. No code asks which version a level has.
#[derive(Debug)]
pub struct FormatRules {
    pub tuning: Arc<Tuning>,
    /// The kinds of the format before, with this one's own added or substituted.
    pub enemy_kinds: Catalog<EnemyKindTable>,
}

/// Everything that the game's data files define, parsed and validated.
#[derive(Debug)]
pub struct AssetLibrary {
    /// The files that the library was loaded from. Levels and shaders are read from here on demand.
    pub files: AssetFiles,
    pub effects: ShaderEffects,
    /// The rules of each format, in the order of [`FORMAT_FILES`].
    pub formats: Vec<FormatRules>,
    pub palettes: Catalog<Palette>,
    pub presets: Catalog<SurfacePreset>,
    pub entrances: Catalog<EntranceTable>,
    pub models: Arc<Catalog<Arc<Model>>>,
    pub themes: Catalog<Arc<Theme>>,
    pub scores: Catalog<Arc<MusicScore>>,
    /// The sets of palettes that the player can choose, in the options, to replace a level's.
    pub color_sets: Catalog<Catalog<Palette>>,
    /// How the look reacts to each gameplay event, keyed by the event's name, such as `hit`.
    pub reactions: Catalog<LookReaction>,
    /// The JSON Schema of a level file, including the parameters of every effect.
    pub level_schema: Json,
}

/// A named visual style that a level starts from, or that a cue fades to.
#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    /// A value for every parameter of every effect.
    pub look: Look,
    /// The built-in palettes, with the theme's own added or substituted.
    pub palettes: Catalog<Palette>,
}

/// A brief change of look: an event sets some parameters at once, and they then ease back.
#[derive(Clone, Debug, PartialEq)]
pub struct LookReaction {
    /// How long the parameters take to ease back.
    pub seconds: f32,
    /// The parameters that the event sets.
    pub look: Look,
}

impl AssetLibrary {
    /// Returns the rules of a version of the level format, from 1 to [`FORMAT_VERSION`].
    pub fn rules_of_format(&self, version: u32) -> &FormatRules {
        &self.formats[version as usize - 1]
    }

    /// Returns what a theme with no `base` starts from.
    pub fn blank_theme(&self) -> Theme {
        Theme { look: self.effects.default_look(), palettes: self.palettes.clone() }
    }

    /// Lists the values allowed for a parameter of type `name`. Palettes and presets that a level
    /// defines for itself are not included.
    pub fn choices_for<'a>(&'a self, parameter: &'a EffectParameter) -> Vec<&'a str> {
        match parameter.name.as_str() {
            "palette" => self.palettes.names().collect(),
            "preset" => self.presets.names().collect(),
            _ => parameter.choices.iter().map(String::as_str).collect(),
        }
    }

    /// Returns the level schema with the built-in names added as `examples`, which editors offer
    /// as completions.
    pub fn schema_for_editors(&self) -> Json {
        let examples_by_key = json!({
            "entrance": Vec::from_iter(self.entrances.names()),
            "kind": Vec::from_iter(self.rules_of_format(FORMAT_VERSION).enemy_kinds.names()),
            "model": Vec::from_iter(self.models.names()),
            "music": Vec::from_iter(self.scores.names()),
            "palette": Vec::from_iter(self.palettes.names()),
            "preset": Vec::from_iter(self.presets.names()),
            "theme": Vec::from_iter(self.themes.names()),
            "victory_theme": Vec::from_iter(self.themes.names()),
        });
        let mut schema = self.level_schema.clone();
        add_examples(&mut schema, &examples_by_key);
        schema
    }

    /// Lists the ids of the built-in levels. An id is the file's path in `levels/`, without
    /// `.toml`.
    pub fn level_ids(&self) -> Vec<String> {
        self.level_files().map(|(id, _)| id).collect()
    }

    /// Returns the text of the built-in level with the given id.
    pub fn level_source(&self, id: &str) -> Result<SourceFile, DiagnosticReport> {
        let found = self.level_files().find(|(level_id, _)| level_id == id);
        self.files.source(found.map_or(id, |(_, path)| path))
    }

    fn level_files(&self) -> impl Iterator<Item = (String, &str)> {
        let classic = self.files.toml_files_in(CLASSIC_LEVELS_FOLDER);
        self.files
            .toml_files_in(LEVELS_FOLDER)
            .chain(classic.map(|(name, path)| (format!("{CLASSIC_PREFIX}{name}"), path)))
            .filter(|(id, _)| !id.ends_with(".scenario"))
    }

    /// Returns the parameters that a `[look]` table sets, and reports any palette or preset that
    /// the table names and the given catalogs lack.
    pub fn resolve_look(
        &self,
        table: &LookTable,
        palettes: &Catalog<Palette>,
        presets: &Catalog<SurfacePreset>,
        problems: &mut Problems,
    ) -> Look {
        let of_effects = table.0.iter().filter(|(effect, _)| *effect != SURFACE_SHADER_ID);
        for (parameter, value) in of_effects.flat_map(|(_, values)| values) {
            let Some(text) = value.as_str() else { continue };
            let name = NameRef::from(Located { value: text.to_owned(), span: value.span });
            if parameter == "palette" {
                palettes.resolve(&name, "palette", problems);
            } else if parameter == "preset" {
                presets.resolve(&name, "preset", problems);
            }
        }
        self.effects.look_from_table(table)
    }
}

/// Gives `examples` to every free-text property, at any depth, whose key is in `examples_by_key`.
fn add_examples(schema: &mut Json, examples_by_key: &Json) {
    let Json::Object(children) = schema else { return };
    for (key, child) in children {
        let is_free_text = child["type"] == "string" && child.get("enum").is_none();
        if is_free_text && let Some(examples) = examples_by_key.get(key) {
            child["examples"] = examples.clone();
        }
        add_examples(child, examples_by_key);
    }
}
