//! Tests of the objects that last for a span of beats, such as bends and camera moves.

use glam::dvec3;

use super::*;
use crate::editor::{Clipboard, SnapGrid, SpanEnd, actions};

const SNAP: SnapGrid = SnapGrid { units: Some(1.0), beats: Some(0.5) };

fn session_with(objects: &str) -> EditSession {
    open_session(&format!("{EMPTY_LEVEL}{objects}"))
}

/// The first and the last beat of each instance of a table.
fn spans_of(session: &EditSession, table: &str) -> Vec<[f64; 2]> {
    let instances = session.draft.instances.iter().filter(|instance| instance.table == path(table));
    instances.map(|instance| [instance.placement.beat, instance.end_beat]).collect()
}

#[test]
fn copies_from_repeats_and_patterns_lead_back_to_their_table() {
    for (key, value) in [
        ("bend", "turn = 9"),
        ("camera", "y = 1"),
        ("terrain", "gap = 30"),
        ("speed_change", "speed = 50"),
    ] {
        let session = session_with(&format!(
            "pattern.a.{key} = [{{ beat = 1, over = 3, {value} }}]
            place = [{{ pattern = 'a', beat = 8, repeat = {{ count = 2, every = 10 }} }}]"
        ));
        assert_eq!(spans_of(&session, &format!("pattern.a.{key}.0")), [[9.0, 12.0], [19.0, 22.0]]);
        assert_eq!(spans_of(&session, "place.0"), [[8.0, 22.0]]);
        let instances = &session.draft.instances;
        assert!(instances.iter().all(|instance| *instance.top_level_table() == path("place.0")));
    }
}

#[test]
fn dragging_one_end_snaps_it_and_leaves_the_other_where_it_was() {
    let cases = [
        ("bend", SpanEnd::End, 2.2, [8.0, 14.0]),
        ("bend", SpanEnd::End, -99.0, [8.0, 8.5]),
        ("bend", SpanEnd::Start, 1.4, [9.5, 12.0]),
        ("bend", SpanEnd::Start, 99.0, [11.5, 12.0]),
        ("bend", SpanEnd::Start, -99.0, [0.0, 12.0]),
        ("cue", SpanEnd::End, -99.0, [8.0, 8.0]),
    ];
    for (key, end, beats, expected) in cases {
        let mut session = session_with(&format!("{key} = [{{ beat = 8 }}]"));
        let table = format!("{key}.0");
        session.commit(&actions::move_span_end(&session.draft, &path(&table), end, beats, SNAP));
        assert!(session.draft.is_valid, "{}", session.draft.report);
        assert_eq!(spans_of(&session, &table), [expected], "{end:?} by {beats}");
    }
}

#[test]
fn moving_a_camera_move_leaves_its_own_x_and_y_alone() {
    let mut session = session_with("camera = [{ beat = 8, x = 3 }]");
    let camera = selection(&["camera.0"]);
    session.commit(&actions::translate(&session.draft, &camera, dvec3(1.0, 1.0, 2.0)));
    assert!(session.draft.text.ends_with("[{ beat = 10, x = 3 }]"), "{}", session.draft.text);
}

#[test]
fn a_bend_is_duplicated_after_its_end_and_pasted_at_the_cursor() {
    let mut session = session_with("bend = [{ beat = 8, over = 6, turn = 20 }]");
    let bend = selection(&["bend.0"]);
    session.commit(&actions::duplicate(&session.draft, &bend));
    session.commit(&Clipboard::copy(&session.draft, &bend).paste(30.0));
    assert_eq!(spans_of(&session, "bend.1"), [[14.0, 20.0]]);
    assert_eq!(spans_of(&session, "bend.2"), [[30.0, 36.0]]);
}

#[test]
fn spans_keep_their_length_while_the_level_has_errors() {
    let session = session_with("bend = [{ beat = 8, over = 6 }, { beat = 20, trun = 9 }]");
    assert!(!session.draft.is_valid);
    assert_eq!(spans_of(&session, "bend.0"), [[8.0, 14.0]]);
    assert_eq!(spans_of(&session, "bend.1"), [[20.0, 24.0]]);
}
