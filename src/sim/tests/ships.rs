//! Tests of the ships that medals unlock, and of the upgrades that gates give.

use super::*;
use crate::replay::{Recorder, Replay};

fn setup_in(ship: &str, gun_level: u32, level_body: &str) -> RunSetup {
    let mut setup = setup_with(&format!("format = 2\n{level_body}"));
    setup.start.ship_type = setup.level.tuning.ship_index(ship);
    setup.start.gun_level = gun_level;
    setup
}

fn kills_in(ship: &str, gun_level: u32, level_body: &str) -> u32 {
    Sim::new(setup_in(ship, gun_level, level_body)).run_to_end(FIRE).kills
}

#[test]
fn the_kestrel_and_a_carried_spread_hit_what_is_off_to_the_side() {
    let pair =
        "enemy = [{ beat = 8, ahead = 24, hold = 12, formation = { count = 2, spacing = 12.4 } }]";
    assert_eq!(kills_in("Phasewing", 0, pair), 0);
    assert_eq!(kills_in("Phasewing", 2, pair), 2);
    assert_eq!(kills_in("Kestrel", 0, pair), 2);
}

#[test]
fn one_bolt_of_the_needle_destroys_a_line_of_three() {
    let line = "kind.mark = { model = 'drone', health = 4, hold = 20 }
        enemy = [{ beat = 4, kind = 'mark', ahead = 14 }, { beat = 4, kind = 'mark', ahead = 20 },
                 { beat = 4, kind = 'mark', ahead = 26 }]";
    for (ship, expected_kills) in [("Phasewing", 0), ("Needle", 3)] {
        let mut sim = Sim::new(setup_in(ship, 0, line));
        sim.run_to_beat(IDLE, 8.0);
        sim.step(FIRE);
        sim.run_to_beat(IDLE, 12.0);
        assert_eq!(sim.score.kills, expected_kills, "{ship}");
    }
}

#[test]
fn a_replay_holds_its_ship_its_carried_gun_and_its_upgrades() {
    let body = "pickup = [{ beat = 2, kind = 'payload' }]\nenemy = [{ beat = 8, x = 3 }]";
    let setup = setup_in("Needle", 2, body);
    let library = builtin_library();
    let bytes = Recorder::record_inputs(&setup, &[FIRE; 300], &library).unwrap();
    let replay = Replay::read(&bytes, &library).unwrap();
    assert_eq!(replay.setup().start, setup.start);

    let mut playback = crate::replay::Playback::new(Arc::new(replay));
    while playback.step().is_some() {}
    let ship = &playback.snapshot().ship;
    assert_eq!((&*ship.gun(&setup.level.tuning).name, ship.upgrades.payload), ("Harpoon", 1));
}

#[test]
fn rapid_fire_quickens_the_gun_and_a_fourth_counts_as_a_gem() {
    let shots_and_gem_points = |count: u32| {
        let body = format!("pickup = [{{ beat = 2, kind = 'rapid', repeat.count = {count} }}]");
        let mut sim = Sim::new(setup_in("Phasewing", 0, &body));
        sim.run_to_beat(IDLE, 8.0);
        (sim.run_ticks(FIRE, 120).len(), sim.report().breakdown.gems)
    };
    let [one, three, four] = [1, 3, 4].map(shots_and_gem_points);
    assert!(20 < one.0 && one.0 < three.0 && three.0 == four.0, "{one:?} {three:?} {four:?}");
    assert!(three.1 == 0 && four.1 > 0);
}

#[test]
fn a_payload_lets_a_volley_destroy_what_it_otherwise_would_not() {
    let tuning = builtin_library().rules_of_format(2).tuning.clone();
    let health = 8 * tuning.volley.damage.0 + 1;
    for (pickup, expected_kills) in [("gem", 0), ("payload", 1)] {
        let body = format!(
            "kind.mark = {{ model = 'drone', health = {health}, ahead = 22, hold = 20 }}
            enemy = [{{ beat = 4, kind = 'mark' }}]
            pickup = [{{ beat = 2, kind = '{pickup}' }}, {{ beat = 3, kind = 'charge' }}]"
        );
        let mut sim = Sim::new(setup_in("Phasewing", 0, &body));
        sim.run_to_beat(IDLE, 10.0);
        sim.step(VOLLEY);
        assert_eq!(sim.run_to_end(IDLE).kills, expected_kills, "{pickup}");
    }
}
