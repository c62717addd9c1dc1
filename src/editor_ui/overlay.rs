//! What is drawn over the view: the cursor's frame, the route, the selection, and a line of advice.

use egui_macroquad::egui::{
    self, Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, vec2,
};
use glam::{DVec3, Vec3Swizzles, dvec3};

use super::Editor;
use super::gestures::{Surface, Zone};
use super::sight::Sight;
use crate::content::format::Team;
use crate::content::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT};
use crate::editor::{Body, Kind};
use crate::screens::panels::{EMBER, ERROR, ICE, MUTED, NIGHT, PINK, TEXT, game_font};

/// The route is drawn this many ticks ahead.
const ROUTE_TICKS: usize = 210;
const MOST_BOXES: usize = 300;

pub fn team_color(team: Team) -> Color32 {
    match team {
        Team::Ice => ICE,
        Team::Ember => EMBER,
        Team::Neutral => Color32::from_rgb(186, 104, 255),
    }
}

struct Pen<'a> {
    painter: &'a Painter,
    sight: Sight,
}

impl Pen<'_> {
    fn line(&self, from: DVec3, to: DVec3, stroke: Stroke) {
        if let (Some(from), Some(to)) = (self.sight.project(from), self.sight.project(to)) {
            self.painter.line_segment([from, to], stroke);
        }
    }

    fn cage(&self, body: &Body, stroke: Stroke) {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)];
        let faint = Stroke::new(1.0, stroke.color.gamma_multiply(0.5));
        for pair in corners.windows(2) {
            let [from, to] =
                [pair[0], pair[1]].map(|(x, y)| [0.0, 1.0].map(|z| body.point(dvec3(x, y, z))));
            self.line(from[0], to[0], stroke);
            self.line(from[1], to[1], faint);
            self.line(from[0], from[1], faint);
        }
    }

    /// The corridor's cross-section, `ahead` of the ship, with a line every two units if it `is_ruled`.
    fn corridor(&self, ahead: f64, stroke: Stroke, is_ruled: bool) {
        let (side, top, rule) = (
            CORRIDOR_HALF_WIDTH,
            CORRIDOR_HEIGHT,
            Stroke::new(1.0, stroke.color.gamma_multiply(0.3)),
        );
        for x in (-side as i32..=side as i32)
            .step_by(2)
            .map(f64::from)
            .filter(|x| is_ruled || x.abs() == side)
        {
            self.line(
                dvec3(x, 0.0, ahead),
                dvec3(x, top, ahead),
                if x.abs() == side { stroke } else { rule },
            );
        }
        for y in (0..=top as i32).step_by(2).map(f64::from).filter(|y| is_ruled || y % top == 0.0) {
            self.line(
                dvec3(-side, y, ahead),
                dvec3(side, y, ahead),
                if y % top == 0.0 { stroke } else { rule },
            );
        }
    }
}

/// Text on a dark plate.
pub fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: &str, font: FontId, color: Color32) {
    let galley = painter.layout(text.to_owned(), font, color, painter.clip_rect().width() - 40.0);
    let rect = anchor.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(8.0, 4.0)), 4.0, NIGHT.gamma_multiply(0.82));
    painter.galley(rect.min, galley, color);
}

impl Editor {
    pub(super) fn draw_overlay(&self, ui: &Ui) {
        let (draft, rect) = (&*self.session.draft, self.viewport.rect);
        let pen = Pen {
            painter: &ui.painter_at(rect),
            sight: self.viewport.sight(&draft.level, self.cursor),
        };
        let (sight, painter) = (pen.sight, pen.painter);
        if !draft.is_valid {
            painter.rect_filled(rect, 0.0, NIGHT.gamma_multiply(0.55));
            let warning = "The level has errors. The picture waits until they are put right.";
            tag(
                painter,
                rect.center(),
                Align2::CENTER_CENTER,
                warning,
                FontId::proportional(15.0),
                ERROR,
            );
        }
        if self.viewport.is_free || self.stamp.is_some() {
            let is_ruled = self.stamp.is_some() || self.pointer.is_dragging();
            pen.corridor(
                sight.ahead(draft, self.cursor),
                Stroke::new(1.0, TEXT.gamma_multiply(0.55)),
                is_ruled,
            );
        }
        self.draw_route(&pen);

        let is_pointing =
            self.zone_at(self.pointer.at) == Some(Zone::View) && self.is_pointer_free(ui);
        let hovered = (is_pointing && self.stamp.is_none())
            .then(|| sight.hits(draft, self.pointer.at).first().copied());
        if let Some(body) = hovered.flatten().and_then(|piece| sight.body(draft, piece)) {
            pen.cage(&body, Stroke::new(1.0, TEXT.gamma_multiply(0.6)));
        }
        let selected =
            draft.pieces.iter().filter_map(|piece| Some((piece, sight.body(draft, piece)?)));
        for (_, body) in
            selected.filter(|(piece, _)| self.session.is_selected(piece)).take(MOST_BOXES)
        {
            pen.cage(&body, Stroke::new(1.5, Color32::WHITE));
        }
        if let Some((stamp, landing)) = self
            .stamp
            .as_ref()
            .zip(self.landing(Zone::View, self.pointer.at).filter(|_| is_pointing))
        {
            let ahead = sight.ahead(draft, landing.z);
            match stamp.kind.is_solid() {
                true => pen.cage(
                    &Body::upright(landing.xy(), stamp.size().extend(2.0), ahead),
                    Stroke::new(2.0, PINK),
                ),
                false => pen.corridor(ahead, Stroke::new(2.0, PINK), false),
            }
        }
        self.draw_grips(ui, painter, Zone::View);
        self.draw_words(painter, rect);
    }

    pub(super) fn is_pointer_free(&self, ui: &Ui) -> bool {
        !self.pointer.is_dragging()
            && self.question.is_none()
            && ui.rect_contains_pointer(ui.max_rect())
    }

    /// The handles and the box of a selection.
    pub(super) fn draw_grips(&self, ui: &Ui, painter: &Painter, zone: Zone) {
        for handle in self
            .resizable()
            .map_or_else(Vec::new, |it| self.surface(zone).handles(&self.session.draft, it))
        {
            let square = Rect::from_center_size(handle.at, egui::Vec2::splat(6.0));
            painter.rect(square, 1.0, Color32::WHITE, Stroke::new(1.0, NIGHT), StrokeKind::Outside);
        }
        if let Some(band) = self.pointer.band_in(zone) {
            painter.rect(
                band,
                0.0,
                PINK.gamma_multiply(0.12),
                Stroke::new(1.0, PINK),
                StrokeKind::Inside,
            );
        }
        if self.zone_at(self.pointer.at) == Some(zone) && self.is_pointer_free(ui) {
            if self.stamp.is_some() {
                ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
            } else if self.handle_at(zone, self.pointer.at).is_some() {
                ui.ctx().set_cursor_icon(CursorIcon::Move);
            }
        }
    }

    fn draw_route(&self, pen: &Pen<'_>) {
        let (draft, Some(route)) = (&*self.session.draft, &self.scout.route) else { return };
        let place = |tick: usize| {
            let ahead = pen.sight.ahead(draft, draft.level.track.beat_at_tick(tick as u32));
            route.points.get(tick).map(|(position, team)| (position.extend(ahead), *team))
        };
        let (first, strength) = (pen.sight.now.tick as usize, self.route_strength());
        if let Some((at, team)) =
            place(first + 1).and_then(|(point, team)| Some((pen.sight.project(point)?, team)))
        {
            pen.painter.circle_filled(
                at,
                if self.viewport.is_free { 4.0 } else { 0.0 },
                team_color(team).gamma_multiply(strength),
            );
        }
        for step in (1..ROUTE_TICKS).step_by(3) {
            let Some(((from, team), (to, _))) = place(first + step).zip(place(first + step + 3))
            else {
                break;
            };
            let color = team_color(team)
                .gamma_multiply(strength * (1.0 - step as f32 / ROUTE_TICKS as f32));
            pen.line(from, to, Stroke::new(2.0, color));
        }
        let last = route.points.len() - 1;
        let is_near =
            route.stuck.is_some() && (first.saturating_sub(6)..first + ROUTE_TICKS).contains(&last);
        if let Some(at) =
            place(last).filter(|_| is_near).and_then(|(point, _)| pen.sight.project(point))
        {
            cross(pen.painter, at, ERROR.gamma_multiply(strength));
        }
    }

    /// A route through an earlier version of the level is faint.
    pub(super) fn route_strength(&self) -> f32 {
        if self.scout.verdict().is_some() { 1.0 } else { 0.3 }
    }

    fn draw_words(&self, painter: &Painter, rect: Rect) {
        let begun = self
            .session
            .draft
            .level
            .cues
            .iter()
            .take_while(|cue| cue.placement.beat <= self.cursor);
        let spoken = begun
            .filter_map(|cue| Some((cue.text.as_ref()?, cue.placement.beat + cue.duration_beats)))
            .last();
        if let Some((caption, _)) = spoken.filter(|(_, end)| self.cursor <= *end) {
            let at = rect.center_top() + vec2(0.0, 16.0);
            tag(painter, at, Align2::CENTER_TOP, &caption.to_uppercase(), game_font(14.0), TEXT);
        }
        let is_bare = self.session.draft.pieces.iter().all(|piece| piece.kind == Kind::Scenery);
        let advice = match (&self.stamp, self.session.selection.first()) {
            (Some(stamp), _) => {
                format!("{}: click on the plan, or in the frame. Hold Shift for several. Esc puts it back.", stamp.name)
            }
            (_, Some(table)) if table.depth() > 2 => {
                "This is inside a pattern: every copy of the pattern changes.".to_owned()
            }
            (_, Some(table)) if Kind::at(table).is_some_and(|kind| kind > Kind::Scenery && kind != Kind::Place) => {
                "Drag its label along the plan. Its keys are on the right.".to_owned()
            }
            (_, Some(_)) => {
                "Drag it here or on the plan. T swaps ice and ember, Ctrl+D duplicates it and Delete removes it."
                    .to_owned()
            }
            _ if is_bare => "Choose something on the left, then click on the plan below to place it.".to_owned(),
            _ => "Click to select. The wheel moves along the track, and the right button turns the camera.".to_owned(),
        };
        let (text, color) = if self.news.1 > 0.0 { (&self.news.0, ICE) } else { (&advice, MUTED) };
        tag(
            painter,
            rect.left_bottom() + vec2(16.0, -12.0),
            Align2::LEFT_BOTTOM,
            text,
            FontId::proportional(12.5),
            color,
        );
    }
}

/// Marks where the solver is stuck.
pub fn cross(painter: &Painter, at: Pos2, color: Color32) {
    painter.circle(at, 9.0, NIGHT, Stroke::new(2.0, color));
    for arm in [vec2(4.0, 4.0), vec2(4.0, -4.0)] {
        painter.line_segment([at - arm, at + arm], Stroke::new(2.0, color));
    }
}
