//! Tests that placing, moving, resizing and picking objects have the intended effect on the level.

use glam::{DVec3, dvec2, dvec3};

use super::*;
use crate::editor::{
    Clipboard, Edit, NEW_LEVEL_TEXT, ObjectInstance, ObjectKind, ObjectTemplate, PointerPosition,
    SnapGrid, actions, boss_template, round_off_noise,
};
use crate::sim::Moment;

const SNAP: SnapGrid = SnapGrid { units: Some(1.0), beats: Some(0.5) };

fn instances_with_shape(draft: &Draft) -> impl Iterator<Item = &ObjectInstance> {
    draft.instances.iter().filter(|instance| instance.kind.has_shape())
}

fn obstacles(draft: &Draft) -> impl Iterator<Item = &ObjectInstance> {
    draft.instances.iter().filter(|instance| instance.kind == ObjectKind::Obstacle)
}

fn instance_beats(session: &EditSession) -> Vec<f64> {
    session.draft.instances.iter().map(|instance| instance.placement.beat).collect()
}

/// Describes where every instance is, in a way that does not depend on the tables that made them.
fn describe_layout(draft: &Draft) -> Vec<String> {
    assert!(draft.is_valid, "{}", draft.report);
    let describe = |ObjectInstance { kind, placement, .. }: &ObjectInstance| {
        // Adding zero turns -0 into 0, so that the two print alike.
        let position = placement.position + 0.0;
        format!("{:.4} {kind:?} {position:.4} {:?}", placement.beat, placement.team)
    };
    let mut lines: Vec<String> = instances_with_shape(draft).map(describe).collect();
    lines.sort();
    lines
}

#[test]
fn moving_any_built_in_obstacle_changes_only_its_beat_in_the_text() {
    const BEATS_MOVED: f64 = 1000.0;
    for text in built_in_level_texts() {
        let draft = open_session(&text).draft;
        let level = &draft.level;
        let part_count = level.boss.as_ref().map_or(0, |boss| boss.parts.len());
        let loaded_count = part_count
            + level.obstacles.len()
            + level.enemies.len()
            + level.pickups.len()
            + level.scenery.len();
        // The editor also shows the things of the boss's first phase, which those lists leave out.
        let own =
            instances_with_shape(&draft).filter(|it| it.top_level_table().key_at(1) != "phase");
        assert_eq!(own.count(), loaded_count, "{}", level.name);

        let tree = draft.tree.as_ref().unwrap();
        let tables: Selection = obstacles(&draft).map(|obstacle| obstacle.table.clone()).collect();
        for table in tables {
            let edits = actions::translate(&draft, &[table.clone()].into(), DVec3::Z * BEATS_MOVED);
            let edited = tree.with_edits(&edits).unwrap();

            let new_beat = round_off_noise(draft.number(&table, "beat").unwrap() + BEATS_MOVED);
            let (before, from_beat) = text.split_at(tree.get(&table.key("beat")).unwrap().offset());
            let after = from_beat.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
            assert_eq!(*edited.text, format!("{before}{new_beat}{after}"));
        }
    }
}

#[test]
fn making_a_whole_level_into_a_pattern_keeps_its_layout() {
    for text in built_in_level_texts() {
        let mut session = open_session(&text);
        let original_layout = describe_layout(&session.draft);
        let everything = Selection::from_iter(session.draft.objects_in(&TomlPath::root()));

        let edits = actions::make_pattern(&session.draft, &everything, "All of It").unwrap();
        assert!(session.commit(&edits));
        assert_eq!(describe_layout(&session.draft), original_layout);
        assert_eq!(session.selection, selection(&["place.0"]));
        assert_eq!(session.draft.objects_in(&TomlPath::root()).len(), 1);

        // The name is taken, whatever its letter case.
        assert!(actions::make_pattern(&session.draft, &session.selection, "all of it").is_err());
    }
}

#[test]
fn every_template_and_the_boss_can_be_placed_without_a_warning() {
    let mut session = open_session(NEW_LEVEL_TEXT);
    for (number, template) in (1..).zip(ObjectTemplate::built_in()) {
        let beat = f64::from(number) * 6.0;
        let slightly_off_grid = PointerPosition { x: None, y: None, beat: beat + 0.1 };
        let center = template.center_for(slightly_off_grid, SNAP);
        assert!(session.commit(&template.edits_to_place(&session.draft, center)));

        let placed = session.first_selected_instance().unwrap();
        assert_eq!(placed.kind, template.kind);
        assert_eq!(placed.placement.beat, beat);
    }
    assert!(session.commit(&[Edit::Set(path("boss"), boss_template())]));
    assert_eq!(session.draft.report.to_string(), "");
    // The last objects were placed past the new level's end, which lengthened it.
    assert_eq!(session.draft.level.length, 96.0);
}

#[test]
fn resizing_a_mirrored_instance_moves_the_sides_that_are_dragged() {
    let pattern = "pattern.a.obstacle = [{ beat = 0, x = 5, y = 2, width = 4, height = 4 }]";
    let place = "place = [{ pattern = 'a', beat = 8, mirror = true }]";
    let mut session = open_session(&format!("{EMPTY_LEVEL}{pattern}\n{place}"));

    let instance = obstacles(&session.draft).next().unwrap();
    let right_and_bottom = dvec3(1.0, -1.0, 0.0);
    let drag = dvec3(2.2, -0.9, 0.0);
    let edits = actions::resize(&session.draft, instance, 0.0, right_and_bottom, drag, SNAP);
    session.commit(&edits);

    let obstacle = &session.draft.level.obstacles[0];
    assert_eq!(obstacle.placement.position, dvec2(-4.0, 3.5));
    assert_eq!(obstacle.geometry.size, dvec3(6.0, 5.0, 1.0));
}

#[test]
fn objects_keep_their_spacing_when_moved_duplicated_and_pasted() {
    let objects = "obstacle = [{ beat = 4.25 }]\nenemy = [{ beat = 7 }]";
    let mut session = open_session(&format!("{EMPTY_LEVEL}{objects}"));
    let originals = selection(&["obstacle.0", "enemy.0"]);

    session.commit(&actions::translate(&session.draft, &originals, DVec3::Z * -100.0));
    assert_eq!(instance_beats(&session), [0.0, 2.75]);

    session.commit(&actions::duplicate(&session.draft, &originals));
    assert_eq!(session.selection, selection(&["obstacle.1", "enemy.1"]));

    session.commit(&Clipboard::copy(&session.draft, &session.selection).paste(20.0));
    session.commit(&actions::delete(&originals));
    assert_eq!(instance_beats(&session), [5.0, 7.75, 20.0, 22.75]);
    assert!(session.selection.is_empty());
}

#[test]
fn dragging_an_object_back_restores_the_text_and_makes_no_undo_step() {
    let text = format!("{EMPTY_LEVEL}obstacle = [{{ beat = 8.0 }}]");
    let mut session = open_session(&text);
    let before_drag = session.draft.clone();
    let edits_for_drag = |delta: DVec3| {
        let snapped = SNAP.snap_delta(dvec3(0.0, 0.0, 8.0), delta);
        actions::translate(&before_drag, &selection(&["obstacle.0"]), snapped)
    };

    session.apply_to(&before_drag, &edits_for_drag(DVec3::ONE));
    assert_ne!(*session.draft.text, text);

    // This is less than half a step of the grid from where the drag began.
    session.apply_to(&before_drag, &edits_for_drag(DVec3::splat(0.2)));
    assert_eq!(*session.draft.text, text);
    session.end_undo_step();
    assert!(!session.can_undo());
}

#[test]
fn a_ray_passes_through_a_ring_and_hits_a_moving_obstacle_where_it_is_now() {
    let ring = "{ beat = 4, shape = 'ring', width = 10 }";
    let slider = "{ beat = 6, slide = { x = 8, period = 4 } }";
    let draft = open_session(&format!("{EMPTY_LEVEL}obstacle = [{ring}, {slider}]")).draft;

    // Casts a ray straight down the track, and says whether it hits the ring and the slider.
    let hits = |beat: f64, x: f64| -> Vec<bool> {
        let now = Moment::at(&draft.level, draft.level.track.tick_at_beat(beat));
        let is_hit = |instance: &ObjectInstance| {
            let hitbox = instance.hitbox(&draft.level, now);
            hitbox.and_then(|hitbox| hitbox.raycast(dvec3(x, 5.0, -9.0), DVec3::Z, 1e-4)).is_some()
        };
        draft.instances.iter().map(is_hit).collect()
    };
    assert_eq!(hits(2.0, 0.0), [false, true]);
    assert_eq!(hits(3.0, 0.0), [false, false]);
    assert_eq!(hits(3.0, 4.5), [true, false]);
    assert_eq!(hits(3.0, 8.0), [false, true]);
}

#[test]
fn errors_point_to_their_values_and_an_invalid_level_can_still_be_edited() {
    let enemies = "Enemy = [{ beat = 8 }, { kind = 'дрон', beat = 9, y = 1e9 }]";
    let mut session = open_session(&format!("{EMPTY_LEVEL}{enemies}"));
    let draft = session.draft.clone();
    let error_paths: Vec<TomlPath> =
        draft.report.errors().map(|error| draft.path_of_problem(error).unwrap()).collect();
    assert_eq!(error_paths, [path("enemy.1.kind"), path("enemy.1.y")]);
    assert_eq!(draft.instances.len(), 2);

    assert!(session.commit(&actions::delete(&selection(&["enemy.1"]))));
    assert!(session.draft.is_valid);

    // Text that is not even TOML cannot be edited, and the last level that loaded is kept.
    session.replace_text("name = \"Unclosed".into());
    assert!(!session.commit(&[Edit::Set(path("bpm"), 90.into())]));
    assert_eq!(session.draft.level.enemies.len(), 1);
    assert_eq!(session.draft.report.errors().count(), 1);
}
