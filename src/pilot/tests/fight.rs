//! Tests that the pilots and the solver understand flyers, flags, links and jointed bosses.

use rayon::prelude::*;

use crate::content::tuning::Difficulty;
use crate::pilot::{PilotKind, Route, Solution, fly_to_end, solve, solve_route};
use crate::sim::{Outcome, Rank, RunReport, RunSetup, Sim};
use crate::testing::setup_for_level;

const SKIRMISH: &str = include_str!("../../../examples/skirmish.toml");
const FORKS: &str = include_str!("levels/forks.toml");
const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

fn fly_run(setup: &RunSetup, pilot: PilotKind) -> RunReport {
    let mut sim = Sim::new(setup.clone());
    fly_to_end(&mut sim, &mut *pilot.create(setup.seed), |_| {});
    sim.report()
}

/// Flies a solution's inputs again, so that no test rests on the solver's own word.
fn fly_solution(setup: &RunSetup, solution: &Solution) -> RunReport {
    let mut sim = Sim::new(setup.clone());
    for &input in &solution.inputs {
        sim.step(input);
    }
    sim.report()
}

fn is_flawless(report: &RunReport) -> bool {
    report.outcome == Some(Outcome::Cleared) && report.hits == 0
}

#[test]
fn the_autopilot_flies_the_example_without_a_hit_and_earns_a_high_rank() {
    DIFFICULTIES.par_iter().for_each(|&difficulty| {
        let run = fly_run(&RunSetup { difficulty, ..setup_for_level(SKIRMISH) }, PilotKind::Auto);
        assert!(is_flawless(&run), "{difficulty:?}: {}", run.summary());
        assert!(matches!(run.rank, Some(Rank::S | Rank::A)), "{difficulty:?}: {}", run.summary());
        assert!(run.links >= 4 && run.perfect_swaps >= 1 && run.gun >= 1, "{run:?}");
    });
}

#[test]
fn the_human_like_pilot_mostly_clears_the_example_and_scores_less_than_the_autopilot() {
    let setup = setup_for_level(SKIRMISH);
    let runs: Vec<RunReport> = (0..8)
        .into_par_iter()
        .map(|seed| fly_run(&RunSetup { seed, ..setup.clone() }, PilotKind::Human))
        .collect();
    let clears = runs.iter().filter(|run| run.outcome == Some(Outcome::Cleared)).count();
    assert!(clears >= 6, "{clears} of 8");
    let mean_score = runs.iter().map(|run| run.score).sum::<u64>() / 8;
    assert!(mean_score < fly_run(&setup, PilotKind::Auto).score, "{mean_score}");
}

#[test]
fn the_autopilot_beats_each_kind_of_boss_and_door_that_defeats_a_ship_which_only_shoots() {
    let levels = [
        include_str!("levels/doors.toml"),
        include_str!("levels/sealed-fist.toml"),
        include_str!("levels/sealed-gates.toml"),
        include_str!("levels/serpent.toml"),
        include_str!("levels/turning-beams.toml"),
    ];
    levels.par_iter().for_each(|text| {
        let setup = setup_for_level(text);
        let name = &setup.level.name;
        let run = fly_run(&setup, PilotKind::Auto);
        assert!(is_flawless(&run), "{name}: {}", run.summary());
        assert!(!is_flawless(&fly_run(&setup, PilotKind::NoSteer)), "{name} is too easy to test");
    });
}

#[test]
fn the_solver_flies_both_sides_of_every_kind_of_fork() {
    for text in [FORKS, SKIRMISH] {
        let setup = setup_for_level(text);
        let routes: Vec<Route> = Route::sides_of_forks(&setup.level).collect();
        assert_eq!(routes.len(), 2 * setup.level.flags.len());
        routes.par_iter().for_each(|&route| {
            let name = route.name(&setup.level);
            let run = fly_solution(&setup, &solve_route(&setup, route, |_| {}));
            assert!(is_flawless(&run), "{name}: {}", run.summary());
            assert!(route.is_kept_by(setup.level.flags_named(&run.flags).unwrap()), "{name}");
        });
    }
}

#[test]
fn a_route_that_cannot_be_flown_is_not_found() {
    let setup = setup_for_level(FORKS);
    let route = Route::parse("secret, no:ring", &setup.level).unwrap();
    let solution = solve_route(&setup, route, |_| {});
    assert!(!solution.found_route());
    let report = solution.blocker_report(&setup.level).to_string();
    assert!(report.contains("could not set `secret`"), "{report}");
}

#[test]
fn the_solver_leaves_a_tempting_fork_that_is_a_dead_end() {
    let setup = setup_for_level(
        "format = 2\nname = 'Bait'\nlength = 24\n\
         pickup = [{ beat = 8, kind = 'gem', sets = 'greedy' }]\n\
         obstacle = [{ beat = 20, width = 24, when = 'greedy' }]",
    );
    let run = fly_solution(&setup, &solve(&setup, |_| {}));
    assert!(is_flawless(&run) && run.flags.is_empty(), "{run:?}");
}

#[test]
fn the_autopilot_shoots_a_mixed_wave_in_an_order_that_makes_links() {
    // From left to right the teams alternate, so shooting the nearest makes no link.
    let setup = setup_for_level(
        "format = 2\nname = 'Puzzle'\nlength = 40\n\
         [[enemy]]\nbeat = 8\nkind = 'dart'\nteam = 'ice'\nx = -2\nhold = 24\n\
         formation = { shape = 'row', count = 3, spacing = 8 }\n\
         [[enemy]]\nbeat = 8\nkind = 'dart'\nteam = 'ember'\nx = 2\ny = 8\nhold = 24\n\
         formation = { shape = 'row', count = 3, spacing = 8 }",
    );
    let run = fly_run(&setup, PilotKind::Auto);
    assert_eq!((run.kills, run.links), (6, 2));
}
