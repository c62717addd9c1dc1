//! The Songs page, which lists the songs that the player has flown, with their scores.

use std::cmp::Reverse;
use std::path::Path;

use super::levels::{best_score, scores_card};
use super::open_file_row;
use super::options::difficulty_row;
use crate::composer::SongRequest;
use crate::content::Level;
use crate::platform::IS_BROWSER;
use crate::profile::FlownSong;
use crate::screens::Game;
use crate::screens::menu::{MenuAction, MenuPage, MenuRow};
use crate::screens::song_loader::SongLoader;
use crate::storage::{SongLevel, exists};

const MAX_ARTIST_CHARS: usize = 120;

/// Says how to fly a song with the device that is in use.
pub fn how_to_add(game: &Game) -> &'static str {
    match (IS_BROWSER, game.controls.has_touch_screen()) {
        (true, true) => "Open any song on this device, and fly it.",
        (true, false) => "Drop any song on the page, and fly it.",
        (false, _) => "Drop any song on the window, and fly it.",
    }
}

/// Puts a song at the top of the list.
pub fn remember_song(game: &mut Game, song: &SongLevel, level: &Level) {
    let path = std::path::absolute(&song.song_path).ok().filter(|_| !IS_BROWSER);
    let flown = FlownSong {
        name: level.name.clone(),
        artist: song
            .recording
            .tags
            .artist
            .as_ref()
            .map(|it| it.chars().take(MAX_ARTIST_CHARS).collect()),
        path: path.as_ref().unwrap_or(&song.song_path).to_string_lossy().into_owned(),
        seed: song.seed.to_string(),
        time: crate::platform::now().to_rfc3339_opts(chrono::SecondsFormat::Millis, true),
    };
    let score_id = song.score_id();
    game.change_progress(move |progress| {
        progress.song.insert(score_id.clone(), flown.clone());
    });
}

pub fn songs(game: &Game) -> MenuPage {
    let mut songs = Vec::from_iter(&game.progress.value.song);
    songs.sort_by_key(|(_, song)| Reverse(&song.time));
    let mut rows = Vec::from_iter(songs.into_iter().map(|(id, song)| song_row(game, id, song)));
    rows.extend(open_file_row(game));
    if rows.is_empty() {
        rows.push(MenuRow::disabled("None yet").hint(how_to_add(game)));
    }
    MenuPage::with_back_row("Songs", rows)
}

fn song_row(game: &Game, score_id: &str, song: &FlownSong) -> MenuRow {
    let best = best_score(game, score_id).unwrap_or_default();
    let artist = song.artist.as_ref().map(|artist| format!("By {artist}."));
    let seed = (song.seed != "0").then(|| format!("Seed {}.", song.seed));
    let hint = Vec::from_iter(artist.into_iter().chain(seed)).join(" ");

    let (id, flown) = (score_id.to_owned(), song.clone());
    MenuRow::submenu(&song.name, move |game| song_page(game, &id, &flown))
        .value(&best)
        .hint(if hint.is_empty() { how_to_add(game) } else { &hint })
        .card(scores_card(game, score_id))
}

fn song_page(game: &Game, score_id: &str, song: &FlownSong) -> MenuPage {
    let id = score_id.to_owned();
    let remove = MenuRow::new("Take off the list", move |game| {
        let id = id.clone();
        game.change_progress(move |progress| {
            progress.song.remove(&id);
        });
        MenuAction::Back
    });
    let rows = [
        fly_row(game, song),
        difficulty_row(game).hint("Each difficulty has a level of its own."),
        remove.hint("Its scores come back if you fly it again."),
    ];
    MenuPage { card: scores_card(game, score_id), ..MenuPage::with_back_row(&song.name, rows) }
}

fn fly_row(game: &Game, song: &FlownSong) -> MenuRow {
    let path = Path::new(&song.path);
    if !exists(path) {
        let hint = if IS_BROWSER {
            "The page keeps no songs. Open it again, and its scores go on.".to_owned()
        } else {
            format!(
                "It has moved. Drop it on the window, and its scores go on. It was {}",
                song.path
            )
        };
        return MenuRow::disabled("Fly").hint(&hint);
    }
    let difficulty = game.settings.value.game.difficulty;
    let request = SongRequest::unsaved(path, difficulty, song.seed.parse().unwrap_or_default());
    MenuRow::new("Fly", move |game| {
        let loader = SongLoader::new(game, request.clone());
        game.switch_or_show_error(loader).into()
    })
}
