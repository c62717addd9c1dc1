//! Systems that follow the run's progress through the level: its checkpoints, and its end.

use super::{boss, lessons};
use crate::content::{Level, RunHistory};
use crate::sim::components::{Shield, Upgrades};
use crate::sim::score::ScoreCategory;
use crate::sim::world::World;
use crate::sim::{BonusKind, Event, Moment, Outcome, RunSetup, Score};

/// Announces each checkpoint that the ship has just reached. Those at or before the beat that the
/// run started from are passed in silence.
pub fn pass_checkpoints(
    setup: &RunSetup,
    now: Moment,
    history: &RunHistory,
    next_checkpoint: &mut usize,
    score: &mut Score,
    events: &mut Vec<Event>,
) {
    while let Some(checkpoint) = setup.level.checkpoints.get(*next_checkpoint)
        && checkpoint.placement.beat <= now.beat
    {
        let is_on_route = checkpoint.placement.condition.holds(history.flags());
        if is_on_route && checkpoint.placement.beat > setup.start.beat {
            score.checkpoints += 1;
            events.push(Event::Checkpoint { index: *next_checkpoint as u32 });
        }
        *next_checkpoint += 1;
    }
}

/// Returns the run's outcome if it ends in this tick, and then also announces the end and pays the
/// bonuses for clearing the level.
pub fn end_run_if_over(
    world: &mut World,
    setup: &RunSetup,
    now: Moment,
    score: &mut Score,
    events: &mut Vec<Event>,
) -> Option<Outcome> {
    let outcome = find_outcome(world, &setup.level, now)?;
    if outcome == Outcome::Cleared {
        pay_for_time_left(setup, now, score, events);
        let shields_left = world.ship_component::<Shield>().remaining;
        let scored_shields = shields_left.saturating_sub(score.unscored_shields);
        let points_each = setup.level.tuning.score.shield_left.0;
        let points = scored_shields * points_each;
        score.add_unmultiplied(ScoreCategory::Clear, points);
        let max_shield = setup.max_shield(world.ship_component::<Upgrades>());
        score.miss_unmultiplied(ScoreCategory::Clear, max_shield * points_each - points);
        events.push(Event::Bonus { kind: BonusKind::ShieldLeft, points });
    }
    events.push(Event::Ended { outcome });
    Some(outcome)
}

/// Pays the bonus for beating a boss, in proportion to how much of its time limit is left.
fn pay_for_time_left(setup: &RunSetup, now: Moment, score: &mut Score, events: &mut Vec<Event>) {
    let level = &setup.level;
    let (Some(points), Some(rules)) = (level.boss_time_bonus(now.beat), &level.tuning.quick_kill)
    else {
        return;
    };
    score.add_unmultiplied(ScoreCategory::BossTime, points);
    score.miss_unmultiplied(ScoreCategory::BossTime, rules.boss_time.0 - points);
    events.push(Event::Bonus { kind: BonusKind::BossTime, points });
}

fn find_outcome(world: &mut World, level: &Level, now: Moment) -> Option<Outcome> {
    if world.ship_component::<Shield>().remaining == 0 {
        return Some(Outcome::Destroyed);
    }

    let is_time_up = now.tick >= level.track.tick_at_beat(level.last_beat());
    match &level.boss {
        Some(_) if boss::is_defeated(world) => Some(Outcome::Cleared),
        Some(_) => is_time_up.then_some(Outcome::Timeout),
        None => (is_time_up || lessons::are_over(world, level)).then_some(Outcome::Cleared),
    }
}
