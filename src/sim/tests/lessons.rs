//! Tests of lessons, which come round until they are passed and cannot be lost.

use super::*;

/// Starts a level whose `lessons` begin at beat 2.
fn school(lessons: &str) -> Sim {
    sim_for_level(&format!("format = 2\nname = 'School'\nlength = 2\nlesson = [{lessons}]"))
}

const EMBER_WALL: &str = "obstacle = [{ beat = 6, width = 24, team = 'ember' }]";

#[test]
fn a_lesson_repeats_until_it_is_passed_and_its_walls_never_destroy_the_ship() {
    let mut sim = school(&format!("{{ goal = 'walls', count = 2, loop = 8, {EMBER_WALL} }}"));
    let events = sim.run_to_beat(IDLE, 50.0);
    assert_eq!(events.iter().filter(|event| is_ship_hit(event)).count(), 6);
    assert_eq!((sim.outcome(), sim.ship().shield), (None, 1));

    sim.step(SWAP);
    sim.run_to_beat(IDLE, 60.0);
    assert_eq!((sim.outcome(), sim.snapshot().lesson_count), (None, 1));
    let report = sim.run_to_end(IDLE);
    assert_eq!(report.outcome, Some(Outcome::Cleared));
    assert!((67.0..68.0).contains(&report.beat), "{}", report.beat);
}

#[test]
fn a_lesson_that_is_never_passed_ends_after_its_tries_and_one_with_no_goal_plays_once() {
    let mut sim = school("{ goal = 'rolls', loop = 4, tries = 3 }, { loop = 6 }");
    let events = sim.run_to_beat(IDLE, 19.0);
    assert_eq!(events, [Event::LessonBegan { index: 0 }, Event::LessonBegan { index: 1 }]);
    assert_eq!(sim.run_to_end(IDLE).beat, 20.0);
}

#[test]
fn the_next_lesson_refills_the_shield_and_takes_the_last_ones_things_away() {
    let mut sim = school(&format!("{{ goal = 'rolls', loop = 8, {EMBER_WALL} }}, {{ loop = 16 }}"));
    sim.run_to_beat(IDLE, 12.0);
    assert_eq!(sim.ship().shield, 2);
    assert!(sim.run_ticks(ROLL, 1).contains(&Event::LessonPassed));
    sim.run_to_beat(IDLE, 15.5);
    assert_eq!(sim.ship().shield, 3);
    assert_eq!(sim.run_to_end(IDLE).hits, 1);
}
