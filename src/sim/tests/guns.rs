//! Enemy fire is fair.

use proptest::prelude::*;

use super::*;

proptest! {
    #![proptest_config(seeded_config(128))]

    #[test]
    fn every_shot_is_telegraphed_for_half_a_second_and_flies_as_long(
        bpm in 60.0..240.0,
        speed in 10.0..150.0,
        hold in prop_oneof![Just(0.0), 0.0..16.0],
        (every, offset, shot_speed) in (0.25..4.0, 0.0..4.0, 10.0..120.0),
    ) {
        let gun = format!("gun = {{ every = {every}, offset = {offset}, speed = {shot_speed} }}");
        let enemy = format!("enemy = [{{ beat = 12, x = 9, hold = {hold}, team = 'ice', {gun} }}]");
        let mut sim = start(&format!("bpm = {bpm}\nspeed = {speed}\n{enemy}"));
        // A quick gun's warning runs on from one burst into the next.
        let mut warned_since = None;
        while sim.outcome.is_none() {
            sim.step(IDLE);
            let seen = sim.snapshot();
            if sim.events.contains(&Event::EnemyFired { id: 1 }) {
                prop_assert!(warned_since.is_some_and(|since| seen.tick - since >= 30));
                let shot = seen.entities.last().unwrap().id;
                let mut onward = sim.clone();
                onward.hold_for(IDLE, |event| *event == Event::Phased { id: shot });
                prop_assert!(onward.outcome.is_some() || onward.now.tick - seen.tick >= 30);
            }
            let is_warning = seen.find(1).is_some_and(|gunner| gunner.warning_glow > 0.0);
            warned_since = is_warning.then(|| warned_since.unwrap_or(seen.tick));
        }
    }
}

#[test]
fn guns_fire_on_the_beat() {
    let mut sim = start(
        "enemy = [{ beat = 8, hold = 8, x = 9, team = 'ice', gun = { every = 2, offset = 1 } }]",
    );
    sim.hold_until(IDLE, 8.0);
    let is_burst = |event: &Event| matches!(event, Event::EnemyFired { .. });
    assert_eq!(
        [(); 3].map(|()| sim.hold_for(IDLE, is_burst).map(|_| sim.now.beat)),
        [9.0, 11.0, 13.0].map(Some)
    );
}

#[test]
fn no_level_can_fill_the_air_with_shots() {
    let gun = "gun = { count = 64, every = 0.25, speed = 10, aim = 'ahead', spacing = 0 }";
    let mut sim = start(&format!(
        "enemy = [{{ beat = 4, x = 50, hold = 20, formation = {{ count = 8 }}, {gun} }}]"
    ));
    sim.hold_until(IDLE, 8.0);
    let shots = sim.snapshot().entities.iter().filter(|thing| thing.kind.is_enemy_shot()).count();
    assert!((1900..=2000).contains(&shots), "{shots}");
}
