//! The game's rules: a deterministic simulation that advances in fixed ticks. The same
//! [`RunSetup`] and inputs give the same run on any machine.
//!
//! [`Sim`] owns a hecs world and a few resources. An entity's `components` decide how it behaves,
//! the functions in `systems` act on them, and `schedule` lists those functions in order. To add
//! a behaviour, write a component and a system, attach the component where the entity is spawned,
//! and add the component to the list that `world` clones.
//!
//! Two conventions keep runs exact:
//!
//! - A position is (x, y, distance ahead of the ship), so it is as precise after hours of flight
//!   as at the start.
//! - Wherever order matters, entities are handled in the order in which they were spawned. The
//!   order of a query is never relied on, because it can differ in a cloned world.
//!
//! To *phase* is to pass unharmed through something of the ship's own team. It has nothing to do
//! with the phases of a boss fight.

mod checksum;
mod components;
mod events;
mod forecast;
mod input;
mod preview;
mod report;
mod schedule;
mod score;
mod setup;
pub mod shapes;
mod ship;
mod snapshot;
mod systems;
#[cfg(test)]
mod tests;
mod time;
mod world;

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub use components::Upgrades;
pub use events::{BonusKind, Event};
pub use forecast::{Course, Forecast};
pub use input::Input;
pub use preview::PhasePreview;
pub use report::{Outcome, Rank, RunReport};
pub use score::{LinkSlots, Score, ScoreBreakdown};
pub use setup::{RunSetup, StartPoint};
pub use ship::{MAX_CHARGE, MAX_GUN_LEVEL, ShipState};
pub use snapshot::{BossStatus, EntityExtras, EntityKind, EntitySnapshot, Snapshot};
pub use systems::movement::{enemy_position, pickup_position};
pub use time::{Moment, TickClock};

use crate::content::{RunHistory, TICKS_PER_SECOND};
use systems::spawn::Spawner;
use world::World;

/// The version of the rules. Raise it with any change that gives some inputs another result.
/// A replay made under another version is shown from its recorded frames, and is not simulated.
pub const RULES_VERSION: u32 = 2;

/// Once a second, the state is folded into the running checksum.
const CHECKSUM_INTERVAL_TICKS: u32 = TICKS_PER_SECOND as u32;

/// One run of a level. A clone that is given the same inputs goes on identically.
#[derive(Clone)]
pub struct Sim {
    setup: RunSetup,
    clock: TickClock,
    world: World,
    score: Score,
    /// Every snapshot shares this, and it seldom changes.
    history: Arc<RunHistory>,
    spawner: Spawner,
    /// The index in the level of the first checkpoint that the ship has not reached.
    next_checkpoint: usize,
    rng: Xoshiro256PlusPlus,
    events: Vec<Event>,
    outcome: Option<Outcome>,
    /// The checksum at the last whole second, which every later checksum includes.
    running_checksum: u64,
}

impl Sim {
    pub fn new(setup: RunSetup) -> Self {
        let first_tick = setup.level.track.tick_at_beat(setup.start.beat);
        let clock = TickClock::starting_at(&setup.level, first_tick);
        let mut world = World::with_ship(ship::starting_components(&setup));
        let mut score = Score::default();
        let history = Arc::new(RunHistory::starting_with(setup.start.flags));
        let mut spawner = Spawner::default();
        spawner.spawn_due(&mut world, &setup, clock.now, &history, &mut score, &mut Vec::new());

        Self {
            clock,
            world,
            score,
            history,
            spawner,
            next_checkpoint: 0,
            rng: Xoshiro256PlusPlus::seed_from_u64(setup.seed),
            events: Vec::new(),
            outcome: None,
            running_checksum: 0,
            setup,
        }
    }

    /// Advances one tick. A run that has ended stays as it is.
    pub fn step(&mut self, input: Input) {
        self.events.clear();
        if self.outcome.is_some() {
            return;
        }

        self.clock.advance(&self.setup.level);
        self.run_systems(input);
        if self.clock.now.tick.is_multiple_of(CHECKSUM_INTERVAL_TICKS) {
            self.running_checksum = self.checksum();
        }
    }

    pub fn setup(&self) -> &RunSetup {
        &self.setup
    }

    pub fn now(&self) -> Moment {
        self.clock.now
    }

    pub fn ship(&self) -> ShipState {
        ShipState::read_from(&self.world)
    }

    pub fn score(&self) -> &Score {
        &self.score
    }

    pub fn history(&self) -> &Arc<RunHistory> {
        &self.history
    }

    /// Returns the events of the last tick, in the order in which they happened.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Returns how the run ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}
