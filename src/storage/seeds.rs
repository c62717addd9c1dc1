//! Seeds for endless mode that come from the clock.

use chrono::Datelike;

use crate::platform::now;

/// Today's date in UTC, as in 20261225.
pub fn daily_seed() -> u64 {
    let today = now();
    u64::from(today.year_ce().1 * 10_000 + today.month() * 100 + today.day())
}

/// Short enough to tell a friend, and never a date.
pub fn random_seed() -> u64 {
    now().timestamp_subsec_micros().into()
}
