//! Tests that bends and camera moves change only what the player sees, and never a run.

use std::cell::Cell;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{TestCaseResult, TestRunner};

use super::{arbitrary_levels, level_text_with};
use crate::content::format::WholeNumber;
use crate::content::{Placed, TICKS_PER_SECOND};
use crate::pilot::PilotKind;
use crate::sim::{Input, RunSetup, Sim};
use crate::testing::{load_level_text, seeded_config, setup_for_level};

/// Flies both levels with the same inputs, and compares the runs in each second and at the end.
fn check_same_run(
    texts: &[String; 2],
    seed: u64,
    mut next_input: impl FnMut(&Sim) -> Input,
) -> TestCaseResult {
    let [mut plain, mut with_ride] = texts.each_ref().map(|text| {
        // The ship gets so many shields that the run covers the whole level.
        let mut setup = setup_for_level(text);
        Arc::make_mut(&mut Arc::make_mut(&mut setup.level).tuning).normal.shield =
            WholeNumber(10_000);
        Sim::new(RunSetup { seed, ..setup })
    });
    while plain.outcome().is_none() {
        let input = next_input(&plain);
        plain.step(input);
        with_ride.step(input);
        prop_assert_eq!(plain.events(), with_ride.events());
        if plain.now().tick.is_multiple_of(TICKS_PER_SECOND as u32) {
            prop_assert_eq!(plain.checksum(), with_ride.checksum());
        }
    }
    prop_assert_eq!(plain.report(), with_ride.report());
    Ok(())
}

#[test]
fn no_bend_or_camera_move_changes_a_run() {
    const CASES: u32 = 32;
    let cases = (arbitrary_levels::level_texts_without_and_with_ride(), any::<u64>());

    let with_placed_bends = Cell::new(0);
    let result = TestRunner::new(seeded_config(CASES)).run(&cases, |(texts, seed)| {
        match load_level_text(&texts[1]) {
            Ok((level, _warnings)) => {
                let is_in_pattern = |bend: &Placed<_>| bend.placement.placed_by.is_some();
                with_placed_bends.set(
                    with_placed_bends.get() + u32::from(level.bends.iter().any(is_in_pattern)),
                );
            }
            Err(report) => {
                prop_assert!(
                    report.errors().all(|error| error.message.contains("limit")),
                    "{report}"
                );
                return Ok(());
            }
        }
        let mut pilot = PilotKind::Random.create(seed);
        check_same_run(&texts, seed, |sim| pilot.next_input(sim))
    });

    result.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(with_placed_bends.get() > CASES / 2, "only {} placed a bend", with_placed_bends.get());
}

/// Bends and moves use up formation ids, so the rules may only ask whether two ids are the same.
/// Random inputs seldom destroy a whole formation, so this run aims to.
#[test]
fn shifted_formation_ids_do_not_change_a_run() {
    let formations = "place = [{ beat = 8, pattern = 'a', repeat = { count = 3, every = 8 } }]\n\
                      pattern.a.enemy = [{ beat = 0, \
                      formation = { shape = 'trail', every = 1 } }]\n";
    let ride = "pattern.a.bend = [{ beat = 0, turn = 10 }]\ncamera = [{ beat = 0, zoom = 2 }]";
    let texts = [level_text_with(formations), level_text_with(&format!("{formations}{ride}"))];
    let [plain_id, shifted_id] =
        texts.each_ref().map(|text| setup_for_level(text).level.enemies[0].placement.formation_id);
    assert_ne!(plain_id, shifted_id);

    let mut formation_points = 0;
    let fire = |sim: &Sim| {
        formation_points = sim.report().breakdown.formations;
        Input { fire: true, ..Input::default() }
    };
    check_same_run(&texts, 0, fire).unwrap();
    assert!(formation_points > 0);
}

/// The other properties cover the ride only as long as the levels that they are given have one.
#[test]
fn arbitrary_levels_have_bends_and_camera_moves() {
    let mut runner = TestRunner::new(seeded_config(1));
    let strategy = arbitrary_levels::level_texts();
    let texts = (0..32).map(|_| strategy.new_tree(&mut runner).unwrap().current());
    let mut levels = texts.filter_map(|text| load_level_text(&text).ok());
    assert!(levels.any(|(level, _)| !level.bends.is_empty() && !level.camera_moves.all.is_empty()));
}
