//! The places in a level that the player may practise from.

use crate::content::{Condition, Level};
use crate::screens::FlightStart;

/// A checkpoint less than this long before a boss is labelled as the boss's.
const BOSS_CHECKPOINT_SECONDS: f64 = 8.0;

pub struct PracticeStart {
    pub label: String,
    /// Names the fork that the start is on. It is empty if every route passes through it.
    pub fork: String,
    pub start: FlightStart,
}

/// Lists the checkpoints of every fork up to `furthest_beat`, each with the flags that it needs.
/// A boss that has been reached is listed too, even if it has no checkpoint.
pub fn practice_starts(level: &Level, furthest_beat: f64) -> Vec<PracticeStart> {
    let is_at_boss = |beat: f64| {
        level.boss.is_some()
            && level.track.tempo.seconds_between(beat, level.length) < BOSS_CHECKPOINT_SECONDS
    };
    let mut places: Vec<(f64, Condition)> = level
        .checkpoints
        .iter()
        .map(|checkpoint| (checkpoint.placement.beat, checkpoint.placement.condition))
        .collect();
    if level.boss.is_some() && !places.iter().any(|(beat, _)| is_at_boss(*beat)) {
        places.push((level.length, Condition::default()));
    }

    let reached = places.into_iter().filter(|(beat, _)| *beat > 0.0 && *beat <= furthest_beat);
    let describe = |(number, (beat, condition)): (u32, (f64, Condition))| PracticeStart {
        label: if is_at_boss(beat) {
            "Practise the boss".to_owned()
        } else {
            format!("Practise from {number}")
        },
        fork: fork_name(level, condition),
        start: FlightStart { beat, flags: level.flag_names(condition.when), boss_phase: 0 },
    };
    (1..).zip(reached).map(describe).collect()
}

/// Puts a condition into words, such as "sky road, no alarm".
fn fork_name(level: &Level, condition: Condition) -> String {
    let absent = level.flag_names(condition.unless).into_iter().map(|name| format!("no {name}"));
    let names: Vec<String> = level.flag_names(condition.when).into_iter().chain(absent).collect();
    names.join(", ").replace(['-', '_'], " ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::load_level_text;

    const LEVEL: &str = "format = 2\nname = 'Fork'\nlength = 96\n\
        pickup = [{ beat = 8, kind = 'gem', sets = 'sky-road' }]\n\
        checkpoint = [{ beat = 32, when = 'sky-road' }, { beat = 36, unless = 'sky-road' }]\n\
        [boss]\nname = 'Boss'\npart.core = { model = 'core', radius = 2, health = 10 }\n\
        phase = [{ destroy = ['core'] }]";

    fn listed(text: &str, furthest_beat: f64) -> Vec<String> {
        let describe = |PracticeStart { label, fork, start }| {
            format!("{label} ({fork}) {} {:?}", start.beat, start.flags)
        };
        let (level, _) = load_level_text(text).unwrap();
        practice_starts(&level, furthest_beat).into_iter().map(describe).collect()
    }

    #[test]
    fn every_fork_is_offered_with_its_flags_and_then_the_boss() {
        let all = [
            r#"Practise from 1 (sky road) 32 ["sky-road"]"#,
            "Practise from 2 (no sky road) 36 []",
            "Practise the boss () 96 []",
        ];
        assert_eq!(listed(LEVEL, 96.0), all);
        assert_eq!(listed(LEVEL, 36.0), all[..2]);
        assert!(listed(LEVEL, 0.0).is_empty());
    }

    #[test]
    fn a_boss_with_a_checkpoint_is_offered_once() {
        let starts = listed(&LEVEL.replace("beat = 36, unless = 'sky-road'", "beat = 92"), 96.0);
        assert_eq!(starts[1..], ["Practise the boss () 92 []"]);
    }
}
