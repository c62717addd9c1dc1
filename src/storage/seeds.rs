//! Makes seeds for endless mode from the clock.

use chrono::Datelike;

use crate::platform::now;

/// Returns the seed of the daily run, which is today's date in UTC as a number, such as 20261225.
pub fn daily_seed() -> u64 {
    let today = now();
    let (_, year) = today.year_ce();
    u64::from(year * 10_000 + today.month() * 100 + today.day())
}

/// Returns an arbitrary seed, taken from the clock's microseconds. It is short enough to share with
/// a friend, and too small ever to be a daily seed.
pub fn random_seed() -> u64 {
    now().timestamp_subsec_micros().into()
}
