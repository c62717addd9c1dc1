//! `phasewing gallery` shows an [`Exhibit`], which is a small scene that demonstrates one shader
//! effect. It opens the gallery screen, or with `--out` renders one frame to a PNG file.

use std::path::PathBuf;

use super::options::{CommandContext, check_extension, parse_non_negative};
use super::output::write_png;
use crate::app::{WindowOptions, with_window};
use crate::content::effects::{EffectParameter, ShaderEffect};
use crate::content::reader::suggest_choices;
use crate::content::{AssetLibrary, Look, ParameterValue};
use crate::failure::Failure;
use crate::render::{DrawOptions, Output, Renderer};
use crate::screens::{Gallery, draw_exhibit, exhibit_theme};
use crate::view::exhibits::Exhibit;

#[derive(clap::Args)]
pub struct Arguments {
    /// An effect's id, as `shaders list` shows them
    #[arg(default_value = Gallery::DEFAULT_EFFECT)]
    effect: String,
    /// Hold a parameter. Write another effect's as EFFECT.NAME
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Stop the clock at this many seconds
    #[arg(long, value_name = "S", value_parser = parse_non_negative)]
    time: Option<f64>,
    /// Leave out the panels, sky, fog and other effects over the whole frame
    #[arg(long)]
    bare: bool,
    /// Start from this theme in place of the effects' defaults
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    /// Turn the effect off in the left half
    #[arg(long)]
    compare: bool,
    /// Render to this PNG file, and exit
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(arguments: Arguments, context: CommandContext) -> Result<(), Failure> {
    check_extension("png", arguments.out.as_deref())?;
    let base_theme = arguments.theme.as_deref().map(str::to_lowercase);
    let exhibit = build_exhibit(&arguments, base_theme.as_deref(), &context.library)?;

    let Some(png_path) = arguments.out else {
        return Err(crate::app::run(context.options, context.library, move |_| {
            Ok(Box::new(Gallery::new(exhibit, base_theme, arguments.time, arguments.compare)))
        }));
    };
    Err(with_window(WindowOptions::OFFSCREEN, async move {
        let quality = context.picture_quality();
        let mut renderer = Renderer::new(context.library.clone(), quality)?;
        let output = Output::offscreen(context.options.window_size);
        draw_exhibit(
            &mut renderer,
            &context.library,
            &exhibit,
            arguments.time.unwrap_or(0.0),
            arguments.compare,
            DrawOptions::full(&output, quality),
        );
        write_png(&png_path, &output.read_pixels())
    }))
}

/// Fails if the arguments name an unknown effect, theme or parameter, or give an invalid value.
fn build_exhibit(
    arguments: &Arguments,
    base_theme: Option<&str>,
    library: &AssetLibrary,
) -> Result<Exhibit, Failure> {
    let effect = find_effect(&arguments.effect, library)?;
    if let Some(name) = base_theme
        && !library.themes.contains_key(name)
    {
        return Err(unknown_name_error("theme", name, library.themes.names()));
    }

    let mut overrides = Look::default();
    for assignment in &arguments.set {
        let (parameter, value) = parse_assignment(assignment, effect, library)?;
        overrides.set(&parameter.key, value);
    }
    Ok(Exhibit {
        effect: effect.id.clone(),
        theme: exhibit_theme(library, base_theme),
        overrides,
        is_bare: arguments.bare,
    })
}

/// Parses one `--set` argument. It is `NAME=VALUE` for a parameter of `shown_effect`, or
/// `EFFECT.NAME=VALUE` for a parameter of any effect.
fn parse_assignment<'a>(
    assignment: &str,
    shown_effect: &'a ShaderEffect,
    library: &'a AssetLibrary,
) -> Result<(&'a EffectParameter, ParameterValue), Failure> {
    let Some((full_name, value_text)) = assignment.split_once('=') else {
        return Err(Failure::CannotRun(format!("write --set {assignment} as NAME=VALUE")));
    };
    let full_name = full_name.trim();
    let value_text = value_text.trim();

    let (effect, name) = match full_name.split_once('.') {
        Some((effect_id, name)) => (find_effect(effect_id, library)?, name),
        None => (shown_effect, full_name),
    };
    let parameter = find_parameter(name, effect)?;
    let value = parameter.parse(value_text).map_err(|expected| {
        Failure::CannotRun(format!("`{name}` cannot be `{value_text}`; write {expected}"))
    })?;

    // Parsing accepts any name, because only the library knows which palettes and presets exist.
    if let ParameterValue::Name(choice) = &value {
        let choices = library.choices_for(parameter);
        if !choices.contains(&choice.as_ref()) {
            return Err(unknown_name_error(name, choice, choices));
        }
    }
    Ok((parameter, value))
}

/// Looks up an effect. The id may be in any case, and may have underscores for its hyphens.
fn find_effect<'a>(id: &str, library: &'a AssetLibrary) -> Result<&'a ShaderEffect, Failure> {
    let normalized_id = id.to_lowercase().replace('_', "-");
    library.effects.get(&normalized_id).ok_or_else(|| {
        unknown_name_error("effect", id, library.effects.iter().map(|effect| effect.id.as_str()))
    })
}

fn find_parameter<'a>(
    name: &str,
    effect: &'a ShaderEffect,
) -> Result<&'a EffectParameter, Failure> {
    let has_name = |parameter: &&EffectParameter| parameter.name.eq_ignore_ascii_case(name);
    effect.adjustable_parameters().find(has_name).ok_or_else(|| {
        let names = effect.adjustable_parameters().map(|parameter| parameter.name.as_str());
        unknown_name_error(&format!("parameter of {}", effect.id), name, names)
    })
}

/// Makes an error that suggests some of `choices`. `category` is a noun such as "theme".
fn unknown_name_error<'a>(
    category: &str,
    name: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Failure {
    Failure::CannotRun(format!("unknown {category} `{name}`; {}", suggest_choices(name, choices)))
}
