//! The solver's result, and the rule that says when one of its attempts is over.

use std::sync::Arc;

use super::precise::Impasse;
use super::route::Route;
use crate::content::{Level, RunHistory, SHIP_RADIUS};
use crate::sim::{EntityKind, EntitySnapshot, Event, Input, Moment, Outcome, Sim};

/// Things this near to where the ship was stopped, along the track, are in its way too.
const BLOCKER_RANGE: f64 = 1.5;

/// The best run that the solver found.
#[derive(Clone)]
pub struct Solution {
    /// The inputs of a run that clears the level without a hit. If none was found, they are those
    /// of the run that got furthest, up to and including the tick that stopped it.
    pub inputs: Vec<Input>,
    /// The flags that the run set, and the boss phases that it began.
    pub history: Arc<RunHistory>,
    pub(super) ending: AttemptEnding,
    /// The obstacles and enemies that were level with the ship at the end. A wall is often built
    /// from several, and the one that was hit is only the nearest.
    pub(super) things_at_end: Vec<EntityKind>,
    /// The place that no run can pass, if one has been proved.
    pub(super) impasse: Option<Impasse>,
}

/// How one of the solver's attempts ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AttemptEnding {
    /// The level was cleared without a hit, by the route that was asked for.
    Cleared,
    /// The ship was hit by this.
    Hit(EntityKind),
    /// The boss outlasted its time limit.
    Timeout,
    /// The last chance has gone to set this flag, which the route needs.
    MissedFlag(usize),
    /// The ship set this flag, which the route forbids.
    SetFlag(usize),
}

impl Solution {
    /// `sim` is where `inputs` have led to.
    pub(super) fn new(sim: &Sim, inputs: Vec<Input>, ending: AttemptEnding) -> Self {
        let level = &sim.setup().level;
        let is_level_with_ship = |entity: &&EntitySnapshot| {
            let (behind, ahead) = match entity.kind {
                EntityKind::Obstacle(index) => {
                    (level.obstacle(index as usize).geometry.size.z, 0.0)
                }
                EntityKind::Enemy(_) => (entity.radius, entity.radius + SHIP_RADIUS),
                _ => return false,
            };
            (-behind - BLOCKER_RANGE..=ahead + BLOCKER_RANGE).contains(&entity.position.z)
                && !entity.extras.is_harmless
        };
        let entities = sim.snapshot().entities;
        let things_at_end = entities.iter().filter(is_level_with_ship).map(|it| it.kind).collect();
        Self { inputs, history: sim.history().clone(), ending, things_at_end, impasse: None }
    }

    pub(super) fn with_impasse(self, impasse: Impasse) -> Self {
        Self { impasse: Some(impasse), ..self }
    }

    /// Returns whether the inputs clear the level without a hit.
    pub fn found_route(&self) -> bool {
        self.ending == AttemptEnding::Cleared
    }

    /// Returns whether it has been proved that no inputs clear the level without a hit.
    pub fn is_proved_impossible(&self) -> bool {
        self.impasse.is_some()
    }

    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        self.found_route() || self.inputs.len() > other.inputs.len()
    }

    /// Returns the beat that no run can pass, or else the one that the best run reached. It is
    /// rounded to one decimal place.
    pub fn furthest_beat(&self, level: &Level) -> f64 {
        let tick = self.impasse.as_ref().map_or(self.inputs.len() as u32, |it| it.tick);
        (Moment::at(level, tick).beat * 10.0).round() / 10.0
    }

    /// Returns the result as a phrase, for people to read.
    pub fn summary(&self, level: &Level) -> String {
        if self.found_route() {
            "found a route without a hit".to_owned()
        } else {
            format!("no route found past beat {}", self.furthest_beat(level))
        }
    }

    /// Returns [`Self::summary`], followed by how sure a failure is.
    pub fn verdict(&self, level: &Level) -> String {
        self.summary(level) + self.certainty()
    }

    pub fn certainty(&self) -> &'static str {
        match (self.found_route(), self.is_proved_impossible()) {
            (true, _) => "",
            (false, true) => "; it is proved that none exists",
            (false, false) => "; the search gave up, so there may be one",
        }
    }
}

/// Says when an attempt to fly a route is over.
pub(super) struct Referee {
    route: Route,
    /// Each flag that the route needs, with the last beat at which it can be set.
    flag_deadlines: Vec<(usize, f64)>,
}

impl Referee {
    pub fn new(route: Route, level: &Level) -> Self {
        Self { route, flag_deadlines: route.deadlines(level) }
    }

    /// Returns how the attempt ended in the last tick, or `None` if it goes on.
    pub fn ending_of(&self, sim: &Sim) -> Option<AttemptEnding> {
        for event in sim.events() {
            if let Event::ShipHit { by } = event {
                return Some(AttemptEnding::Hit(*by));
            }
        }
        // The ship cannot be destroyed without a hit, so any other end is a timeout.
        let outcome = sim.outcome();
        if matches!(outcome, Some(Outcome::Timeout | Outcome::Destroyed)) {
            return Some(AttemptEnding::Timeout);
        }

        let flags = sim.history().flags();
        if let Some(flag) = flags.iter().find(|&flag| self.route.unset.contains(flag)) {
            return Some(AttemptEnding::SetFlag(flag));
        }
        for &(flag, deadline) in &self.flag_deadlines {
            if !flags.contains(flag) && (outcome.is_some() || sim.now().beat > deadline) {
                return Some(AttemptEnding::MissedFlag(flag));
            }
        }
        outcome.map(|_| AttemptEnding::Cleared)
    }
}
