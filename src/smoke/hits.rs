//! Says what hit the ship in a run, so that the level's author knows which line to look at.

use crate::content::Level;
use crate::sim::{EntityKind, Event, Input, RunSetup, Sim};

const MOST_LISTED: usize = 10;

pub fn describe_hits(setup: &RunSetup, inputs: &[Input]) -> Vec<String> {
    let mut sim = Sim::new(setup.clone());
    let hits = inputs.iter().filter_map(|input| {
        sim.step(*input);
        sim.events().iter().find_map(|event| match event {
            Event::ShipHit { by } => Some(format!(
                "hit at beat {:.2} by {}",
                sim.now().beat,
                describe_hit_source(*by, &setup.level)?
            )),
            _ => None,
        })
    });
    hits.take(MOST_LISTED).collect()
}

pub fn describe_hit_source(what: EntityKind, level: &Level) -> Option<String> {
    let (name, span) = match what {
        EntityKind::Obstacle(index) => {
            ("the obstacle", level.obstacles[index as usize].placement.span)
        }
        EntityKind::Enemy(index) => ("the enemy", level.enemies[index as usize].placement.span),
        EntityKind::EnemyShot(index) => {
            ("a shot from the enemy", level.enemies[index as usize].placement.span)
        }
        EntityKind::PartShot(index) => {
            ("a shot from the part", level.boss.as_ref()?.parts[index as usize].span)
        }
        _ => return None,
    };
    let line = level.source.text.get(..span.start)?.matches('\n').count() + 1;
    Some(format!("{name} on line {line} of the level"))
}
