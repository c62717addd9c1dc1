//! Where a flight starts: at the level's beginning, at a checkpoint, or at the boss.
//!
//! Flags are kept by name here, because their indices change when a level is edited and reloaded.

use crate::content::{Level, RunHistory};
use crate::sim::StartPoint;

/// A place to start a run from. The default is the level's beginning.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FlightStart {
    pub beat: f64,
    /// The names of the flags that are already set.
    pub flags: Vec<String>,
    /// The index of the phase that the boss starts in.
    pub boss_phase: usize,
}

impl FlightStart {
    /// Returns this start in the terms of `level`. A flag that the level has lost is left out.
    pub fn in_level(&self, level: &Level) -> StartPoint {
        StartPoint {
            beat: self.beat.min(level.length),
            flags: level.known_flags(&self.flags),
            boss_phase: self.boss_phase,
            ..StartPoint::default()
        }
    }
}

/// The flags of a flight, each with the beat at which it was set. It outlives a reload, so that a
/// checkpoint from before the reload does not get the flags that were set after that checkpoint.
#[derive(Clone, Debug, Default)]
pub struct FlagLog(Vec<(String, f64)>);

impl FlagLog {
    /// Returns this log with the flags of `history` that it lacks. The flags that the run began
    /// with count as set from the level's beginning.
    pub fn extended(&self, level: &Level, history: &RunHistory) -> Self {
        let at_start = history.starting_flags.iter().map(|flag| (flag, 0));
        let mut entries = self.0.clone();
        for (flag, tick) in at_start.chain(history.flags_set.iter().copied()) {
            let name = &level.flags[flag];
            if entries.iter().all(|(known, _)| known != name) {
                entries.push((name.clone(), level.track.beat_at_tick(tick)));
            }
        }
        Self(entries)
    }

    /// Returns the start at `beat`, with the flags that were set when the ship passed that beat.
    pub fn start_at(&self, level: &Level, beat: f64) -> FlightStart {
        let passing_beat = level.track.beat_at_tick(level.track.tick_at_beat(beat));
        let set_by_then = self.0.iter().filter(|(_, set_beat)| *set_beat <= passing_beat);
        let flags = set_by_then.map(|(name, _)| name.clone()).collect();
        FlightStart { beat, flags, boss_phase: 0 }
    }

    /// Returns the last checkpoint on the route up to `current_beat`, not counting one at beat 0.
    pub fn last_checkpoint(&self, level: &Level, current_beat: f64) -> Option<FlightStart> {
        let passed = level.checkpoints.iter().map(|checkpoint| checkpoint.placement);
        let passed = passed.filter(|it| it.beat > 0.0 && it.beat <= current_beat.min(level.length));
        passed.rev().find_map(|checkpoint| {
            let start = self.start_at(level, checkpoint.beat);
            checkpoint.condition.holds(start.in_level(level).flags).then_some(start)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::load_level_text;

    /// Returns a level whose gems set `door` and `sky`, and also the flags in `more_gems`.
    fn forked_level(more_gems: &str) -> Level {
        let text = format!(
            "format = 2\nname = 'Fork'\nlength = 64\n\
             pickup = [{more_gems} {{ beat = 8, kind = 'gem', sets = 'door' }},\
                       {{ beat = 24, kind = 'gem', sets = 'sky' }}]\n\
             checkpoint = [{{ beat = 16 }}, {{ beat = 40, when = 'sky' }},\
                           {{ beat = 48, unless = 'sky' }}]"
        );
        load_level_text(&text).unwrap().0
    }

    fn log_of(level: &Level, flags_and_beats: &[(&str, f64)]) -> FlagLog {
        let entry = |&(name, beat): &(&str, f64)| {
            let flag = level.flags.iter().position(|known| known == name).unwrap();
            (flag, level.track.tick_at_beat(beat))
        };
        let flags_set = flags_and_beats.iter().map(entry).collect();
        FlagLog::default().extended(level, &RunHistory { flags_set, ..RunHistory::default() })
    }

    fn start(beat: f64, flags: &[&str]) -> Option<FlightStart> {
        let flags = flags.iter().map(ToString::to_string).collect();
        Some(FlightStart { beat, flags, boss_phase: 0 })
    }

    #[test]
    fn a_checkpoint_has_the_flags_that_were_set_when_it_was_passed() {
        let level = forked_level("");
        let log = log_of(&level, &[("door", 8.0), ("sky", 24.0)]);
        assert_eq!(log.last_checkpoint(&level, 15.0), None);
        assert_eq!(log.last_checkpoint(&level, 30.0), start(16.0, &["door"]));
    }

    #[test]
    fn a_checkpoint_on_another_fork_does_not_count() {
        let level = forked_level("");
        let high_road = log_of(&level, &[("sky", 24.0)]);
        assert_eq!(high_road.last_checkpoint(&level, 60.0), start(40.0, &["sky"]));
        let low_road = log_of(&level, &[]);
        assert_eq!(low_road.last_checkpoint(&level, 44.0), start(16.0, &[]));
        assert_eq!(low_road.last_checkpoint(&level, 60.0), start(48.0, &[]));
    }

    #[test]
    fn flags_that_nothing_sets_do_not_hide_the_others() {
        let level = forked_level("{ beat = 4, when = 'a' }, { beat = 5, when = 'b' },");
        let flags = start(30.0, &["door", "sky"]).unwrap().in_level(&level).flags;
        assert_eq!(level.flag_names(flags), ["door", "sky"]);
    }

    #[test]
    fn a_reload_keeps_flags_by_name_and_remembers_when_they_were_set() {
        let level = forked_level("");
        let log = log_of(&level, &[("door", 8.0), ("sky", 24.0)]);
        let mut resumed = log.start_at(&level, 30.0);
        resumed.flags.push("deleted".to_owned());

        // The new flag comes first in the alphabet, which moves the indices of the others.
        let edited = forked_level("{ beat = 6, kind = 'gem', sets = 'added' },");
        let flags = resumed.in_level(&edited).flags;
        assert_eq!(edited.flag_names(flags), ["door", "sky"]);

        let log = log.extended(&edited, &RunHistory::starting_with(flags));
        assert_eq!(log.last_checkpoint(&edited, 32.0), start(16.0, &["door"]));
    }
}
