//! Records runs, reads them back, and verifies them.
//!
//! A replay file holds its level and the game's data files, so it needs nothing else to play. If
//! the game still has the rules that it was recorded under, its inputs are simulated again.
//! Otherwise it is shown from its [recorded frames](recorded_frames).

mod container;
mod format_v1;
pub mod link;
mod playback;
mod recorded_frames;
mod recorder;
mod stored_assets;
#[cfg(test)]
mod tests;
mod verification;

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;
use serde::Deserialize;

pub use container::MAX_REPLAY_BYTES;
#[cfg(any(test, fuzzing))]
pub use container::wrap_body;
pub use playback::Playback;
pub use recorder::Recorder;
pub use verification::ReplayVerdict;

use crate::content::reader::DiagnosticReport;
use crate::content::tuning::Difficulty;
use crate::content::{AssetLibrary, Level};
use crate::failure::Failure;
use crate::sim::{Input, RULES_VERSION, RunReport, RunSetup, Sim, StartPoint};
use crate::storage::{has_extension, read_at_most};
use container::{DAMAGED, SIGNATURE, is_replay};
use format_v1::{BodyV1, INPUTS_PER_CHECKSUM, MetadataV1, ReportV1, TeamV1};

const GAME_VERSION: &str = env!("CARGO_PKG_VERSION");
/// An error message quotes at most this many characters of the game version that a file names.
const MAX_QUOTED_VERSION_CHARS: usize = 32;

/// A pilot's name from a file is cut to this many characters.
const MAX_PILOT_CHARS: usize = 24;

/// Whether a file is meant to be a replay, by its name or by how it starts.
pub fn is_replay_file(path: &Path) -> bool {
    has_extension(path, "replay")
        || read_at_most(path, SIGNATURE.len()).is_ok_and(|it| is_replay(&it))
}

/// What can be read of a replay without loading its level.
pub struct ReplaySummary {
    pub level_text: String,
    pub pilot: Option<String>,
    pub difficulty: Difficulty,
    /// The result of the run, as it was recorded.
    pub report: RunReport,
}

/// A replay that has been read and checked, with its level loaded.
pub struct Replay {
    body: BodyV1,
    /// The game's assets, with the replay's stored data files laid over them.
    pub library: Arc<AssetLibrary>,
    pub level: Arc<Level>,
    /// The result of the run, as it was recorded.
    pub report: RunReport,
}

impl Replay {
    /// Reads the replay file at `path`, as [`Self::read`] does.
    pub fn open(path: &Path, game_library: &Arc<AssetLibrary>) -> Result<Self, Failure> {
        let file = read_at_most(path, MAX_REPLAY_BYTES)?;
        Self::read(&file, game_library).map_err(|reason| {
            Failure::CheckFailed(format!("cannot play {}: {reason}", path.display()))
        })
    }

    /// Reads a replay from the bytes of its file. `game_library` supplies the shaders, and any
    /// data that the replay lacks. An error is the reason why it cannot be played.
    pub fn read(file: &[u8], game_library: &Arc<AssetLibrary>) -> Result<Self, String> {
        let body = container::decode_file(file)?;
        let recorded_by: String =
            body.metadata.game_version.chars().take(MAX_QUOTED_VERSION_CHARS).collect();
        Self::from_body(body, game_library).map_err(|reason| {
            if recorded_by == GAME_VERSION {
                return reason;
            }
            format!(
                "{reason}, or needs Phasewing {recorded_by}, which recorded it; \
                 this is {GAME_VERSION}"
            )
        })
    }

    pub fn read_summary(file: &[u8]) -> Result<ReplaySummary, String> {
        let BodyV1 { metadata, level_text, .. } = container::decode_file(file)?;
        let report = recorded_report(&metadata)?;
        let difficulty = metadata.difficulty.into();
        Ok(ReplaySummary { level_text, pilot: pilot_of(&metadata), difficulty, report })
    }

    /// Returns the bytes of the replay's file, or why it is too large to save.
    pub fn to_file(&self) -> Result<Vec<u8>, String> {
        container::encode_file(&self.body)
    }

    /// The name of the player who flew the run, if that was recorded.
    pub fn pilot(&self) -> Option<String> {
        pilot_of(&self.body.metadata)
    }

    pub fn set_pilot(&mut self, name: &str) {
        self.body.metadata.pilot = Some(name.to_owned());
    }

    fn from_body(body: BodyV1, game_library: &Arc<AssetLibrary>) -> Result<Self, String> {
        let (library, level) = stored_assets::load_stored_level(&body, game_library)
            .map_err(|diagnostics| describe_first_error(&diagnostics))?;
        if !is_consistent(&body, &level) {
            return Err(DAMAGED.to_owned());
        }
        let report = recorded_report(&body.metadata)?;
        Ok(Self { body, library, level: Arc::new(level), report })
    }

    /// Makes a replay of the run that `inputs` have just played in `sim`, to be shown at once.
    /// It has no recorded frames or checksums, so it is not for saving.
    pub fn from_inputs(sim: &Sim, inputs: &[Input], library: Arc<AssetLibrary>) -> Self {
        let mut body = recorder::empty_body(sim.setup(), &library);
        body.inputs = inputs.iter().map(|&input| input.into()).collect();
        Self { body, library, level: sim.setup().level.clone(), report: sim.report() }
    }

    /// The version of the rules that the run was recorded under.
    pub fn rules_version(&self) -> u32 {
        self.body.metadata.rules_version
    }

    /// Whether this game has the rules that the run was recorded under, and so can simulate it.
    fn has_current_rules(&self) -> bool {
        self.rules_version() == RULES_VERSION
    }

    /// The tick at which the run starts, counted from the start of the level.
    pub fn first_tick(&self) -> u32 {
        self.level.track.tick_at_beat(self.body.metadata.start_beat)
    }

    /// The tick that the run has reached after its last input.
    pub fn last_tick(&self) -> u32 {
        self.first_tick() + self.body.inputs.len() as u32
    }

    pub fn inputs(&self) -> Vec<Input> {
        self.body.inputs.iter().map(|input| Input::from(*input)).collect()
    }

    /// The setup from which the replay's inputs give the recorded run.
    pub fn setup(&self) -> RunSetup {
        self.body.setup_in(&self.level)
    }
}

impl BodyV1 {
    fn setup_in(&self, level: &Arc<Level>) -> RunSetup {
        let metadata = &self.metadata;
        RunSetup {
            level: level.clone(),
            difficulty: metadata.difficulty.into(),
            seed: metadata.seed,
            start: StartPoint {
                beat: metadata.start_beat,
                position: metadata.start_position.into(),
                team: metadata.start_team.into(),
                // The names were checked when the replay was read.
                flags: level.flags_named(&metadata.start_flags).unwrap_or_default(),
                boss_phase: metadata.start_boss_phase.unwrap_or(0),
                ship_type: metadata.ship.as_ref().map_or(0, |it| level.tuning.ship_index(it)),
                gun_level: metadata.start_gun.unwrap_or(0),
            },
        }
    }
}

/// Whether the start, inputs, checksums and frames in `body` fit each other and `level`.
fn is_consistent(body: &BodyV1, level: &Level) -> bool {
    // There is one frame for the starting state, and one after each input.
    let frame_count = 1 + body.inputs.len();
    can_be_simulated(body, level)
        && body.checksums.len() == body.inputs.len() / INPUTS_PER_CHECKSUM
        && recorded_frames::are_frames_valid(&body.frames, frame_count, level)
}

/// Whether the start and the inputs in `body` fit `level`.
fn can_be_simulated(body: &BodyV1, level: &Level) -> bool {
    let metadata = &body.metadata;
    let max_inputs = level.track.tick_at_beat(level.last_beat()) as usize + 1;
    (0.0..=level.last_beat()).contains(&metadata.start_beat)
        && DVec2::from(metadata.start_position).is_finite()
        && metadata.start_team != TeamV1::Neutral
        && level.flags_named(&metadata.start_flags).is_ok()
        && body.inputs.len() <= max_inputs
}

fn pilot_of(metadata: &MetadataV1) -> Option<String> {
    Some(metadata.pilot.as_ref()?.chars().take(MAX_PILOT_CHARS).collect())
}

fn recorded_report(metadata: &MetadataV1) -> Result<RunReport, String> {
    let report = ReportV1::deserialize(&metadata.report).map_err(|_| DAMAGED)?;
    // The checksum is printed as it is, so it must not be able to hold a terminal escape sequence.
    if !report.checksum.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Err(DAMAGED.to_owned());
    }
    Ok(report.into())
}

fn describe_first_error(diagnostics: &DiagnosticReport) -> String {
    let first_error = diagnostics
        .errors()
        .next()
        .map(|error| format!("{}:{}: {}", error.file, error.line, error.message));
    format!("it holds a file with errors ({})", first_error.unwrap_or_default())
}

/// Small, valid, uncompressed bodies for a fuzzer to start from, all made from the replay `file`.
/// They cover the current rules and other rules, and having no data files or a few short ones.
#[cfg(any(test, fuzzing))]
pub fn fuzz_seed_bodies(file: &[u8]) -> Vec<Vec<u8>> {
    const OTHER_RULES_VERSION: u32 = 0;
    let short_files = vec![
        ("assets/tuning.toml".to_owned(), "roll.speed = 30".into()),
        ("assets/themes/own.toml".to_owned(), "base = 'sunset'".into()),
    ];
    let variations = [
        (RULES_VERSION, Vec::new()),
        (OTHER_RULES_VERSION, Vec::new()),
        (RULES_VERSION, short_files),
    ];

    let mut body = container::decode_file(file).expect("the replay is valid");
    let mut bodies = Vec::new();
    for (rules_version, assets) in variations {
        body.metadata.rules_version = rules_version;
        body.assets = assets;
        bodies.push(postcard::to_stdvec(&body).expect("writing to memory cannot fail"));
    }
    bodies
}
