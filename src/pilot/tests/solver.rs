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
fn the_solver_finds_a_gap_1_05_units_wide_wherever_it_is() {
    // Each wall is 30 wide, and its near side is 0.525 from the gap's centre.
    let wall_at = |x: f64| format!("{{ beat = 6, x = {x}, width = 30 }}");
    for gap_x in [-9.37, 0.1, 3.05, 11.35] {
        let left = wall_at(gap_x - 15.525);
        let right = wall_at(gap_x + 15.525);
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

/// Returns whether the solver proves that a level has no route, and the text of its report.
fn failure_of(level_body: &str) -> (bool, String) {
    let setup = setup_with(level_body);
    let solution = solve_and_verify(&setup);
    assert!(!solution.found_route());
    (solution.is_proved_impossible(), solution.blocker_report(&setup.level).to_string())
}

/// Returns a level with a gap at the left at beat 8, and one at the right at `beat`.
fn crossing(beat: f64) -> String {
    format!(
        "length = 12
        obstacle = [{{ beat = 8, x = 2, width = 20 }}, {{ beat = {beat}, x = -2, width = 20 }}]"
    )
}

#[test]
fn the_solver_rolls_where_steering_alone_is_too_slow() {
    let solution = solve_and_verify(&setup_with(&crossing(9.3)));
    assert!(solution.found_route());
    assert!(solution.inputs.iter().any(|input| input.roll));
}

#[test]
fn the_solver_climbs_at_the_limit_of_the_ships_speed() {
    // The 7.6 units from one slot to the other take 1.013 beats, and a roll is no help upwards.
    let level = "length = 12
        obstacle = [
            { beat = 8, width = 24, y = 1.7, height = 9 },
            { beat = 9.07, width = 24, height = 8.3 },
        ]";
    assert!(has_route(level));
}

#[test]
fn the_solver_avoids_a_long_lane_that_ends_in_something_too_tough_to_shoot() {
    for end in [
        "enemy = [{ beat = 30, kind = 'big', x = -4, y = 5 }]
         kind.big = { model = 'mine', radius = 10, health = 100 }
         obstacle = [",
        "obstacle = [{ beat = 30, x = -3.5, width = 17, health = 60 },",
    ] {
        let divider = "{ beat = 8, x = 5, width = 1, depth = 600 }]";
        assert!(has_route(&format!("length = 40\n{end} {divider}")), "{end}");
    }
}

#[test]
fn a_boss_is_still_beaten_after_a_gap_that_the_autopilot_cannot_fly() {
    let gap = "{ beat = 6, x = -15.45, width = 30 }, { beat = 6, x = 15.65, width = 30 }";
    let level = format!(
        "length = 10\nobstacle = [{gap}]\n[boss]\nname = 'B'\n\
         part.a = {{ model = 'core', health = 60 }}\n\
         phase = [{{ destroy = ['a'], gun.a = {{ count = 3 }} }}]"
    );
    assert!(has_route(&level));
}

#[test]
fn what_no_ship_can_pass_is_proved_so() {
    let wall = |keys: &str| format!("{{ beat = 8, width = 24, {keys} }}");
    let crack = "{ beat = 8, x = -15.45, width = 30 }, { beat = 8, x = 15.45, width = 30 }";
    let both_teams = [wall("team = 'ice'"), wall("team = 'ember'")].join(", ");
    for obstacles in [wall("depth = 0.1"), wall("health = 9000"), crack.to_owned(), both_teams] {
        let level = format!("length = 12\nspeed = 300\nobstacle = [{obstacles}]");
        assert!(failure_of(&level).0, "{obstacles}");
    }
    let (is_proved, report) = failure_of(&crossing(8.9));
    assert!(is_proved && report.contains("out of reach"), "{report}");
}

#[test]
fn a_door_that_a_better_pilot_might_break_is_named_but_not_called_impossible() {
    let (is_proved, report) =
        failure_of("length = 12\nobstacle = [{ beat = 8, width = 24, health = 60 }]");
    assert!(!is_proved && report.contains("not shot away in time"), "{report}");
}

#[test]
fn an_enemy_in_the_only_gap_is_blamed_and_not_the_gap() {
    for health in [150, 9000] {
        let (_, report) = failure_of(&format!(
            "length = 12
            obstacle = [{{ beat = 8, x = -8, width = 12 }}, {{ beat = 8, x = 8, width = 12 }}]
            enemy = [{{ beat = 8, kind = 'big', y = 5 }}]
            kind.big = {{ model = 'mine', radius = 6, health = {health} }}"
        ));
        assert!(report.contains("this enemy is in the way") && !report.contains("gap"), "{report}");
    }
}

#[test]
fn a_door_that_only_another_ship_can_break_is_not_called_impossible() {
    let level = "format = 2\nlength = 20\nspeed = 12\n\
                 obstacle = [{ beat = 16, width = 24, health = 90 }]";
    let mut setup = setup_with(level);
    assert!(!solve_and_verify(&setup).is_proved_impossible());
    setup.start.ship_type = setup.level.tuning.ship_index("Kestrel");
    assert!(solve_and_verify(&setup).found_route());
}
