//! The crate's public API, for testing levels from Rust.
//!
//! It has to stay compatible, so it wraps the game's own types and exposes none of them.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::content::reader::SourceFile;
use crate::content::{self, format, tuning};
use crate::failure::Failure;
use crate::pilot::{self, Pilot};
use crate::sim::{self, RunSetup, Sim, StartPoint};
use crate::storage::{AssetSource, LevelRef};

/// Why a level could not be loaded. It prints as `phasewing check` would report it.
pub struct Error(Failure);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// This prints the same as [`fmt::Display`], so that a test which unwraps the error shows the file
/// and the line.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for Error {}

fn public_error(cause: impl Into<Failure>) -> Error {
    Error(cause.into())
}

/// A valid level. Cloning it is cheap.
#[derive(Clone)]
pub struct Level {
    level: Arc<content::Level>,
}

impl fmt::Debug for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Level").field("name", &self.name()).finish_non_exhaustive()
    }
}

impl Level {
    /// Loads a level file, or a built-in level by its id, such as `first-light`.
    pub fn load(path_or_id: impl AsRef<Path>) -> Result<Self, Error> {
        let library = AssetSource::default().load().map_err(public_error)?;
        let (level, _warnings) = LevelRef::resolve(path_or_id.as_ref(), Path::new(""), 0, &library)
            .load(&library)
            .map_err(public_error)?;
        Ok(Self { level })
    }

    /// Loads a level from the text of a level file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let library = AssetSource::default().load().map_err(public_error)?;
        let source = SourceFile::decode("level", text.as_bytes()).map_err(public_error)?;
        let (level, _warnings) = content::load_level(&source, &library).map_err(public_error)?;
        Ok(Self { level: Arc::new(level) })
    }

    /// The `name` that the level's file gives it.
    pub fn name(&self) -> &str {
        &self.level.name
    }
}

/// What the player does in one tick. Start from [`Input::new`], which does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Input(sim::Input);

impl Input {
    /// Creates an input with no steering and no buttons pressed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Steers right and up, each from -1 to 1.
    pub fn steer(self, right: f64, up: f64) -> Self {
        Self(sim::Input { steer: sim::Input::from_steering([right, up].into()).steer, ..self.0 })
    }

    /// Holds the fire button down.
    pub fn fire(self) -> Self {
        Self(sim::Input { fire: true, ..self.0 })
    }

    /// Presses the swap button, which changes the ship's team.
    pub fn swap(self) -> Self {
        Self(sim::Input { swap: true, ..self.0 })
    }

    /// Presses the volley button, which spends the ship's charge on homing shots.
    pub fn volley(self) -> Self {
        Self(sim::Input { volley: true, ..self.0 })
    }

    /// Presses the roll button, which makes the ship dash sideways.
    pub fn roll(self) -> Self {
        Self(sim::Input { roll: true, ..self.0 })
    }
}

/// How many shields the ship has, and how fast enemy shots fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difficulty {
    /// The ship has more shields, and enemy shots are slower.
    Easy,
    /// The ship has three shields.
    Normal,
    /// The ship has fewer shields, and enemy shots are faster.
    Hard,
}

/// The ship's team. The ship passes unharmed through walls and enemies of its own team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Team {
    /// The team that the ship starts on.
    Ice,
    /// The team that the ship's first swap changes to.
    Ember,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The ship reached the end, or destroyed the boss.
    Cleared,
    /// The ship lost its last shield.
    Destroyed,
    /// The boss outlasted its time limit.
    Timeout,
}

/// One flight through a level. A clone continues independently from the same state.
#[derive(Clone)]
pub struct Run(Sim);

impl fmt::Debug for Run {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Run({})", self.0.report().summary())
    }
}

impl Run {
    /// Starts a run with seed 0, on normal difficulty.
    pub fn new(level: &Level) -> Self {
        Self::with(level, 0, Difficulty::Normal)
    }

    /// Starts a run with a seed and a difficulty. The same level, seed, difficulty and inputs
    /// always give the same run.
    pub fn with(level: &Level, seed: u64, difficulty: Difficulty) -> Self {
        let difficulty = match difficulty {
            Difficulty::Easy => tuning::Difficulty::Easy,
            Difficulty::Normal => tuning::Difficulty::Normal,
            Difficulty::Hard => tuning::Difficulty::Hard,
        };
        Self(Sim::new(RunSetup {
            level: level.level.clone(),
            difficulty,
            seed,
            start: StartPoint::default(),
        }))
    }

    /// Advances the run by one tick, which is a sixtieth of a second. Once the run has ended, this
    /// does nothing.
    pub fn step(&mut self, input: Input) {
        self.0.step(input.0);
    }

    /// How the run ended, or `None` if it has not ended yet.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(|outcome| match outcome {
            sim::Outcome::Cleared => Outcome::Cleared,
            sim::Outcome::Destroyed => Outcome::Destroyed,
            sim::Outcome::Timeout => Outcome::Timeout,
        })
    }

    /// The number of ticks that have been played.
    pub fn ticks(&self) -> u32 {
        self.0.now().tick
    }

    /// The beat of the level that the ship has reached.
    pub fn beat(&self) -> f64 {
        self.0.now().beat
    }

    /// The ship's position across the corridor, as x (to the right) and y (up) in world units.
    pub fn position(&self) -> (f64, f64) {
        self.0.ship().position.into()
    }

    /// The team that the ship is currently on.
    pub fn team(&self) -> Team {
        if self.0.ship().team == format::Team::Ember { Team::Ember } else { Team::Ice }
    }

    /// The number of shields that the ship has left.
    pub fn shield(&self) -> u32 {
        self.0.ship().shield
    }

    /// The points scored so far.
    pub fn score(&self) -> u64 {
        self.0.score().points
    }

    /// The number of times that the ship has been hit.
    pub fn hits(&self) -> u32 {
        self.0.score().hits
    }

    /// The number of enemies and boss parts that have been destroyed.
    pub fn kills(&self) -> u32 {
        self.0.score().kills
    }

    /// A hash that identifies the run so far. `phasewing sim` prints it in hexadecimal.
    pub fn checksum(&self) -> u64 {
        self.0.checksum()
    }
}

/// The game's own pilot. It remembers its plans, so use one for each run.
#[derive(Default)]
pub struct Autopilot(pilot::Autopilot);

impl fmt::Debug for Autopilot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Autopilot").finish_non_exhaustive()
    }
}

impl Autopilot {
    /// Creates an autopilot that has not flown yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns the input that the autopilot chooses for the run's next tick.
    pub fn input(&mut self, run: &Run) -> Input {
        Input(self.0.next_input(&run.0))
    }
}
