//! Records runs, reads them back, and verifies them.
//!
//! A replay holds its level and the data that the level names, so it stands alone. Under the rules
//! that made it, it is played from its inputs. Under any others, it is shown from its track.

mod container;
mod playback;
mod recorded_frames;
mod recorder;
mod stored_assets;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

#[cfg(any(test, fuzzing))]
pub use container::wrap_body;
pub use container::{MAX_REPLAY_BYTES, is_replay};
pub use playback::{Playback, ReplayVerdict};
pub use recorder::Recorder;

use crate::content::format::Team;
use crate::content::tuning::Difficulty;
use crate::content::{AssetLibrary, Level};
use crate::failure::Failure;
use crate::sim::{Input, RULES_VERSION, RunReport, RunSetup, Sim, StartPoint};
use crate::storage::read_at_most;
use container::DAMAGED;

const GAME_VERSION: &str = env!("CARGO_PKG_VERSION");

/// Version 1 of the format, as postcard writes it. The order of these fields is the format, so
/// anything new goes in [`Facts`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Contents {
    assets: stored_assets::Stored,
    #[serde(with = "container::as_json")]
    facts: Facts,
    level: String,
    /// Steering right, steering up, and a bit for each button.
    inputs: Vec<(i8, i8, u8)>,
    /// After each 60 inputs, little-endian.
    checksums: Vec<[u8; 8]>,
    track: Vec<u8>,
}

/// Stored as JSON, so it can gain fields. Each new one needs `#[serde(default)]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Facts {
    game: String,
    rules: u32,
    difficulty: Difficulty,
    seed: u64,
    start_beat: f64,
    start_position: [f64; 2],
    start_team: Team,
    /// With just the fields that a report had when it was recorded.
    report: serde_json::Value,
}

impl Facts {
    fn report(&self) -> Result<RunReport, String> {
        let report = RunReport::deserialize(&self.report).ok();
        report
            .filter(|it| it.checksum.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .ok_or(DAMAGED.to_owned())
    }
}

/// A replay that has been read and checked.
pub struct Replay {
    contents: Contents,
    pub library: Arc<AssetLibrary>,
    pub level: Arc<Level>,
    /// The result, as it was recorded.
    pub report: RunReport,
}

impl Replay {
    pub fn open(path: &Path, library: &Arc<AssetLibrary>) -> Result<Self, Failure> {
        let unusable = |why| Failure::CheckFailed(format!("cannot play {}: {why}", path.display()));
        Self::read(&read_at_most(path, MAX_REPLAY_BYTES)?, library).map_err(unusable)
    }

    /// `own` is the game's library, which supplies the shaders and anything that the replay lacks.
    pub fn read(bytes: &[u8], own: &Arc<AssetLibrary>) -> Result<Self, String> {
        let contents = container::unpack(bytes)?;
        let game: String = contents.facts.game.chars().take(32).collect();
        Self::checked(contents, own).map_err(|why| match game == GAME_VERSION {
            true => why,
            false => format!(
                "{why}, or needs Phasewing {game}, which recorded it; this is {GAME_VERSION}"
            ),
        })
    }

    /// The text of a replay's level and its recorded result, without loading the level.
    pub fn read_summary(bytes: &[u8]) -> Result<(String, RunReport), String> {
        let contents = container::unpack(bytes)?;
        Ok((contents.level, contents.facts.report()?))
    }

    fn checked(contents: Contents, own: &Arc<AssetLibrary>) -> Result<Self, String> {
        let facts = &contents.facts;
        let restored = stored_assets::restore(
            &contents.level,
            &contents.assets,
            own,
            facts.rules == RULES_VERSION,
        );
        let (library, level) = restored.map_err(|report| {
            let first =
                report.errors().next().map(|it| format!("{}:{}: {}", it.file, it.line, it.message));
            format!("it holds a file with errors ({})", first.unwrap_or_default())
        })?;
        let is_sound = (0.0..=level.last_beat()).contains(&facts.start_beat)
            && DVec2::from(facts.start_position).is_finite()
            && facts.start_team != Team::Neutral
            && contents.inputs.len() <= level.track.tick_at_beat(level.last_beat()) as usize + 1
            && contents.checksums.len() == contents.inputs.len() / 60
            && recorded_frames::is_sound(&contents.track, contents.inputs.len() + 1, &level);
        if !is_sound {
            return Err(DAMAGED.to_owned());
        }
        Ok(Self { report: facts.report()?, contents, library, level: Arc::new(level) })
    }

    /// A replay of a run that has just been flown, to show at once. It has no track, and is not for saving.
    pub fn from_inputs(sim: &Sim, inputs: &[Input], library: Arc<AssetLibrary>) -> Self {
        let mut contents = Recorder::new(&Sim::new(sim.setup().clone()), &library).contents;
        contents.inputs = inputs.iter().copied().map(pack_input).collect();
        Self { contents, library, level: sim.setup().level.clone(), report: sim.report() }
    }

    /// The version of the rules that it was recorded under.
    pub fn rules_version(&self) -> u32 {
        self.contents.facts.rules
    }

    pub fn first_tick(&self) -> u32 {
        self.level.track.tick_at_beat(self.contents.facts.start_beat)
    }

    pub fn last_tick(&self) -> u32 {
        self.first_tick() + self.contents.inputs.len() as u32
    }

    pub fn setup(&self) -> RunSetup {
        let Facts { difficulty, seed, start_beat, start_position, start_team, .. } =
            self.contents.facts;
        let start =
            StartPoint { beat: start_beat, position: start_position.into(), team: start_team };
        RunSetup {
            level: self.level.clone(),
            tuning: self.library.tuning.clone(),
            difficulty,
            seed,
            start,
        }
    }
}

/// Small bodies for a fuzzer to start from: `file` under these rules and under others, with no
/// data files and with a few short ones.
#[cfg(any(test, fuzzing))]
pub fn fuzz_seed_bodies(file: &[u8]) -> Vec<Vec<u8>> {
    let mut contents = container::unpack(file).expect("the replay is valid");
    let files =
        [("assets/tuning.toml", "roll.speed = 30"), ("assets/themes/own.toml", "base = 'sunset'")];
    let mut bodies = Vec::new();
    for (rules, stored) in [(RULES_VERSION, 0), (0, 0), (RULES_VERSION, files.len())] {
        contents.facts.rules = rules;
        contents.assets =
            files[..stored].iter().map(|(path, text)| ((*path).into(), (*text).into())).collect();
        bodies.push(postcard::to_stdvec(&contents).expect("writing to memory cannot fail"));
    }
    bodies
}

fn pack_input(input: Input) -> (i8, i8, u8) {
    let buttons = [input.fire, input.swap, input.volley, input.roll];
    (
        input.steer[0],
        input.steer[1],
        buttons.iter().rev().fold(0, |bits, button| bits << 1 | u8::from(*button)),
    )
}

fn unpack_input((right, up, bits): (i8, i8, u8)) -> Input {
    let [fire, swap, volley, roll] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
    Input { steer: [right, up], fire, swap, volley, roll }
}
