//! What passes through the ship, what hurts it, and its shield.

use super::*;

fn wall(team: &str, depth: f64) -> Sim {
    start(&format!("obstacle = [{{ beat = 8, width = 24, depth = {depth}, team = '{team}' }}]"))
}

#[test]
fn only_what_shares_the_ships_team_passes_through_it() {
    let things = [
        ("obstacle = [{ beat = 8, width = 24, team = 'TEAM' }]", tuning().volley.wall_charge),
        ("enemy = [{ beat = 8, team = 'TEAM' }]", tuning().volley.touch_charge),
        (
            "enemy = [{ beat = 8, x = 9, hold = 6, gun = { every = 8, offset = 2 }, team = 'TEAM' }]",
            tuning().volley.touch_charge,
        ),
    ];
    for (thing, charge) in things {
        for team in [Team::Ice, Team::Ember, Team::Neutral] {
            for (first_input, own) in [(IDLE, Team::Ice), (SWAP, Team::Ember)] {
                let mut sim = start(&thing.replace("TEAM", team.name()));
                sim.step(first_input);
                let run = sim.finish(IDLE);
                let expected = if team == own { (0, 3, charge.0) } else { (1, 2, 0) };
                assert_eq!(
                    (run.hits, run.shield, run.charge),
                    expected,
                    "{own:?} meets {team:?}: {thing}"
                );
                assert_eq!(run.outcome, Some(Outcome::Cleared));
            }
        }
    }
}

#[test]
fn a_long_wall_gives_its_charge_once() {
    assert_eq!(wall("ice", 200.0).hold_until(IDLE, 20.0), [Event::Phased { id: 1 }]);
}

#[test]
fn swapping_inside_a_wall_is_a_hit() {
    let mut sim = wall("ice", 48.0);
    sim.hold_until(IDLE, 9.0);
    let hit = Event::ShipHit { by: EntityKind::Obstacle(0) };
    assert_eq!(sim.hold(SWAP, 1), [Event::Swapped { team: Team::Ember }, hit]);
}

#[test]
fn a_hostile_wall_hits_again_each_time_that_grace_ends_and_the_third_hit_ends_the_run() {
    let (mut sim, grace) = (wall("ember", 500.0), seconds_to_ticks(tuning().ship.grace));
    let hits = [(); 3].map(|()| sim.hold_for(IDLE, is_hit).map(|_| sim.now.tick));
    assert_eq!(hits, [240, 240 + grace, 240 + 2 * grace].map(Some));
    assert_eq!(sim.events.last(), Some(&Event::Ended { outcome: Outcome::Destroyed }));
}

#[test]
fn things_met_together_cost_one_shield() {
    let sim = start(
        "obstacle = [{ beat = 8, repeat = { count = 4, every = 0.25 } }]\nenemy = [{ beat = 8 }]",
    );
    assert_eq!(sim.finish(IDLE).hits, 1);
}

#[test]
fn a_pickup_restores_a_shield_but_never_past_full() {
    let mut sim = start(
        "obstacle = [{ beat = 8 }]\npickup = [{ beat = 12, repeat = { count = 2, every = 4 } }]",
    );
    let shields = [10.0, 14.0, 18.0].map(|beat| {
        sim.hold_until(IDLE, beat);
        sim.ship.shield
    });
    assert_eq!(shields, [2, 3, 3]);
}

#[test]
fn the_difficulty_sets_how_many_hits_end_a_run() {
    let hits = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
        Sim::new(RunSetup { difficulty, ..wall("neutral", 900.0).setup }).finish(IDLE).hits
    });
    assert_eq!(hits, [tuning().easy.shield.0, 3, tuning().hard.shield.0]);
}

#[test]
fn a_roll_deflects_a_shot_and_never_an_obstacle() {
    let roll_into = |mut sim: Sim| {
        let mut rehearsal = sim.clone();
        rehearsal.hold_for(IDLE, is_hit).unwrap();
        sim.hold(IDLE, rehearsal.now.tick - 2);
        sim.hold(ROLL, 10)
    };
    let shot = start("enemy = [{ beat = 8, x = 9, hold = 6, gun = { every = 8, offset = 2 } }]");
    assert_eq!(roll_into(shot), [Event::Rolled, Event::Deflected { id: 2 }]);
    assert_eq!(
        roll_into(wall("neutral", 1.0)),
        [Event::Rolled, Event::ShipHit { by: EntityKind::Obstacle(0) }]
    );
}

#[test]
fn a_run_that_has_ended_stays_as_it_is() {
    let mut sim = start("");
    sim.hold_until(IDLE, 32.0);
    let ended = sim.report();
    assert_eq!((ended.outcome, ended.ticks), (Some(Outcome::Cleared), 960));
    assert_eq!(sim.hold(SWAP, 100), []);
    assert_eq!(sim.report(), ended);
}
