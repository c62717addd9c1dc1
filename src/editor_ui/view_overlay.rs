//! Draws over the 3D view: the corridor at the cursor, the solver's route, outlines and hints.

use egui_macroquad::egui::{Align2, Color32, FontId, Painter, Pos2, Stroke, Ui, Vec2, vec2};
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::Editor;
use super::painting::{BODY_FONT, draw_label, draw_stuck_marker, team_color};
use super::regions::{EditRegion, Region};
use super::view_projection::ViewProjection;
use crate::content::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT};
use crate::editor::{Hitbox, ObjectKind, is_inside_pattern};
use crate::screens::panels::{ERROR, ICE, MUTED, NIGHT, PINK, TEXT, game_font};

/// The route fades out over this many ticks ahead of the ship.
const ROUTE_LENGTH_TICKS: usize = 210;
/// Each straight segment of the route spans this many ticks.
const ROUTE_SEGMENT_TICKS: usize = 3;
/// The marker of where the solver is stuck stays until it is this many ticks behind the ship.
const STUCK_MARKER_LINGER_TICKS: usize = 6;
/// The radius of the dot that stands for the ship in the free camera.
const SHIP_DOT_RADIUS: f32 = 4.0;

const MAX_SELECTION_OUTLINES: usize = 300;
/// The depth of the box that previews a new object, in world units.
const PREVIEW_DEPTH: f64 = 2.0;
/// The spacing of the grid across the corridor, in world units.
const GRID_SPACING: usize = 2;

/// Where a cue's text is, from the middle of the view's top edge.
const CUE_TEXT_OFFSET: Vec2 = vec2(0.0, 16.0);
/// Where the hint is, from the view's bottom left corner.
const HINT_OFFSET: Vec2 = vec2(16.0, -12.0);

/// Draws lines between positions that are given as (x, y, distance ahead of the ship).
struct WireframePainter<'a> {
    painter: &'a Painter,
    projection: ViewProjection,
}

impl WireframePainter<'_> {
    /// Draws a line that follows the track's bends.
    fn line(&self, from: DVec3, to: DVec3, stroke: Stroke) {
        self.segments(self.projection.project_line(from, to, None), stroke);
    }

    fn segments(&self, segments: Vec<[Pos2; 2]>, stroke: Stroke) {
        for segment in segments {
            self.painter.line_segment(segment, stroke);
        }
    }

    /// Draws a hitbox's bounding box, with its near face in `stroke` and its other edges fainter.
    fn bounding_box(&self, hitbox: &Hitbox, stroke: Stroke) {
        let faint = Stroke::new(1.0, stroke.color.gamma_multiply(0.5));
        let near = |corner: DVec2| hitbox.point(corner.extend(0.0));
        let far = |corner: DVec2| hitbox.point(corner.extend(1.0));
        let edge = |from: DVec3, to: DVec3, stroke: Stroke| {
            self.segments(self.projection.project_line(from, to, hitbox.rigid_at_z), stroke);
        };

        let corners = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
        for (index, corner) in corners.into_iter().enumerate() {
            let next_corner = corners[(index + 1) % corners.len()];
            edge(near(corner), near(next_corner), stroke);
            edge(far(corner), far(next_corner), faint);
            edge(near(corner), far(corner), faint);
        }
    }

    /// Draws the corridor's cross-section at distance `z` ahead, with or without a grid inside it.
    fn corridor(&self, z: f64, stroke: Stroke, has_grid: bool) {
        let grid_stroke = Stroke::new(1.0, stroke.color.gamma_multiply(0.3));
        let draw = |from: DVec3, to: DVec3, is_border: bool| {
            if is_border {
                self.line(from, to, stroke);
            } else if has_grid {
                self.line(from, to, grid_stroke);
            }
        };
        let grid_lines =
            |min: f64, max: f64| (min as i32..=max as i32).step_by(GRID_SPACING).map(f64::from);

        for x in grid_lines(-CORRIDOR_HALF_WIDTH, CORRIDOR_HALF_WIDTH) {
            let is_border = x.abs() == CORRIDOR_HALF_WIDTH;
            draw(dvec3(x, 0.0, z), dvec3(x, CORRIDOR_HEIGHT, z), is_border);
        }
        for y in grid_lines(0.0, CORRIDOR_HEIGHT) {
            let is_border = y == 0.0 || y == CORRIDOR_HEIGHT;
            draw(dvec3(-CORRIDOR_HALF_WIDTH, y, z), dvec3(CORRIDOR_HALF_WIDTH, y, z), is_border);
        }
    }
}

impl Editor {
    pub(super) fn draw_view_overlay(&self, ui: &Ui) {
        let draft = &self.session.draft;
        let painter = &ui.painter_at(self.viewport.rect);
        let projection = self.view_projection();
        let wireframe = WireframePainter { painter, projection };

        if !draft.is_valid {
            self.draw_invalid_level_notice(painter);
        }

        let is_placing = self.active_template.is_some();
        if self.viewport.uses_free_camera || is_placing {
            let z = wireframe.projection.distance_ahead(draft, self.cursor_beat);
            let has_grid = is_placing || self.pointer.is_dragging();
            wireframe.corridor(z, Stroke::new(1.0, TEXT.gamma_multiply(0.55)), has_grid);
        }

        self.draw_route_in_view(&wireframe);
        if !is_placing && self.is_hovering(ui, Region::View) {
            self.outline_hovered_object(&wireframe);
        }
        self.outline_selection(&wireframe);
        self.draw_selected_paths(ui, painter);
        self.draw_template_preview_in_view(ui, &wireframe);
        self.draw_mouse_feedback(ui, painter, Region::View);
        self.draw_cue_text(painter);
        self.draw_status_or_hint(painter);
    }

    /// Dims the view, which still shows the last level that loaded, and says why.
    fn draw_invalid_level_notice(&self, painter: &Painter) {
        let rect = self.viewport.rect;
        painter.rect_filled(rect, 0.0, NIGHT.gamma_multiply(0.55));
        let notice = "The level has errors. The picture waits until they are put right.";
        let font = FontId::proportional(15.0);
        draw_label(painter, rect.center(), Align2::CENTER_CENTER, notice, font, ERROR);
    }

    fn outline_hovered_object(&self, wireframe: &WireframePainter<'_>) {
        let draft = &self.session.draft;
        let hits = wireframe.projection.instances_at(draft, self.pointer.position);
        let Some(hovered) = hits.first() else { return };
        if let Some(hitbox) = wireframe.projection.hitbox(draft, hovered) {
            wireframe.bounding_box(&hitbox, Stroke::new(1.0, TEXT.gamma_multiply(0.6)));
        }
    }

    fn outline_selection(&self, wireframe: &WireframePainter<'_>) {
        let draft = &self.session.draft;
        let hitboxes = draft.instances.iter().filter_map(|instance| {
            let hitbox = wireframe.projection.hitbox(draft, instance)?;
            self.session.is_selected(instance).then_some(hitbox)
        });
        for hitbox in hitboxes.take(MAX_SELECTION_OUTLINES) {
            wireframe.bounding_box(&hitbox, Stroke::new(1.5, Color32::WHITE));
        }
    }

    /// Outlines the object that a click would place. One with no shape is shown as the corridor.
    fn draw_template_preview_in_view(&self, ui: &Ui, wireframe: &WireframePainter<'_>) {
        let Some((template, center)) = self.template_preview(ui, Region::View) else { return };
        let z = wireframe.projection.distance_ahead(&self.session.draft, center.z);
        let stroke = Stroke::new(2.0, PINK);
        if template.kind.has_shape() {
            let hitbox = Hitbox::cuboid(center.xy(), template.size().extend(PREVIEW_DEPTH), z);
            wireframe.bounding_box(&hitbox, stroke);
        } else {
            wireframe.corridor(z, stroke, false);
        }
    }

    /// Draws the solver's route from the cursor onwards, in the colour of the ship's team.
    fn draw_route_in_view(&self, wireframe: &WireframePainter<'_>) {
        let Some(route) = &self.solver.last_route else { return };
        let WireframePainter { painter, projection } = wireframe;
        let draft = &self.session.draft;
        let opacity = self.route_opacity();

        let position_at = |tick: usize| {
            let z = projection.distance_ahead(draft, draft.level.track.beat_at_tick(tick as u32));
            Some(route.points.get(tick)?.position.extend(z))
        };
        let window_point_at = |tick: usize| projection.project(position_at(tick)?);
        let color_at = |tick: usize| team_color(route.points[tick].team);

        // The flight camera shows the ship itself, and so needs no dot for it.
        let shown_tick = projection.now.tick as usize;
        let cursor_tick = shown_tick + 1;
        if let Some(ship) = window_point_at(cursor_tick).filter(|_| self.viewport.uses_free_camera)
        {
            let color = color_at(cursor_tick).gamma_multiply(opacity);
            painter.circle_filled(ship, SHIP_DOT_RADIUS, color);
        }

        for ticks_ahead in (1..ROUTE_LENGTH_TICKS).step_by(ROUTE_SEGMENT_TICKS) {
            let tick = shown_tick + ticks_ahead;
            let Some(from) = position_at(tick) else { break };
            let Some(to) = position_at(tick + ROUTE_SEGMENT_TICKS) else { break };
            let fade = 1.0 - ticks_ahead as f32 / ROUTE_LENGTH_TICKS as f32;
            let color = color_at(tick).gamma_multiply(opacity * fade);
            wireframe.line(from, to, Stroke::new(2.0, color));
        }

        let last_tick = route.points.len() - 1;
        let nearby_ticks =
            shown_tick.saturating_sub(STUCK_MARKER_LINGER_TICKS)..shown_tick + ROUTE_LENGTH_TICKS;
        let is_stuck_nearby = route.stuck_beat.is_some() && nearby_ticks.contains(&last_tick);
        if let Some(point) = window_point_at(last_tick).filter(|_| is_stuck_nearby) {
            draw_stuck_marker(painter, point, opacity);
        }
    }

    /// Shows the text of the latest cue, if a player would still be seeing it at the cursor.
    fn draw_cue_text(&self, painter: &Painter) {
        let cues = self.session.draft.flown_level.cues.iter();
        let latest = cues
            .take_while(|cue| cue.placement.beat <= self.cursor_beat)
            .filter_map(|cue| Some((cue.text.as_ref()?, cue.placement.beat + cue.duration_beats)))
            .last();
        let Some((text, end_beat)) = latest else { return };
        if self.cursor_beat <= end_beat {
            let position = self.viewport.rect.center_top() + CUE_TEXT_OFFSET;
            let text = text.to_uppercase();
            draw_label(painter, position, Align2::CENTER_TOP, &text, game_font(14.0), TEXT);
        }
    }

    fn draw_status_or_hint(&self, painter: &Painter) {
        let (text, color) = match &self.status_message {
            Some(message) => (message.text.clone(), ICE),
            None => (self.hint(), MUTED),
        };
        let position = self.viewport.rect.left_bottom() + HINT_OFFSET;
        draw_label(painter, position, Align2::LEFT_BOTTOM, &text, BODY_FONT, color);
    }

    /// A line of advice on what the designer can do next.
    fn hint(&self) -> String {
        if let Some(template) = &self.active_template {
            return format!(
                "{}: click on the plan, or in the frame. Hold Shift for several. Esc puts it back.",
                template.name
            );
        }

        let instances = &self.session.draft.instances;
        let hint = match self.session.selection.first() {
            _ if self.session.first_selected_instance().is_some_and(|it| !it.is_on_branch) => {
                "This is on another fork. The switches above the view choose which one is shown."
            }
            _ if !self.selected_paths().is_empty() => {
                "Drag a point, with Shift for depth. P or a drag on the curve adds one, and a \
                 right click removes it."
            }
            Some(table) if is_inside_pattern(table) => {
                "This is inside a pattern: every copy of the pattern changes."
            }
            Some(table) if self.session.draft.duration(table).is_some() => {
                "Drag its bar along the plan, or an end to stretch it. Its keys are on the right."
            }
            Some(table)
                if ObjectKind::from_path(table).is_some_and(|kind| !kind.has_position()) =>
            {
                "Drag its label along the plan. Its keys are on the right."
            }
            Some(_) => {
                "Drag it here or on the plan. T swaps ice and ember, Ctrl+D duplicates it and \
                 Delete removes it."
            }
            None if instances.iter().all(|instance| instance.kind == ObjectKind::Scenery) => {
                "Choose something on the left, then click on the plan below to place it."
            }
            None => {
                "Click to select. The wheel moves along the track, and the right button turns the \
                 camera."
            }
        };
        hint.to_owned()
    }
}
