//! Checks what is on the track: that it agrees with the flags and with the boss's phase, and that
//! no threat is added too near the ship.

use super::{Mismatch, Tick};
use crate::content::{FAIR_SECONDS, FlagSet, Placement, TICKS_PER_SECOND};
use crate::sim::{EntityKind, EntitySnapshot, Event};

/// A phase's things are spawned in the tick after it begins. The half allows for rounding.
const LATE_SPAWN_TICKS: f64 = 1.5;

pub(super) fn check(tick: &Tick<'_>) -> Result<(), Mismatch> {
    let flags = tick.after.history.flags();
    let has_new_phase = tick.events.iter().any(|event| matches!(event, Event::PhaseBegan { .. }));
    for entity in &tick.after.entities {
        let describe = || tick.describe(entity.kind);
        if matches!(entity.kind, EntityKind::Beam(_)) && entity.extras.source_id.is_none() {
            return tick.violation("a beam to go out with its craft", describe());
        }

        let Some(placement) = placement_of(tick, entity) else { continue };
        if !placement.condition.holds(flags) {
            return tick.violation("only the things that the flags allow", describe());
        }
        if tick.before.find(entity.id).is_none() {
            check_fair_distance(tick, entity, placement)?;
        } else if has_new_phase && entity.extras.delay_beats > 0.0 {
            return tick.violation("a phase's things to go when it ends", describe());
        }
    }
    check_events(tick, flags)
}

/// Checks that a new obstacle or enemy is far enough away. A flyer is harmless at first instead.
fn check_fair_distance(
    tick: &Tick<'_>,
    entity: &EntitySnapshot,
    placement: &Placement,
) -> Result<(), Mismatch> {
    let stands_on_track = matches!(entity.kind, EntityKind::Obstacle(_))
        || tick.enemy(entity).is_some_and(|enemy| enemy.flight.is_none());
    let beats_away = placement.beat + entity.extras.delay_beats - tick.beat;
    let seconds_away = tick.level.track.tempo.seconds_in(beats_away, tick.beat);
    if stands_on_track && seconds_away < FAIR_SECONDS - LATE_SPAWN_TICKS / TICKS_PER_SECOND {
        let actual = format!("{}, {seconds_away:.2} s away", tick.describe(entity.kind));
        return tick.violation("no threat to appear inside the fair distance", actual);
    }
    Ok(())
}

/// Checks that only a thing's own `sets` changes the flags, and that a checkpoint is on the route.
fn check_events(tick: &Tick<'_>, flags: FlagSet) -> Result<(), Mismatch> {
    let mut earned_flags = tick.before.history.flags();
    for event in tick.events {
        match *event {
            Event::FlagSet { index, by } => {
                let setter = tick.entity(by).and_then(|entity| placement_of(tick, entity));
                earned_flags |= setter.map_or(FlagSet::of(index as usize), |it| it.sets);
            }
            Event::Checkpoint { index }
                if !tick.level.checkpoints[index as usize].placement.condition.holds(flags) =>
            {
                return tick.violation("only the checkpoints of this fork", "one of another");
            }
            _ => {}
        }
    }
    if flags != earned_flags {
        let actual = format!("{:?}", tick.level.flag_names(flags));
        return tick.violation("only the flags that the run has earned", actual);
    }
    Ok(())
}

fn placement_of<'a>(tick: &Tick<'a>, entity: &EntitySnapshot) -> Option<&'a Placement> {
    match entity.kind {
        EntityKind::Obstacle(index) => Some(&tick.level.obstacle(index as usize).placement),
        EntityKind::Enemy(index) => Some(&tick.level.enemy(index as usize).placement),
        EntityKind::Pickup(index) => Some(&tick.level.pickup(index as usize).placement),
        _ => None,
    }
}
