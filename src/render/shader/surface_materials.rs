//! The materials of a level's own surface shaders. Each is the material that shades a mesh at every
//! pixel, with the level's function put in.

use std::sync::Arc;

use super::descriptors::{MaterialDescriptor, Pass};
use super::inputs::MaterialInputs;
use super::materials::CompiledMaterial;
use super::program::ProgramSource;
use super::source::{Dialect, PreprocessedShader};
use crate::content::AssetLibrary;
use crate::content::effects::SURFACE_SHADER_ID;
use crate::content::reader::DiagnosticReport;
use crate::content::surface_shader::{OWN_NAME_PREFIX, SurfaceShader};
use crate::render::Quality;
use crate::view::scene::Scene;

#[derive(Default)]
pub struct SurfaceMaterials {
    /// Each shader that has been tried, with its material or the reason why it has none.
    tried: Vec<(Arc<SurfaceShader>, Result<CompiledMaterial, DiagnosticReport>)>,
}

impl SurfaceMaterials {
    /// Compiles those of the scene's shaders that are new. This must not be called while draw calls
    /// are queued, because it may drop the materials of another level to make room. Returns
    /// whether any was new.
    pub fn prepare(&mut self, scene: &Scene, library: &AssetLibrary) -> bool {
        let wanted = || scene.surface_shaders.values();
        let mut is_any_new = false;
        for shader in wanted() {
            if self.find(shader).is_none() {
                is_any_new = true;
                self.tried.retain(|(kept, _)| wanted().any(|it| it == kept));
                self.tried.push((shader.clone(), compile(shader, library)));
            }
        }
        is_any_new
    }

    pub fn material_count(&self) -> usize {
        self.tried.iter().filter(|(_, material)| material.is_ok()).count()
    }

    /// Returns why the driver has refused any of the scene's shaders.
    pub fn errors(&self, scene: &Scene) -> Option<DiagnosticReport> {
        let results = scene.surface_shaders.values().filter_map(|shader| self.find(shader));
        DiagnosticReport::merge_results(
            results.map(|it| it.as_ref().map(drop).map_err(Clone::clone)),
        )
        .err()
    }

    pub fn has_material(&self, shader: &Arc<SurfaceShader>) -> bool {
        self.find(shader).is_some_and(Result::is_ok)
    }

    /// Makes the material of `shader` the current one. It does nothing if there is none.
    pub fn bind(&self, shader: &Arc<SurfaceShader>, inputs: &MaterialInputs<'_>) {
        if let Some(Ok(material)) = self.find(shader) {
            material.bind(inputs);
        }
    }

    fn find(
        &self,
        shader: &Arc<SurfaceShader>,
    ) -> Option<&Result<CompiledMaterial, DiagnosticReport>> {
        let is_same = |tried: &Arc<SurfaceShader>| Arc::ptr_eq(tried, shader) || tried == shader;
        self.tried.iter().find(|(tried, _)| is_same(tried)).map(|(_, material)| material)
    }
}

fn descriptor() -> MaterialDescriptor {
    MaterialDescriptor::of(Pass::Smooth, Quality::High).expect("every quality has this pass")
}

pub(super) fn program_with(
    shader: &SurfaceShader,
    library: &AssetLibrary,
    dialect: Dialect,
) -> Result<ProgramSource, DiagnosticReport> {
    let files = descriptor().program;
    let fragment =
        PreprocessedShader::read_with_surface(files.fragment, shader, dialect, &library.files)?;
    Ok(ProgramSource { fragment, ..ProgramSource::read(&files, library, dialect)? })
}

pub(super) fn compile(
    shader: &SurfaceShader,
    library: &AssetLibrary,
) -> Result<CompiledMaterial, DiagnosticReport> {
    let source = program_with(shader, library, Dialect::NATIVE)?;
    let effects = library.effects.with_surface_parameters(&shader.parameters);
    CompiledMaterial::new(descriptor(), source, &effects)
        .map_err(|report| in_own_words(report, shader))
}

/// Rewords the driver's errors with the names that the designer wrote. An error in the game's part
/// of the program can only come from how `surface` is declared, so it is shown there.
fn in_own_words(mut report: DiagnosticReport, shader: &SurfaceShader) -> DiagnosticReport {
    report.diagnostics.retain(|it| it.file == shader.source.name);
    for diagnostic in &mut report.diagnostics {
        let without_prefixes = diagnostic.message.replace(OWN_NAME_PREFIX, "");
        diagnostic.message = without_prefixes.replace(&format!("{SURFACE_SHADER_ID}_"), "");
    }
    if report.diagnostics.is_empty() { shader.wrong_signature() } else { report }
}
