//! Takes the hazards that are not fixed to the track out of a plan's clear cells: enemies, boss
//! parts, shots, beams and thrown walls.

use std::rc::Rc;

use glam::{DVec3, Vec3Swizzles};

use super::grid::CellSet;
use super::hazards::{
    CLEARANCE, ClearCells, SAFETY_MARGIN, cells_outside_slice, moments_from, threatened_sets,
};
use super::perception::Perception;
use super::walls::thrown_wall_geometry;
use crate::content::{Level, ObstacleGeometry, ObstaclePose, SHIP_RADIUS};
use crate::sim::{Course, EntitySnapshot, Moment};

/// Removes the predicted paths of the perceived entities from `clear`, which holds the ticks that
/// follow the perception's.
pub fn remove_moving_hazards(clear: &mut [ClearCells], level: &Level, perception: &Perception) {
    let Perception { snapshot, forecast } = perception;
    let moments = moments_from(level, snapshot.tick, clear.len() as u32);

    for entity in &snapshot.entities {
        if entity.kind.is_enemy_shot() {
            remove_approaching_sphere(clear, &moments, entity, |moment| {
                entity.position + entity.displacement * f64::from(moment.tick - snapshot.tick)
            });
            continue;
        }
        let Some(course) = forecast.course_of(entity.id) else { continue };
        if let Some(geometry) = thrown_wall_geometry(level, entity) {
            remove_thrown_wall(clear, &moments, level, entity, course, &geometry);
        } else if course.only_approaches(level) {
            let position_at = |moment: &Moment| course.position_at(level, *moment);
            remove_approaching_sphere(clear, &moments, entity, position_at);
        } else {
            remove_roaming_sphere(clear, &moments, level, entity, course);
        }
    }
}

/// Returns how far the ship's centre is kept from the centre of a round hazard.
fn sphere_clearance(entity: &EntitySnapshot) -> f64 {
    entity.radius + SHIP_RADIUS + SAFETY_MARGIN
}

/// Removes an entity that never moves away. The tick in which it arrives can then be found by
/// bisection, which matters when there are hundreds of shots.
fn remove_approaching_sphere(
    clear: &mut [ClearCells],
    moments: &[Moment],
    entity: &EntitySnapshot,
    position_at: impl Fn(&Moment) -> DVec3,
) {
    let clearance = sphere_clearance(entity);
    let is_still_ahead = |moment: &Moment| position_at(moment).z > clearance;
    if is_still_ahead(&moments[clear.len()]) {
        return;
    }

    let first_step = moments.partition_point(is_still_ahead).saturating_sub(1);
    for step in first_step..clear.len() {
        let from = position_at(&moments[step]);
        if from.z < -clearance {
            break;
        }
        let to = position_at(&moments[step + 1]);
        for cells in threatened_sets(&mut clear[step], entity.team) {
            remove_swept_sphere(Rc::make_mut(cells), from, to, clearance);
        }
    }
}

/// Removes a flyer, a part of a jointed boss or a beam, from each tick in which it can hurt.
fn remove_roaming_sphere(
    clear: &mut [ClearCells],
    moments: &[Moment],
    level: &Level,
    entity: &EntitySnapshot,
    course: &Course,
) {
    let clearance = sphere_clearance(entity);
    for (step, [from, to]) in course.armed_moves(level, moments) {
        if nearest_z(from.z, to.z).abs() < clearance {
            for cells in threatened_sets(&mut clear[step], entity.team) {
                remove_swept_sphere(Rc::make_mut(cells), from, to, clearance);
            }
        }
    }
}

fn remove_thrown_wall(
    clear: &mut [ClearCells],
    moments: &[Moment],
    level: &Level,
    wall: &EntitySnapshot,
    course: &Course,
    geometry: &ObstacleGeometry,
) {
    let half_depth = geometry.size.z / 2.0;
    let angle = f64::from(wall.extras.angle);
    for (step, ends) in course.armed_moves(level, moments) {
        let slice_z = nearest_z(ends[0].z + half_depth, ends[1].z + half_depth).abs();
        if slice_z < half_depth + CLEARANCE {
            let poses = ends.map(|end| ObstaclePose { center: end.xy(), angle, scale: 1.0 });
            let outside = cells_outside_slice(geometry, poses, slice_z);
            for cells in threatened_sets(&mut clear[step], wall.team) {
                *cells = Rc::new(cells.intersection(&outside));
            }
        }
    }
}

/// Removes a disc that covers all that a moving sphere touches of the ship's plane, where z is 0.
pub fn remove_swept_sphere(cells: &mut CellSet, from: DVec3, to: DVec3, radius: f64) {
    let nearest_z = nearest_z(from.z, to.z);
    let slice_radius = (radius * radius - nearest_z * nearest_z).max(0.0).sqrt();
    let half_travel = from.xy().distance(to.xy()) / 2.0;
    cells.remove_disc((from.xy() + to.xy()) / 2.0, slice_radius + half_travel);
}

/// Returns the z between `from` and `to` that is nearest to the ship's plane.
fn nearest_z(from: f64, to: f64) -> f64 {
    0f64.clamp(from.min(to), from.max(to))
}
