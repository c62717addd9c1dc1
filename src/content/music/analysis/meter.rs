//! Finds how many beats make a bar, and which of them is the first.

use std::ops::Range;

use super::beat_grid::BeatGrid;
use super::features::SongFeatures;
use super::key::correlation;
use super::onsets::{best_by, mean};
use super::tempo::RhythmCurves;

/// Far more music is in four than in three, so a bar of three must fit this many times better.
const THREE_TIME_HANDICAP: f32 = 1.6;
/// Most songs start on the first beat of a bar. This decides where nothing else does.
const FIRST_SOUND_BONUS: f32 = 0.15;

pub struct Meter {
    pub beats_per_bar: i64,
    /// The first beat of the bar in which the song's sound starts.
    pub first_downbeat: i64,
}

/// Chords change, kick drums land and new instruments come in on the first beat of a bar.
pub fn find_meter(
    features: &SongFeatures,
    curves: &RhythmCurves,
    grid: &BeatGrid,
    audible: &Range<f64>,
) -> Meter {
    /// A sound may start this far ahead of its beat.
    const EARLY_BEATS: f64 = 0.2;
    let first_beat = (grid.beat_at(audible.start) + EARLY_BEATS).floor() as i64;
    let beats = first_beat..grid.beats_in(audible).end;
    let seconds = |from: f64, to: f64| grid.seconds_at(from)..grid.seconds_at(to);
    let level = |from: f64, to: f64| {
        mean(features.frames_in(seconds(from, to)).iter().map(|frame| frame.level().sqrt()))
    };
    let standard_scores = |measure: &dyn Fn(f64) -> f32, min_deviation: f32| -> Vec<f32> {
        let values: Vec<f32> = beats.clone().map(|beat| measure(beat as f64)).collect();
        let average = mean(values.iter().copied());
        let deviation = mean(values.iter().map(|it| (it - average) * (it - average))).sqrt();
        values.iter().map(|it| (it - average) / deviation.max(min_deviation)).collect()
    };

    let swell = |beat: f64| (level(beat, beat + 2.0) - level(beat - 2.0, beat)).max(0.0);
    let chord_changes = standard_scores(&|beat| chord_change(features, grid, beat, 2.0), 0.1);
    let kicks = standard_scores(&|beat| curves.kick.peak_near(grid.seconds_at(beat)), 1.0);
    let swells = standard_scores(&swell, 0.01);

    let fit = |&(beats_per_bar, phase): &(usize, usize)| {
        let downbeats = (phase..kicks.len()).step_by(beats_per_bar);
        let evidence =
            mean(downbeats.map(|it| chord_changes[it] + 0.5 * kicks[it] + 0.5 * swells[it]));
        let bonus = if phase == 0 { FIRST_SOUND_BONUS } else { 0.0 };
        (evidence + bonus) / if beats_per_bar == 3 { THREE_TIME_HANDICAP } else { 1.0 }
    };
    let meters = [4, 3].into_iter().flat_map(|beats| (0..beats).map(move |phase| (beats, phase)));
    let (beats_per_bar, phase) = best_by(meters, fit).unwrap_or((4, 0));
    let pickup_beats = (beats_per_bar - phase) % beats_per_bar;
    Meter { beats_per_bar: beats_per_bar as i64, first_downbeat: first_beat - pickup_beats as i64 }
}

/// Returns how much the notes of the `reach` beats after `beat` differ from those before it. It is
/// 0 for the same notes, and about 1 for unrelated ones.
pub fn chord_change(features: &SongFeatures, grid: &BeatGrid, beat: f64, reach: f64) -> f32 {
    let [before, now, after] = [beat - reach, beat, beat + reach].map(|it| grid.seconds_at(it));
    1.0 - correlation(&features.chroma_in(before..now), &features.chroma_in(now..after))
}
