//! `phasewing new` writes a commented starter level, or a whole level that follows a song.

use std::path::{Path, PathBuf};

use super::options::{CommandContext, check_extension};
use super::output::print;
use super::songs::compose;
use crate::composer::SongRequest;
use crate::content::music::RecordingError;
use crate::content::reader::sanitize_for_terminal;
use crate::content::scenario::is_scenario;
use crate::failure::Failure;
use crate::storage::{FileLocation, is_song, open_song, write_new};

const STARTER_LEVEL: &str = include_str!("starter.toml");

#[derive(clap::Args)]
pub struct Arguments {
    /// The level file to write. It must not exist yet
    file: PathBuf,
    /// Write a whole level that follows this song, which is copied beside it if it is elsewhere
    #[arg(long, value_name = "SONG")]
    song: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, context: &CommandContext) -> Result<(), Failure> {
    let file = &arguments.file;
    let path = file.display();
    if is_scenario(file) {
        return Err(Failure::CannotRun(format!(
            "this writes a level, and {path} is the name of a scenario"
        )));
    }
    check_extension("toml", Some(file))?;
    if file.exists() {
        return Err(Failure::CannotRun(format!("{path} already exists, and was left as it is")));
    }

    match &arguments.song {
        Some(song) => write_song_level(file, song, context)?,
        None => write_new(file, STARTER_LEVEL.as_bytes())?,
    }
    print(sanitize_for_terminal(&format!(
        "wrote {path}; `phasewing play {path}` flies it, and reloads as you save"
    )))
}

fn write_song_level(file: &Path, song: &Path, context: &CommandContext) -> Result<(), Failure> {
    if !is_song(song) {
        // A file that is missing is reported as that, whatever its name.
        open_song(song)?;
        let error = RecordingError::NotASong;
        return Err(Failure::CannotRun(format!("by its name, {} {error}", song.display())));
    }
    let location = FileLocation::choose(song, file.parent().unwrap_or(Path::new("")));
    let request = SongRequest {
        path: song.to_owned(),
        music_name: location.name.clone(),
        difficulty: context.options.difficulty,
        seed: context.options.seed,
    };
    let level = compose(request, context)?.level;
    location.copy_from(song)?;
    write_new(file, level.source.text.as_bytes())?;

    if let Some(copy) = &location.copy_path {
        print(sanitize_for_terminal(&format!("copied the song to {}", copy.display())))?;
    }
    let tempo = &level.track.tempo;
    let changes = match tempo.changes().len() {
        0 => String::new(),
        1 => ", with a change of tempo".to_owned(),
        count => format!(", with {count} changes of tempo"),
    };
    print(format_args!(
        "{} beats at {} bpm{changes}; the solver has flown it without a hit",
        level.length,
        tempo.starting_bpm()
    ))
}
