//! Systems for the ship's two weapons: the cannon, which fires bolts with some aim assist, and the
//! volley, which spends the ship's charge on homing missiles.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, Vec3Swizzles};
use hecs::{DynamicBundle, EntityBuilder};

use crate::content::TICKS_PER_SECOND;
use crate::content::tuning::{Tuning, seconds_to_ticks};
use crate::sim::components::{
    AimAssist, Body, Cannon, Charge, EntityId, Health, Homing, Projectile, Targetable, Velocity,
};
use crate::sim::world::World;
use crate::sim::{EntityKind, Event, Input};

const BOLT_DAMAGE: u32 = 1;
/// Nothing that is less than this far ahead of the ship is aimed at.
const MIN_TARGET_DISTANCE: f64 = 4.0;
/// A volley's missiles fan out at first, and take this many ticks to turn fully to their targets.
const MISSILE_TURN_TICKS: f64 = 14.0;
/// How far forwards a missile goes at launch, for each unit that it goes outwards.
const MISSILE_LAUNCH_SLOPE: f64 = 0.6;

/// An entity that the ship's weapons can aim at.
struct Target {
    id: EntityId,
    body: Body,
}

/// Returns the targets that are in range and can be damaged, nearest first.
fn find_targets(world: &World, tuning: &Tuning) -> Vec<Target> {
    let range = MIN_TARGET_DISTANCE..=tuning.fire.range;
    let mut query = world.query::<(&EntityId, &Body, &Health)>().with::<&Targetable>();
    let mut targets: Vec<Target> = query
        .iter()
        .filter(|(_, body, health)| health.can_be_damaged() && range.contains(&body.position.z))
        .map(|(&id, &body, _)| Target { id, body })
        .collect();
    targets.sort_by(|a, b| a.body.position.z.total_cmp(&b.body.position.z).then(a.id.cmp(&b.id)));
    targets
}

/// Returns the targets of a volley that was fired now: at most one for each unit of charge. A
/// target that would pass the ship before a missile could get across to it is left out.
pub fn volley_locks(world: &World, tuning: &Tuning) -> Vec<EntityId> {
    let ship_position = world.ship_component::<Body>().position.xy();
    let Charge(charge) = world.ship_component();
    let is_reachable = |Target { body, .. }: &Target| {
        let crossing_ticks = body.position.xy().distance(ship_position) / missile_speed(tuning);
        let flight_ticks = MISSILE_TURN_TICKS + crossing_ticks;
        body.position.z + body.displacement().z * flight_ticks >= MIN_TARGET_DISTANCE
    };
    let reachable = find_targets(world, tuning).into_iter().filter(is_reachable);
    reachable.take(charge as usize).map(|target| target.id).collect()
}

/// Returns the top speed of a missile, in units a tick.
fn missile_speed(tuning: &Tuning) -> f64 {
    tuning.volley.speed / TICKS_PER_SECOND
}

/// Fires a bolt, if fire is held and the cannon is ready. The bolt is given aim assist towards the
/// nearest target that is close to the line of fire.
pub fn fire_cannon(world: &mut World, input: Input, tuning: &Tuning, events: &mut Vec<Event>) {
    let (ship_body, cannon) = world.query_ship::<(&Body, &mut Cannon)>();
    if !input.fire || cannon.cooldown > 0 {
        return;
    }
    cannon.cooldown = seconds_to_ticks(tuning.fire.interval);

    let line_of_fire = ship_body.position.xy();
    let is_near_line = |Target { body, .. }: &Target| {
        body.position.xy().distance(line_of_fire) - body.radius <= tuning.fire.assist_width
    };
    let mut components = EntityBuilder::new();
    components.add(Velocity(DVec3::Z * tuning.fire.speed / TICKS_PER_SECOND));
    components.add(Projectile::new(BOLT_DAMAGE));
    if let Some(target) = find_targets(world, tuning).into_iter().find(is_near_line) {
        components.add(AimAssist { target: target.id });
    }

    spawn_projectile(world, tuning, EntityKind::Bolt, components.build());
    events.push(Event::Fired);
}

/// Spends all the charge on missiles, if volley was pressed, and shares them among the locked
/// targets. With no target to lock on to, the charge is kept.
pub fn fire_volley(world: &mut World, input: Input, tuning: &Tuning, events: &mut Vec<Event>) {
    if !input.volley {
        return;
    }
    let locks = volley_locks(world, tuning);
    if locks.is_empty() {
        return;
    }

    let Charge(missile_count) = std::mem::take(world.query_ship::<&mut Charge>());
    for (index, &target) in (0..missile_count).zip(locks.iter().cycle()) {
        // The missiles leave at half speed, spread evenly over a half circle above the ship.
        let angle = PI * (f64::from(index) + 0.5) / f64::from(missile_count);
        let direction = DVec2::from_angle(angle).extend(MISSILE_LAUNCH_SLOPE).normalize();
        let components = (
            Velocity(direction * tuning.volley.speed / 2.0 / TICKS_PER_SECOND),
            Projectile::new(tuning.volley.damage.0),
            Homing { target },
        );
        spawn_projectile(world, tuning, EntityKind::Missile, components);
    }
    events.push(Event::VolleyFired);
}

/// Spawns a shot at the ship's position and on the ship's team.
fn spawn_projectile(
    world: &mut World,
    tuning: &Tuning,
    kind: EntityKind,
    components: impl DynamicBundle,
) {
    let body = Body::new(world.ship_component::<Body>().position, tuning.fire.radius);
    let team = world.ship_component();
    world.spawn_with_id(kind, body, team, components);
}

/// Ages the ship's shots, and turns the velocity of those that have a target towards it.
pub fn steer_projectiles(world: &mut World, tuning: &Tuning) {
    if world.query_mut::<&Projectile>().into_iter().len() == 0 {
        return;
    }
    let targets = find_targets(world, tuning);
    let target_body =
        |id: EntityId| targets.iter().find(|target| target.id == id).map(|target| &target.body);

    type ShotQuery<'a> =
        (&'a Body, &'a mut Velocity, &'a mut Projectile, Option<&'a Homing>, Option<&'a AimAssist>);
    for (body, velocity, projectile, homing, assist) in world.query_mut::<ShotQuery>() {
        projectile.age_ticks += 1;

        if let Some(homing) = homing {
            let speed = missile_speed(tuning);
            let desired_velocity = match target_body(homing.target) {
                Some(target) => intercept_velocity(body.position, target, speed),
                None => DVec3::Z * speed,
            };
            let turn = (f64::from(projectile.age_ticks) / MISSILE_TURN_TICKS).min(1.0);
            velocity.0 = velocity.0.lerp(desired_velocity, turn * turn);
        }
        if let Some(target) = assist.and_then(|assist| target_body(assist.target)) {
            velocity.0 = assisted_velocity(velocity.0, target.position - body.position, tuning);
        }
    }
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

/// Returns a bolt's velocity with its x and y bent towards its target, as far as aim assist allows.
/// A bolt that has passed its target flies on unchanged.
fn assisted_velocity(velocity: DVec3, to_target: DVec3, tuning: &Tuning) -> DVec3 {
    if to_target.z <= 0.0 {
        return velocity;
    }
    let fraction_this_tick = (velocity.z / to_target.z).min(1.0);
    let sideways = to_target.xy() * fraction_this_tick;
    sideways.clamp_length_max(tuning.fire.assist_speed / TICKS_PER_SECOND).extend(velocity.z)
}
