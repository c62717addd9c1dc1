//! Says which moment of a recording is heard at each moment of a level.

use std::ops::Range;

use super::Recording;
use crate::content::{Level, TempoMap};

/// Sound that ends no more than this far past a beat loops on that beat, not on the next. That
/// does not go for a last short note, which would be lost.
const MAX_OVERRUN_BEATS: f64 = 0.1;
/// A song ends on such a note if its last moment is this many times as loud as the one before.
const LAST_NOTE_RATIO: f32 = 4.0;
const LAST_NOTE_SECONDS: f64 = 0.06;
/// Sound that starts no more than this far ahead of a beat loops back to that beat.
const MAX_EARLY_BEATS: f64 = 0.1;
/// A song whose tempo changes loops only its last tempo, if that lasts this long.
const MIN_LAST_TEMPO_BEATS: f64 = 16.0;

/// A recording plays once at its own speed, up to the end of its loop. After that the level's beats
/// are wrapped round the loop, so the song stays on the beat whatever the level's tempo is by then.
#[derive(Clone, Debug)]
pub struct SongPlayhead {
    tempo: TempoMap,
    /// The time in the song that is heard at the level's beat 0.
    offset_seconds: f64,
    /// The loop, in the level's beats.
    pub loop_beats: Range<f64>,
    /// The loop, as times in the song.
    pub loop_seconds: Range<f64>,
}

impl SongPlayhead {
    /// `offset` and `loop_beats` are those of the level's [`super::LevelMusic`].
    pub fn new(
        recording: &Recording,
        tempo: &TempoMap,
        offset: f64,
        loop_beats: Option<[f64; 2]>,
    ) -> Self {
        let offset_seconds = offset * 60.0 / tempo.starting_bpm();
        let [start, end] = loop_beats.unwrap_or_else(|| {
            let Range { start, end } = recording.audible_seconds;
            let beats = [start, end].map(|seconds| tempo.beat_at(seconds - offset_seconds));
            default_loop(tempo, beats, ends_on_short_note(recording))
        });
        let in_song = |beat: f64| tempo.seconds_at(beat) + offset_seconds;
        Self {
            tempo: tempo.clone(),
            offset_seconds,
            loop_beats: start..end,
            loop_seconds: in_song(start)..in_song(end),
        }
    }

    /// Returns the time in the song that is heard this long after the level's beat 0, and whether
    /// the song has looped by then.
    pub fn position(&self, level_seconds: f64) -> (f64, bool) {
        let unlooped = level_seconds + self.offset_seconds;
        if unlooped < self.loop_seconds.end {
            return (unlooped, false);
        }
        let Range { start, end } = self.loop_beats;
        let beat = start + (self.tempo.beat_at(level_seconds) - start) % (end - start);
        (self.tempo.seconds_at(beat) + self.offset_seconds, true)
    }

    /// Returns the time in the song that is heard at a beat of the level.
    pub fn seconds_at(&self, beat: f64) -> f64 {
        self.position(self.tempo.seconds_at(beat)).0
    }
}

impl Level {
    /// Returns `None` if the level's music is a score.
    pub fn song_playhead(&self) -> Option<SongPlayhead> {
        let (music, tempo) = (&self.music, &self.track.tempo);
        Some(SongPlayhead::new(music.recording()?, tempo, music.offset, music.loop_beats))
    }
}

fn ends_on_short_note(recording: &Recording) -> bool {
    let peak_before = |end: f64| {
        let outline = recording.features.outline_in(end - LAST_NOTE_SECONDS..end);
        outline.iter().map(|point| point.peak).fold(0.0, f32::max)
    };
    let end = recording.audible_seconds.end;
    peak_before(end) > LAST_NOTE_RATIO * peak_before(end - LAST_NOTE_SECONDS)
}

/// Returns a loop of whole beats that leaves out the silence before and after the song's sound.
fn default_loop(
    tempo: &TempoMap,
    [first_sound, last_sound]: [f64; 2],
    has_last_note: bool,
) -> [f64; 2] {
    let last_change = tempo.segment_at(last_sound).beat;
    let is_long_enough = last_change > 0.0 && last_sound - last_change >= MIN_LAST_TEMPO_BEATS;
    let next_beat = first_sound.ceil();
    let start = match first_sound {
        _ if is_long_enough => last_change.max(first_sound),
        early if next_beat - early < MAX_EARLY_BEATS => next_beat,
        _ => first_sound,
    };
    let overrun = if has_last_note { 0.0 } else { MAX_OVERRUN_BEATS };
    [start, start + (last_sound - start - overrun).ceil().max(1.0)]
}
