//! Gets a level or a run out of the game, as a link or as a file.

use std::collections::BTreeSet;
use std::path::Path;

use super::Game;
use crate::content::{EndlessTrack, Level};
use crate::failure::Failure;
use crate::platform::{DOWNLOAD, copy_link, page_address};
use crate::replay::Replay;
use crate::replay::link::{level_fragment, run_fragment, seed_fragment, with_site};
use crate::storage::{
    LevelRef, MAX_PACK_BYTES, file_holds, file_stem, read_at_most, sanitize_file_name, unused_path,
    write_atomically, zip_files,
};

/// Copies a link to a level. An error says why that cannot be done.
pub fn copy_level_link(game: &mut Game, level_ref: &LevelRef, level: &Level) -> Result<(), String> {
    copy(game, &level_fragment(level_ref, level)?, level.music.names_recording());
    Ok(())
}

/// Copies a link to a run. An error says why that cannot be done.
pub fn copy_run_link(game: &mut Game, replay: &Replay) -> Result<(), String> {
    copy(game, &run_fragment(replay, &game.library)?, replay.level.music.names_recording());
    Ok(())
}

pub fn copy_seed_link(game: &mut Game, track: EndlessTrack) {
    copy(game, &seed_fragment(track), false);
}

fn copy(game: &mut Game, fragment: &str, lacks_song: bool) {
    let site = page_address().unwrap_or_else(|| game.settings.value.game.site.clone());
    copy_link(&with_site(&site, fragment));
    let mut message = "Copied the link.".to_owned();
    if site.is_empty() {
        message += " A friend can paste it on the game's page, or under Your levels.";
    }
    if lacks_song {
        message += " It does not hold the song.";
    }
    game.notify(message);
}

/// Saves a copy of a replay under a name that says what it is. Unlike the last and the best run,
/// nothing replaces it.
pub fn save_replay(game: &mut Game, replay: &Replay) -> Result<(), Failure> {
    let bytes = replay.to_file().map_err(Failure::CannotRun)?;
    let difficulty = replay.setup().difficulty.name().to_owned();
    let score = replay.report.score.to_string();
    let words = [Some(replay.level.name.clone()), replay.pilot(), Some(difficulty), Some(score)];
    let stem = Vec::from_iter(words.iter().flatten().map(|word| file_name_part(word))).join("_");

    let is_same = |path: &Path| file_holds(path, &bytes);
    let path = unused_path(&game.data_folder.replays_folder(), &stem, ".replay", is_same);
    // The download comes first, because it works even if the browser's storage is full.
    download(&path, &bytes);
    write_atomically(&path, &bytes)?;
    game.notify(format!("Saved {}", path.display()));
    Ok(())
}

/// Returns text as part of a file name. Three such parts fit within any system's limit.
pub fn file_name_part(text: &str) -> String {
    const MAX_BYTES: usize = 64;
    let mut part = sanitize_file_name(text).trim_matches('-').to_lowercase();
    part.truncate(part.floor_char_boundary(MAX_BYTES));
    if part.is_empty() { "level".to_owned() } else { part }
}

/// Has a browser download a level's file, or a zip of it and its own files if it has any.
pub fn download_level(path: &Path) -> Result<(), Failure> {
    let mut files = BTreeSet::from_iter(LevelRef::File(path.to_owned()).used_files());
    if files.is_empty() {
        return download_file(path);
    }
    files.insert(path.to_owned());
    let zip = zip_files(&files, path.parent().unwrap_or(path))?;
    download(format!("{}.zip", file_stem(path)).as_ref(), &zip);
    Ok(())
}

pub fn download_file(path: &Path) -> Result<(), Failure> {
    download(path, &read_at_most(path, MAX_PACK_BYTES as usize)?);
    Ok(())
}

fn download(path: &Path, bytes: &[u8]) {
    if let Some(download) = DOWNLOAD {
        download(&path.file_name().unwrap_or_default().to_string_lossy(), bytes);
    }
}
