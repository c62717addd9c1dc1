//! Opens a song, a level, a pack or a replay that the player has dropped on the window or the page,
//! or a link that the page has been given.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::song_loader::SongLoader;
use super::{
    FlightPlan, FlightScreen, FlightStart, Game, PageBuilder, ReplayViewer, Screen, TitleScreen,
    Transition, pack_page,
};
use crate::composer::SongRequest;
use crate::failure::{Failure, print_error};
use crate::platform::IS_BROWSER;
use crate::replay::{Replay, is_replay_file};
use crate::storage::{
    LevelRef, ListedLevel, Pack, has_extension, is_pack, is_song, read_at_most, remove_file,
};

/// This much of the start of a file is read to tell whether it is text.
const HEADER_BYTES: usize = 64;

/// Replaces `screen` with one that plays the song, level, pack or replay among `paths`. If the file
/// cannot be played, `screen` stays.
pub fn open_dropped(
    paths: &[PathBuf],
    game: &mut Game,
    screen: &mut Box<dyn Screen>,
) -> Result<(), Failure> {
    if let Some(transition) = screen.take_dropped_files(game, paths) {
        if let Transition::SwitchTo(next_screen) = transition {
            screen.close(game)?;
            *screen = next_screen;
        }
        return Ok(());
    }
    let Some(path) = main_file(paths) else { return Ok(()) };

    if is_pack(path) {
        let packs = paths.iter().filter(|path| is_pack(path));
        let packs: Vec<Pack> = packs.map(|path| install(path, game)).collect::<Result<_, _>>()?;
        for pack in packs {
            open_page(pack_page(Rc::new(pack)), game, screen)?;
        }
    } else if is_replay_file(path) {
        open_replay(path, game, screen)?;
    } else if is_song(path) {
        let difficulty = game.settings.value.game.difficulty;
        let loader =
            SongLoader::new(game, SongRequest::unsaved(path, difficulty, game.options.seed))?;
        screen.close(game)?;
        *screen = Box::new(loader);
    } else if !has_extension(path, "toml") && read_at_most(path, HEADER_BYTES)?.contains(&0) {
        // The level reader would report a picture as text in the wrong encoding.
        let name = path.file_name().unwrap_or_default().display();
        return Err(Failure::CannotRun(format!(
            "{name} is not a song, a level (.toml), a pack (.zip) or a replay (.replay)"
        )));
    } else {
        open_level(path, game, screen)?;
    }

    game.controls.is_typing = false;
    game.notices.level_error = None;
    Ok(())
}

/// Replaces `screen` with the page of a link. A fragment that is not meant for the game is ignored.
#[cfg(target_family = "wasm")]
pub fn open_link(text: &str, game: &mut Game, screen: &mut Box<dyn Screen>) -> Result<(), Failure> {
    use crate::replay::link::{Link, is_link};

    if !is_link(text) {
        return Ok(());
    }
    if screen.is_editing() {
        return Err(Failure::CannotRun("leave the editor first, and open the link again".into()));
    }
    let link = Link::read(text, &game.library).map_err(Failure::CheckFailed)?;
    open_page(super::link_page(link), game, screen)
}

fn open_page(
    page: PageBuilder,
    game: &mut Game,
    screen: &mut Box<dyn Screen>,
) -> Result<(), Failure> {
    screen.close(game)?;
    *screen = Box::new(TitleScreen::at_page(game, page)?);
    Ok(())
}

/// Copies a pack to the player's levels, and returns the copy.
fn install(path: &Path, game: &Game) -> Result<Pack, Failure> {
    let installed = Pack::open(path).and_then(|pack| Ok(pack.install(&game.data_folder)?));
    // In a browser the dropped file is the page's copy in memory, which has served its purpose.
    if IS_BROWSER {
        remove_file(path).ok();
    }
    Ok(Pack::open(&installed?)?)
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

/// Picks the file to open. A level may be dropped together with its music and its other files.
pub(super) fn main_file(paths: &[PathBuf]) -> Option<&PathBuf> {
    let is_level =
        |path: &&PathBuf| has_extension(path, "toml") && ListedLevel::read(path).is_some();
    paths.iter().find(is_level).or(paths.first())
}
