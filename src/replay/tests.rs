//! Tests of recording, playing and verifying replays, and of refusing damaged ones.

use std::collections::HashSet;

use glam::dvec2;
use proptest::prelude::*;
use serde_json::json;

use super::format_v1::InputV1;
use super::*;
use crate::content::format::Team;
use crate::content::tuning::Difficulty;
use crate::content::{AssetFiles, FORMAT_FILES, FlagSet};
use crate::pilot::{PilotKind, fly_to_end};
use crate::sim::{EntityKind, EntitySnapshot, Outcome, Snapshot};
use crate::testing::{builtin_library, sample_replay, seeded_config, setup_for_level};

const SHORT_LEVEL: &str = "name = 'Short'\nlength = 12\ntheme = 'midnight'
    enemy = [{ beat = 6, kind = 'gunner', team = 'ice' }]
    obstacle = [{ beat = 10, width = 24, team = 'ice' }]";
/// [`SHORT_LEVEL`] lasts for six seconds.
const SHORT_LEVEL_TICKS: usize = 360;
/// The docs promise that recorded frames show each entity within this many units of where it was.
const POSITION_TOLERANCE: f64 = 0.05;

/// Records a run of [`SHORT_LEVEL`] in which the player does nothing, and returns the file.
fn record_short_run(library: &AssetLibrary) -> Vec<u8> {
    let inputs = [Input::default(); SHORT_LEVEL_TICKS];
    Recorder::record_inputs(&setup_for_level(SHORT_LEVEL), &inputs, library).unwrap()
}

/// Records the short run, applies `edit` to its body, gives it a valid header again, and reads it.
fn read_edited(edit: impl FnOnce(&mut BodyV1)) -> Result<Replay, String> {
    let mut body = container::decode_file(&record_short_run(&builtin_library())).unwrap();
    edit(&mut body);
    Replay::read(&wrap_body(&postcard::to_stdvec(&body).unwrap()), &builtin_library())
}

fn verdict_of(replay: Result<Replay, String>) -> ReplayVerdict {
    let (verdict, _report) = replay.unwrap().verify(|_| {});
    verdict
}

/// The reason why `file` cannot be read. It panics if the file can be read.
fn read_error(file: &[u8]) -> String {
    Replay::read(file, &builtin_library()).err().expect("it should be refused")
}

fn edit_stored_file(body: &mut BodyV1, path: &str, edit: impl FnOnce(&mut toml::Table)) {
    let (_, bytes) = body.assets.iter_mut().find(|(stored_path, _)| stored_path == path).unwrap();
    let mut table = toml::from_slice(bytes).unwrap();
    edit(&mut table);
    *bytes = table.to_string().into_bytes();
}

/// The game's files, with each of `replacements` (a path and its text) added or replaced.
fn builtin_files_with(replacements: &[(&str, &str)]) -> AssetFiles {
    let mut files = builtin_library().files.clone();
    for &(path, text) in replacements {
        files.insert(path.to_owned(), path.to_owned(), text.as_bytes().to_vec().into());
    }
    files
}

/// The parts of a snapshot that recorded frames hold exactly, with no rounding.
fn exact_fields(snapshot: &Snapshot) -> impl PartialEq + std::fmt::Debug + use<> {
    let Snapshot { tick, score, chain, outcome, ship, .. } = *snapshot;
    let entities: Vec<_> = snapshot
        .entities
        .iter()
        .map(|&EntitySnapshot { id, kind, team, is_locked_on, extras, .. }| {
            (id, kind, team, is_locked_on, extras.delay_beats, extras.is_harmless, extras.source_id)
        })
        .collect();
    let progress = (snapshot.link, ship.gun_level, snapshot.history.clone());
    (tick, score, chain, outcome, progress, ship.team, ship.shield, ship.roll_ticks_left, entities)
}

/// Records a random run, and checks that it verifies and that its frames show what was simulated.
fn check_round_trip(setup: &RunSetup, library: &AssetLibrary) -> Result<(), TestCaseError> {
    let mut pilot = PilotKind::Random.create(setup.seed);
    let inputs = fly_to_end(&mut Sim::new(setup.clone()), &mut *pilot, |_| {});
    let file = Recorder::record_inputs(setup, &inputs, library).unwrap();

    let replay = Replay::read(&file, &builtin_library()).unwrap();
    prop_assert_eq!(replay.verify(|_| {}).0, ReplayVerdict::Matches);

    // A replay that claims other rules is played from its recorded frames.
    let mut other_rules_replay = Replay::read(&file, &builtin_library()).unwrap();
    other_rules_replay.body.metadata.rules_version += 1;

    let mut simulated = Playback::new(Arc::new(replay));
    let mut decoded = Playback::new(Arc::new(other_rules_replay));
    while let Some(events) = simulated.step() {
        prop_assert_eq!(decoded.step(), Some(events));
        let expected = simulated.snapshot();
        let actual = decoded.snapshot();
        prop_assert_eq!(exact_fields(&actual), exact_fields(&expected));
        prop_assert!(actual.ship.position.distance(expected.ship.position) < 0.001);
        for (actual, expected) in actual.entities.iter().zip(&expected.entities) {
            prop_assert!(actual.position.distance(expected.position) < POSITION_TOLERANCE);
            prop_assert!((actual.extras.angle - expected.extras.angle).abs() < 0.001);
            prop_assert!((actual.extras.shrink - expected.extras.shrink).abs() < 0.01);
        }
    }
    prop_assert_eq!(decoded.step(), None);
    Ok(())
}

proptest! {
    #![proptest_config(seeded_config(12))]

    #[test]
    fn any_run_verifies_and_its_recorded_frames_match_its_simulation(
        seed: u64,
        beat in 0.0..56.0,
        x in -11.0..11.0,
    ) {
        let sample = sample_replay(RULES_VERSION);
        let position = dvec2(x, 5.0);
        let start = StartPoint { beat, position, team: Team::Ember, ..StartPoint::default() };
        let setup = RunSetup { seed, start, difficulty: Difficulty::Easy, ..sample.setup() };
        check_round_trip(&setup, &sample.library)?;
    }

    #[test]
    fn so_does_a_run_with_flyers_flags_and_a_jointed_boss(
        seed: u64,
        beat in prop_oneof![0.0..152.0, Just(152.0)],
        flags in 0..4u64,
        boss_phase in 0..2usize,
    ) {
        let start = StartPoint { beat, flags: FlagSet(flags), boss_phase, ..StartPoint::default() };
        let setup = setup_for_level(include_str!("../../examples/skirmish.toml"));
        check_round_trip(&RunSetup { seed, start, ..setup }, &builtin_library())?;
    }
}

#[test]
fn the_sample_of_every_version_of_the_rules_plays_to_its_recorded_score() {
    for rules_version in 1..=RULES_VERSION {
        let replay = Arc::new(sample_replay(rules_version));
        let mut playback = Playback::new(replay.clone());
        let mut obstacles_seen = HashSet::new();
        while playback.step().is_some() {
            // Recorded frames refer to an obstacle by its index in the level, so the order in which
            // a level's obstacles are listed must never change.
            for entity in playback.snapshot().entities {
                let EntityKind::Obstacle(index) = entity.kind else { continue };
                let placed_at = replay.level.obstacles[index as usize].placement.position;
                assert!(placed_at.distance(entity.position.truncate()) < POSITION_TOLERANCE);
                obstacles_seen.insert(index);
            }
        }

        let end = playback.snapshot();
        assert_eq!(end.tick, replay.report.ticks);
        assert_eq!(end.outcome, Some(Outcome::Cleared));
        assert_eq!(end.score, replay.report.score);
        assert_eq!(replay.rules_version(), rules_version);
        assert_eq!(obstacles_seen.len(), replay.level.obstacles.len());

        let expected_verdict = match rules_version {
            RULES_VERSION => ReplayVerdict::Matches,
            _ => ReplayVerdict::OtherRules,
        };
        assert_eq!(replay.verify(|_| {}).0, expected_verdict);
    }
}

#[test]
fn recording_the_current_sample_again_gives_the_same_ticks_byte_for_byte() {
    let sample = sample_replay(RULES_VERSION);
    let inputs: Vec<Input> = sample.body.inputs.iter().map(|&input| input.into()).collect();
    let file = Recorder::record_inputs(&sample.setup(), &inputs, &sample.library).unwrap();
    let body = container::decode_file(&file).unwrap();
    assert!(body.inputs == sample.body.inputs, "the inputs differ");
    assert!(body.checksums == sample.body.checksums, "the checksums differ");
    assert!(body.frames == sample.body.frames, "the recorded frames differ");
}

#[test]
fn verifying_names_the_first_second_that_differs() {
    for (tick, second) in [(0, 1), (59, 1), (60, 2), (200, 4)] {
        let replay = read_edited(|body| body.inputs[tick].buttons ^= InputV1::SWAP);
        assert_eq!(verdict_of(replay), ReplayVerdict::Differs { second }, "tick {tick}");
    }

    let other_seed = read_edited(|body| body.metadata.seed += 1);
    assert_eq!(verdict_of(other_seed), ReplayVerdict::Differs { second: 1 });

    // A wrong result is blamed on the last second.
    let wrong_score = read_edited(|body| body.metadata.report["score"] = json!(1));
    assert_eq!(verdict_of(wrong_score), ReplayVerdict::Differs { second: 6 });
    let wrong_breakdown = read_edited(|body| body.metadata.report["breakdown"]["gems"] = json!(1));
    assert_eq!(verdict_of(wrong_breakdown), ReplayVerdict::Differs { second: 6 });
}

#[test]
fn a_replay_cut_or_altered_at_any_byte_is_refused() {
    let mut file = record_short_run(&builtin_library());
    for index in 0..file.len() {
        let error = read_error(&file[..index]);
        assert!(error.contains("cut short") || index == 0, "cut at {index}: {error}");
        for flipped_bits in [0x01, 0x80, 0xff] {
            file[index] ^= flipped_bits;
            read_error(&file);
            file[index] ^= flipped_bits;
        }
    }
    file.push(0);
    assert!(read_error(&file).contains("damaged"));
}

#[test]
fn a_false_size_is_refused_before_memory_is_allocated_for_it() {
    // The header has the body's uncompressed size at byte 12, and its compressed size at byte 16.
    for size_field in [12..16, 16..20] {
        let mut file = record_short_run(&builtin_library());
        file[size_field].fill(0xff);
        assert_eq!(read_error(&file), "it claims to be larger than the limit of 256 MiB");
    }

    // A body starts with its number of data files.
    let huge_count = postcard::to_stdvec(&(usize::MAX / 2)).unwrap();
    assert_eq!(read_error(&wrap_body(&huge_count)), DAMAGED);

    // A frame starts with the ship's steps in x and y and its five timers. Then comes its count of
    // entity changes.
    let too_many_changes = read_edited(|body| body.frames = [&[0; 7], &*huge_count].concat());
    assert_eq!(too_many_changes.err().unwrap(), DAMAGED);

    let too_many_files = read_edited(|body| body.assets.resize(1001, Default::default()));
    assert_eq!(too_many_files.err().unwrap(), DAMAGED);
}

#[test]
fn a_body_whose_parts_do_not_fit_together_is_refused() {
    let edits: [fn(&mut BodyV1); 7] = [
        |body| body.metadata.start_beat = 13.0,
        |body| body.metadata.start_team = TeamV1::Neutral,
        |body| body.metadata.report["checksum"] = json!("\u{1b}[2J"),
        |body| body.inputs.truncate(100),
        |body| body.checksums.clear(),
        |body| body.frames.push(0),
        |body| body.level_text = "name = 'Empty'\nlength = 12".to_owned(),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        assert_eq!(read_edited(edit).err().as_deref(), Some(DAMAGED), "edit {index}");
    }
}

#[test]
fn a_replay_that_needs_a_newer_game_names_that_version() {
    let newer = read_edited(|body| {
        body.metadata.game_version = "9.0.0".to_owned();
        body.level_text = format!("wind = 3\n{SHORT_LEVEL}");
    });
    let error = newer.err().unwrap();
    assert!(error.contains("unknown key `wind`"), "{error}");
    assert!(error.contains("needs Phasewing 9.0.0"), "{error}");
}

/// Removing things from a replay has the same effect as adding them to the game after recording it.
#[test]
fn a_replay_verifies_after_the_game_gains_files_keys_and_report_fields() {
    let older = read_edited(|body| {
        body.assets.retain(|(path, _)| !path.contains("venom") && !path.contains("palm"));
        edit_stored_file(body, FORMAT_FILES[0].tuning, |tuning| {
            tuning["score"].as_table_mut().unwrap().remove("gem");
        });
        edit_stored_file(body, "assets/themes/midnight.toml", |theme| {
            theme.remove("look");
        });
        edit_stored_file(body, "assets/kinds.toml", |kinds| {
            kinds["kind"].as_table_mut().unwrap().retain(|name, _| name == "gunner");
        });
        edit_stored_file(body, "assets/reactions.toml", toml::Table::clear);
        body.metadata.report.as_object_mut().unwrap().remove("breakdown");
    });
    assert_eq!(verdict_of(older), ReplayVerdict::Matches);
}

#[test]
fn a_replay_verifies_when_a_stored_theme_or_model_can_no_longer_be_read() {
    for path in
        ["assets/themes/midnight.toml", "assets/themes/gone.toml", "assets/models/gunner.toml"]
    {
        let older = read_edited(|body| {
            body.assets.retain(|(stored_path, _)| stored_path != path);
            body.assets.push((path.to_owned(), "retired = true".into()));
        });
        assert_eq!(verdict_of(older), ReplayVerdict::Matches, "{path}");
    }
}

#[test]
fn a_replay_keeps_its_own_data_when_the_built_in_files_change() {
    let original = builtin_library();
    let modded_files = builtin_files_with(&[("assets/kinds.toml", "kind.blimp.model = 'drone'")]);
    let modded = AssetLibrary::load(modded_files, &original.files).unwrap();

    let mut tuning: toml::Table =
        toml::from_slice(original.files.bytes(FORMAT_FILES[0].tuning)).unwrap();
    tuning["ship"]["speed_across"] = 46.into();
    let later_files = builtin_files_with(&[
        (FORMAT_FILES[0].tuning, &tuning.to_string()),
        ("assets/kinds.toml", "kind.gunner = { model = 'drone', radius = 9 }"),
        ("assets/themes/midnight.toml", ""),
        ("assets/themes/added.toml", "base = 'midnight'"),
    ]);
    let later_game = Arc::new(AssetLibrary::load(later_files.clone(), &later_files).unwrap());

    for recorded_with in [&*original, &modded] {
        let replay = Replay::read(&record_short_run(recorded_with), &later_game).unwrap();
        assert_eq!(replay.level.tuning, original.rules_of_format(1).tuning);
        assert_eq!(replay.level.look, original.themes["midnight"].look);
        assert_eq!(verdict_of(Ok(replay)), ReplayVerdict::Matches);
    }
}

#[test]
fn a_replay_carries_a_model_that_only_an_obstacle_wears() {
    let model = "[[part]]\npoints = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]";
    let files = builtin_files_with(&[("assets/models/wedge.toml", model)]);
    let modded = AssetLibrary::load(files, &builtin_library().files).unwrap();
    let mut body = container::decode_file(&record_short_run(&modded)).unwrap();
    body.level_text = SHORT_LEVEL.replace("24, team = 'ice'", "24, model = 'wedge'");

    let file = wrap_body(&postcard::to_stdvec(&body).unwrap());
    let replay = Replay::read(&file, &builtin_library()).unwrap();
    let worn = replay.level.obstacles[0].model.unwrap();
    assert_eq!(replay.library.models[worn], modded.models["wedge"]);
}

#[test]
fn invalid_stored_tuning_is_an_error_only_if_the_replay_would_be_simulated() {
    let read_with_rules = |rules_version| {
        read_edited(|body| {
            body.metadata.rules_version = rules_version;
            // `speed_up` is the tuning file's key for the ship's vertical speed.
            edit_stored_file(body, FORMAT_FILES[0].tuning, |tuning| {
                tuning["ship"]["speed_up"] = 1.into()
            });
        })
    };
    assert!(read_with_rules(RULES_VERSION).err().unwrap().contains("`speed_up` is out of range"));
    assert_eq!(verdict_of(read_with_rules(0)), ReplayVerdict::OtherRules);
}

#[test]
fn shaders_and_levels_among_a_replays_stored_files_are_ignored() {
    let paths = ["shaders/effects.toml", "shaders/lib/grid.glsl", "levels/other.toml"];
    let extra_files = paths.map(|path| (path.to_owned(), "?".into()));
    let replay = read_edited(|body| body.assets.extend(extra_files)).unwrap();
    assert!(replay.library.files == builtin_library().files);
}

#[test]
fn a_replay_is_a_run_of_its_level_after_a_theme_change_but_not_after_a_gameplay_change() {
    let replay = Replay::read(&record_short_run(&builtin_library()), &builtin_library()).unwrap();
    let is_run_of = |level_text: &str| replay.is_run_of(&setup_for_level(level_text).level);

    assert!(is_run_of(SHORT_LEVEL));
    assert!(is_run_of(&SHORT_LEVEL.replace("midnight", "venom")));
    assert!(!is_run_of(
        &SHORT_LEVEL.replace("width = 24, team = 'ice'", "width = 24, team = 'ember'")
    ));
}
