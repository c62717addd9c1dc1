//! Tests of the ship's cannon and its volley.

use proptest::prelude::*;

use super::*;
use crate::sim::components::Charge;

#[test]
fn the_cannon_keeps_firing_while_the_button_is_held() {
    let interval_ticks = seconds_to_ticks(builtin_tuning().fire.interval);
    let mut sim = sim_with("");
    assert_eq!(sim.run_ticks(FIRE, 5 * interval_ticks), [Event::Fired; 5]);
    assert_eq!(sim.run_ticks(IDLE, 60), []);
}

#[test]
fn bolts_damage_any_enemy_and_the_opposite_team_twice_as_much() {
    for (team, bolts_needed) in [("ice", 8), ("neutral", 8), ("ember", 4)] {
        let mut sim = sim_with(&format!(
            "kind.tough = {{ model = 'drone', health = 8, hold = 16 }}
            enemy = [{{ beat = 8, kind = 'tough', team = '{team}' }}]"
        ));
        let mut events = sim.run_to_beat(FIRE, 20.0);
        events.retain(|event| matches!(event, Event::Damaged { .. }));
        assert_eq!(events, vec![Event::Damaged { id: 1, double: team == "ember" }; bolts_needed]);
        assert_eq!(sim.score.kills, 1);
    }
}

#[test]
fn aim_assist_reaches_an_enemy_just_off_the_line_of_fire_and_no_further() {
    let kills_with_gap = |gap: f64| {
        let radius = 1.0;
        let x = radius + gap;
        let sim = sim_with(&format!(
            "kind.mark = {{ model = 'drone', radius = {radius} }}
            enemy = [{{ beat = 8, kind = 'mark', x = {x} }}]"
        ));
        sim.run_to_end(FIRE).kills
    };
    let assist_width = builtin_tuning().fire.assist_width;
    assert_eq!(kills_with_gap(assist_width - 0.1), 1);
    assert_eq!(kills_with_gap(assist_width + 0.1), 0);
}

#[test]
fn an_obstacle_can_be_destroyed_only_if_it_has_health() {
    assert_eq!(sim_with("obstacle = [{ beat = 8 }]").run_to_end(FIRE).hits, 1);

    let report = sim_with("obstacle = [{ beat = 8, health = 3 }]").run_to_end(FIRE);
    assert_eq!(report.hits, 0);
    assert_eq!(report.kills, 0);
    assert_eq!(report.breakdown.obstacles, u64::from(builtin_tuning().score.obstacle.0));
}

#[test]
fn a_neutral_wall_stops_bolts_and_a_wall_with_a_team_does_not() {
    for (team, expected_kills) in [("neutral", 0), ("ice", 1), ("ember", 1)] {
        let mut sim = sim_with(&format!(
            "obstacle = [{{ beat = 8, team = '{team}' }}]
            enemy = [{{ beat = 8.5 }}]"
        ));
        sim.run_to_beat(FIRE, 7.9);
        assert_eq!(sim.score.kills, expected_kills, "{team}");
    }
}

#[test]
fn a_full_volley_destroys_eight_targets_and_spends_the_charge() {
    let mut sim = sim_with(
        "pickup = [{ beat = 4, kind = 'charge' }]
        [[enemy]]
        beat = 8
        hold = 16
        y = 5
        formation = { shape = 'ring', count = 10, spacing = 8 }",
    );
    sim.run_to_beat(IDLE, 10.0);
    assert_eq!(sim.snapshot().entities.iter().filter(|entity| entity.is_locked_on).count(), 8);

    sim.run_to_beat(VOLLEY, 16.0);
    assert_eq!(sim.score.kills, 8);
    assert_eq!(sim.ship().charge, 0);
}

#[test]
fn a_volley_with_no_target_keeps_its_charge() {
    let report = sim_with("pickup = [{ beat = 4, kind = 'charge' }]").run_to_end(VOLLEY);
    assert_eq!(report.charge, MAX_CHARGE);
}

proptest! {
    #![proptest_config(seeded_config(512))]

    #[test]
    fn a_locked_target_is_always_hit(
        speed in 10.0..400.0,
        distance_ahead in 0.0..100.0,
        x in -14.0..14.0,
        y in 0.0..12.0,
    ) {
        const VOLLEY_BEAT: f64 = 2.0;
        const BEATS_PER_SECOND: f64 = 2.0;
        let seconds_ahead = distance_ahead / speed;
        let enemy_beat = VOLLEY_BEAT + seconds_ahead * BEATS_PER_SECOND;
        let mut sim = sim_with(&format!(
            "speed = {speed}
            enemy = [{{ beat = {enemy_beat}, x = {x}, y = {y}, team = 'ice' }}]"
        ));
        sim.run_to_beat(IDLE, VOLLEY_BEAT);
        *sim.world.query_ship::<&mut Charge>() = Charge(1);

        let was_locked = sim.run_ticks(VOLLEY, 1).contains(&Event::VolleyFired);
        prop_assert_eq!(sim.run_ticks(IDLE, 120).iter().any(is_destroyed), was_locked);
        prop_assert!(was_locked || seconds_ahead < 0.6, "it is far enough ahead to be locked");
    }
}
