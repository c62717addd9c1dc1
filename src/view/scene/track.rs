//! The stretch of track round the ship, sampled so that many points can be bent onto it quickly.

use std::ops::Range;

use glam::{Affine3A, DVec2, DVec3, Mat3A, Quat, Vec2, Vec3, Vec3A, Vec3Swizzles};

use crate::content::ride::TrackFrame;
use crate::view::smoothstep;

/// The distance between samples. They lie at fixed distances from the start of the track, so the
/// shape between them stays still as the ship moves.
const SAMPLE_SPACING: f64 = 2.0;
/// The ribbon, which is the corridor's own floor, fades in as the track rises this far.
const RIBBON_FADE_ALTITUDES: [f32; 2] = [0.02, 1.5];

/// The track's route over the ground is sampled this far apart, over this range of distances ahead.
const ROUTE_SPACING: f64 = 26.0;
const ROUTE_RANGE: Range<f64> = -1100.0..1500.0;

/// One cross-section of the track in scene space.
#[derive(Clone, Copy, Debug)]
pub struct TrackSection {
    /// The middle of the floor.
    floor_center: Vec3A,
    /// The directions of the track's x, y and z here. Every vertex of a bent mesh blends two
    /// sections, which is quicker with matrices than with quaternions.
    axes: Mat3A,
}

impl TrackSection {
    fn new(frame: TrackFrame, scene_origin: DVec3) -> Self {
        Self {
            floor_center: (frame.to_world(DVec2::ZERO) - scene_origin).as_vec3a(),
            axes: Mat3A::from_quat(frame.rotation().as_quat()),
        }
    }

    /// Returns the scene position of the point at that x and y.
    pub fn to_scene(self, point: Vec2) -> Vec3A {
        self.floor_center + self.axes.x_axis * point.x + self.axes.y_axis * point.y
    }

    /// Turns a direction from track space to scene space.
    pub fn rotate(self, direction: Vec3A) -> Vec3A {
        self.axes * direction
    }

    pub fn rotation(self) -> Quat {
        Quat::from_mat3a(&self.axes).normalize()
    }
}

/// Maps track space to scene space. The default is a straight track, on which they are the same.
#[derive(Clone, Debug, Default)]
pub struct TrackCurve {
    /// The z of the first section, which is the furthest behind the ship.
    first_z: f32,
    sections: Vec<TrackSection>,
}

impl TrackCurve {
    pub fn is_straight(&self) -> bool {
        self.sections.is_empty()
    }

    /// Returns the range of z that was sampled. Beyond it, the curve runs on straight.
    pub fn z_range(&self) -> Range<f32> {
        let length = self.sections.len().saturating_sub(1) as f32 * SAMPLE_SPACING as f32;
        self.first_z - length..self.first_z
    }

    #[inline]
    pub fn section_at(&self, z: f32) -> TrackSection {
        if self.is_straight() {
            return TrackSection { floor_center: Vec3A::Z * z, axes: Mat3A::IDENTITY };
        }
        let position = (self.first_z - z) / SAMPLE_SPACING as f32;
        // Beyond either end this picks the last pair there, as a negative number is cast to 0.
        let index = (position as u32).min(self.sections.len() as u32 - 2);
        let unclamped_t = position - index as f32;
        let t = unclamped_t.clamp(0.0, 1.0);

        let [near, far] = [index, index + 1].map(|index| &self.sections[index as usize]);
        // The sections are so close that their blend is as good as a rotation.
        let axes = near.axes + (far.axes - near.axes) * t;
        let overshoot = axes.z_axis * ((t - unclamped_t) * SAMPLE_SPACING as f32);
        TrackSection { floor_center: near.floor_center.lerp(far.floor_center, t) + overshoot, axes }
    }

    pub fn to_scene(&self, point: Vec3) -> Vec3 {
        self.section_at(point.z).to_scene(point.xy()).into()
    }

    /// Returns the rigid motion that takes the cross-section at `z` to its place in the scene.
    pub fn transform_at(&self, z: f32) -> Affine3A {
        let section = self.section_at(z);
        let rotation = section.rotation();
        let translation = Vec3::from(section.floor_center) - rotation * Vec3::Z * z;
        Affine3A::from_rotation_translation(rotation, translation)
    }
}

/// A point of the track's route over the ground.
#[derive(Clone, Copy, Debug)]
pub struct RoutePoint {
    /// The x and z in scene space.
    pub position: Vec2,
    /// How far along the track the point is from the nearer end of the route.
    pub distance_from_end: f32,
}

/// Where the ship is in the world, and the shape of the track near it.
#[derive(Clone, Debug, Default)]
pub struct SceneTrack {
    /// How far along the track the ship is.
    pub distance: f64,
    /// The world position of the scene's origin, which is on the ground under the track.
    pub origin: DVec3,
    pub curve: TrackCurve,
    /// The same track with only its turns, lying on the ground. Shadows are cast onto this.
    pub ground_curve: TrackCurve,
    /// The route far behind and ahead, which the mountains keep away from.
    pub route: Vec<RoutePoint>,
}

impl SceneTrack {
    pub fn straight(distance: f64) -> Self {
        Self::without_curves(distance, TrackFrame::straight)
    }

    /// Samples a bent track over a range of distances ahead of the ship.
    pub fn bent(distance: f64, ahead: Range<f64>, frame_at: impl Fn(f64) -> TrackFrame) -> Self {
        let track = Self::without_curves(distance, &frame_at);
        let distances: Vec<f64> = multiples_within(distance, ahead, SAMPLE_SPACING).collect();
        let frames: Vec<TrackFrame> =
            distances.iter().map(|&distance| frame_at(distance)).collect();
        let curve_of = |adjust: fn(TrackFrame) -> TrackFrame| TrackCurve {
            first_z: (distance - distances[0]) as f32,
            sections: frames
                .iter()
                .map(|&frame| TrackSection::new(adjust(frame), track.origin))
                .collect(),
        };
        Self {
            curve: curve_of(|frame| frame),
            ground_curve: curve_of(TrackFrame::on_ground),
            ..track
        }
    }

    fn without_curves(distance: f64, frame_at: impl Fn(f64) -> TrackFrame) -> Self {
        let origin = frame_at(distance).on_ground().position;
        let route_point = |point_distance: f64| {
            let ahead = point_distance - distance;
            RoutePoint {
                position: (frame_at(point_distance).position - origin).xz().as_vec2(),
                distance_from_end: (ahead - ROUTE_RANGE.start).min(ROUTE_RANGE.end - ahead) as f32,
            }
        };
        let route =
            multiples_within(distance, ROUTE_RANGE, ROUTE_SPACING).map(route_point).collect();
        Self { distance, origin, route, ..Self::default() }
    }

    /// Returns the direction that the ship flies in.
    pub fn forward(&self) -> Vec3 {
        self.curve.section_at(0.0).rotation() * Vec3::NEG_Z
    }

    /// Returns the rotation about the vertical that the track has made by the ship.
    pub fn heading(&self) -> Quat {
        self.ground_curve.section_at(0.0).rotation()
    }

    /// Returns how fully the ribbon shows at `z`, from 0 on the ground to 1 in the air.
    pub fn ribbon_opacity_at(&self, z: f32) -> f32 {
        let [on_ground, in_air] = RIBBON_FADE_ALTITUDES;
        smoothstep(on_ground, in_air, self.curve.section_at(z).floor_center.y)
    }

    /// Lists, from near to far, the z of each multiple of `spacing` along the track that lies
    /// within `z_range`. Geometry that is cut at these places keeps its shape as the ship flies.
    pub fn fixed_cuts(&self, z_range: Range<f32>, spacing: f64) -> impl Iterator<Item = f32> {
        let ahead = f64::from(-z_range.end)..f64::from(-z_range.start);
        multiples_within(self.distance, ahead, spacing).map(|cut| (self.distance - cut) as f32)
    }
}

/// Lists the multiples of `spacing` whose offsets from `distance` lie within `offsets`.
fn multiples_within(distance: f64, offsets: Range<f64>, spacing: f64) -> impl Iterator<Item = f64> {
    let first = ((distance + offsets.start) / spacing).ceil() as i64;
    let last = ((distance + offsets.end) / spacing).floor() as i64;
    (first..=last).map(move |index| index as f64 * spacing)
}
