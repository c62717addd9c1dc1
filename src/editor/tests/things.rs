//! Edits do to the level what they say.

use glam::{DVec3, dvec2, dvec3};

use super::*;
use crate::editor::actions::{self, Clip, Snap};
use crate::editor::{Edit, Kind, NEW_LEVEL_TEXT, Stamp, starter_boss};
use crate::sim::Moment;

const SNAP: Snap = Snap { units: 1.0, beats: 0.5 };

/// Where every copy of everything is, whatever table it came from.
fn layout(draft: &Draft) -> Vec<String> {
    assert!(draft.is_valid, "{}", draft.report);
    let copies = draft.pieces.iter().filter(|it| it.kind.is_solid());
    let line = |it: &crate::editor::Piece| {
        format!(
            "{:.4} {:?} {:.4} {:?}",
            it.spot.beat,
            it.kind,
            it.spot.position + 0.0,
            it.spot.team
        )
    };
    let mut lines: Vec<String> = copies.map(line).collect();
    lines.sort();
    lines
}

#[test]
fn moving_an_obstacle_of_any_stage_changes_only_that_value() {
    for text in built_in_levels() {
        let draft = session(&text).draft;
        let level = &draft.level;
        let count =
            level.obstacles.len() + level.enemies.len() + level.pickups.len() + level.scenery.len();
        assert_eq!(
            draft.pieces.iter().filter(|piece| piece.kind.is_solid()).count(),
            count,
            "{}",
            level.name
        );

        let outline = draft.outline.as_ref().unwrap();
        let tables: Selection = draft
            .pieces
            .iter()
            .filter(|it| it.kind == Kind::Obstacle)
            .map(|it| it.table.clone())
            .collect();
        for table in tables {
            let edits = actions::shift(&draft, &[table.clone()].into(), DVec3::Z * 1000.0);
            let (beat, edited) =
                (draft.number(&table, "beat").unwrap(), outline.edited(&edits).unwrap());
            let (before, rest) = text.split_at(outline.get(&table.key("beat")).unwrap().position());
            let after = rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
            assert_eq!(*edited.text, format!("{before}{}{after}", actions::tidy(beat + 1000.0)));
        }
    }
}

#[test]
fn a_whole_stage_made_into_a_pattern_is_the_same_level() {
    for text in built_in_levels() {
        let mut session = session(&text);
        let (before, all) = (layout(&session.draft), session.draft.things_in(&Path::default()));
        assert!(
            session.perform(
                &actions::make_pattern(&session.draft, &Selection::from_iter(all), "All of It")
                    .unwrap()
            )
        );
        assert_eq!(layout(&session.draft), before);
        assert_eq!(session.selection, selection(&["place.0"]));
        assert_eq!(session.draft.things_in(&Path::default()).len(), 1);
        assert!(actions::make_pattern(&session.draft, &session.selection, "all of it").is_err());
    }
}

#[test]
fn every_stamp_and_the_boss_make_a_level_with_no_warnings() {
    let mut session = session(NEW_LEVEL_TEXT);
    for (number, stamp) in (1..).zip(Stamp::all()) {
        let landing = stamp.landing(dvec3(f64::NAN, f64::NAN, f64::from(number) * 6.0 + 0.1), SNAP);
        assert!(session.perform(&stamp.edits(&session.draft, landing)));
        let piece = session.draft.pieces.iter().find(|piece| session.is_selected(piece)).unwrap();
        assert_eq!((piece.kind, piece.spot.beat), (stamp.kind, f64::from(number) * 6.0));
    }
    assert!(session.perform(&[Edit::Set(path("boss"), starter_boss())]));
    assert_eq!(session.draft.report.to_string(), "");
    assert_eq!(session.draft.level.length, 72.0);
}

#[test]
fn resizing_a_mirrored_copy_pulls_the_side_that_is_seen() {
    let pattern = "pattern.a.obstacle = [{ beat = 0, x = 5, y = 2, width = 4, height = 4 }]";
    let mut session =
        session(&format!("{TOP}{pattern}\nplace = [{{ pattern = 'a', beat = 8, mirror = true }}]"));
    let piece =
        session.draft.pieces.iter().find(|piece| piece.kind == Kind::Obstacle).unwrap().clone();
    session.perform(&actions::resize(
        &session.draft,
        &piece,
        0.0,
        dvec3(1.0, -1.0, 0.0),
        dvec3(2.2, -0.9, 0.0),
        SNAP,
    ));
    let obstacle = &session.draft.level.obstacles[0];
    assert_eq!(
        (obstacle.placement.position, obstacle.geometry.size),
        (dvec2(-4.0, 3.5), dvec3(6.0, 5.0, 1.0))
    );
}

#[test]
fn several_things_keep_their_spacing_when_moved_duplicated_and_pasted() {
    let mut session =
        session(&format!("{TOP}obstacle = [{{ beat = 4.25 }}]\nenemy = [{{ beat = 7 }}]"));
    let beats = |session: &Session| {
        Vec::from_iter(session.draft.pieces.iter().map(|piece| piece.spot.beat))
    };
    let both = selection(&["obstacle.0", "enemy.0"]);
    session.perform(&actions::shift(&session.draft, &both, DVec3::Z * -100.0));
    assert_eq!(beats(&session), [0.0, 2.75]);
    session.perform(&actions::duplicate(&session.draft, &both));
    assert_eq!(session.selection, selection(&["obstacle.1", "enemy.1"]));
    session.perform(&Clip::copy(&session.draft, &session.selection).paste(20.0));
    session.perform(&actions::delete(&both));
    assert_eq!(beats(&session), [5.0, 7.75, 20.0, 22.75]);
    assert!(session.selection.is_empty());
}

#[test]
fn a_drag_that_comes_back_leaves_no_trace() {
    let text = format!("{TOP}obstacle = [{{ beat = 8.0 }}]");
    let (mut session, one) = (session(&text), selection(&["obstacle.0"]));
    let base = session.draft.clone();
    for by in [DVec3::ONE, DVec3::splat(0.2)] {
        session
            .apply_to(&base, &actions::shift(&base, &one, SNAP.stride(dvec3(0.0, 0.0, 8.0), by)));
        assert_eq!(*session.draft.text == text, by.x < 1.0);
    }
    session.end_step();
    assert!(!session.can_undo());
}

#[test]
fn a_ray_passes_through_a_ring_and_meets_a_moving_thing_where_it_is() {
    let ring = "{ beat = 4, shape = 'ring', width = 10 }";
    let draft = session(&format!(
        "{TOP}obstacle = [{ring}, {{ beat = 6, slide = {{ x = 8, period = 4 }} }}]"
    ))
    .draft;
    let hits = |beat: f64, x: f64| {
        let now = Moment::at(&draft.level, draft.level.track.tick_at_beat(beat));
        let hit = |it: &crate::editor::Piece| {
            it.body(&draft.level, &draft.library, now)?.hit_by(dvec3(x, 5.0, -9.0), DVec3::Z, 1e-4)
        };
        Vec::from_iter(draft.pieces.iter().map(|piece| hit(piece).is_some()))
    };
    assert_eq!(
        [hits(2.0, 0.0), hits(3.0, 0.0), hits(3.0, 4.5), hits(3.0, 8.0)],
        [[false, true], [false, false], [true, false], [false, true]]
    );
}

#[test]
fn a_problem_leads_to_its_value_and_a_broken_level_can_still_be_edited() {
    let mut session =
        session(&format!("{TOP}Enemy = [{{ beat = 8 }}, {{ kind = 'дрон', beat = 9, y = 1e9 }}]"));
    let subjects =
        session.draft.report.errors().map(|error| session.draft.subject_of(error).unwrap());
    assert_eq!(Vec::from_iter(subjects), [path("enemy.1.kind"), path("enemy.1.y")]);
    assert_eq!(session.draft.pieces.len(), 2);
    assert!(session.perform(&actions::delete(&selection(&["enemy.1"]))) && session.draft.is_valid);

    session.replace("name = \"Unclosed".into());
    assert!(!session.perform(&[Edit::Set(path("bpm"), 90.into())]));
    assert_eq!((session.draft.level.enemies.len(), session.draft.report.errors().count()), (1, 1));
}
