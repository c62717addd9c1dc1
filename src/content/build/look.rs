//! Resolves a `[look]` table, which can set the parameters of the level's own shaders as well as
//! those of the built-in effects.

use super::own_assets::LevelShaders;
use crate::content::effects::SURFACE_SHADER_ID;
use crate::content::format::{LookTable, Palette, SurfacePreset};
use crate::content::reader::Problems;
use crate::content::{AssetLibrary, Catalog, Look};

pub struct LookResolver<'a> {
    pub library: &'a AssetLibrary,
    pub presets: &'a Catalog<SurfacePreset>,
    pub shaders: &'a LevelShaders,
}

impl LookResolver<'_> {
    /// Returns the parameters that `table` sets.
    pub fn resolve(
        &self,
        table: &LookTable,
        palettes: &Catalog<Palette>,
        problems: &mut Problems,
    ) -> Look {
        let mut look = self.library.resolve_look(table, palettes, self.presets, problems);
        let parameters = &self.shaders.parameters;
        for (name, written) in table.0.get(SURFACE_SHADER_ID).into_iter().flatten() {
            match parameters.iter().find(|parameter| parameter.name == *name) {
                Some(parameter) => match parameter.read_value(written) {
                    Ok(value) => look.set(&parameter.key, value),
                    Err(help) => {
                        problems.error(written.span, format!("`{name}` cannot be this"), help);
                    }
                },
                // The name may be that of a shader which has been refused.
                None if !self.shaders.errors.diagnostics.is_empty() => {}
                None => {
                    let names = parameters.iter().map(|parameter| parameter.name.as_str());
                    problems.unknown_name(written.span, "shader parameter", name, names);
                }
            }
        }
        look
    }

    /// Returns the values that the level's shaders declare for their parameters.
    pub fn shader_defaults(&self) -> Look {
        let mut look = Look::default();
        for parameter in &self.shaders.parameters {
            look.set(&parameter.key, parameter.default.clone());
        }
        look
    }
}
