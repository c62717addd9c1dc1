//! The game's start in a browser, and its answers to what happens to the page.

#![warn(dead_code, unused_imports)]

use std::path::PathBuf;
use std::process::ExitCode;

use glam::UVec2;
use macroquad::miniquad::EventHandler;
use serde::Deserialize;

use super::window::{WindowOptions, window_config};
use crate::content::tuning::Difficulty;
use crate::controls::InputDevice;
use crate::failure::Failure;
use crate::platform::page::{self, TextTarget};
use crate::screens::{
    Game, LaunchOptions, Screen, SettingOverrides, TitleScreen, Transition, open_dropped,
};
use crate::storage::AssetSource;

#[derive(Deserialize)]
enum Event {
    /// The game was started with a finger.
    Touched,
    /// It is out of sight, or something else has the keys.
    Interrupted,
    /// It may never have another frame.
    Leaving,
    /// The browser has the last word on this.
    Fullscreen(bool),
    FullscreenRefused,
    Dropped(Vec<PathBuf>),
}

/// Starts the game on the page's canvas, and returns. The browser then calls for each frame.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let window = WindowOptions { size: UVec2::ONE, vsync: true };
    macroquad::Window::from_config(window_config(&window), async {
        // In place of miniquad's, which would leave the player looking at a frozen picture.
        std::panic::set_hook(Box::new(|panic| {
            page::show(TextTarget::FatalError, &panic.to_string())
        }));
        if let Err(failure) = play().await {
            page::show(TextTarget::FatalError, &failure.to_string());
        }
    });
    ExitCode::SUCCESS
}

async fn play() -> Result<(), Failure> {
    let options = LaunchOptions {
        assets: AssetSource::default(),
        seed: 0,
        difficulty: Difficulty::default(),
        window_size: UVec2::ONE,
        max_fps: u32::MAX,
        overrides: SettingOverrides { difficulty: None, quality: None },
    };
    let library = options.assets.load()?;
    super::frame_loop(options, library, |game| Ok(Box::new(TitleScreen::new(game)?)), attend).await
}

fn attend(game: &mut Game, screen: &mut Box<dyn Screen>) {
    for event in page::events() {
        match event {
            Event::Touched => game.controls.set_active_device(InputDevice::Touch),
            Event::Interrupted => game.controls.window_minimized_event(),
            // Closing a flight saves it. If the browser brings the page back, it is at the title.
            Event::Leaving => {
                screen.close(game).ok();
                if let Transition::SwitchTo(title_screen) = TitleScreen::transition(game) {
                    *screen = title_screen;
                }
            }
            Event::Fullscreen(is_on) if is_on == game.settings.value.display.fullscreen => {}
            Event::Fullscreen(is_on) => {
                game.change_settings(|settings| settings.display.fullscreen = is_on)
            }
            Event::FullscreenRefused => {
                game.change_settings(|settings| settings.display.fullscreen = false);
                game.notify("The browser did not allow fullscreen.".to_owned());
            }
            Event::Dropped(paths) => {
                if let Err(failure) = open_dropped(&paths, game, screen) {
                    page::show(TextTarget::ErrorDialog, &failure.to_string());
                }
            }
        }
    }
}
