//! Systems for the volley, which spends the ship's charge on homing missiles.
//!
//! If the tuning gives the volley a rhythm, the missiles hang in a fan round the ship, and dart in
//! one by one to land in time with the music. Otherwise each gets there as fast as it can.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, Vec3Swizzles};
use hecs::{Entity, EntityBuilder};

use super::targets::{MIN_TARGET_DISTANCE, Target, find_targets, spawn_projectile};
use crate::content::TICKS_PER_SECOND;
use crate::content::format::Team;
use crate::content::tuning::Tuning;
use crate::sim::components::{
    Body, Charge, EntityId, Homing, Projectile, TimedLanding, Upgrades, Velocity,
};
use crate::sim::world::World;
use crate::sim::{EntityKind, Event, Input, Moment, RunSetup};

/// A volley's missiles fan out at first, and take this many ticks to turn fully to their targets.
const MISSILE_TURN_TICKS: f64 = 14.0;
/// How far forwards a missile goes at launch, for each unit that it goes outwards.
const MISSILE_LAUNCH_SLOPE: f64 = 0.6;
/// A missile that lands in rhythm keeps this fraction of its launch speed from tick to tick.
const LAUNCH_SPEED_KEPT: f64 = 0.8;

/// Returns the targets of a volley that was fired now: at most one for each unit of charge. A
/// target that would pass the ship before a missile could get across to it is left out.
fn locked_targets(world: &World, tuning: &Tuning) -> Vec<Target> {
    let ship_position = world.ship_component::<Body>().position.xy();
    let ship_team = world.ship_component();
    let Charge(charge) = world.ship_component();
    let is_reachable = |Target { body, .. }: &Target| {
        let crossing_ticks = body.position.xy().distance(ship_position) / missile_speed(tuning);
        let flight_ticks = MISSILE_TURN_TICKS + crossing_ticks;
        body.position.z + body.displacement().z * flight_ticks >= MIN_TARGET_DISTANCE
    };
    let targets = find_targets(world, tuning).into_iter();
    let open = targets.filter(|target| !target.is_screened_from(ship_team));
    open.filter(is_reachable).take(charge as usize).collect()
}

/// Returns the ids of the targets of a volley that was fired now.
pub fn locks(world: &World, tuning: &Tuning) -> Vec<EntityId> {
    locked_targets(world, tuning).iter().map(|target| target.id).collect()
}

/// Returns the top speed of a missile, in units a tick.
fn missile_speed(tuning: &Tuning) -> f64 {
    tuning.volley.speed / TICKS_PER_SECOND
}

/// Spends all the charge on missiles, if volley was pressed, and shares them among the locked
/// targets. With no target to lock on to, the charge is kept. `link_team` is the team of the link
/// that is being made.
pub fn fire_volley(
    world: &mut World,
    input: Input,
    setup: &RunSetup,
    now: Moment,
    link_team: Team,
    events: &mut Vec<Event>,
) {
    if !input.volley {
        return;
    }
    let tuning = &*setup.level.tuning;
    let mut targets = locked_targets(world, tuning);
    let Some(nearest) = targets.first() else { return };
    if tuning.link.is_some() {
        // The player cannot choose the order of the kills, so it is the best one for links.
        let first_team = if link_team == Team::Neutral { nearest.team } else { link_team };
        targets.sort_by_key(|target| target.team != first_team);
    }

    let damage = world.ship_component::<Upgrades>().missile_damage(tuning.volley.damage.0);
    let Charge(missile_count) = std::mem::take(world.query_ship::<&mut Charge>());
    for (index, target) in (0..missile_count).zip(targets.iter().cycle()) {
        // The missiles leave at half speed, spread evenly over a half circle above the ship.
        let angle = PI * (f64::from(index) + 0.5) / f64::from(missile_count);
        let direction = DVec2::from_angle(angle).extend(MISSILE_LAUNCH_SLOPE).normalize();
        let launch_velocity = direction * tuning.volley.speed / 2.0 / TICKS_PER_SECOND;

        let mut components = EntityBuilder::new();
        components.add(Velocity(launch_velocity));
        components.add(Projectile::new(damage));
        components.add(Homing { target: target.id });
        if let Some(rhythm) = tuning.volley.rhythm {
            let track = &setup.level.track;
            let earliest_beat = track.beat_at_tick(now.tick + MISSILE_TURN_TICKS as u32);
            let landing_beat = ((earliest_beat / rhythm).ceil() + f64::from(index)) * rhythm;
            let flight_ticks = track.tick_at_beat(landing_beat) - now.tick;
            components.add(TimedLanding { flight_ticks, index, launch_velocity });
        }
        spawn_projectile(world, tuning, EntityKind::Missile, DVec2::ZERO, components.build());
    }
    events.push(Event::VolleyFired);
}

/// Turns each missile's velocity towards its target.
pub fn steer_missiles(world: &mut World, tuning: &Tuning) {
    if world.query_mut::<&Homing>().into_iter().len() == 0 {
        return;
    }
    let targets = find_targets(world, tuning);
    retarget_timed_missiles(world, &targets);

    type MissileQuery<'a> =
        (&'a Body, &'a mut Velocity, &'a Projectile, &'a Homing, Option<&'a TimedLanding>);
    for (body, velocity, projectile, homing, landing) in world.query_mut::<MissileQuery>() {
        let target = targets.iter().find(|target| target.id == homing.target);
        if let (Some(target), Some(landing)) = (target, landing) {
            let to_target = target.body.position - body.position;
            velocity.0 = timed_velocity(landing, projectile.age_ticks, to_target);
            continue;
        }

        let speed = missile_speed(tuning);
        let desired_velocity = match target {
            Some(target) => intercept_velocity(body.position, &target.body, speed),
            None => DVec3::Z * speed,
        };
        let turn = (f64::from(projectile.age_ticks) / MISSILE_TURN_TICKS).min(1.0);
        velocity.0 = velocity.0.lerp(desired_velocity, turn * turn);
    }
}

/// A missile that waits for its beat can lose its target. It then takes the nearest other one, or
/// gives up its place in the rhythm and flies off.
fn retarget_timed_missiles(world: &mut World, targets: &[Target]) {
    let mut idle = Vec::new();
    let missiles = world.query_mut::<(Entity, &Team, &mut Homing)>().with::<&TimedLanding>();
    for (entity, &team, homing) in missiles {
        if targets.iter().all(|target| target.id != homing.target) {
            match targets.iter().find(|target| !target.is_screened_from(team)) {
                Some(target) => homing.target = target.id,
                None => idle.push(entity),
            }
        }
    }
    for entity in idle {
        world.set_component::<TimedLanding>(entity, None);
    }
}

/// Returns the velocity of a missile that has to land in a given tick. The fraction of the way that
/// it has covered grows with the fourth power of its age, so it all but waits, and then darts.
fn timed_velocity(landing: &TimedLanding, age_ticks: u32, to_target: DVec3) -> DVec3 {
    let way_left_at = |ticks: u32| {
        let time = f64::from(ticks) / f64::from(landing.flight_ticks);
        1.0 - time * time * time * time
    };
    let share_this_tick = 1.0 - way_left_at(age_ticks) / way_left_at(age_ticks - 1);
    let drift = landing.launch_velocity * libm::pow(LAUNCH_SPEED_KEPT, age_ticks.into());
    drift.lerp(to_target, share_this_tick)
}

/// Returns the velocity that takes a missile at `position` to its target. Flying straight at a
/// target that is closing fast would miss it, so the missile aims at where the target will be by
/// the time that it has got across.
fn intercept_velocity(position: DVec3, target: &Body, speed: f64) -> DVec3 {
    let to_target = target.position - position;
    let crossing_ticks = to_target.xy().length() / speed;
    let meeting_z = to_target.z - target.closing_speed() * crossing_ticks;
    to_target.with_z(meeting_z).clamp_length_max(speed)
}
