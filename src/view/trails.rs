//! The ribbons of light that flyers and missiles leave behind them.
//!
//! A trail keeps pace with the ship. So it shows only how its maker has moved across the frame, and
//! a flyer that holds its place has none to clutter the fight.

use std::collections::VecDeque;

use glam::Vec3;

use super::light_lines::LightLine;
use super::math::to_track_space;
use super::scene::Scene;
use super::{FrameTime, View, smoothstep};
use crate::content::format::PaletteShade;
use crate::sim::{EntityKind, EntitySnapshot};

const TRAIL_TICKS: usize = 20;
/// A flyer's engine is this many of its radii behind its centre.
const ENGINE_RADII: f32 = 0.8;
/// Half of a trail's width at its head. For a flyer, it is a fraction of the flyer's radius.
const CRUISE_WIDTH: f32 = 0.2;
const DASH_WIDTH: f32 = 0.75;
const MISSILE_WIDTH: f32 = 0.26;
/// A trail shows between these distances that its maker moves in a tick.
const VISIBLE_STEPS: [f32; 2] = [0.03, 0.16];
/// It narrows to nothing between these distances from the camera.
const CAMERA_FADE_DISTANCES: [f32; 2] = [6.0, 13.0];

/// One point of a trail, and half of the trail's width there when it is new.
#[derive(Clone, Copy)]
struct TrailPoint {
    position: Vec3,
    radius: f32,
}

pub struct Trail {
    /// There is a point for each tick, newest first.
    points: VecDeque<TrailPoint>,
    /// A trail outlives its maker, and this counts the ticks for which it has.
    ticks_orphaned: usize,
    palette: usize,
}

impl View {
    /// Lengthens the trail of each entity that leaves one, and ages the others.
    pub(super) fn update_trails(&mut self) {
        for trail in self.trails.values_mut() {
            trail.ticks_orphaned += 1;
        }
        for entity in &self.snapshot.entities {
            let Some(point) = self.trail_head(entity) else { continue };
            let palette = self.entity_palette(entity);
            let empty = || Trail { points: VecDeque::new(), ticks_orphaned: 0, palette };
            let trail = self.trails.entry(entity.id).or_insert_with(empty);
            trail.points.push_front(point);
            trail.points.truncate(TRAIL_TICKS);
            trail.ticks_orphaned = 0;
        }
        self.trails.retain(|_, trail| trail.ticks_orphaned < TRAIL_TICKS);
    }

    fn trail_head(&self, entity: &EntitySnapshot) -> Option<TrailPoint> {
        let center = to_track_space(entity.position);
        if entity.kind == EntityKind::Missile {
            let has_rhythm = self.level.tuning.volley.rhythm.is_some();
            return has_rhythm.then_some(TrailPoint { position: center, radius: MISSILE_WIDTH });
        }
        let attitude = self.entity_animations.get(&entity.id)?.attitude?;
        let radius = entity.radius as f32;
        Some(TrailPoint {
            position: center + attitude.tail_direction() * radius * ENGINE_RADII,
            radius: radius * if self.is_dashing(entity) { DASH_WIDTH } else { CRUISE_WIDTH },
        })
    }

    pub(super) fn draw_trails(&self, scene: &mut Scene, now: &FrameTime) {
        for trail in self.trails.values() {
            trail.draw(scene, now.tick_fraction as f32);
        }
    }
}

impl Trail {
    fn draw(&self, scene: &mut Scene, tick_fraction: f32) {
        let color = scene.color(self.palette, PaletteShade::Glow);
        let eye = scene.track_eye;
        let life_left = |index: usize| {
            let age_ticks = (index + self.ticks_orphaned) as f32 + tick_fraction - 1.0;
            (1.0 - age_ticks / (TRAIL_TICKS - 2) as f32).clamp(0.0, 1.0)
        };
        let radius_at = |index: usize| {
            let TrailPoint { position, radius } = self.points[index];
            let [near, far] = CAMERA_FADE_DISTANCES;
            radius * life_left(index) * smoothstep(near, far, position.distance(eye))
        };
        for older in 1..self.points.len() {
            let [mut head, tail] = [older - 1, older].map(|index| self.points[index].position);
            let visibility = smoothstep(VISIBLE_STEPS[0], VISIBLE_STEPS[1], head.distance(tail));
            // The maker is drawn between its last two points, so the trail stops short too.
            if older == 1 && self.ticks_orphaned == 0 {
                head = tail.lerp(head, tick_fraction);
            }
            let line = LightLine::new(color, visibility * life_left(older).sqrt());
            line.add(scene, [head, tail], [older - 1, older].map(radius_at));
        }
    }
}
