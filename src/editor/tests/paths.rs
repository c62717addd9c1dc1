//! Tests of editing paths, and of showing a chosen fork or boss phase.

use glam::{DVec3, dvec3};

use super::{EMPTY_LEVEL, open_session, path, selection};
use crate::editor::{Branch, EditSession, MotionPath, ObjectKind, SnapGrid, actions};
use crate::sim::{EntityKind, Input, Moment, Sim, StartPoint};
use crate::testing::setup_for_level;

const SNAP: SnapGrid = SnapGrid { units: Some(1.0), beats: Some(0.5) };

/// In the second phase the arm has turned a quarter, so the hand's own x points up.
const BOSS: &str = "
[boss]
name = 'Boss'
part.eye = { model = 'core', health = 900 }
part.arm = { model = 'core', x = 6 }
part.hand = { model = 'core', parent = 'arm', lag = 1, x = 3, health = 900 }
[[boss.phase]]
destroy = ['eye']
[[boss.phase]]
destroy = ['hand']
loop = 8
slide = { x = 3, period = 8 }
move.arm = [{ beat = 0, angle = 90 }]
move.hand = [{ beat = 0 }, { beat = 4, x = 2 }]
enemy = [{ beat = 6, kind = 'dart' }]
";

fn moment_at(session: &EditSession, beat: f64) -> Moment {
    let level = &session.draft.level;
    Moment::at(level, level.track.tick_at_beat(beat))
}

fn path_of(session: &EditSession, table: &str, beat: f64) -> MotionPath {
    let now = moment_at(session, beat);
    MotionPath::of_selection(&session.draft, &selection(&[table]), now).remove(0)
}

fn open_second_phase() -> EditSession {
    let mut session = open_session(&format!("{EMPTY_LEVEL}{BOSS}"));
    session.set_branch(Branch { phase_index: 1, ..Branch::default() });
    session
}

/// Drags the point at one of a path's own beats, and returns how far the path really moved there.
fn drag(session: &mut EditSession, table: &str, cursor: f64, beat: f64, by: DVec3) -> DVec3 {
    let path = path_of(session, table, cursor);
    let (point, mut edits) = path.point_at(&session.draft, beat);
    edits.extend(point.edits_to_move(&session.draft, by, SNAP));
    assert!(session.commit(&edits) && session.draft.is_valid, "{}", session.draft.report);
    path_of(session, table, cursor).position_at(beat) - path.position_at(beat)
}

#[test]
fn a_new_point_bends_a_flight_where_it_is_dragged_and_leaves_its_ends_alone() {
    let mut session =
        open_session(&format!("{EMPTY_LEVEL}enemy = [{{ beat = 16, kind = 'dart', hold = 8 }}]"));
    let before = path_of(&session, "enemy.0", 16.0);
    let movement = dvec3(3.0, 2.0, -5.0);
    assert!(drag(&mut session, "enemy.0", 16.0, 4.0, movement).abs_diff_eq(movement, 1e-9));
    let after = path_of(&session, "enemy.0", 16.0);
    for beat in [0.0, 8.0] {
        assert_eq!(after.position_at(beat), before.position_at(beat));
    }
}

#[test]
fn a_point_of_a_mirrored_copy_follows_the_pointer() {
    let mut session = open_session(&format!(
        "{EMPTY_LEVEL}[[enemy]]\nbeat = 8\nkind = 'dart'\nx = 4\npath = [{{ beat = 1, x = 1 }}]\n\
         repeat = {{ count = 2, every = 32, mirror = true }}"
    ));
    assert!(drag(&mut session, "enemy.0", 40.0, 1.0, DVec3::X).abs_diff_eq(DVec3::X, 1e-9));
    assert!(session.draft.text.contains("{ beat = 1, x = 0 }"), "{}", session.draft.text);
}

#[test]
fn a_keyframe_follows_the_pointer_in_any_lap_however_its_parent_has_turned() {
    let mut session = open_second_phase();
    assert!(drag(&mut session, "boss.part.hand", 84.0, 4.0, DVec3::Y).abs_diff_eq(DVec3::Y, 1e-9));
    assert!(session.draft.text.contains("{ beat = 4, x = 3 }"), "{}", session.draft.text);
}

#[test]
fn removing_the_last_point_removes_the_path() {
    let text = format!("{EMPTY_LEVEL}[[enemy]]\nbeat = 8\nkind = 'dart'\n");
    let mut session = open_session(&format!("{text}path = [{{ beat = 1, x = 1 }}]\n"));
    let point = path_of(&session, "enemy.0", 8.0).points(&session.draft).remove(0);
    session.commit(&[point.edit_to_remove(&session.draft)]);
    assert_eq!(*session.draft.text, text);
}

#[test]
fn a_scrubbed_phase_shows_its_parts_and_enemies_where_a_run_has_them() {
    const BEAT: f64 = 71.0;
    let session = open_second_phase();
    let now = moment_at(&session, BEAT);
    let shown =
        session.draft.instances.iter().filter_map(|it| it.hitbox(&session.draft.level, now));
    let shown: Vec<DVec3> = shown.map(|it| it.pose.center.extend(it.rigid_at_z.unwrap())).collect();

    let mut setup = setup_for_level(&session.draft.text);
    setup.start = StartPoint { beat: 63.0, boss_phase: 1, ..StartPoint::default() };
    let mut sim = Sim::new(setup);
    while sim.now().tick < now.tick {
        sim.step(Input::default());
    }
    let mut craft = sim.snapshot().entities;
    craft.retain(|it| matches!(it.kind, EntityKind::Part(_) | EntityKind::Enemy(_)));

    // The eye fell in the first phase, which leaves the arm, the hand and the dart.
    assert_eq!((shown.len(), craft.len()), (3, 3));
    for entity in craft {
        assert!(shown.iter().any(|it| it.abs_diff_eq(entity.position, 1e-6)), "{entity:?}");
    }
}

#[test]
fn a_flags_switch_chooses_the_fork_that_is_shown_and_is_not_an_edit() {
    let mut session = open_session(&format!(
        "{EMPTY_LEVEL}pickup = [{{ beat = 8, sets = 'key' }}]\n\
         obstacle = [{{ beat = 20, unless = 'key' }}, {{ beat = 24, when = 'key' }}]\n\
         bend = [{{ beat = 24, turn = 20, when = 'key' }}]"
    ));
    let shown = |session: &EditSession| {
        let draft = &session.draft;
        let mut obstacles = draft.instances.iter().filter(|it| it.kind == ObjectKind::Obstacle);
        let beat = obstacles.find(|it| it.is_on_branch).unwrap().placement.beat;
        (beat, draft.flown_level.bends.len())
    };
    assert_eq!(shown(&session), (20.0, 0));
    session.set_branch(Branch { flags: ["key".to_owned()].into(), ..Branch::default() });
    assert_eq!(shown(&session), (24.0, 1));
    assert!(!session.can_undo());
}

#[test]
fn duplicating_a_link_lengthens_its_chain_and_any_other_part_is_copied_beside_it() {
    let mut session = open_second_phase();
    for part in ["boss.part.hand", "boss.part.arm"] {
        session.commit(&actions::duplicate(&session.draft, &selection(&[part])));
        assert!(session.draft.is_valid, "{}", session.draft.report);
    }
    assert_eq!(session.draft.value(&path("boss.part.hand-2.parent")), "hand");
    assert_eq!(session.draft.number(&path("boss.part.arm-2"), "x"), Some(3.0));
}
