//! Describes what hit the ship in a run, so that the level's author knows which line to look at.

use glam::DVec2;

use crate::content::{Level, Shooter};
use crate::sim::{EntityKind, Event, Input, RunSetup, Sim};

pub const MAX_HITS_LISTED: usize = 10;

#[derive(Clone, Copy)]
pub struct Hit {
    pub beat: f64,
    /// Where the ship was.
    pub position: DVec2,
    by: EntityKind,
}

impl Hit {
    pub fn in_last_tick(sim: &Sim) -> Option<Self> {
        sim.events().iter().find_map(|event| match *event {
            Event::ShipHit { by } => {
                Some(Self { beat: sim.now().beat, position: sim.ship().position, by })
            }
            _ => None,
        })
    }

    pub fn describe(&self, level: &Level) -> String {
        let source = describe_hit_source(self.by, level).map(|source| format!(" by {source}"));
        format!("hit at beat {:.2}{}", self.beat, source.unwrap_or_default())
    }
}

/// Simulates `inputs`, and returns a line of text for each of the first few hits on the ship.
pub fn describe_hits(setup: &RunSetup, inputs: &[Input]) -> Vec<String> {
    let mut sim = Sim::new(setup.clone());
    let hits = inputs.iter().filter_map(|input| {
        sim.step(*input);
        Hit::in_last_tick(&sim)
    });
    hits.take(MAX_HITS_LISTED).map(|hit| hit.describe(&setup.level)).collect()
}

/// Names an entity by its line in the level file, such as "the enemy on line 12 of the level".
/// Returns `None` for a kind of entity that cannot hit the ship.
pub fn describe_hit_source(kind: EntityKind, level: &Level) -> Option<String> {
    let name = match kind {
        EntityKind::Obstacle(_) => "the obstacle",
        EntityKind::Enemy(_) => "the enemy",
        EntityKind::Part(_) => "the part",
        EntityKind::EnemyShot(_) => "a shot from the enemy",
        EntityKind::PartShot(_) => "a shot from the part",
        EntityKind::Wall(Shooter::Enemy(_)) => "a wall from the enemy",
        EntityKind::Wall(Shooter::Part { .. }) => "a wall from the part",
        EntityKind::Beam(Shooter::Enemy(_)) => "a beam from the enemy",
        EntityKind::Beam(Shooter::Part { .. }) => "a beam from the part",
        EntityKind::Pickup(_) | EntityKind::Bolt | EntityKind::Missile => return None,
    };
    let span = kind.source_span(level)?;
    let line = level.source.text.get(..span.start)?.matches('\n').count() + 1;
    Some(format!("{name} on line {line} of the level"))
}
