//! The ship's fire and its volley.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::content::TICKS_PER_SECOND;
use crate::content::tuning::seconds_to_ticks;
use crate::sim::components::*;
use crate::sim::{EntityKind, Event, Input, Sim};

/// A volley fans out, and turns fully towards its targets over this many ticks.
const FAN_TICKS: f64 = 14.0;
/// Nothing nearer than this is aimed at.
const NEAREST_TARGET: f64 = 4.0;

/// The craft that can be harmed and are in range, nearest first.
fn targets(sim: &Sim) -> Vec<(Serial, Body)> {
    let range = NEAREST_TARGET..=sim.setup.tuning.fire.range;
    let mut query = sim.world.query::<(&Serial, &EntityKind, &Body, &Health)>();
    let open = query.iter().filter(|(_, what, body, health)| {
        what.is_enemy_craft() && health.guard != Guard::Shut && range.contains(&body.position.z)
    });
    let mut targets: Vec<(Serial, Body)> =
        open.map(|(serial, _, body, _)| (*serial, *body)).collect();
    targets.sort_by(|a, b| a.1.position.z.total_cmp(&b.1.position.z).then(a.0.cmp(&b.0)));
    targets
}

/// What a volley fired now would go for: one target for each unit of charge. One that would be
/// past the ship before a missile could get across to it is left out.
pub fn locks(sim: &Sim) -> Vec<Serial> {
    let speed = sim.setup.tuning.volley.speed / TICKS_PER_SECOND;
    let reachable = targets(sim).into_iter().filter(|(_, body)| {
        let ticks = FAN_TICKS + body.position.xy().distance(sim.ship.position) / speed;
        body.position.z + body.step().z * ticks >= NEAREST_TARGET
    });
    reachable.take(sim.ship.charge as usize).map(|(serial, _)| serial).collect()
}

pub fn fire(sim: &mut Sim, input: Input) {
    if input.fire && sim.ship.fire_cooldown == 0 {
        let (tuning, lane) = (&sim.setup.tuning.fire, sim.ship.position);
        let off_line = |body: &Body| body.position.xy().distance(lane) - body.radius;
        let target =
            targets(sim).into_iter().find(|(_, body)| off_line(body) <= tuning.assist_width);
        let shot = Projectile { damage: 1, target: target.map(|(serial, _)| serial), age: 0 };
        sim.ship.fire_cooldown = seconds_to_ticks(tuning.interval);
        launch(sim, EntityKind::Bolt, DVec3::Z * tuning.speed, shot);
        sim.events.push(Event::Fired);
    }

    // With nothing to lock on to, the charge is kept.
    let locks = if input.volley { locks(sim) } else { Vec::new() };
    if !locks.is_empty() {
        let count = std::mem::take(&mut sim.ship.charge);
        for (index, target) in (0..count).zip(locks.iter().cycle()) {
            let tuning = &sim.setup.tuning.volley;
            let fan = DVec2::from_angle(PI * (f64::from(index) + 0.5) / f64::from(count));
            let shot = Projectile { damage: tuning.damage.0, target: Some(*target), age: 0 };
            launch(
                sim,
                EntityKind::Missile,
                fan.extend(0.6).normalize() * tuning.speed / 2.0,
                shot,
            );
        }
        sim.events.push(Event::VolleyFired);
    }
}

fn launch(sim: &mut Sim, what: EntityKind, velocity: DVec3, shot: Projectile) {
    let body = Body::new(sim.ship.position.extend(0.0), sim.setup.tuning.fire.radius);
    sim.world.add(what, body, sim.ship.team, (Velocity(velocity / TICKS_PER_SECOND), shot));
}

/// Bends the ship's shots towards their targets, and moves them.
pub fn guide(sim: &mut Sim) {
    if sim.world.query_mut::<&Projectile>().into_iter().len() == 0 {
        return;
    }
    let targets = targets(sim);
    let tuning = &sim.setup.tuning;
    for (what, body, Velocity(velocity), shot) in
        sim.world.query_mut::<(&EntityKind, &mut Body, &mut Velocity, &mut Projectile)>()
    {
        shot.age += 1;
        let target = targets.iter().find(|(serial, _)| Some(*serial) == shot.target);
        let towards = target.map(|(_, target)| target.position - body.position);
        if *what == EntityKind::Missile {
            let speed = tuning.volley.speed / TICKS_PER_SECOND;
            let wanted = target
                .map_or(DVec3::Z * speed, |(_, target)| heading(body.position, target, speed));
            let turned = (f64::from(shot.age) / FAN_TICKS).min(1.0);
            *velocity = velocity.lerp(wanted, turned * turned);
        } else if let Some(towards) = towards.filter(|towards| towards.z > 0.0) {
            let bend = towards.xy() * (velocity.z / towards.z).min(1.0);
            *velocity = bend
                .clamp_length_max(tuning.fire.assist_speed / TICKS_PER_SECOND)
                .extend(velocity.z);
        }
        body.move_to(body.position + *velocity);
    }
}

/// A missile's step towards `target`. Chasing a target that closes fast would miss it, so the
/// missile gets across to its lane by the time that the two meet.
fn heading(from: DVec3, target: &Body, speed: f64) -> DVec3 {
    let (towards, closing) = (target.position - from, (-target.step().z).max(0.0));
    let ticks = towards.xy().length() / speed;
    towards.with_z(towards.z - closing * ticks).clamp_length_max(speed)
}
