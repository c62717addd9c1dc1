//! Opens the window and runs the frame loop, which polls input, updates and draws the current
//! [`Screen`], and limits the frame rate.

#[cfg(target_family = "wasm")]
pub mod browser;
mod dropped_files;
mod idle_throttle;
mod window;
#[cfg(target_os = "linux")]
mod x11_drops;

use std::sync::Arc;
use std::time::Duration;

use glam::vec2;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, is_quit_requested, mouse_position, prevent_quit, show_mouse};
use macroquad::window::{next_frame, screen_height, screen_width};

pub use window::{WindowOptions, with_window};

use crate::content::AssetLibrary;
use crate::controls::Button;
use crate::failure::Failure;
use crate::platform::{Stopwatch, TerminationSignal, announce_to_screen_reader, sleep};
use crate::screens::{Game, LaunchOptions, Screen, Transition};
use dropped_files::DroppedFiles;
use idle_throttle::IdleThrottle;

/// The most time by which a screen advances in one frame. After a longer stall the game carries on
/// from where it was, instead of jumping ahead while the player cannot react.
const MAX_FRAME_SECONDS: f64 = 0.1;

/// Opens a window and shows screens until one quits or the window is closed, and then exits the
/// process. Like [`with_window`], it returns only if the window could not be used.
pub fn run(
    options: LaunchOptions,
    library: Arc<AssetLibrary>,
    create_first_screen: impl FnOnce(&mut Game) -> Result<Box<dyn Screen>, Failure> + 'static,
) -> Failure {
    #[cfg(windows)]
    crate::platform::windows::close_own_console();
    with_window(WindowOptions { size: options.window_size, vsync: true }, async {
        let mut dropped_files = DroppedFiles::listen();
        frame_loop(options, library, create_first_screen, |game, screen| {
            dropped_files.open(game, screen)
        })
        .await
    })
}

/// Runs frames until the game quits.
///
/// `handle_platform_events` is called in each frame, after input is polled, and may replace the
/// screen. It opens dropped files, and in a browser it handles the page's other events too.
async fn frame_loop(
    options: LaunchOptions,
    library: Arc<AssetLibrary>,
    create_first_screen: impl FnOnce(&mut Game) -> Result<Box<dyn Screen>, Failure>,
    mut handle_platform_events: impl FnMut(&mut Game, &mut Box<dyn Screen>),
) -> Result<(), Failure> {
    let min_frame_time = Duration::from_secs(1) / options.max_fps;
    let mut game = Game::new(options, library)?;
    let mut screen = create_first_screen(&mut game)?;
    let subscribers = InputSubscribers::register();
    let mut throttle = IdleThrottle::default();
    // The window's close button must not end the process before the screen has saved its work.
    prevent_quit();
    let termination_signal = TerminationSignal::catch();
    // This is the screen under one that has been opened with `Transition::Push`.
    let mut screen_below = None;
    // Window tests set this, and read the screen's summary from standard output in every frame.
    let is_tracing_screen = std::env::var_os("PHASEWING_TRACE_SCREEN").is_some();

    let mut frame_timer = Stopwatch::start();
    let mut is_pointer_visible = true;
    loop {
        let elapsed_seconds = frame_timer.elapsed().as_secs_f64();
        frame_timer = Stopwatch::start();

        poll_input(&mut game, &mut throttle, &subscribers, elapsed_seconds);
        handle_platform_events(&mut game, &mut screen);
        if is_pointer_visible != game.controls.is_pointer_in_use() {
            is_pointer_visible = game.controls.is_pointer_in_use();
            show_mouse(is_pointer_visible);
        }
        if game.controls.has_regained_focus() {
            game.reload_saves();
        }
        if game.reload_changed_assets(elapsed_seconds) {
            screen.reload(&mut game);
        }

        let transition = screen.update(&mut game, elapsed_seconds.min(MAX_FRAME_SECONDS));
        let should_quit = follow(transition, &mut game, &mut screen, &mut screen_below);
        let is_terminated = termination_signal.was_received();
        if is_terminated {
            screen.save_work(&mut game);
        }
        if should_quit || is_terminated {
            let close_result = screen.close(&mut game);
            let result = game.finish().and(close_result);
            if is_terminated {
                termination_signal.reraise();
            }
            return result;
        }

        game.renderer.begin_frame(elapsed_seconds);
        screen.draw(&mut game);
        game.show_touch_controls(screen.touch_keys());
        game.draw_notices(elapsed_seconds);
        announce_to_screen_reader(|| screen.summary());
        if is_tracing_screen {
            println!("{}", screen.summary());
        }
        next_frame().await;

        let work_time = frame_timer.elapsed();
        if let Some(idle_sleep) = throttle.sleep_after_frame(&*screen, work_time) {
            sleep(idle_sleep);
        } else {
            // Only frames at the full rate show what graphics quality the machine can keep up.
            if !screen.is_busy() {
                game.governor.record_frame(work_time.as_secs_f64());
            }
            sleep(min_frame_time.saturating_sub(work_time));
        }
    }
}

/// Changes `screen` as `transition` says. Returns whether the game should quit.
fn follow(
    transition: Transition,
    game: &mut Game,
    screen: &mut Box<dyn Screen>,
    screen_below: &mut Option<Box<dyn Screen>>,
) -> bool {
    let next_screen = match (transition, screen_below.take()) {
        (Transition::Stay, below) => {
            *screen_below = below;
            return is_quit_requested() && screen.on_quit_requested();
        }
        (Transition::Push(next_screen), _) => {
            *screen_below = Some(std::mem::replace(screen, next_screen));
            return false;
        }
        (Transition::SwitchTo(next_screen), _) | (Transition::Pop, Some(next_screen)) => {
            next_screen
        }
        (Transition::Quit, _) | (Transition::Pop, None) => return true,
    };
    // An error from closing a screen matters only as the exit status, when quitting.
    screen.close(game).ok();
    *screen = next_screen;
    false
}

/// The ids of macroquad's input queues. Reading a queue empties it, so each reader has its own.
struct InputSubscribers {
    throttle: usize,
    controls: usize,
}

impl InputSubscribers {
    fn register() -> Self {
        Self { throttle: register_input_subscriber(), controls: register_input_subscriber() }
    }
}

/// Passes this frame's input to the controls and the throttle, and handles the fullscreen key,
/// which works on every screen.
fn poll_input(
    game: &mut Game,
    throttle: &mut IdleThrottle,
    subscribers: &InputSubscribers,
    elapsed_seconds: f64,
) {
    throttle.advance(elapsed_seconds);
    repeat_all_miniquad_input(throttle, subscribers.throttle);

    game.controls.begin_frame(elapsed_seconds);
    game.controls
        .set_mouse_position(mouse_position().into(), vec2(screen_width(), screen_height()));
    repeat_all_miniquad_input(&mut game.controls, subscribers.controls);
    while let Some((pad, event)) = game.gamepads.next_event() {
        game.controls.handle_pad_event(pad, event);
    }
    // Gamepads send no window events, so the throttle learns of them through their menu commands.
    if !game.controls.menu_commands().is_empty() {
        throttle.record_input();
    }

    if game.controls.buttons_pressed().contains(&Button::Key(KeyCode::F11)) {
        let fullscreen = !game.settings.value.display.fullscreen;
        game.change_settings(move |settings| settings.display.fullscreen = fullscreen);
    }
}
