//! Reads the source of a shader program: a vertex shader and a fragment shader that are linked.

use macroquad::miniquad::{ShaderError, ShaderSource, ShaderType};

use super::source::{Dialect, PreprocessedShader};
use crate::content::AssetLibrary;
use crate::content::reader::DiagnosticReport;

/// The files of a shader program, as paths from the `shaders` folder.
#[derive(Clone, Copy, PartialEq)]
pub struct ProgramFiles {
    pub vertex: &'static str,
    pub fragment: &'static str,
    /// Names that are defined for both files, to select a variant with `#ifdef`.
    pub defines: &'static [&'static str],
}

/// The preprocessed text of both shaders of a program.
pub struct ProgramSource {
    pub vertex: PreprocessedShader,
    pub fragment: PreprocessedShader,
}

impl ProgramSource {
    pub fn read(
        files: &ProgramFiles,
        library: &AssetLibrary,
        dialect: Dialect,
    ) -> Result<Self, DiagnosticReport> {
        let read = |path: &str, stage: ShaderType| {
            PreprocessedShader::read(path, stage, files.defines, dialect, &library.files)
        };
        Ok(Self {
            vertex: read(files.vertex, ShaderType::Vertex)?,
            fragment: read(files.fragment, ShaderType::Fragment)?,
        })
    }

    /// Returns the text in the form that miniquad compiles.
    pub fn glsl(&self) -> ShaderSource<'_> {
        ShaderSource::Glsl { vertex: &self.vertex.code, fragment: &self.fragment.code }
    }

    /// Whether compiling `other` would give the same program. Each compile leaks some of the
    /// driver's memory, so a reload compiles only the programs that have changed.
    pub fn has_same_code(&self, other: &Self) -> bool {
        self.vertex.code == other.vertex.code && self.fragment.code == other.fragment.code
    }

    /// Turns an error from compiling or linking into diagnostics that point into the shader files.
    pub fn report(&self, error: &ShaderError) -> DiagnosticReport {
        match error {
            ShaderError::CompilationError { shader_type: ShaderType::Vertex, error_message } => {
                self.vertex.report_driver_log(error_message)
            }
            ShaderError::CompilationError { error_message, .. } => {
                self.fragment.report_driver_log(error_message)
            }
            // A link error belongs to neither file, so it is shown against the fragment shader.
            other => self.fragment.report_driver_log(&other.to_string()),
        }
    }
}
