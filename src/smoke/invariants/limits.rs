//! Checks that positions, counts and meters stay in range.

use super::{Mismatch, Tick};
use crate::content::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT, SHIP_RADIUS};
use crate::sim::MAX_CHARGE;

/// This is more entities than a level at its size limits can have in sight, at the highest speed
/// and with every gun firing.
const MAX_ENTITIES: usize = 30_000;

pub(super) fn check(tick: &Tick<'_>) -> Result<(), Mismatch> {
    let snapshot = tick.after;
    let ship = &snapshot.ship;
    let is_in_corridor = ship.position.x.abs() <= CORRIDOR_HALF_WIDTH - SHIP_RADIUS
        && (SHIP_RADIUS..=CORRIDOR_HEIGHT - SHIP_RADIUS).contains(&ship.position.y);
    if !is_in_corridor {
        return tick.violation("the ship inside the corridor", ship.position);
    }

    if snapshot.entities.len() > MAX_ENTITIES {
        return tick.violation("a bounded number of things", snapshot.entities.len());
    }
    if let Some(entity) = snapshot.entities.iter().find(|entity| !entity.position.is_finite()) {
        return tick.violation("every position finite", format!("{entity:?}"));
    }

    if snapshot.outcome.is_none() && tick.beat > tick.level.last_beat() {
        return tick.violation("the run to end with the level", "it goes on");
    }

    if ship.shield > tick.setup.max_shield(ship.upgrades)
        || ship.charge > MAX_CHARGE
        || snapshot.score < tick.before.score
    {
        let expected = "shield and charge within their limits, and a score that never falls";
        return tick.violation(expected, format!("{ship:?}"));
    }
    Ok(())
}
