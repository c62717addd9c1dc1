//! Tests that the same inputs give the same run: in a clone, on any machine, and in any later
//! version of the game that has the same [`RULES_VERSION`].

use std::collections::HashSet;
use std::mem::discriminant;
use std::sync::LazyLock;

use proptest::prelude::*;
use rand::RngExt;

use super::*;
use crate::pilot::{PilotKind, fly_to_end};
use crate::smoke::CheckedRun;
use crate::testing::sample_replay;

/// Each version of the rules, with the combined checksum that it gives for a fixed set of runs.
/// Never change an entry: raise [`RULES_VERSION`] and add a new one.
const GOLDEN: &[(u32, u64)] = &[(2, 0xa617ada0f9d4305e)];

/// The number of variants of [`Event`] that a level can cause with the first release's keys.
const EVENT_VARIANT_COUNT: usize = 17;

/// Returns a setup whose difficulty and starting beat vary with `seed`. Its level, tuning and enemy
/// kinds are those stored in the first sample replay, so edits to the game's assets do not touch
/// it.
fn sample_setup(seed: u64) -> RunSetup {
    static SAMPLE: LazyLock<RunSetup> = LazyLock::new(|| sample_replay(1).setup());
    let difficulty = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard][seed as usize % 3];
    // The runs start at every fourth beat from 0 to 52.
    let start = StartPoint { beat: (seed % 14 * 4) as f64, ..StartPoint::default() };
    RunSetup { seed, difficulty, start, ..SAMPLE.clone() }
}

/// Returns a setup like [`sample_setup`]'s, for a level of format 2 that has all of the fight.
fn fight_setup(seed: u64) -> RunSetup {
    static SAMPLE: LazyLock<RunSetup> =
        LazyLock::new(|| setup_for_level(include_str!("../../../examples/skirmish.toml")));
    let difficulty = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard][seed as usize % 3];
    // The runs start at every eighth beat up to the boss, in either of its phases.
    let beat = (seed % 20 * 8) as f64;
    let start = StartPoint { beat, boss_phase: (seed / 20 % 2) as usize, ..StartPoint::default() };
    RunSetup { seed, difficulty, start, ..SAMPLE.clone() }
}

fn any_setup() -> impl Strategy<Value = RunSetup> {
    prop_oneof![(0..10_000u64).prop_map(sample_setup), (0..10_000u64).prop_map(fight_setup)]
}

#[test]
fn the_golden_checksum_changes_only_with_the_rules_version() {
    let mut combined_checksum = 0u64;
    let mut event_variants = HashSet::new();
    for seed in 0..140 {
        let mut sim = Sim::new(sample_setup(seed));
        fly_to_end(&mut sim, &mut *PilotKind::Random.create(seed), |sim| {
            event_variants.extend(sim.events().iter().map(discriminant));
        });
        combined_checksum = combined_checksum.rotate_left(1) ^ sim.checksum();
    }
    assert_eq!(event_variants.len(), EVENT_VARIANT_COUNT, "these runs should meet every rule");

    let golden_entry = GOLDEN.iter().find(|(version, _)| *version == RULES_VERSION);
    assert!(
        golden_entry == Some(&(RULES_VERSION, combined_checksum)),
        "the rules have changed, so old replays would play out differently: raise RULES_VERSION, \
         add {combined_checksum:#x} to GOLDEN, and store a new replay as docs/replays.md says"
    );
}

/// If a new version of `rand` gave other numbers, every run that uses them would change.
#[test]
fn the_random_number_generator_gives_the_expected_numbers() {
    let mut rng = sim_with("").rng;
    assert_eq!(rng.random::<f64>(), 0.324_575_268_031_406_7);
    assert_eq!(rng.random::<f64>(), 0.382_239_296_511_673_43);
}

#[test]
fn scattered_shots_follow_the_seed() {
    let entities_after_burst = |seed| {
        let level = "enemy = [{ beat = 4, hold = 8, gun = { pattern = 'scatter', count = 3 } }]";
        let mut sim = Sim::new(RunSetup { seed, ..setup_with(level) });
        sim.run_to_beat(IDLE, 6.5);
        sim.snapshot().entities
    };
    assert_eq!(entities_after_burst(1), entities_after_burst(1));
    assert_ne!(entities_after_burst(1), entities_after_burst(2));
}

#[test]
fn the_checksum_shows_an_earlier_difference_between_runs_that_end_alike() {
    let fly_to_left_wall_after = |first_input| {
        let mut sim = sim_with("");
        sim.run_ticks(first_input, 90);
        sim.run_ticks(steer(-1.0, 0.0), 120);
        sim
    };
    let direct = fly_to_left_wall_after(IDLE);
    let with_detour = fly_to_left_wall_after(steer(1.0, 0.0));
    assert_eq!(direct.snapshot(), with_detour.snapshot());
    assert_ne!(direct.checksum(), with_detour.checksum());
}

proptest! {
    #![proptest_config(seeded_config(96))]

    /// Queries visit a clone's entities in another order, so this fails if a rule depends on that.
    #[test]
    fn a_clone_runs_identically(setup in any_setup(), clone_interval in 1..200u32) {
        let mut pilot = PilotKind::Random.create(setup.seed);
        let mut sim = Sim::new(setup);
        let mut clone = sim.clone();
        while sim.outcome.is_none() {
            let input = pilot.next_input(&sim);
            sim.step(input);
            clone.step(input);
            prop_assert_eq!(clone.events(), sim.events());
            prop_assert_eq!(clone.snapshot(), sim.snapshot());
            if sim.now().tick.is_multiple_of(clone_interval) {
                clone = clone.clone();
            }
        }
        prop_assert_eq!(clone.report(), sim.report());
    }

    #[test]
    fn any_run_keeps_the_invariants_and_its_breakdown_sums_to_its_score(setup in any_setup()) {
        let mut pilot = PilotKind::Random.create(setup.seed);
        let CheckedRun { sim, violation, .. } =
            CheckedRun::fly(&setup, &mut *pilot, usize::MAX);
        prop_assert_eq!(violation, None);

        // Going through JSON visits every field, including any that is added later.
        let breakdown = serde_json::json!(sim.report().breakdown);
        let fields = breakdown.as_object().unwrap().values();
        let total: u64 = fields.filter_map(|points| points.as_u64()).sum();
        prop_assert_eq!(total, sim.score.points);
    }
}
