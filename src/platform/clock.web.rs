//! The browser's clocks.

use std::time::Duration;

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};

use super::page;

/// It moves only between frames, so each frame is timed as the display shows it.
pub struct Stopwatch(f64);

impl Stopwatch {
    pub fn start() -> Self {
        Self(page::frame_seconds())
    }

    pub fn elapsed(&self) -> Duration {
        Duration::try_from_secs_f64(page::frame_seconds() - self.0).unwrap_or_default()
    }
}

pub fn now() -> DateTime<Utc> {
    DateTime::from_timestamp_micros((page::unix_milliseconds() * 1000.0) as i64).unwrap_or_default()
}

pub fn local_day(time: DateTime<Utc>) -> NaiveDate {
    let behind =
        TimeDelta::minutes(page::minutes_behind_utc(time.timestamp_millis() as f64).into());
    time.checked_sub_signed(behind).unwrap_or(time).date_naive()
}

/// A page cannot wait, and has no need to: the browser says when a frame is due.
pub fn sleep(_: Duration) {}
