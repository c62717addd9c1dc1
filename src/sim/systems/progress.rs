//! Forgets what is behind, marks checkpoints, and ends the run.

use hecs::Entity;

use crate::sim::components::Body;
use crate::sim::{BonusKind, EntityKind, Event, Outcome, Sim};

/// Things are kept until they are this far behind the ship, and so behind the camera.
const BEHIND: f64 = 16.0;

pub fn advance(sim: &mut Sim) {
    forget_what_is_behind(sim);

    let level = &sim.setup.level;
    while let Some(checkpoint) =
        level.checkpoints.get(sim.cursors.checkpoint).filter(|it| it.placement.beat <= sim.now.beat)
    {
        if checkpoint.placement.beat > sim.setup.start.beat {
            sim.events.push(Event::Checkpoint { index: sim.cursors.checkpoint as u32 });
        }
        sim.cursors.checkpoint += 1;
    }

    sim.outcome = outcome(sim);
    if sim.outcome == Some(Outcome::Cleared) {
        let points = sim
            .score
            .add(|it| &mut it.clear, sim.ship.shield * sim.setup.tuning.score.shield_left.0);
        sim.events.push(Event::Bonus { kind: BonusKind::ShieldLeft, points });
    }
    sim.events.extend(sim.outcome.map(|outcome| Event::Ended { outcome }));
}

fn outcome(sim: &Sim) -> Option<Outcome> {
    let level = &sim.setup.level;
    let is_over = sim.now.tick >= level.track.tick_at_beat(level.last_beat());
    match &level.boss {
        _ if sim.ship.shield == 0 => Some(Outcome::Destroyed),
        Some(boss) if sim.fight.is_some_and(|fight| fight.is_won(boss)) => Some(Outcome::Cleared),
        Some(_) => is_over.then_some(Outcome::Timeout),
        None => is_over.then_some(Outcome::Cleared),
    }
}

fn forget_what_is_behind(sim: &mut Sim) {
    let obstacles = &sim.setup.level.obstacles;
    let behind = sim.world.query_mut::<(Entity, &EntityKind, &Body)>().into_iter().filter(
        |(_, what, body)| {
            let depth = match what {
                EntityKind::Obstacle(index) if body.position.z < 0.0 => {
                    obstacles[*index as usize].geometry.size.z
                }
                _ => body.radius,
            };
            body.position.z + depth < -BEHIND
        },
    );
    for entity in behind.map(|(entity, ..)| entity).collect::<Vec<_>>() {
        sim.world.discard(entity);
    }
}
