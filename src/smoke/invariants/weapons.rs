//! Checks the ship's weapons: the gun's level, what a shot can harm, and the volley's rhythm.

use super::{Mismatch, Tick};
use crate::content::TICKS_PER_SECOND;
use crate::content::format::PickupKind;
use crate::sim::{EntityKind, EntitySnapshot, Event, MAX_GUN_LEVEL};

/// A shot is removed only after it has left the range, so it reaches this many ticks further.
const OVERSHOOT_TICKS: f64 = 2.0;

pub(super) fn check(tick: &Tick<'_>) -> Result<(), Mismatch> {
    let mut gun_level = tick.before.ship.gun_level;
    for event in tick.events {
        match *event {
            Event::PickedUp { kind: PickupKind::Gun, .. } => {
                gun_level = (gun_level + 1).min(MAX_GUN_LEVEL);
            }
            Event::ShipHit { .. } => gun_level = gun_level.saturating_sub(1),
            Event::Damaged { id, double } => check_damage(tick, id, double)?,
            Event::VolleyLanded { .. } if !is_in_rhythm(tick) => {
                return tick.violation("a volley to land in rhythm", "a landing out of it");
            }
            _ => {}
        }
    }
    if tick.after.ship.gun_level != gun_level {
        let expected = format!("gun level {gun_level}, from its pickups and hits");
        return tick.violation(&expected, tick.after.ship.gun_level);
    }
    Ok(())
}

fn check_damage(tick: &Tick<'_>, id: u32, is_from_opposite_team: bool) -> Result<(), Mismatch> {
    let Some(victim) = tick.entity(id) else { return Ok(()) };
    let actual = || format!("some to {}", tick.describe(victim.kind));
    // Where a destroyed victim had got to in this tick is not known.
    if tick.after.find(id).is_some() && is_out_of_range(tick, victim) {
        return tick.violation("no damage beyond the ship's range", actual());
    }
    if is_from_opposite_team && tick.enemy(victim).is_some_and(|enemy| enemy.has_lattice) {
        return tick.violation("no damage through a lattice from the other team", actual());
    }
    if let (EntityKind::Part(index), Some(boss)) = (victim.kind, &tick.level.boss)
        && boss.parts[index as usize].sealed
        && !may_missile_have_hit(tick)
    {
        return tick.violation("no damage to a sealed part but the volley's", actual());
    }
    Ok(())
}

fn is_out_of_range(tick: &Tick<'_>, victim: &EntitySnapshot) -> bool {
    let tuning = &tick.level.tuning;
    let shot_step = tuning.fire.speed.max(tuning.volley.speed) / TICKS_PER_SECOND;
    let reach = tuning.fire.range + tuning.fire.radius + OVERSHOOT_TICKS * shot_step;
    victim.position.z - victim.displacement.z.abs() - victim.radius > reach
}

/// A missile that hits is gone. One that was only fired in this tick is in neither snapshot.
fn may_missile_have_hit(tick: &Tick<'_>) -> bool {
    tick.events.contains(&Event::VolleyFired)
        || tick.entities_of_kind(EntityKind::Missile).any(|it| tick.after.find(it.id).is_none())
}

/// Whether this is the first tick at or after one of the rhythm's notes.
fn is_in_rhythm(tick: &Tick<'_>) -> bool {
    let Some(rhythm) = tick.level.tuning.volley.rhythm else { return false };
    let notes = tick.beat / rhythm;
    [notes.floor(), notes.ceil()]
        .iter()
        .any(|note| tick.level.track.tick_at_beat(note * rhythm) == tick.after.tick)
}
