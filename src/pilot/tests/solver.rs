//! Tests of the solver on small levels, some of which have no route.

use crate::pilot::{PilotKind, Solution, fly_to_end, solve};
use crate::sim::{Outcome, RunSetup, Sim};
use crate::testing::setup_for_level;

/// Returns the setup for a level whose first line is its name, and whose other lines are `body`.
fn setup_with(body: &str) -> RunSetup {
    setup_for_level(&format!("name = 'Test'\n{body}"))
}

/// Solves a level, and checks the solver's verdict by flying its inputs again.
fn solve_and_verify(setup: &RunSetup) -> Solution {
    let solution = solve(setup, |_| {});
    let mut sim = Sim::new(setup.clone());
    for input in &solution.inputs {
        sim.step(*input);
    }
    let is_flawless = sim.outcome() == Some(Outcome::Cleared) && sim.score().hits == 0;
    assert_eq!(solution.found_route(), is_flawless);
    solution
}

fn has_route(level_body: &str) -> bool {
    solve_and_verify(&setup_with(level_body)).found_route()
}

/// Checks that a level has no route, that the solver stops at `beat`, and that its report points
/// at `lines` of the level's text.
fn assert_blocked(level_body: &str, beat: f64, lines: &[usize]) {
    let setup = setup_with(level_body);
    let solution = solve_and_verify(&setup);
    assert!(!solution.found_route());
    assert_eq!(solution.furthest_beat(&setup.level), beat);

    let report = solution.blocker_report(&setup.level);
    let reported_lines: Vec<usize> = report.diagnostics.iter().map(|error| error.line).collect();
    assert_eq!(reported_lines, lines);
}

/// Returns a level in which a wall splits the corridor in two. The ship starts in line with the
/// wide branch, which is closed off after `seconds`. The narrow branch is on the right if `side`
/// is 1, and on the left if it is -1.
fn forked_level(side: f64, seconds: f64) -> String {
    // These are the defaults of a level that sets neither `speed` nor `bpm`.
    const UNITS_PER_SECOND: f64 = 48.0;
    const BEATS_PER_SECOND: f64 = 2.0;

    let divider_x = 5.0 * side;
    let divider_depth = UNITS_PER_SECOND * seconds + 1.0;
    let dead_end_x = -3.5 * side;
    let dead_end_beat = 8.0 + BEATS_PER_SECOND * seconds;
    let length = dead_end_beat + 2.0;
    format!(
        "length = {length}
        obstacle = [
            {{ beat = 8, x = {divider_x}, width = 1, depth = {divider_depth} }},
            {{ beat = {dead_end_beat}, x = {dead_end_x}, width = 17 }},
        ]"
    )
}

#[test]
fn the_solver_takes_the_branch_of_a_fork_that_is_not_a_dead_end() {
    for (side, seconds) in [(1.0, 5.0), (-1.0, 5.0), (1.0, 90.0)] {
        assert!(has_route(&forked_level(side, seconds)), "{side} {seconds}");
    }
}

#[test]
fn the_autopilot_alone_cannot_see_the_end_of_a_90_second_fork() {
    let mut sim = Sim::new(setup_with(&forked_level(1.0, 90.0)));
    fly_to_end(&mut sim, &mut *PilotKind::Auto.create(0), |_| {});
    assert!(sim.score().hits > 0);
}

#[test]
fn the_solver_finds_a_gap_1_3_units_wide_wherever_it_is() {
    // Each wall is 30 wide, and its near side is 0.65 from the gap's centre.
    let wall_at = |x: f64| format!("{{ beat = 6, x = {x}, width = 30 }}");
    for gap_x in [-9.37, 0.1, 3.05, 11.35] {
        let left = wall_at(gap_x - 15.65);
        let right = wall_at(gap_x + 15.65);
        assert!(has_route(&format!("length = 8\nobstacle = [{left}, {right}]")), "{gap_x}");
    }
}

#[test]
fn the_solver_swaps_waits_for_openings_and_shoots_its_way_through() {
    for keys in [
        "team = 'ember', repeat = { count = 12, every = 0.7, swap_teams = true }",
        "depth = 2, slide = { x = 6, phase = 0.25 }",
        "health = 8, repeat = { count = 3, every = 4 }",
    ] {
        let level = format!("length = 16\nobstacle = [{{ beat = 6, width = 24, {keys} }}]");
        assert!(has_route(&level), "{keys}");
    }
}

#[test]
fn a_solid_wall_is_reported_with_all_its_obstacles_and_its_place_table() {
    let level = "length = 32
        [[obstacle]]\nbeat = 8
        [[pattern.shut.obstacle]]\nbeat = 1\nx = -6\nwidth = 12
        [[pattern.shut.obstacle]]\nbeat = 1\nx = 6\nwidth = 12
        [[place]]\npattern = 'shut'\nbeat = 20";
    assert_blocked(level, 21.0, &[5, 9, 13]);
}

#[test]
fn two_gaps_too_far_apart_stop_the_solver_at_the_second() {
    let level = "length = 12
        [[obstacle]]\nbeat = 8\nx = 2\nwidth = 20
        [[obstacle]]\nbeat = 8.5\nx = -2\nwidth = 20";
    assert_blocked(level, 8.5, &[7]);
}

#[test]
fn a_boss_that_outlasts_its_time_limit_is_reported() {
    let level = "length = 2
        [boss]
        name = 'B'
        time_limit = 10
        part.a = { model = 'core', health = 9000 }
        phase = [{ destroy = ['a'] }]";
    assert_blocked(level, 12.0, &[3]);
}
