//! Between points in the view and places in the level.

use egui_macroquad::egui::{Pos2, Rect, pos2};
use glam::{DVec3, Vec3, dvec3, vec3};

use super::gestures::{Handle, Surface};
use crate::editor::{Body, Draft, Kind, Piece};
use crate::sim::Moment;
use crate::view::scene::Camera;

/// A click may miss by this many points.
const TOLERANCE: f32 = 3.0;
/// Handles stand this many points off their side, so that a small thing can still be grabbed.
const HANDLE_GAP: f32 = 5.0;
/// Between the scene's space and the rules', where z is the distance ahead.
const FLIP: Vec3 = vec3(1.0, 1.0, -1.0);

#[derive(Clone, Copy)]
pub struct Sight {
    pub rect: Rect,
    pub camera: Camera,
    pub now: Moment,
    pub cursor: f64,
}

impl Sight {
    /// Of (x, y, distance ahead). None behind the camera.
    pub fn project(&self, point: DVec3) -> Option<Pos2> {
        let share = self.camera.project(point.as_vec3() * FLIP)?;
        Some(pos2(
            self.rect.left() + share.x * self.rect.width(),
            self.rect.bottom() - share.y * self.rect.height(),
        ))
    }

    pub fn ahead(&self, draft: &Draft, beat: f64) -> f64 {
        draft.level.track.distance_at(beat) - self.now.distance
    }

    pub fn body(&self, draft: &Draft, piece: &Piece) -> Option<Body> {
        piece.body(&draft.level, &draft.library, self.now)
    }

    /// Its origin and its direction.
    fn ray(&self, at: Pos2) -> (DVec3, DVec3) {
        let ([forward, right, up], offset) =
            (self.camera.view_rays(), (at - self.rect.center()) / self.rect.size() * 2.0);
        let direction = (forward + right * offset.x - up * offset.y).normalize();
        ((self.camera.eye * FLIP).as_dvec3(), (direction * FLIP).as_dvec3())
    }
}

impl Surface for Sight {
    fn hits<'a>(&self, draft: &'a Draft, at: Pos2) -> Vec<&'a Piece> {
        let (origin, direction) = self.ray(at);
        let spread = f64::from(2.0 * self.camera.tan_half_fov * TOLERANCE / self.rect.height());
        let hit = |piece: &'a Piece| {
            let targets = piece.targets(&draft.level, &draft.library, self.now);
            Some((
                targets
                    .iter()
                    .filter_map(|body| body.hit_by(origin, direction, spread))
                    .reduce(f64::min)?,
                piece,
            ))
        };
        let mut hits: Vec<(f64, &Piece)> = draft.pieces.iter().filter_map(hit).collect();
        // Scenery is known only roughly, by the boxes round its parts.
        let is_scenery = |piece: &Piece| piece.kind == Kind::Scenery;
        hits.sort_by(|a, b| is_scenery(a.1).cmp(&is_scenery(b.1)).then(a.0.total_cmp(&b.0)));
        hits.into_iter().map(|(_, piece)| piece).collect()
    }

    fn within<'a>(&self, draft: &'a Draft, band: Rect) -> Vec<&'a Piece> {
        let center = |piece: &Piece| self.project(self.body(draft, piece)?.point(DVec3::ZERO));
        draft
            .pieces
            .iter()
            .filter(|piece| center(piece).is_some_and(|center| band.contains(center)))
            .collect()
    }

    fn locate(&self, draft: &Draft, at: Pos2, piece: Option<&Piece>) -> Option<DVec3> {
        let body = piece.and_then(|piece| self.body(draft, piece));
        let (plane, (origin, direction)) =
            (body.map_or(self.ahead(draft, self.cursor), |it| it.near_face), self.ray(at));
        let along =
            Some((plane - origin.z) / direction.z).filter(|along| (0.0..2000.0).contains(along))?;
        Some((origin + direction * along).with_z(self.cursor))
    }

    fn handles(&self, draft: &Draft, piece: &Piece) -> Vec<Handle> {
        // Exactly on the beat, so that what spins is square to its own axes there.
        let now = Moment { beat: self.cursor, ..self.now };
        let Some(body) = piece.body(&draft.level, &draft.library, now) else { return Vec::new() };
        let handle = |(x, y): (i32, i32)| {
            let sides = dvec3(x.into(), y.into(), 0.0);
            let (center, side) =
                (self.project(body.point(DVec3::ZERO))?, self.project(body.point(sides))?);
            Some(Handle {
                at: side + (side - center).normalized() * HANDLE_GAP,
                sides,
                angle: body.pose.angle,
            })
        };
        [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, 0), (1, 0), (0, -1), (0, 1)]
            .into_iter()
            .filter_map(handle)
            .collect()
    }
}
