//! What must be true in every tick of every run, whoever flies it.
//!
//! These files state the rules a second time, crudely and from snapshots and events, so that a bug
//! in a system cannot hide itself. A check may miss a fault, but must never report a false one.

mod contact;
mod limits;
mod route;
mod scoring;
#[cfg(test)]
mod tests;
mod warnings;
mod weapons;

use super::{Mismatch, hits};
use crate::content::{EnemyDef, Level, Placed};
use crate::sim::{EntityKind, EntitySnapshot, Event, RunSetup, Score, Sim, Snapshot};
use scoring::SwapTiming;
use warnings::Sightings;

/// Checks the invariants of one run, tick by tick.
pub struct InvariantChecker {
    setup: RunSetup,
    previous: Observation,
    sightings: Sightings,
    swap_timing: SwapTiming,
}

impl InvariantChecker {
    pub fn new(sim: &Sim) -> Self {
        let previous = Observation::of(sim);
        Self {
            setup: sim.setup().clone(),
            sightings: Sightings::starting_with(&previous.snapshot),
            swap_timing: SwapTiming::default(),
            previous,
        }
    }

    /// Returns the first invariant that the latest tick broke. Call it after every step of `sim`.
    pub fn check(&mut self, sim: &Sim) -> Result<(), Mismatch> {
        self.check_observation(Observation::of(sim))
    }

    fn check_observation(&mut self, current: Observation) -> Result<(), Mismatch> {
        let previous = std::mem::replace(&mut self.previous, current);
        let current = &self.previous;
        let tick = Tick {
            setup: &self.setup,
            level: &self.setup.level,
            beat: self.setup.level.track.beat_at_tick(current.snapshot.tick),
            before: &previous.snapshot,
            after: &current.snapshot,
            score_before: &previous.score,
            score_after: &current.score,
            events: &current.events,
        };
        limits::check(&tick)?;
        contact::check(&tick)?;
        self.sightings.check(&tick)?;
        route::check(&tick)?;
        weapons::check(&tick)?;
        self.swap_timing.check(&tick)?;
        scoring::check(&tick)
    }
}

/// All that the invariants read of a run at the end of one tick.
struct Observation {
    snapshot: Snapshot,
    score: Score,
    events: Vec<Event>,
}

impl Observation {
    fn of(sim: &Sim) -> Self {
        Self { snapshot: sim.snapshot(), score: sim.score().clone(), events: sim.events().to_vec() }
    }
}

/// One tick of a run: how things stood before and after it, and what happened in it.
struct Tick<'a> {
    setup: &'a RunSetup,
    level: &'a Level,
    beat: f64,
    before: &'a Snapshot,
    after: &'a Snapshot,
    score_before: &'a Score,
    score_after: &'a Score,
    events: &'a [Event],
}

impl Tick<'_> {
    fn violation(&self, expected: &str, actual: impl ToString) -> Result<(), Mismatch> {
        Err(Mismatch {
            what: format!("at beat {:.2}", self.beat),
            expected: expected.to_owned(),
            actual: actual.to_string(),
        })
    }

    /// Returns the latest snapshot of an entity, which this tick may have removed.
    fn entity(&self, id: u32) -> Option<&EntitySnapshot> {
        self.after.find(id).or(self.before.find(id))
    }

    /// Lists the latest snapshot of each entity of one kind, with those that this tick removed.
    /// A hit names only the kind, which all the shots of a gun share.
    fn entities_of_kind(&self, kind: EntityKind) -> impl Iterator<Item = &EntitySnapshot> {
        let removed = self.before.entities.iter().filter(|it| self.after.find(it.id).is_none());
        self.after.entities.iter().chain(removed).filter(move |entity| entity.kind == kind)
    }

    /// Returns the level's definition of an entity, if it is an enemy.
    fn enemy(&self, entity: &EntitySnapshot) -> Option<&Placed<EnemyDef>> {
        match entity.kind {
            EntityKind::Enemy(index) => Some(self.level.enemy(index as usize)),
            _ => None,
        }
    }

    /// Names an entity for the level's author, such as "the enemy on line 12 of the level".
    fn describe(&self, kind: EntityKind) -> String {
        hits::describe_hit_source(kind, self.level).unwrap_or_else(|| format!("{kind:?}"))
    }
}
