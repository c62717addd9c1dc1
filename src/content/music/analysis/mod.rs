//! Works out a recording's beats, bars, key and sections.
//!
//! [`FeatureExtractor`] measures the sound as it is decoded, and all else is found from those
//! measurements. docs/songs.md describes the method, and says how often it is right.

mod beat_grid;
mod beat_level;
mod comb;
mod features;
mod grid_fit;
mod key;
mod meter;
mod onsets;
mod sections;
mod spectrum;
mod tempo;
mod tempogram;
#[cfg(test)]
mod tests;
mod timing;
mod tracker;

pub use beat_grid::BeatGrid;
pub use features::{FRAME_RATE, FeatureExtractor, FeatureFrame, SongFeatures};
pub use key::SongKey;
pub use onsets::{Onset, best_by, mean};
pub use sections::SongSection;
pub use timing::SongTiming;

use meter::Meter;
use sections::SectionFinder;
use tempo::RhythmCurves;

/// A song with no beat of its own is measured in beats of this tempo.
const FREE_TIME_BPM: f64 = 100.0;
/// A slower song is counted in half beats, because the game's guns and walls keep time in beats.
const MIN_BPM: f64 = 78.0;

#[derive(Clone, Debug)]
pub struct SongAnalysis {
    /// Beat 0 starts the bar in which the sound starts, so it can come before the file does.
    pub grid: BeatGrid,
    /// If this is false, the song has no steady beat, and the grid is only a ruler.
    pub has_beat: bool,
    /// This is 3 or 4.
    pub beats_per_bar: i64,
    pub key: SongKey,
    /// These follow one another from beat 0 to the end of the sound. There is at least one.
    pub sections: Vec<SongSection>,
    pub onsets: Vec<Onset>,
}

impl SongAnalysis {
    /// Returns `None` if the song is silent.
    pub fn new(features: &SongFeatures) -> Option<Self> {
        let audible = features.audible_seconds()?;
        let curves = RhythmCurves::new(features);
        let found = tempo::find_beats(features, &curves, &audible);
        let has_beat = found.is_some();
        let (mut grid, meter) = match found {
            Some(mut grid) => {
                let mean_bpm =
                    60.0 * grid.beats_in(&audible).count() as f64 / (audible.end - audible.start);
                if mean_bpm < MIN_BPM {
                    grid.double_tempo();
                }
                let meter = meter::find_meter(features, &curves, &grid, &audible);
                (grid, meter)
            }
            None => (
                BeatGrid::steady(audible.start, 60.0 / FREE_TIME_BPM, &audible),
                Meter { beats_per_bar: 4, first_downbeat: 0 },
            ),
        };
        let Meter { beats_per_bar, first_downbeat } = meter;
        grid.start_at(first_downbeat);

        let onsets = curves.weighted.onsets();
        let bar_count = (grid.beat_at(audible.end) / beats_per_bar as f64).round().max(1.0);
        let finder = SectionFinder {
            features,
            curves: &curves,
            onsets: &onsets,
            grid: &grid,
            beats_per_bar,
        };
        let sections = finder.find(bar_count as usize);
        let key = SongKey::of(&features.chroma_in(audible));
        Some(Self { grid, has_beat, beats_per_bar, key, sections, onsets })
    }

    /// Returns the beat at which the last section ends.
    pub fn length(&self) -> i64 {
        self.sections.last().map_or(0, |section| section.beats.end)
    }
}
