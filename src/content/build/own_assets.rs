//! Loads the models, themes and surface shaders that a level brings in files of its own.
//!
//! They are all read before the level's tables are resolved, and join the built-in ones under their
//! paths. So the rest of the loader treats `"models/manta.obj"` as it treats `"palm"`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::look::LookResolver;
use crate::content::effects::EffectParameter;
use crate::content::format::{
    LevelFile, Located, MAX_PALETTES, MasterSurface, NameRef, PatternTable, SurfacePreset,
    ThemeFile,
};
use crate::content::model::{ImportedMesh, MAX_COORDINATE, MAX_OWN_PARTS, Model, ModelFile};
use crate::content::own_files::{
    FILE_HELP, LevelFolder, OwnFile, OwnFiles, extension_of, library_path,
};
use crate::content::reader::{self, DiagnosticReport, NO_LOOK, Problems, Span, format_thousands};
use crate::content::surface_shader::{MAX_SURFACE_SHADERS, SurfaceShader};
use crate::content::{AssetLibrary, Catalog, Theme};

const MODEL_EXTENSIONS: [&str; 3] = ["obj", "glb", "toml"];

/// A level's surface shaders.
#[derive(Clone, Debug, Default)]
pub struct LevelShaders {
    /// The shader of each preset that has one, by the preset's index.
    pub by_preset: BTreeMap<usize, Arc<SurfaceShader>>,
    /// The parameters of them all. Shaders that use the same name share a parameter.
    pub parameters: Vec<EffectParameter>,
    /// Why any were refused. The level still plays, with their presets drawn plain.
    pub errors: DiagnosticReport,
}

/// Returns the name under which an imported model is listed once it is fitted to a craft's radius.
pub fn craft_model_name(path: &str) -> String {
    format!("{path} (as a craft)")
}

pub struct OwnAssetLoader<'a> {
    pub library: &'a AssetLibrary,
    pub folder: &'a dyn LevelFolder,
    /// All that has been read so far.
    pub files: OwnFiles,
    pub problems: &'a mut Problems,
}

impl OwnAssetLoader<'_> {
    pub fn load_shaders(
        &mut self,
        file: &LevelFile,
        presets: &Catalog<SurfacePreset>,
    ) -> LevelShaders {
        let mut shaders = LevelShaders::default();
        let mut by_path: BTreeMap<&str, Option<Arc<SurfaceShader>>> = BTreeMap::new();
        for (preset_name, preset) in &file.preset {
            let Some(path) = preset.shader.as_ref().filter(|path| !path.is_empty()) else {
                continue;
            };
            if preset.master == MasterSurface::Glass {
                let help = "remove `master`, or make it \"matte\" or \"metal\"";
                self.problems.error(path.span(), "glass cannot have a `shader`", help);
            }
            if by_path.len() == MAX_SURFACE_SHADERS && !by_path.contains_key(path.as_str()) {
                let message = format!("a level can have at most {MAX_SURFACE_SHADERS} shaders");
                self.problems.error(path.span(), message, "let some presets share one");
                continue;
            }
            let shader =
                by_path.entry(path).or_insert_with(|| self.load_shader(path, &mut shaders));
            let index = presets.builtin_index(preset_name);
            shaders.by_preset.extend(shader.clone().map(|shader| (index, shader)));
        }
        shaders
    }

    fn load_shader(
        &mut self,
        path: &NameRef,
        all: &mut LevelShaders,
    ) -> Option<Arc<SurfaceShader>> {
        let file = self.read(path, "shader", &["glsl"])?;
        let shader = file.source().and_then(|source| SurfaceShader::read(&source));
        let shader =
            shader.map_err(|report| all.errors.diagnostics.extend(report.diagnostics)).ok()?;
        for parameter in &shader.parameters {
            match all.parameters.iter().find(|other| other.key == parameter.key) {
                None => all.parameters.push(parameter.clone()),
                Some(other)
                    if (other.kind, &other.default) == (parameter.kind, &parameter.default) => {}
                Some(_) => self.problems.error(
                    path.span(),
                    format!("another shader declares `{}` differently", parameter.name),
                    "shaders share a parameter of the same name: declare it alike, or rename one",
                ),
            }
        }
        Some(Arc::new(shader))
    }

    /// Returns the built-in models, followed by those of the files that the level names.
    pub fn load_models(
        &mut self,
        file: &LevelFile,
        tables: &[Located<PatternTable>],
        presets: &Catalog<SurfacePreset>,
    ) -> Arc<Catalog<Arc<Model>>> {
        let of_things = tables.iter().flat_map(|table| {
            let of_obstacles = table.obstacle.iter().filter_map(|it| it.model.as_ref());
            of_obstacles.chain(table.scenery.iter().map(|it| &it.model))
        });
        let of_boss = file.boss.iter().flat_map(|boss| boss.part.values()).map(|it| &it.model);
        let of_craft = file.kind.values().map(|kind| &kind.model).chain(of_boss);

        let mut models = self.library.models.clone();
        for name in of_things.chain(of_craft.clone()) {
            if !models.contains_key(name.as_str()) && self.means_file(name, &MODEL_EXTENSIONS) {
                // A stand-in keeps a file that has been reported from being called unknown too.
                let model = self.load_model(name, presets).map_or(models[0].clone(), Arc::new);
                Arc::make_mut(&mut models).insert(name, model);
            }
        }
        for name in of_craft.filter(|name| name.ends_with(".obj") || name.ends_with(".glb")) {
            if !models.contains_key(&craft_model_name(name)) {
                let fitted = Arc::new(models[name.as_str()].fitted_as_craft());
                Arc::make_mut(&mut models).insert(&craft_model_name(name), fitted);
            }
        }
        models
    }

    fn load_model(&mut self, path: &NameRef, presets: &Catalog<SurfacePreset>) -> Option<Model> {
        let file = self.read(path, "model", &MODEL_EXTENSIONS)?;
        let mesh = if path.ends_with(".glb") {
            ImportedMesh::from_glb(&file.bytes)
        } else if path.ends_with(".obj") {
            self.read_obj(path, &file)?
        } else {
            return self.or_report(read_hulls(&file, presets));
        };
        let model = mesh.and_then(|mesh| mesh.into_model(presets));
        let mut report = |reason: String| {
            let message = format!("{} cannot be used: {reason}", file.name);
            self.problems.error(path.span(), message, "export it again, or name another model");
        };
        model.map_err(&mut report).ok()
    }

    /// Returns `None` if the file has a mistake on one of its lines, which is reported there.
    fn read_obj(&mut self, path: &str, file: &OwnFile) -> Option<Result<ImportedMesh, String>> {
        let source = self.or_report(file.source())?;
        // A library that is missing leaves the materials with only their names, which often do.
        let read_library = |name: &str| {
            let library = self.files.take_from(self.folder, &library_path(path, name)?).ok()?;
            Some(library.source().ok()?.text.to_string())
        };
        match ImportedMesh::from_obj(&source.text, read_library) {
            Err((message, Some(start))) => {
                let mut problems = Problems::default();
                problems.error(Span { start, end: start }, message, "export the model again");
                self.or_report(Err(problems.into_report(&source)))
            }
            result => Some(result.map_err(|(reason, _)| reason)),
        }
    }

    /// Returns the built-in themes, followed by those of the files that the level names.
    pub fn load_themes(
        &mut self,
        file: &LevelFile,
        tables: &[Located<PatternTable>],
        looks: &LookResolver<'_>,
    ) -> Catalog<Arc<Theme>> {
        let of_cues = tables.iter().flat_map(|it| &it.cue).filter_map(|cue| cue.theme.as_ref());
        let of_boss = file.boss.iter().filter_map(|boss| boss.victory_theme.as_ref());
        let mut themes = self.library.themes.clone();
        for name in [&file.theme].into_iter().chain(of_cues).chain(of_boss) {
            if !themes.contains_key(name.as_str()) && self.means_file(name, &["toml"]) {
                let theme = self.load_theme(name, looks).map_or(themes[0].clone(), Arc::new);
                themes.insert(name, theme);
            }
        }
        themes
    }

    fn load_theme(&mut self, path: &NameRef, looks: &LookResolver<'_>) -> Option<Theme> {
        let file = self.read(path, "theme", &["toml"])?;
        let source = self.or_report(file.source())?;
        let library = self.library;
        let schema = reader::schema_of::<ThemeFile>(&library.effects.look_schema());
        self.or_report(reader::read_file(&source, &schema, |file: ThemeFile, problems| {
            let mut theme = match &file.base {
                Some(base) => {
                    let index = library.themes.resolve(base, "built-in theme", problems);
                    Theme::clone(&library.themes[index])
                }
                None => library.blank_theme(),
            };
            theme.palettes.define_all(&file.palette, MAX_PALETTES, "palettes", problems);
            theme.look.overlay(&looks.resolve(&file.look, &theme.palettes, problems));
            theme
        }))
    }

    /// Returns whether a name that is not built in is a file's, perhaps without its extension.
    fn means_file(&self, name: &str, extensions: &[&str]) -> bool {
        extension_of(name).is_some() || self.with_extension(name, extensions).is_some()
    }

    fn with_extension(&self, name: &str, extensions: &[&str]) -> Option<String> {
        let mut paths = extensions.iter().map(|extension| format!("{name}.{extension}"));
        paths.find(|path| self.folder.read(path, 0).is_ok())
    }

    /// Reads the file that the level names as a `noun`, or reports why it cannot.
    fn read(&mut self, path: &NameRef, noun: &str, extensions: &[&str]) -> Option<OwnFile> {
        if !extension_of(path).is_some_and(|it| extensions.contains(&&*it)) {
            let message =
                format!("`{}` is not the kind of file that a {noun} is in", path.as_str());
            let help = match self.with_extension(path, extensions) {
                Some(whole_name) => format!("did you mean `{whole_name}`?"),
                None => format!("name a file that ends in .{}", extensions.join(" or .")),
            };
            self.problems.error(path.span(), message, help);
            return None;
        }
        let file = self.files.take_from(self.folder, path);
        file.map_err(|reason| self.problems.error(path.span(), reason, FILE_HELP)).ok()
    }

    fn or_report<T>(&mut self, result: Result<T, DiagnosticReport>) -> Option<T> {
        result.map_err(|report| self.problems.add_from_other_file(report)).ok()
    }
}

/// Reads a model in the game's own format.
fn read_hulls(file: &OwnFile, presets: &Catalog<SurfacePreset>) -> Result<Model, DiagnosticReport> {
    let schema = reader::schema_of::<ModelFile>(&NO_LOOK);
    reader::read_file(&file.source()?, &schema, |file: ModelFile, problems| {
        if file.part_count() > MAX_OWN_PARTS {
            let message = format!("this model has more than the limit of {MAX_OWN_PARTS} parts");
            problems.error(Span::default(), message, "make fewer copies");
            return Model::new(&ModelFile::default(), presets, problems);
        }
        let model = Model::new(&file, presets, problems);
        let is_in_reach =
            |point: &glam::Vec3| point.is_finite() && point.abs().max_element() <= MAX_COORDINATE;
        if !model.parts.iter().flat_map(|part| &part.points).all(is_in_reach) {
            let limit = format_thousands(MAX_COORDINATE as u64);
            let message = format!("this model reaches more than {limit} units from its origin");
            problems.error(Span::default(), message, "make it smaller");
        }
        model
    })
}
