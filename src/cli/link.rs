//! `phasewing link` prints a link that holds a level or a run.

use std::path::PathBuf;

use super::options::CommandContext;
use super::output::print;
use crate::content::reader::sanitize_for_terminal;
use crate::failure::{Failure, print_error};
use crate::replay::link::{level_fragment, run_fragment, with_site};
use crate::replay::{Replay, is_replay_file};

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, a built-in level's id, or a replay
    #[arg(value_name = "LEVEL|REPLAY")]
    source: PathBuf,
    /// The address of the game's page. Without it, only the part from the # on is printed
    #[arg(long, value_name = "URL")]
    site: Option<String>,
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    let Arguments { source, site } = arguments;
    let (level, fragment, instead) = if is_replay_file(source) {
        let replay = Replay::open(source, &context.library)?;
        let fragment = run_fragment(&replay, &context.library);
        (replay.level, fragment, format!("send the file {} instead", source.display()))
    } else {
        let level_ref = context.find_level(source);
        let (level, _warnings) = level_ref.load(&context.library)?;
        let fragment = level_fragment(&level_ref, &level);
        (level, fragment, "send a file instead: `phasewing pack DIR --out FILE.zip`".to_owned())
    };
    let fragment =
        fragment.map_err(|reason| Failure::CheckFailed(format!("{reason}; {instead}")))?;
    if level.music.names_recording() {
        print_error("note: a link holds no song, so the level will have the game's own music");
    }
    print(sanitize_for_terminal(&with_site(site.as_deref().unwrap_or_default(), &fragment)))
}
