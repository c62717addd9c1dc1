//! `phasewing shaders`

use serde_json::json;

use super::options::Context;
use super::output::{print, print_json, table};
use crate::app::{WindowOptions, with_window};
use crate::content::effects::{Effect, GLOBAL, Kind};
use crate::content::reader::printable;
use crate::failure::Failure;
use crate::render::Renderer;
use crate::render::shader::{MATERIAL_COUNT, check_parameters_are_used, driver_name};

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

pub fn run(command: &Command, context: Context) -> Result<(), Failure> {
    let effects = &context.library.effects;
    match command {
        Command::List { json: true } => {
            let (globals, effects): (Vec<&Effect>, Vec<&Effect>) =
                effects.iter().partition(|effect| effect.id == GLOBAL);
            print_json(
                &json!({ "effects": effects, "globals": globals.first().map(|entry| &entry.parameters) }),
            )
        }
        Command::List { json: false } => {
            print(effects.iter().map(describe).collect::<Vec<_>>().join("\n\n"))
        }
        Command::Check => Err(with_window(WindowOptions::UNSEEN, async move {
            let _renderer = Renderer::new(context.library.clone())?;
            check_parameters_are_used(&context.library)?;
            print(format_args!("ok: {MATERIAL_COUNT} materials compile on {}", driver_name()))
        })),
    }
}

fn describe(effect: &Effect) -> String {
    let rows = effect.parameters.iter().map(|parameter| {
        let allowed = match parameter.kind {
            Kind::Color => "a colour".to_owned(),
            Kind::Name if parameter.choices.is_empty() => "a name".to_owned(),
            Kind::Name => parameter.choices.join(", "),
            Kind::Number | Kind::Vec2 | Kind::Vec3 => {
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
        .map(|cell| printable(&cell))
    });
    format!(
        "{}\n{}",
        printable(&format!("{}: {}", effect.id, effect.about)),
        table(&rows.collect::<Vec<_>>())
    )
}
