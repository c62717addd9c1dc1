//! A level's own surface shader: one GLSL function, which colours whatever has a certain preset.
//!
//! A shader may come from a stranger, and a graphics driver runs whatever it is given. So the
//! driver never gets the designer's text. That is read here, refused unless it keeps to a part of
//! GLSL in which the work for a pixel is known beforehand, and written out again. Only the driver
//! checks the types, and the lines stay where they were so that its errors can be traced.

mod parameters;
mod rewrite;
#[cfg(test)]
mod tests;
mod tokens;

use super::effects::EffectParameter;
use super::reader::{DiagnosticReport, Problems, SourceFile, Span};

/// Each shader takes one of macroquad's few materials.
pub const MAX_SURFACE_SHADERS: usize = 4;
/// The shader's own names get this in front, so that they cannot clash with the game's.
pub const OWN_NAME_PREFIX: &str = "own_";
const MAX_KIBIBYTES: usize = 16;

#[derive(Debug, PartialEq)]
pub struct SurfaceShader {
    /// The file as the designer wrote it.
    pub source: SourceFile,
    /// The GLSL to compile, line for line, without the declarations of the parameters. It defines
    /// `own_surface`.
    pub code: String,
    pub parameters: Vec<EffectParameter>,
}

/// Why a shader is refused.
#[derive(Debug)]
struct Refusal {
    span: Span,
    message: String,
    help: String,
}

impl Refusal {
    fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: help.into() }
    }
}

impl SurfaceShader {
    pub fn read(source: &SourceFile) -> Result<Self, DiagnosticReport> {
        Self::parse(source).map_err(|Refusal { span, message, help }| {
            let mut problems = Problems::default();
            problems.error(span, message, help);
            problems.into_report(source)
        })
    }

    /// Returns the error for a function `surface` that the game cannot call.
    pub fn wrong_signature(&self) -> DiagnosticReport {
        let start = self.source.text.rfind(" surface").map_or(0, |space| space + 1);
        let help = "declare it as `vec3 surface(SurfacePoint point)`, or with `vec4`";
        let mut problems = Problems::default();
        problems.error(Span { start, end: start }, "the game cannot call this `surface`", help);
        problems.into_report(&self.source)
    }

    fn parse(source: &SourceFile) -> Result<Self, Refusal> {
        if source.text.len() > MAX_KIBIBYTES << 10 {
            let message = format!("this shader is larger than the limit of {MAX_KIBIBYTES} KiB");
            return Err(Refusal::new(Span::default(), message, "shorten it"));
        }
        let (code, parameters) = rewrite::rewrite(tokens::Tokens::of(&source.text)?)?;
        Ok(Self { source: source.clone(), code, parameters })
    }
}
