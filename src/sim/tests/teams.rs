//! Tests of what passes through the ship, what hurts it, and its shields.

use super::*;

/// An enemy that fires one shot at the ship, and passes it without touching.
const SHOOTING_ENEMY: &str =
    "[[enemy]]\nbeat = 8\nx = 9\nhold = 6\ngun = { every = 8, offset = 2 }";

/// Starts a level with one wall across the whole corridor, which the ship reaches in tick 240.
fn sim_with_wall(team: &str, depth: f64) -> Sim {
    sim_with(&format!("obstacle = [{{ beat = 8, width = 24, depth = {depth}, team = '{team}' }}]"))
}

#[test]
fn only_hazards_of_the_ships_team_pass_through_it() {
    let tuning = &builtin_tuning().volley;
    let hazards_and_charges = [
        ("[[obstacle]]\nbeat = 8\nwidth = 24", tuning.wall_charge.0),
        ("[[enemy]]\nbeat = 8", tuning.touch_charge.0),
        (SHOOTING_ENEMY, tuning.touch_charge.0),
    ];
    for (hazard, charge) in hazards_and_charges {
        for hazard_team in [Team::Ice, Team::Ember, Team::Neutral] {
            for (first_input, ship_team) in [(IDLE, Team::Ice), (SWAP, Team::Ember)] {
                let mut sim = sim_with(&format!("{hazard}\nteam = '{}'", hazard_team.name()));
                sim.step(first_input);
                let report = sim.run_to_end(IDLE);

                let expected = if hazard_team == ship_team { (0, 3, charge) } else { (1, 2, 0) };
                assert_eq!(
                    (report.hits, report.shield, report.charge),
                    expected,
                    "{ship_team:?} meets {hazard_team:?}: {hazard}"
                );
                assert_eq!(report.outcome, Some(Outcome::Cleared));
            }
        }
    }
}

#[test]
fn a_long_wall_is_phased_through_only_once() {
    let events = sim_with_wall("ice", 200.0).run_to_beat(IDLE, 20.0);
    assert_eq!(events, [Event::Phased { id: 1 }]);
}

#[test]
fn swapping_inside_a_wall_is_a_hit() {
    let mut sim = sim_with_wall("ice", 48.0);
    sim.run_to_beat(IDLE, 9.0);
    assert_eq!(
        sim.run_ticks(SWAP, 1),
        [Event::Swapped { team: Team::Ember }, Event::ShipHit { by: EntityKind::Obstacle(0) }]
    );
}

#[test]
fn a_hostile_wall_hits_again_whenever_invulnerability_ends_until_the_ship_is_destroyed() {
    let invulnerable_ticks = seconds_to_ticks(builtin_tuning().ship.grace);
    let mut sim = sim_with_wall("ember", 500.0);
    for earlier_hits in 0..3 {
        sim.run_to_event(IDLE, is_ship_hit).unwrap();
        assert_eq!(sim.now().tick, 240 + earlier_hits * invulnerable_ticks);
    }
    assert_eq!(sim.events.last(), Some(&Event::Ended { outcome: Outcome::Destroyed }));
}

#[test]
fn hazards_that_arrive_together_cost_one_shield() {
    let sim = sim_with(
        "obstacle = [{ beat = 8, repeat = { count = 4, every = 0.25 } }]
        enemy = [{ beat = 8 }]",
    );
    assert_eq!(sim.run_to_end(IDLE).hits, 1);
}

#[test]
fn a_pickup_restores_a_shield_but_never_past_the_maximum() {
    let mut sim = sim_with(
        "obstacle = [{ beat = 8 }]
        pickup = [{ beat = 12, repeat = { count = 2, every = 4 } }]",
    );
    for (beat, expected_shield) in [(10.0, 2), (14.0, 3), (18.0, 3)] {
        sim.run_to_beat(IDLE, beat);
        assert_eq!(sim.ship().shield, expected_shield, "at beat {beat}");
    }
}

#[test]
fn the_difficulty_sets_how_many_hits_end_a_run() {
    let tuning = builtin_tuning();
    let hits = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
        let setup = RunSetup { difficulty, ..sim_with_wall("neutral", 900.0).setup };
        Sim::new(setup).run_to_end(IDLE).hits
    });
    assert_eq!(hits, [tuning.easy.shield.0, 3, tuning.hard.shield.0]);
}

#[test]
fn a_roll_deflects_a_shot_but_not_an_obstacle() {
    let roll_just_before_hit = |mut sim: Sim| {
        let mut without_roll = sim.clone();
        without_roll.run_to_event(IDLE, is_ship_hit).unwrap();
        sim.run_ticks(IDLE, without_roll.now().tick - 2);
        sim.run_ticks(ROLL, 10)
    };
    assert_eq!(
        roll_just_before_hit(sim_with(SHOOTING_ENEMY)),
        [Event::Rolled, Event::Deflected { id: 2 }]
    );
    assert_eq!(
        roll_just_before_hit(sim_with_wall("neutral", 1.0)),
        [Event::Rolled, Event::ShipHit { by: EntityKind::Obstacle(0) }]
    );
}

#[test]
fn a_run_that_has_ended_stays_as_it_is() {
    let mut sim = sim_with("");
    sim.run_to_beat(IDLE, 32.0);
    let report_at_end = sim.report();
    assert_eq!(report_at_end.outcome, Some(Outcome::Cleared));
    assert_eq!(report_at_end.ticks, 960);

    assert_eq!(sim.run_ticks(SWAP, 100), []);
    assert_eq!(sim.report(), report_at_end);
}
