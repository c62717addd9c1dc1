//! Tests that fly the built-in stages and endless mode with each pilot, to keep them fair and hard.

use std::sync::Arc;

use rayon::prelude::*;

use crate::content::tuning::Difficulty;
use crate::content::{EndlessTrack, FlagSet, load_campaign};
use crate::pilot::{PilotKind, Route, fly_to_end, solve, solve_route};
use crate::profile::medals::is_earned;
use crate::sim::{Outcome, RunReport, RunSetup, Sim};
use crate::testing::{builtin_library, load_level_text, setup_for_level};

/// Returns the id and setup of each of the campaign's stages after the tutorial, in order.
fn stages() -> Vec<(String, RunSetup)> {
    let library = builtin_library();
    let mut stages = Vec::new();
    for stage in load_campaign(&library).unwrap().stages.into_iter().skip(1) {
        let setup = setup_for_level(&library.level_source(&stage.id).unwrap().text);
        stages.push((stage.id, setup));
    }
    stages
}

fn fly_run(setup: &RunSetup, pilot: PilotKind, seed: u64) -> RunReport {
    let mut sim = Sim::new(RunSetup { seed, ..setup.clone() });
    fly_to_end(&mut sim, &mut *pilot.create(seed), |_| {});
    sim.report()
}

#[test]
fn each_stage_lasts_two_to_three_minutes_and_has_a_boss_that_needs_the_swap() {
    assert_eq!(stages().len(), 6);
    for (id, RunSetup { level, .. }) in stages() {
        assert!((120.0..=180.0).contains(&level.track.tempo.seconds_at(level.length)), "{id}");

        let boss = level.boss.as_ref().unwrap();
        let must_destroy_armor =
            boss.parts.iter().any(|part| part.armored && part.vulnerable_phase.is_some());
        assert!(boss.phases.len() >= 2 && must_destroy_armor, "{id}");
    }
}

#[test]
fn on_each_difficulty_the_autopilot_clears_every_stage_and_an_idle_ship_none() {
    stages().par_iter().for_each(|(id, setup)| {
        for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
            let setup = RunSetup { difficulty, ..setup.clone() };
            let outcome_for = |pilot| fly_run(&setup, pilot, 0).outcome;
            let case = format!("{id} on {difficulty:?}");
            assert_eq!(outcome_for(PilotKind::Auto), Some(Outcome::Cleared), "{case}");
            assert_eq!(outcome_for(PilotKind::Idle), Some(Outcome::Destroyed), "{case}");
        }
    });
}

#[test]
fn each_side_of_every_fork_has_a_run_without_a_hit_on_each_difficulty() {
    stages().par_iter().for_each(|(id, setup)| {
        for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
            let setup = RunSetup { difficulty, ..setup.clone() };
            // One run often takes a side of several forks, which then need no run of their own.
            let mut flown: Vec<FlagSet> = Vec::new();
            for route in Route::sides_of_forks(&setup.level) {
                if !flown.iter().any(|flags| route.is_kept_by(*flags)) {
                    let solution = solve_route(&setup, route, |_| {});
                    let name = route.name(&setup.level);
                    assert!(solution.found_route(), "{name} in {id} on {difficulty:?}");
                    flown.push(solution.history.flags());
                }
            }
            assert!(flown.len() >= 2, "{id}");
        }
    });
}

#[test]
fn some_pilot_earns_each_medal() {
    let campaign = load_campaign(&builtin_library()).unwrap();
    stages().par_iter().for_each(|(id, setup)| {
        let of_autopilot = fly_run(setup, PilotKind::Auto, 0);
        assert_eq!(campaign.medals_of(id).len(), 3);
        for medal in campaign.medals_of(id).iter().filter(|it| !is_earned(it, &of_autopilot)) {
            let route = medal.flag.as_ref().map(|flag| Route::parse(flag, &setup.level).unwrap());
            let solution = solve_route(setup, route.unwrap_or_default(), |_| {});
            let mut sim = Sim::new(setup.clone());
            solution.inputs.iter().for_each(|input| sim.step(*input));
            assert!(is_earned(medal, &sim.report()), "{} in {id}", medal.name);
        }
    });
}

#[test]
fn no_cheap_tactic_wins_a_stage_after_the_first() {
    let mut pilots_and_seeds =
        vec![(PilotKind::NoSwap, 0), (PilotKind::NoSteer, 0), (PilotKind::Roll, 0)];
    // These seeds pick each of the four corners.
    pilots_and_seeds.extend((0..4).map(|seed| (PilotKind::Corner, seed)));

    stages()[1..].par_iter().for_each(|(id, setup)| {
        for &(pilot, seed) in &pilots_and_seeds {
            let outcome = fly_run(setup, pilot, seed).outcome;
            assert_eq!(outcome, Some(Outcome::Destroyed), "{pilot:?} {seed} in {id}");
        }
    });
}

#[test]
fn the_human_like_pilot_clears_the_first_and_last_stages_often_enough_and_is_hit_more_later() {
    const SEED_COUNT: u64 = 20;
    let runs_by_stage: Vec<Vec<RunReport>> = stages()
        .par_iter()
        .map(|(_, setup)| {
            (0..SEED_COUNT).map(|seed| fly_run(setup, PilotKind::Human, seed)).collect()
        })
        .collect();

    let is_clear = |run: &&RunReport| run.outcome == Some(Outcome::Cleared);
    let [first, last] = [0, 5].map(|index| runs_by_stage[index].iter().filter(is_clear).count());
    assert!(first >= 18 && last >= 8, "{first} and {last} of {SEED_COUNT}");

    let hits: Vec<u32> =
        runs_by_stage.iter().map(|runs| runs.iter().map(|run| run.hits).sum()).collect();
    assert!(hits[1..].iter().all(|later| *later > hits[0]), "{hits:?}");
    assert!(hits[4] + hits[5] > hits[1] + hits[2], "{hits:?}");
}

fn endless_level_text(seed: u64) -> String {
    EndlessTrack { seed, is_classic: false }.generate(&builtin_library()).unwrap().text.to_string()
}

#[test]
fn a_hundred_endless_seeds_each_have_a_route_through_two_minutes() {
    (0..100).into_par_iter().for_each(|seed| {
        let mut setup = RunSetup { seed, ..setup_for_level(&endless_level_text(seed)) };
        let level = Arc::get_mut(&mut setup.level).unwrap();
        level.length = level.track.tempo.beat_at(120.0);
        assert!(solve(&setup, |_| {}).found_route(), "seed {seed}");
    });
}

#[test]
fn an_endless_level_follows_its_seed_gets_faster_and_has_no_warnings() {
    assert!(endless_level_text(7) == endless_level_text(7));
    assert!(endless_level_text(7) != endless_level_text(8));

    let (level, warnings) = load_level_text(&endless_level_text(u64::MAX)).unwrap();
    assert!(warnings.diagnostics.is_empty(), "{warnings}");
    assert!(level.track.speed_at(level.length) > 2.0 * level.track.speed_at(0.0));

    let empty_beats_at_end = level.length - level.obstacles.last().unwrap().placement.beat;
    assert!(empty_beats_at_end < 32.0);
}
