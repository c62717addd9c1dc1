//! Finds the obstacles that a boss's body may be hiding, so that the HUD can outline them over it.
//! A boss fills the middle of the frame, which is just where the walls of its phases come from.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, Vec3, Vec3Swizzles, dvec2};

use super::math::to_track_space;
use super::route::placed_obstacle;
use super::{View, smoothstep};
use crate::content::ObstacleGeometry;
use crate::content::format::{ObstacleShape, Team};
use crate::sim::{EntityKind, EntitySnapshot};

/// An outline fades in between these times before the ship reaches its obstacle.
const FADE_IN_SECONDS: [f32; 2] = [2.6, 2.1];
/// It fades out over this distance, once the obstacle has come through the boss's nearest part.
const FADE_OUT_DISTANCE: f32 = 6.0;
/// Only this many of the nearest are outlined, because more could not be told apart.
const MAX_OUTLINES: usize = 6;
const STEPS_PER_CORNER: u32 = 6;

/// The front of an obstacle that is behind the boss.
pub struct HiddenObstacle {
    /// Closed loops in track space: the outside, and for a ring or an arch the inside too.
    pub outlines: Vec<Vec<Vec3>>,
    pub center: Vec3,
    pub team: Team,
    pub opacity: f32,
}

impl View {
    /// Returns the obstacles that are about to arrive from behind the boss, nearest first.
    pub fn hidden_obstacles(&self, tick_fraction: f64) -> Vec<HiddenObstacle> {
        let entities = &self.snapshot.entities;
        let parts = entities.iter().filter(|entity| matches!(entity.kind, EntityKind::Part(_)));
        let boss_front = parts.map(|part| part.position.z.max(0.0)).reduce(f64::min);
        let Some(boss_front) = boss_front.filter(|_| self.snapshot.outcome.is_none()) else {
            return Vec::new();
        };

        let now = self.frame_time(tick_fraction);
        let outline = |entity: &EntitySnapshot| {
            let obstacle = placed_obstacle(&self.level, entity)?;
            let ahead = obstacle.placement.distance - now.distance;
            let seconds_away = ahead as f32 / self.speed();
            let opacity = smoothstep(-FADE_OUT_DISTANCE, 0.0, (ahead - boss_front) as f32)
                * (1.0 - smoothstep(FADE_IN_SECONDS[1], FADE_IN_SECONDS[0], seconds_away));
            (opacity > 0.0 && ahead > 0.0).then(|| {
                let pose = obstacle.pose_at(now.beat);
                let place = |point: DVec2| {
                    let turned = DVec2::from_angle(pose.angle).rotate(point * pose.scale);
                    to_track_space((pose.center + turned).extend(ahead))
                };
                let loops = silhouette(&obstacle.geometry).into_iter();
                HiddenObstacle {
                    outlines: loops.map(|points| points.into_iter().map(place).collect()).collect(),
                    center: place(DVec2::ZERO),
                    team: entity.team,
                    opacity,
                }
            })
        };
        let mut hidden: Vec<HiddenObstacle> = entities.iter().filter_map(outline).collect();
        hidden.sort_by(|a, b| b.center.z.total_cmp(&a.center.z));
        hidden.truncate(MAX_OUTLINES);
        hidden
    }
}

/// Returns the loops that bound a shape as the player sees it, about its centre.
fn silhouette(geometry: &ObstacleGeometry) -> Vec<Vec<DVec2>> {
    let half = geometry.size.xy() / 2.0;
    let polygon = |corners: &[(f64, f64)]| {
        vec![corners.iter().map(|&corner| DVec2::from(corner) * half).collect()]
    };
    let insets = [0.0, geometry.thickness];
    match geometry.shape {
        ObstacleShape::Box | ObstacleShape::Pillar => {
            polygon(&[(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)])
        }
        ObstacleShape::Pyramid => polygon(&[(0.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]),
        ObstacleShape::Diamond => polygon(&[(0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)]),
        ObstacleShape::Ring => {
            let ring = |inset| {
                let top = rounded_top(half, half.min_element(), inset);
                top.iter().copied().chain(top.iter().map(|point| -*point)).collect()
            };
            insets.map(ring).into()
        }
        ObstacleShape::Arch => {
            let arch = |inset: f64| {
                let foot = dvec2((half.x - inset).max(0.0), -half.y);
                let top = rounded_top(half, half.x.min(2.0 * half.y), inset);
                [foot].into_iter().chain(top).chain([foot * dvec2(-1.0, 1.0)]).collect()
            };
            insets.map(arch).into()
        }
    }
}

/// Returns the two upper corners of a rounded rectangle, anticlockwise, and `inset` inside it.
fn rounded_top(half_size: DVec2, corner_radius: f64, inset: f64) -> Vec<DVec2> {
    let center = half_size - corner_radius;
    let radius = (corner_radius - inset).max(0.0);
    let corner = |center: DVec2, start_angle: f64| {
        (0..=STEPS_PER_CORNER).map(move |step| {
            let turn = FRAC_PI_2 * f64::from(step) / f64::from(STEPS_PER_CORNER);
            center + DVec2::from_angle(start_angle + turn) * radius
        })
    };
    corner(center, 0.0).chain(corner(center * dvec2(-1.0, 1.0), FRAC_PI_2)).collect()
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;
    use crate::sim::shapes::signed_distance;

    #[test]
    fn each_silhouette_lies_on_the_surface_that_the_rules_collide_with() {
        use ObstacleShape::*;
        for shape in [Box, Pillar, Pyramid, Diamond, Arch, Ring] {
            let geometry = ObstacleGeometry { shape, size: dvec3(12.0, 8.0, 2.0), thickness: 1.0 };
            for point in silhouette(&geometry).concat() {
                let distance = signed_distance(&geometry, 1.0, point.extend(0.0));
                assert!(distance.abs() < 1e-9, "{shape:?} is {distance} from {point}");
            }
        }
    }
}
