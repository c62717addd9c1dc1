//! The window and the frame loop.

mod window;

use std::sync::Arc;
use std::time::{Duration, Instant};

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::window::next_frame;

pub use window::{WindowOptions, with_window};

use crate::content::Library;
use crate::failure::Failure;
use crate::screens::{Game, Options, Screen, Step};

/// After a stall, the game goes on from where it was. It never rushes to catch up.
const LONGEST_FRAME: f64 = 0.1;
/// A screen on which nothing moves rests for this long after each frame.
const IDLE_REST: Duration = Duration::from_millis(40);

/// Shows screens until one quits or the window is closed. It returns only if no window can be opened.
pub fn run(
    options: Options,
    library: Arc<Library>,
    first: impl FnOnce(&mut Game) -> Result<Box<dyn Screen>, Failure> + 'static,
) -> Failure {
    let shortest_frame = Duration::from_secs(1) / options.max_fps;
    with_window(WindowOptions { size: options.size, vsync: true }, async move {
        let mut game = Game::new(options, library)?;
        let mut screen = first(&mut game)?;
        let events = register_input_subscriber();
        prevent_quit();

        let mut last = Instant::now();
        loop {
            let started = Instant::now();
            let seconds = (started - std::mem::replace(&mut last, started)).as_secs_f64();
            game.controls.begin_frame();
            repeat_all_miniquad_input(&mut game.controls, events);
            if game.reload_changed_files(seconds) {
                screen.reload(&mut game);
            }
            match screen.update(&mut game, seconds.min(LONGEST_FRAME)) {
                Step::Stay if !is_quit_requested() => {}
                Step::Go(next) => {
                    std::mem::replace(&mut screen, next).close(&mut game).ok();
                }
                Step::Stay | Step::Quit => {
                    let result = screen.close(&mut game);
                    return game.finish().and(result);
                }
            }
            screen.draw(&mut game);
            game.draw_notices(seconds);
            next_frame().await;

            let worked = started.elapsed();
            if screen.is_idle() {
                std::thread::sleep(IDLE_REST);
            } else {
                game.governor.record(worked.as_secs_f64());
                std::thread::sleep(shortest_frame.saturating_sub(worked));
            }
        }
    })
}
