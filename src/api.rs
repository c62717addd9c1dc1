//! The public API. All of it is kept for good, so it wraps the game's own types and shows none.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::content::reader::SourceFile;
use crate::content::{self, AssetLibrary, format, tuning};
use crate::failure::Failure;
use crate::pilot::{self, Pilot};
use crate::sim::{self, RunSetup, Sim, StartPoint};
use crate::storage::{AssetSource, LevelRef};

/// Why a level could not be loaded. It prints as `phasewing check` would report it.
pub struct Error(Failure);

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// As [`fmt::Display`], so that a test which unwraps it shows the file and line.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Error {}

fn error(cause: impl Into<Failure>) -> Error {
    Error(cause.into())
}

/// A valid level. Cloning it is cheap.
#[derive(Clone)]
pub struct Level {
    level: Arc<content::Level>,
    library: Arc<AssetLibrary>,
}

impl fmt::Debug for Level {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Level").field("name", &self.name()).finish_non_exhaustive()
    }
}

impl Level {
    /// Loads a level file, or a built-in level by its id, such as `first-light`.
    pub fn load(path_or_id: impl AsRef<Path>) -> Result<Self, Error> {
        let library = AssetSource::default().load().map_err(error)?;
        let (level, _) = LevelRef::resolve(path_or_id.as_ref(), Path::new(""), 0, &library)
            .load(&library)
            .map_err(error)?;
        Ok(Self { level, library })
    }

    /// Loads a level from the text of a level file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let library = AssetSource::default().load().map_err(error)?;
        let source = SourceFile::decode("level", text.as_bytes()).map_err(error)?;
        let (level, _) = content::load_level(&source, &library).map_err(error)?;
        Ok(Self { level: Arc::new(level), library })
    }

    /// Its `name`.
    pub fn name(&self) -> &str {
        &self.level.name
    }
}

/// What the player does in one tick. Start from [`Input::new`], which does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Input(sim::Input);

impl Input {
    /// No steering and no buttons.
    pub fn new() -> Self {
        Self::default()
    }

    /// Steers right and up, each from -1 to 1.
    pub fn steer(self, right: f64, up: f64) -> Self {
        Self(sim::Input { steer: sim::Input::from_steering([right, up].into()).steer, ..self.0 })
    }

    /// Holds fire.
    pub fn fire(self) -> Self {
        Self(sim::Input { fire: true, ..self.0 })
    }

    /// Presses swap.
    pub fn swap(self) -> Self {
        Self(sim::Input { swap: true, ..self.0 })
    }

    /// Presses volley.
    pub fn volley(self) -> Self {
        Self(sim::Input { volley: true, ..self.0 })
    }

    /// Presses roll.
    pub fn roll(self) -> Self {
        Self(sim::Input { roll: true, ..self.0 })
    }
}

/// How many shields the ship has, and how fast enemy shots fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difficulty {
    /// More shields and slower shots.
    Easy,
    /// Three shields.
    Normal,
    /// Fewer shields and faster shots.
    Hard,
}

/// The ship's team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Team {
    /// The team that it starts on.
    Ice,
    /// The other.
    Ember,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The ship reached the end, or the boss fell.
    Cleared,
    /// The ship lost its last shield.
    Destroyed,
    /// The boss outlasted its time limit.
    Timeout,
}

/// One flight through a level. A clone goes on by itself from the same state.
#[derive(Clone)]
pub struct Run(Sim);

impl fmt::Debug for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Run({})", self.0.report().summary())
    }
}

impl Run {
    /// With seed 0, on normal.
    pub fn new(level: &Level) -> Self {
        Self::with(level, 0, Difficulty::Normal)
    }

    /// The same level, seed, difficulty and inputs always give the same run.
    pub fn with(level: &Level, seed: u64, difficulty: Difficulty) -> Self {
        let difficulty = match difficulty {
            Difficulty::Easy => tuning::Difficulty::Easy,
            Difficulty::Normal => tuning::Difficulty::Normal,
            Difficulty::Hard => tuning::Difficulty::Hard,
        };
        let tuning = level.library.tuning.clone();
        Self(Sim::new(RunSetup {
            level: level.level.clone(),
            tuning,
            difficulty,
            seed,
            start: StartPoint::default(),
        }))
    }

    /// Advances a sixtieth of a second. Once the run has ended, it does nothing.
    pub fn step(&mut self, input: Input) {
        self.0.step(input.0);
    }

    /// `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().map(|outcome| match outcome {
            sim::Outcome::Cleared => Outcome::Cleared,
            sim::Outcome::Destroyed => Outcome::Destroyed,
            sim::Outcome::Timeout => Outcome::Timeout,
        })
    }

    /// Steps taken.
    pub fn ticks(&self) -> u32 {
        self.0.now().tick
    }

    /// The beat that it has reached.
    pub fn beat(&self) -> f64 {
        self.0.now().beat
    }

    /// The ship's x and y.
    pub fn position(&self) -> (f64, f64) {
        self.0.ship().position.into()
    }

    /// The ship's team.
    pub fn team(&self) -> Team {
        if self.0.ship().team == format::Team::Ember { Team::Ember } else { Team::Ice }
    }

    /// Shields left.
    pub fn shield(&self) -> u32 {
        self.0.ship().shield
    }

    /// Points.
    pub fn score(&self) -> u64 {
        self.0.score().points
    }

    /// Hits taken.
    pub fn hits(&self) -> u32 {
        self.0.score().hits
    }

    /// Enemies and boss parts destroyed.
    pub fn kills(&self) -> u32 {
        self.0.score().kills
    }

    /// A fingerprint of the run so far. `phasewing sim` prints it in hexadecimal.
    pub fn checksum(&self) -> u64 {
        self.0.checksum()
    }
}

/// The game's own pilot. It remembers its plans, so use one for each run.
#[derive(Default)]
pub struct Autopilot(pilot::Autopilot);

impl fmt::Debug for Autopilot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Autopilot").finish_non_exhaustive()
    }
}

impl Autopilot {
    /// One that has not flown yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// What it would do in the run's next tick.
    pub fn input(&mut self, run: &Run) -> Input {
        Input(self.0.next_input(&run.0))
    }
}
