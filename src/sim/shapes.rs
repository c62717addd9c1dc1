//! Collision geometry: signed distance functions for the obstacles' solids, and swept tests of
//! moving spheres.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use crate::content::format::ObstacleShape;
use crate::content::{ObstacleGeometry, ObstaclePose, SHIP_RADIUS};

/// The shortest step of a sweep, in world units. A sphere of radius 0.5 that touches a solid only
/// between two such steps enters it by no more than 0.0001.
const MIN_SWEEP_STEP: f64 = 0.02;

/// The corners of a triangle, anticlockwise as seen from outside the solid.
type Triangle = [DVec3; 3];

/// Returns the distance from `point` to a solid that is centred on the origin, and whose width and
/// height are multiplied by `scale`. The distance is exact outside the solid. Inside, it is
/// negative, and never overstates the depth.
pub fn signed_distance(geometry: &ObstacleGeometry, scale: f64, point: DVec3) -> f64 {
    let half_size = geometry.size * dvec3(scale, scale, 1.0) / 2.0;
    // The solids are symmetrical, so the point can be mirrored to the positive side of each axis.
    let mirrored = point.abs();
    // How far the point is outside the bounding box on each axis. It is negative inside.
    let outside = mirrored - half_size;
    // Turns the distance to a filled shape into the distance to a band just inside its outline.
    let half_thickness = geometry.thickness * scale / 2.0;
    let hollow = |distance: f64| (distance + half_thickness).abs() - half_thickness;

    match geometry.shape {
        ObstacleShape::Box => intersect(intersect(outside.x, outside.y), outside.z),
        ObstacleShape::Pillar => {
            let footprint = rounded_rectangle(outside.xz(), half_size.x.min(half_size.z));
            intersect(footprint, outside.y)
        }
        ObstacleShape::Ring => {
            let outline = rounded_rectangle(outside.xy(), half_size.x.min(half_size.y));
            intersect(hollow(outline), outside.z)
        }
        ObstacleShape::Arch => {
            // The outline has a rounded top and legs that go down for ever, until they are cut off.
            let outside_top_corner = dvec2(outside.x, point.y - half_size.y);
            let outline = rounded_rectangle(outside_top_corner, half_size.x.min(2.0 * half_size.y));
            let below_base = -half_size.y - point.y;
            intersect(intersect(hollow(outline), below_base), outside.z)
        }
        ObstacleShape::Diamond => {
            let face = [DVec3::X * half_size.x, DVec3::Y * half_size.y, DVec3::Z * half_size.z];
            let height = height_above_plane(mirrored, face);
            if height <= 0.0 { height } else { distance_to_triangle(mirrored, face) }
        }
        ObstacleShape::Pyramid => pyramid_distance(mirrored.with_y(point.y), half_size),
    }
}

/// Returns whether a ship at `point` is in the opening of an arch or a ring, and clear of its band.
pub fn is_in_opening(geometry: &ObstacleGeometry, pose: ObstaclePose, point: DVec2) -> bool {
    // A band that is as thick as the whole shape leaves no opening.
    let filled = ObstacleGeometry { thickness: geometry.size.max_element(), ..*geometry };
    let local = pose.to_local(point).extend(0.0);
    matches!(geometry.shape, ObstacleShape::Arch | ObstacleShape::Ring)
        && signed_distance(&filled, pose.scale, local) <= 0.0
        && signed_distance(geometry, pose.scale, local) >= SHIP_RADIUS
}

/// Returns the signed distance to the intersection of two shapes, given the signed distance to
/// each. The two distances must be measured at right angles to one another.
fn intersect(a: f64, b: f64) -> f64 {
    dvec2(a.max(0.0), b.max(0.0)).length() + a.max(b).min(0.0)
}

/// Returns the signed distance to a rectangle with rounded corners, given how far the point is
/// outside the two sides that meet at the nearest corner.
fn rounded_rectangle(outside: DVec2, corner_radius: f64) -> f64 {
    intersect(outside.x + corner_radius, outside.y + corner_radius) - corner_radius
}

/// Returns the signed distance to a pyramid. The x and z of `point` must not be negative.
fn pyramid_distance(point: DVec3, half_size: DVec3) -> f64 {
    let apex = DVec3::Y * half_size.y;
    let base_corner = dvec3(half_size.x, -half_size.y, half_size.z);
    if point.y <= base_corner.y {
        let nearest_on_base = point.min(base_corner).with_y(base_corner.y);
        return (point - nearest_on_base).length();
    }

    let x_face = [apex, base_corner, base_corner.with_z(0.0)];
    let z_face = [apex, base_corner.with_x(0.0), base_corner];
    let height = height_above_plane(point, x_face).max(height_above_plane(point, z_face));
    if height <= 0.0 {
        return height.max(base_corner.y - point.y);
    }
    distance_to_triangle(point, x_face).min(distance_to_triangle(point, z_face))
}

/// Returns the signed distance from `point` to the plane of a triangle.
fn height_above_plane(point: DVec3, [a, b, c]: Triangle) -> f64 {
    (point - a).dot((b - a).cross(c - a).normalize())
}

fn distance_to_triangle(point: DVec3, [a, b, c]: Triangle) -> f64 {
    let normal = (b - a).cross(c - a);
    let edges = [(a, b), (b, c), (c, a)];
    let is_over_face =
        edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
    if is_over_face {
        return height_above_plane(point, [a, b, c]).abs();
    }
    edges
        .iter()
        .map(|&(from, to)| segment_distance_to_origin(from - point, to - point))
        .fold(f64::MAX, f64::min)
}

/// Returns how near the line segment between `from` and `to` comes to the origin. Given one
/// sphere's positions relative to another, this is how near their centres came during a tick.
pub fn segment_distance_to_origin(from: DVec3, to: DVec3) -> f64 {
    let direction = to - from;
    let t = if direction == DVec3::ZERO {
        0.0
    } else {
        (-from.dot(direction) / direction.length_squared()).clamp(0.0, 1.0)
    };
    (from + direction * t).length()
}

impl ObstaclePose {
    pub fn lerp(&self, to: &Self, t: f64) -> Self {
        Self {
            center: self.center.lerp(to.center, t),
            angle: self.angle + (to.angle - self.angle) * t,
            scale: self.scale + (to.scale - self.scale) * t,
        }
    }

    /// Returns an upper bound on how far any point of the solid moves between this pose and `to`.
    pub fn max_travel(&self, to: &Self, geometry: &ObstacleGeometry) -> f64 {
        let bounding_radius = geometry.size.xy().length() / 2.0;
        let by_moving = self.center.distance(to.center);
        let by_turning = (to.angle - self.angle).abs() * bounding_radius * self.scale.max(to.scale);
        let by_scaling = (to.scale - self.scale).abs() * bounding_radius;
        by_moving + by_turning + by_scaling
    }

    /// Converts a point's x and y to the obstacle's local space. The scale is not undone.
    pub fn to_local(self, point: DVec2) -> DVec2 {
        let offset = point - self.center;
        if self.angle == 0.0 { offset } else { DVec2::from_angle(-self.angle).rotate(offset) }
    }
}

/// Returns the smallest gap that is found between an obstacle and a sphere while both move through
/// one tick. It is 0 or less if they touch.
///
/// `poses` and `path` give the obstacle and the sphere's centre at the start and end of the tick.
/// The path's z is measured from the obstacle's near face.
///
/// This is conservative advancement: each step lasts only as long as the current gap could take to
/// close, so the sphere cannot tunnel through the obstacle.
pub fn sweep(
    geometry: &ObstacleGeometry,
    poses: [ObstaclePose; 2],
    path: [DVec3; 2],
    radius: f64,
) -> f64 {
    let max_closing = path[0].distance(path[1]) + poses[0].max_travel(&poses[1], geometry);
    let mut smallest_gap = f64::MAX;
    let mut t = 0.0;
    loop {
        let pose = poses[0].lerp(&poses[1], t);
        let center = path[0].lerp(path[1], t);
        let local_center = pose.to_local(center.xy()).extend(center.z - geometry.size.z / 2.0);
        let gap = signed_distance(geometry, pose.scale, local_center) - radius;

        smallest_gap = smallest_gap.min(gap);
        if gap <= 0.0 || t >= 1.0 {
            return smallest_gap;
        }
        t = (t + gap.max(MIN_SWEEP_STEP) / max_closing).min(1.0);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SHAPES: [ObstacleShape; 6] = [
        ObstacleShape::Box,
        ObstacleShape::Pillar,
        ObstacleShape::Pyramid,
        ObstacleShape::Diamond,
        ObstacleShape::Arch,
        ObstacleShape::Ring,
    ];

    fn any_point() -> impl Strategy<Value = DVec3> {
        [-9.0..9.0, -9.0..9.0, -9.0..9.0].prop_map(DVec3::from)
    }

    #[test]
    fn distances_match_the_geometry() {
        let cases = [
            (ObstacleShape::Box, dvec3(7.0, 8.0, 0.0), 5.0),
            (ObstacleShape::Pillar, dvec3(3.0, 0.0, 4.0), 1.0),
            (ObstacleShape::Ring, DVec3::ZERO, 3.0),
            (ObstacleShape::Arch, dvec3(0.0, -4.0, 0.0), 3.0),
            (ObstacleShape::Arch, dvec3(3.5, -6.0, 0.0), 2.0),
            (ObstacleShape::Diamond, dvec3(4.0, 4.0, 0.0), 8f64.sqrt()),
            (ObstacleShape::Pyramid, dvec3(0.0, 6.0, 0.0), 2.0),
            (ObstacleShape::Pyramid, dvec3(1.0, -7.0, 1.0), 3.0),
            (ObstacleShape::Pyramid, dvec3(4.0, 1.0, 0.0), 5f64.sqrt()),
        ];
        for (shape, point, expected) in cases {
            let geometry = ObstacleGeometry { shape, size: DVec3::splat(8.0), thickness: 1.0 };
            let distance = signed_distance(&geometry, 1.0, point);
            assert!((distance - expected).abs() < 1e-9, "{shape:?} at {point}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded_config(512))]

        /// Both the sweep and the autopilot's grid skip ahead by the distance, so they rely on
        /// this.
        #[test]
        fn distance_changes_no_faster_than_position(
            shape_index in 0..SHAPES.len(),
            size in any_point(),
            a in any_point(),
            b in any_point(),
        ) {
            let size = size.abs() + 0.1;
            let thickness = size.x.min(size.y) / 5.0;
            let geometry = ObstacleGeometry { shape: SHAPES[shape_index], size, thickness };
            let change = signed_distance(&geometry, 1.0, a) - signed_distance(&geometry, 1.0, b);
            prop_assert!(change.abs() <= a.distance(b) + 1e-9);
        }

        #[test]
        fn a_sweep_agrees_with_a_thousand_small_steps(
            shape_index in 0..SHAPES.len(),
            from in any_point(),
            to in any_point(),
            end_angle in -1.0..1.0,
        ) {
            let size = dvec3(8.0, 6.0, 0.1);
            let geometry = ObstacleGeometry { shape: SHAPES[shape_index], size, thickness: 1.0 };
            let start = ObstaclePose { center: DVec2::ZERO, angle: 0.0, scale: 1.0 };
            let end = ObstaclePose { center: dvec2(1.0, 0.0), angle: end_angle, scale: 1.2 };
            let radius = 0.5;

            let gaps = (0..=1000).map(|step| {
                let t = f64::from(step) / 1000.0;
                let pose = start.lerp(&end, t);
                let center = from.lerp(to, t);
                let local_center = pose.to_local(center.xy()).extend(center.z - size.z / 2.0);
                signed_distance(&geometry, pose.scale, local_center) - radius
            });
            let sampled_gap = gaps.fold(f64::MAX, f64::min);
            prop_assume!(sampled_gap.abs() > 0.02);

            let swept_gap = sweep(&geometry, [start, end], [from, to], radius);
            prop_assert_eq!(swept_gap <= 0.0, sampled_gap < 0.0);
        }
    }
}
