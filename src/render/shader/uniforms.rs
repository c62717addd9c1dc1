//! Matches the uniforms that a shader declares to the parameters in `effects.toml`.

use macroquad::miniquad::{UniformDesc, UniformType};

use super::source::PreprocessedShader;
use crate::content::AssetLibrary;
use crate::content::effects::{EffectParameter, ParameterScope, ParameterType, ShaderEffects};
use crate::content::format::MAX_PRESETS;
use crate::content::reader::{DiagnosticReport, Problems, suggest_choices};

/// The renderer's own inputs start with a capital, so they never clash with a parameter.
pub const TEXTURES: [&str; 7] =
    ["Noise", "Grain", "Sprites", "Palettes", "Shadows", "Backdrop", "Bloom"];
pub const PRESET_TINTS: &str = "PresetTints";
pub const PRESET_GRAINS: &str = "PresetGrains";

#[derive(Default)]
pub struct Uniforms {
    /// The keys to set from the look.
    pub parameters: Vec<String>,
    pub descriptions: Vec<UniformDesc>,
    pub textures: Vec<String>,
}

impl Uniforms {
    pub fn declared_in(
        shaders: [&PreprocessedShader; 2],
        effects: &ShaderEffects,
    ) -> Result<Self, DiagnosticReport> {
        let mut uniforms = Self::default();
        DiagnosticReport::merge_results(shaders.map(|shader| {
            let declared = shader
                .lines()
                .flat_map(|(line, origin)| declarations(line).map(move |found| (origin, found)));
            let errors = declared.filter_map(|(origin, (kind, name))| {
                uniforms
                    .add(kind, name, effects)
                    .err()
                    .map(|(message, help)| (origin, message, help))
            });
            let report = shader.report(errors);
            if report.diagnostics.is_empty() { Ok(()) } else { Err(report) }
        }))?;
        Ok(uniforms)
    }

    fn add(
        &mut self,
        kind: &str,
        name: &str,
        effects: &ShaderEffects,
    ) -> Result<(), (String, String)> {
        let is_new = !self.descriptions.iter().any(|it| it.name == name)
            && !self.textures.iter().any(|it| it == name);
        let expected = match name {
            // macroquad sets these two itself.
            "Projection" => "mat4",
            "Texture" => "sampler2D",
            PRESET_TINTS | PRESET_GRAINS => {
                self.descriptions.extend(
                    is_new.then(|| UniformDesc::new(name, UniformType::Float4).array(MAX_PRESETS)),
                );
                "vec4"
            }
            _ if TEXTURES.contains(&name) => {
                self.textures.extend(is_new.then(|| name.to_owned()));
                "sampler2D"
            }
            _ => {
                let (glsl, uniform) = effects
                    .parameter_by_key(name)
                    .and_then(uniform_type)
                    .ok_or_else(|| unknown(name, effects))?;
                self.parameters.extend(is_new.then(|| name.to_owned()));
                self.descriptions.extend(is_new.then(|| UniformDesc::new(name, uniform)));
                glsl
            }
        };
        if kind == expected {
            Ok(())
        } else {
            Err((format!("`{name}` is not a {kind}"), format!("declare it as a {expected}")))
        }
    }
}

/// The type and name of each uniform that a line declares.
fn declarations(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let statements = line.split("//").next().unwrap_or_default().split(';');
    statements.filter_map(|statement| statement.trim_start().strip_prefix("uniform ")).flat_map(
        |rest| {
            let mut words = rest
                .split([' ', '\t', ','])
                .filter(|word| !["", "lowp", "mediump", "highp"].contains(word));
            let kind = words.next().unwrap_or_default();
            words.map(move |word| (kind, word.split('[').next().unwrap_or(word)))
        },
    )
}

fn uniform_type(parameter: &EffectParameter) -> Option<(&'static str, UniformType)> {
    match parameter.kind {
        _ if !matches!(
            parameter.scope,
            ParameterScope::Material | ParameterScope::Global | ParameterScope::Driven
        ) =>
        {
            None
        }
        ParameterType::Number => Some(("float", UniformType::Float1)),
        ParameterType::Vec2 => Some(("vec2", UniformType::Float2)),
        ParameterType::Vec3 | ParameterType::Color => Some(("vec3", UniformType::Float3)),
        ParameterType::Name => None,
    }
}

fn unknown(name: &str, effects: &ShaderEffects) -> (String, String) {
    let keys =
        || effects.parameters().filter(|it| uniform_type(it).is_some()).map(|it| it.key.as_str());
    let family = name.split('_').next().unwrap_or(name);
    let kin: Vec<&str> = keys().filter(|key| key.starts_with(family)).collect();
    let choices =
        if kin.is_empty() { suggest_choices(name, keys()) } else { suggest_choices(name, kin) };
    (
        format!("the uniform `{name}` is not declared in effects.toml"),
        format!("declare it there, or use another; {choices}"),
    )
}

pub fn report_unused(used: &[String], library: &AssetLibrary) -> Result<(), DiagnosticReport> {
    let mut problems = Problems::default();
    for parameter in library
        .effects
        .parameters()
        .filter(|it| it.scope == ParameterScope::Material && !used.contains(&it.key))
    {
        let message = format!("no shader has the uniform `{}`", parameter.key);
        problems.error(parameter.span, message, "declare it in a shader, or remove the parameter");
    }
    if problems.has_errors() {
        Err(problems.into_report(&library.files.source(crate::content::EFFECTS_FILE)?))
    } else {
        Ok(())
    }
}
