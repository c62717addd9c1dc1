//! Systems for the ship's cannon, which fires bolts with some aim assist. Pickups raise its level.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec3};
use hecs::EntityBuilder;

use super::targets::{Target, find_targets, spawn_projectile};
use crate::content::TICKS_PER_SECOND;
use crate::content::tuning::{Tuning, seconds_to_ticks};
use crate::sim::components::{AimAssist, Body, Cannon, Piercing, Projectile, Upgrades, Velocity};
use crate::sim::world::World;
use crate::sim::{EntityKind, Event, Input};

/// Fires a bolt from each barrel, if fire is held and the cannon is ready. Each is given aim assist
/// towards the nearest target that is close to its line of fire.
pub fn fire_cannon(world: &mut World, input: Input, tuning: &Tuning, events: &mut Vec<Event>) {
    let (ship_body, cannon, upgrades) = world.query_ship::<(&Body, &mut Cannon, &Upgrades)>();
    if !input.fire || cannon.cooldown > 0 {
        return;
    }
    let gun = &tuning.ship_type(cannon.ship_type).gun[cannon.level as usize];
    cannon.cooldown = seconds_to_ticks(tuning.fire.interval * gun.delay / upgrades.fire_rate());
    let ship_position = ship_body.position.xy();

    let targets = find_targets(world, tuning);
    for &[offset, slope] in &gun.barrels {
        let is_near_line = |Target { body, .. }: &&Target| {
            let on_line = ship_position + DVec2::X * (offset + slope * body.position.z);
            body.position.xy().distance(on_line) - body.radius <= tuning.fire.assist_width
        };
        let direction = dvec3(slope, 0.0, 1.0);
        let mut components = EntityBuilder::new();
        components.add(Velocity(direction * tuning.fire.speed / TICKS_PER_SECOND));
        components.add(Projectile::new(gun.damage.0));
        if let Some(target) = targets.iter().find(is_near_line) {
            components.add(AimAssist { target: target.id });
        }
        if gun.pierces {
            components.add(Piercing::default());
        }
        spawn_projectile(world, tuning, EntityKind::Bolt, DVec2::X * offset, components.build());
    }
    events.push(Event::Fired);
}

/// Ages the ship's shots, and bends the bolts that have aim assist towards their targets.
pub fn steer_bolts(world: &mut World, tuning: &Tuning) {
    for projectile in world.query_mut::<&mut Projectile>() {
        projectile.age_ticks += 1;
    }
    if world.query_mut::<&AimAssist>().into_iter().len() == 0 {
        return;
    }
    let targets = find_targets(world, tuning);
    for (body, velocity, assist) in world.query_mut::<(&Body, &mut Velocity, &AimAssist)>() {
        if let Some(target) = targets.iter().find(|target| target.id == assist.target) {
            let to_target = target.body.position - body.position;
            velocity.0 = assisted_velocity(velocity.0, to_target, tuning);
        }
    }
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
