//! Tests of where the plan puts its lanes and bars, and of what a click on them picks.

use std::sync::Arc;

use egui_macroquad::egui::{Pos2, Rect, vec2};

use super::PlanLayout;
use super::lanes::LANES;
use crate::editor::tests::open_session;
use crate::editor::{Draft, ObjectKind, SpanEnd};
use crate::editor_ui::regions::EditRegion;

fn plan_of(objects: &str) -> (PlanLayout, Arc<Draft>) {
    let draft = open_session(&format!("name = 'Lanes'\nlength = 64\n{objects}")).draft;
    assert!(draft.is_valid, "{}", draft.report);
    let mut plan = PlanLayout::default();
    plan.rect = Rect::from_min_size(Pos2::ZERO, vec2(1000.0, 400.0));
    plan.lanes.fit_to(&draft);
    (plan, draft)
}

#[test]
fn every_kind_without_a_shape_has_exactly_one_lane() {
    for kind in ObjectKind::IN_ARRAYS.iter().chain(&[ObjectKind::Boss, ObjectKind::BossPhase]) {
        let lane_count = LANES.iter().filter(|lane| lane.kinds.contains(kind)).count();
        assert_eq!(lane_count, usize::from(!kind.has_shape()), "{kind:?}");
    }
}

#[test]
fn a_bar_covers_its_beats_and_a_mirrored_copy_is_labelled_as_it_turns() {
    let (plan, draft) = plan_of(
        "bend = [{ beat = 4, turn = 30, repeat = { count = 2, every = 4, mirror = true } }]",
    );
    let bars = plan.bars(&draft);
    let labels: Vec<String> = bars.iter().map(|bar| bar.label(&draft)).collect();
    assert_eq!(labels, ["turn 30", "turn -30"]);

    let rect = bars[1].rect;
    assert_eq!([rect.left(), rect.right()], [8.0, 12.0].map(|beat| plan.beat_to_x(beat)));
    assert_eq!(rect.top(), bars[0].rect.top(), "bars that only touch share a row");
    assert_eq!(bars[1].end_at(rect.left_center()), Some(SpanEnd::Start));
    assert_eq!(bars[1].end_at(rect.center()), None);
    assert_eq!(bars[1].end_at(rect.right_center()), Some(SpanEnd::End));

    let hits = plan.instances_at(&draft, rect.left_center() + vec2(1.0, 0.0));
    assert_eq!(hits.iter().map(|hit| hit.placement.beat).collect::<Vec<_>>(), [8.0]);
}

#[test]
fn overlapping_bars_get_rows_and_a_click_reaches_even_those_that_do_not_fit() {
    let (plan, draft) = plan_of(&"[[camera]]\nbeat = 4\nzoom = 1.1\n".repeat(5));
    let bars = plan.bars(&draft);
    assert_eq!(bars.len(), 5);
    assert!(
        bars[0].rect.bottom() < bars[1].rect.top() && bars[1].rect.bottom() < bars[2].rect.top()
    );
    for bar in &bars {
        assert!(plan.lanes_rect().contains_rect(bar.rect));
        let hits = plan.instances_at(&draft, bar.rect.center());
        assert!(hits.iter().any(|hit| hit.table == bar.instance.table));
    }
}

#[test]
fn a_hidden_lane_takes_no_room_and_no_clicks() {
    let (mut plan, draft) =
        plan_of("bend = [{ beat = 4, turn = 9 }]\ncue = [{ beat = 4, text = 'Hi' }]");
    let full_height = plan.lanes.height();
    let caught = |plan: &PlanLayout| -> Vec<ObjectKind> {
        plan.instances_in(&draft, plan.rect).iter().map(|instance| instance.kind).collect()
    };

    plan.lanes.is_hidden[0] = true;
    plan.lanes.fit_to(&draft);
    assert!(plan.lanes.height() < full_height);
    assert_eq!(caught(&plan), [ObjectKind::Cue]);

    plan.lanes.reveal(ObjectKind::Bend);
    plan.lanes.fit_to(&draft);
    assert_eq!(caught(&plan), [ObjectKind::Cue, ObjectKind::Bend]);
}
