//! Steering, swapping and rolling.

use proptest::prelude::*;

use super::*;

#[test]
fn the_ship_starts_where_levels_expect_it() {
    let ship = start("").ship;
    assert_eq!(
        (ship.position, ship.team, ship.shield, ship.charge),
        (dvec2(0.0, 3.0), Team::Ice, 3, 0)
    );
}

#[test]
fn full_steering_crosses_the_corridor_within_1_2_seconds() {
    let mut sim = start("");
    sim.hold(Input::from_steering(dvec2(-1.0, -1.0)), 72);
    assert_eq!(sim.ship.position, dvec2(-11.5, 0.5));
    sim.hold(Input::from_steering(dvec2(1.0, 1.0)), 72);
    assert_eq!(sim.ship.position, dvec2(11.5, 9.5));
}

#[test]
fn the_ship_answers_in_the_first_tick_and_stops_without_a_skid() {
    let mut sim = start("");
    sim.step(Input::from_steering(dvec2(1.0, 0.0)));
    let moved = sim.ship.position;
    assert_eq!(moved, dvec2(tuning().ship.speed_across / 60.0, 3.0));
    sim.hold(IDLE, 30);
    assert_eq!(sim.ship.position, moved);
}

#[test]
fn a_swap_acts_at_once_and_can_be_repeated_within_0_35_seconds() {
    let mut sim = start("");
    assert_eq!(sim.hold(SWAP, 1), [Event::Swapped { team: Team::Ember }]);
    assert_eq!(sim.hold(SWAP, 1), []);
    assert_eq!(sim.hold(SWAP, 20).first(), Some(&Event::Swapped { team: Team::Ice }));
}

#[test]
fn a_roll_dashes_the_way_the_ship_last_went_and_then_has_to_cool() {
    let mut sim = start("");
    sim.step(Input::from_steering(dvec2(-0.01, 0.0)));
    assert_eq!(sim.hold(ROLL, seconds_to_ticks(tuning().roll.cooldown)), [Event::Rolled]);
    assert!(sim.ship.position.x < -2.0, "{}", sim.ship.position);
    assert_eq!(sim.hold(ROLL, 1), [Event::Rolled]);
}

proptest! {
    #![proptest_config(seeded_config(64))]

    /// A replay can hold any bytes as steering.
    #[test]
    fn no_input_takes_the_ship_out_of_the_corridor_or_changes_its_pace(held: Vec<([i8; 2], bool)>) {
        let mut sim = start("");
        for (steer, roll) in held {
            sim.hold(Input { steer, roll, ..IDLE }, 9);
            let position = sim.ship.position;
            prop_assert!(position.x.abs() <= 11.5 && (0.5..=9.5).contains(&position.y));
            prop_assert!((sim.now.distance - f64::from(sim.now.tick) * 0.8).abs() < 1e-9);
        }
    }
}
