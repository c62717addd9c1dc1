//! Systems that fly the ship: swapping team, rolling and steering.

use glam::{Vec3Swizzles, dvec2};

use crate::content::TICKS_PER_SECOND;
use crate::content::format::Team;
use crate::content::tuning::{Tuning, seconds_to_ticks};
use crate::sim::components::{Body, Cannon, Roll, Shield, TeamSwap};
use crate::sim::world::World;
use crate::sim::{Event, Input, Moment, ShipState};

/// Takes one tick off each of the ship's timers. This runs before the input is read, so an action
/// whose cooldown was 1 at the end of the last tick is ready in this one.
pub fn count_down_timers(world: &mut World) {
    let (shield, swap, cannon, roll) =
        world.query_ship::<(&mut Shield, &mut TeamSwap, &mut Cannon, &mut Roll)>();
    let timers = [
        &mut shield.invulnerable_ticks,
        &mut swap.cooldown,
        &mut cannon.cooldown,
        &mut roll.cooldown,
        &mut roll.ticks_left,
    ];
    for timer in timers {
        *timer = timer.saturating_sub(1);
    }
}

/// Changes the ship to the opposite team, if swap was pressed and is ready.
pub fn swap_team(
    world: &mut World,
    input: Input,
    tuning: &Tuning,
    now: Moment,
    events: &mut Vec<Event>,
) {
    let (team, swap) = world.query_ship::<(&mut Team, &mut TeamSwap)>();
    if input.swap && swap.cooldown == 0 {
        *team = team.opposite();
        swap.cooldown = seconds_to_ticks(tuning.ship.swap_cooldown);
        swap.last_swap_tick = Some(now.tick);
        events.push(Event::Swapped { team: *team });
    }
}

/// Starts a roll, if roll was pressed and is ready. It goes the way that the ship last steered.
pub fn start_roll(world: &mut World, input: Input, tuning: &Tuning, events: &mut Vec<Event>) {
    let roll = world.query_ship::<&mut Roll>();
    let steer_x = input.steer_vector().x;
    if steer_x != 0.0 && !roll.is_rolling() {
        roll.direction = steer_x.signum();
    }

    if input.roll && roll.cooldown == 0 {
        roll.ticks_left = seconds_to_ticks(tuning.roll.duration);
        roll.cooldown = seconds_to_ticks(tuning.roll.cooldown);
        events.push(Event::Rolled);
    }
}

/// Moves the ship across the corridor by its steering, plus the sideways dash of a roll. The dash
/// slows steadily to nothing as the roll ends.
pub fn move_ship(world: &mut World, input: Input, tuning: &Tuning) {
    let (body, roll) = world.query_ship::<(&mut Body, &Roll)>();
    let roll_duration_ticks = f64::from(seconds_to_ticks(tuning.roll.duration));
    let dash_speed =
        roll.direction * tuning.roll.speed * f64::from(roll.ticks_left) / roll_duration_ticks;
    let max_speed = dvec2(tuning.ship.speed_across, tuning.ship.speed_up);
    let velocity = input.steer_vector() * max_speed + dvec2(dash_speed, 0.0);

    let position = ShipState::clamp_position(body.position.xy() + velocity / TICKS_PER_SECOND);
    body.move_to(position.extend(0.0));
}
