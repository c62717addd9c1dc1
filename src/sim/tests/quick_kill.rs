//! Tests that no way of dragging out a boss fight scores as much as ending it.

use std::f64::consts::TAU;

use super::*;

/// A boss that offers everything that could be farmed: shots to graze and to absorb, walls to swap
/// through on the beat, minions in threes for links, gems, and shields. Nothing in it hurts a ship
/// that stays on team ice away from the right-hand side.
const GENEROUS_BOSS: &str = "
    name = 'Test'
    length = 4
    [boss]
    name = 'Generous'
    time_limit = 200
    y = 3
    part.heart = { model = 'core', radius = 3, team = 'ember', health = 200 }
    part.gun = { model = 'turret', x = 10.5, y = 5, radius = 1, team = 'ember' }
    [[boss.phase]]
    destroy = ['heart']
    loop = 8
    gun.heart = { teams = 'other', pattern = 'ring', count = 6, spacing = 0.6, every = 1 }
    gun.gun = { aim = 'ahead', every = 0.5 }
    obstacle = [{ beat = 5, team = 'ice', width = 24, repeat.count = 2 }]
    pickup = [{ beat = 2, kind = 'gem', x = -8, repeat.count = 4 }, { beat = 7, kind = 'shield' }]
    enemy = [{ beat = 7, kind = 'dart', entrance = 'dive', team = 'ember', x = -8, hold = 2, \
               formation = { shape = 'column', count = 3, spacing = 1 } }]
";
/// The slow tactics go on until this beat, which is 90 s into the fight.
const STALL_UNTIL_BEAT: f64 = 184.0;

/// Gives the input for a tick.
type Tactic = fn(&Sim) -> Input;

fn fly_to(sim: &Sim, target: DVec2) -> Input {
    Input::from_steering((target - sim.ship().position).clamp(DVec2::NEG_ONE, DVec2::ONE))
}

fn attack(sim: &Sim) -> Input {
    Input { fire: true, ..fly_to(sim, dvec2(0.0, 3.0)) }
}

/// Waits where the minions and the gems come, and takes them all.
fn stall(sim: &Sim) -> Input {
    Input { fire: sim.ship().position.x < -7.5, ..fly_to(sim, dvec2(-8.0, 3.0)) }
}

/// Sits just beside the second gun's line of fire, so that every shot is a near miss.
fn park(sim: &Sim) -> Input {
    fly_to(sim, dvec2(9.1, 8.0))
}

fn circle(sim: &Sim) -> Input {
    fly_to(sim, dvec2(-2.0, 5.0) + DVec2::from_angle(TAU * sim.now().beat / 6.0) * 4.0)
}

/// Nearly kills the boss, follows `tactic` until `until_beat`, and then finishes the boss off.
fn fight(format: u32, tactic: Tactic, until_beat: f64) -> RunReport {
    let mut sim = sim_for_level(&format!("format = {format}\n{GENEROUS_BOSS}"));
    while sim.snapshot().boss.is_none_or(|boss| boss.health_fraction > 0.2) {
        sim.step(attack(&sim));
    }
    while sim.now().beat < until_beat && sim.outcome.is_none() {
        sim.step(tactic(&sim));
    }
    while sim.outcome.is_none() {
        sim.step(attack(&sim));
    }
    let report = sim.report();
    // A tactic that merely lost, or was hit, would show nothing about the scoring.
    assert_eq!((report.outcome, report.hits), (Some(Outcome::Cleared), 0));
    assert!(report.beat >= until_beat);
    report
}

const SLOW_TACTICS: [(&str, Tactic); 3] = [("stall", stall), ("park", park), ("circle", circle)];

#[test]
fn stalling_parking_and_circling_each_score_less_than_the_quick_kill() {
    let quick = fight(2, attack, 0.0);
    for (name, tactic) in SLOW_TACTICS {
        let scores = [24.0, 64.0, STALL_UNTIL_BEAT].map(|beat| fight(2, tactic, beat).score);
        let [short, medium, long] = scores;
        assert!(quick.score > short && short > medium && medium > long, "{name}: {scores:?}");
    }
}

#[test]
fn time_is_the_only_difference_between_a_quick_kill_and_a_slow_one() {
    let quick = fight(2, attack, 0.0).breakdown;
    for (name, tactic) in SLOW_TACTICS {
        let slow = fight(2, tactic, STALL_UNTIL_BEAT).breakdown;
        assert_eq!(ScoreBreakdown { boss_time: quick.boss_time, ..slow }, quick, "{name}");
    }
}

/// This shows that the tactics do find the points that are on offer, where the rules allow it.
#[test]
fn the_same_tactics_still_pay_in_format_1() {
    let quick = fight(1, attack, 0.0);
    for (name, tactic) in SLOW_TACTICS {
        assert!(fight(1, tactic, STALL_UNTIL_BEAT).score > quick.score, "{name}");
    }
}
