//! `phasewing shaders`

use serde_json::json;

use super::options::CommandContext;
use super::output::{format_table, print, print_json};
use crate::app::{WindowOptions, with_window};
use crate::content::effects::{GLOBALS_ID, ParameterType, ShaderEffect};
use crate::content::reader::sanitize_for_terminal;
use crate::failure::Failure;

use crate::render::shader::{check_all, driver_name};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Compile every shader on this machine's driver, and match its uniforms to the parameters
    Check,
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
            let (globals, effects): (Vec<&ShaderEffect>, Vec<&ShaderEffect>) =
                effects.iter().partition(|effect| effect.id == GLOBALS_ID);
            print_json(
                &json!({ "effects": effects, "globals": globals.first().map(|entry| &entry.parameters) }),
            )
        }
        Command::List { json: false } => {
            print(effects.iter().map(describe_effect).collect::<Vec<_>>().join("\n\n"))
        }
        Command::Check => Err(with_window(WindowOptions::OFFSCREEN, async move {
            let material_count = check_all(&context.library)?;
            print(format_args!("ok: {material_count} materials compile on {}", driver_name()))
        })),
    }
}

fn describe_effect(effect: &ShaderEffect) -> String {
    let rows = effect.parameters.iter().map(|parameter| {
        let allowed = match parameter.kind {
            ParameterType::Color => "a colour".to_owned(),
            ParameterType::Name if parameter.choices.is_empty() => "a name".to_owned(),
            ParameterType::Name => parameter.choices.join(", "),
            ParameterType::Number | ParameterType::Vec2 | ParameterType::Vec3 => {
                format!("{} to {}", parameter.range[0], parameter.range[1])
            }
        };
        let scope = format!("{:?}", parameter.scope).to_lowercase();
        [
            format!("  {}", parameter.name),
            parameter.written_default.to_string(),
            allowed,
            scope,
            parameter.about.clone(),
        ]
        .map(|cell| sanitize_for_terminal(&cell))
    });
    format!(
        "{}\n{}",
        sanitize_for_terminal(&format!("{}: {}", effect.id, effect.about)),
        format_table(&rows.collect::<Vec<_>>())
    )
}
