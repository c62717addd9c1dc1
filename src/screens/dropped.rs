//! Opens a song, a level or a replay that the player has dropped on the window or the page.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::song_loader::SongLoader;
use super::{FlightPlan, FlightScreen, FlightStart, Game, ReplayViewer, Screen};
use crate::composer::SongRequest;
use crate::content::reader::MAX_FILE_BYTES;
use crate::failure::{Failure, print_error};
use crate::replay::{Replay, is_replay};
use crate::storage::{LevelRef, is_song, read_at_most};

/// This much of the start of a file is read to tell what kind of file it is.
const HEADER_BYTES: usize = 64;

/// Replaces `screen` with one that plays the song, level or replay among `paths`. If the file
/// cannot be played, `screen` stays.
pub fn open_dropped(
    paths: &[PathBuf],
    game: &mut Game,
    screen: &mut Box<dyn Screen>,
) -> Result<(), Failure> {
    if screen.take_dropped_files(paths) {
        return Ok(());
    }
    let Some(path) = main_file(paths) else { return Ok(()) };
    let header = read_at_most(path, HEADER_BYTES)?;
    let is_binary = header.contains(&0);

    if has_extension(path, "replay") || is_replay(&header) {
        open_replay(path, game, screen)?;
    } else if is_song(path) {
        let difficulty = game.settings.value.game.difficulty;
        let loader =
            SongLoader::new(game, SongRequest::unsaved(path, difficulty, game.options.seed))?;
        screen.close(game)?;
        *screen = Box::new(loader);
    } else if is_binary && !has_extension(path, "toml") {
        // The level reader would report a picture as text in the wrong encoding.
        let name = path.file_name().unwrap_or_default().display();
        return Err(Failure::CannotRun(format!(
            "{name} is not a song, a level (.toml) or a replay (.replay)"
        )));
    } else {
        open_level(path, game, screen)?;
    }

    game.controls.is_typing = false;
    game.notices.level_error = None;
    Ok(())
}

fn open_replay(path: &Path, game: &mut Game, screen: &mut Box<dyn Screen>) -> Result<(), Failure> {
    let replay = Arc::new(Replay::open(path, &game.library)?);
    let (verdict, report) = replay.verify(|_| {});
    screen.close(game)?;
    game.notify(replay.describe_verdict(&verdict, &report).replace('\n', "; "));
    *screen = Box::new(ReplayViewer::new(game, replay, 0.0)?.returning_to_title());
    Ok(())
}

fn open_level(path: &Path, game: &mut Game, screen: &mut Box<dyn Screen>) -> Result<(), Failure> {
    let plan =
        FlightPlan::for_player(game, LevelRef::File(path.to_owned()), FlightStart::default());
    let watcher = plan.watch_level_file();
    let (level, warnings) = plan.level.load(&game.library)?;
    if !warnings.diagnostics.is_empty() {
        print_error(warnings);
    }
    screen.close(game)?;
    *screen = Box::new(FlightScreen::new(game, plan, level, watcher));
    Ok(())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Picks the file to open. A level may be dropped together with its music, so this is the first
/// file whose name appears in none of the other TOML files.
fn main_file(paths: &[PathBuf]) -> Option<&PathBuf> {
    let mut toml_files = Vec::new();
    for path in paths.iter().filter(|path| has_extension(path, "toml")) {
        if let Ok(bytes) = read_at_most(path, MAX_FILE_BYTES) {
            toml_files.push((path, String::from_utf8_lossy(&bytes).into_owned()));
        }
    }
    let is_referenced = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        toml_files.iter().any(|(other, text)| *other != path && text.contains(&*name))
    };
    paths.iter().find(|path| !is_referenced(path)).or(paths.first())
}
