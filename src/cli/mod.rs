//! The command line. Each command has a module with its `Arguments` and a `run` function.
//!
//! clap turns the doc comments on arguments and commands into the text of `--help`.
//!
//! A command that opens a window ends with `Err(app::run(..))`. That function exits the process
//! when the window closes, and returns only the failure to open one.

mod bench;
mod check;
mod check_routes;
mod edit;
mod gallery;
mod link;
mod map;
mod music;
mod new;
mod options;
mod output;
mod pack;
mod play;
mod replay;
mod schema;
mod shaders;
mod shot;
mod sim;
mod smoke;
mod songs;
mod start_options;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::Failure;
use crate::screens::TitleScreen;
use options::{CommandContext, GlobalOptions};

/// A synthwave arcade flyer. With no command, it opens the title screen.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 passed, 1 what was checked failed, 2 could not run."
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    global_options: GlobalOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Fly a song, a pack, a link, or a level, reloading its files when they are saved
    Play(play::Arguments),
    /// Play one run with no window, as fast as it can
    Sim(sim::Arguments),
    /// Play levels and scenario files as tests
    Smoke(smoke::Arguments),
    /// Check levels, and find a run without a hit
    Check(check::Arguments),
    /// Watch or verify a replay
    Replay(replay::Arguments),
    /// Render a frame of a level or a replay
    Shot(shot::Arguments),
    /// Draw a level from above and from the side
    Map(map::Arguments),
    /// Write a commented starter level, or a whole level from a song
    New(new::Arguments),
    /// Open a level in the editor
    Edit(edit::Arguments),
    /// Check a folder of levels, and zip it with all that they use
    Pack(pack::Arguments),
    /// Print a link that holds a level or a run
    Link(link::Arguments),
    /// Print the JSON Schema of a level file
    Schema(schema::Arguments),
    /// Show an effect live, or render it
    Gallery(gallery::Arguments),
    /// Compile the shaders, or list the effects
    #[command(subcommand)]
    Shaders(shaders::Command),
    /// Render the sound of an autopilot run to a WAV file
    Music(music::Arguments),
    /// Measure frames and simulation
    Bench(bench::Arguments),
}

impl Command {
    fn prints_json(&self) -> bool {
        match self {
            Self::Sim(arguments) => arguments.json,
            Self::Smoke(arguments) => arguments.json,
            Self::Check(arguments) => arguments.json,
            Self::Replay(arguments) => arguments.json,
            Self::Bench(arguments) => arguments.json,
            Self::Shaders(shaders::Command::List { json }) => *json,
            _ => false,
        }
    }
}

/// Runs the `phasewing` command with the process's arguments. It is public only so that the binary
/// can call it.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let Arguments { command, global_options } = Arguments::parse();
    let prints_json = command.as_ref().is_some_and(Command::prints_json);
    let Err(failure) = run(command, global_options) else { return ExitCode::SUCCESS };

    // With `--json`, a command always prints one document, even if it stopped before its result.
    if prints_json && !matches!(failure, Failure::AlreadyReported { .. }) {
        output::print_json(&output::failure_json(&failure)).ok();
    }
    failure.report().into()
}

fn run(command: Option<Command>, global_options: GlobalOptions) -> Result<(), Failure> {
    let context = CommandContext::new(global_options)?;
    match command {
        None => Err(crate::app::run(context.options, context.library, |game| {
            Ok(Box::new(TitleScreen::new(game)?))
        })),
        Some(Command::Play(arguments)) => play::run(arguments, context),
        Some(Command::Sim(arguments)) => sim::run(&arguments, &context),
        Some(Command::Smoke(arguments)) => smoke::run(arguments, context),
        Some(Command::Check(arguments)) => check::run(&arguments, &context),
        Some(Command::Replay(arguments)) => replay::run(&arguments, context),
        Some(Command::Shot(arguments)) => shot::run(arguments, context),
        Some(Command::Map(arguments)) => map::run(&arguments, &context),
        Some(Command::New(arguments)) => new::run(&arguments, &context),
        Some(Command::Edit(arguments)) => edit::run(&arguments, context),
        Some(Command::Pack(arguments)) => pack::run(&arguments, &context),
        Some(Command::Link(arguments)) => link::run(&arguments, &context),
        Some(Command::Schema(arguments)) => schema::run(&arguments, &context),
        Some(Command::Gallery(arguments)) => gallery::run(arguments, context),
        Some(Command::Shaders(command)) => shaders::run(&command, context),
        Some(Command::Music(arguments)) => music::run(&arguments, &context),
        Some(Command::Bench(arguments)) => bench::run(arguments, context),
    }
}
