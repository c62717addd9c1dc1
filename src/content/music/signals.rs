//! Measures how strong the music is at a beat of a level, for the looks that follow it.
//!
//! Each signal runs from 0 to 1 and is a function of the beat alone, so a seek, a replay and the
//! editor all show the same. None rises more than three times a second, which is the flash limit.

use std::collections::BTreeMap;

use super::analysis::{FRAME_RATE, FeatureFrame, SongFeatures, mean};
use super::format::DrumSound;
use super::score::ScoreSection;
use super::{MusicScore, Song, Timbre};
use crate::content::Level;

/// A kick that comes sooner than this after a stronger one is not shown.
const MIN_KICK_GAP_SECONDS: f64 = 0.335;
const KICK_DECAY_SECONDS: f64 = 0.3;
/// A rise of the bass that is weaker than this fraction of a song's usual kick is no kick.
const MIN_KICK_STRENGTH: f32 = 0.35;
/// The levels of the bands are averaged over this many of a recording's frames, which is a quarter
/// of a second, or this many of a score's beats. A rise and a fall take two such steps.
const STEP_FRAMES: usize = 22;
const STEP_BEATS: f64 = 2.0;
/// A signal is at 1 for about this fraction of a song.
const SATURATED_FRACTION: f64 = 0.05;
/// A score's notes count as bass below this MIDI note, and as treble from this one up.
const MID_PITCHES: std::ops::Range<i32> = 52..79;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MusicSignal {
    Bass,
    Mid,
    Treble,
    Loudness,
    Kick,
}

/// The value of each signal other than the kick, in the order of [`MusicSignal`].
type BandLevels = [f32; 4];

impl Level {
    pub fn music_signal(&self, signal: MusicSignal, beat: f64) -> f32 {
        let (music, tempo) = (&self.music, &self.track.tempo);
        match &music.song {
            Song::Recording { recording, .. } => {
                let seconds = self.song_playhead().map_or(0.0, |it| it.seconds_at(beat));
                recording.signals.at(signal, seconds)
            }
            Song::Score(score) => {
                let seconds_per_beat = 60.0 / tempo.segment_at(beat).bpm;
                score.signal(signal, beat + music.offset, self.boss_music_beat(), seconds_per_beat)
            }
        }
    }

    /// Returns the beat of the level's score at which its boss sections begin, if it has a boss.
    pub fn boss_music_beat(&self) -> Option<f64> {
        let has_boss_music = self.boss.is_some() && self.music.recording().is_none();
        has_boss_music.then(|| (self.length + self.music.offset).ceil().max(0.0))
    }
}

/// A recording's signals, which are worked out once as it is read.
#[derive(Debug)]
pub struct RecordingSignals {
    /// The strength of each kick that is shown, by its frame.
    kicks: BTreeMap<usize, f32>,
    bands: Vec<BandLevels>,
}

impl RecordingSignals {
    pub fn new(features: &SongFeatures) -> Self {
        let measures: [fn(&FeatureFrame) -> f32; 4] =
            [|it| it.bass, |it| it.mid, |it| it.treble, FeatureFrame::level];
        let steps = features.frames.chunks(STEP_FRAMES);
        let mut bands: Vec<BandLevels> =
            steps.map(|step| measures.map(|measure| mean(step.iter().map(measure)))).collect();
        normalize(&mut bands);
        Self { kicks: strongest_kicks(&features.frames), bands }
    }

    fn at(&self, signal: MusicSignal, seconds: f64) -> f32 {
        let frame = seconds * FRAME_RATE;
        if frame < 0.0 {
            0.0
        } else if signal == MusicSignal::Kick {
            let latest = self.kicks.range(..=frame as usize).next_back();
            latest.map_or(0.0, |(at, strength)| strength * decay((frame - *at as f64) / FRAME_RATE))
        } else {
            let step = |index: usize| self.bands.get(index).map_or(0.0, |it| it[signal as usize]);
            between_steps(frame / STEP_FRAMES as f64, step)
        }
    }
}

fn strongest_kicks(frames: &[FeatureFrame]) -> BTreeMap<usize, f32> {
    let gap = (MIN_KICK_GAP_SECONDS * FRAME_RATE).ceil() as usize;
    let mut by_strength: Vec<usize> = (0..frames.len()).collect();
    by_strength.sort_by(|a, b| frames[*b].kick.total_cmp(&frames[*a].kick));
    let mut kicks = BTreeMap::new();
    for frame in by_strength {
        if kicks.range(frame.saturating_sub(gap - 1)..frame + gap).next().is_none() {
            kicks.insert(frame, frames[frame].kick);
        }
    }

    // In a song with no bass at all, the strongest of the ripples must not count as kicks.
    let floor = 0.1 * mean(frames.iter().map(FeatureFrame::level));
    let usual = near_maximum(kicks.values().copied()).max(floor);
    kicks.retain(|_, strength| {
        *strength = (*strength / usual).min(1.0);
        *strength >= MIN_KICK_STRENGTH
    });
    kicks
}

impl MusicScore {
    fn signal(
        &self,
        signal: MusicSignal,
        beat: f64,
        boss_beat: Option<f64>,
        seconds_per_beat: f64,
    ) -> f32 {
        if beat < 0.0 {
            return 0.0;
        }
        if signal != MusicSignal::Kick {
            let levels = self.band_levels.get_or_init(|| self.measure_sections());
            return between_steps(beat / STEP_BEATS, |step| {
                let beat = step as f64 * STEP_BEATS;
                let section = self.section_at(beat, boss_beat);
                let index = self.sections.iter().position(|it| std::ptr::eq(it, section.value));
                let steps = &levels.0[index.unwrap_or_default()];
                let step = ((beat - section.start) / STEP_BEATS) as usize;
                steps.get(step).map_or(0.0, |levels| levels[signal as usize])
            });
        }

        let section = self.section_at(beat, boss_beat);
        let gap = MIN_KICK_GAP_SECONDS / seconds_per_beat;
        // A kick at the very end is left out, since the next section may well start with one.
        let last_shown = beat.min(section.end - gap);
        let kicks = section.value.kick_beats.iter().map(|kick| section.start + kick);
        let latest = (kicks.take_while(|kick| *kick <= last_shown))
            .reduce(|shown, next| if next - shown >= gap { next } else { shown });
        latest.map_or(0.0, |kick| decay((beat - kick) * seconds_per_beat))
    }

    fn measure_sections(&self) -> ScoreLevels {
        let mut sections: Vec<Vec<BandLevels>> =
            self.sections.iter().map(|section| self.measure_section(section)).collect();
        let references = reference_levels(&sections.concat());
        sections.iter_mut().for_each(|steps| scale(steps, references));
        ScoreLevels(sections)
    }

    /// Estimates the levels from the notes, since a score has no sound until it is played.
    fn measure_section(&self, section: &ScoreSection) -> Vec<BandLevels> {
        /// A drum hit counts as a note of this length.
        const HIT_BEATS: f64 = 0.25;
        let mut steps = vec![[0.0; 4]; (section.beats / STEP_BEATS).ceil() as usize];
        for (instrument, notes) in self.instruments.iter().zip(&section.notes) {
            let amplitude = libm::powf(10.0, instrument.volume / 20.0);
            for note in notes {
                let (band, end) = match &instrument.timbre {
                    Timbre::Drum(drum) => (band_of_drum(drum.sound), note.start + HIT_BEATS),
                    Timbre::Synth(_) => (band_of_pitch(note.value.pitch), note.end),
                };
                let first_step = (note.start / STEP_BEATS) as usize;
                for (index, levels) in steps.iter_mut().enumerate().skip(first_step) {
                    let from = index as f64 * STEP_BEATS;
                    let beats = end.min(from + STEP_BEATS) - note.start.max(from);
                    if beats <= 0.0 {
                        break;
                    }
                    let level = amplitude * note.value.velocity * beats as f32;
                    levels[band as usize] += level;
                    levels[MusicSignal::Loudness as usize] += level;
                }
            }
        }
        steps
    }
}

/// For each of a score's sections, the levels in each of its steps.
#[derive(Debug)]
pub struct ScoreLevels(Vec<Vec<BandLevels>>);

fn band_of_drum(sound: DrumSound) -> MusicSignal {
    match sound {
        DrumSound::Kick => MusicSignal::Bass,
        DrumSound::Snare | DrumSound::Clap | DrumSound::Tom => MusicSignal::Mid,
        DrumSound::Hat | DrumSound::Crash => MusicSignal::Treble,
    }
}

fn band_of_pitch(pitch: i32) -> MusicSignal {
    match pitch {
        _ if pitch < MID_PITCHES.start => MusicSignal::Bass,
        _ if pitch < MID_PITCHES.end => MusicSignal::Mid,
        _ => MusicSignal::Treble,
    }
}

fn decay(seconds_since_kick: f64) -> f32 {
    let left = (1.0 - seconds_since_kick / KICK_DECAY_SECONDS).max(0.0) as f32;
    left * left
}

/// Interpolates between steps, each of whose values belongs to its middle.
fn between_steps(position: f64, step: impl Fn(usize) -> f32) -> f32 {
    let position = (position - 0.5).max(0.0);
    let (here, next) = (step(position as usize), step(position as usize + 1));
    here + (next - here) * position.fract() as f32
}

fn normalize(steps: &mut [BandLevels]) {
    let references = reference_levels(steps);
    scale(steps, references);
}

fn reference_levels(steps: &[BandLevels]) -> BandLevels {
    std::array::from_fn(|band| near_maximum(steps.iter().map(|levels| levels[band])))
}

fn scale(steps: &mut [BandLevels], references: BandLevels) {
    for levels in steps {
        *levels = std::array::from_fn(|band| (levels[band] / references[band]).min(1.0));
    }
}

/// Returns a value that few of `values` exceed. It is never 0, so it can be divided by.
fn near_maximum(values: impl Iterator<Item = f32>) -> f32 {
    let mut values = Vec::from_iter(values);
    values.sort_by(|a, b| b.total_cmp(a));
    let index = (values.len() as f64 * SATURATED_FRACTION) as usize;
    values.get(index).copied().unwrap_or_default().max(1e-4)
}
