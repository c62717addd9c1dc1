//! Distances to the obstacles' solids, and sweeps of spheres against them and each other.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use crate::content::format::ObstacleShape;
use crate::content::{ObstacleGeometry, ObstaclePose};

/// The shortest step of a sweep. A sphere of radius 0.5 that only touches between two such steps
/// goes no deeper than 0.0001.
const SHORTEST_STEP: f64 = 0.02;

/// The distance from `point` to a solid centred on the origin, with its width and height times
/// `scale`. It is exact outside, and negative inside, where it never overstates the depth.
pub fn signed_distance(form: &ObstacleGeometry, scale: f64, point: DVec3) -> f64 {
    let half = form.size * dvec3(scale, scale, 1.0) / 2.0;
    let folded = point.abs();
    let band = |outline: f64| {
        (outline + form.thickness * scale / 2.0).abs() - form.thickness * scale / 2.0
    };
    let past = folded - half;
    match form.shape {
        ObstacleShape::Box => corner(corner(past.x, past.y), past.z),
        ObstacleShape::Pillar => corner(rounded(past.xz(), half.x.min(half.z)), past.y),
        ObstacleShape::Ring => corner(band(rounded(past.xy(), half.x.min(half.y))), past.z),
        ObstacleShape::Arch => {
            let legs_without_end =
                band(rounded(dvec2(past.x, point.y - half.y), half.x.min(2.0 * half.y)));
            corner(corner(legs_without_end, -half.y - point.y), past.z)
        }
        ObstacleShape::Diamond => {
            let face = [DVec3::X * half.x, DVec3::Y * half.y, DVec3::Z * half.z];
            let above = above_plane(folded, face);
            if above <= 0.0 { above } else { to_triangle(folded, face) }
        }
        ObstacleShape::Pyramid => pyramid(dvec3(folded.x, point.y, folded.z), half),
    }
}

/// Joins two distances measured at right angles.
fn corner(a: f64, b: f64) -> f64 {
    dvec2(a.max(0.0), b.max(0.0)).length() + a.max(b).min(0.0)
}

/// The distance to a rectangle with round corners, from the distances past two of its sides.
fn rounded(past: DVec2, radius: f64) -> f64 {
    corner(past.x + radius, past.y + radius) - radius
}

/// `point` is folded into the quarter where x and z are positive.
fn pyramid(point: DVec3, half: DVec3) -> f64 {
    let (apex, foot) = (DVec3::Y * half.y, dvec3(half.x, -half.y, half.z));
    if point.y <= foot.y {
        return (point - point.min(foot).with_y(foot.y)).length();
    }
    let faces = [[apex, foot, foot.with_z(0.0)], [apex, foot.with_x(0.0), foot]];
    let above = above_plane(point, faces[0]).max(above_plane(point, faces[1]));
    if above <= 0.0 {
        return above.max(foot.y - point.y);
    }
    to_triangle(point, faces[0]).min(to_triangle(point, faces[1]))
}

fn above_plane(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    (point - a).dot((b - a).cross(c - a).normalize())
}

fn to_triangle(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|(from, to)| (*to - *from).cross(point - *from).dot(normal) >= 0.0) {
        return above_plane(point, [a, b, c]).abs();
    }
    edges
        .iter()
        .map(|(from, to)| segment_distance_to_origin(*from - point, *to - point))
        .fold(f64::MAX, f64::min)
}

/// How near the line from `from` to `to` comes to the origin.
pub fn segment_distance_to_origin(from: DVec3, to: DVec3) -> f64 {
    let along = to - from;
    let share = if along == DVec3::ZERO {
        0.0
    } else {
        (-from.dot(along) / along.length_squared()).clamp(0.0, 1.0)
    };
    (from + along * share).length()
}

impl ObstaclePose {
    pub fn lerp(&self, to: &Self, share: f64) -> Self {
        Self {
            center: self.center.lerp(to.center, share),
            angle: self.angle + (to.angle - self.angle) * share,
            scale: self.scale + (to.scale - self.scale) * share,
        }
    }

    /// The most that any point of `form` moves between this pose and `to`.
    pub fn max_travel(&self, to: &Self, form: &ObstacleGeometry) -> f64 {
        let reach = form.size.xy().length() / 2.0;
        let turned = (to.angle - self.angle).abs() * reach * self.scale.max(to.scale);
        self.center.distance(to.center) + turned + (to.scale - self.scale).abs() * reach
    }

    /// A place across the track, in the obstacle's own frame.
    pub fn to_local(&self, point: DVec2) -> DVec2 {
        let offset = point - self.center;
        if self.angle == 0.0 { offset } else { DVec2::from_angle(-self.angle).rotate(offset) }
    }
}

/// The smallest gap found between an obstacle and a sphere while both move through one tick; 0 or
/// less if they touch. The sphere's z counts from the obstacle's near face.
///
/// Each step is as long as the gap, which nothing can close any sooner, so nothing tunnels.
pub fn sweep(
    form: &ObstacleGeometry,
    poses: [ObstaclePose; 2],
    path: [DVec3; 2],
    radius: f64,
) -> f64 {
    let most_closed = path[0].distance(path[1]) + poses[0].max_travel(&poses[1], form);
    let (mut share, mut smallest) = (0.0, f64::MAX);
    loop {
        let (pose, point) = (poses[0].lerp(&poses[1], share), path[0].lerp(path[1], share));
        let gap = signed_distance(
            form,
            pose.scale,
            pose.to_local(point.xy()).extend(point.z - form.size.z / 2.0),
        ) - radius;
        smallest = smallest.min(gap);
        if gap <= 0.0 || share >= 1.0 {
            return smallest;
        }
        share = (share + gap.max(SHORTEST_STEP) / most_closed).min(1.0);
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

    fn form(shape: ObstacleShape) -> ObstacleGeometry {
        ObstacleGeometry { shape, size: dvec3(8.0, 8.0, 8.0), thickness: 1.0 }
    }

    fn point() -> impl Strategy<Value = DVec3> {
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
            assert!(
                (signed_distance(&form(shape), 1.0, point) - expected).abs() < 1e-9,
                "{shape:?} at {point}"
            );
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded_config(512))]

        /// The sweep's steps, and the autopilot's map, both rest on this.
        #[test]
        fn distance_changes_no_faster_than_position(shape in 0..6usize, size in point(), a in point(), b in point()) {
            let size = size.abs() + 0.1;
            let form = ObstacleGeometry { shape: SHAPES[shape], size, thickness: size.x.min(size.y) / 5.0 };
            prop_assert!((signed_distance(&form, 1.0, a) - signed_distance(&form, 1.0, b)).abs() <= a.distance(b) + 1e-9);
        }

        #[test]
        fn a_sweep_agrees_with_a_thousand_small_steps(shape in 0..6usize, a in point(), b in point(), turn in -1.0..1.0) {
            let form = ObstacleGeometry { size: dvec3(8.0, 6.0, 0.1), ..form(SHAPES[shape]) };
            let start = ObstaclePose { center: DVec2::ZERO, angle: 0.0, scale: 1.0 };
            let end = ObstaclePose { center: dvec2(1.0, 0.0), angle: turn, scale: 1.2 };
            let gaps = (0..=1000).map(|step| {
                let share = f64::from(step) / 1000.0;
                let (pose, point) = (start.lerp(&end, share), a.lerp(b, share));
                signed_distance(&form, pose.scale, pose.to_local(point.xy()).extend(point.z - 0.05)) - 0.5
            });
            let truth = gaps.fold(f64::MAX, f64::min);
            prop_assume!(truth.abs() > 0.02);
            prop_assert_eq!(sweep(&form, [start, end], [a, b], 0.5) <= 0.0, truth < 0.0);
        }
    }
}
