//! Between points on the plan and places in the level. Beats run to the right.

use egui_macroquad::egui::{Pos2, Rangef, Rect, pos2, vec2};
use glam::{DVec2, DVec3, Vec2Swizzles, Vec3Swizzles, dvec3};

use super::gestures::{Handle, Surface};
use crate::content::CORRIDOR_HEIGHT;
use crate::editor::{Draft, Kind, Piece};

/// From the top: the whole level in small, the ruler, and two lanes for what has only a beat.
const OVERVIEW: f32 = 16.0;
const RULER: f32 = 20.0;
const LANE: f32 = 17.0;
/// What the field spans from its top to its bottom: x when seen from above, and y from the side.
const ACROSS: [f64; 2] = [-17.0, 17.0];
const UPWARDS: [f64; 2] = [CORRIDOR_HEIGHT + 2.0, -2.0];
/// Nothing is drawn smaller than this, so that it can be clicked.
const LEAST_SIZE: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct Chart {
    pub rect: Rect,
    pub is_from_the_side: bool,
    /// The beat at its left edge.
    first: f64,
    pub points_a_beat: f64,
}

impl Default for Chart {
    fn default() -> Self {
        Self { rect: Rect::ZERO, is_from_the_side: false, first: -1.0, points_a_beat: 24.0 }
    }
}

/// A thing that has only a beat, as a label in a lane.
pub struct Chip<'a> {
    pub piece: &'a Piece,
    pub rect: Rect,
    pub text: String,
}

impl Chart {
    pub fn overview(&self) -> Rect {
        self.band(0.0, OVERVIEW)
    }

    pub fn ruler(&self) -> Rect {
        self.band(OVERVIEW, RULER)
    }

    pub fn field(&self) -> Rect {
        self.rect.with_min_y(self.rect.top() + OVERVIEW + RULER + 2.0 * LANE + 2.0)
    }

    fn band(&self, below: f32, height: f32) -> Rect {
        Rect::from_min_size(self.rect.min + vec2(0.0, below), vec2(self.rect.width(), height))
    }

    pub fn x_of(&self, beat: f64) -> f32 {
        self.rect.left() + ((beat - self.first) * self.points_a_beat) as f32
    }

    pub fn beat_at(&self, x: f32) -> f64 {
        self.first + f64::from(x - self.rect.left()) / self.points_a_beat
    }

    pub fn beats(&self) -> std::ops::Range<f64> {
        self.first..self.beat_at(self.rect.right())
    }

    fn axis(&self) -> (usize, [f64; 2]) {
        if self.is_from_the_side { (1, UPWARDS) } else { (0, ACROSS) }
    }

    /// What lies beyond the field is kept at its edge.
    pub fn y_of(&self, position: DVec2) -> f32 {
        let ((axis, [top, bottom]), field) = (self.axis(), self.field().shrink(LEAST_SIZE / 2.0));
        field.top()
            + field.height() * ((position[axis] - top) / (bottom - top)).clamp(0.0, 1.0) as f32
    }

    /// Of something `size` wide and high, from one beat to another.
    pub fn outline(&self, center: DVec2, size: DVec2, [from, to]: [f64; 2]) -> Rect {
        let corners = [(from, -0.5), (to, 0.5)]
            .map(|(beat, side)| pos2(self.x_of(beat), self.y_of(center + size * side)));
        let rect = Rect::from_two_pos(corners[0], corners[1]);
        Rect::from_center_size(rect.center(), rect.size().max(vec2(LEAST_SIZE, LEAST_SIZE)))
    }

    pub fn footprint(&self, piece: &Piece) -> Rect {
        let spot = &piece.spot;
        let dot = |side: f32| {
            Rect::from_center_size(
                pos2(self.x_of(spot.beat), self.y_of(spot.position)),
                vec2(side, side),
            )
        };
        match piece.kind {
            Kind::Obstacle => {
                let (turn, size) = (DVec2::from_angle(spot.angle).abs(), piece.size.xy());
                self.outline(
                    spot.position,
                    size * turn.x + size.yx() * turn.y,
                    [spot.beat, piece.end],
                )
            }
            Kind::Enemy => dot(11.0),
            Kind::Pickup => dot(9.0),
            _ => dot(LEAST_SIZE),
        }
    }

    fn shown<'a>(&self, draft: &'a Draft) -> impl Iterator<Item = &'a Piece> + use<'a> {
        let (beats, margin) = (self.beats(), 100.0 / self.points_a_beat);
        let reached = draft.pieces.iter().take_while(move |piece| piece.spot.beat <= beats.end);
        reached.filter(move |piece| piece.end >= beats.start - margin)
    }

    /// From the side, scenery would only hide the corridor.
    pub fn solids<'a>(&self, draft: &'a Draft) -> impl Iterator<Item = &'a Piece> + use<'a> {
        let shows_scenery = !self.is_from_the_side;
        self.shown(draft).filter(move |piece| {
            piece.kind.is_solid() && (shows_scenery || piece.kind != Kind::Scenery)
        })
    }

    /// Each ends where the next in its lane starts. Those on one beat stand side by side.
    pub fn chips<'a>(&self, draft: &'a Draft) -> Vec<Chip<'a>> {
        let (mut chips, mut last_in_lane) = (Vec::<Chip<'a>>::new(), [None::<usize>; 2]);
        for piece in self.shown(draft).filter(|piece| !piece.kind.is_solid()) {
            let (text, lane) = (label(draft, piece), usize::from(piece.kind == Kind::Place));
            let mut left = self.x_of(piece.spot.beat);
            if let Some(before) =
                last_in_lane[lane].replace(chips.len()).map(|index| &mut chips[index].rect)
            {
                left = left.max((before.left() + 9.0).min(left + 27.0));
                before.max.x = before.max.x.min(left - 1.0).max(before.left() + 3.0);
            }
            let width = (10.0 + 5.6 * text.chars().count() as f32).min(150.0);
            let rows = self.band(OVERVIEW + RULER + 2.0 + lane as f32 * LANE, LANE - 2.0).y_range();
            chips.push(Chip {
                piece,
                text,
                rect: Rect::from_x_y_ranges(Rangef::new(left, left + width), rows),
            });
        }
        chips
    }

    fn targets<'a>(&self, draft: &'a Draft) -> impl Iterator<Item = (&'a Piece, Rect)> {
        let chips = self.chips(draft).into_iter().map(|chip| (chip.piece, chip.rect));
        self.solids(draft).map(|piece| (piece, self.footprint(piece))).chain(chips)
    }

    /// Scrolls as little as keeps `beat`, and a stretch after it, in sight.
    pub fn reveal(&mut self, beat: f64) {
        let span = self.beats().end - self.first;
        self.first = self
            .first
            .max(beat - 0.75 * span)
            .min(beat - 0.05 * span)
            .max(-24.0 / self.points_a_beat);
    }

    pub fn scroll(&mut self, points: f32, last_beat: f64) {
        self.first = (self.first + f64::from(points) / self.points_a_beat)
            .min(last_beat)
            .max(-24.0 / self.points_a_beat);
    }

    /// The beat under `x` stays there.
    pub fn zoom(&mut self, notch: f32, x: f32) {
        let beat = self.beat_at(x);
        self.points_a_beat =
            (self.points_a_beat * f64::from(1.25f32.powf(notch))).clamp(2.0, 400.0);
        self.scroll(self.x_of(beat) - x, f64::MAX);
    }
}

fn label(draft: &Draft, piece: &Piece) -> String {
    let written = |key: &str| draft.value(&piece.table.key(key));
    let word = ["pattern", "text", "theme", "name"]
        .iter()
        .find_map(|key| written(key).as_str().map(str::to_owned));
    match (piece.kind, written("speed").as_f64()) {
        (Kind::SpeedChange, Some(speed)) => format!("speed {speed}"),
        _ => word.unwrap_or(piece.kind.key().to_owned()),
    }
}

impl Surface for Chart {
    fn hits<'a>(&self, draft: &'a Draft, at: Pos2) -> Vec<&'a Piece> {
        let mut hits: Vec<_> =
            self.targets(draft).filter(|(_, rect)| rect.expand(2.0).contains(at)).collect();
        hits.sort_by_key(|(piece, rect)| (piece.kind, rect.area() as u32));
        hits.into_iter().map(|(piece, _)| piece).collect()
    }

    fn within<'a>(&self, draft: &'a Draft, band: Rect) -> Vec<&'a Piece> {
        self.targets(draft)
            .filter(|(_, rect)| rect.intersects(band))
            .map(|(piece, _)| piece)
            .collect()
    }

    fn locate(&self, _: &Draft, at: Pos2, piece: Option<&Piece>) -> Option<DVec3> {
        let ((axis, [top, bottom]), field) = (self.axis(), self.field().shrink(LEAST_SIZE / 2.0));
        let mut position = dvec3(f64::NAN, f64::NAN, self.beat_at(at.x));
        if piece.is_some() || at.y >= field.top() {
            position[axis] =
                top + (bottom - top) * f64::from((at.y - field.top()) / field.height());
        }
        Some(position)
    }

    fn handles(&self, _: &Draft, piece: &Piece) -> Vec<Handle> {
        let (rect, down) = (
            self.footprint(piece).expand(6.0),
            if self.is_from_the_side { -DVec3::Y } else { DVec3::X },
        );
        let sides = [
            (rect.right_center() + vec2(3.0, 0.0), DVec3::Z),
            (rect.center_top(), -down),
            (rect.center_bottom(), down),
        ];
        // A turned obstacle's width and height do not lie along the plan.
        let shown = sides.into_iter().take(if piece.spot.angle == 0.0 { 3 } else { 1 });
        shown.map(|(at, sides)| Handle { at, sides, angle: 0.0 }).collect()
    }
}
