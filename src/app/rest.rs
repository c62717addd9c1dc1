//! Sleeps between frames that nobody is waiting for, so that a game left alone spins no core.
//!
//! macroquad clears and swaps the window in every frame, so a frame cannot be skipped, only put off.

use std::time::Duration;

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use crate::screens::Screen;

/// After this long with no input, the player is taken to have stopped.
const QUIET_SECONDS: f64 = 1.0;
/// A rest is this many times as long as its frame's work, within the limits below.
const REST_TO_WORK: u32 = 12;
const SHORTEST: Duration = Duration::from_millis(40);
/// The next key, or the next save of a watched file, waits for as long as these.
const LONGEST_WHEN_STILL: Duration = Duration::from_millis(200);
const LONGEST_WHEN_AWAY: Duration = Duration::from_millis(600);

#[derive(Default)]
pub struct Rest {
    quiet_seconds: f64,
    /// miniquad does not tell a minimised window from one that has only lost the focus.
    is_unfocused: bool,
}

impl Rest {
    pub fn pass_time(&mut self, seconds: f64) {
        self.quiet_seconds += seconds;
    }

    pub fn wake(&mut self) {
        self.quiet_seconds = 0.0;
    }

    /// None if the screen should be drawn at the full rate.
    pub fn after(&self, screen: &dyn Screen, worked: Duration) -> Option<Duration> {
        let longest = match (screen.is_idle(), self.quiet_seconds > QUIET_SECONDS) {
            (true, false) => SHORTEST,
            (true, true) => LONGEST_WHEN_STILL,
            (false, true) if self.is_unfocused && screen.only_waits() => LONGEST_WHEN_AWAY,
            (false, _) => return None,
        };
        Some((worked * REST_TO_WORK).clamp(SHORTEST, longest))
    }
}

impl EventHandler for Rest {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, _: f32, _: f32) {
        self.wake();
    }

    fn mouse_wheel_event(&mut self, _: f32, _: f32) {
        self.wake();
    }

    /// A press proves the focus. macOS reports a moved window as losing it, and never as getting it back.
    fn mouse_button_down_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.window_restored_event();
    }

    fn key_down_event(&mut self, _: KeyCode, _: KeyMods, _: bool) {
        self.window_restored_event();
    }

    fn window_minimized_event(&mut self) {
        self.is_unfocused = true;
    }

    fn window_restored_event(&mut self) {
        *self = Self::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::screens::{Game, Step};

    struct Stub {
        is_idle: bool,
        only_waits: bool,
    }

    impl Screen for Stub {
        fn update(&mut self, _: &mut Game, _: f64) -> Step {
            Step::Stay
        }

        fn draw(&mut self, _: &mut Game) {}

        fn reload(&mut self, _: &mut Game) {}

        fn summary(&self) -> String {
            String::new()
        }

        fn is_idle(&self) -> bool {
            self.is_idle
        }

        fn only_waits(&self) -> bool {
            self.only_waits
        }
    }

    #[test]
    fn a_pause_and_a_title_left_alone_rest_and_a_flight_never_does() {
        let screens = [(true, false), (false, true), (false, false)];
        let rests = |rest: &Rest| {
            let after = |(is_idle, only_waits)| {
                rest.after(&Stub { is_idle, only_waits }, Duration::from_millis(30))
            };
            screens.map(|screen| after(screen).map(|rest| rest.as_millis()))
        };
        let mut rest = Rest::default();
        assert_eq!(rests(&rest), [Some(40), None, None]);
        rest.pass_time(2.0);
        assert_eq!(rests(&rest), [Some(200), None, None]);
        rest.window_minimized_event();
        assert_eq!(rests(&rest), [Some(200), Some(360), None]);
        rest.key_down_event(KeyCode::Down, KeyMods::default(), false);
        rest.pass_time(0.5);
        assert_eq!(rests(&rest), [Some(40), None, None]);
        rest.pass_time(2.0);
        assert_eq!(rests(&rest), [Some(200), None, None]);
    }
}
