//! The functions that the fuzz targets in `.fuzz/` call. Bad input must never make one panic, so a
//! panic here is always a bug in the game.

use std::sync::{Arc, LazyLock};

use crate::content::reader::{DiagnosticReport, SourceFile};
use crate::content::scenario::Scenario;
use crate::content::{AssetLibrary, Level, load_level};
use crate::pilot::PilotKind;
use crate::replay::{self, Playback, Recorder, Replay, ReplayVerdict};
use crate::sim::{RunSetup, StartPoint};
use crate::smoke::CheckedRun;
use crate::storage::AssetSource;
use crate::view::View;

/// Each run is played for this many ticks, which is enough to reach what is in sight at its start.
const TICKS_PER_RUN: usize = 150;
/// Building a scene is slow, so the replay target builds one only after this many ticks.
const TICKS_PER_SCENE: u32 = 64;

static LIBRARY: LazyLock<Arc<AssetLibrary>> =
    LazyLock::new(|| AssetSource::default().load().expect("the built-in data is valid"));

/// A level that has one of each kind of thing, all within [`TICKS_PER_RUN`] of its start.
const BRIEF_LEVEL: &str = r#"
name = "Brief"
bpm = 240
length = 4
obstacle = [
    { beat = 1, width = 24, team = "ice" },
    { beat = 3, shape = "ring", width = 6, spin = 9, health = 1 },
]
enemy = [
    { beat = 3, kind = "prism", x = 5, gun = { every = 1 } },
    { beat = 2, formation = { count = 2 } },
]
pickup = [{ beat = 1, kind = "gem" }]
checkpoint = [{ beat = 2 }]

[boss]
name = "B"
time_limit = 2
part.a.model = "core"
phase = [{ destroy = ["a"], text = "Go" }]
"#;

/// Plays the opening ticks of a run from `start_beat` with random input.
fn fly_randomly(level: Arc<Level>, start_beat: f64, pilot_seed: u64) -> CheckedRun {
    let setup = RunSetup {
        level,
        difficulty: Default::default(),
        seed: 0,
        start: StartPoint { beat: start_beat, ..StartPoint::default() },
    };
    CheckedRun::fly(&setup, &mut *PilotKind::Random.create(pilot_seed), TICKS_PER_RUN)
}

/// Formats diagnostics and throws the text away, to test the code that prints them.
fn format_and_discard(diagnostics: &DiagnosticReport) {
    drop(diagnostics.to_string());
}

/// Reads `bytes` as a level, and flies it from its start, middle and end while checking the
/// invariants. Text that is not a valid level but looks like a scenario is read as one.
pub fn level(bytes: &[u8]) {
    let source = match SourceFile::decode("fuzz.toml", bytes) {
        Ok(source) => source,
        Err(errors) => return format_and_discard(&errors),
    };
    match load_level(&source, &LIBRARY) {
        Ok((level, warnings)) => {
            format_and_discard(&warnings);
            let level = Arc::new(level);
            for start_beat in [0.0, level.length / 2.0, level.length] {
                assert_eq!(fly_randomly(level.clone(), start_beat, 0).violation, None);
            }
        }
        // Every scenario has an `expect` table.
        Err(_) if source.text.contains("expect") => {
            if let Err(errors) = Scenario::read(&source) {
                format_and_discard(&errors);
            }
        }
        Err(errors) => format_and_discard(&errors),
    }
}

/// Reads `body` as the uncompressed body of a replay, and then verifies or shows that replay.
///
/// The body is given a valid header and CRC, because otherwise the reader would refuse every one
/// of the fuzzer's mutations without looking any further.
pub fn replay(body: &[u8]) {
    // The bytes are also read as a whole file, to test the code that reads the header.
    Replay::read(body, &LIBRARY).ok();

    let Ok(replay) = Replay::read(&replay::wrap_body(body), &LIBRARY).map(Arc::new) else { return };
    // Under the current rules, the view only ever gets snapshots that the simulation made. Under
    // other rules they come from the file and could hold anything, so the view is tested too.
    let (verdict, _report) = replay.verify(|_| {});
    if verdict != ReplayVerdict::OtherRules {
        return;
    }

    let mut playback = Playback::new(replay.clone());
    let mut view = View::new(replay.library.clone(), replay.level.clone(), playback.snapshot());
    let tick_fraction = 0.5;
    let aspect_ratio = 1.5;
    while let Some(events) = playback.step() {
        view.tick(playback.snapshot(), &events);
        if playback.tick().is_multiple_of(TICKS_PER_SCENE) {
            view.scene(tick_fraction, aspect_ratio);
        }
    }
}

/// Small, valid inputs for [`replay()`], for the fuzzer to start from.
pub fn replay_bodies() -> Vec<Vec<u8>> {
    let (level, _warnings) =
        load_level(&SourceFile::new("brief", BRIEF_LEVEL), &LIBRARY).expect("the level is valid");
    let run = fly_randomly(Arc::new(level), 0.0, 1);
    let file =
        Recorder::record_inputs(run.sim.setup(), &run.inputs, &LIBRARY).expect("the run is short");
    replay::fuzz_seed_bodies(&file)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::testing::seeded_config;

    static SEED_BODIES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(replay_bodies);

    fn with_byte_replaced(bytes: &[u8], position: Index, byte: u8) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        *position.get_mut(&mut bytes) = byte;
        bytes
    }

    #[test]
    fn the_fuzzers_seed_replays_are_valid() {
        for body in &*SEED_BODIES {
            Replay::read(&replay::wrap_body(body), &LIBRARY).unwrap();
        }
    }

    proptest! {
        #![proptest_config(seeded_config(200))]

        #[test]
        fn a_level_with_a_typo_never_panics(position: Index, byte in b' '..=b'~') {
            level(&with_byte_replaced(BRIEF_LEVEL.as_bytes(), position, byte));
        }

        #[test]
        fn a_replay_with_an_altered_body_and_a_valid_crc_never_panics(
            seed_body: Index,
            position: Index,
            byte: u8,
        ) {
            replay(&with_byte_replaced(seed_body.get::<Vec<u8>>(&SEED_BODIES), position, byte));
        }
    }
}
