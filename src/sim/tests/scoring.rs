//! The chain, the bonuses and the ranks.

use super::*;
use crate::sim::report::Rank;

/// A pillar whose side is `gap` from the ship's.
fn pillar(beat: f64, gap: f64) -> String {
    format!("[[obstacle]]\nbeat = {beat}\nx = {}\ndepth = 20\n", 1.5 + gap)
}

#[test]
fn the_chain_multiplies_points_up_to_a_top_and_a_hit_resets_it() {
    let score = &tuning().score;
    let (step, top) = (score.chain_step.0, score.top_multiplier.0);
    let count = step * (top + 1);
    let gates =
        format!("{{ beat = 4, team = 'ice', repeat = {{ count = {count}, every = 0.25 }} }}");
    let mut sim = start(&format!("obstacle = [{gates}, {{ beat = 30 }}]"));
    for link in 0..count {
        let before = sim.score.points;
        sim.hold_for(IDLE, |event| matches!(event, Event::Phased { .. }));
        assert_eq!(
            sim.score.points - before,
            u64::from(score.phase.0 * (1 + link / step).min(top))
        );
    }
    sim.hold_for(IDLE, is_hit);
    assert_eq!((sim.score.chain, sim.score.best_chain, sim.snapshot().multiplier), (0, count, 1));
}

#[test]
fn a_near_miss_is_paid_once_and_only_within_the_margin() {
    let score = &tuning().score;
    let bonus = Event::Bonus { kind: BonusKind::NearMiss, points: score.near_miss.0 };
    assert_eq!(start(&pillar(8.0, score.near_miss_margin - 0.01)).hold_until(IDLE, 16.0), [bonus]);
    assert_eq!(start(&pillar(8.0, score.near_miss_margin + 0.01)).hold_until(IDLE, 16.0), []);
}

#[test]
fn crashing_into_one_block_is_no_near_miss_of_the_next() {
    let run = start(&(pillar(8.0, 0.1) + "[[obstacle]]\nbeat = 8.2")).finish(IDLE);
    assert_eq!((run.hits, run.near_misses), (1, 0));
}

#[test]
fn a_near_miss_is_settled_as_the_thing_passes() {
    let mut sim = start(&(pillar(8.0, 0.1) + "team = 'ember'"));
    sim.hold_until(IDLE, 8.5);
    sim.step(SWAP);
    let bonus = Event::Bonus { kind: BonusKind::NearMiss, points: tuning().score.near_miss.0 };
    assert_eq!(sim.hold_until(IDLE, 16.0), [bonus]);
}

#[test]
fn only_a_swap_in_the_last_moment_earns_a_bonus() {
    let score = &tuning().score;
    let window = seconds_to_ticks(score.late_swap_window);
    for (ticks_early, points) in
        [(0, score.late_swap.0), (window, score.late_swap.0), (window + 1, 0)]
    {
        let mut sim =
            start("obstacle = [{ beat = 8, team = 'ember', repeat = { count = 2, every = 0.1 } }]");
        sim.hold(IDLE, 239 - ticks_early);
        sim.step(SWAP);
        let run = sim.finish(IDLE);
        assert_eq!(
            (run.hits, run.breakdown.late_swaps),
            (0, points.into()),
            "{ticks_early} ticks early"
        );
    }
}

#[test]
fn only_a_whole_formation_earns_its_bonus() {
    let run =
        |shape| start(&format!("enemy = [{{ beat = 8, formation = {{ {shape} }} }}]")).finish(FIRE);
    let (whole, part) = (run("shape = 'trail', every = 1"), run("shape = 'row', spacing = 10"));
    assert_eq!((whole.kills, whole.breakdown.formations), (3, tuning().score.formation.0.into()));
    assert_eq!((part.kills, part.breakdown.formations), (1, 0));
}

#[test]
fn the_rank_follows_hits_and_the_share_of_kills() {
    let mut sim = start("");
    sim.hold_until(IDLE, 32.0);
    let mut rank = |hits, kills| {
        (sim.score.hits, sim.score.kills, sim.score.targets) = (hits, kills, 100);
        sim.report().rank.unwrap()
    };
    for (asks, earned) in tuning().ranks.iter().zip([Rank::S, Rank::A, Rank::B]) {
        let (hits, kills) = (asks.most_hits.0, (asks.least_kill_share * 100.0).round() as u32);
        assert_eq!(rank(hits, kills), earned);
        assert_ne!(rank(hits + 1, kills), earned);
        assert_ne!(rank(hits, kills - 1), earned);
    }
    assert_eq!(rank(0, 0), Rank::C);
}
