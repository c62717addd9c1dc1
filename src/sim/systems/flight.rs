//! Steering, swapping and rolling.

use glam::dvec2;

use crate::content::TICKS_PER_SECOND;
use crate::content::tuning::ticks;
use crate::sim::{Event, Input, Ship, Sim};

pub fn fly(sim: &mut Sim, input: Input) {
    let (ship, tuning, steer) = (&mut sim.ship, &sim.setup.tuning, input.steer());
    for wait in [
        &mut ship.grace,
        &mut ship.swap_wait,
        &mut ship.fire_wait,
        &mut ship.roll_wait,
        &mut ship.rolling,
    ] {
        *wait = wait.saturating_sub(1);
    }

    if input.swap && ship.swap_wait == 0 {
        ship.team = ship.team.other();
        ship.swap_wait = ticks(tuning.ship.swap_cooldown);
        ship.swapped_at = Some(sim.now.tick);
        sim.events.push(Event::Swapped { team: ship.team });
    }

    // With no steering, a roll goes the way that the ship last went.
    if steer.x != 0.0 && ship.rolling == 0 {
        ship.roll_side = steer.x.signum();
    }
    let roll_ticks = ticks(tuning.roll.duration);
    if input.roll && ship.roll_wait == 0 {
        ship.rolling = roll_ticks;
        ship.roll_wait = ticks(tuning.roll.cooldown);
        sim.events.push(Event::Rolled);
    }

    let dash = ship.roll_side * tuning.roll.speed * f64::from(ship.rolling) / f64::from(roll_ticks);
    let velocity = steer * dvec2(tuning.ship.speed_across, tuning.ship.speed_up) + dvec2(dash, 0.0);
    ship.previous = ship.position;
    ship.position =
        (ship.position + velocity / TICKS_PER_SECOND).clamp(Ship::LOWEST, Ship::HIGHEST);
}
