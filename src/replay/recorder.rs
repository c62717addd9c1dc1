//! Writes down a run as it is played.

use super::recorded_frames::Writer;
use super::{Contents, Facts, GAME_VERSION, container, pack_input, stored_assets};
use crate::content::AssetLibrary;
use crate::sim::{Input, RULES_VERSION, RunReport, RunSetup, Sim, Snapshot};

pub struct Recorder {
    pub(super) contents: Contents,
    track: Writer,
}

impl Recorder {
    /// `sim` has not yet been stepped, and its level was loaded with `library`.
    pub fn new(sim: &Sim, library: &AssetLibrary) -> Self {
        let setup = sim.setup();
        let facts = Facts {
            game: GAME_VERSION.to_owned(),
            rules: RULES_VERSION,
            difficulty: setup.difficulty,
            seed: setup.seed,
            start_beat: setup.start.beat,
            start_position: setup.start.position.to_array(),
            start_team: setup.start.team,
            report: serde_json::Value::Null,
        };
        let contents = Contents {
            assets: stored_assets::gather(library),
            facts,
            level: setup.level.source.text.to_string(),
            inputs: Vec::new(),
            checksums: Vec::new(),
            track: Vec::new(),
        };
        let mut recorder = Self { contents, track: Writer::default() };
        recorder.track.write(&sim.snapshot(), &[], &mut recorder.contents.track);
        recorder
    }

    /// Call it after each step, with that step's input and the snapshot that it led to.
    pub fn record(&mut self, input: Input, sim: &Sim, seen: &Snapshot) {
        // Past the limit it can no longer be saved, so it need not grow.
        if self.contents.track.len() > container::MAX_REPLAY_BYTES {
            return;
        }
        self.contents.inputs.push(pack_input(input));
        if self.contents.inputs.len().is_multiple_of(60) {
            self.contents.checksums.push(sim.checksum().to_le_bytes());
        }
        self.track.write(seen, sim.events(), &mut self.contents.track);
    }

    /// The file for the run so far.
    pub fn finish(mut self, report: &RunReport) -> Result<Vec<u8>, String> {
        self.contents.facts.report = serde_json::json!(report);
        container::pack(&self.contents)
    }

    /// The file for a run that is known by its inputs.
    pub fn record_inputs(
        setup: &RunSetup,
        inputs: &[Input],
        library: &AssetLibrary,
    ) -> Result<Vec<u8>, String> {
        let mut sim = Sim::new(setup.clone());
        let mut recorder = Self::new(&sim, library);
        for input in inputs {
            sim.step(*input);
            recorder.record(*input, &sim, &sim.snapshot());
        }
        recorder.finish(&sim.report())
    }
}
