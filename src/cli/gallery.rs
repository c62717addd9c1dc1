//! `phasewing gallery`

use std::path::PathBuf;

use super::options::{CommandContext, check_extension, parse_non_negative};
use super::output::write_png;
use crate::app::{WindowOptions, with_window};
use crate::content::effects::{EffectParameter, ParameterScope, ShaderEffect};
use crate::content::reader::suggest_choices;
use crate::content::{AssetLibrary, Look, ParameterValue};
use crate::failure::Failure;
use crate::render::{DrawOptions, Output, Renderer};
use crate::screens::{Gallery, draw_exhibit, exhibit_theme};
use crate::view::exhibits::Exhibit;

#[derive(clap::Args)]
pub struct Arguments {
    /// An effect's id, as `shaders list` shows them
    #[arg(default_value = "grid")]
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
    let library = &context.library;
    let effect = find_effect(&arguments.effect, library)?;
    let base = arguments.theme.map(|name| name.to_lowercase());
    if let Some(name) = base.as_ref().filter(|name| !library.themes.contains_key(*name)) {
        return Err(unknown_name_error("theme", name, library.themes.names()));
    }
    let mut held = Look::default();
    for setting in &arguments.set {
        let (parameter, value) = parse_setting(setting, effect, library)?;
        held.set(&parameter.key, value);
    }
    let exhibit = Exhibit {
        effect: effect.id.clone(),
        theme: exhibit_theme(library, base.as_deref()),
        overrides: held,
        is_bare: arguments.bare,
    };

    let Some(path) = arguments.out else {
        let open = move |_: &mut _| {
            Ok(Box::new(Gallery::new(exhibit, base, arguments.time, arguments.compare)) as Box<_>)
        };
        return Err(crate::app::run(context.options, context.library, open));
    };
    Err(with_window(WindowOptions::OFFSCREEN, async move {
        let (mut renderer, output) = (
            Renderer::new(context.library.clone(), context.picture_quality())?,
            Output::offscreen(context.options.window_size),
        );
        let frame = DrawOptions::full(&output, context.picture_quality());
        draw_exhibit(
            &mut renderer,
            &context.library,
            &exhibit,
            arguments.time.unwrap_or(0.0),
            arguments.compare,
            frame,
        );
        write_png(&path, &output.read_pixels())
    }))
}

fn unknown_name_error<'a>(
    what: &str,
    name: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Failure {
    Failure::CannotRun(format!("unknown {what} `{name}`; {}", suggest_choices(name, choices)))
}

fn find_effect<'a>(id: &str, library: &'a AssetLibrary) -> Result<&'a ShaderEffect, Failure> {
    let found = library.effects.get(&id.to_lowercase().replace('_', "-"));
    found.ok_or_else(|| {
        unknown_name_error("effect", id, library.effects.iter().map(|effect| effect.id.as_str()))
    })
}

fn parse_setting<'a>(
    setting: &str,
    shown: &'a ShaderEffect,
    library: &'a AssetLibrary,
) -> Result<(&'a EffectParameter, ParameterValue), Failure> {
    let Some((name, text)) = setting.split_once('=').map(|(name, text)| (name.trim(), text.trim()))
    else {
        return Err(Failure::CannotRun(format!("write --set {setting} as NAME=VALUE")));
    };
    let (effect, name) = match name.split_once('.') {
        Some((id, name)) => (find_effect(id, library)?, name),
        None => (shown, name),
    };
    let settable =
        || effect.parameters.iter().filter(|parameter| parameter.scope != ParameterScope::Driven);
    let parameter = settable().find(|parameter| parameter.name.eq_ignore_ascii_case(name));
    let parameter = parameter.ok_or_else(|| {
        unknown_name_error(
            &format!("parameter of {}", effect.id),
            name,
            settable().map(|it| it.name.as_str()),
        )
    })?;
    let value = parameter.parse(text).map_err(|wanted| {
        Failure::CannotRun(format!("`{name}` cannot be `{text}`; write {wanted}"))
    })?;
    match &value {
        ParameterValue::Name(chosen) if !library.choices_for(parameter).contains(&&**chosen) => {
            Err(unknown_name_error(name, chosen, library.choices_for(parameter)))
        }
        _ => Ok((parameter, value)),
    }
}
