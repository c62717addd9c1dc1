//! Finds the uniforms that a material's shaders declare, and checks that something supplies each.
//!
//! macroquad has to be told a material's uniforms before it compiles them. Reading the list from
//! the GLSL itself means that a shader can use a new parameter without any change to the Rust.

use macroquad::miniquad::{UniformDesc, UniformType};

use super::inputs::{DrawUniforms, FrameUniforms, UniformValue, renderer_uniform, texture_getter};
use super::program::ProgramSource;
use super::source::{PreprocessedShader, ShaderProblem};
use crate::content::effects::{EffectParameter, ParameterScope, ParameterType, ShaderEffects};
use crate::content::reader::{DiagnosticReport, Problems, suggest_choices};
use crate::content::{AssetLibrary, EFFECTS_FILE};

/// The uniforms and textures of one material.
#[derive(Default)]
pub struct UniformLayout {
    /// The names of the uniforms that come from the scene's look, which is the set of parameters
    /// that levels and themes control.
    pub look_parameters: Vec<String>,
    /// The names of the uniforms whose values the renderer computes.
    pub renderer_uniforms: Vec<String>,
    /// The names and types of the uniforms in both of those lists, for macroquad.
    pub descriptions: Vec<UniformDesc>,
    /// The names of the samplers, apart from the `Texture` that macroquad gives every material.
    pub textures: Vec<String>,
}

/// Where the value of a uniform comes from.
enum UniformSource {
    /// macroquad sets it for every material.
    Macroquad { glsl_type: &'static str },
    /// It is one of the renderer's textures or render targets.
    Texture,
    /// The renderer computes it for each frame or each draw call.
    Renderer(UniformDesc),
    /// It is a parameter from `effects.toml`, whose value is in the scene's look.
    Look(UniformDesc),
}

impl UniformSource {
    /// Returns the source of the uniform called `name`, or `None` if nothing supplies it.
    fn find(name: &str, effects: &ShaderEffects) -> Option<Self> {
        match name {
            "Projection" => return Some(Self::Macroquad { glsl_type: "mat4" }),
            "Texture" => return Some(Self::Macroquad { glsl_type: "sampler2D" }),
            _ if texture_getter(name).is_some() => return Some(Self::Texture),
            _ => {}
        }
        let describe = |kind: UniformType| UniformDesc::new(name, kind);
        // Only the type of the value matters here, so default inputs will do.
        match renderer_uniform(name, &FrameUniforms::default(), &DrawUniforms::default()) {
            Some(UniformValue::Float(_)) => Some(Self::Renderer(describe(UniformType::Float1))),
            Some(UniformValue::Vec2(_)) => Some(Self::Renderer(describe(UniformType::Float2))),
            Some(UniformValue::Vec3(_)) => Some(Self::Renderer(describe(UniformType::Float3))),
            Some(UniformValue::Vec4Array(values)) => {
                Some(Self::Renderer(describe(UniformType::Float4).array(values.len())))
            }
            None => {
                let parameter = effects.parameter_by_key(name)?;
                Some(Self::Look(describe(uniform_type(parameter)?)))
            }
        }
    }

    /// Returns the type that a shader must declare the uniform with.
    fn glsl_type(&self) -> &'static str {
        match self {
            Self::Macroquad { glsl_type } => glsl_type,
            Self::Texture => "sampler2D",
            Self::Renderer(description) | Self::Look(description) => {
                match description.uniform_type {
                    UniformType::Float1 => "float",
                    UniformType::Float2 => "vec2",
                    UniformType::Float3 => "vec3",
                    _ => "vec4",
                }
            }
        }
    }
}

impl UniformLayout {
    /// Lists the uniforms of both shaders of `program`. It fails if any has no source, or is
    /// declared with the wrong type.
    pub fn declared_in(
        program: &ProgramSource,
        effects: &ShaderEffects,
    ) -> Result<Self, DiagnosticReport> {
        let mut layout = Self::default();
        let vertex_result = layout.add_declared_in(&program.vertex, effects);
        let fragment_result = layout.add_declared_in(&program.fragment, effects);
        DiagnosticReport::merge_results([vertex_result, fragment_result])?;
        Ok(layout)
    }

    fn add_declared_in(
        &mut self,
        shader: &PreprocessedShader,
        effects: &ShaderEffects,
    ) -> Result<(), DiagnosticReport> {
        let mut problems = Vec::new();
        for (line, origin) in shader.lines() {
            for (declared_type, name) in parse_uniform_declarations(line) {
                match UniformSource::find(name, effects) {
                    Some(source) if source.glsl_type() == declared_type => self.add(name, source),
                    Some(source) => problems.push(ShaderProblem {
                        origin,
                        message: format!("`{name}` is not a {declared_type}"),
                        help: format!("declare it as a {}", source.glsl_type()),
                    }),
                    None => {
                        let suggestion = suggest_uniform(name, effects);
                        let message =
                            format!("the uniform `{name}` is not declared in effects.toml");
                        let help = format!("declare it there, or use another; {suggestion}");
                        problems.push(ShaderProblem { origin, message, help });
                    }
                }
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(shader.report(problems)) }
    }

    /// Lists a uniform unless it is already listed, which it is if both shaders declare it.
    fn add(&mut self, name: &str, source: UniformSource) {
        let (names, description) = match source {
            UniformSource::Macroquad { .. } => return,
            UniformSource::Texture => (&mut self.textures, None),
            UniformSource::Renderer(description) => {
                (&mut self.renderer_uniforms, Some(description))
            }
            UniformSource::Look(description) => (&mut self.look_parameters, Some(description)),
        };
        if !names.iter().any(|listed| listed == name) {
            names.push(name.to_owned());
            self.descriptions.extend(description);
        }
    }
}

/// Returns the GLSL type and the name of each uniform that a line of a shader declares.
fn parse_uniform_declarations(line: &str) -> Vec<(&str, &str)> {
    const PRECISIONS: [&str; 3] = ["lowp", "mediump", "highp"];

    let code = line.split("//").next().unwrap_or_default();
    let mut declarations = Vec::new();
    for statement in code.split(';') {
        let Some(declaration) = statement.trim_start().strip_prefix("uniform ") else { continue };
        let mut words = declaration
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty() && !PRECISIONS.contains(word));
        let glsl_type = words.next().unwrap_or_default();
        // An array's name is followed by its length in brackets.
        declarations.extend(words.map(|word| (glsl_type, word.split('[').next().unwrap_or(word))));
    }
    declarations
}

/// Returns the type of a parameter's uniform, or `None` if shaders cannot read the parameter.
fn uniform_type(parameter: &EffectParameter) -> Option<UniformType> {
    use ParameterScope::{Driven, Global, Material};

    if !matches!(parameter.scope, Material | Global | Driven) {
        return None;
    }
    match parameter.kind {
        ParameterType::Number => Some(UniformType::Float1),
        ParameterType::Vec2 => Some(UniformType::Float2),
        ParameterType::Vec3 | ParameterType::Color => Some(UniformType::Float3),
        ParameterType::Name => None,
    }
}

/// Suggests what an unknown `name` should have been, preferring uniforms of the same effect.
fn suggest_uniform(name: &str, effects: &ShaderEffects) -> String {
    let all_names: Vec<&str> = effects
        .parameters()
        .filter(|parameter| uniform_type(parameter).is_some())
        .map(|parameter| parameter.key.as_str())
        .collect();
    // The name of each parameter starts with the name of its effect.
    let first_word = name.split('_').next().unwrap_or(name);
    let related: Vec<&str> =
        all_names.iter().copied().filter(|other| other.starts_with(first_word)).collect();
    suggest_choices(name, if related.is_empty() { all_names } else { related })
}

/// Reports each material parameter in `effects.toml` that is not among `used_uniforms`.
pub fn check_parameters_are_used(
    used_uniforms: &[String],
    library: &AssetLibrary,
) -> Result<(), DiagnosticReport> {
    let mut problems = Problems::default();
    for parameter in library.effects.parameters() {
        if parameter.scope == ParameterScope::Material && !used_uniforms.contains(&parameter.key) {
            let message = format!("no shader has the uniform `{}`", parameter.key);
            let help = "declare it in a shader, or remove the parameter";
            problems.error(parameter.span, message, help);
        }
    }
    if problems.has_errors() {
        Err(problems.into_report(&library.files.source(EFFECTS_FILE)?))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::builtin_library;

    /// A driven parameter is one that `effects.toml` documents but the game sets, such as the time.
    #[test]
    fn the_renderer_sets_every_driven_parameter_with_its_documented_type() {
        let library = builtin_library();
        let driven =
            library.effects.parameters().filter(|global| global.scope == ParameterScope::Driven);
        for global in driven {
            let source = UniformSource::find(&global.key, &library.effects);
            let Some(UniformSource::Renderer(description)) = source else {
                panic!("the renderer does not set {}", global.key);
            };
            let documented = uniform_type(global).unwrap();
            assert_eq!(description.uniform_type.size(), documented.size(), "{}", global.key);
        }
    }
}
