//! Systems that follow the run's progress through the level: its checkpoints, and its end.

use super::boss;
use crate::content::Level;
use crate::sim::components::Shield;
use crate::sim::score::ScoreCategory;
use crate::sim::world::World;
use crate::sim::{BonusKind, Event, Moment, Outcome, RunSetup, Score};

/// Announces each checkpoint that the ship has just reached. Those at or before the beat that the
/// run started from are passed in silence.
pub fn pass_checkpoints(
    setup: &RunSetup,
    now: Moment,
    next_checkpoint: &mut usize,
    events: &mut Vec<Event>,
) {
    while let Some(checkpoint) = setup.level.checkpoints.get(*next_checkpoint)
        && checkpoint.placement.beat <= now.beat
    {
        if checkpoint.placement.beat > setup.start.beat {
            events.push(Event::Checkpoint { index: *next_checkpoint as u32 });
        }
        *next_checkpoint += 1;
    }
}

/// Returns the run's outcome if it ends in this tick, and then also announces the end and pays the
/// bonus for clearing the level.
pub fn end_run_if_over(
    world: &mut World,
    setup: &RunSetup,
    now: Moment,
    score: &mut Score,
    events: &mut Vec<Event>,
) -> Option<Outcome> {
    let outcome = find_outcome(world, &setup.level, now)?;
    if outcome == Outcome::Cleared {
        let shields_left = world.ship_component::<Shield>().remaining;
        let points = shields_left * setup.tuning.score.shield_left.0;
        score.add_unmultiplied(ScoreCategory::Clear, points);
        events.push(Event::Bonus { kind: BonusKind::ShieldLeft, points });
    }
    events.push(Event::Ended { outcome });
    Some(outcome)
}

fn find_outcome(world: &mut World, level: &Level, now: Moment) -> Option<Outcome> {
    if world.ship_component::<Shield>().remaining == 0 {
        return Some(Outcome::Destroyed);
    }

    let is_time_up = now.tick >= level.track.tick_at_beat(level.last_beat());
    match &level.boss {
        Some(boss) if boss::is_defeated(world, boss) => Some(Outcome::Cleared),
        Some(_) => is_time_up.then_some(Outcome::Timeout),
        None => is_time_up.then_some(Outcome::Cleared),
    }
}
