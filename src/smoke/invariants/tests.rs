//! Shows that each invariant can fail. A test flies one of the repository's scenarios, falsifies
//! what the checker is shown as a bug in the rules would, and expects a particular complaint.

use std::path::Path;
use std::sync::Arc;

use super::{InvariantChecker, Observation};
use crate::content::RunHistory;
use crate::content::format::Team;
use crate::content::reader::SourceFile;
use crate::content::scenario::Scenario;
use crate::pilot::{Pilot, ScriptedPilot};
use crate::sim::{BonusKind, EntityKind, EntitySnapshot, Event, MAX_CHARGE};
use crate::testing::sim_for_level;

/// Flies a scenario, letting `falsify` change each tick from `first_beat` on. The checker has to
/// pass every tick before that beat, and then complain that it `expected` something.
#[track_caller]
fn assert_caught(
    scenario_name: &str,
    first_beat: f64,
    expected: &str,
    falsify: impl Fn(&mut Observation),
) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios");
    let read = |file: &str| std::fs::read_to_string(folder.join(file)).unwrap();
    let text = read(&format!("{scenario_name}.scenario.toml"));
    let scenario = Scenario::read(&SourceFile::new(scenario_name, &text)).unwrap();
    let mut sim = sim_for_level(&read(&scenario.file.level));
    let mut pilot = ScriptedPilot::new(&scenario);
    let mut checker = InvariantChecker::new(&sim);

    while sim.outcome().is_none() {
        sim.step(pilot.next_input(&sim));
        let mut observation = Observation::of(&sim);
        let is_falsified = sim.now().beat >= first_beat;
        if is_falsified {
            falsify(&mut observation);
        }
        if let Err(mismatch) = checker.check_observation(observation) {
            assert!(is_falsified && mismatch.expected.contains(expected), "{mismatch:?}");
            return;
        }
    }
    panic!("`{scenario_name}` passed, where it should have expected {expected}");
}

impl Observation {
    /// Returns the first entity of a kind that `is_wanted`.
    fn first(&mut self, is_wanted: fn(EntityKind) -> bool) -> &mut EntitySnapshot {
        self.snapshot.entities.iter_mut().find(|entity| is_wanted(entity.kind)).unwrap()
    }

    /// Makes up a hit from that entity, which is made able to hurt.
    fn add_hit_from(&mut self, is_wanted: fn(EntityKind) -> bool) {
        let source = self.first(is_wanted);
        source.extras.is_harmless = false;
        let by = source.kind;
        self.events.push(Event::ShipHit { by });
        self.snapshot.ship.invulnerable_ticks = 1;
    }

    fn add_event_about(&mut self, is_wanted: fn(EntityKind) -> bool, event: fn(u32) -> Event) {
        let id = self.first(is_wanted).id;
        self.events.push(event(id));
    }

    fn remove_hits(&mut self) {
        self.events.retain(|event| !matches!(event, Event::ShipHit { .. }));
        self.snapshot.ship.invulnerable_ticks = 0;
    }

    /// Adds a copy of the first entity, as a new one of this kind.
    fn add_entity(&mut self, kind: EntityKind, delay_beats: f64) {
        let mut entity = EntitySnapshot { id: u32::MAX, kind, ..self.snapshot.entities[0] };
        entity.position.z = 50.0;
        entity.extras = Default::default();
        entity.extras.delay_beats = delay_beats;
        self.snapshot.entities.push(entity);
    }
}

const OBSTACLE: fn(EntityKind) -> bool = |kind| matches!(kind, EntityKind::Obstacle(_));
const ENEMY: fn(EntityKind) -> bool = |kind| matches!(kind, EntityKind::Enemy(_));
const PART: fn(EntityKind) -> bool = |kind| matches!(kind, EntityKind::Part(_));
const WALL: fn(EntityKind) -> bool = |kind| matches!(kind, EntityKind::Wall(_));
const BEAM: fn(EntityKind) -> bool = |kind| matches!(kind, EntityKind::Beam(_));

#[test]
fn a_value_out_of_range_is_caught() {
    let scenario = "team-other-wall";
    assert_caught(scenario, 1.0, "inside the corridor", |it| it.snapshot.ship.position.x = 12.0);
    assert_caught(scenario, 1.0, "finite", |it| it.first(OBSTACLE).position.x = f64::NAN);
    assert_caught(scenario, 1.0, "their limits", |it| it.snapshot.ship.charge = MAX_CHARGE + 1);
    assert_caught("link-made", 11.0, "never falls", |it| it.snapshot.score = 0);
}

#[test]
fn a_missing_hit_is_caught_for_each_kind_of_threat() {
    for scenario in [
        "team-other-wall",
        "flyer-hurts-once-seen",
        "charger-rams",
        "beam-hurts",
        "thrown-wall-hurts",
        "joint-strike-hurts",
        "phase-wall-comes",
    ] {
        assert_caught(scenario, 0.0, "a hit from touching", Observation::remove_hits);
    }
}

#[test]
fn a_breach_of_the_team_rule_is_caught() {
    let expected = "no hit from the ship's own team";
    assert_caught("beam-own-team", 10.5, expected, |it| it.add_hit_from(BEAM));
    assert_caught("thrown-wall-own-team", 10.5, expected, |it| it.add_hit_from(WALL));
    assert_caught("beam-hurts", 9.0, "charge only from", |it| {
        it.add_event_about(BEAM, |id| Event::Phased { id });
    });
}

#[test]
fn a_hit_from_a_guide_line_is_caught() {
    assert_caught("beam-hurts", 9.5, "no hit from something harmless", |it| {
        it.add_hit_from(BEAM);
        it.first(BEAM).extras.is_harmless = true;
    });
}

#[test]
fn a_threat_that_stays_harmless_is_caught() {
    let expected = "to hurt once its warning has run";
    assert_caught("beam-hurts", 10.5, expected, |it| it.first(BEAM).extras.is_harmless = true);
    assert_caught("charger-rams", 9.5, expected, |it| it.first(ENEMY).extras.is_harmless = true);
}

#[test]
fn an_attack_without_its_warning_is_caught() {
    let expected = "no hit without its time of warning";
    assert_caught("beam-hurts", 8.5, expected, |it| it.add_hit_from(BEAM));
    assert_caught("thrown-wall-hurts", 8.5, expected, |it| it.add_hit_from(WALL));
    assert_caught("charger-rams", 6.5, expected, |it| it.add_hit_from(ENEMY));

    assert_caught("beam-hurts", 8.5, "a guide line before", |it| {
        it.add_event_about(BEAM, |id| Event::BeamLit { id });
    });
    let remove_glows =
        |it: &mut Observation| it.events.retain(|event| !matches!(event, Event::Aiming { .. }));
    assert_caught("charger-rams", 0.0, "a glow before a ram", remove_glows);
    assert_caught("joint-strike-hurts", 0.0, expected, remove_glows);
}

#[test]
fn a_fight_with_what_is_out_of_view_is_caught() {
    assert_caught("flyer-overtakes-harmlessly", 8.0, "no hit from out of view", |it| {
        it.add_hit_from(ENEMY);
    });
    let scenario = "flyer-out-of-view-is-not-aimed-at";
    assert_caught(scenario, 7.0, "no lock on", |it| it.first(ENEMY).is_locked_on = true);
    assert_caught(scenario, 7.0, "no fire from out of view", |it| {
        it.add_event_about(ENEMY, |id| Event::EnemyFired { id });
    });
}

#[test]
fn a_beam_without_a_craft_is_caught() {
    assert_caught("beam-hurts", 9.0, "go out with", |it| it.first(BEAM).extras.source_id = None);
}

#[test]
fn a_threat_that_is_added_too_near_is_caught() {
    let expected = "inside the fair distance";
    // The ambush's wall is at beat 10, and its flag is set just before beat 4.
    assert_caught("flag-ambush", 6.5, expected, |it| it.add_entity(EntityKind::Obstacle(0), 0.0));
    // The second phase counts from beat 13, and its first wall is at its beat 2.
    assert_caught("phase-wall-vanishes", 13.0, expected, |it| {
        it.add_entity(EntityKind::Obstacle(1), 13.0);
    });
}

#[test]
fn a_thing_that_is_not_on_the_route_is_caught() {
    assert_caught("flag-ambush", 1.0, "that the flags allow", |it| {
        it.add_entity(EntityKind::Obstacle(0), 0.0);
    });
    assert_caught("phase-wall-comes", 12.0, "to go when it ends", |it| {
        it.events.push(Event::PhaseBegan { index: 1 });
    });
    assert_caught("flag-fork-not-taken", 11.0, "checkpoints of this fork", |it| {
        it.events.push(Event::Checkpoint { index: 0 });
    });
    assert_caught("flag-fork-not-taken", 15.0, "that the run has earned", |it| {
        let flags_set = vec![(0, it.snapshot.tick)];
        it.snapshot.history = Arc::new(RunHistory { flags_set, ..RunHistory::default() });
    });
}

#[test]
fn a_wrong_gun_level_is_caught() {
    assert_caught("gun-twin", 1.0, "gun level 0", |it| it.snapshot.ship.gun_level = 1);
    assert_caught("gun-drops-on-a-hit", 5.0, "gun level 1", |it| it.snapshot.ship.gun_level = 2);
}

#[test]
fn damage_that_the_rules_forbid_is_caught() {
    let damage: fn(u32) -> Event = |id| Event::Damaged { id, double: true };
    assert_caught("range-is-short", 17.0, "beyond the ship's range", |it| {
        it.add_event_about(ENEMY, damage);
    });
    assert_caught("lattice-stops-other-team", 7.0, "through a lattice", |it| {
        it.add_event_about(ENEMY, damage);
    });
    assert_caught("sealed-part-stops-the-gun", 12.0, "to a sealed part", |it| {
        it.add_event_about(PART, damage);
    });
}

#[test]
fn a_landing_off_the_rhythm_is_caught() {
    assert_caught("volley-lands-in-rhythm", 11.1, "land in rhythm", |it| {
        it.events.push(Event::VolleyLanded { index: 0 });
    });
}

#[test]
fn wrong_links_are_caught() {
    assert_caught("link-broken", 1.0, "the slots that the kills fill", |it| {
        // The third kill is of the other team, and should have started the slots again.
        if it.snapshot.link.team == Team::Ice {
            it.snapshot.link.kills = 0;
        }
    });
    assert_caught("link-lost-on-a-hit", 15.0, "0 links to count", |it| it.score.link_progress = 2);
    assert_caught("link-made", 1.0, "a multiplier of 1", |it| it.snapshot.multiplier = 2);
}

#[test]
fn wrong_points_are_caught() {
    assert_caught("link-made", 1.0, "a breakdown that sums", |it| it.score.breakdown.links += 1);
    assert_caught("phase-wall-comes", 5.0, "only the boss to score", |it| {
        it.score.breakdown.gems += 150;
        it.snapshot.score += 150;
    });
    assert_caught("boss-time-bonus", 1.0, "a time bonus of", |it| {
        it.snapshot.score += it.score.breakdown.boss_time;
        it.score.breakdown.boss_time *= 2;
    });
    assert_caught("perfect-swap-off-the-beat", 6.0, "only on the beat", |it| {
        it.events.push(Event::Bonus { kind: BonusKind::PerfectSwap, points: 0 });
    });
}
