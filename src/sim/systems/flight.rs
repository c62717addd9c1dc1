//! Steering, swapping and rolling.

use glam::dvec2;

use crate::content::TICKS_PER_SECOND;
use crate::content::tuning::seconds_to_ticks;
use crate::sim::{Event, Input, ShipState, Sim};

pub fn fly(sim: &mut Sim, input: Input) {
    let (ship, tuning, steer) = (&mut sim.ship, &sim.setup.tuning, input.steer_vector());
    for wait in [
        &mut ship.invulnerable_ticks,
        &mut ship.swap_cooldown,
        &mut ship.fire_cooldown,
        &mut ship.roll_cooldown,
        &mut ship.roll_ticks_left,
    ] {
        *wait = wait.saturating_sub(1);
    }

    if input.swap && ship.swap_cooldown == 0 {
        ship.team = ship.team.opposite();
        ship.swap_cooldown = seconds_to_ticks(tuning.ship.swap_cooldown);
        ship.last_swap_tick = Some(sim.now.tick);
        sim.events.push(Event::Swapped { team: ship.team });
    }

    // With no steering, a roll goes the way that the ship last went.
    if steer.x != 0.0 && ship.roll_ticks_left == 0 {
        ship.roll_direction = steer.x.signum();
    }
    let roll_ticks = seconds_to_ticks(tuning.roll.duration);
    if input.roll && ship.roll_cooldown == 0 {
        ship.roll_ticks_left = roll_ticks;
        ship.roll_cooldown = seconds_to_ticks(tuning.roll.cooldown);
        sim.events.push(Event::Rolled);
    }

    let dash = ship.roll_direction * tuning.roll.speed * f64::from(ship.roll_ticks_left)
        / f64::from(roll_ticks);
    let velocity = steer * dvec2(tuning.ship.speed_across, tuning.ship.speed_up) + dvec2(dash, 0.0);
    ship.previous_position = ship.position;
    ship.position = (ship.position + velocity / TICKS_PER_SECOND)
        .clamp(ShipState::MIN_POSITION, ShipState::MAX_POSITION);
}
