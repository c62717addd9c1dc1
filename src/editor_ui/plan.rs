//! Draws the timeline and the plan of the track.

use egui_macroquad::egui::{
    self, Align2, Color32, FontId, Painter, Rangef, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2,
};
use glam::{DVec2, Vec3Swizzles, dvec2};

use super::Editor;
use super::chart::Chip;
use super::gestures::Zone;
use super::overlay::{cross, team_color};
use crate::content::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT};
use crate::editor::actions::tidy;
use crate::editor::{Kind, Piece};
use crate::screens::panels::{ERROR, MUTED, NIGHT, PINK, SUCCESS, TEXT};

const CORRIDOR: Color32 = Color32::from_rgb(27, 13, 60);
const RULE: Color32 = Color32::from_rgb(84, 54, 150);
/// More would only cover each other.
const MOST_PIECES: usize = 6000;

fn color_of(piece: &Piece) -> Color32 {
    match piece.kind {
        Kind::Obstacle | Kind::Enemy => team_color(piece.spot.team),
        Kind::Pickup | Kind::Checkpoint => SUCCESS,
        Kind::Scenery => RULE,
        Kind::SpeedChange => Color32::from_rgb(255, 226, 110),
        Kind::Cue => Color32::from_rgb(130, 170, 255),
        Kind::Place => team_color(Default::default()),
        Kind::Boss => ERROR,
    }
}

impl Editor {
    pub(super) fn plan_panel(&mut self, context: &egui::Context) {
        let panel = egui::TopBottomPanel::bottom("plan")
            .resizable(true)
            .default_height(244.0)
            .height_range(190.0..=480.0);
        panel.show(context, |ui| {
            self.plan_bar(ui);
            self.chart.rect = ui.allocate_space(ui.available_size()).1;
            let painter = ui.painter_at(self.chart.rect);
            self.draw_ground(&painter);
            self.draw_pieces(&painter);
            self.draw_plan_route(&painter);
            self.draw_cursor(ui, &painter);
            self.draw_overview(&painter);
            self.draw_grips(ui, &painter, Zone::Plan);
        });
    }

    fn draw_ground(&self, painter: &Painter) {
        let (chart, level) = (&self.chart, &self.session.draft.level);
        let (ruler, field) = (chart.ruler(), chart.field());
        let (middle, size) =
            (dvec2(0.0, CORRIDOR_HEIGHT / 2.0), dvec2(2.0 * CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT));
        let corridor =
            chart.outline(middle, size, [chart.beats().start.max(0.0), chart.beats().end]);
        painter.rect_filled(ruler, 0.0, CORRIDOR);
        painter.rect_filled(
            corridor.with_max_x(chart.x_of(level.length).min(corridor.right())),
            0.0,
            CORRIDOR,
        );
        for (y, strength) in
            [(corridor.top(), 1.0), (corridor.center().y, 0.3), (corridor.bottom(), 1.0)]
        {
            painter.hline(corridor.x_range(), y, Stroke::new(1.0, RULE.gamma_multiply(strength)));
        }

        let every = |least_points: f64| {
            (0..)
                .map(|power| 1i64 << power)
                .find(|step| *step as f64 * chart.points_a_beat >= least_points)
        };
        let (line_step, label_step) = (every(9.0).unwrap_or(1), every(40.0).unwrap_or(1));
        for beat in (chart.beats().start.max(0.0) as i64..=chart.beats().end as i64)
            .filter(|beat| beat % line_step == 0)
        {
            let (x, strength) =
                (chart.x_of(beat as f64), if beat % (4 * line_step) == 0 { 0.75 } else { 0.28 });
            painter.vline(
                x,
                Rangef::new(ruler.bottom() - 5.0, field.bottom()),
                Stroke::new(1.0, RULE.gamma_multiply(strength)),
            );
            if beat % label_step == 0 {
                painter.text(
                    pos2(x, ruler.top() + 2.0),
                    Align2::CENTER_TOP,
                    beat,
                    FontId::proportional(11.0),
                    MUTED,
                );
            }
        }

        let (end, small) = (chart.x_of(level.length), FontId::proportional(10.0));
        painter.vline(end, field.y_range(), Stroke::new(1.5, MUTED));
        let last_word = if level.boss.is_some() { "BOSS" } else { "END" };
        painter.text(
            pos2(end + 5.0, corridor.top() + 3.0),
            Align2::LEFT_TOP,
            last_word,
            small.clone(),
            MUTED,
        );
        let [top, bottom] =
            if chart.is_from_the_side { ["CEILING", "GROUND"] } else { ["LEFT", "RIGHT"] };
        let (x, color) = (corridor.left() + 5.0, MUTED.gamma_multiply(0.6));
        painter.text(pos2(x, corridor.top() + 3.0), Align2::LEFT_TOP, top, small.clone(), color);
        painter.text(pos2(x, corridor.bottom() - 3.0), Align2::LEFT_BOTTOM, bottom, small, color);
    }

    fn draw_pieces(&self, painter: &Painter) {
        let (chart, draft) = (&self.chart, &*self.session.draft);
        let mut pieces: Vec<&Piece> = chart.solids(draft).take(MOST_PIECES).collect();
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.kind));
        let edge = |piece: &Piece, usual: Color32| {
            Stroke::new(1.0, if self.session.is_selected(piece) { Color32::WHITE } else { usual })
        };
        for piece in pieces {
            let (rect, color) = (chart.footprint(piece), color_of(piece));
            match piece.kind {
                Kind::Obstacle => {
                    let fill = color.gamma_multiply(if self.session.is_selected(piece) {
                        0.95
                    } else {
                        0.5
                    });
                    painter.rect(rect, 1.0, fill, edge(piece, color), StrokeKind::Middle);
                }
                Kind::Enemy => {
                    let held = Rangef::new(rect.center().x, chart.x_of(piece.end));
                    painter.hline(
                        held,
                        rect.center().y,
                        Stroke::new(1.0, color.gamma_multiply(0.5)),
                    );
                    let dart = vec![rect.left_center(), rect.right_top(), rect.right_bottom()];
                    painter.add(Shape::convex_polygon(dart, color, edge(piece, NIGHT)));
                }
                _ => drop(painter.circle(
                    rect.center(),
                    rect.width() / 2.0 - 0.5,
                    color,
                    edge(piece, color),
                )),
            }
            if self.session.is_selected(piece) && piece.kind < Kind::Obstacle {
                painter.circle_stroke(rect.center(), 9.0, Stroke::new(1.0, Color32::WHITE));
            }
        }
        for Chip { piece, rect, text } in chart.chips(draft) {
            let color = color_of(piece);
            painter.rect(
                rect,
                2.0,
                NIGHT.lerp_to_gamma(color, 0.22),
                edge(piece, Color32::TRANSPARENT),
                StrokeKind::Inside,
            );
            painter.rect_filled(rect.with_max_x(rect.left() + 2.0), 0.0, color);
            let at = rect.left_center() + vec2(5.0, 0.0);
            painter.with_clip_rect(rect).text(
                at,
                Align2::LEFT_CENTER,
                text,
                FontId::proportional(11.0),
                TEXT,
            );
        }
    }

    fn draw_plan_route(&self, painter: &Painter) {
        let (chart, track, Some(route)) =
            (&self.chart, &self.session.draft.level.track, &self.scout.route)
        else {
            return;
        };
        let point = |tick: usize| {
            pos2(chart.x_of(track.beat_at_tick(tick as u32)), chart.y_of(route.points[tick].0))
        };
        let (last, strength) = (route.points.len() - 1, self.route_strength());
        let stride = (f64::from(track.tick_at_beat(3.0 / chart.points_a_beat)) as usize).max(1);
        let [from, to] = [chart.beats().start.max(0.0), chart.beats().end]
            .map(|beat| track.tick_at_beat(beat) as usize);
        for tick in (from / stride * stride..to.min(last)).step_by(stride) {
            let color = team_color(route.points[tick].1).gamma_multiply(0.85 * strength);
            painter.line_segment(
                [point(tick), point(last.min(tick + stride))],
                Stroke::new(1.5, color),
            );
        }
        if route.stuck.is_some() {
            cross(painter, point(last), ERROR.gamma_multiply(strength));
        }
    }

    fn draw_cursor(&self, ui: &Ui, painter: &Painter) {
        let (chart, x) = (&self.chart, self.chart.x_of(self.cursor));
        let tip = pos2(x, chart.ruler().bottom());
        painter.vline(x, Rangef::new(tip.y, chart.rect.bottom()), Stroke::new(1.0, PINK));
        painter.add(Shape::convex_polygon(
            vec![tip + vec2(-6.0, -7.0), tip + vec2(6.0, -7.0), tip],
            PINK,
            Stroke::NONE,
        ));

        let is_pointing =
            self.zone_at(self.pointer.at) == Some(Zone::Plan) && self.is_pointer_free(ui);
        if let Some((stamp, landing)) = self
            .stamp
            .as_ref()
            .zip(self.landing(Zone::Plan, self.pointer.at).filter(|_| is_pointing))
        {
            let size = if stamp.kind.is_solid() { stamp.size() } else { DVec2::splat(100.0) };
            let ghost = chart.outline(landing.xy(), size, [landing.z; 2]).expand(1.0);
            painter.rect(
                ghost,
                1.0,
                PINK.gamma_multiply(0.4),
                Stroke::new(1.0, PINK),
                StrokeKind::Outside,
            );
            let (at, beat) =
                (ghost.right_top() + vec2(6.0, 0.0), format!("beat {}", tidy(landing.z)));
            painter.text(at, Align2::LEFT_TOP, beat, FontId::proportional(11.0), TEXT);
        }
    }

    /// The whole level in one strip, with the part that the plan shows.
    fn draw_overview(&self, painter: &Painter) {
        let (strip, last) = (self.chart.overview().shrink2(vec2(0.0, 2.0)), self.last_beat());
        let x_of = |beat: f64| strip.left() + strip.width() * (beat / last).clamp(0.0, 1.0) as f32;
        let span = |from: f64, to: f64| {
            Rect::from_x_y_ranges(Rangef::new(x_of(from), x_of(to)), strip.y_range())
        };
        painter.rect_filled(span(0.0, self.session.draft.level.length), 2.0, CORRIDOR);
        let mut drawn = f32::MIN;
        for piece in self.session.draft.pieces.iter().filter(|piece| piece.kind < Kind::Scenery) {
            if x_of(piece.spot.beat) >= drawn + 2.0 {
                drawn = x_of(piece.spot.beat);
                painter.vline(
                    drawn,
                    strip.y_range().shrink(3.0),
                    Stroke::new(1.0, color_of(piece)),
                );
            }
        }
        if let Some(stuck) = self.scout.verdict().and_then(|route| route.stuck) {
            painter.circle_filled(pos2(x_of(stuck), strip.center().y), 4.0, ERROR);
        }
        let shown = span(self.chart.beats().start, self.chart.beats().end);
        painter.rect(
            shown,
            2.0,
            TEXT.gamma_multiply(0.07),
            Stroke::new(1.0, MUTED.gamma_multiply(0.7)),
            StrokeKind::Inside,
        );
        painter.vline(x_of(self.cursor), strip.y_range(), Stroke::new(2.0, PINK));
    }
}
