//! The functions that the fuzz targets in `.fuzz/` call. Bad input must never make one panic, so a
//! panic here is always a bug in the game.

use std::io::Cursor;
use std::path::{Component, Path};
use std::sync::{Arc, LazyLock};

use crate::content::own_files::OwnFiles;
use crate::content::reader::{DiagnosticReport, MAX_FILE_BYTES, Problems, SourceFile};
use crate::content::scenario::Scenario;
use crate::content::surface_shader::SurfaceShader;
use crate::content::{AssetLibrary, Level, load_level, load_level_in};
use crate::pilot::PilotKind;
use crate::replay::link::{Link, run_fragment, unwrap_parts, wrap_parts};
use crate::replay::{self, Playback, Recorder, Replay, ReplayVerdict};
use crate::sim::{RunSetup, StartPoint};
use crate::smoke::CheckedRun;
use crate::storage::{Archive, ArchiveBuilder, AssetSource, Pack};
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
        // Every scenario names its level.
        Err(_) if source.text.contains("level") => {
            let level = SourceFile::new("brief", BRIEF_LEVEL);
            let (level, _warnings) = load_level(&level, &LIBRARY).expect("the level is valid");
            match Scenario::read(&source) {
                Ok(scenario) => scenario.check_against(&level, &mut Problems::default()),
                Err(errors) => format_and_discard(&errors),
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

fn brief_replay() -> Vec<u8> {
    let (level, _warnings) =
        load_level(&SourceFile::new("brief", BRIEF_LEVEL), &LIBRARY).expect("the level is valid");
    let run = fly_randomly(Arc::new(level), 0.0, 1);
    Recorder::record_inputs(run.sim.setup(), &run.inputs, &LIBRARY).expect("the run is short")
}

/// Small, valid inputs for [`replay()`], for the fuzzer to start from.
pub fn replay_bodies() -> Vec<Vec<u8>> {
    replay::fuzz_seed_bodies(&brief_replay())
}

/// Loads a level that has one file of its own, and builds a scene of it if it is valid.
fn show_level_with_file(things: &str, name: &str, bytes: &[u8]) {
    let source = SourceFile::new("fuzz.toml", &format!("name = 'A'\nlength = 8\n{things}"));
    match load_level_in(&OwnFiles::from_iter([(name, bytes)]), &source, &LIBRARY) {
        Ok((level, warnings)) => {
            format_and_discard(&warnings);
            let level = Arc::new(level);
            let run = fly_randomly(level.clone(), 0.0, 0);
            View::new(LIBRARY.clone(), level, run.sim.snapshot()).scene(0.5, 1.5);
        }
        Err(errors) => format_and_discard(&errors),
    }
}

/// Reads `bytes` as a model in each of the three formats.
pub fn model(bytes: &[u8]) {
    for name in ["m.glb", "m.obj", "m.toml"] {
        let things = format!(
            "scenery = [{{ beat = 4, x = 30, model = '{name}' }}]\n\
             enemy = [{{ beat = 6, kind = 'own' }}]\nkind.own.model = '{name}'"
        );
        show_level_with_file(&things, name, bytes);
    }
}

/// Reads `bytes` as a surface shader. The code for the driver must have no loop but a counted one.
pub fn shader(bytes: &[u8]) {
    let shader = SourceFile::decode("fuzz.glsl", bytes).and_then(|it| SurfaceShader::read(&it));
    let code = match shader {
        Ok(shader) => shader.code,
        Err(errors) => return format_and_discard(&errors),
    };
    let words = || code.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    assert!(!code.contains('#') && !words().any(|word| matches!(word, "while" | "do")), "{code}");
    let loop_count = words().filter(|word| *word == "for").count();
    assert_eq!(loop_count, code.matches("for (int own_").count(), "{code}");
}

/// Reads `bytes` as a zip of levels. No file in it may have a path that leads out of it.
pub fn pack(bytes: &[u8]) {
    let open = || Archive::from_stream(Box::new(Cursor::new(bytes.to_vec())));
    let Ok(mut archive) = open() else { return };
    for name in Vec::from_iter(archive.names().map(str::to_owned)) {
        assert!(Path::new(&name).components().all(|it| matches!(it, Component::Normal(_))));
        archive.read(&name, MAX_FILE_BYTES).ok();
    }
    Pack::from_archive("fuzz.zip".as_ref(), archive).ok();
}

/// Small, valid inputs for [`pack()`].
pub fn pack_seeds() -> Vec<Vec<u8>> {
    let mut zip = ArchiveBuilder::new();
    zip.add("top/pack.toml", b"name = 'Pack'\nlevels = ['one']").expect("the name is new");
    zip.add("top/one.toml", BRIEF_LEVEL.as_bytes()).expect("the name is new");
    zip.add("top/song.ogg", b"stored as it is").expect("the name is new");
    vec![zip.finish().expect("writing to memory cannot fail")]
}

/// Separates the level from the run in an input for [`link()`].
const PART_SEPARATOR: u8 = 0xfe;

/// Reads `bytes` as a link's text, and then as its parts, which it packs with a valid CRC.
pub fn link(bytes: &[u8]) {
    Link::read(&String::from_utf8_lossy(bytes), &LIBRARY).ok();
    let parts = bytes.splitn(2, |byte| *byte == PART_SEPARATOR).map(<[u8]>::to_vec);
    Link::read(&format!("#run={}", wrap_parts(&Vec::from_iter(parts))), &LIBRARY).ok();
}

/// Small, valid inputs for [`link()`].
pub fn link_seeds() -> Vec<Vec<u8>> {
    let replay = Replay::read(&brief_replay(), &LIBRARY).expect("the replay is valid");
    let fragment = run_fragment(&replay, &LIBRARY).expect("the run is short");
    let parts = unwrap_parts(&fragment["#run=".len()..]).expect("the link is valid");
    vec![parts.join(&PART_SEPARATOR), fragment.into_bytes()]
}

/// Writes `seeds` where the fuzzer looks for the inputs that `target` starts from. It would never
/// find a valid file by chance.
#[cfg(fuzzing)]
pub fn write_corpus(fuzz_folder: &str, target: &str, seeds: Vec<Vec<u8>>) {
    let corpus = Path::new(fuzz_folder).join("corpus").join(target);
    std::fs::create_dir_all(&corpus).expect("the folder can be written");
    for (number, seed) in seeds.iter().enumerate() {
        std::fs::write(corpus.join(format!("seed-{number}")), seed).expect("as above");
    }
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

    #[test]
    fn the_fuzzers_seed_link_splits_into_its_two_parts() {
        let seeds = link_seeds();
        let parts = seeds[0].splitn(2, |byte| *byte == PART_SEPARATOR).map(<[u8]>::to_vec);
        assert_eq!(format!("#run={}", wrap_parts(&Vec::from_iter(parts))).as_bytes(), seeds[1]);
    }

    proptest! {
        #![proptest_config(seeded_config(200))]

        #[test]
        fn a_level_with_a_typo_never_panics(position: Index, byte in b' '..=b'~') {
            level(&with_byte_replaced(BRIEF_LEVEL.as_bytes(), position, byte));
        }

        #[test]
        fn a_damaged_model_never_panics(sample: Index, position: Index, byte: u8) {
            let samples: [&[u8]; 3] = [
                include_bytes!("../tests/samples/models/blender.glb"),
                include_bytes!("../tests/samples/models/blender.obj"),
                include_bytes!("../examples/molten/models/basalt.toml"),
            ];
            model(&with_byte_replaced(sample.get::<&[u8]>(&samples), position, byte));
        }

        #[test]
        fn a_shader_with_a_typo_never_panics(position: Index, byte in b' '..=b'~') {
            let lava = include_bytes!("../examples/molten/lava.glsl");
            shader(&with_byte_replaced(lava, position, byte));
        }

        #[test]
        fn a_damaged_zip_never_panics(position: Index, byte: u8) {
            pack(&with_byte_replaced(&pack_seeds()[0], position, byte));
        }

        #[test]
        fn a_link_with_altered_parts_and_a_valid_crc_never_panics(position: Index, byte: u8) {
            static SEEDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(link_seeds);
            link(&with_byte_replaced(&SEEDS[0], position, byte));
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
