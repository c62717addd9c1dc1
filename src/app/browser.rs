//! Starts the game in a browser, and handles the events that the web page sends to it.

// The crate allows these lints in the browser's build, but this file is in no other.
#![warn(dead_code, unused_imports)]

use std::path::PathBuf;
use std::process::ExitCode;

use glam::UVec2;
use macroquad::miniquad::EventHandler;
use serde::Deserialize;

use super::frame_loop;
use super::window::{WindowOptions, window_config};
use crate::content::tuning::Difficulty;
use crate::controls::InputDevice;
use crate::failure::Failure;
use crate::platform::page::{self, TextTarget};
use crate::screens::{
    FlightScreen, Game, LaunchOptions, Screen, SettingOverrides, TitleScreen, open_dropped,
    open_link,
};
use crate::storage::AssetSource;

/// The page decides the size of the canvas, so the size that the game asks for has no effect.
const PLACEHOLDER_WINDOW_SIZE: UVec2 = UVec2::ONE;

/// An event from the page. The names must match those of `PageEvent` in `web/page/events.js`.
#[derive(Deserialize)]
enum PageEvent {
    /// The device has a touch screen and no mouse, or the start button was pressed by a finger.
    Touched,
    /// The page was hidden, the phone was turned, or the canvas lost the focus or left fullscreen.
    Interrupted,
    /// This frame may be the last, because the page is hidden or closing or has lost its graphics.
    MayEnd,
    /// Another tab has changed the saves.
    SavesChanged,
    /// The browser reports whether the page is fullscreen. This overrides the game's setting,
    /// because the player can leave fullscreen without going through the game.
    Fullscreen(bool),
    /// The browser refused the game's request for fullscreen.
    FullscreenRefused,
    /// The player dropped these files on the page, or chose them in its file dialog.
    Dropped(Vec<PathBuf>),
    /// The page's address has this fragment, or the player has pasted a link that has.
    Link(String),
    /// The browser has failed to store a file that it had accepted. This says why.
    NotStored(String),
}

/// Starts the game on the page's canvas, and returns at once. The browser then calls back into the
/// game for each frame.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let window = WindowOptions { size: PLACEHOLDER_WINDOW_SIZE, vsync: true };
    macroquad::Window::from_config(window_config(&window), async {
        // This replaces miniquad's hook, which would leave the player looking at a frozen picture.
        std::panic::set_hook(Box::new(|panic| {
            page::show(TextTarget::FatalError, &panic.to_string())
        }));
        if let Err(failure) = run_game().await {
            page::show(TextTarget::FatalError, &failure.to_string());
        }
    });
    ExitCode::SUCCESS
}

/// Runs the game with default options since there is no command line.
async fn run_game() -> Result<(), Failure> {
    let options = LaunchOptions {
        assets: AssetSource::default(),
        seed: 0,
        difficulty: Difficulty::default(),
        window_size: PLACEHOLDER_WINDOW_SIZE,
        // The browser paces the frames, so the game sets no limit of its own.
        max_fps: u32::MAX,
        overrides: SettingOverrides { difficulty: None, quality: None },
    };
    let library = options.assets.load()?;
    frame_loop(options, library, first_screen, handle_page_events).await
}

/// A page that is loaded again in the middle of a run goes on with that run, paused.
fn first_screen(game: &mut Game) -> Result<Box<dyn Screen>, Failure> {
    Ok(match FlightScreen::resume_suspended_run(game) {
        Some(flight) => Box::new(flight),
        None => Box::new(TitleScreen::new(game)?),
    })
}

fn handle_page_events(game: &mut Game, screen: &mut Box<dyn Screen>) {
    for event in page::events() {
        match event {
            PageEvent::Touched => game.controls.set_active_device(InputDevice::Touch),
            PageEvent::Interrupted => game.controls.window_minimized_event(),
            PageEvent::MayEnd => {
                game.retry_saves();
                screen.save_work(game);
            }
            PageEvent::SavesChanged => game.reload_saves(),
            PageEvent::Fullscreen(is_fullscreen) => {
                if is_fullscreen != game.settings.value.display.fullscreen {
                    game.change_settings(move |settings| {
                        settings.display.fullscreen = is_fullscreen
                    });
                }
            }
            PageEvent::FullscreenRefused => {
                game.change_settings(|settings| settings.display.fullscreen = false);
                game.notify("The browser did not allow fullscreen.".to_owned());
            }
            PageEvent::Dropped(paths) => {
                if let Err(failure) = open_dropped(&paths, game, screen) {
                    page::show(TextTarget::ErrorDialog, &failure.to_string());
                }
            }
            PageEvent::Link(fragment) => {
                if let Err(failure) = open_link(&fragment, game, screen) {
                    page::show(TextTarget::ErrorDialog, &failure.to_string());
                }
            }
            PageEvent::NotStored(message) => game.notify(message),
        }
    }
    page::claim_shortcuts(screen.is_editing());
}
