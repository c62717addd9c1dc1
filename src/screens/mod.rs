//! Everything that the player sees and steers: the title, a flight, a replay, the gallery and the editor.

mod caption;
mod cards;
#[cfg(target_family = "wasm")]
mod dropped;
mod flight;
mod gallery;
mod game;
pub mod hud;
mod menu;
mod notices;
mod pages;
pub mod panels;
mod replay_store;
mod replay_viewer;
mod style;
mod timestep;
mod title_screen;
mod touch;

#[cfg(target_family = "wasm")]
pub use dropped::open_dropped;
#[cfg(not(target_family = "wasm"))]
pub use flight::TestFlight;
pub use flight::{FlightPlan, FlightScreen};
pub use gallery::{Gallery, draw_exhibit, exhibit_theme};
pub use game::{Game, LaunchOptions, SettingOverrides};
pub use replay_viewer::ReplayViewer;
pub use title_screen::TitleScreen;

use crate::controls::TouchLayout;
use crate::failure::Failure;

pub enum Transition {
    Stay,
    SwitchTo(Box<dyn Screen>),
    Quit,
}

pub trait Screen {
    fn update(&mut self, game: &mut Game, seconds: f64) -> Transition;

    fn draw(&mut self, game: &mut Game);

    /// The game's data files have changed.
    fn reload(&mut self, game: &mut Game);

    /// The window has been asked to close. A screen that refuses quits by itself when it is ready.
    fn on_quit_requested(&mut self) -> bool {
        true
    }

    /// It is being left. If the game is ending, this is the result of the command.
    fn close(&mut self, _: &mut Game) -> Result<(), Failure> {
        Ok(())
    }

    /// What is on it, in a few words.
    fn summary(&self) -> String;

    fn touch_keys(&self) -> TouchLayout {
        TouchLayout::MouseEmulation
    }

    /// Whether nothing on it moves.
    fn is_idle(&self) -> bool {
        false
    }

    /// Whether what moves on it is only a backdrop, which nobody would watch from another window.
    fn is_only_backdrop(&self) -> bool {
        false
    }
}
