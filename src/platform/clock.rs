//! Time on a desktop, from the system's clocks.

use std::time::{Duration, Instant};

use chrono::{DateTime, Local, NaiveDate, Utc};

/// Measures elapsed time. The game uses it in place of [`Instant`], which panics in a browser.
pub struct Stopwatch {
    started: Instant,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { started: Instant::now() }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

pub fn now() -> DateTime<Utc> {
    Utc::now()
}

/// Returns the date that it was at `time` in the player's time zone.
pub fn local_date(time: DateTime<Utc>) -> NaiveDate {
    time.with_timezone(&Local).date_naive()
}

/// Blocks the thread. The frame loop uses this to limit the frame rate.
pub fn sleep(duration: Duration) {
    std::thread::sleep(duration);
}
