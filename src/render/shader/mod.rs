//! Compiles the shaders into materials, feeds them their uniforms, and reloads them.

mod descriptors;
mod source;
mod uniforms;

use glam::{Vec4, vec4};
use macroquad::material::{Material, MaterialParams, gl_use_material, load_material};
use macroquad::miniquad::{ShaderError, ShaderSource, ShaderType};
use macroquad::texture::Texture2D;

pub use descriptors::Pass;
use descriptors::{MaterialDescriptor, RECIPES};
use source::{Dialect, PreprocessedShader};
use uniforms::{PRESET_GRAINS, PRESET_TINTS, Uniforms};

use super::targets::{RenderTargets, flush};
use super::textures::Textures;
use crate::content::format::{MAX_PRESETS, MasterSurface, SurfacePreset};
use crate::content::reader::DiagnosticReport;
use crate::content::{AssetLibrary, Look, ParameterValue};

/// How many materials there are, before and after any number of reloads. macroquad has room for 28. It takes
/// one for itself at the end of the first frame, and a reload needs one spare.
pub const MATERIAL_COUNT: usize = RECIPES.len();
const _: () = assert!(MATERIAL_COUNT <= 26);

/// What shaders read besides parameters.
#[derive(Default)]
pub(super) struct ShaderInputs<'a> {
    textures: Vec<(&'static str, &'a Texture2D)>,
    preset_tints: [Vec4; MAX_PRESETS],
    preset_grains: [Vec4; MAX_PRESETS],
}

impl<'a> ShaderInputs<'a> {
    pub fn new(
        textures: &'a Textures,
        targets: &'a RenderTargets,
        presets: &[SurfacePreset],
    ) -> Self {
        let shadows =
            targets.shadows.as_ref().map_or(&textures.no_shadows, |target| &target.texture);
        let in_order = [
            &textures.noise,
            &textures.grain,
            &textures.sprites,
            &textures.palettes,
            shadows,
            &targets.backdrop.texture,
            &targets.glow.texture,
        ];
        let mut inputs = Self {
            textures: uniforms::TEXTURES.into_iter().zip(in_order).collect(),
            ..Self::default()
        };
        for (index, preset) in presets.iter().enumerate() {
            // The grain's channel, and four more for metal.
            let kind =
                f32::from(preset.grain as u8 + 4 * u8::from(preset.master == MasterSurface::Metal));
            inputs.preset_tints[index] = preset.tint.0.extend(preset.tint_amount);
            inputs.preset_grains[index] =
                vec4(kind, preset.grain_strength, 1.0 / preset.grain_size, preset.gloss);
        }
        inputs
    }
}

struct CompiledMaterial {
    material: Material,
    uniforms: Uniforms,
    /// The vertex and fragment source, to tell whether a reload changes anything.
    code: [String; 2],
}

/// In the order of [`Pass`].
pub(super) struct MaterialCache(Vec<CompiledMaterial>);

impl MaterialCache {
    pub fn new(library: &AssetLibrary) -> Result<Self, DiagnosticReport> {
        let mut compiled = Vec::new();
        let results = RECIPES
            .iter()
            .map(|recipe| compile(recipe, library, None).map(|made| compiled.extend(made)));
        DiagnosticReport::merge_results(results)?;
        Ok(Self(compiled))
    }

    /// Compiles what has changed, one material at a time.
    pub fn reload(&mut self, library: &AssetLibrary) -> Result<(), DiagnosticReport> {
        flush();
        DiagnosticReport::merge_results(RECIPES.iter().zip(&mut self.0).map(|(recipe, current)| {
            if let Some(fresh) = compile(recipe, library, Some(current))? {
                *current = fresh;
            }
            Ok(())
        }))
    }

    /// Uses a material from here on, with every uniform set.
    pub fn bind(&self, pass: Pass, look: &Look, inputs: &ShaderInputs<'_>) {
        let CompiledMaterial { material, uniforms, .. } = &self.0[pass as usize];
        gl_use_material(material);
        for key in &uniforms.parameters {
            match look.get(key) {
                Some(ParameterValue::Number(number)) => material.set_uniform(key, *number),
                Some(ParameterValue::Vec2(pair)) => material.set_uniform(key, *pair),
                Some(ParameterValue::Vec3(triple)) => material.set_uniform(key, *triple),
                Some(ParameterValue::Name(_)) | None => {}
            }
        }
        for (name, values) in
            [(PRESET_TINTS, &inputs.preset_tints), (PRESET_GRAINS, &inputs.preset_grains)]
        {
            if uniforms.descriptions.iter().any(|uniform| uniform.name == name) {
                material.set_uniform_array(name, &values[..]);
            }
        }
        for (name, texture) in
            inputs.textures.iter().filter(|(name, _)| uniforms.textures.iter().any(|it| it == name))
        {
            material.set_texture(name, (*texture).clone());
        }
    }
}

fn read(
    recipe: &MaterialDescriptor,
    library: &AssetLibrary,
    dialect: Dialect,
) -> Result<[PreprocessedShader; 2], DiagnosticReport> {
    let read = |path, stage| {
        PreprocessedShader::read(path, stage, recipe.defines, dialect, &library.files)
    };
    Ok([read(recipe.vertex, ShaderType::Vertex)?, read(recipe.fragment, ShaderType::Fragment)?])
}

/// Nothing, if `current` is already made from the same code.
fn compile(
    recipe: &MaterialDescriptor,
    library: &AssetLibrary,
    current: Option<&CompiledMaterial>,
) -> Result<Option<CompiledMaterial>, DiagnosticReport> {
    let [vertex, fragment] = read(recipe, library, Dialect::NATIVE)?;
    let uniforms = Uniforms::declared_in([&vertex, &fragment], &library.effects)?;
    let code = [vertex.code.clone(), fragment.code.clone()];
    if current.is_some_and(|current| current.code == code) {
        return Ok(None);
    }
    let params = MaterialParams {
        pipeline_params: recipe.pipeline(),
        uniforms: uniforms.descriptions.clone(),
        textures: uniforms.textures.clone(),
    };
    match load_material(
        ShaderSource::Glsl { vertex: &vertex.code, fragment: &fragment.code },
        params,
    ) {
        Ok(material) => Ok(Some(CompiledMaterial { material, uniforms, code })),
        Err(macroquad::Error::ShaderError(ShaderError::CompilationError {
            shader_type,
            error_message,
        })) => Err(if matches!(shader_type, ShaderType::Vertex) { vertex } else { fragment }
            .report_driver_log(&error_message)),
        Err(other) => Err(fragment.report_driver_log(&other.to_string())),
    }
}

/// The name of the graphics driver in use.
pub fn driver_name() -> String {
    const GL_RENDERER: u32 = 0x1f01;
    // SAFETY: the window's context is current, and OpenGL returns null or a string that outlives it.
    unsafe {
        let name = macroquad::miniquad::gl::glGetString(GL_RENDERER);
        if name.is_null() {
            String::new()
        } else {
            std::ffi::CStr::from_ptr(name.cast()).to_string_lossy().into_owned()
        }
    }
}

/// Checks that every material parameter in `effects.toml` is a uniform of some shader. Compiling
/// checks the reverse.
pub fn check_parameters_are_used(library: &AssetLibrary) -> Result<(), DiagnosticReport> {
    let mut used = Vec::new();
    for recipe in &RECIPES {
        let [vertex, fragment] = read(recipe, library, Dialect::NATIVE)?;
        used.extend(Uniforms::declared_in([&vertex, &fragment], &library.effects)?.parameters);
    }
    uniforms::report_unused(&used, library)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn every_shader_passes_the_reference_compiler_in_both_dialects() {
        let folder = tempfile::tempdir().unwrap();
        for (recipe, dialect) in
            RECIPES.iter().flat_map(|recipe| [(recipe, Dialect::Es100), (recipe, Dialect::Core150)])
        {
            let paths = ["shader.vert", "shader.frag"].map(|name| folder.path().join(name));
            for (path, text) in
                paths.iter().zip(read(recipe, &crate::testing::builtin_library(), dialect).unwrap())
            {
                std::fs::write(path, text.code).unwrap();
            }
            let output = Command::new("glslangValidator")
                .arg("-l")
                .args(&paths)
                .output()
                .expect("glslangValidator runs");
            assert!(
                output.status.success(),
                "{} as {dialect:?}: {}",
                recipe.fragment,
                String::from_utf8_lossy(&output.stdout)
            );
        }
    }
}
