//! Works out where everything is on the plan, and converts between its points and the level.

use std::ops::{Range, RangeInclusive};

use egui_macroquad::egui::{Pos2, Rect, Vec2, pos2, vec2};
use glam::{DVec2, DVec3, Vec2Swizzles, Vec3Swizzles};

use super::bars::LANE_NAME_WIDTH;
use super::lanes::Lanes;
use crate::content::CORRIDOR_HEIGHT;
use crate::editor::{Draft, ObjectInstance, ObjectKind, PointerPosition};
use crate::editor_ui::regions::{EditRegion, ResizeHandle};

const OVERVIEW_HEIGHT: f32 = 16.0;
const RULER_HEIGHT: f32 = 20.0;
const SONG_HEIGHT: f32 = 58.0;

/// The level's x at the top and at the bottom of the track area, when it is seen from above.
const TOP_VIEW_SPAN: [f64; 2] = [-17.0, 17.0];
/// The level's y at the top and at the bottom of the track area, when it is seen from the side.
const SIDE_VIEW_SPAN: [f64; 2] = [CORRIDOR_HEIGHT + 2.0, -2.0];

/// Nothing is drawn smaller than this, so that everything can be clicked.
const MIN_ICON_SIZE: f32 = 5.0;
const ENEMY_ICON_SIZE: f32 = 11.0;
const PICKUP_ICON_SIZE: f32 = 9.0;
/// A click may miss an object by this many points.
const CLICK_TOLERANCE: f32 = 2.0;
/// Handles stand this far outside an obstacle, so that a small one can still be grabbed.
const HANDLE_GAP: f32 = 6.0;
/// The depth handle stands this much further out, because most obstacles are thin.
const DEPTH_HANDLE_EXTRA_GAP: f32 = 3.0;
/// Objects this far off the left edge are still drawn, because their labels may reach into sight.
pub(super) const OFFSCREEN_MARGIN: f64 = 100.0;

/// The plan scrolls no further left than leaves this many points before beat 0.
const MARGIN_BEFORE_START: f64 = 24.0;
/// Seeking keeps the cursor within this part of the plan's width, so that what follows is in sight.
const CURSOR_FRACTION_RANGE: RangeInclusive<f64> = 0.05..=0.75;
const ZOOM_FACTOR_PER_NOTCH: f32 = 1.25;
const POINTS_PER_BEAT_RANGE: RangeInclusive<f64> = 2.0..=400.0;

/// The plan's place in the window, and how it is scrolled and zoomed. From the top it has the
/// overview, the ruler, the lanes of bars, the track area, and the song.
#[derive(Clone, Copy)]
pub struct PlanLayout {
    pub rect: Rect,
    /// Whether the vertical axis shows the level's y. Otherwise it shows x, as seen from above.
    pub is_side_view: bool,
    pub lanes: Lanes,
    /// Whether the level has a recording, whose waveform takes a strip.
    pub has_song: bool,
    /// The beat at the left edge.
    first_beat: f64,
    pub(super) points_per_beat: f64,
}

impl Default for PlanLayout {
    fn default() -> Self {
        Self {
            rect: Rect::ZERO,
            is_side_view: false,
            lanes: Lanes::default(),
            has_song: false,
            first_beat: -1.0,
            points_per_beat: 24.0,
        }
    }
}

impl PlanLayout {
    pub fn overview_rect(&self) -> Rect {
        self.strip(0.0, OVERVIEW_HEIGHT)
    }

    pub fn ruler_rect(&self) -> Rect {
        self.strip(OVERVIEW_HEIGHT, RULER_HEIGHT)
    }

    /// The area below the ruler that holds all of the lanes.
    pub(super) fn lanes_rect(&self) -> Rect {
        self.strip(OVERVIEW_HEIGHT + RULER_HEIGHT, self.lanes.height())
    }

    /// The area below the lanes, which shows the corridor and the objects that have a shape.
    pub(super) fn track_rect(&self) -> Rect {
        self.rect.with_min_y(self.lanes_rect().bottom()).with_max_y(self.song_rect().top())
    }

    /// The strip at the bottom that holds the waveform. It has no height if there is none.
    pub fn song_rect(&self) -> Rect {
        self.rect.with_min_y(self.rect.bottom() - self.song_height())
    }

    fn song_height(&self) -> f32 {
        if self.has_song { SONG_HEIGHT } else { 0.0 }
    }

    /// The height of the strips that only some levels have.
    pub(super) fn strips_height(&self) -> f32 {
        self.lanes.height() + self.song_height()
    }

    /// A strip across the whole plan that starts `offset` points below its top.
    fn strip(&self, offset: f32, height: f32) -> Rect {
        Rect::from_min_size(self.rect.min + vec2(0.0, offset), vec2(self.rect.width(), height))
    }

    pub fn beat_to_x(&self, beat: f64) -> f32 {
        self.rect.left() + ((beat - self.first_beat) * self.points_per_beat) as f32
    }

    pub fn x_to_beat(&self, x: f32) -> f64 {
        self.first_beat + f64::from(x - self.rect.left()) / self.points_per_beat
    }

    /// The beats from the left edge to the right. The first may be negative.
    pub(super) fn visible_beats(&self) -> Range<f64> {
        self.first_beat..self.x_to_beat(self.rect.right())
    }

    /// The level's coordinate on the vertical axis at the top and at the bottom of the track area.
    fn vertical_span(&self) -> [f64; 2] {
        if self.is_side_view { SIDE_VIEW_SPAN } else { TOP_VIEW_SPAN }
    }

    /// The part of the track area in which the centre of an icon can be without being cut off.
    fn icon_area(&self) -> Rect {
        self.track_rect().shrink(MIN_ICON_SIZE / 2.0)
    }

    /// The point for a beat and an (x, y) in the level. Anything beyond the top or the bottom of
    /// the track area is kept at its edge.
    pub(super) fn project(&self, beat: f64, position: DVec2) -> Pos2 {
        let coordinate = if self.is_side_view { position.y } else { position.x };
        let [top, bottom] = self.vertical_span();
        let fraction = ((coordinate - top) / (bottom - top)).clamp(0.0, 1.0) as f32;
        let area = self.icon_area();
        pos2(self.beat_to_x(beat), area.top() + area.height() * fraction)
    }

    /// The rectangle for a box in the level that has this centre, width and height.
    pub(super) fn box_rect(&self, center: DVec2, size: DVec2, beats: Range<f64>) -> Rect {
        let rect = Rect::from_two_pos(
            self.project(beats.start, center - size / 2.0),
            self.project(beats.end, center + size / 2.0),
        );
        Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(MIN_ICON_SIZE)))
    }

    /// The rectangle that an instance with a shape covers. Only obstacles are drawn to scale.
    pub(super) fn instance_rect(&self, instance: &ObjectInstance) -> Rect {
        let placement = &instance.placement;
        let icon_size = match instance.kind {
            ObjectKind::Obstacle => {
                let DVec2 { x: cos, y: sin } = DVec2::from_angle(placement.angle).abs();
                let rotated_size = instance.size.xy() * cos + instance.size.xy().yx() * sin;
                let beats = placement.beat..instance.end_beat;
                return self.box_rect(placement.position, rotated_size, beats);
            }
            ObjectKind::Enemy => ENEMY_ICON_SIZE,
            ObjectKind::Pickup => PICKUP_ICON_SIZE,
            _ => MIN_ICON_SIZE,
        };
        let center = self.project(placement.beat, placement.position);
        Rect::from_center_size(center, Vec2::splat(icon_size))
    }

    fn visible_instances<'a>(&self, draft: &'a Draft) -> impl Iterator<Item = &'a ObjectInstance> {
        let beats = self.visible_beats();
        let margin_beats = OFFSCREEN_MARGIN / self.points_per_beat;
        draft.instances.iter().filter(move |instance| {
            instance.start_beat <= beats.end && instance.end_beat >= beats.start - margin_beats
        })
    }

    /// The visible instances that have a shape. From the side, scenery is left out, because it
    /// would hide the corridor. A boss's parts have no one place on the track.
    pub(super) fn track_instances<'a>(
        &self,
        draft: &'a Draft,
    ) -> impl Iterator<Item = &'a ObjectInstance> {
        self.visible_instances(draft).filter(|instance| match instance.kind {
            ObjectKind::Scenery => !self.is_side_view,
            ObjectKind::BossPart => false,
            kind => kind.has_shape(),
        })
    }

    /// Every instance that can be clicked, with its rectangle.
    pub(super) fn clickable_rects<'a>(
        &self,
        draft: &'a Draft,
    ) -> impl Iterator<Item = (&'a ObjectInstance, Rect)> {
        let shapes =
            self.track_instances(draft).map(|instance| (instance, self.instance_rect(instance)));
        let uncovered = self.rect.with_max_x(self.rect.right() - LANE_NAME_WIDTH);
        let bars = self.bars(draft).into_iter();
        shapes.chain(bars.map(move |bar| (bar.instance, bar.rect.intersect(uncovered))))
    }

    /// Scrolls as little as possible to bring `beat`, and a stretch after it, into sight.
    pub fn scroll_to_show(&mut self, beat: f64) {
        let width_in_beats = self.visible_beats().end - self.first_beat;
        let earliest = beat - CURSOR_FRACTION_RANGE.end() * width_in_beats;
        let latest = beat - CURSOR_FRACTION_RANGE.start() * width_in_beats;
        self.set_first_beat(self.first_beat.max(earliest).min(latest));
    }

    /// Scrolls towards later beats by `points`, until `max_beat` is at the left edge.
    pub fn scroll(&mut self, points: f32, max_beat: f64) {
        let first_beat = self.first_beat + f64::from(points) / self.points_per_beat;
        self.set_first_beat(first_beat.min(max_beat));
    }

    fn set_first_beat(&mut self, beat: f64) {
        self.first_beat = beat.max(-MARGIN_BEFORE_START / self.points_per_beat);
    }

    /// Zooms in for positive `notches` of the wheel, and keeps the beat at `anchor_x` in place.
    pub fn zoom(&mut self, notches: f32, anchor_x: f32) {
        let anchor_beat = self.x_to_beat(anchor_x);
        let zoomed = self.points_per_beat * f64::from(ZOOM_FACTOR_PER_NOTCH.powf(notches));
        self.points_per_beat =
            zoomed.clamp(*POINTS_PER_BEAT_RANGE.start(), *POINTS_PER_BEAT_RANGE.end());
        self.scroll(self.beat_to_x(anchor_beat) - anchor_x, f64::MAX);
    }
}

impl EditRegion for PlanLayout {
    fn instances_at<'a>(&self, draft: &'a Draft, point: Pos2) -> Vec<&'a ObjectInstance> {
        let mut hits: Vec<_> = self
            .clickable_rects(draft)
            .filter(|(_, rect)| rect.expand(CLICK_TOLERANCE).contains(point))
            .collect();
        // A bar that touches its neighbour must not lose its own end to the tolerance.
        let is_bar = |instance: &ObjectInstance| !instance.kind.has_shape();
        if hits.iter().any(|(instance, rect)| is_bar(instance) && rect.contains(point)) {
            hits.retain(|(_, rect)| rect.contains(point));
        }
        // Within a kind the smallest comes first, because a larger one can be clicked elsewhere.
        hits.sort_by_key(|(it, rect)| (!it.is_on_branch, it.kind, rect.area() as u32));
        hits.into_iter().map(|(instance, _)| instance).collect()
    }

    fn instances_in<'a>(&self, draft: &'a Draft, selection_box: Rect) -> Vec<&'a ObjectInstance> {
        self.clickable_rects(draft)
            .filter(|(_, rect)| rect.intersects(selection_box))
            .map(|(instance, _)| instance)
            .collect()
    }

    fn unproject(
        &self,
        _: &Draft,
        point: Pos2,
        dragged: Option<&ObjectInstance>,
    ) -> Option<PointerPosition> {
        let area = self.icon_area();
        let [top, bottom] = self.vertical_span();
        let coordinate = top + (bottom - top) * f64::from((point.y - area.top()) / area.height());

        // A click in the lanes chooses only the beat of a new object.
        let is_placing_in_lanes = dragged.is_none() && point.y < area.top();
        let coordinate = (!is_placing_in_lanes).then_some(coordinate);

        let beat = self.x_to_beat(point.x);
        Some(if self.is_side_view {
            PointerPosition { x: None, y: coordinate, beat }
        } else {
            PointerPosition { x: coordinate, y: None, beat }
        })
    }

    fn resize_handles(&self, _: &Draft, obstacle: &ObjectInstance) -> Vec<ResizeHandle> {
        let rect = self.instance_rect(obstacle).expand(HANDLE_GAP);
        let handle = |position, sides| ResizeHandle { position, sides, angle: 0.0 };

        let depth_position = rect.right_center() + vec2(DEPTH_HANDLE_EXTRA_GAP, 0.0);
        let mut handles = vec![handle(depth_position, DVec3::Z)];
        // A rotated obstacle's width and height do not lie along the plan, so they get no handles.
        if obstacle.placement.angle == 0.0 {
            let down_the_plan = if self.is_side_view { DVec3::NEG_Y } else { DVec3::X };
            handles.push(handle(rect.center_top(), -down_the_plan));
            handles.push(handle(rect.center_bottom(), down_the_plan));
        }
        handles
    }
}
