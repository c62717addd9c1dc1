//! Fills an [`AssetLibrary`] from the game's data files.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{
    AssetLibrary, EFFECTS_FILE, ENTRANCES_FILE, FORMAT_FILES, FormatRules, LookReaction, Theme,
};
use crate::content::build::{check_entrance, check_kind};
use crate::content::effects::ShaderEffects;
use crate::content::format::{
    ColorSetFile, DefinitionsFile, EnemyKindTable, LevelFile, MAX_PALETTES, MAX_PRESETS, NameRef,
    ReactionTable, ReactionsFile, ThemeFile,
};
use crate::content::model::{Model, ModelFile};
use crate::content::music::MusicScore;
use crate::content::reader::{self, DiagnosticReport, NO_LOOK, Problems, Span};
use crate::content::tuning::Tuning;
use crate::content::{AssetFiles, Catalog};

const THEMES_FOLDER: &str = "assets/themes";

impl AssetLibrary {
    /// Loads the library from `files`, which are the `built_in` files with any overrides laid over
    /// them. Loading stops at the first file that has errors.
    ///
    /// The game's code relies on the parameters and names in `built_in`. An override may therefore
    /// change them and add to them, but can never remove one.
    pub fn load(files: AssetFiles, built_in: &AssetFiles) -> Result<Self, DiagnosticReport> {
        let effects = read_effects(&files, built_in)?;
        let mut library = Self {
            formats: Vec::new(),
            level_schema: reader::schema_of::<LevelFile>(&effects.look_schema()),
            effects,
            palettes: Catalog::default(),
            presets: Catalog::default(),
            entrances: Catalog::default(),
            models: Arc::default(),
            themes: Catalog::default(),
            scores: Catalog::default(),
            color_sets: Catalog::default(),
            reactions: Catalog::default(),
            files: AssetFiles::default(),
        };

        // The order matters: models name presets, enemy kinds name models and entrances, and themes
        // and reactions name palettes and presets.
        let mut kinds = Catalog::default();
        library.read_definitions("assets/palettes.toml", &files, built_in, &mut kinds)?;
        library.read_definitions("assets/presets.toml", &files, built_in, &mut kinds)?;
        library.read_models(&files)?;
        library.read_definitions(ENTRANCES_FILE, &files, built_in, &mut kinds)?;
        for format in FORMAT_FILES {
            let tuning = Arc::new(Tuning::read(&files.source(format.tuning)?)?);
            library.read_definitions(format.kinds, &files, built_in, &mut kinds)?;
            library.formats.push(FormatRules { tuning, enemy_kinds: kinds.clone() });
        }
        library.read_themes(&files)?;
        library.read_scores(&files)?;
        library.read_color_sets(&files)?;
        library.read_reactions(&files)?;

        library.files = files;
        Ok(library)
    }

    /// Reads a file of palettes, presets, entrances or enemy kinds. The built-in copy is read
    /// first, so that an override that leaves a name out does not remove it.
    fn read_definitions(
        &mut self,
        path: &str,
        files: &AssetFiles,
        built_in: &AssetFiles,
        enemy_kinds: &mut Catalog<EnemyKindTable>,
    ) -> Result<(), DiagnosticReport> {
        let schema = reader::schema_of::<DefinitionsFile>(&NO_LOOK);
        for layer in [built_in, files] {
            reader::read_file(&layer.source(path)?, &schema, |file: DefinitionsFile, problems| {
                self.palettes.define_all(&file.palette, MAX_PALETTES, "palettes", problems);
                self.presets.define_all(&file.preset, MAX_PRESETS, "presets", problems);
                for (name, entrance) in file.entrance {
                    check_entrance(&name, &entrance, problems);
                    self.entrances.insert(&name, entrance.value);
                }
                for (name, kind) in file.kind {
                    check_kind(&kind, &self.models, &self.entrances, problems);
                    enemy_kinds.insert(&name, kind.value);
                }
            })?;
        }
        Ok(())
    }

    fn read_models(&mut self, files: &AssetFiles) -> Result<(), DiagnosticReport> {
        let schema = reader::schema_of::<ModelFile>(&NO_LOOK);
        for (name, path) in files.toml_files_in("assets/models") {
            let source = files.source(path)?;
            let model = reader::read_file(&source, &schema, |file: ModelFile, problems| {
                Model::new(&file, &self.presets, problems)
            })?;
            Arc::make_mut(&mut self.models).insert(&name, Arc::new(model));
        }
        Ok(())
    }

    fn read_scores(&mut self, files: &AssetFiles) -> Result<(), DiagnosticReport> {
        for (name, path) in files.toml_files_in("assets/music") {
            let score = MusicScore::read(&files.source(path)?)?;
            self.scores.insert(&name, Arc::new(score));
        }
        Ok(())
    }

    fn read_color_sets(&mut self, files: &AssetFiles) -> Result<(), DiagnosticReport> {
        let schema = reader::schema_of::<ColorSetFile>(&NO_LOOK);
        for (name, path) in files.toml_files_in("assets/colors") {
            let mut palettes = Catalog::default();
            reader::read_file(&files.source(path)?, &schema, |file: ColorSetFile, problems| {
                palettes.define_all(&file.palette, MAX_PALETTES, "palettes", problems);
            })?;
            self.color_sets.insert(&name, palettes);
        }
        Ok(())
    }

    fn read_reactions(&mut self, files: &AssetFiles) -> Result<(), DiagnosticReport> {
        // `ReactionsFile` fixes which events are allowed. The file is then read as a map, so that
        // only the events that it mentions get a reaction.
        let schema = reader::schema_of::<ReactionsFile>(&self.effects.look_schema());
        let source = files.source("assets/reactions.toml")?;
        reader::read_file(&source, &schema, |tables: BTreeMap<String, ReactionTable>, problems| {
            for (event, table) in tables {
                let look = self.resolve_look(&table.look, &self.palettes, &self.presets, problems);
                self.reactions.insert(&event, LookReaction { seconds: table.seconds, look });
            }
        })
    }

    fn read_themes(&mut self, files: &AssetFiles) -> Result<(), DiagnosticReport> {
        let mut loader = ThemeLoader {
            files,
            paths: files.toml_files_in(THEMES_FOLDER).collect(),
            in_progress: Vec::new(),
            library: self,
        };
        for (name, _) in files.toml_files_in(THEMES_FOLDER) {
            loader.load(&name)?;
        }
        Ok(())
    }
}

/// Adds themes to a library. A theme can name another as its `base`, which is then loaded first.
struct ThemeLoader<'a> {
    library: &'a mut AssetLibrary,
    files: &'a AssetFiles,
    /// The path of each theme's file, keyed by the theme's name.
    paths: BTreeMap<String, &'a str>,
    /// The themes that are part-way through loading. A base that is among them makes a cycle.
    in_progress: Vec<String>,
}

impl ThemeLoader<'_> {
    /// Loads a theme that is in `paths`, unless the library already has it.
    fn load(&mut self, name: &str) -> Result<(), DiagnosticReport> {
        if self.library.themes.contains_key(name) {
            return Ok(());
        }
        let source = self.files.source(self.paths[name])?;
        let schema = reader::schema_of::<ThemeFile>(&self.library.effects.look_schema());

        self.in_progress.push(name.to_owned());
        // The outer error is about this theme's file, and the inner one is about a base's.
        let theme =
            reader::read_file(&source, &schema, |file, problems| self.build(&file, problems))??;
        self.in_progress.pop();

        self.library.themes.insert(name, Arc::new(theme));
        Ok(())
    }

    /// Applies a theme file to its base, or to the defaults if it has no usable base.
    fn build(
        &mut self,
        file: &ThemeFile,
        problems: &mut Problems,
    ) -> Result<Theme, DiagnosticReport> {
        let mut theme = match &file.base {
            Some(base) if self.check_base(base, problems) => {
                self.load(base)?;
                Theme::clone(&self.library.themes[base.as_str()])
            }
            _ => self.library.blank_theme(),
        };

        theme.palettes.define_all(&file.palette, MAX_PALETTES, "palettes", problems);
        let changes =
            self.library.resolve_look(&file.look, &theme.palettes, &self.library.presets, problems);
        theme.look.overlay(&changes);
        Ok(theme)
    }

    /// Returns whether `base` can be loaded, and reports the reason if it cannot.
    fn check_base(&self, base: &NameRef, problems: &mut Problems) -> bool {
        if self.in_progress.iter().any(|name| name == base.as_str()) {
            let help = "remove `base`, or name another theme";
            problems.error(base.span(), "this theme is its own base", help);
            return false;
        }
        if !self.paths.contains_key(base.as_str()) {
            let theme_names = self.paths.keys().map(String::as_str);
            problems.unknown_name(base.span(), "theme", base, theme_names);
            return false;
        }
        true
    }
}

/// Reads the effects' declarations, and checks that an override keeps every built-in parameter.
fn read_effects(
    files: &AssetFiles,
    built_in: &AssetFiles,
) -> Result<ShaderEffects, DiagnosticReport> {
    let source = files.source(EFFECTS_FILE)?;
    let effects = ShaderEffects::read(&source)?;
    if files.bytes(EFFECTS_FILE) == built_in.bytes(EFFECTS_FILE) {
        return Ok(effects);
    }

    let built_in_effects = ShaderEffects::read(&built_in.source(EFFECTS_FILE)?)?;
    let mut problems = Problems::default();
    for needed in built_in_effects.parameters() {
        if effects.parameter_by_key(&needed.key).is_none_or(|found| found.kind != needed.kind) {
            let message = format!("the parameter `{}` is missing or has another type", needed.key);
            let help = "start from a copy of the game's own effects.toml";
            problems.error(Span::default(), message, help);
        }
    }
    if problems.has_errors() { Err(problems.into_report(&source)) } else { Ok(effects) }
}
