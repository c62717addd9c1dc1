use proptest::prelude::*;
use proptest::sample::Index;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::content::tuning::Difficulty;
use crate::pilot::{PilotKind, fly_to_end};
use crate::replay::format_v1::InputV1;
use crate::sim::{Input, RunSetup, StartPoint};
use crate::testing::{builtin_library, load_level_with_files, seeded_config, setup_for_level};

const SHORT_LEVEL: &str = "# Gems.\nname = 'Łódź'\nlength = 8\n\
                           pickup = [{ beat = 2, kind = 'gem', repeat = { count = 4 } }]";
const SECOND: u32 = crate::content::TICKS_PER_SECOND as u32;
const THREE_MINUTES: usize = 180 * SECOND as usize;

fn read(link: &str) -> Result<Link, String> {
    Link::read(link, &builtin_library())
}

fn fly(setup: RunSetup) -> Replay {
    let mut sim = Sim::new(setup);
    let inputs = fly_to_end(&mut sim, &mut *PilotKind::Auto.create(0), |_| {});
    let library = builtin_library();
    let file = Recorder::record_inputs_of(Some("Ночь".into()), sim.setup(), &inputs, &library);
    Replay::read(&file.unwrap(), &library).unwrap()
}

fn short_run_link() -> String {
    run_fragment(&fly(setup_for_level(SHORT_LEVEL)), &builtin_library()).unwrap()
}

#[test]
fn a_runs_link_gives_back_its_level_pilot_difficulty_and_result() {
    let flown = fly(RunSetup { difficulty: Difficulty::Hard, ..setup_for_level(SHORT_LEVEL) });
    let link = read(&run_fragment(&flown, &builtin_library()).unwrap()).unwrap();
    let run = link.run.unwrap();
    assert_eq!(&*link.level.source.text, SHORT_LEVEL);
    assert_eq!(run.pilot().as_deref(), Some("Ночь"));
    assert_eq!(run.setup().difficulty, Difficulty::Hard);
    assert!(flown.report.score > 0);
    assert_eq!(
        (run.report.score, &run.report.checksum),
        (flown.report.score, &flown.report.checksum)
    );
}

#[test]
fn a_levels_link_holds_its_own_files() {
    let text = "name = 'A'\nlength = 8\nscenery = [{ beat = 2, x = 30, model = 'Models/m.obj' }]";
    let model = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    let (level, _) = load_level_with_files(text, &[("Models/m.obj", model)]).unwrap();
    let link = level_fragment(&LevelRef::File("a.toml".into()), &level).unwrap();
    assert_eq!(read(&link).unwrap().level.models["models/m.obj"], level.models["models/m.obj"]);
}

#[test]
fn stages_and_endless_tracks_travel_by_name() {
    assert_eq!(read("#stage=eclipse").unwrap().level_ref, LevelRef::BuiltIn("eclipse".into()));
    for is_classic in [false, true] {
        let track = EndlessTrack { seed: u64::MAX, is_classic };
        assert_eq!(read(&seed_fragment(track)).unwrap().level_ref, LevelRef::Endless(track));
    }
}

#[test]
fn a_link_survives_what_mail_and_chat_do_to_it() {
    let link = with_site("https://example.org/game/#old", &short_run_link());
    let (start, end) = link.split_at(90);
    for text in [format!("({link})."), format!("<{link}>"), format!("{start}\r\n  {end}\n")] {
        assert!(read(&text).unwrap().run.is_some(), "{text}");
    }
}

#[test]
fn a_link_that_is_cut_off_anywhere_says_so() {
    let link = short_run_link();
    // The last two characters hold only the zero that ends the data.
    for length in "#run=".len()..link.len() - 2 {
        let error = read(&link[..length]).map(drop).unwrap_err();
        assert!(error.contains("cut off"), "{length}: {error}");
    }
}

#[test]
fn a_score_that_the_inputs_do_not_give_is_refused() {
    let (level, run) = format_v1::decode(&short_run_link()["#run=".len()..]).unwrap();
    let mut run = run.unwrap();
    let mut metadata: serde_json::Value = serde_json::from_str(&run.metadata).unwrap();
    metadata["report"]["score"] = json!(999_999);
    run.metadata = metadata.to_string();

    let forged = format!("#run={}", format_v1::encode(&level, Some(&run)).unwrap());
    assert!(read(&forged).map(drop).unwrap_err().contains("do not give the score"));
}

#[test]
fn a_level_that_is_too_long_for_a_link_is_told_so() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let gem = |_| format!("{{ beat = {}, kind = 'gem' }},\n", rng.random_range(1.0..900.0));
    let gems = String::from_iter((0..8000).map(gem));
    let level = setup_for_level(&format!("name = 'A'\nlength = 999\npickup = [{gems}]")).level;
    let error = level_fragment(&LevelRef::File("a.toml".into()), &level).unwrap_err();
    assert!(error.contains("too long for a link"), "{error}");
}

/// Three minutes of a busy player's buttons: the gun is let go once a second, and one of the other
/// buttons is pressed twice a second.
fn with_buttons(mut steer: impl FnMut(&mut Xoshiro256PlusPlus) -> [i8; 2]) -> Vec<InputV1> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut fire = false;
    let mut next_input = |_| {
        fire ^= rng.random_ratio(2, SECOND);
        let [swap, volley, roll] = [4, 1, 1].map(|it| rng.random_ratio(it, 3 * SECOND));
        InputV1::from(Input { steer: steer(&mut rng), fire, swap, volley, roll })
    };
    (0..THREE_MINUTES).map(&mut next_input).collect()
}

/// The length of the link that `inputs` would have in the stage whose text is longest.
fn longest_link(inputs: &[InputV1]) -> usize {
    let library = builtin_library();
    let (_, run) = format_v1::decode(&short_run_link()["#run=".len()..]).unwrap();
    let run = RunV1::new(run.unwrap().metadata, inputs).unwrap();
    let length_in = |id: String| {
        let level = LevelRef::BuiltIn(id).load(&library).unwrap().0;
        fragment_of("run", &level, Some(&run), 0).unwrap().len()
    };
    let length = library.level_ids().into_iter().map(length_in).max().unwrap();
    println!("the link has {length} characters");
    length
}

#[test]
fn three_minutes_by_keys_take_under_16_kb() {
    // Each of the two pairs of keys changes three times a second.
    let mut held = [0; 2];
    let inputs = with_buttons(|rng| {
        for axis in &mut held {
            if rng.random_ratio(3, SECOND) {
                *axis = if *axis != 0 { 0 } else { [-100, 100][rng.random_range(0..2)] };
            }
        }
        held
    });
    assert!(longest_link(&inputs) < 16_000);
}

#[test]
fn three_minutes_of_analogue_steering_take_under_40_kb() {
    // A stick that never rests: it swings to a new place three times a second, and trembles.
    let (mut stick, mut aim) = ([0.0_f64; 2], [0.0; 2]);
    let inputs = with_buttons(|rng| {
        for (stick, aim) in stick.iter_mut().zip(&mut aim) {
            if rng.random_ratio(3, SECOND) {
                *aim = rng.random_range(-100.0..100.0);
            }
            *stick += 0.25 * (*aim - *stick) + rng.random_range(-2.0..2.0);
        }
        stick.map(|axis| axis.clamp(-100.0, 100.0) as i8)
    });
    assert!(longest_link(&inputs) < 40_000);
}

#[test]
fn the_autopilots_run_of_a_whole_stage_comes_back_as_that_stage() {
    let stage = LevelRef::BuiltIn("first-light".into());
    let level = stage.load(&builtin_library()).unwrap().0;
    let (difficulty, start) = (Difficulty::Normal, StartPoint::default());
    let flown = fly(RunSetup { level, difficulty, seed: 3, start });
    let fragment = run_fragment(&flown, &builtin_library()).unwrap();
    assert!(fragment.len() < 40_000, "{}", fragment.len());
    let link = read(&fragment).unwrap();
    assert_eq!(link.level_ref, stage);
    assert_eq!(link.run.unwrap().report.score, flown.report.score);
}

#[test]
fn minifying_changes_no_value_in_any_stage() {
    let library = builtin_library();
    for id in library.level_ids() {
        let text = library.level_source(&id).unwrap().text;
        let parse = |text: &str| text.parse::<toml::Table>().unwrap();
        assert_eq!(parse(&minify(&text)), parse(&text), "{id}");
    }
}

proptest! {
    #![proptest_config(seeded_config(100))]

    #[test]
    fn any_inputs_come_back_as_they_were(ticks: Vec<(i8, i8, u8, u8)>) {
        let held = |&(steer_right, steer_up, buttons, count): &(i8, i8, u8, u8)| {
            std::iter::repeat_n(InputV1 { steer_right, steer_up, buttons }, count.into())
        };
        let inputs = Vec::from_iter(ticks.iter().flat_map(held));
        prop_assert!(RunV1::new(String::new(), &inputs).unwrap().inputs() == Some(inputs));
    }

    #[test]
    fn a_link_with_one_letter_changed_never_shows_another_score(at: Index, letter in "[A-Za-z]") {
        static LINK: std::sync::LazyLock<String> = std::sync::LazyLock::new(short_run_link);
        let score = |link: &str| Some(read(link).ok()?.run?.report.score);
        let mut changed = LINK.clone();
        let at = at.index(changed.len());
        changed.replace_range(at..=at, &letter);
        prop_assert!(score(&changed).is_none_or(|it| Some(it) == score(&LINK)));
    }
}
