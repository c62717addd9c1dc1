//! Sleeps between frames that nobody is waiting for, so that a game left alone spins no core.
//!
//! macroquad clears and swaps the window in every frame, so a frame cannot be skipped, only put off.

use std::time::Duration;

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use crate::screens::Screen;

/// After this long with no input, the player is taken to have stopped.
const INACTIVE_AFTER_SECONDS: f64 = 1.0;
/// A rest is this many times as long as its frame's work, within the limits below.
const SLEEP_TO_WORK_RATIO: u32 = 12;
const MIN_SLEEP: Duration = Duration::from_millis(40);
/// The next key, or the next save of a watched file, waits for as long as these.
const MAX_SLEEP_WHEN_IDLE: Duration = Duration::from_millis(200);
const MAX_SLEEP_WHEN_UNFOCUSED: Duration = Duration::from_millis(600);

#[derive(Default)]
pub struct IdleThrottle {
    seconds_since_input: f64,
    /// miniquad does not tell a minimised window from one that has only lost the focus.
    is_unfocused: bool,
}

impl IdleThrottle {
    pub fn advance(&mut self, seconds: f64) {
        self.seconds_since_input += seconds;
    }

    pub fn note_input(&mut self) {
        self.seconds_since_input = 0.0;
    }

    /// None if the screen should be drawn at the full rate.
    pub fn sleep_after_frame(&self, screen: &dyn Screen, worked: Duration) -> Option<Duration> {
        let longest = match (screen.is_idle(), self.seconds_since_input > INACTIVE_AFTER_SECONDS) {
            (true, false) => MIN_SLEEP,
            (true, true) => MAX_SLEEP_WHEN_IDLE,
            (false, true) if self.is_unfocused && screen.is_only_backdrop() => {
                MAX_SLEEP_WHEN_UNFOCUSED
            }
            (false, _) => return None,
        };
        Some((worked * SLEEP_TO_WORK_RATIO).clamp(MIN_SLEEP, longest))
    }
}

impl EventHandler for IdleThrottle {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, _: f32, _: f32) {
        self.note_input();
    }

    fn mouse_wheel_event(&mut self, _: f32, _: f32) {
        self.note_input();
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
    use crate::screens::{Game, Transition};

    struct StubScreen {
        is_idle: bool,
        is_only_backdrop: bool,
    }

    impl Screen for StubScreen {
        fn update(&mut self, _: &mut Game, _: f64) -> Transition {
            Transition::Stay
        }

        fn draw(&mut self, _: &mut Game) {}

        fn reload(&mut self, _: &mut Game) {}

        fn summary(&self) -> String {
            String::new()
        }

        fn is_idle(&self) -> bool {
            self.is_idle
        }

        fn is_only_backdrop(&self) -> bool {
            self.is_only_backdrop
        }
    }

    #[test]
    fn a_pause_and_a_title_left_alone_rest_and_a_flight_never_does() {
        let screens = [(true, false), (false, true), (false, false)];
        let rests = |rest: &IdleThrottle| {
            let after = |(is_idle, only_waits)| {
                rest.sleep_after_frame(
                    &StubScreen { is_idle, is_only_backdrop: only_waits },
                    Duration::from_millis(30),
                )
            };
            screens.map(|screen| after(screen).map(|rest| rest.as_millis()))
        };
        let mut rest = IdleThrottle::default();
        assert_eq!(rests(&rest), [Some(40), None, None]);
        rest.advance(2.0);
        assert_eq!(rests(&rest), [Some(200), None, None]);
        rest.window_minimized_event();
        assert_eq!(rests(&rest), [Some(200), Some(360), None]);
        rest.key_down_event(KeyCode::Down, KeyMods::default(), false);
        rest.advance(0.5);
        assert_eq!(rests(&rest), [Some(40), None, None]);
        rest.advance(2.0);
        assert_eq!(rests(&rest), [Some(200), None, None]);
    }
}
