//! Opens the files that are dropped on a desktop's window.

use std::path::PathBuf;
use std::sync::Mutex;

use macroquad::miniquad::window::{dropped_file_count, dropped_file_path};

use crate::screens::{Game, Screen, open_dropped};

pub fn open_dropped_files(game: &mut Game, screen: &mut Box<dyn Screen>) {
    let paths = newly_dropped_paths();
    if !paths.is_empty()
        && let Err(failure) = open_dropped(&paths, game, screen)
    {
        game.show_error(failure);
    }
}

fn newly_dropped_paths() -> Vec<PathBuf> {
    if !cfg!(windows) {
        return macroquad::input::get_dropped_files()
            .into_iter()
            .filter_map(|it| it.path)
            .collect();
    }
    // On Windows miniquad sends no event, and only keeps the latest files. So a drop is noticed as
    // a change in those.
    static LATEST: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let paths = Vec::from_iter((0..dropped_file_count()).filter_map(dropped_file_path));
    let Ok(mut latest) = LATEST.lock() else { return Vec::new() };
    if std::mem::replace(&mut *latest, paths.clone()) == paths { Vec::new() } else { paths }
}
