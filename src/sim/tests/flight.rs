//! Tests of steering, swapping team and rolling.

use proptest::prelude::*;

use super::*;

#[test]
fn the_ship_starts_where_levels_expect_it() {
    let ship = sim_with("").ship();
    assert_eq!(ship.position, dvec2(0.0, 3.0));
    assert_eq!(ship.team, Team::Ice);
    assert_eq!(ship.shield, 3);
    assert_eq!(ship.charge, 0);
}

#[test]
fn full_steering_crosses_the_corridor_within_1_2_seconds() {
    let mut sim = sim_with("");
    sim.run_ticks(steer(-1.0, -1.0), seconds_to_ticks(1.2));
    assert_eq!(sim.ship().position, dvec2(-11.5, 0.5));
    sim.run_ticks(steer(1.0, 1.0), seconds_to_ticks(1.2));
    assert_eq!(sim.ship().position, dvec2(11.5, 9.5));
}

#[test]
fn the_ship_reaches_full_speed_in_one_tick_and_stops_at_once() {
    let mut sim = sim_with("");
    sim.step(steer(1.0, 0.0));
    let position = sim.ship().position;
    assert_eq!(position, dvec2(builtin_tuning().ship.speed_across / TICKS_PER_SECOND, 3.0));

    sim.run_ticks(IDLE, 30);
    assert_eq!(sim.ship().position, position);
}

#[test]
fn a_swap_acts_at_once_and_can_be_repeated_within_0_35_seconds() {
    let mut sim = sim_with("");
    assert_eq!(sim.run_ticks(SWAP, 1), [Event::Swapped { team: Team::Ember }]);
    assert_eq!(sim.run_ticks(SWAP, 1), []);
    assert_eq!(sim.run_ticks(SWAP, 20).first(), Some(&Event::Swapped { team: Team::Ice }));
}

#[test]
fn a_roll_dashes_the_way_the_ship_last_steered_and_then_has_a_cooldown() {
    let cooldown_ticks = seconds_to_ticks(builtin_tuning().roll.cooldown);
    let mut sim = sim_with("");
    sim.step(steer(-0.01, 0.0));
    assert_eq!(sim.run_ticks(ROLL, cooldown_ticks), [Event::Rolled]);
    assert!(sim.ship().position.x < -2.0, "{}", sim.ship().position);
    assert_eq!(sim.run_ticks(ROLL, 1), [Event::Rolled]);
}

proptest! {
    #![proptest_config(seeded_config(64))]

    /// A replay can hold any bytes as steering, including values past full steering.
    #[test]
    fn no_input_takes_the_ship_out_of_the_corridor_or_changes_its_forward_speed(
        inputs: Vec<([i8; 2], bool)>,
    ) {
        const DEFAULT_UNITS_PER_TICK: f64 = 0.8;
        let mut sim = sim_with("");
        for (steer, roll) in inputs {
            sim.run_ticks(Input { steer, roll, ..IDLE }, 9);

            let position = sim.ship().position;
            prop_assert!(position.x.abs() <= 11.5 && (0.5..=9.5).contains(&position.y));
            let expected_distance = f64::from(sim.now().tick) * DEFAULT_UNITS_PER_TICK;
            prop_assert!((sim.now().distance - expected_distance).abs() < 1e-9);
        }
    }
}
