//! Bosses, their phases and their time limit.

use super::*;

/// Its heart is behind its mask, and of the ship's first team.
fn boss(time_limit: f64) -> Sim {
    start(&format!(
        "[boss]\nname = 'B'\ny = 3\ntime_limit = {time_limit}
        part.heart = {{ model = 'core', behind = 5, team = 'ice', health = 4, armored = true }}
        part.mask = {{ model = 'core', health = 4 }}
        phase = [{{ destroy = ['mask'] }}, {{ destroy = ['heart'] }}]"
    ))
}

/// Destroys the mask and then swaps.
fn fight(sim: &mut Sim) {
    sim.hold_for(FIRE, |event| *event == Event::PhaseBegan { index: 1 });
    sim.step(SWAP);
    sim.hold_for(FIRE, |event| matches!(event, Event::Destroyed { .. }));
}

#[test]
fn a_boss_that_outlasts_its_limit_ends_the_run_as_a_timeout() {
    let run = boss(40.0).finish(IDLE);
    assert_eq!(
        (run.outcome, run.beat, run.rank, run.score),
        (Some(Outcome::Timeout), 72.0, None, 0)
    );
}

#[test]
fn an_armored_part_needs_the_swap() {
    let unswapped = boss(40.0).finish(FIRE);
    assert_eq!((unswapped.outcome, unswapped.kills), (Some(Outcome::Timeout), 1));
    let mut sim = boss(40.0);
    fight(&mut sim);
    assert_eq!(
        (sim.outcome, sim.score.kills, sim.score.breakdown.boss),
        (Some(Outcome::Cleared), 2, 2000)
    );
}

#[test]
fn a_part_is_unharmed_before_its_phase() {
    let parts =
        "part.front = { model = 'core', health = 1 }\npart.side = { model = 'core', x = 9 }";
    let phases = "phase = [{ destroy = ['side'] }, { destroy = ['front'] }]";
    let mut sim = start(&format!("[boss]\nname = 'B'\ny = 3\n{parts}\n{phases}"));
    let events = sim.hold_until(FIRE, 48.0);
    assert!(events.iter().any(|event| matches!(event, Event::Blocked { .. })));
    assert_eq!((sim.score.kills, sim.snapshot().boss.unwrap().health_fraction), (0, 1.0));
}

#[test]
fn a_boss_that_falls_in_the_last_tick_is_beaten() {
    let mut unhurried = boss(40.0);
    fight(&mut unhurried);
    let mut sim = boss(unhurried.now.beat - 32.0);
    fight(&mut sim);
    assert_eq!((sim.now.tick, sim.outcome), (unhurried.now.tick, Some(Outcome::Cleared)));
}
