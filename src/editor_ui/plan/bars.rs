//! Lays out and labels the bars in the plan's lanes, which stand for objects without a shape.

use std::collections::HashMap;

use egui_macroquad::egui::{Pos2, Rangef, Rect};
use serde_json::Value as Json;

use super::lanes::{LANES, Lane, ROW_HEIGHT, Slot};
use super::layout::{OFFSCREEN_MARGIN, PlanLayout};
use crate::editor::{Draft, ObjectInstance, ObjectKind, SpanEnd, phase_of};

/// The lanes' names take this many points at the right of the plan, and no bar is clicked there.
pub const LANE_NAME_WIDTH: f32 = 58.0;
/// No bar is narrower than this, so that each can be clicked.
const MIN_BAR_WIDTH: f32 = 7.0;
/// An object with no length, such as a checkpoint, has a bar this wide if there is room for it.
const MARKER_WIDTH: f32 = 68.0;
/// The space below each bar, which parts it from the next row.
const ROW_GAP: f32 = 1.0;
/// This many points at each end of a bar stretch it, but never more than the share below, so that
/// a short bar can still be moved.
const END_GRIP_WIDTH: f32 = 6.0;
const MAX_END_GRIP_SHARE: f32 = 0.25;

/// The keys whose sign is reversed in a mirrored copy.
const MIRRORED_KEYS: [&str; 4] = ["turn", "roll", "orbit", "x"];

/// The picture of one instance in a lane, from its beat to its end.
pub struct Bar<'a> {
    pub instance: &'a ObjectInstance,
    pub lane: &'static Lane,
    pub rect: Rect,
    /// The label may run on past a short bar as far as this x, where the next in its row starts.
    pub label_right: f32,
}

impl Bar<'_> {
    /// The end of the bar that `point` is on, if it is on one.
    pub fn end_at(&self, point: Pos2) -> Option<SpanEnd> {
        let grip_width = END_GRIP_WIDTH.min(self.rect.width() * MAX_END_GRIP_SHARE);
        // An object with no length has no start to pull in, so its left end moves it.
        let has_length = self.instance.end_beat > self.instance.placement.beat;
        if point.x >= self.rect.right() - grip_width {
            Some(SpanEnd::End)
        } else if has_length && point.x <= self.rect.left() + grip_width {
            Some(SpanEnd::Start)
        } else {
            None
        }
    }

    /// The most telling values in the object's table, or else its kind.
    pub fn label(&self, draft: &Draft) -> String {
        let ObjectInstance { kind, table, placement, .. } = self.instance;
        let describe = |&key: &&str| match draft.value(&table.key(key)) {
            Json::String(text) => Some(text),
            value => {
                let sign = if MIRRORED_KEYS.contains(&key) { placement.mirror_sign() } else { 1.0 };
                let number = value.as_f64().filter(|&number| number != 0.0)?;
                Some(format!("{key} {}", number * sign))
            }
        };
        let values: Vec<String> = self.lane.label_keys.iter().filter_map(describe).collect();
        let label =
            if values.is_empty() { kind.key().replace('_', " ") } else { values.join(", ") };

        if let Some(phase_index) = phase_of(table).filter(|_| *kind == ObjectKind::BossPhase) {
            return format!("phase {}  {}", phase_index + 1, values.join(", "));
        }

        // One bar covers all the repeats of a placed pattern.
        let count = draft.value(&table.key("repeat").key("count")).as_f64();
        match count.filter(|&count| count > 1.0 && *kind == ObjectKind::PlacedPattern) {
            Some(count) => format!("{label} × {count}"),
            None => label,
        }
    }
}

impl PlanLayout {
    /// The rectangle of the lane with this index in [`LANES`], or `None` if it is not shown.
    pub(super) fn lane_rect(&self, lane: usize) -> Option<Rect> {
        let top = self.lanes_rect().top();
        let Rangef { min, max } = self.lanes.extent(lane)?;
        Some(Rect::from_x_y_ranges(self.rect.x_range(), top + min..=top + max))
    }

    /// Lays out the bars that are in sight, in order of beat.
    pub fn bars<'a>(&self, draft: &'a Draft) -> Vec<Bar<'a>> {
        let left_limit = self.rect.left() - OFFSCREEN_MARGIN as f32;
        let right_limit = self.rect.right() - LANE_NAME_WIDTH;

        let mut bars: Vec<Bar<'a>> = Vec::new();
        let mut last_in_row = HashMap::new();
        for Slot { instance, lane, row } in self.lanes.slots(draft) {
            let left = self.beat_to_x(instance.placement.beat);
            let end = self.beat_to_x(instance.end_beat);
            if left > right_limit {
                break;
            }
            let Some(lane_rect) = self.lane_rect(lane).filter(|_| end >= left_limit) else {
                continue;
            };
            if let Some(previous) = last_in_row.insert((lane, row), bars.len()) {
                make_way(&mut bars[previous], left);
            }

            let width = if end > left { (end - left).max(MIN_BAR_WIDTH) } else { MARKER_WIDTH };
            let top = lane_rect.top() + row as f32 * ROW_HEIGHT;
            let rect = Rect::from_x_y_ranges(left..=left + width, top..=top + ROW_HEIGHT - ROW_GAP);
            bars.push(Bar { instance, lane: &LANES[lane], rect, label_right: right_limit });
        }
        bars
    }
}

/// Cuts a bar's label short where the next bar in its row starts. A marker, whose width means
/// nothing, is cut short too.
fn make_way(bar: &mut Bar<'_>, next_left: f32) {
    bar.label_right = next_left;
    if bar.instance.end_beat <= bar.instance.placement.beat {
        let right = bar.rect.right().min(next_left);
        bar.rect.set_right(right.max(bar.rect.left() + MIN_BAR_WIDTH));
    }
}
