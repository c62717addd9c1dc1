//! Pins the bytes and the JSON of the replay format. Existing files are encoded this way, so an
//! expected value here never changes: a new variant is added to the end of its list.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde_json::json;

use super::frame::{BonusKindV1, PickupKindV1};
use super::report::RankV1;
use super::*;
use crate::content::Shooter;
use crate::content::format::{PickupKind, Team};
use crate::content::tuning::Difficulty;
use crate::sim::{BonusKind, EntityKind, Event, Input, Outcome, Rank, RunReport, ScoreBreakdown};

/// Asserts that `value` is written as `bytes`, and that `bytes` are read as `value`.
#[track_caller]
fn assert_encoding<T: Debug + PartialEq + Serialize + DeserializeOwned>(value: &T, bytes: &[u8]) {
    assert_eq!(postcard::to_stdvec(value).unwrap(), bytes, "{value:?}");
    assert_eq!(postcard::from_bytes::<T>(bytes).unwrap(), *value);
}

/// Asserts the encoding of each case, and that the cases cover every variant of the enum `Stored`.
/// A case is a `Value` that converts to that enum and back.
#[track_caller]
fn assert_every_variant<Value, Stored>(cases: &[(Value, &[u8])])
where
    Value: Copy + Debug + PartialEq + From<Stored>,
    Stored: Debug + PartialEq + Serialize + DeserializeOwned + From<Value>,
{
    for (index, &(value, bytes)) in cases.iter().enumerate() {
        assert_eq!(usize::from(bytes[0]), index, "{value:?} is out of order");
        assert_encoding(&Stored::from(value), bytes);
        assert_eq!(Value::from(Stored::from(value)), value);
    }

    // Zeros are a valid encoding of any fields that a further variant could have.
    let mut next_variant = [0; 256];
    next_variant[0] = cases.len() as u8;
    let unlisted = postcard::from_bytes::<Stored>(&next_variant);
    assert!(unlisted.is_err(), "add {unlisted:?} to the end of this test's list");
}

/// Asserts that each of the game's values is stored as a JSON string, and is read back from it.
#[track_caller]
fn assert_json_names<Value, Stored>(cases: &[(Value, &str)])
where
    Value: Copy + Debug + PartialEq + From<Stored>,
    Stored: Serialize + DeserializeOwned + From<Value>,
{
    for &(value, name) in cases {
        assert_eq!(json!(Stored::from(value)), name);
        assert_eq!(Value::from(Stored::deserialize(json!(name)).unwrap()), value);
    }
}

#[test]
fn every_event_keeps_its_bytes() {
    assert_every_variant::<Event, EventV1>(&[
        (Event::Swapped { team: Team::Ice }, &[0, 1]),
        (Event::Rolled, &[1]),
        (Event::Fired, &[2]),
        (Event::VolleyFired, &[3]),
        (Event::ShipHit { by: EntityKind::Enemy(7) }, &[4, 1, 7]),
        (Event::Phased { id: 7 }, &[5, 7]),
        (Event::Deflected { id: 7 }, &[6, 7]),
        (Event::PickedUp { id: 7, kind: PickupKind::Gem, points: 9 }, &[7, 7, 2, 9]),
        (Event::Bonus { kind: BonusKind::LateSwap, points: 9 }, &[8, 1, 9]),
        (Event::Blocked { shot: 7 }, &[9, 7]),
        (Event::Damaged { id: 7, double: true }, &[10, 7, 1]),
        (Event::Destroyed { id: 7, points: 9 }, &[11, 7, 9]),
        (Event::Aiming { id: 7 }, &[12, 7]),
        (Event::EnemyFired { id: 7 }, &[13, 7]),
        (Event::Checkpoint { index: 7 }, &[14, 7]),
        (Event::PhaseBegan { index: 7 }, &[15, 7]),
        (Event::Ended { outcome: Outcome::Timeout }, &[16, 2]),
        (Event::Approaching { id: 7 }, &[17, 7]),
        (Event::Rammed { id: 7 }, &[18, 7]),
        (Event::BeamLit { id: 7 }, &[19, 7]),
        (Event::VolleyLanded { index: 7 }, &[20, 7]),
        (Event::GunChanged { level: 3 }, &[21, 3]),
        (Event::LinkBroken, &[22]),
        (Event::FlagSet { index: 7, by: 9 }, &[23, 7, 9]),
        (Event::Vanished { id: 7 }, &[24, 7]),
        (Event::LessonBegan { index: 7 }, &[25, 7]),
        (Event::LessonPassed, &[26]),
    ]);
}

#[test]
fn every_entity_kind_keeps_its_bytes() {
    assert_every_variant::<EntityKind, EntityKindV1>(&[
        (EntityKind::Obstacle(7), &[0, 7]),
        (EntityKind::Enemy(7), &[1, 7]),
        (EntityKind::Part(7), &[2, 7]),
        (EntityKind::Pickup(7), &[3, 7]),
        (EntityKind::EnemyShot(7), &[4, 7]),
        (EntityKind::PartShot(7), &[5, 7]),
        (EntityKind::Bolt, &[6]),
        (EntityKind::Missile, &[7]),
        (EntityKind::Wall(Shooter::Enemy(7)), &[8, 0, 7]),
        (EntityKind::Beam(Shooter::Part { part: 7, phase: 9 }), &[9, 1, 7, 9]),
    ]);
}

#[test]
fn every_team_pickup_bonus_and_outcome_keeps_its_byte() {
    assert_every_variant::<Team, TeamV1>(&[
        (Team::Neutral, &[0]),
        (Team::Ice, &[1]),
        (Team::Ember, &[2]),
    ]);
    assert_every_variant::<PickupKind, PickupKindV1>(&[
        (PickupKind::Shield, &[0]),
        (PickupKind::Charge, &[1]),
        (PickupKind::Gem, &[2]),
        (PickupKind::Gun, &[3]),
        (PickupKind::Plating, &[4]),
        (PickupKind::Rapid, &[5]),
        (PickupKind::Payload, &[6]),
    ]);
    assert_every_variant::<BonusKind, BonusKindV1>(&[
        (BonusKind::NearMiss, &[0]),
        (BonusKind::LateSwap, &[1]),
        (BonusKind::Formation, &[2]),
        (BonusKind::ShieldLeft, &[3]),
        (BonusKind::Link, &[4]),
        (BonusKind::PerfectSwap, &[5]),
        (BonusKind::BossTime, &[6]),
    ]);
    assert_every_variant::<Outcome, OutcomeV1>(&[
        (Outcome::Cleared, &[0]),
        (Outcome::Destroyed, &[1]),
        (Outcome::Timeout, &[2]),
    ]);
}

/// Postcard writes signed integers in zigzag order, so 1, -2 and 3 become 2, 3 and 6.
#[test]
fn every_change_in_a_frame_keeps_its_bytes() {
    let status = StatusV1 {
        team: TeamV1::Ember,
        shield: 3,
        charge: 4,
        rolls_right: true,
        score: 5,
        chain: 6,
        multiplier: 7,
        outcome: Some(OutcomeV1::Cleared),
    };
    let appearance = AppearanceV1 {
        team: TeamV1::Ember,
        health: Some(200),
        warning_glow: 130,
        is_locked_on: false,
    };
    let progress = ProgressV1 {
        gun_level: 3,
        link_team: TeamV1::Ice,
        link_kills: 2,
        link_progress: 5,
        perfect_swaps: 6,
    };
    let extras = ExtrasV1 {
        angle: -2,
        shrink: 200,
        delay_beats: 5,
        is_harmless: true,
        source_id: Some(9),
        sweep: [4, -1],
    };
    let equipment = EquipmentV1 { ship_type: 2, plating: 1, rapid: 0, payload: 3 };
    assert_every_variant::<ChangeV1, ChangeV1>(&[
        (ChangeV1::Status(status), &[0, 2, 3, 4, 1, 5, 6, 7, 1, 0]),
        (ChangeV1::Boss(BossV1 { health: 200, angle: -2 }), &[1, 200, 3]),
        (ChangeV1::Spawned { id: 7, kind: EntityKindV1::Bolt, radius: 9 }, &[2, 7, 6, 9]),
        (
            ChangeV1::Motion { id: 7, position: [1, -2, 3], displacement: [4, 5, 6] },
            &[3, 7, 2, 3, 6, 8, 10, 12],
        ),
        (ChangeV1::Appearance { id: 7, appearance }, &[4, 7, 2, 1, 200, 130, 0]),
        (ChangeV1::Despawned { id: 7 }, &[5, 7]),
        (ChangeV1::Event(EventV1::Fired), &[6, 2]),
        (ChangeV1::Progress(progress), &[7, 3, 1, 2, 5, 6]),
        (ChangeV1::Extras { id: 7, extras }, &[8, 7, 3, 200, 5, 1, 1, 9, 8, 1]),
        (ChangeV1::Equipment(equipment), &[9, 2, 1, 0, 3]),
        (ChangeV1::LessonCount(4), &[10, 4]),
    ]);
}

#[test]
fn a_frame_keeps_its_layout() {
    let frame = FrameV1 {
        ship_displacement: [1, -2],
        ship_timers: ShipTimersV1 {
            invulnerable_ticks: 11,
            swap_cooldown: 12,
            fire_cooldown: 13,
            roll_cooldown: 14,
            roll_ticks_left: 15,
        },
        changes: vec![ChangeV1::Despawned { id: 7 }],
    };
    assert_encoding(&frame, &[2, 3, 11, 12, 13, 14, 15, 1, 5, 7]);
}

#[test]
fn steering_and_every_button_keep_their_bytes() {
    let idle = Input::default();
    let cases = [
        (Input { steer: [100, -100], ..idle }, [100, 156, 0]),
        (Input { fire: true, ..idle }, [0, 0, 1]),
        (Input { swap: true, ..idle }, [0, 0, 2]),
        (Input { volley: true, ..idle }, [0, 0, 4]),
        (Input { roll: true, ..idle }, [0, 0, 8]),
    ];
    for (input, bytes) in cases {
        assert_encoding(&InputV1::from(input), &bytes);
        assert_eq!(Input::from(InputV1::from(input)), input);
    }
}

#[test]
fn the_body_keeps_its_layout_and_the_metadata_its_field_names() {
    let body = BodyV1 {
        assets: vec![("path".to_owned(), vec![9])],
        metadata: MetadataV1 {
            game_version: "1".to_owned(),
            rules_version: 2,
            difficulty: DifficultyV1::Easy,
            seed: 3,
            start_beat: 4.0,
            start_position: [5.0, 6.0],
            start_team: TeamV1::Ice,
            start_flags: vec!["door".to_owned()],
            start_boss_phase: Some(7),
            ship: Some("Needle".to_owned()),
            start_gun: Some(2),
            pilot: None,
            report: json!({}),
        },
        level_text: "level".to_owned(),
        inputs: vec![InputV1 { steer_right: 1, steer_up: 2, buttons: 3 }],
        checksums: vec![*b"checksum"],
        frames: vec![7, 8],
    };
    let metadata = concat!(
        r#"{"game":"1","rules":2,"difficulty":"easy","seed":3,"start_beat":4.0,"#,
        r#""start_position":[5.0,6.0],"start_team":"ice","start_flags":["door"],"#,
        r#""start_boss_phase":7,"ship":"Needle","start_gun":2,"report":{}}"#
    );

    // Each list and each string starts with its length.
    let sections: [&[u8]; 7] = [
        b"\x01\x04path\x01\x09",
        &postcard::to_stdvec(&metadata.len()).unwrap(),
        metadata.as_bytes(),
        b"\x05level",
        &[1, 1, 2, 3],
        b"\x01checksum",
        &[2, 7, 8],
    ];
    assert_encoding(&body, &sections.concat());
}

#[test]
fn every_choice_in_the_json_keeps_its_name() {
    assert_json_names::<Difficulty, DifficultyV1>(&[
        (Difficulty::Easy, "easy"),
        (Difficulty::Normal, "normal"),
        (Difficulty::Hard, "hard"),
    ]);
    assert_json_names::<Team, TeamV1>(&[
        (Team::Neutral, "neutral"),
        (Team::Ice, "ice"),
        (Team::Ember, "ember"),
    ]);
    assert_json_names::<Outcome, OutcomeV1>(&[
        (Outcome::Cleared, "cleared"),
        (Outcome::Destroyed, "destroyed"),
        (Outcome::Timeout, "timeout"),
    ]);
    assert_json_names::<Rank, RankV1>(&[
        (Rank::S, "S"),
        (Rank::A, "A"),
        (Rank::B, "B"),
        (Rank::C, "C"),
    ]);
}

#[test]
fn the_report_keeps_its_field_names() {
    let report = RunReport {
        outcome: Some(Outcome::Cleared),
        ticks: 1,
        beat: 2.0,
        score: 3,
        breakdown: ScoreBreakdown {
            enemies: 4,
            boss: 5,
            obstacles: 6,
            phases: 7,
            near_misses: 8,
            late_swaps: 9,
            formations: 10,
            gems: 11,
            clear: 12,
            links: 21,
            perfect_swaps: 22,
            boss_time: 23,
        },
        hits: 13,
        kills: 14,
        targets: 15,
        phases: 16,
        near_misses: 17,
        best_chain: 18,
        shield: 19,
        charge: 20,
        rank: Some(Rank::A),
        checksum: "abc".to_owned(),
        links: 24,
        perfect_swaps: 25,
        checkpoints: 28,
        gun: 2,
        par: Some(26),
        flags: vec!["door".to_owned()],
        points_left: ScoreBreakdown { gems: 27, ..ScoreBreakdown::default() },
    };
    let text = concat!(
        r#"{"outcome":"cleared","ticks":1,"beat":2.0,"score":3,"breakdown":{"enemies":4,"boss":5,"#,
        r#""obstacles":6,"phases":7,"near_misses":8,"late_swaps":9,"formations":10,"gems":11,"#,
        r#""clear":12,"links":21,"perfect_swaps":22,"boss_time":23},"#,
        r#""hits":13,"kills":14,"targets":15,"phases":16,"near_misses":17,"#,
        r#""best_chain":18,"shield":19,"charge":20,"rank":"A","checksum":"abc","links":24,"#,
        r#""perfect_swaps":25,"checkpoints":28,"gun":2,"par":26,"flags":["door"],"#,
        r#""points_left":{"enemies":0,"#,
        r#""boss":0,"obstacles":0,"phases":0,"near_misses":0,"late_swaps":0,"formations":0,"#,
        r#""gems":27,"clear":0,"links":0,"perfect_swaps":0,"boss_time":0}}"#
    );
    assert_eq!(serde_json::to_string(&ReportV1::from(report.clone())).unwrap(), text);
    assert_eq!(RunReport::from(serde_json::from_str::<ReportV1>(text).unwrap()), report);
}
