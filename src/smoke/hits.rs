//! Describes what hit the ship in a run, so that the level's author knows which line to look at.

use crate::content::Level;
use crate::sim::{EntityKind, Event, Input, RunSetup, Sim};

const MAX_HITS_LISTED: usize = 10;

/// Simulates `inputs`, and returns a line of text for each of the first few hits on the ship.
pub fn describe_hits(setup: &RunSetup, inputs: &[Input]) -> Vec<String> {
    let mut sim = Sim::new(setup.clone());
    let mut descriptions = Vec::new();
    for &input in inputs {
        sim.step(input);
        let hit_source = sim.events().iter().find_map(|event| match *event {
            Event::ShipHit { by } => describe_hit_source(by, &setup.level),
            _ => None,
        });
        if let Some(source) = hit_source {
            descriptions.push(format!("hit at beat {:.2} by {source}", sim.now().beat));
        }
        if descriptions.len() == MAX_HITS_LISTED {
            break;
        }
    }
    descriptions
}

/// Names an entity by its line in the level file, such as "the enemy on line 12 of the level".
/// Returns `None` for a kind of entity that cannot hit the ship.
pub fn describe_hit_source(kind: EntityKind, level: &Level) -> Option<String> {
    let (name, span) = match kind {
        EntityKind::Obstacle(index) => {
            ("the obstacle", level.obstacle(index as usize).placement.span)
        }
        EntityKind::Enemy(index) => ("the enemy", level.enemy(index as usize).placement.span),
        EntityKind::EnemyShot(index) => {
            ("a shot from the enemy", level.enemy(index as usize).placement.span)
        }
        EntityKind::PartShot(index) => {
            ("a shot from the part", level.boss.as_ref()?.parts[index as usize].span)
        }
        _ => return None,
    };
    let line = level.source.text.get(..span.start)?.matches('\n').count() + 1;
    Some(format!("{name} on line {line} of the level"))
}
