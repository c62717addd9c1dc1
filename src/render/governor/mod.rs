//! The `auto` quality setting: finds the best picture that keeps up with the display.
//!
//! The governor moves along a ladder of small steps, and judges each by its measured frame time.
//! Two things make that harder than it sounds.
//!
//! - With vsync, a small step may gain nothing until the next one crosses a refresh. And a display
//!   that refreshes at 30 Hz looks just like a slow GPU. So the governor keeps stepping down until
//!   frames are quick enough. If they never are, it returns to the last step that gained anything,
//!   and takes that frame time as the best that this machine can do.
//! - With vsync, a quick frame says nothing about the time to spare. So the only way to climb is to
//!   try. Each time that a climb has to be taken back, the next one waits twice as long.

mod frame_timer;
#[cfg(test)]
mod tests;

use super::{Quality, RenderSettings};
use frame_timer::{FrameTimer, Measurement};

/// From the best picture to the cheapest.
const LADDER: [RenderSettings; 11] = [
    RenderSettings::new(Quality::High, 1.0),
    RenderSettings::new(Quality::High, 0.92),
    RenderSettings::new(Quality::High, 0.84),
    RenderSettings::new(Quality::Medium, 0.77),
    RenderSettings::new(Quality::Medium, 0.7),
    RenderSettings::new(Quality::Medium, 0.63),
    RenderSettings::new(Quality::Low, 0.56),
    RenderSettings::new(Quality::Low, 0.5),
    // These only differ on a large display, because a scene has a minimum number of rows.
    RenderSettings::new(Quality::Low, 0.44),
    RenderSettings::new(Quality::Low, 0.39),
    RenderSettings::new(Quality::Low, 0.34),
];
const CHEAPEST_STEP: usize = LADDER.len() - 1;

/// miniquad does not report the display's rate, so this is assumed until a faster one is seen.
const USUAL_REFRESH_RATE: f64 = 60.0;
/// Frames that hold one of these rates closely, for a few measurements in a row, are following the
/// display. Any other quick frames just have no vsync.
const FAST_REFRESH_RATES: [f64; 7] = [75.0, 90.0, 100.0, 120.0, 144.0, 165.0, 240.0];
const REFRESH_RATE_TOLERANCE: f64 = 0.015;
const MEASUREMENTS_TO_TRUST_A_RATE: u32 = 4;

/// Frames are too slow when they take this many times as long as the target.
const TOO_SLOW: f64 = 1.06;
/// A step has gained something if its frames take under this fraction of the best time so far.
const GAIN: f64 = 0.95;
/// When frames take under this fraction of a slow target, whatever held them back has gone.
const MUCH_QUICKER: f64 = 0.8;

/// How long frames must keep up before the first attempt to climb, and at most before any later
/// one.
const FIRST_CLIMB_DELAY_SECONDS: f64 = 4.0;
const MAX_CLIMB_DELAY_SECONDS: f64 = 256.0;
/// After a climb has held for this long, the next step up is tried.
const CLIMB_TRIAL_SECONDS: f64 = 2.0;

#[derive(Clone, Copy)]
enum State {
    /// Frames have kept up for this many seconds.
    Holding { seconds: f64 },
    /// Frames are too slow. `best_step` is the last that gained anything, with its frame time.
    Descending { best_step: usize, best_frame_seconds: f64 },
    /// A better step has been on trial for this many seconds.
    Climbing { seconds: f64 },
}

pub struct QualityGovernor {
    /// The player's own choice, which turns the governor off.
    fixed: Option<Quality>,
    /// An index into [`LADDER`].
    step: usize,
    state: State,
    timer: FrameTimer,
    /// The time between refreshes of the display, as far as it is known.
    refresh_seconds: f64,
    /// The game's own cap on its frame rate, as a frame time.
    min_frame_seconds: f64,
    /// A slower frame time that no step could improve on, if one has been found.
    accepted_frame_seconds: Option<f64>,
    /// A fast refresh rate that the latest measurements match, and how many of them do.
    suspected_rate: Option<(f64, u32)>,
    climb_delay_seconds: f64,
    /// Whether the picture has been raised since it was last lowered.
    has_climbed: bool,
}

impl QualityGovernor {
    /// With no `fixed` quality, it starts from the best picture. `max_fps` is the game's own cap.
    pub fn new(fixed: Option<Quality>, max_fps: u32) -> Self {
        Self {
            fixed,
            step: 0,
            state: State::Holding { seconds: 0.0 },
            timer: FrameTimer::default(),
            refresh_seconds: 1.0 / USUAL_REFRESH_RATE,
            min_frame_seconds: 1.0 / f64::from(max_fps),
            accepted_frame_seconds: None,
            suspected_rate: None,
            climb_delay_seconds: FIRST_CLIMB_DELAY_SECONDS,
            has_climbed: false,
        }
    }

    /// What to draw the next frame with.
    pub fn settings(&self) -> RenderSettings {
        self.fixed.map_or(LADDER[self.step], RenderSettings::from)
    }

    /// Takes in how long a frame took, with the wait for vsync but without any sleep of the game's.
    pub fn record_frame(&mut self, seconds: f64) {
        if self.fixed.is_none()
            && let Some(measurement) = self.timer.record(seconds)
        {
            self.learn_frame_rate(measurement.frame_seconds);
            self.state = self.next_state(measurement);
        }
    }

    fn target_seconds(&self) -> f64 {
        self.accepted_frame_seconds.unwrap_or(self.refresh_seconds).max(self.min_frame_seconds)
    }

    /// Notices when frames can be quicker than the target says.
    fn learn_frame_rate(&mut self, frame_seconds: f64) {
        if self.accepted_frame_seconds.is_some_and(|slow| frame_seconds < slow * MUCH_QUICKER) {
            self.accepted_frame_seconds = Some(frame_seconds.max(self.refresh_seconds));
        }

        let matching_rate = FAST_REFRESH_RATES
            .into_iter()
            .find(|rate| (frame_seconds * rate - 1.0).abs() < REFRESH_RATE_TOLERANCE);
        self.suspected_rate = matching_rate.map(|rate| match self.suspected_rate {
            Some((suspected, count)) if suspected == rate => (rate, count + 1),
            _ => (rate, 1),
        });
        if let Some((rate, MEASUREMENTS_TO_TRUST_A_RATE)) = self.suspected_rate {
            self.refresh_seconds = self.refresh_seconds.min(1.0 / rate);
        }
    }

    fn next_state(&mut self, measurement: Measurement) -> State {
        let Measurement { frame_seconds, duration } = measurement;
        let keeps_up = frame_seconds <= self.target_seconds() * TOO_SLOW;

        match (self.state, keeps_up) {
            (State::Holding { seconds }, true) if seconds >= self.climb_delay_seconds => {
                self.climb()
            }
            (State::Holding { seconds }, true) => State::Holding { seconds: seconds + duration },
            (State::Holding { .. }, false) => {
                self.delay_next_climb();
                self.descend(self.step, frame_seconds)
            }

            (State::Descending { .. }, true) => State::Holding { seconds: 0.0 },
            (State::Descending { best_step, best_frame_seconds }, false) => {
                if frame_seconds < best_frame_seconds * GAIN {
                    self.descend(self.step, frame_seconds)
                } else {
                    self.descend(best_step, best_frame_seconds)
                }
            }

            (State::Climbing { seconds }, true) if seconds >= CLIMB_TRIAL_SECONDS => self.climb(),
            (State::Climbing { seconds }, true) => State::Climbing { seconds: seconds + duration },
            (State::Climbing { .. }, false) => {
                self.delay_next_climb();
                self.move_to(self.step + 1);
                State::Holding { seconds: 0.0 }
            }
        }
    }

    fn climb(&mut self) -> State {
        if self.step == 0 {
            return State::Holding { seconds: 0.0 };
        }
        self.move_to(self.step - 1);
        self.has_climbed = true;
        State::Climbing { seconds: 0.0 }
    }

    /// Tries the next cheaper step. If there is none, it undoes the steps that gained nothing.
    fn descend(&mut self, best_step: usize, best_frame_seconds: f64) -> State {
        if self.step < CHEAPEST_STEP {
            self.move_to(self.step + 1);
            return State::Descending { best_step, best_frame_seconds };
        }
        self.move_to(best_step);
        self.accepted_frame_seconds = Some(best_frame_seconds);
        State::Holding { seconds: 0.0 }
    }

    /// Called when frames turn slow. If that undoes a climb, the next is put off for longer.
    fn delay_next_climb(&mut self) {
        if std::mem::take(&mut self.has_climbed) {
            self.climb_delay_seconds =
                (self.climb_delay_seconds * 2.0).min(MAX_CLIMB_DELAY_SECONDS);
        }
    }

    fn move_to(&mut self, step: usize) {
        self.step = step;
        self.timer = FrameTimer::default();
    }
}
