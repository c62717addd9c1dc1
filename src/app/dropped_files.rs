//! Opens the files that are dropped on a desktop's window.

use std::path::PathBuf;

use macroquad::miniquad::window::{dropped_file_count, dropped_file_path};

use crate::screens::{Game, Screen, open_dropped};

pub struct DroppedFiles {
    #[cfg(target_os = "linux")]
    from_x11: std::sync::mpsc::Receiver<Vec<PathBuf>>,
    /// On Windows miniquad sends no event, and only keeps the latest files. So there, a drop is
    /// noticed as a change from these.
    latest_on_windows: Vec<PathBuf>,
}

impl DroppedFiles {
    /// The window must be open.
    pub fn listen() -> Self {
        Self {
            #[cfg(target_os = "linux")]
            from_x11: super::x11_drops::listen(),
            latest_on_windows: Vec::new(),
        }
    }

    /// Opens whatever has been dropped since the last frame.
    pub fn open(&mut self, game: &mut Game, screen: &mut Box<dyn Screen>) {
        let paths = self.take_paths();
        if !paths.is_empty()
            && let Err(failure) = open_dropped(&paths, game, screen)
        {
            game.show_error(failure);
        }
    }

    fn take_paths(&mut self) -> Vec<PathBuf> {
        #[cfg(target_os = "linux")]
        if let Ok(paths) = self.from_x11.try_recv() {
            return paths;
        }
        if cfg!(windows) {
            let paths = Vec::from_iter((0..dropped_file_count()).filter_map(dropped_file_path));
            let earlier = std::mem::replace(&mut self.latest_on_windows, paths.clone());
            return if paths == earlier { Vec::new() } else { paths };
        }
        macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path).collect()
    }
}
