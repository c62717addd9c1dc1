//! The system's clocks.

use std::time::{Duration, Instant};

use chrono::{DateTime, Local, NaiveDate, Utc};

pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}

pub fn now() -> DateTime<Utc> {
    Utc::now()
}

pub fn local_date(time: DateTime<Utc>) -> NaiveDate {
    time.with_timezone(&Local).date_naive()
}

/// Puts off the next frame.
pub fn sleep(time: Duration) {
    std::thread::sleep(time);
}
