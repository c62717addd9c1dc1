//! The window and the frame loop.

#[cfg(target_family = "wasm")]
pub mod browser;
mod idle_throttle;
mod window;

use std::sync::Arc;
use std::time::Duration;

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{
    KeyCode, is_quit_requested, mouse_position_local, prevent_quit, show_mouse,
};
use macroquad::window::next_frame;

pub use window::{WindowOptions, with_window};

use crate::content::AssetLibrary;
use crate::controls::Button;
use crate::failure::Failure;
use crate::platform::{Stopwatch, announce_to_screen_reader, sleep};
use crate::screens::{Game, LaunchOptions, Screen, Transition};
use idle_throttle::IdleThrottle;

/// After a stall, the game goes on from where it was. It never rushes to catch up.
const MAX_FRAME_SECONDS: f64 = 0.1;

/// Shows screens until one quits or the window is closed. It returns only if no window can be opened.
pub fn run(
    options: LaunchOptions,
    library: Arc<AssetLibrary>,
    first: impl FnOnce(&mut Game) -> Result<Box<dyn Screen>, Failure> + 'static,
) -> Failure {
    with_window(
        WindowOptions { size: options.window_size, vsync: true },
        frame_loop(options, library, first, |_, _| {}),
    )
}

/// `attend` is called in each frame, for what happens around the window. It may change the screen.
async fn frame_loop(
    options: LaunchOptions,
    library: Arc<AssetLibrary>,
    first: impl FnOnce(&mut Game) -> Result<Box<dyn Screen>, Failure>,
    attend: fn(&mut Game, &mut Box<dyn Screen>),
) -> Result<(), Failure> {
    let shortest_frame = Duration::from_secs(1) / options.max_fps;
    let mut game = Game::new(options, library)?;
    let mut screen = first(&mut game)?;
    let (events, mut rest) =
        ([register_input_subscriber(), register_input_subscriber()], IdleThrottle::default());
    prevent_quit();
    // Window tests set this, and read the screen's summary from standard output in every frame.
    let is_tracing_screen = std::env::var_os("PHASEWING_TRACE_SCREEN").is_some();

    let (mut frame, mut shows_pointer) = (Stopwatch::start(), true);
    loop {
        let seconds = std::mem::replace(&mut frame, Stopwatch::start()).elapsed().as_secs_f64();
        poll_input(&mut game, &mut rest, events, seconds);
        attend(&mut game, &mut screen);
        if std::mem::replace(&mut shows_pointer, game.controls.is_pointer_in_use()) != shows_pointer
        {
            show_mouse(shows_pointer);
        }
        if game.reload_changed_files(seconds) {
            screen.reload(&mut game);
        }
        match screen.update(&mut game, seconds.min(MAX_FRAME_SECONDS)) {
            Transition::Stay if !is_quit_requested() || !screen.on_quit_requested() => {}
            Transition::SwitchTo(next) => {
                std::mem::replace(&mut screen, next).close(&mut game).ok();
            }
            Transition::Stay | Transition::Quit => {
                let result = screen.close(&mut game);
                return game.finish().and(result);
            }
        }
        game.renderer.begin_frame(seconds);
        screen.draw(&mut game);
        game.show_touch_keys(screen.touch_keys());
        game.draw_notices(seconds);
        announce_to_screen_reader(|| screen.summary());
        if is_tracing_screen {
            println!("{}", screen.summary());
        }
        next_frame().await;

        let worked = frame.elapsed();
        if let Some(length) = rest.sleep_after_frame(&*screen, worked) {
            sleep(length);
        } else {
            game.governor.record_frame(worked.as_secs_f64());
            sleep(shortest_frame.saturating_sub(worked));
        }
    }
}

/// `events` are two subscriptions to the window's.
fn poll_input(game: &mut Game, rest: &mut IdleThrottle, events: [usize; 2], seconds: f64) {
    rest.advance(seconds);
    repeat_all_miniquad_input(rest, events[0]);
    game.controls.begin_frame(seconds);
    game.controls.set_mouse_position(mouse_position_local());
    repeat_all_miniquad_input(&mut game.controls, events[1]);
    while let Some((pad, event)) = game.pads.next_event() {
        game.controls.handle_pad_event(pad, event);
    }
    if !game.controls.menu_commands().is_empty() {
        rest.note_input();
    }
    if game.controls.buttons_pressed().contains(&Button::Key(KeyCode::F11)) {
        let fullscreen = !game.settings.value.display.fullscreen;
        game.change_settings(|settings| settings.display.fullscreen = fullscreen);
    }
}
