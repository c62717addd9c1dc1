//! Turns the GLSL files in `shaders/` into materials and pipelines, and feeds them their uniforms.

mod constants;
mod descriptors;
mod direct_pipelines;
mod inputs;
mod materials;
mod program;
mod source;
mod uniforms;

pub use descriptors::{DirectPass, Pass};
pub use direct_pipelines::DirectPipelines;
pub use inputs::{DrawUniforms, FrameUniforms, MaterialInputs};
pub use materials::MaterialCache;

use super::Quality;
use crate::content::AssetLibrary;
use crate::content::reader::DiagnosticReport;
use descriptors::MaterialDescriptor;
use program::ProgramSource;
use source::Dialect;
use uniforms::UniformLayout;

/// Every material that some quality level uses, once each.
fn all_materials() -> Vec<MaterialDescriptor> {
    let mut all = Vec::new();
    for descriptor in Quality::ALL.into_iter().flat_map(MaterialDescriptor::all_for) {
        if !all.contains(&descriptor) {
            all.push(descriptor);
        }
    }
    all
}

/// Compiles every shader of every quality level on this machine's driver, and checks that each
/// material parameter in `effects.toml` is a uniform of one of them. Compiling checks the reverse.
/// Returns the number of materials. A window must be open.
pub fn check_all(library: &AssetLibrary) -> Result<usize, DiagnosticReport> {
    let descriptors = all_materials();
    let mut used_parameters = Vec::new();
    let mut results = Vec::new();
    for descriptor in &descriptors {
        let check =
            ProgramSource::read(&descriptor.program, library, Dialect::NATIVE).and_then(|source| {
                let layout = UniformLayout::declared_in(&source, &library.effects)?;
                materials::load(descriptor, &source, &layout)?;
                used_parameters.extend(layout.look_parameters);
                Ok(())
            });
        results.push(check);
    }
    results.push(DirectPipelines::new(library).map(drop));
    DiagnosticReport::merge_results(results)?;
    uniforms::report_unused(&used_parameters, library)?;
    Ok(descriptors.len())
}

/// The name of the graphics driver in use.
pub fn driver_name() -> String {
    const GL_RENDERER: u32 = 0x1f01;
    // SAFETY: The window's context is current, and OpenGL returns null or a string that outlives it.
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
    use crate::testing::builtin_library;

    #[test]
    fn every_shader_passes_the_reference_compiler_in_both_dialects() {
        let folder = tempfile::tempdir().unwrap();
        let vertex_path = folder.path().join("shader.vert");
        let fragment_path = folder.path().join("shader.frag");
        let materials = all_materials().into_iter().map(|material| material.program);
        let direct = DirectPass::ALL.map(|pass| pass.descriptor().program);

        for program in materials.chain(direct) {
            for dialect in [Dialect::Es100, Dialect::Core150] {
                let source = ProgramSource::read(&program, &builtin_library(), dialect).unwrap();
                std::fs::write(&vertex_path, source.vertex.code).unwrap();
                std::fs::write(&fragment_path, source.fragment.code).unwrap();

                let output = Command::new("glslangValidator")
                    .arg("-l")
                    .args([&vertex_path, &fragment_path])
                    .output()
                    .expect("glslangValidator should be installed");
                let log = String::from_utf8_lossy(&output.stdout);
                assert!(output.status.success(), "{} as {dialect:?}: {log}", program.fragment);
            }
        }
    }
}
