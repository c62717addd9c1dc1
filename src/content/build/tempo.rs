//! Reads a level's `bpm` and its changes of tempo.

use crate::content::TempoMap;
use crate::content::format::LevelFile;
use crate::content::reader::{Problems, Span};

/// Returns the tempo, and the table of each of its changes.
pub fn read_tempo(file: &LevelFile, problems: &mut Problems) -> (TempoMap, Vec<Span>) {
    let mut changes = Vec::from_iter(&file.tempo_change);
    changes.sort_by(|a, b| a.beat.total_cmp(&b.beat));

    let mut previous_beat = 0.0;
    changes.retain(|change| {
        let is_later = change.beat > previous_beat;
        if change.beat == 0.0 {
            let help = "remove it, and set `bpm` at the top of the file";
            problems.error(change.span, "the tempo at beat 0 is the level's own `bpm`", help);
        } else if !is_later {
            let message = format!("the tempo already changes at beat {}", change.beat);
            problems.error(change.span, message, "remove one of the two changes");
        }
        previous_beat = change.beat;
        is_later
    });
    let tempo = TempoMap::new(file.bpm, changes.iter().map(|change| (change.beat, change.bpm)));
    (tempo, changes.iter().map(|change| change.span).collect())
}
