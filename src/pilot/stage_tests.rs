//! The built-in stages and endless mode, flown by each pilot.

use std::sync::Arc;

use rayon::prelude::*;

use super::{PilotKind, fly_to_end, solve};
use crate::content::tuning::Difficulty;
use crate::content::{generate_endless_level, load_campaign};
use crate::sim::{Outcome, RunReport, RunSetup, Sim};
use crate::testing::{builtin_library, setup_for_level};

/// With their ids, and without the tutorial.
fn stages() -> Vec<(String, RunSetup)> {
    let ids = load_campaign(&builtin_library()).unwrap().into_iter().skip(1).map(|stage| stage.id);
    ids.map(|id| (id.clone(), setup_for_level(&builtin_library().level_source(&id).unwrap().text)))
        .collect()
}

fn flown(setup: &RunSetup, pilot: PilotKind, seed: u64) -> RunReport {
    let mut sim = Sim::new(RunSetup { seed, ..setup.clone() });
    fly_to_end(&mut sim, &mut *pilot.create(seed), |_| {});
    sim.report()
}

#[test]
fn each_stage_is_two_minutes_long_and_has_a_boss_that_needs_the_swap() {
    assert_eq!(stages().len(), 6);
    for (id, RunSetup { level, .. }) in stages() {
        let boss = level.boss.as_ref().unwrap();
        assert!((120.0..=180.0).contains(&level.track.beats_to_seconds(level.length)), "{id}");
        assert!(
            boss.phases.len() >= 2
                && boss.parts.iter().any(|part| part.armored && part.vulnerable_phase.is_some()),
            "{id}"
        );
    }
}

#[test]
fn the_autopilot_clears_each_stage_on_each_difficulty_and_an_idle_ship_none() {
    stages().par_iter().for_each(|(id, setup)| {
        for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
            let setup = RunSetup { difficulty, ..setup.clone() };
            assert_eq!(
                flown(&setup, PilotKind::Auto, 0).outcome,
                Some(Outcome::Cleared),
                "{id} on {difficulty:?}"
            );
            assert_eq!(
                flown(&setup, PilotKind::Idle, 0).outcome,
                Some(Outcome::Destroyed),
                "{id} on {difficulty:?}"
            );
        }
    });
}

#[test]
fn no_cheap_trick_wins_a_stage_after_the_first() {
    let corners = (0..4).map(|corner| (PilotKind::Corner, corner));
    let tricks: Vec<_> = [PilotKind::NoSwap, PilotKind::NoSteer, PilotKind::Roll]
        .map(|it| (it, 0))
        .into_iter()
        .chain(corners)
        .collect();
    stages()[1..].par_iter().for_each(|(id, setup)| {
        for (trick, seed) in &tricks {
            assert_eq!(
                flown(setup, *trick, *seed).outcome,
                Some(Outcome::Destroyed),
                "{trick:?} {seed} in {id}"
            );
        }
    });
}

#[test]
fn a_simulated_person_mostly_clears_the_first_stage_and_is_hit_more_in_later_ones() {
    const SEEDS: u64 = 8;
    let runs = |(_, setup): &(String, RunSetup)| {
        (0..SEEDS).map(|seed| flown(setup, PilotKind::Human, seed)).collect()
    };
    let runs: Vec<Vec<RunReport>> = stages().par_iter().map(runs).collect();
    let clears = runs[0].iter().filter(|run| run.outcome == Some(Outcome::Cleared)).count() as u64;
    assert!(clears > SEEDS / 2, "{clears} of {SEEDS}");
    let hits: Vec<u32> = runs.iter().map(|runs| runs.iter().map(|run| run.hits).sum()).collect();
    assert!(
        hits[1..].iter().all(|later| *later > hits[0]) && hits[4] + hits[5] > hits[1] + hits[2],
        "{hits:?}"
    );
}

#[test]
fn a_hundred_endless_seeds_each_have_a_route_through_two_minutes() {
    (0..100).into_par_iter().for_each(|seed| {
        let mut setup = RunSetup {
            seed,
            ..setup_for_level(&generate_endless_level(&builtin_library(), seed).unwrap().text)
        };
        let level = Arc::get_mut(&mut setup.level).unwrap();
        level.length = level.track.seconds_to_beats(120.0);
        assert!(solve(&setup, |_| {}).found_route(), "seed {seed}");
    });
}

#[test]
fn an_endless_track_follows_its_seed_gets_faster_and_draws_no_warning() {
    let text = |seed| generate_endless_level(&builtin_library(), seed).unwrap().text;
    assert!(text(7) == text(7) && text(7) != text(8));
    let (level, warnings) = crate::testing::load_level_text(&text(u64::MAX)).unwrap();
    assert!(warnings.diagnostics.is_empty(), "{warnings}");
    assert!(level.track.speed_at(level.length) > 2.0 * level.track.speed_at(0.0));
    assert!(level.length - level.obstacles.last().unwrap().placement.beat < 32.0);
}
