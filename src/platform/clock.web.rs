//! Time in a browser, from the page's clocks.

use std::time::Duration;

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};

use super::page;

/// Measures elapsed time by the browser's animation clock. That clock advances only between frames,
/// so each frame is timed as the display shows it.
pub struct Stopwatch {
    started_seconds: f64,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { started_seconds: page::frame_seconds() }
    }

    pub fn elapsed(&self) -> Duration {
        let seconds = page::frame_seconds() - self.started_seconds;
        Duration::try_from_secs_f64(seconds).unwrap_or_default()
    }
}

pub fn now() -> DateTime<Utc> {
    let microseconds = (page::unix_milliseconds() * 1000.0) as i64;
    DateTime::from_timestamp_micros(microseconds).unwrap_or_default()
}

/// Returns the date that it was at `time` in the player's time zone.
pub fn local_date(time: DateTime<Utc>) -> NaiveDate {
    let minutes_behind = page::minutes_behind_utc(time.timestamp_millis() as f64);
    let local_time = time.checked_sub_signed(TimeDelta::minutes(minutes_behind.into()));
    local_time.unwrap_or(time).date_naive()
}

/// Does nothing. A page cannot block, and need not, because the browser schedules the frames.
pub fn sleep(_: Duration) {}
