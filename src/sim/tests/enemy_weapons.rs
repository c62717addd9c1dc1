//! Tests that enemy fire is fair, keeps to the beat, and is limited in number.

use proptest::prelude::*;

use super::*;

proptest! {
    #![proptest_config(seeded_config(128))]

    /// The enemy is on the ship's team, so each shot phases through the ship as it arrives.
    #[test]
    fn every_shot_has_half_a_second_of_warning_and_half_a_second_of_flight(
        bpm in 60.0..240.0,
        speed in 10.0..150.0,
        hold in prop_oneof![Just(0.0), 0.0..16.0],
        (every, offset, shot_speed) in (0.25..4.0, 0.0..4.0, 10.0..120.0),
    ) {
        const ENEMY_ID: u32 = 1;
        let half_second = seconds_to_ticks(0.5);
        let mut sim = sim_with(&format!(
            "bpm = {bpm}
            speed = {speed}
            [[enemy]]
            beat = 12
            x = 9
            hold = {hold}
            team = 'ice'
            gun = {{ every = {every}, offset = {offset}, speed = {shot_speed} }}"
        ));

        // This is the tick since which the enemy has glowed without a break. A gun that fires
        // often keeps glowing from one burst to the next.
        let mut glow_start_tick = None;
        while sim.outcome.is_none() {
            sim.step(IDLE);
            let snapshot = sim.snapshot();
            let tick = snapshot.tick;

            if sim.events.contains(&Event::EnemyFired { id: ENEMY_ID }) {
                prop_assert!(glow_start_tick.is_some_and(|start| tick - start >= half_second));

                let shot_id = snapshot.entities.last().unwrap().id;
                let mut future = sim.clone();
                future.run_to_event(IDLE, |event| *event == Event::Phased { id: shot_id });
                prop_assert!(future.outcome.is_some() || future.now().tick - tick >= half_second);
            }

            let is_glowing = snapshot.find(ENEMY_ID).is_some_and(|enemy| enemy.warning_glow > 0.0);
            glow_start_tick = is_glowing.then(|| glow_start_tick.unwrap_or(tick));
        }
    }
}

#[test]
fn guns_fire_on_the_beat() {
    let mut sim = sim_with(
        "enemy = [{ beat = 8, hold = 8, x = 9, team = 'ice', gun = { every = 2, offset = 1 } }]",
    );
    sim.run_to_beat(IDLE, 8.0);
    for expected_beat in [9.0, 11.0, 13.0] {
        sim.run_to_event(IDLE, |event| matches!(event, Event::EnemyFired { .. })).unwrap();
        assert_eq!(sim.now().beat, expected_beat);
    }
}

#[test]
fn no_level_can_put_more_than_2000_enemy_shots_in_the_air() {
    let mut sim = sim_with(
        "[[enemy]]
        beat = 4
        x = 50
        hold = 20
        formation = { count = 8 }
        gun = { count = 64, every = 0.25, speed = 10, aim = 'ahead', spacing = 0 }",
    );
    sim.run_to_beat(IDLE, 8.0);
    let entities = sim.snapshot().entities;
    let shot_count = entities.iter().filter(|entity| entity.kind.is_enemy_shot()).count();
    assert!((1900..=2000).contains(&shot_count), "{shot_count}");
}
