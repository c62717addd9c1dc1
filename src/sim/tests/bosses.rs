//! Tests of bosses: their phases, their armour and their time limit.

use super::*;

/// Starts a level whose boss has two parts. The mask is destroyed first. The heart is behind it,
/// and is armoured and on the ship's starting team, so the ship has to swap to damage it.
fn sim_with_two_part_boss(time_limit: f64) -> Sim {
    sim_with(&format!(
        "[boss]
        name = 'B'
        y = 3
        time_limit = {time_limit}
        part.heart = {{ model = 'core', behind = 5, team = 'ice', health = 4, armored = true }}
        part.mask = {{ model = 'core', health = 4 }}
        phase = [{{ destroy = ['mask'] }}, {{ destroy = ['heart'] }}]"
    ))
}

/// Destroys the mask, swaps team, and destroys the heart.
fn defeat_two_part_boss(sim: &mut Sim) {
    sim.run_to_event(FIRE, |event| *event == Event::PhaseBegan { index: 1 });
    sim.step(SWAP);
    sim.run_to_event(FIRE, is_destroyed);
}

#[test]
fn a_boss_that_outlasts_its_limit_ends_the_run_as_a_timeout() {
    let report = sim_with_two_part_boss(40.0).run_to_end(IDLE);
    assert_eq!(report.outcome, Some(Outcome::Timeout));
    assert_eq!(report.beat, 72.0);
    assert_eq!(report.rank, None);
    assert_eq!(report.score, 0);
}

#[test]
fn an_armored_part_is_damaged_only_by_the_opposite_team() {
    let without_swap = sim_with_two_part_boss(40.0).run_to_end(FIRE);
    assert_eq!(without_swap.outcome, Some(Outcome::Timeout));
    assert_eq!(without_swap.kills, 1);

    let mut with_swap = sim_with_two_part_boss(40.0);
    defeat_two_part_boss(&mut with_swap);
    assert_eq!(with_swap.outcome, Some(Outcome::Cleared));
    assert_eq!(with_swap.score.kills, 2);
    assert_eq!(with_swap.score.breakdown.boss, 2000);
}

#[test]
fn a_part_cannot_be_damaged_before_its_phase() {
    let mut sim = sim_with(
        "[boss]
        name = 'B'
        y = 3
        part.front = { model = 'core', health = 1 }
        part.side = { model = 'core', x = 9 }
        phase = [{ destroy = ['side'] }, { destroy = ['front'] }]",
    );
    let events = sim.run_to_beat(FIRE, 48.0);
    assert!(events.iter().any(|event| matches!(event, Event::Blocked { .. })));
    assert_eq!(sim.score.kills, 0);
    assert_eq!(sim.snapshot().boss.unwrap().health_fraction, 1.0);
}

#[test]
fn destroying_the_boss_in_the_last_tick_of_its_limit_clears_the_level() {
    let mut with_spare_time = sim_with_two_part_boss(40.0);
    defeat_two_part_boss(&mut with_spare_time);
    let fight_beats = with_spare_time.now().beat - with_spare_time.setup.level.length;

    let mut sim = sim_with_two_part_boss(fight_beats);
    defeat_two_part_boss(&mut sim);
    assert_eq!(sim.now().tick, with_spare_time.now().tick);
    assert_eq!(sim.outcome, Some(Outcome::Cleared));
}
