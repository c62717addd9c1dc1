//! Checks that the player is warned of each attack, and that the fight keeps to what is in view.

use std::collections::BTreeMap;

use super::{Mismatch, Tick};
use crate::content::tuning::seconds_to_ticks;
use crate::content::{FAIR_SECONDS, SHIP_RADIUS, is_in_view};
use crate::sim::{EntityKind, EntitySnapshot, Event, Snapshot};

/// A beam, a thrown wall, a ram and a boss's strike each give at least this much warning.
const LEAST_WARNING_SECONDS: f64 = 0.5;

/// What the player has been shown of each craft, thrown wall and beam, by the entity's id.
pub(super) struct Sightings(BTreeMap<u32, Sighting>);

#[derive(Clone, Copy)]
struct Sighting {
    spawn_tick: u32,
    /// When it first glowed. A boss part's glow counts only in its own phase.
    first_glow_tick: Option<u32>,
    /// Whether it has been in view since it was last behind the ship.
    is_seen: bool,
}

impl Sightings {
    pub fn starting_with(snapshot: &Snapshot) -> Self {
        let mut sightings = Self(BTreeMap::new());
        sightings.note_entities(&Snapshot::default(), snapshot);
        sightings
    }

    pub fn check(&mut self, tick: &Tick<'_>) -> Result<(), Mismatch> {
        self.note_entities(tick.before, tick.after);
        for &event in tick.events {
            self.check_event(tick, event)?;
        }
        for entity in &tick.after.entities {
            self.check_entity(tick, entity)?;
        }
        self.note_glows(tick);
        self.0.retain(|&id, _| tick.after.find(id).is_some());
        Ok(())
    }

    fn note_entities(&mut self, before: &Snapshot, after: &Snapshot) {
        let is_tracked = |entity: &&EntitySnapshot| {
            entity.kind.is_enemy_craft()
                || matches!(entity.kind, EntityKind::Wall(_) | EntityKind::Beam(_))
        };
        let is_behind = |it: &EntitySnapshot| it.position.z + it.radius < -SHIP_RADIUS;
        for entity in after.entities.iter().filter(is_tracked) {
            let new = Sighting { spawn_tick: after.tick, first_glow_tick: None, is_seen: false };
            let sighting = self.0.entry(entity.id).or_insert(new);
            sighting.is_seen &= !before.find(entity.id).is_some_and(is_behind);
            sighting.is_seen |= is_in_view(entity.position);
        }
    }

    fn note_glows(&mut self, tick: &Tick<'_>) {
        for event in tick.events {
            match *event {
                Event::Aiming { id } => {
                    self.0.entry(id).and_modify(|sighting| {
                        sighting.first_glow_tick.get_or_insert(tick.after.tick);
                    });
                }
                Event::PhaseBegan { .. } => {
                    let is_part = |it: &&EntitySnapshot| matches!(it.kind, EntityKind::Part(_));
                    for part in tick.after.entities.iter().filter(is_part) {
                        self.0.entry(part.id).and_modify(|it| it.first_glow_tick = None);
                    }
                }
                _ => {}
            }
        }
    }

    fn check_event(&self, tick: &Tick<'_>, event: Event) -> Result<(), Mismatch> {
        let describe = |id| tick.entity(id).map_or(String::new(), |it| tick.describe(it.kind));
        match event {
            Event::ShipHit { by } => self.check_hit(tick, by),
            Event::BeamLit { id } if !self.is_older_than(tick, id, LEAST_WARNING_SECONDS) => {
                let actual = format!("too short a one from {}", describe(id));
                tick.violation("a guide line before a beam", actual)
            }
            Event::Rammed { id } if !self.has_glowed(tick, id) => {
                tick.violation("a glow before a ram", format!("too little from {}", describe(id)))
            }
            Event::EnemyFired { id }
                if tick.after.find(id).is_some_and(|it| is_hidden(tick, it)) =>
            {
                tick.violation("no fire from out of view", format!("some from {}", describe(id)))
            }
            _ => Ok(()),
        }
    }

    fn check_hit(&self, tick: &Tick<'_>, by: EntityKind) -> Result<(), Mismatch> {
        let was_warned_of = |entity: &EntitySnapshot| match by {
            EntityKind::Wall(_) | EntityKind::Beam(_) => {
                self.is_older_than(tick, entity.id, LEAST_WARNING_SECONDS)
            }
            EntityKind::Enemy(_) if is_flyer(tick, entity) => {
                self.is_older_than(tick, entity.id, FAIR_SECONDS)
            }
            // Only a jointed boss can strike. A rigid one is where its author has put it.
            EntityKind::Part(_) if tick.level.boss.as_ref().is_some_and(|boss| boss.is_jointed) => {
                self.has_glowed(tick, entity.id)
            }
            _ => true,
        };
        let came_from_out_of_view = |entity: &EntitySnapshot| {
            let can_roam = is_flyer(tick, entity) || matches!(by, EntityKind::Part(_));
            can_roam && !self.0[&entity.id].is_seen
        };

        let actual = || format!("one from {}", tick.describe(by));
        if tick.entities_of_kind(by).all(came_from_out_of_view) {
            return tick.violation("no hit from out of view", actual());
        }
        if !tick.entities_of_kind(by).any(was_warned_of) {
            return tick.violation("no hit without its time of warning", actual());
        }
        Ok(())
    }

    /// Checks that what is out of view is not aimed at, and that nothing stays harmless for longer
    /// than its warning lasts.
    fn check_entity(&self, tick: &Tick<'_>, entity: &EntitySnapshot) -> Result<(), Mismatch> {
        if entity.is_locked_on && is_hidden(tick, entity) {
            let actual = format!("one on {}", tick.describe(entity.kind));
            return tick.violation("no lock on what is out of view", actual);
        }
        if !entity.extras.is_harmless {
            return Ok(());
        }

        let Some(before) = tick.before.find(entity.id) else { return Ok(()) };
        let may_be_harmless = match entity.kind {
            EntityKind::Beam(_) => before.warning_glow < 1.0,
            EntityKind::Enemy(_) if is_flyer(tick, entity) => {
                let has_been_in_view = is_in_view(before.position) && is_in_view(entity.position);
                !(has_been_in_view && self.is_older_than(tick, entity.id, FAIR_SECONDS))
            }
            kind => matches!(kind, EntityKind::Part(_)),
        };
        if may_be_harmless {
            return Ok(());
        }
        let actual = format!("{} is harmless", tick.describe(entity.kind));
        tick.violation("a threat to hurt once its warning has run", actual)
    }

    /// An entity that came and went between two snapshots is unknown, and has no age.
    fn is_older_than(&self, tick: &Tick<'_>, id: u32, seconds: f64) -> bool {
        self.0
            .get(&id)
            .is_some_and(|it| tick.after.tick - it.spawn_tick >= seconds_to_ticks(seconds))
    }

    fn has_glowed(&self, tick: &Tick<'_>, id: u32) -> bool {
        let glow_tick = self.0.get(&id).and_then(|sighting| sighting.first_glow_tick);
        glow_tick.is_some_and(|at| tick.after.tick - at >= seconds_to_ticks(LEAST_WARNING_SECONDS))
    }
}

fn is_flyer(tick: &Tick<'_>, entity: &EntitySnapshot) -> bool {
    tick.enemy(entity).is_some_and(|enemy| enemy.flight.is_some())
}

/// Whether an entity is a flyer that is out of view. One that rams is left out, because it stays a
/// target all the way to the ship.
fn is_hidden(tick: &Tick<'_>, entity: &EntitySnapshot) -> bool {
    let flight = tick.enemy(entity).and_then(|enemy| enemy.flight.as_ref());
    flight.is_some_and(|flight| !flight.rams) && !is_in_view(entity.position)
}
