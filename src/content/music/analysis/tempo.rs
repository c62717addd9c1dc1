//! Finds a song's beats. It tries a steady tempo and a changing one, and keeps the steady one
//! unless the music plainly leaves it.

use std::ops::Range;

use super::beat_grid::BeatGrid;
use super::features::{FRAME_RATE, SongFeatures};
use super::grid_fit::{TrackedBeat, fit_grid};
use super::meter::chord_change;
use super::onsets::{AttackCurve, OnsetCurve, mean};
use super::tempogram::Tempogram;
use super::{beat_level, comb, tracker};

/// The two grids are compared in blocks of this many beats.
const BLOCK_BEATS: usize = 16;
/// A block has a clear beat if onsets on its beats are this many times the mean of the curve.
const CLEAR_CONTRAST: f32 = 3.0;
/// A tracked beat agrees with the steady grid if it is this near to one of its subdivisions.
const AGREEMENT_SECONDS: f64 = 0.025;
/// The steady grid is given up only if the onsets on its beats are weaker than these fractions of
/// those on the tracked beats. The second applies where the two grids' tempos are related, as 120
/// and 160 are, because a syncopation is then the likelier cause.
const MAX_ADRIFT_STRENGTH: f32 = 0.8;
const MAX_MISSING_STRENGTH: f32 = 0.55;
/// A song whose [`Tempogram::clarity`] is below this has no beat.
const MIN_CLARITY: f32 = 0.13;
/// A tracked beat is moved to the sharpest attack within this time.
const ATTACK_REACH_SECONDS: f64 = 0.012;
/// An onset of this strength gives a beat's time its full weight.
const FULL_WEIGHT_STRENGTH: f32 = 3.0;
const MIN_WEIGHT: f32 = 0.02;

/// The curves of a song's onsets that the beat and the bar are found from.
pub struct RhythmCurves {
    /// Every note counts alike in this one.
    pub any: OnsetCurve,
    /// Loud and low notes count most in this one, so hi-hats between the beats do not mislead it.
    pub weighted: OnsetCurve,
    pub kick: OnsetCurve,
}

impl RhythmCurves {
    pub fn new(features: &SongFeatures) -> Self {
        let any = OnsetCurve::new(features, |frame| frame.flux);
        let accent = OnsetCurve::new(features, |frame| frame.accent);
        let kick = OnsetCurve::new(features, |frame| frame.kick);
        let weighted = OnsetCurve::blend(&[(&any, 1.0), (&accent, 2.0), (&kick, 0.5)]);
        Self { any, weighted, kick }
    }
}

/// Returns `None` if the song has no beat, as speech and most ambient music have none.
pub fn find_beats(
    features: &SongFeatures,
    curves: &RhythmCurves,
    audible: &Range<f64>,
) -> Option<BeatGrid> {
    let curve = &curves.weighted;
    let tempogram = Tempogram::new(curve);
    if tempogram.clarity() < MIN_CLARITY {
        return None;
    }
    let attacks = AttackCurve::new(features);

    let pulse = comb::exact_period(&curves.any, tempogram.overall_period());
    let period = beat_level::choose_period(curve, pulse);
    let grid_from =
        |frame: f64| BeatGrid::steady(OnsetCurve::seconds_of(frame), period / FRAME_RATE, audible);
    let likelihood = |frame: f64| phase_likelihood(features, &grid_from(frame), audible);
    let steady = grid_from(comb::best_phase(curve, period, likelihood));

    let tracked = tracked_grid(curve, &tempogram, &attacks, audible);
    let mut grid = match tracked {
        Some(tracked) if leaves_steady_grid(&tracked, &steady, curves, audible) => tracked,
        _ => steady,
    };
    grid.align_to(&attacks);
    Some(grid)
}

/// Chords change on the beat, and most songs start on it.
fn phase_likelihood(features: &SongFeatures, grid: &BeatGrid, audible: &Range<f64>) -> f32 {
    const FIRST_SOUND_BEATS: f64 = 0.08;
    const FIRST_SOUND_BONUS: f32 = 1.3;
    /// This keeps a song with no chords from being judged by the noise in their measurement.
    const MIN_CHORD_CHANGE: f32 = 0.05;
    let first_sound = grid.beat_at(audible.start);
    let starts_on_beat = (first_sound - first_sound.round()).abs() < FIRST_SOUND_BEATS;
    let changes = grid.beats_in(audible).map(|beat| chord_change(features, grid, beat as f64, 1.0));
    let change = mean(changes.map(|change| change * change)).sqrt().max(MIN_CHORD_CHANGE);
    change * if starts_on_beat { FIRST_SOUND_BONUS } else { 1.0 }
}

fn tracked_grid(
    curve: &OnsetCurve,
    tempogram: &Tempogram,
    attacks: &AttackCurve,
    audible: &Range<f64>,
) -> Option<BeatGrid> {
    let mut beats: Vec<TrackedBeat> = tracker::track_beats(curve, &tempogram.local_periods())
        .into_iter()
        .map(|seconds| {
            let trust = (curve.peak_near(seconds) / FULL_WEIGHT_STRENGTH).min(1.0);
            TrackedBeat {
                seconds: attacks.sharpest_near(seconds, ATTACK_REACH_SECONDS),
                weight: (trust * trust).max(MIN_WEIGHT).into(),
            }
        })
        .collect();
    let heard = audible.start - AGREEMENT_SECONDS..audible.end;
    beats.retain(|beat| heard.contains(&beat.seconds));
    fit_grid(&beats)
}

/// Returns whether the tracker has found a clear beat that the steady grid cannot account for.
fn leaves_steady_grid(
    tracked: &BeatGrid,
    steady: &BeatGrid,
    curves: &RhythmCurves,
    audible: &Range<f64>,
) -> bool {
    let times: Vec<f64> =
        tracked.beats_in(audible).map(|beat| tracked.seconds_at(beat as f64)).collect();
    let changes_tempo = tracked.tempo_changes().next().is_some();
    let disagrees = |block: &&[f64]| {
        let seconds = block[0]..block[BLOCK_BEATS - 1];
        let steady_times: Vec<f64> =
            steady.beats_in(&seconds).map(|beat| steady.seconds_at(beat as f64)).collect();
        // This says whether a curve has a clear beat here, of which the steady grid meets less than
        // a fraction.
        let is_missed = |curve: &OnsetCurve, fraction: f32| {
            let [strength, steady_strength] = [*block, &steady_times]
                .map(|times| mean(times.iter().map(|time| curve.peak_near(*time))));
            let is_clear = strength > CLEAR_CONTRAST * curve.mean_in(seconds.clone()).max(0.2);
            is_clear && steady_strength < fraction * strength
        };

        // A tracker that slips onto the off-beats, or counts a syncopation, stays on the sixteenths
        // or the triplets of the steady grid.
        let is_on_subdivision = |time: &&f64| {
            [3.0, 4.0].into_iter().any(|parts: f64| {
                let nearest = (steady.beat_at(**time) * parts).round() / parts;
                (steady.seconds_at(nearest) - **time).abs() < AGREEMENT_SECONDS
            })
        };
        let is_adrift = block.iter().filter(is_on_subdivision).count() < BLOCK_BEATS * 3 / 4;
        let ratio = (steady.beat_at(seconds.end) - steady.beat_at(seconds.start))
            / (BLOCK_BEATS - 1) as f64;
        let is_same_tempo = [0.5, 1.0, 2.0].iter().any(|it| (ratio / it - 1.0).abs() < 0.03);
        // Hi-hats can fill the gaps of a wrong grid, so the kick drum is also asked on its own. But
        // a kick that is off the grid all through the song is a syncopation.
        let misses_the_kick = changes_tempo && is_missed(&curves.kick, MAX_MISSING_STRENGTH);
        let misses_the_beats = !is_same_tempo
            && (misses_the_kick || is_missed(&curves.weighted, MAX_MISSING_STRENGTH));
        misses_the_beats || (is_adrift && is_missed(&curves.weighted, MAX_ADRIFT_STRENGTH))
    };
    let blocks = times.windows(BLOCK_BEATS).step_by(BLOCK_BEATS / 4);
    let needed = (blocks.len() / 12).clamp(1, 6);
    blocks.filter(disagrees).count() >= needed
}
