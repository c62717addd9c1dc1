//! Records runs, reads them back, and verifies them.
//!
//! A replay holds its level and the data that the level names, so it stands alone. Under the rules
//! that made it, it is played from its inputs. Under any others, it is shown from its track.

mod container;
mod playback;
mod recorder;
#[cfg(test)]
mod tests;
mod track;

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

pub use container::{MAX_REPLAY_BYTES, is_replay};
pub use playback::{Playback, Verdict};
pub use recorder::Recorder;

use crate::content::format::Team;
use crate::content::reader::Source;
use crate::content::tuning::Difficulty;
use crate::content::{Files, Level, Library, TUNING_FILE, load_level};
use crate::failure::Failure;
use crate::sim::{Input, RULES_VERSION, RunReport, Setup, Sim, Start};
use crate::storage::read_at_most;

/// Version 1 of the format, as postcard writes it. The order of fields, and of the variants of
/// every enum in here, is the format: a change to either needs a new version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Contents {
    rules: u32,
    level: String,
    /// The data files under `assets/`, by path.
    assets: Vec<(String, Vec<u8>)>,
    difficulty: Difficulty,
    seed: u64,
    start_beat: f64,
    start_position: [f64; 2],
    start_team: Team,
    /// Steering right, steering up, and a bit for each button.
    inputs: Vec<(i8, i8, u8)>,
    /// After each 60 inputs.
    checksums: Vec<u64>,
    /// As JSON, so that a report can gain fields.
    report: String,
    track: Vec<u8>,
}

/// A replay that has been read and checked.
pub struct Replay {
    contents: Contents,
    pub library: Arc<Library>,
    pub level: Arc<Level>,
    /// The result, as it was recorded.
    pub report: RunReport,
}

impl Replay {
    pub fn open(path: &Path, library: &Library) -> Result<Self, Failure> {
        let unusable = |why| Failure::Failed(format!("cannot play {}: {why}", path.display()));
        Self::read(&read_at_most(path, MAX_REPLAY_BYTES)?, &library.files).map_err(unusable)
    }

    /// `files` are the game's own, which supply the shaders and anything that the replay lacks.
    pub fn read(bytes: &[u8], files: &Files) -> Result<Self, String> {
        let contents = container::unpack(bytes)?;
        let mut own_files = files.clone();
        // Under other rules the tuning is not used, and may have other keys.
        let is_used =
            |path: &str| path.starts_with("assets/") && (path != TUNING_FILE || contents.rules == RULES_VERSION);
        for (path, bytes) in contents.assets.iter().filter(|(path, _)| is_used(path)) {
            own_files.insert(path.clone(), path.clone(), bytes.clone().into());
        }
        let unusable = |report: crate::content::reader::Report| {
            let first = report.diagnostics.first().map(|it| format!("{}:{}: {}", it.file, it.line, it.message));
            format!("the level in it cannot be loaded ({})", first.unwrap_or_default())
        };
        let library = Library::load(own_files, files).map_err(unusable)?;
        let source = Source::decode("level", contents.level.as_bytes()).map_err(unusable)?;
        let (level, _) = load_level(&source, &library).map_err(unusable)?;

        let report = serde_json::from_str(&contents.report).map_err(|_| container::DAMAGED)?;
        let is_sound = (0.0..=level.last_beat()).contains(&contents.start_beat)
            && DVec2::from(contents.start_position).is_finite()
            && contents.start_team != Team::Neutral
            && contents.inputs.len() <= level.track.tick_at(level.last_beat()) as usize + 1
            && contents.checksums.len() == contents.inputs.len() / 60
            && track::is_sound(&contents.track, contents.inputs.len() + 1, &level);
        if !is_sound {
            return Err(container::DAMAGED.to_owned());
        }
        Ok(Self { contents, library: Arc::new(library), level: Arc::new(level), report })
    }

    /// A replay of a run that has just been flown, to show at once. It has no track, and is not for saving.
    pub fn of_inputs(sim: &Sim, inputs: &[Input], library: Arc<Library>) -> Self {
        let mut contents = Recorder::new(&Sim::new(sim.setup().clone()), &library).contents;
        contents.inputs = inputs.iter().copied().map(pack_input).collect();
        Self { contents, library, level: sim.setup().level.clone(), report: sim.report() }
    }

    /// The version of the rules that it was recorded under.
    pub fn rules(&self) -> u32 {
        self.contents.rules
    }

    pub fn first_tick(&self) -> u32 {
        self.level.track.tick_at(self.contents.start_beat)
    }

    pub fn last_tick(&self) -> u32 {
        self.first_tick() + self.contents.inputs.len() as u32
    }

    pub fn setup(&self) -> Setup {
        let contents = &self.contents;
        Setup {
            level: self.level.clone(),
            tuning: self.library.tuning.clone(),
            difficulty: contents.difficulty,
            seed: contents.seed,
            start: Start {
                beat: contents.start_beat,
                position: contents.start_position.into(),
                team: contents.start_team,
            },
        }
    }
}

fn pack_input(input: Input) -> (i8, i8, u8) {
    let buttons = [input.fire, input.swap, input.volley, input.roll];
    (input.steer[0], input.steer[1], buttons.iter().rev().fold(0, |bits, button| bits << 1 | u8::from(*button)))
}

fn unpack_input((right, up, bits): (i8, i8, u8)) -> Input {
    let [fire, swap, volley, roll] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
    Input { steer: [right, up], fire, swap, volley, roll }
}
