use std::collections::HashSet;

use glam::dvec2;
use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::content::format::PickupKind;
use crate::content::{AssetFiles, TUNING_FILE};
use crate::pilot::{PilotKind, fly_to_end};
use crate::sim::{BonusKind, EntityKind, Event, Outcome};
use crate::testing::{builtin_library, sample_replay, seeded_config, setup_for_level};

const LEVEL: &str = "name = 'Short'\nlength = 12\ntheme = 'midnight'
    enemy = [{ beat = 6, kind = 'gunner', team = 'ice' }]\nobstacle = [{ beat = 10, width = 24, team = 'ice' }]";

fn short_file() -> Vec<u8> {
    Recorder::record_inputs(&setup_for_level(LEVEL), &[Input::default(); 360], &builtin_library())
        .unwrap()
}

/// The short replay, changed and given a true checksum again.
fn changed(change: impl FnOnce(&mut Contents)) -> Result<Replay, String> {
    let mut contents = container::unpack(&short_file()).unwrap();
    change(&mut contents);
    Replay::read(&wrap_body(&postcard::to_stdvec(&contents).unwrap()), &builtin_library())
}

fn verdict(replay: Result<Replay, String>) -> ReplayVerdict {
    replay.unwrap().verify(|_| {}).0
}

fn refusal(bytes: &[u8]) -> String {
    Replay::read(bytes, &builtin_library()).err().expect("it should be refused")
}

fn edit(contents: &mut Contents, path: &str, change: impl FnOnce(&mut toml::Table)) {
    let (_, bytes) = contents.assets.iter_mut().find(|(stored, _)| stored == path).unwrap();
    let mut table = toml::from_slice(bytes).unwrap();
    change(&mut table);
    *bytes = table.to_string().into_bytes();
}

proptest! {
    #![proptest_config(seeded_config(12))]

    #[test]
    fn any_run_verifies_and_its_track_shows_what_its_inputs_do(seed: u64, beat in 0.0..56.0, x in -11.0..11.0) {
        let sample = sample_replay(RULES_VERSION);
        let start = StartPoint { beat, position: dvec2(x, 5.0), team: Team::Ember };
        let setup = RunSetup { seed, start, difficulty: Difficulty::Easy, ..sample.setup() };
        let inputs = fly_to_end(&mut Sim::new(setup.clone()), &mut *PilotKind::Random.create(seed), |_| {});
        let file = Recorder::record_inputs(&setup, &inputs, &sample.library).unwrap();
        let [flown, mut tracked] = [(); 2].map(|()| Replay::read(&file, &builtin_library()).unwrap());
        prop_assert_eq!(flown.verify(|_| {}).0, ReplayVerdict::Matches);

        tracked.contents.facts.rules += 1;
        let [mut flown, mut tracked] = [flown, tracked].map(Arc::new).map(Playback::new);
        while let Some(events) = flown.step() {
            prop_assert_eq!(tracked.step(), Some(events));
            let (truth, shown) = (flown.snapshot(), tracked.snapshot());
            let [truths, showns] = [&truth, &shown].map(|it| {
                let things = Vec::from_iter(it.entities.iter().map(|it| (it.id, it.kind, it.team, it.is_locked_on)));
                (it.tick, it.score, it.chain, it.outcome, it.ship.team, it.ship.shield, it.ship.roll_ticks_left, things)
            });
            prop_assert_eq!(showns, truths);
            prop_assert!(shown.ship.position.distance(truth.ship.position) < 0.001);
            prop_assert!(truth.entities.iter().zip(&shown.entities).all(|(a, b)| a.position.distance(b.position) < 0.05));
        }
        prop_assert_eq!(tracked.step(), None);
    }
}

#[test]
fn the_sample_of_every_version_of_the_rules_plays_to_its_recorded_score() {
    for rules in 1..=RULES_VERSION {
        let replay = Arc::new(sample_replay(rules));
        let (mut playback, mut obstacles) = (Playback::new(replay.clone()), HashSet::new());
        while playback.step().is_some() {
            // A track names things by their place in the level's lists, so that order is kept for good.
            for thing in playback.snapshot().entities {
                let EntityKind::Obstacle(index) = thing.kind else { continue };
                assert!(
                    replay.level.obstacles[index as usize]
                        .placement
                        .position
                        .distance(thing.position.truncate())
                        < 0.05
                );
                obstacles.insert(index);
            }
        }
        let end = playback.snapshot();
        assert_eq!(
            (end.tick, end.outcome, end.score),
            (replay.report.ticks, Some(Outcome::Cleared), replay.report.score)
        );
        assert_eq!(
            (replay.rules_version(), obstacles.len()),
            (rules, replay.level.obstacles.len())
        );
        let expected =
            if rules == RULES_VERSION { ReplayVerdict::Matches } else { ReplayVerdict::OtherRules };
        assert_eq!(replay.verify(|_| {}).0, expected);
    }
}

/// A track stores these by position. Add to the end of an enum, and then of this list.
#[test]
fn what_a_track_names_keeps_its_bytes() {
    fn bytes(list: &[impl Serialize]) -> String {
        let hex = |item| {
            postcard::to_stdvec(item)
                .unwrap()
                .iter()
                .map(|byte| format!("{byte:x}"))
                .collect::<String>()
        };
        Vec::from_iter(list.iter().map(hex)).join(" ")
    }
    let (id, points) = (7, 9);
    let events = [
        Event::Swapped { team: Team::Ice },
        Event::Rolled,
        Event::Fired,
        Event::VolleyFired,
        Event::ShipHit { by: EntityKind::Enemy(id) },
        Event::Phased { id },
        Event::Deflected { id },
        Event::PickedUp { id, kind: PickupKind::Gem, points },
        Event::Bonus { kind: BonusKind::LateSwap, points },
        Event::Blocked { shot: id },
        Event::Damaged { id, double: true },
        Event::Destroyed { id, points },
        Event::Aiming { id },
        Event::EnemyFired { id },
        Event::Checkpoint { index: id },
        Event::PhaseBegan { index: id },
        Event::Ended { outcome: Outcome::Timeout },
    ];
    assert_eq!(bytes(&events), "01 1 2 3 417 57 67 7729 819 97 a71 b79 c7 d7 e7 f7 102");
    let indexed = [
        EntityKind::Obstacle,
        EntityKind::Enemy,
        EntityKind::Part,
        EntityKind::Pickup,
        EntityKind::EnemyShot,
        EntityKind::PartShot,
    ];
    assert_eq!(bytes(&indexed.map(|what| what(id))), "07 17 27 37 47 57");
    assert_eq!(bytes(&[EntityKind::Bolt, EntityKind::Missile]), "6 7");
    assert_eq!(
        bytes(&[
            BonusKind::NearMiss,
            BonusKind::LateSwap,
            BonusKind::Formation,
            BonusKind::ShieldLeft
        ]),
        "0 1 2 3"
    );
    assert_eq!(bytes(&[Team::Neutral, Team::Ice, Team::Ember]), "0 1 2");
    assert_eq!(bytes(&[PickupKind::Shield, PickupKind::Charge, PickupKind::Gem]), "0 1 2");
    assert_eq!(bytes(&[Outcome::Cleared, Outcome::Destroyed, Outcome::Timeout]), "0 1 2");
}

#[test]
fn verifying_names_the_first_second_that_differs() {
    for (tick, second) in [(0, 1), (59, 1), (60, 2), (200, 4)] {
        assert_eq!(
            verdict(changed(|it| it.inputs[tick].2 ^= 2)),
            ReplayVerdict::Differs { second },
            "tick {tick}"
        );
    }
    assert_eq!(verdict(changed(|it| it.facts.seed += 1)), ReplayVerdict::Differs { second: 1 });
    assert_eq!(
        verdict(changed(|it| it.facts.report["score"] = json!(1))),
        ReplayVerdict::Differs { second: 6 }
    );
    assert_eq!(
        verdict(changed(|it| it.facts.report["breakdown"]["gems"] = json!(1))),
        ReplayVerdict::Differs { second: 6 }
    );
}

#[test]
fn a_replay_cut_or_altered_at_any_byte_is_refused() {
    let mut file = short_file();
    for index in 0..file.len() {
        let why = refusal(&file[..index]);
        assert!(why.contains("cut short") || index == 0, "cut at {index}: {why}");
        for bits in [0x01, 0x80, 0xff] {
            file[index] ^= bits;
            refusal(&file);
            file[index] ^= bits;
        }
    }
    file.push(0);
    assert!(refusal(&file).contains("damaged"));
}

#[test]
fn a_false_size_is_never_made_room_for() {
    for field in [12, 16] {
        let mut file = short_file();
        file[field..field + 4].fill(0xff);
        assert_eq!(refusal(&file), "it claims to be larger than the limit of 256 MiB");
    }
    let countless = postcard::to_stdvec(&(usize::MAX / 2)).unwrap();
    assert_eq!(refusal(&wrap_body(&countless)), DAMAGED);
    assert_eq!(changed(|it| it.track = [&[0; 7], &*countless].concat()).err().unwrap(), DAMAGED);
    assert_eq!(changed(|it| it.assets.resize(1001, Default::default())).err().unwrap(), DAMAGED);
}

#[test]
fn contents_that_do_not_fit_together_are_refused() {
    let changes: [fn(&mut Contents); 7] = [
        |it| it.facts.start_beat = 13.0,
        |it| it.facts.start_team = Team::Neutral,
        |it| it.facts.report["checksum"] = json!("\u{1b}[2J"),
        |it| it.inputs.truncate(100),
        |it| it.checksums.clear(),
        |it| it.track.push(0),
        |it| it.level = "name = 'Empty'\nlength = 12".to_owned(),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        assert_eq!(changed(change).err().as_deref(), Some(DAMAGED), "change {index}");
    }
}

#[test]
fn a_replay_that_needs_a_newer_game_names_it() {
    let newer = changed(|it| {
        (it.facts.game, it.level) = ("9.0.0".to_owned(), format!("wind = 3\n{LEVEL}"))
    });
    let why = newer.err().unwrap();
    assert!(why.contains("unknown key `wind`") && why.contains("needs Phasewing 9.0.0"), "{why}");
}

/// What a later version adds is, to that version, what an old replay lacks.
#[test]
fn a_replay_verifies_after_the_game_gains_data_figures_and_fields() {
    let older = changed(|it| {
        it.assets.retain(|(path, _)| !path.contains("venom") && !path.contains("palm"));
        edit(it, TUNING_FILE, |tuning| drop(tuning["score"].as_table_mut().unwrap().remove("gem")));
        edit(it, "assets/themes/midnight.toml", |theme| drop(theme.remove("look")));
        edit(it, "assets/kinds.toml", |file| {
            file["kind"].as_table_mut().unwrap().retain(|name, _| name == "gunner")
        });
        edit(it, "assets/reactions.toml", toml::Table::clear);
        it.facts.report.as_object_mut().unwrap().remove("breakdown");
    });
    assert_eq!(verdict(older), ReplayVerdict::Matches);
}

#[test]
fn a_replay_verifies_with_the_games_own_look_when_its_stored_one_can_no_longer_be_read() {
    for path in
        ["assets/themes/midnight.toml", "assets/themes/gone.toml", "assets/models/gunner.toml"]
    {
        let older = changed(|it| {
            it.assets.retain(|(stored, _)| stored != path);
            it.assets.push((path.to_owned(), "retired = true".into()));
        });
        assert_eq!(verdict(older), ReplayVerdict::Matches, "{path}");
    }
}

/// The game's files with some replaced.
fn files_with(replaced: &[(&str, &str)]) -> AssetFiles {
    let mut files = builtin_library().files.clone();
    for (path, text) in replaced {
        files.insert((*path).to_owned(), (*path).to_owned(), text.as_bytes().to_vec().into());
    }
    files
}

#[test]
fn a_replay_keeps_its_own_data_when_the_built_in_files_change() {
    let own = builtin_library();
    let mut tuning: toml::Table = toml::from_slice(own.files.bytes(TUNING_FILE)).unwrap();
    tuning["ship"]["speed_across"] = 46.into();
    let files = files_with(&[
        (TUNING_FILE, &tuning.to_string()),
        ("assets/kinds.toml", "kind.gunner = { model = 'drone', radius = 9 }"),
        ("assets/themes/midnight.toml", ""),
        ("assets/themes/added.toml", "base = 'midnight'"),
    ]);
    let later = Arc::new(AssetLibrary::load(files.clone(), &files).unwrap());
    let modded = AssetLibrary::load(
        files_with(&[("assets/kinds.toml", "kind.blimp.model = 'drone'")]),
        &own.files,
    )
    .unwrap();

    for recorded_with in [&*own, &modded] {
        let file = Recorder::record_inputs(
            &setup_for_level(LEVEL),
            &[Input::default(); 360],
            recorded_with,
        )
        .unwrap();
        let replay = Replay::read(&file, &later).unwrap();
        assert_eq!(
            (&replay.library.tuning, &replay.level.look),
            (&own.tuning, &own.themes["midnight"].look)
        );
        assert_eq!(verdict(Ok(replay)), ReplayVerdict::Matches);
    }
}

#[test]
fn tuning_that_is_no_longer_allowed_stops_only_a_replay_that_needs_it() {
    let with_rules = |rules| {
        changed(|it| {
            it.facts.rules = rules;
            edit(it, TUNING_FILE, |tuning| tuning["ship"]["speed_up"] = 1.into());
        })
    };
    assert!(with_rules(RULES_VERSION).err().unwrap().contains("`speed_up` is out of range"));
    assert_eq!(verdict(with_rules(0)), ReplayVerdict::OtherRules);
}

#[test]
fn a_replay_cannot_bring_shaders_or_levels() {
    let smuggled = ["shaders/effects.toml", "shaders/lib/grid.glsl", "levels/other.toml"];
    let replay =
        changed(|it| it.assets.extend(smuggled.map(|path| (path.to_owned(), "?".into())))).unwrap();
    assert!(replay.library.files == builtin_library().files);
}
