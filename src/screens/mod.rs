//! The screens that a player sees: the title with its menus, a flight, the replay viewer and the
//! gallery. The frame loop shows one [`Screen`] at a time, and all of them share one [`Game`].

mod approach_markers;
mod boss_warning;
mod caption;
mod card_area;
mod cards;
mod colors;
mod dropped;
mod flight;
mod gallery;
mod game;
pub mod hud;
mod launch_options;
mod level_title;
mod listing_card;
mod listings;
mod medal_list;
mod menu;
mod notices;
mod pages;
pub mod panels;
mod par_meter;
mod popups;
mod replay_store;
mod replay_viewer;
mod result_card;
pub mod sharing;
mod song_loader;
mod style;
mod timestep;
mod title_screen;
mod touch;
mod window_canvas;

pub use dropped::open_dropped;
#[cfg(target_family = "wasm")]
pub use dropped::open_link;
pub use flight::{FlightPlan, FlightScreen, FlightStart, TestFlight};
pub use gallery::{Gallery, draw_exhibit, exhibit_theme};
pub use game::Game;
pub use launch_options::{LaunchOptions, SettingOverrides};
pub use menu::PageBuilder;
pub use pages::{link_page, pack_page};
pub use replay_viewer::ReplayViewer;
pub use song_loader::NO_BEAT_NOTE;
pub use title_screen::TitleScreen;

use crate::controls::TouchLayout;
use crate::failure::Failure;

/// What the frame loop should do after it has updated a screen.
pub enum Transition {
    Stay,
    SwitchTo(Box<dyn Screen>),
    /// Shows another screen, and keeps this one to come back to. This one may never be shown or
    /// closed again, so it must have nothing left to save.
    Push(Box<dyn Screen>),
    /// Goes back to the screen that pushed this one, or quits if none did.
    Pop,
    Quit,
}

/// Something that fills the window and takes the player's input until it hands over to another.
pub trait Screen {
    /// Handles this frame's input and advances by `seconds` of real time.
    fn update(&mut self, game: &mut Game, seconds: f64) -> Transition;

    fn draw(&mut self, game: &mut Game);

    /// Called after the game's asset files have changed on disk and been loaded again.
    fn reload(&mut self, game: &mut Game);

    /// Called when the player asks to close the window. Returns whether the game may quit at once.
    /// A screen that returns false returns [`Transition::Quit`] itself when it is ready.
    fn on_quit_requested(&mut self) -> bool {
        true
    }

    /// Called when the game may be ended with no further warning, as when its tab is hidden. The
    /// screen saves what it can, and keeps running if the game does.
    fn save_work(&mut self, _: &mut Game) {}

    /// Called when the screen is left. If the game is quitting, an error here becomes the
    /// command's exit status.
    fn close(&mut self, _: &mut Game) -> Result<(), Failure> {
        Ok(())
    }

    /// Describes what is on the screen in a few words, for screen readers and for tests.
    fn summary(&self) -> String;

    /// Which on-screen buttons a player with a touch screen should be given.
    fn touch_keys(&self) -> TouchLayout {
        TouchLayout::MouseEmulation
    }

    /// Whether the picture is still, as in a pause, so that the frame rate can be lowered.
    fn is_idle(&self) -> bool {
        false
    }

    /// Whether the screen fills its frames with work of its own, so that their times say nothing
    /// of what graphics quality the machine can keep up.
    fn is_busy(&self) -> bool {
        false
    }

    /// Offers the screen the files that have been dropped on the window. If it deals with them, it
    /// returns what to do next. Otherwise they are opened in its place.
    fn take_dropped_files(&mut self, _: &mut Game, _: &[std::path::PathBuf]) -> Option<Transition> {
        None
    }

    /// Whether the screen may hold unsaved work, and has keyboard shortcuts of its own.
    #[cfg(target_family = "wasm")]
    fn is_editing(&self) -> bool {
        false
    }

    /// Whether all that moves is a backdrop, so that the frame rate can be lowered while another
    /// window has the focus.
    fn is_only_backdrop(&self) -> bool {
        false
    }
}
