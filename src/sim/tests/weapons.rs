//! The ship's fire and its volley.

use proptest::prelude::*;

use super::*;

const TOUGH: &str = "kind.tough = { model = 'drone', health = 8, hold = 16 }";

fn is_destroyed(event: &Event) -> bool {
    matches!(event, Event::Destroyed { .. })
}

#[test]
fn fire_repeats_while_it_is_held() {
    let mut sim = start("");
    assert_eq!(sim.hold(FIRE, 5 * seconds_to_ticks(tuning().fire.interval)), [Event::Fired; 5]);
    assert_eq!(sim.hold(IDLE, 60), []);
}

#[test]
fn fire_harms_any_enemy_and_the_other_team_twice_as_much() {
    for (team, shots) in [("ice", 8), ("neutral", 8), ("ember", 4)] {
        let mut sim =
            start(&format!("{TOUGH}\nenemy = [{{ beat = 8, kind = 'tough', team = '{team}' }}]"));
        let events = sim.hold_until(FIRE, 20.0);
        let damage = events.into_iter().filter(|event| matches!(event, Event::Damaged { .. }));
        assert_eq!(
            Vec::from_iter(damage),
            vec![Event::Damaged { id: 1, double: team == "ember" }; shots]
        );
        assert_eq!(sim.score.kills, 1);
    }
}

#[test]
fn aim_assist_reaches_a_craft_just_off_the_line_and_no_further() {
    let kills = [tuning().fire.assist_width - 0.1, tuning().fire.assist_width + 0.1].map(|gap| {
        let things =
            "kind.mark = { model = 'drone', radius = 1 }\n[[enemy]]\nbeat = 8\nkind = 'mark'";
        start(&format!("{things}\nx = {}", 1.0 + gap)).finish(FIRE).kills
    });
    assert_eq!(kills, [1, 0]);
}

#[test]
fn an_obstacle_is_shot_away_only_if_the_level_says_so() {
    assert_eq!(start("obstacle = [{ beat = 8 }]").finish(FIRE).hits, 1);
    let run = start("obstacle = [{ beat = 8, health = 3 }]").finish(FIRE);
    assert_eq!(
        (run.hits, run.kills, run.breakdown.obstacles),
        (0, 0, tuning().score.obstacle.0.into())
    );
}

#[test]
fn a_solid_wall_stops_fire_and_a_lattice_does_not() {
    for (team, kills) in [("neutral", 0), ("ice", 1), ("ember", 1)] {
        let mut sim = start(&format!(
            "obstacle = [{{ beat = 8, team = '{team}' }}]\nenemy = [{{ beat = 8.5 }}]"
        ));
        sim.hold_until(FIRE, 7.9);
        assert_eq!(sim.score.kills, kills, "{team}");
    }
}

#[test]
fn a_full_volley_destroys_eight_targets_and_spends_the_charge() {
    let ring = "enemy = [{ beat = 8, hold = 16, y = 5, formation = { shape = 'ring', count = 10, spacing = 8 } }]";
    let mut sim = start(&format!("pickup = [{{ beat = 4, kind = 'charge' }}]\n{ring}"));
    sim.hold_until(IDLE, 10.0);
    assert_eq!(sim.snapshot().entities.iter().filter(|thing| thing.is_locked_on).count(), 8);
    sim.hold_until(VOLLEY, 16.0);
    assert_eq!((sim.score.kills, sim.ship.charge), (8, 0));
}

#[test]
fn a_volley_with_nothing_to_lock_keeps_its_charge() {
    assert_eq!(start("pickup = [{ beat = 4, kind = 'charge' }]").finish(VOLLEY).charge, MAX_CHARGE);
}

proptest! {
    #![proptest_config(seeded_config(512))]

    #[test]
    fn a_locked_target_is_always_hit(speed in 10.0..400.0, ahead in 0.0..100.0, x in -14.0..14.0, y in 0.0..12.0) {
        let beat = 2.0 + ahead / speed * 2.0;
        let enemy = format!("enemy = [{{ beat = {beat}, x = {x}, y = {y}, team = 'ice' }}]");
        let mut sim = start(&format!("speed = {speed}\n{enemy}"));
        sim.hold_until(IDLE, 2.0);
        sim.ship.charge = 1;
        let is_locked = sim.hold(VOLLEY, 1).contains(&Event::VolleyFired);
        prop_assert_eq!(sim.hold(IDLE, 120).iter().any(is_destroyed), is_locked);
        prop_assert!(is_locked || ahead / speed < 0.6, "it is far enough ahead to be locked");
    }
}
