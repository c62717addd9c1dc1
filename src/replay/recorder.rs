//! Records a run as it is played, and produces its replay file.

use serde_json::{Value, json};

use super::container::{self, MAX_REPLAY_BYTES};
use super::format_v1::{BodyV1, INPUTS_PER_CHECKSUM, MetadataV1, ReportV1};
use super::recorded_frames::FrameEncoder;
use super::{GAME_VERSION, stored_assets};
use crate::content::AssetLibrary;
use crate::sim::{Input, RULES_VERSION, RunReport, RunSetup, Sim, Snapshot, StartPoint};

/// A replay that is being recorded, in memory.
#[derive(Clone)]
pub struct Recorder {
    body: BodyV1,
    encoder: FrameEncoder,
}

impl Recorder {
    /// Starts recording `sim`, which must not have been stepped yet. `library` is the one that its
    /// level was loaded with.
    pub fn new(sim: &Sim, library: &AssetLibrary) -> Self {
        let mut body = empty_body(sim.setup(), library);
        let mut encoder = FrameEncoder::default();
        encoder.encode_frame(&sim.snapshot(), &[], &mut body.frames);
        Self { body, encoder }
    }

    pub fn with_pilot(mut self, name: Option<String>) -> Self {
        self.body.metadata.pilot = name;
        self
    }

    /// Records one tick. Call it after each step of `sim`, with that step's input and the snapshot
    /// that it led to.
    pub fn record(&mut self, input: Input, sim: &Sim, snapshot: &Snapshot) {
        // A recording that is over the limit can never be saved, so it need not grow any further.
        if self.body.frames.len() > MAX_REPLAY_BYTES {
            return;
        }
        self.body.inputs.push(input.into());
        if self.body.inputs.len().is_multiple_of(INPUTS_PER_CHECKSUM) {
            self.body.checksums.push(sim.checksum().to_le_bytes());
        }
        self.encoder.encode_frame(snapshot, sim.events(), &mut self.body.frames);
    }

    /// Returns the bytes of the replay file for the run so far, or why it is too large to save.
    pub fn finish(mut self, report: &RunReport) -> Result<Vec<u8>, String> {
        self.body.metadata.report = json!(ReportV1::from(report.clone()));
        container::encode_file(&self.body)
    }

    /// Simulates and records a whole run from its inputs, and returns what [`Self::finish`] does.
    pub fn record_inputs(
        setup: &RunSetup,
        inputs: &[Input],
        library: &AssetLibrary,
    ) -> Result<Vec<u8>, String> {
        Self::record_inputs_of(None, setup, inputs, library)
    }

    pub(super) fn record_inputs_of(
        pilot: Option<String>,
        setup: &RunSetup,
        inputs: &[Input],
        library: &AssetLibrary,
    ) -> Result<Vec<u8>, String> {
        let mut sim = Sim::new(setup.clone());
        let mut recorder = Self::new(&sim, library).with_pilot(pilot);
        for &input in inputs {
            sim.step(input);
            recorder.record(input, &sim, &sim.snapshot());
        }
        recorder.finish(&sim.report())
    }
}

/// The body of a replay that holds a run's setup, but no ticks and no result yet.
pub(super) fn empty_body(setup: &RunSetup, library: &AssetLibrary) -> BodyV1 {
    // Every field is named, so that a new one cannot be left out of replays by accident.
    let RunSetup { level, difficulty, seed, start } = setup;
    let StartPoint { beat, position, team, flags, boss_phase, ship_type, gun_level } = *start;
    BodyV1 {
        assets: stored_assets::collect_files(level, library),
        metadata: MetadataV1 {
            game_version: GAME_VERSION.to_owned(),
            rules_version: RULES_VERSION,
            difficulty: (*difficulty).into(),
            seed: *seed,
            start_beat: beat,
            start_position: position.to_array(),
            start_team: team.into(),
            start_flags: level.flag_names(flags),
            start_boss_phase: (boss_phase > 0).then_some(boss_phase),
            ship: (ship_type > 0).then(|| level.tuning.ship_type(ship_type).name.clone()),
            start_gun: (gun_level > 0).then_some(gun_level),
            pilot: None,
            report: Value::Null,
        },
        level_text: level.source.text.to_string(),
        inputs: Vec::new(),
        checksums: Vec::new(),
        frames: Vec::new(),
    }
}
