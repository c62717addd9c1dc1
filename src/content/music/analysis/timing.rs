//! Turns a song's beats into the numbers that a level's file gives them by.

use super::SongAnalysis;
use crate::content::TempoMap;
use crate::content::format::{MAX_BPM, MIN_BPM};

/// A tempo is written with as few decimals as keep the end of its stretch within this time.
const TOLERANCE_SECONDS: f64 = 0.0015;
const MAX_DECIMALS: i32 = 5;
const OFFSET_DECIMALS: i32 = 3;

pub struct SongTiming {
    pub tempo: TempoMap,
    /// The level's `music_offset`, in beats.
    pub offset: f64,
}

impl SongAnalysis {
    pub fn timing(&self) -> SongTiming {
        let length = self.length() as f64;
        let changes = self.grid.tempo_changes();
        let ends = changes.filter(|beat| *beat < length).chain([length]);

        // Each tempo aims at the true time of its last beat, so that roundings do not add up.
        let mut stretches = Vec::new();
        let (mut start, mut start_seconds) = (0.0, self.grid.seconds_at(0.0));
        for end in ends {
            let seconds = self.grid.seconds_at(end) - start_seconds;
            let exact = (60.0 * (end - start) / seconds).clamp(MIN_BPM, MAX_BPM);
            let seconds_at = |bpm: f64| 60.0 * (end - start) / bpm;
            let bpm = (0..MAX_DECIMALS)
                .map(|decimals| rounded(exact, decimals))
                .find(|bpm| (seconds_at(*bpm) - seconds).abs() < TOLERANCE_SECONDS)
                .unwrap_or(rounded(exact, MAX_DECIMALS));
            stretches.push((start, bpm));
            start_seconds += seconds_at(bpm);
            start = end;
        }
        stretches.dedup_by_key(|(_, bpm)| *bpm);

        let (_, bpm) = stretches.remove(0);
        let offset = rounded(self.grid.seconds_at(0.0) * bpm / 60.0, OFFSET_DECIMALS);
        SongTiming { tempo: TempoMap::new(bpm, stretches), offset }
    }
}

/// Adding 0 turns -0 into 0, which is tidier in a file.
fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = libm::pow(10.0, decimals.into());
    (number * scale).round() / scale + 0.0
}
