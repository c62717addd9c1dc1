//! The rules, at 60 ticks a second. The same [`Setup`] and inputs give the same run on any machine.
//!
//! Positions are (x, y, distance ahead of the ship), so they are as exact after hours as at the
//! start. Wherever order matters, entities are taken in order of spawning and never of a query.

mod checksum;
mod components;
mod events;
mod input;
mod report;
mod score;
pub mod shapes;
mod ship;
mod snapshot;
mod systems;
#[cfg(test)]
mod tests;
mod world;

use std::sync::Arc;

use glam::{DVec2, dvec2};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub use events::{BonusKind, Event};
pub use input::Input;
pub use report::{Outcome, RunReport};
pub use score::{Score, ScoreBreakdown};
pub use ship::{MAX_CHARGE, ShipState};
pub use snapshot::{BossStatus, EntityKind, EntitySnapshot, Snapshot};
pub use systems::movement::enemy_position;

use crate::content::format::Team;
use crate::content::tuning::{Difficulty, Tuning};
use crate::content::{Level, START_HEIGHT};
use systems::boss::Fight;
use systems::spawn::Cursors;
use world::World;

/// Raise this with any change that gives some inputs another result. Replays made under another
/// version are shown from their track.
pub const RULES_VERSION: u32 = 2;

/// Everything that decides a run, apart from its inputs.
#[derive(Clone, Debug)]
pub struct RunSetup {
    pub level: Arc<Level>,
    pub tuning: Arc<Tuning>,
    pub difficulty: Difficulty,
    pub seed: u64,
    pub start: StartPoint,
}

impl RunSetup {
    pub fn max_shield(&self) -> u32 {
        self.tuning.for_difficulty(self.difficulty).shield.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StartPoint {
    pub beat: f64,
    pub position: DVec2,
    pub team: Team,
}

impl Default for StartPoint {
    fn default() -> Self {
        Self { beat: 0.0, position: dvec2(0.0, START_HEIGHT), team: Team::Ice }
    }
}

/// A moment of a run, on each of its three scales.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub tick: u32,
    pub beat: f64,
    pub distance: f64,
}

impl Moment {
    pub fn at(level: &Level, tick: u32) -> Self {
        let beat = level.track.beat_at_tick(tick);
        Self { tick, beat, distance: level.track.distance_at(beat) }
    }
}

#[derive(Clone)]
pub struct Sim {
    setup: RunSetup,
    now: Moment,
    /// The tick before `now`. Collisions are swept between the two.
    before: Moment,
    world: World,
    ship: ShipState,
    score: Score,
    cursors: Cursors,
    fight: Option<Fight>,
    random: Xoshiro256PlusPlus,
    events: Vec<Event>,
    outcome: Option<Outcome>,
    /// The checksum at the last whole second.
    history: u64,
}

impl Sim {
    pub fn new(setup: RunSetup) -> Self {
        let now = Moment::at(&setup.level, setup.level.track.tick_at_beat(setup.start.beat));
        let mut sim = Self {
            now,
            before: now,
            world: World::default(),
            ship: ShipState::new(&setup),
            score: Score::default(),
            cursors: Cursors::default(),
            fight: None,
            random: Xoshiro256PlusPlus::seed_from_u64(setup.seed),
            events: Vec::new(),
            outcome: None,
            history: 0,
            setup,
        };
        systems::spawn::spawn(&mut sim);
        sim
    }

    /// Advances one tick. A run that has ended stays as it is.
    pub fn step(&mut self, input: Input) {
        self.events.clear();
        if self.outcome.is_some() {
            return;
        }
        self.before = self.now;
        self.now = Moment::at(&self.setup.level, self.now.tick + 1);
        systems::run(self, input);
        if self.now.tick.is_multiple_of(60) {
            self.history = self.checksum();
        }
    }

    pub fn setup(&self) -> &RunSetup {
        &self.setup
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    pub fn ship(&self) -> &ShipState {
        &self.ship
    }

    pub fn score(&self) -> &Score {
        &self.score
    }

    /// What happened in the last tick, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}
