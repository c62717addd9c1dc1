//! Tests of the chain multiplier, the bonuses and the ranks.

use super::*;
use crate::sim::report::Rank;

/// Returns the TOML of a long box at beat 8 that passes the ship with `gap` between their sides.
/// More keys of the box, or more tables, can be appended to it.
fn box_beside_ship(gap: f64) -> String {
    // The box's default half-width is 1, and the ship's radius is 0.5.
    let x = 1.5 + gap;
    format!("[[obstacle]]\nbeat = 8\nx = {x}\ndepth = 20\n")
}

fn near_miss_bonus() -> Event {
    Event::Bonus { kind: BonusKind::NearMiss, points: builtin_tuning().score.near_miss.0 }
}

#[test]
fn the_chain_raises_the_multiplier_up_to_its_maximum_and_a_hit_resets_it() {
    let tuning = &builtin_tuning().score;
    let chain_step = tuning.chain_step.unwrap().0;
    let max_multiplier = tuning.top_multiplier.0;
    let gate_count = chain_step * (max_multiplier + 1);
    let mut sim = sim_with(&format!(
        "obstacle = [
            {{ beat = 4, team = 'ice', repeat = {{ count = {gate_count}, every = 0.25 }} }},
            {{ beat = 30 }},
        ]"
    ));

    for chain in 0..gate_count {
        let points_before = sim.score.points;
        sim.run_to_event(IDLE, |event| matches!(event, Event::Phased { .. }));
        let multiplier = (1 + chain / chain_step).min(max_multiplier);
        assert_eq!(sim.score.points - points_before, u64::from(tuning.phase.0 * multiplier));
    }

    sim.run_to_event(IDLE, is_ship_hit);
    assert_eq!(sim.score.chain, 0);
    assert_eq!(sim.score.best_chain, gate_count);
    assert_eq!(sim.snapshot().multiplier, 1);
}

#[test]
fn a_near_miss_is_paid_once_and_only_within_the_margin() {
    let margin = builtin_tuning().score.near_miss_margin;
    let events_with_gap = |gap| sim_with(&box_beside_ship(gap)).run_to_beat(IDLE, 16.0);
    assert_eq!(events_with_gap(margin - 0.01), [near_miss_bonus()]);
    assert_eq!(events_with_gap(margin + 0.01), []);
}

#[test]
fn crashing_into_one_obstacle_cancels_the_near_miss_of_its_neighbor() {
    let level = box_beside_ship(0.1) + "[[obstacle]]\nbeat = 8.2";
    let report = sim_with(&level).run_to_end(IDLE);
    assert_eq!(report.hits, 1);
    assert_eq!(report.near_misses, 0);
}

#[test]
fn a_near_miss_is_paid_even_if_the_ship_swaps_to_the_obstacles_team_while_passing() {
    let mut sim = sim_with(&(box_beside_ship(0.1) + "team = 'ember'"));
    sim.run_to_beat(IDLE, 8.5);
    sim.step(SWAP);
    assert_eq!(sim.run_to_beat(IDLE, 16.0), [near_miss_bonus()]);
}

#[test]
fn only_a_swap_at_the_last_moment_earns_the_late_swap_bonus() {
    // The ship first touches the wall, which is at beat 8, in this tick.
    const CONTACT_TICK: u32 = 240;
    let tuning = &builtin_tuning().score;
    let window = seconds_to_ticks(tuning.late_swap_window);
    let bonus = u64::from(tuning.late_swap.0);

    for (ticks_early, expected_points) in [(0, bonus), (window, bonus), (window + 1, 0)] {
        let mut sim = sim_with(
            "obstacle = [{ beat = 8, team = 'ember', repeat = { count = 2, every = 0.1 } }]",
        );
        let swap_tick = CONTACT_TICK - ticks_early;
        sim.run_ticks(IDLE, swap_tick - 1);
        sim.step(SWAP);

        let report = sim.run_to_end(IDLE);
        assert_eq!(report.hits, 0, "{ticks_early} ticks early");
        assert_eq!(report.breakdown.late_swaps, expected_points, "{ticks_early} ticks early");
    }
}

#[test]
fn only_destroying_a_whole_formation_earns_its_bonus() {
    let shoot_at_formation = |keys| {
        sim_with(&format!("enemy = [{{ beat = 8, formation = {{ {keys} }} }}]")).run_to_end(FIRE)
    };

    let all_in_line = shoot_at_formation("shape = 'trail', every = 1");
    assert_eq!(all_in_line.kills, 3);
    assert_eq!(all_in_line.breakdown.formations, u64::from(builtin_tuning().score.formation.0));

    let one_in_line = shoot_at_formation("shape = 'row', spacing = 10");
    assert_eq!(one_in_line.kills, 1);
    assert_eq!(one_in_line.breakdown.formations, 0);
}

#[test]
fn the_rank_depends_on_hits_and_the_fraction_of_targets_destroyed() {
    const TARGETS: u32 = 100;
    let mut sim = sim_with("");
    sim.run_to_beat(IDLE, 32.0);
    sim.score.targets = TARGETS;
    let mut rank_for = |hits, kills| {
        sim.score.hits = hits;
        sim.score.kills = kills;
        sim.report().rank.unwrap()
    };

    for (required, rank) in builtin_tuning().ranks.iter().flatten().zip([Rank::S, Rank::A, Rank::B])
    {
        let max_hits = required.most_hits.0;
        let min_kills = (required.least_kill_share * f64::from(TARGETS)).round() as u32;
        assert_eq!(rank_for(max_hits, min_kills), rank);
        assert_ne!(rank_for(max_hits + 1, min_kills), rank);
        assert_ne!(rank_for(max_hits, min_kills - 1), rank);
    }
    assert_eq!(rank_for(0, 0), Rank::C);
}
