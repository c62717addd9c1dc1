//! Opens the files that are dropped on a desktop's window.

use std::path::PathBuf;

use crate::screens::{Game, Screen, open_dropped};

pub struct DroppedFiles {
    #[cfg(target_os = "linux")]
    from_x11: std::sync::mpsc::Receiver<Vec<PathBuf>>,
}

impl DroppedFiles {
    /// The window must be open.
    pub fn listen() -> Self {
        Self {
            #[cfg(target_os = "linux")]
            from_x11: super::x11_drops::listen(),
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
        cfg_select! {
            windows => crate::platform::windows::take_dropped_paths(),
            _ => {
                let files = macroquad::input::get_dropped_files();
                files.into_iter().filter_map(|file| file.path).collect()
            }
        }
    }
}
