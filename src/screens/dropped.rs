//! Plays a level or a replay that has been dropped on the page.

#![warn(dead_code, unused_imports)]

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Flight, FlightPlan, Game, Screen, Theatre};
use crate::content::reader::MAX_FILE_BYTES;
use crate::failure::{Failure, tell};
use crate::replay::{Replay, is_replay};
use crate::storage::{LevelRef, read_at_most};

/// Puts it in the place of `screen`, which stays if the file cannot be played.
pub fn open_dropped(
    paths: &[PathBuf],
    game: &mut Game,
    screen: &mut Box<dyn Screen>,
) -> Result<(), Failure> {
    let Some(path) = chief(paths) else { return Ok(()) };
    let start = read_at_most(path, 64)?;
    if has_extension(path, "replay") || is_replay(&start) {
        let replay = Arc::new(Replay::open(path, &game.library)?);
        let (verdict, report) = replay.verify(|_| {});
        screen.close(game)?;
        game.tell(replay.account_of(&verdict, &report).replace('\n', "; "));
        *screen = Box::new(Theatre::new(game, replay, 0.0)?.returning_to_lobby());
    } else if !has_extension(path, "toml") && start.contains(&0) {
        // The level reader would take a picture or a song for text in the wrong encoding.
        let name = path.file_name().unwrap_or_default().display();
        return Err(Failure::Unable(format!(
            "{name} is neither a level (.toml) nor a replay (.replay)"
        )));
    } else {
        let plan = FlightPlan::for_player(game, LevelRef::File(path.clone()), 0.0);
        let (watch, (level, warnings)) = (plan.watch(), plan.level.load(&game.library)?);
        if !warnings.diagnostics.is_empty() {
            tell(warnings);
        }
        screen.close(game)?;
        *screen = Box::new(Flight::new(game, plan, level, watch));
    }
    (game.controls.is_typing, game.notices.in_level) = (false, None);
    Ok(())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// A level may come with its music, so this is the first that no other file names.
fn chief(paths: &[PathBuf]) -> Option<&PathBuf> {
    let texts = paths.iter().filter(|path| has_extension(path, "toml")).filter_map(|path| {
        Some((
            path,
            String::from_utf8_lossy(&read_at_most(path, MAX_FILE_BYTES).ok()?).into_owned(),
        ))
    });
    let texts: Vec<(&PathBuf, String)> = texts.collect();
    let is_named = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        texts.iter().any(|(other, text)| *other != path && text.contains(&*name))
    };
    paths.iter().find(|path| !is_named(path)).or(paths.first())
}
