//! The same inputs give the same run: in a clone, on any machine, and in any later version that
//! claims the same rules.

use std::collections::HashSet;
use std::mem::discriminant;

use proptest::prelude::*;
use rand::RngExt;

use super::*;
use crate::pilot::{PilotKind, fly_to_end};
use crate::smoke::CheckedRun;
use crate::testing::sample_replay;

/// By version of the rules. Never change an entry: raise [`RULES_VERSION`] and add one.
const GOLDEN: &[(u32, u64)] = &[(2, 0xa617ada0f9d4305e)];

/// A run from anywhere in the first stored replay's level, with the tuning and kinds stored beside it.
fn frozen(seed: u64) -> RunSetup {
    static FIRST: std::sync::LazyLock<RunSetup> =
        std::sync::LazyLock::new(|| sample_replay(1).setup());
    let difficulty = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard][seed as usize % 3];
    RunSetup {
        seed,
        difficulty,
        start: StartPoint { beat: (seed % 14 * 4) as f64, ..StartPoint::default() },
        ..FIRST.clone()
    }
}

#[test]
fn the_golden_checksum_changes_only_with_the_rules_version() {
    let (mut sum, mut kinds_of_event) = (0u64, HashSet::new());
    for seed in 0..140 {
        let mut sim = Sim::new(frozen(seed));
        fly_to_end(&mut sim, &mut *PilotKind::Random.create(seed), |sim| {
            kinds_of_event.extend(sim.events().iter().map(discriminant));
        });
        sum = sum.rotate_left(1) ^ sim.checksum();
    }
    assert_eq!(kinds_of_event.len(), 17, "these runs should meet every rule");
    assert!(
        GOLDEN.iter().find(|(rules, _)| *rules == RULES_VERSION) == Some(&(RULES_VERSION, sum)),
        "the rules have changed, so old replays would play out differently: raise RULES_VERSION, add {sum:#x} to \
         GOLDEN, and store a new replay as docs/replays.md says"
    );
}

/// If a new version of `rand` draws otherwise, every seeded run changes.
#[test]
fn random_draws_are_pinned() {
    let mut random = start("").random;
    assert_eq!(
        [(); 2].map(|()| random.random::<f64>()),
        [0.324_575_268_031_406_7, 0.382_239_296_511_673_43]
    );
}

#[test]
fn the_seed_scatters_shots() {
    let shots = |seed| {
        let gunner = "enemy = [{ beat = 4, hold = 8, gun = { pattern = 'scatter', count = 3 } }]";
        let mut sim = Sim::new(RunSetup { seed, ..level(gunner) });
        sim.hold_until(IDLE, 6.5);
        sim.snapshot().entities
    };
    assert_eq!(shots(1), shots(1));
    assert_ne!(shots(1), shots(2));
}

#[test]
fn the_checksum_remembers_a_difference_that_has_passed() {
    let (mut straight, mut detour) = (start(""), start(""));
    for (sim, first_way) in [(&mut straight, 0.0), (&mut detour, 1.0)] {
        sim.hold(Input::from_steering(dvec2(first_way, 0.0)), 90);
        sim.hold(Input::from_steering(dvec2(-1.0, 0.0)), 120);
    }
    assert_eq!(straight.snapshot(), detour.snapshot());
    assert_ne!(straight.checksum(), detour.checksum());
}

proptest! {
    #![proptest_config(seeded_config(48))]

    /// A clone's entities lie in another order, which is all that a query's order rests on.
    #[test]
    fn a_clone_runs_identically(seed in 0..10_000u64, cloned_every in 1..200u32) {
        let (mut sim, mut pilot) = (Sim::new(frozen(seed)), PilotKind::Random.create(seed));
        let mut twin = sim.clone();
        while sim.outcome.is_none() {
            let input = pilot.next_input(&sim);
            sim.step(input);
            twin.step(input);
            prop_assert_eq!((twin.events(), twin.snapshot()), (sim.events(), sim.snapshot()));
            if sim.now.tick.is_multiple_of(cloned_every) {
                twin = twin.clone();
            }
        }
        prop_assert_eq!(twin.report(), sim.report());
    }

    #[test]
    fn any_run_keeps_the_invariants_and_its_breakdown_sums_to_its_score(seed in 0..10_000u64) {
        let CheckedRun { sim, violation, .. } = CheckedRun::fly(&frozen(seed), &mut *PilotKind::Random.create(seed), usize::MAX);
        prop_assert_eq!(violation, None);
        let lines = serde_json::json!(sim.report().breakdown);
        prop_assert_eq!(lines.as_object().unwrap().values().flat_map(|it| it.as_u64()).sum::<u64>(), sim.score.points);
    }
}
