//! What touches the ship, and the rule of teams.

use hecs::Entity;

use crate::content::SHIP_RADIUS;
use crate::content::format::{PickupKind, Team};
use crate::content::tuning::seconds_to_ticks;
use crate::sim::components::*;
use crate::sim::shapes::{segment_distance_to_origin, sweep};
use crate::sim::{BonusKind, EntityKind, Event, MAX_CHARGE, Sim};

/// Things further than this from the ship, along the track, can neither touch it nor be a near miss.
const NEIGHBOURHOOD: f64 = 6.0;

/// A thing beside the ship in this tick.
struct Meeting {
    serial: Serial,
    entity: Entity,
    what: EntityKind,
    team: Team,
    threat: Threat,
    /// From the ship's surface to its own; 0 or less if they touch.
    gap: f64,
    /// It is now behind the ship for good.
    passed: bool,
}

pub fn resolve(sim: &mut Sim) {
    for mut meeting in meetings(sim) {
        let is_gone = match meeting.what {
            EntityKind::Pickup(index) => {
                collect(sim, &meeting, *sim.setup.level.pickups[index as usize].definition)
            }
            _ if meeting.team == sim.ship.team => meet_friend(sim, &mut meeting),
            _ => meet_foe(sim, &mut meeting),
        };
        if is_gone {
            sim.world.discard(meeting.entity);
            continue;
        }
        if meeting.passed {
            settle_near_miss(sim, &mut meeting.threat);
        }
        if let Ok(threat) = sim.world.query_one_mut::<&mut Threat>(meeting.entity) {
            *threat = meeting.threat;
        }
    }
}

fn meetings(sim: &mut Sim) -> Vec<Meeting> {
    let (ship, beats) = (&sim.ship, [sim.before.beat, sim.now.beat]);
    let mut meetings = Vec::new();
    for (&serial, entity, &what, body, &team, &threat) in
        sim.world.query_mut::<(&Serial, Entity, &EntityKind, &Body, &Team, &Threat)>()
    {
        if body.position.z - body.radius > NEIGHBOURHOOD {
            continue;
        }
        let (gap, depth) = if let EntityKind::Obstacle(index) = what {
            let obstacle = &sim.setup.level.obstacles[index as usize];
            if body.previous.z + obstacle.geometry.size.z < -NEIGHBOURHOOD {
                continue;
            }
            let path = [
                ship.previous_position.extend(-body.previous.z),
                ship.position.extend(-body.position.z),
            ];
            (
                sweep(
                    &obstacle.geometry,
                    beats.map(|beat| obstacle.pose_at(beat)),
                    path,
                    SHIP_RADIUS,
                ),
                obstacle.geometry.size.z,
            )
        } else {
            let path = [
                body.previous - ship.previous_position.extend(0.0),
                body.position - ship.position.extend(0.0),
            ];
            (segment_distance_to_origin(path[0], path[1]) - body.radius - SHIP_RADIUS, body.radius)
        };
        let passed = body.position.z + depth < -SHIP_RADIUS;
        meetings.push(Meeting { serial, entity, what, team, threat, gap, passed });
    }
    meetings.sort_by_key(|meeting| meeting.serial);
    meetings
}

/// Each of these says whether the thing is used up.
fn meet_friend(sim: &mut Sim, meeting: &mut Meeting) -> bool {
    if meeting.gap > 0.0 || std::mem::replace(&mut meeting.threat.spent, true) {
        return false;
    }
    let tuning = &sim.setup.tuning;
    sim.events.push(Event::Phased { id: meeting.serial.0 });
    if !matches!(meeting.what, EntityKind::Obstacle(_)) {
        sim.ship.add_charge(tuning.volley.touch_charge.0);
        return false;
    }
    sim.ship.add_charge(tuning.volley.wall_charge.0);
    sim.score.obstacles_phased += 1;
    sim.score.link(|it| &mut it.phases, tuning.score.phase.0, &tuning.score);
    if sim
        .ship
        .last_swap_tick
        .take()
        .is_some_and(|tick| sim.now.tick - tick <= seconds_to_ticks(tuning.score.late_swap_window))
    {
        let points =
            sim.score.award(|it| &mut it.late_swaps, tuning.score.late_swap.0, &tuning.score);
        sim.events.push(Event::Bonus { kind: BonusKind::LateSwap, points });
    }
    false
}

fn meet_foe(sim: &mut Sim, meeting: &mut Meeting) -> bool {
    let (tuning, ship, threat) = (&sim.setup.tuning, &mut sim.ship, &mut meeting.threat);
    let is_shot = meeting.what.is_enemy_shot();
    if is_shot && ship.roll_ticks_left > 0 && meeting.gap + SHIP_RADIUS <= tuning.roll.reach {
        sim.events.push(Event::Deflected { id: meeting.serial.0 });
        return true;
    }
    if meeting.gap <= 0.0 {
        threat.spent = true;
        if ship.invulnerable_ticks > 0 {
            return false;
        }
        ship.shield = ship.shield.saturating_sub(1);
        ship.invulnerable_ticks = seconds_to_ticks(tuning.ship.grace);
        sim.score.hits += 1;
        sim.score.chain = 0;
        sim.events.push(Event::ShipHit { by: meeting.what });
        return is_shot;
    }
    // Flying close during grace risks nothing, so it earns nothing.
    if ship.invulnerable_ticks == 0 {
        threat.closest = threat.closest.min(meeting.gap);
    }
    false
}

/// A ship that crashed on its way past has missed nothing.
fn settle_near_miss(sim: &mut Sim, threat: &mut Threat) {
    let tuning = &sim.setup.tuning.score;
    if !std::mem::replace(&mut threat.spent, true)
        && threat.closest <= tuning.near_miss_margin
        && sim.ship.invulnerable_ticks == 0
    {
        sim.score.near_misses += 1;
        let points = sim.score.link(|it| &mut it.near_misses, tuning.near_miss.0, tuning);
        sim.events.push(Event::Bonus { kind: BonusKind::NearMiss, points });
    }
}

fn collect(sim: &mut Sim, meeting: &Meeting, kind: PickupKind) -> bool {
    let (tuning, ship) = (&sim.setup.tuning, &mut sim.ship);
    if meeting.gap + SHIP_RADIUS > tuning.ship.pickup_reach || ship.shield == 0 {
        return false;
    }
    let mut points = 0;
    match kind {
        PickupKind::Shield => ship.shield = (ship.shield + 1).min(sim.setup.max_shield()),
        PickupKind::Charge => ship.add_charge(MAX_CHARGE),
        PickupKind::Gem => {
            points = sim.score.award(|it| &mut it.gems, tuning.score.gem.0, &tuning.score)
        }
    }
    sim.events.push(Event::PickedUp { id: meeting.serial.0, kind, points });
    true
}
