//! What the targets in `.fuzz/` call. Each panics only where the game is at fault.

use std::sync::{Arc, LazyLock};

use crate::content::reader::SourceFile;
use crate::content::scenario::Scenario;
use crate::content::{AssetLibrary, Level, load_level};
use crate::pilot::PilotKind;
use crate::replay::{self, Playback, Recorder, Replay, ReplayVerdict};
use crate::sim::{RunSetup, StartPoint};
use crate::smoke::CheckedRun;
use crate::storage::AssetSource;
use crate::view::View;

/// Enough of a run to meet what is in sight at its start.
const TICKS: usize = 150;

static LIBRARY: LazyLock<Arc<AssetLibrary>> =
    LazyLock::new(|| AssetSource::default().load().expect("the built-in data is valid"));

/// One of everything, within [`TICKS`].
const BRIEF_LEVEL: &str = r#"
name = "Brief"
bpm = 240
length = 4
obstacle = [{ beat = 1, width = 24, team = "ice" }, { beat = 3, shape = "ring", width = 6, spin = 9, health = 1 }]
enemy = [{ beat = 3, kind = "prism", x = 5, gun = { every = 1 } }, { beat = 2, formation = { count = 2 } }]
pickup = [{ beat = 1, kind = "gem" }]
checkpoint = [{ beat = 2 }]
boss = { name = "B", time_limit = 2, part.a.model = "core", phase = [{ destroy = ["a"], text = "Go" }] }
"#;

fn setup(level: Level) -> RunSetup {
    let (level, tuning) = (Arc::new(level), LIBRARY.tuning.clone());
    RunSetup {
        level,
        tuning,
        difficulty: Default::default(),
        seed: 0,
        start: StartPoint::default(),
    }
}

/// Reads `bytes` as a level and flies it, or else reads them as a scenario.
pub fn level(bytes: &[u8]) {
    let source = match SourceFile::decode("fuzz.toml", bytes) {
        Ok(source) => source,
        Err(report) => return drop(report.to_string()),
    };
    match load_level(&source, &LIBRARY) {
        Ok((level, warnings)) => {
            drop(warnings.to_string());
            let setup = setup(level);
            for beat in [0.0, setup.level.length / 2.0, setup.level.length] {
                let setup = RunSetup { start: StartPoint { beat, ..setup.start }, ..setup.clone() };
                assert_eq!(
                    CheckedRun::fly(&setup, &mut *PilotKind::Random.create(0), TICKS).violation,
                    None
                );
            }
        }
        Err(_) if source.text.contains("expect") => {
            drop(Scenario::read(&source).map_err(|it| it.to_string()))
        }
        Err(report) => drop(report.to_string()),
    }
}

/// `body` is what a replay file holds once it is inflated. It is given a true header and checksum,
/// which would otherwise stop every change at the door, and is then verified and shown.
pub fn replay(body: &[u8]) {
    Replay::read(body, &LIBRARY).ok();
    let Ok(replay) = Replay::read(&replay::wrap_body(body), &LIBRARY).map(Arc::new) else { return };
    // Under these rules the view is shown only what they make. A track can show it anything.
    if replay.verify(|_| {}).0 != ReplayVerdict::OtherRules {
        return;
    }
    let mut playback = Playback::new(replay.clone());
    let mut view = View::new(replay.library.clone(), replay.level.clone(), playback.snapshot());
    while let Some(events) = playback.step() {
        view.tick(playback.snapshot(), &events);
        if playback.tick().is_multiple_of(64) {
            view.scene(0.5, 1.5);
        }
    }
}

/// Small, valid inputs for [`replay`].
pub fn replay_bodies() -> Vec<Vec<u8>> {
    let (level, _) =
        load_level(&SourceFile::new("brief", BRIEF_LEVEL), &LIBRARY).expect("the level is valid");
    let setup = setup(level);
    let inputs = CheckedRun::fly(&setup, &mut *PilotKind::Random.create(1), TICKS).inputs;
    let file = Recorder::record_inputs(&setup, &inputs, &LIBRARY).expect("the run is short");
    replay::fuzz_seed_bodies(&file)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::*;
    use crate::testing::seeded_config;

    static BODIES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(replay_bodies);

    fn altered(bytes: &[u8], at: Index, byte: u8) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        *at.get_mut(&mut bytes) = byte;
        bytes
    }

    #[test]
    fn the_replays_that_fuzzing_starts_from_open() {
        for body in &*BODIES {
            Replay::read(&replay::wrap_body(body), &LIBRARY).unwrap();
        }
    }

    proptest! {
        #![proptest_config(seeded_config(200))]

        #[test]
        fn a_level_with_a_slip_in_it_never_panics(at: Index, byte in b' '..=b'~') {
            level(&altered(BRIEF_LEVEL.as_bytes(), at, byte));
        }

        #[test]
        fn a_replay_altered_behind_its_checksum_never_panics(body: Index, at: Index, byte: u8) {
            replay(&altered(body.get::<Vec<u8>>(&BODIES), at, byte));
        }
    }
}
