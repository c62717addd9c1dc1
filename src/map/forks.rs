//! What the map shows of a level's flags. It is drawn for one route: things on the other forks are
//! faint, and a lane of bars shows where each flag is set and where it matters.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::content::reader::Span;
use crate::content::{Level, Placed, Placement, RunHistory};

/// The beats over which the level's things do one thing with one flag.
pub struct FlagStretch {
    /// The key and the flag's name, such as `unless guards-down`.
    pub caption: String,
    pub beats: Range<f64>,
    /// The table of the earliest of those things.
    pub span: Span,
}

/// Returns whether a thing's flags are right by the time that a run with this history reaches it.
pub fn is_on_route(level: &Level, history: &RunHistory, placement: &Placement) -> bool {
    placement.condition.holds(history.flags_by(level.track.tick_at_beat(placement.beat)))
}

/// Lists what a thing has to do with flags, such as `sets sky-road` and `when guards-down`.
pub fn flag_captions(level: &Level, placement: &Placement) -> Vec<String> {
    let Placement { sets, condition, .. } = *placement;
    let roles = [("sets", sets), ("when", condition.when), ("unless", condition.unless)];
    let captions = roles.into_iter().flat_map(|(key, flags)| {
        flags.iter().map(move |flag| format!("{key} {}", level.flags[flag]))
    });
    captions.collect()
}

/// Returns one stretch for each way in which each flag is used, in order of beat.
pub fn flag_stretches(level: &Level) -> Vec<FlagStretch> {
    fn extents<T>(
        things: &[Placed<T>],
        duration_beats: impl Fn(&T) -> f64,
    ) -> impl Iterator<Item = (&Placement, Range<f64>)> {
        things.iter().map(move |it| (&it.placement, it.placement.beats(duration_beats(it))))
    }

    let everything = extents(&level.obstacles, |_| 0.0)
        .chain(extents(&level.enemies, |enemy| enemy.hold_beats))
        .chain(extents(&level.pickups, |_| 0.0))
        .chain(extents(&level.checkpoints, |_| 0.0))
        .chain(extents(&level.scenery, |_| 0.0))
        .chain(extents(&level.terrain, |terrain| terrain.duration_beats))
        .chain(extents(&level.cues, |cue| cue.duration_beats))
        .chain(extents(&level.bends, |bend| bend.duration_beats))
        .chain(extents(&level.camera_moves.all, |camera_move| camera_move.duration_beats));

    let mut stretches: BTreeMap<String, FlagStretch> = BTreeMap::new();
    for (placement, beats) in everything {
        let span = placement.placed_by.unwrap_or(placement.span);
        for caption in flag_captions(level, placement) {
            let first = || FlagStretch { caption: caption.clone(), beats: beats.clone(), span };
            let stretch = stretches.entry(caption.clone()).or_insert_with(first);
            if beats.start < stretch.beats.start {
                (stretch.beats.start, stretch.span) = (beats.start, span);
            }
            stretch.beats.end = stretch.beats.end.max(beats.end);
        }
    }
    let mut stretches: Vec<FlagStretch> = stretches.into_values().collect();
    stretches.sort_by(|a, b| a.beats.start.total_cmp(&b.beats.start));
    stretches
}
