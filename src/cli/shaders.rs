//! `phasewing shaders` checks that the shaders compile, or lists the effects and their parameters.

use std::path::PathBuf;

use serde_json::json;

use super::options::CommandContext;
use super::output::{format_table, print, print_json};
use crate::app::{WindowOptions, with_window};
use crate::content::effects::{EffectParameter, GLOBALS_ID, ParameterType, ShaderEffect};
use crate::content::reader::sanitize_for_terminal;
use crate::content::scenario::is_scenario;
use crate::failure::Failure;
use crate::render::shader::{check_all, check_level, driver_name};
use crate::smoke::files_to_test;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Compile every shader on this machine's driver, and match its uniforms to the parameters
    Check {
        /// Also compile the own shaders of these levels or packs
        #[arg(value_name = "LEVEL")]
        levels: Vec<PathBuf>,
    },
    /// List the effects, their parameters and the globals
    List {
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
}

pub fn run(command: &Command, context: CommandContext) -> Result<(), Failure> {
    let effects = &context.library.effects;
    match command {
        Command::List { json: true } => {
            // The globals are stored like an effect, but the JSON gives them a key of their own.
            let globals = effects.get(GLOBALS_ID).map(|entry| &entry.parameters);
            let effects: Vec<_> = effects.iter().filter(|effect| effect.id != GLOBALS_ID).collect();
            print_json(&json!({ "effects": effects, "globals": globals }))
        }
        Command::List { json: false } => {
            let descriptions: Vec<_> = effects.iter().map(describe_effect).collect();
            print(descriptions.join("\n\n"))
        }
        Command::Check { levels } => check(levels, context),
    }
}

fn check(paths: &[PathBuf], context: CommandContext) -> Result<(), Failure> {
    let mut levels = Vec::new();
    for path in paths {
        for file in files_to_test(path)?.iter().filter(|file| !is_scenario(file)) {
            levels.push(context.load_setup(file)?.level);
        }
    }
    Err(with_window(WindowOptions::OFFSCREEN, async move {
        let mut material_count = check_all(&context.library)?;
        for level in levels {
            check_level(&level, &context.library)?;
            material_count += level.shaders.by_preset.len();
        }
        print(format_args!("ok: {material_count} materials compile on {}", driver_name()))
    }))
}

/// Formats a heading for `effect` and a table of its parameters. The text is sanitized because it
/// may come from a file in the `--assets` folder.
fn describe_effect(effect: &ShaderEffect) -> String {
    let heading = sanitize_for_terminal(&format!("{}: {}", effect.id, effect.about));
    let rows: Vec<_> = effect.parameters.iter().map(parameter_row).collect();
    format!("{heading}\n{}", format_table(&rows))
}

fn parameter_row(parameter: &EffectParameter) -> [String; 5] {
    let [min, max] = parameter.range;
    let allowed_values = match parameter.kind {
        ParameterType::Color => "a colour".to_owned(),
        ParameterType::Name if parameter.choices.is_empty() => "a name".to_owned(),
        ParameterType::Name => parameter.choices.join(", "),
        ParameterType::Number | ParameterType::Vec2 | ParameterType::Vec3 => {
            format!("{min} to {max}")
        }
    };
    let scope = format!("{:?}", parameter.scope).to_lowercase();
    let cells = [
        format!("  {}", parameter.name),
        parameter.written_default.to_string(),
        allowed_values,
        scope,
        parameter.about.clone(),
    ];
    cells.map(|cell| sanitize_for_terminal(&cell))
}
