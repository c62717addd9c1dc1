//! The edits that line a level up with its song: its tempo, its changes of tempo and its offset.

use serde_json::json;

use super::{Draft, Edit, TomlPath};
use crate::content::format::{MAX_BPM, MIN_BPM};
use crate::content::music::analysis::{Onset, SongAnalysis, SongTiming};

/// Fewer taps than this say too little.
pub const MIN_TAPS: usize = 4;
/// A tap this near to a note of the song is taken to mean that note.
const TAP_REACH_SECONDS: f64 = 0.06;
/// Offsets and tapped tempos are written with three decimals, which is finer than anyone can hear.
const ROUNDING_SCALE: f64 = 1000.0;

fn rounded(number: f64) -> f64 {
    (number * ROUNDING_SCALE).round() / ROUNDING_SCALE + 0.0
}

/// Returns the time in the song that is heard at the level's beat 0.
pub fn offset_seconds(draft: &Draft) -> f64 {
    draft.level.music.offset * 60.0 / draft.level.track.tempo.starting_bpm()
}

/// Sets the offset under whichever key the level uses. `bpm` is the level's starting tempo.
fn set_offset(draft: &Draft, seconds: f64, bpm: f64) -> Edit {
    let in_seconds = TomlPath::top_level("music_offset_seconds");
    if draft.contains(&in_seconds) {
        Edit::Set(in_seconds, rounded(seconds).into())
    } else {
        Edit::Set(TomlPath::top_level("music_offset"), rounded(seconds * bpm / 60.0).into())
    }
}

/// Moves the song so that what is heard at the beat `from` is heard at the beat `to`.
pub fn slide_song(draft: &Draft, from: f64, to: f64) -> Edit {
    let tempo = &draft.level.track.tempo;
    set_offset(draft, offset_seconds(draft) - tempo.seconds_between(from, to), tempo.starting_bpm())
}

/// Replaces the level's tempo, its changes, its offset and its key with the song's own.
pub fn follow_analysis(draft: &Draft, analysis: &SongAnalysis) -> Vec<Edit> {
    let SongTiming { tempo, offset } = analysis.timing();
    let bpm = tempo.starting_bpm();
    let changes = TomlPath::top_level("tempo_change");
    let mut edits = vec![
        Edit::Set(TomlPath::top_level("bpm"), bpm.into()),
        set_offset(draft, offset * 60.0 / bpm, bpm),
        Edit::Set(TomlPath::top_level("music_key"), analysis.key.tonic_name().into()),
        Edit::Remove(changes.clone()),
    ];
    let tables = tempo.changes().iter().map(|it| json!({ "beat": it.beat, "bpm": it.bpm }));
    if tables.len() > 0 {
        edits.push(Edit::Append(changes, tables.collect()));
    }
    edits
}

/// Adds a change at `beat` to the tempo that is already in force there, for the designer to alter.
/// Returns `None` if a tempo already starts there.
pub fn add_tempo_change(draft: &Draft, beat: f64) -> Option<Edit> {
    let segment = draft.level.track.tempo.segment_at(beat);
    let table = json!({ "beat": beat, "bpm": segment.bpm });
    (segment.beat != beat).then(|| Edit::Append(TomlPath::top_level("tempo_change"), vec![table]))
}

/// The steady beat that best fits a designer's taps.
#[derive(Clone, Copy, Debug)]
pub struct TappedBeat {
    pub bpm: f64,
    /// The time in the song of the first tap, as the fit places it.
    first_seconds: f64,
}

impl TappedBeat {
    /// `taps` are times in the song, in order. A beat may have been missed between two of them.
    pub fn fit(taps: &[f64], onsets: &[Onset]) -> Option<Self> {
        let times = Vec::from_iter(taps.iter().map(|tap| nearest_note(*tap, onsets)));
        let mut gaps = Vec::from_iter(times.windows(2).map(|pair| pair[1] - pair[0]));
        gaps.sort_by(f64::total_cmp);
        let usual_gap = *gaps.get(gaps.len() / 2).filter(|_| times.len() >= MIN_TAPS)?;

        let mut beats = vec![0.0];
        for pair in times.windows(2) {
            beats.push(beats[beats.len() - 1] + ((pair[1] - pair[0]) / usual_gap).round());
        }
        // This is the least-squares line through the taps' times against their beats.
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        let (mean_beat, mean_time) = (mean(&beats), mean(&times));
        let products = beats.iter().zip(&times).map(|(b, t)| (b - mean_beat) * (t - mean_time));
        let squares = beats.iter().map(|beat| (beat - mean_beat) * (beat - mean_beat));
        let seconds_per_beat = products.sum::<f64>() / squares.sum::<f64>();

        let bpm = rounded(60.0 / seconds_per_beat);
        let first_seconds = mean_time - mean_beat * seconds_per_beat;
        (MIN_BPM..=MAX_BPM).contains(&bpm).then_some(Self { bpm, first_seconds })
    }

    /// Sets the tempo that is in force at the first tap. If that is the level's starting tempo, the
    /// song is also moved by up to half a beat, so that the beats fall on the taps.
    pub fn edits(self, draft: &Draft) -> Vec<Edit> {
        let level_seconds = self.first_seconds - offset_seconds(draft);
        let start_beat = draft.level.track.tempo.segment_at_seconds(level_seconds).beat;
        let changes = draft.child_paths(&TomlPath::top_level("tempo_change"));
        let starts_there =
            |change: &&TomlPath| draft.value(&change.key("beat")).as_f64() == Some(start_beat);
        if let Some(change) = changes.iter().find(starts_there) {
            return vec![Edit::Set(change.key("bpm"), self.bpm.into())];
        }
        let seconds_per_beat = 60.0 / self.bpm;
        let offset =
            self.first_seconds - (level_seconds / seconds_per_beat).round() * seconds_per_beat;
        vec![
            Edit::Set(TomlPath::top_level("bpm"), self.bpm.into()),
            set_offset(draft, offset, self.bpm),
        ]
    }
}

fn nearest_note(tap: f64, onsets: &[Onset]) -> f64 {
    let first = onsets.partition_point(|onset| onset.seconds < tap - TAP_REACH_SECONDS);
    let near = onsets[first..].iter().take_while(|onset| onset.seconds <= tap + TAP_REACH_SECONDS);
    near.max_by(|a, b| a.strength.total_cmp(&b.strength)).map_or(tap, |onset| onset.seconds)
}

/// Returns a level's text without the keys that name a recording or only make sense for one.
pub fn without_music(text: &str) -> String {
    let Ok(mut document) = text.parse::<toml_edit::DocumentMut>() else { return text.to_owned() };
    document.retain(|key, _| !key.to_lowercase().starts_with("music"));
    document.to_string()
}
