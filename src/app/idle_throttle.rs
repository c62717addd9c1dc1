//! Lowers the frame rate while the game is paused or left alone, so that it uses little CPU time.
//!
//! macroquad clears the window and swaps its buffers in every frame, so drawing cannot be skipped.
//! The frame loop sleeps between frames instead.

use std::time::Duration;

use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use crate::screens::Screen;

/// The player counts as inactive after this long without input.
const INACTIVE_AFTER_SECONDS: f64 = 1.0;
/// A sleep lasts this many times as long as the frame before it took, within the limits below, so
/// that slow and fast machines are busy for a similar fraction of the time.
const SLEEP_TO_WORK_RATIO: u32 = 12;
/// The shortest sleep. It is also the only one used while the player is active, so that a pause
/// menu stays responsive.
const MIN_SLEEP: Duration = Duration::from_millis(40);
/// The longest sleep on a still screen. A key press or a changed file can go unnoticed this long.
const MAX_SLEEP_WHEN_IDLE: Duration = Duration::from_millis(200);
/// The longest sleep while only a backdrop is moving and another window has the focus.
const MAX_SLEEP_WHEN_UNFOCUSED: Duration = Duration::from_millis(600);

/// Follows the player's activity through the window's events, and decides how long to sleep.
#[derive(Default)]
pub struct IdleThrottle {
    seconds_since_input: f64,
    /// This is also true of a minimised window, because miniquad sends the same event for both.
    is_unfocused: bool,
}

impl IdleThrottle {
    pub fn advance(&mut self, seconds: f64) {
        self.seconds_since_input += seconds;
    }

    pub fn record_input(&mut self) {
        self.seconds_since_input = 0.0;
    }

    /// Returns how long to sleep after a frame that took `work_time`, or `None` if `screen` needs
    /// the full frame rate.
    pub fn sleep_after_frame(&self, screen: &dyn Screen, work_time: Duration) -> Option<Duration> {
        let is_player_inactive = self.seconds_since_input > INACTIVE_AFTER_SECONDS;
        let max_sleep = if screen.is_idle() {
            if is_player_inactive { MAX_SLEEP_WHEN_IDLE } else { MIN_SLEEP }
        } else if is_player_inactive && self.is_unfocused && screen.is_only_backdrop() {
            MAX_SLEEP_WHEN_UNFOCUSED
        } else {
            return None;
        };
        Some((work_time * SLEEP_TO_WORK_RATIO).clamp(MIN_SLEEP, max_sleep))
    }

    /// Records input that shows that the window has the focus. The focus events alone are not
    /// enough: macOS reports that a moved window has lost the focus, and never that it has it back.
    fn record_focused_input(&mut self) {
        self.is_unfocused = false;
        self.record_input();
    }
}

impl EventHandler for IdleThrottle {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, _: f32, _: f32) {
        self.record_input();
    }

    fn mouse_wheel_event(&mut self, _: f32, _: f32) {
        self.record_input();
    }

    fn mouse_button_down_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.record_focused_input();
    }

    fn key_down_event(&mut self, _: KeyCode, _: KeyMods, _: bool) {
        self.record_focused_input();
    }

    fn window_minimized_event(&mut self) {
        self.is_unfocused = true;
    }

    fn window_restored_event(&mut self) {
        self.record_focused_input();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::screens::{Game, Transition};

    const PAUSE_MENU: StubScreen = StubScreen { is_idle: true, is_only_backdrop: false };
    const TITLE_SCREEN: StubScreen = StubScreen { is_idle: false, is_only_backdrop: true };
    const FLIGHT: StubScreen = StubScreen { is_idle: false, is_only_backdrop: false };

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

    /// Returns the sleep after a 30 ms frame of the pause menu, the title screen and a flight.
    fn sleeps_ms(throttle: &IdleThrottle) -> [Option<u128>; 3] {
        [PAUSE_MENU, TITLE_SCREEN, FLIGHT].map(|screen| {
            let sleep = throttle.sleep_after_frame(&screen, Duration::from_millis(30));
            sleep.map(|duration| duration.as_millis())
        })
    }

    #[test]
    fn a_pause_and_an_unfocused_title_screen_are_throttled_but_a_flight_never_is() {
        let mut throttle = IdleThrottle::default();
        assert_eq!(sleeps_ms(&throttle), [Some(40), None, None]);
        throttle.advance(2.0);
        assert_eq!(sleeps_ms(&throttle), [Some(200), None, None]);
        throttle.window_minimized_event();
        assert_eq!(sleeps_ms(&throttle), [Some(200), Some(360), None]);

        // A key press restores the focus, so the title screen is not throttled again afterwards.
        throttle.key_down_event(KeyCode::Down, KeyMods::default(), false);
        throttle.advance(0.5);
        assert_eq!(sleeps_ms(&throttle), [Some(40), None, None]);
        throttle.advance(2.0);
        assert_eq!(sleeps_ms(&throttle), [Some(200), None, None]);
    }
}
