//! Systems for the attacks that a craft makes with its body: an enemy that rams, and a boss part
//! whose keyframes bring it into the ship's plane. Each glows first.

use glam::Vec3Swizzles;
use hecs::Entity;

use super::boss::find_fight;
use crate::content::tuning::seconds_to_ticks;
use crate::content::{Level, SHIP_RADIUS, TICKS_PER_SECOND};
use crate::sim::components::{
    Body, BossPart, EntityId, FlightPath, Flyer, OutOfView, Strike, Velocity,
};
use crate::sim::world::World;
use crate::sim::{Event, Moment, RunSetup};

/// How long a craft glows before it strikes.
const WARNING_SECONDS: f64 = 0.8;
/// How long a ram takes to reach the ship on normal difficulty, from however far.
const RAM_SECONDS: f64 = 0.9;

/// Returns how far the warning before a strike has run, from 0 to 1.
pub fn warning_glow(strike: &Strike, now: Moment) -> f64 {
    let Some(ticks_left) = strike.due_tick.and_then(|due| due.checked_sub(now.tick)) else {
        return 0.0;
    };
    1.0 - f64::from(ticks_left) / (WARNING_SECONDS * TICKS_PER_SECOND)
}

/// Starts the glow of each boss part that will reach the ship's plane when a warning has run.
pub fn warn_of_boss_strikes(
    world: &mut World,
    level: &Level,
    now: Moment,
    events: &mut Vec<Event>,
) {
    let Some(boss) = level.boss.as_ref().filter(|boss| boss.is_jointed) else { return };
    let Some(fight) = find_fight(world) else { return };
    let due_tick = now.tick + seconds_to_ticks(WARNING_SECONDS);
    let due_beat = level.track.beat_at_tick(due_tick);

    let mut warned = Vec::new();
    for (&id, part, body, strike) in world.query_mut::<(&EntityId, &BossPart, &Body, &mut Strike)>()
    {
        let pose = fight.stance.part_pose(level, boss, part.part_index, due_beat);
        let will_reach = pose.position.z - body.radius <= SHIP_RADIUS;
        if will_reach && !strike.is_foreseen {
            strike.due_tick = Some(due_tick);
            warned.push(id);
        }
        strike.is_foreseen = will_reach;
    }
    warned.sort_unstable();
    events.extend(warned.into_iter().map(|EntityId(id)| Event::Aiming { id }));
}

/// Warns of each ram that is nearly due, and sends those that are at the place where the ship is.
pub fn launch_rams(world: &mut World, setup: &RunSetup, now: Moment, events: &mut Vec<Event>) {
    let track = &setup.level.track;
    let warning_ticks = seconds_to_ticks(WARNING_SECONDS);
    let mut actions = Vec::new();
    let rammers = world
        .query_mut::<(&EntityId, Entity, &Body, &FlightPath, &mut Strike)>()
        .without::<&OutOfView>();
    for (&id, entity, &body, FlightPath(enemy), strike) in rammers {
        let hold_end_tick = track.tick_at_beat(enemy.placement.beat + enemy.hold_beats);
        match strike.due_tick {
            // The warning is never cut short, even if the enemy has only just come into view.
            None if now.tick + warning_ticks >= hold_end_tick => {
                strike.due_tick = Some(now.tick + warning_ticks);
                actions.push((id, None));
            }
            Some(due_tick) if now.tick >= due_tick => actions.push((id, Some((entity, body)))),
            _ => {}
        }
    }

    actions.sort_unstable_by_key(|(id, _)| *id);
    let target = world.ship_component::<Body>().position.xy().extend(0.0);
    let ram_seconds = RAM_SECONDS / setup.level.tuning.for_difficulty(setup.difficulty).shot_speed;
    for (EntityId(id), rammer) in actions {
        let Some((entity, body)) = rammer else {
            events.push(Event::Aiming { id });
            continue;
        };
        let velocity = Velocity((target - body.position) / (ram_seconds * TICKS_PER_SECOND));
        world
            .exchange::<(FlightPath, Flyer, Strike), _>(entity, (velocity,))
            .expect("only a flyer rams");
        events.push(Event::Rammed { id });
    }
}
