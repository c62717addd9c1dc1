//! Turns the GLSL files in `shaders/` into materials and pipelines, and feeds them their uniforms.

mod constants;
mod descriptors;
mod direct_pipelines;
mod driver_log;
mod inputs;
mod materials;
mod program;
mod source;
mod surface_materials;
mod uniforms;

pub use descriptors::{DirectPass, Pass};
pub use direct_pipelines::DirectPipelines;
pub use inputs::{DrawUniforms, FrameUniforms, MaterialInputs};
pub use materials::MaterialCache;
pub use surface_materials::SurfaceMaterials;

use super::Quality;
use crate::content::reader::DiagnosticReport;
use crate::content::{AssetLibrary, Level};
use descriptors::MaterialDescriptor;
use program::ProgramSource;
use source::Dialect;
use uniforms::UniformLayout;

/// Returns every material that any quality level uses, without duplicates.
fn all_materials() -> Vec<MaterialDescriptor> {
    let mut all = Vec::new();
    for descriptor in Quality::ALL.into_iter().flat_map(MaterialDescriptor::all_for) {
        if !all.contains(&descriptor) {
            all.push(descriptor);
        }
    }
    all
}

/// Compiles every shader of every quality level on this machine's driver, and returns the number of
/// materials. A window must be open.
///
/// It also checks the shaders against `effects.toml` in both directions: each uniform must have a
/// source for its value, and each material parameter must be a uniform of some shader.
pub fn check_all(library: &AssetLibrary) -> Result<usize, DiagnosticReport> {
    let descriptors = all_materials();
    let mut used_parameters = Vec::new();
    let mut results = Vec::new();
    for descriptor in &descriptors {
        match check_material(descriptor, library) {
            Ok(layout) => used_parameters.extend(layout.look_parameters),
            Err(report) => results.push(Err(report)),
        }
    }
    results.push(DirectPipelines::new(library).map(drop));
    DiagnosticReport::merge_results(results)?;
    uniforms::check_parameters_are_used(&used_parameters, library)?;
    Ok(descriptors.len())
}

/// Compiles a level's own shaders on this machine's driver. A window must be open.
pub fn check_level(level: &Level, library: &AssetLibrary) -> Result<(), DiagnosticReport> {
    let shaders = level.shaders.by_preset.values();
    let compiled = shaders.map(|shader| surface_materials::compile(shader, library).map(drop));
    DiagnosticReport::merge_results(compiled.chain([Err(level.shaders.errors.clone())]))
}

/// Compiles a material and drops it again, which frees its slot. Returns the uniforms that it has.
fn check_material(
    descriptor: &MaterialDescriptor,
    library: &AssetLibrary,
) -> Result<UniformLayout, DiagnosticReport> {
    let source = ProgramSource::read(&descriptor.program, library, Dialect::NATIVE)?;
    let layout = UniformLayout::declared_in(&source, &library.effects)?;
    materials::compile(descriptor, &source, &layout)?;
    Ok(layout)
}

/// Returns the name of the graphics driver, which may be empty. A window must be open.
pub fn driver_name() -> String {
    const GL_RENDERER: u32 = 0x1f01;
    // SAFETY: The window's OpenGL context is current, and `glGetString` returns either null or a
    // static C string.
    unsafe {
        let name = macroquad::miniquad::gl::glGetString(GL_RENDERER);
        if name.is_null() {
            String::new()
        } else {
            std::ffi::CStr::from_ptr(name.cast()).to_string_lossy().into_owned()
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::content::reader::SourceFile;
    use crate::content::surface_shader::SurfaceShader;
    use crate::testing::builtin_library;

    #[track_caller]
    fn assert_compiles(source: ProgramSource, name: &str) {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["shader.vert", "shader.frag"].map(|name| folder.path().join(name));
        std::fs::write(&paths[0], source.vertex.code).unwrap();
        std::fs::write(&paths[1], source.fragment.code).unwrap();

        let output = Command::new("glslangValidator").arg("-l").args(paths).output();
        let output = output.expect("glslangValidator should be installed");
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stdout));
    }

    #[test]
    fn a_levels_own_shader_passes_the_reference_compiler_in_both_dialects() {
        let with_loop = "const int COUNT = 3;
            float ridge(float x) { return abs(sin(x)); }
            vec3 surface(SurfacePoint point) {
                for (int i = 0; i < COUNT; i++) { point.color *= ridge(float(i) + point.beat); }
                return point.color;
            }";
        for text in [include_str!("../../../examples/molten/lava.glsl"), with_loop] {
            let shader = SurfaceShader::read(&SourceFile::new("own.glsl", text)).unwrap();
            for dialect in [Dialect::Es100, Dialect::Core150] {
                let source = surface_materials::program_with(&shader, &builtin_library(), dialect);
                assert_compiles(source.unwrap(), &format!("{text} as {dialect:?}"));
            }
        }
    }

    #[test]
    fn every_shader_passes_the_reference_compiler_in_both_dialects() {
        let material_programs = all_materials().into_iter().map(|material| material.program);
        let direct_programs = DirectPass::ALL.map(|pass| pass.descriptor().program);

        for program in material_programs.chain(direct_programs) {
            for dialect in [Dialect::Es100, Dialect::Core150] {
                let source = ProgramSource::read(&program, &builtin_library(), dialect).unwrap();
                assert_compiles(source, &format!("{} as {dialect:?}", program.fragment));
            }
        }
    }
}
