//! Predicts which cells of the autopilot's grid are clear of hazards in each coming tick. The ship
//! passes through hazards of its own team, so there is one answer for each team.
//!
//! This file deals with the obstacles on the track, and `moving_hazards` with everything else.

use std::rc::Rc;

use glam::DVec2;

use super::grid::CellSet;
use super::upcoming::Upcoming;
use crate::content::format::{ObstacleShape, Team};
use crate::content::{Level, ObstacleDef, ObstacleGeometry, ObstaclePose, Placed, SHIP_RADIUS};
use crate::sim::Moment;
use crate::sim::shapes::signed_distance;

/// Room that is kept round every hazard, because a straight flight between two clear cells can cut
/// a corner by this much.
pub const SAFETY_MARGIN: f64 = 0.06;
/// How far the ship's centre is kept from the surface of a hazard.
pub const CLEARANCE: f64 = SHIP_RADIUS + SAFETY_MARGIN;
/// Within a tick, a moving obstacle is sampled each time that it has moved this far.
const SAMPLE_SPACING: f64 = 0.15;
const MAX_SAMPLES_PER_TICK: f64 = 24.0;

/// The teams that the ship can be on. Arrays that hold a value for each team are in this order.
pub const SHIP_TEAMS: [Team; 2] = [Team::Ice, Team::Ember];

/// The cells that are clear throughout one tick, by [`team_index`]. Equal sets share one `Rc`,
/// which saves most of the work of planning.
pub type ClearCells = [Rc<CellSet>; 2];

/// Returns the index of the ship's team in an array that holds a value for each team.
pub fn team_index(team: Team) -> usize {
    usize::from(team == Team::Ember)
}

pub fn opposite_team_index(team_index: usize) -> usize {
    1 - team_index
}

/// Returns the clear cells of a tick that has no hazards.
pub fn all_clear() -> ClearCells {
    let full = Rc::new(CellSet::FULL);
    [full.clone(), full]
}

/// Returns the sets of the teams that a hazard of `hazard_team` can hurt.
pub fn threatened_sets(
    clear: &mut ClearCells,
    hazard_team: Team,
) -> impl Iterator<Item = &mut Rc<CellSet>> {
    let sets = SHIP_TEAMS.into_iter().zip(clear);
    sets.filter(move |(team, _)| *team != hazard_team).map(|(_, cells)| cells)
}

/// Returns the cells that are clear of obstacles between each of the `moments` and the next.
/// `is_ignored` is given an obstacle's index, and says whether to leave it out.
pub fn clear_of_obstacles(
    upcoming: Upcoming<'_>,
    moments: &[Moment],
    is_ignored: impl Fn(usize) -> bool,
) -> Vec<ClearCells> {
    let mut clear = vec![all_clear(); moments.len() - 1];
    let start_distance = moments[0].distance - CLEARANCE;
    let end_distance = moments[clear.len()].distance + CLEARANCE;
    for (index, obstacle) in upcoming.obstacles(start_distance, end_distance) {
        if !is_ignored(index) {
            remove_obstacle(&mut clear, moments, &obstacle);
        }
    }
    clear
}

/// Returns the moment of `start_tick` and of each of the `tick_count` ticks after it.
pub fn moments_from(level: &Level, start_tick: u32, tick_count: u32) -> Vec<Moment> {
    (start_tick..=start_tick + tick_count).map(|tick| Moment::at(level, tick)).collect()
}

/// Removes the cells that are too near an obstacle from each tick in which the ship passes it.
pub fn remove_obstacle(
    clear: &mut [ClearCells],
    moments: &[Moment],
    obstacle: &Placed<ObstacleDef>,
) {
    let entry_distance = obstacle.placement.distance - CLEARANCE;
    let exit_distance = obstacle.end_distance() + CLEARANCE;
    let first_step =
        moments.partition_point(|moment| moment.distance < entry_distance).saturating_sub(1);
    let end_step =
        moments.partition_point(|moment| moment.distance <= exit_distance).min(clear.len());

    // A static obstacle often has the same slice in many ticks, so the last one is kept for reuse.
    let mut last_slice: Option<(f64, CellSet)> = None;
    for step in first_step..end_step {
        let from = moments[step];
        let to = moments[step + 1];
        let slice_z = widest_slice_z(obstacle, from, to);
        let poses = || [from, to].map(|moment| obstacle.pose_at(moment.beat));
        let team = obstacle.placement.team;
        if !obstacle.is_static() {
            let poses = poses();
            update_threatened(&mut clear[step], team, |cells| {
                remove_slice(cells, &obstacle.geometry, poses, slice_z);
            });
            continue;
        }
        let outside = match last_slice.take() {
            Some((last_z, cells)) if last_z == slice_z => cells,
            _ => cells_outside_slice(&obstacle.geometry, poses(), slice_z),
        };
        update_threatened(&mut clear[step], team, |cells| *cells = cells.intersection(&outside));
        last_slice = Some((slice_z, outside));
    }
}

/// Changes the sets of the teams that a hazard can hurt. Two that share memory go on doing so.
fn update_threatened(clear: &mut ClearCells, hazard_team: Team, update: impl Fn(&mut CellSet)) {
    let [ice, ember] = clear;
    if hazard_team == Team::Neutral && Rc::ptr_eq(ice, ember) {
        // Letting go of the second set for a moment saves `make_mut` from copying the first.
        thread_local!(static STAND_IN: Rc<CellSet> = Rc::new(CellSet::EMPTY));
        *ember = STAND_IN.with(Rc::clone);
        update(Rc::make_mut(ice));
        *ember = ice.clone();
    } else {
        threatened_sets(clear, hazard_team).for_each(|cells| update(Rc::make_mut(cells)));
    }
}

/// Of the obstacle's cross-sections that the ship passes between `from` and `to`, finds the
/// largest, and returns its distance from the obstacle's centre along the track.
fn widest_slice_z(obstacle: &Placed<ObstacleDef>, from: Moment, to: Moment) -> f64 {
    let half_depth = obstacle.geometry.size.z / 2.0;
    let center = obstacle.placement.distance + half_depth;
    let z = (center.clamp(from.distance, to.distance) - center).abs();

    // The centre's cross-section stands for all that are the same, so that they share their cells.
    if is_extruded(&obstacle.geometry) && z <= half_depth { 0.0 } else { z }
}

/// Returns whether a solid has one cross-section all the way through.
pub fn is_extruded(geometry: &ObstacleGeometry) -> bool {
    matches!(geometry.shape, ObstacleShape::Box | ObstacleShape::Arch | ObstacleShape::Ring)
}

/// Returns the radius of a circle round a solid's centre that holds each of its cross-sections.
pub fn bounding_radius(geometry: &ObstacleGeometry, scale: f64) -> f64 {
    geometry.size.truncate().length() / 2.0 * scale
}

/// Returns the cells that stay clear of one cross-section of a solid, while it moves from one pose
/// to another.
pub fn cells_outside_slice(
    geometry: &ObstacleGeometry,
    poses: [ObstaclePose; 2],
    slice_z: f64,
) -> CellSet {
    let mut cells = CellSet::FULL;
    remove_slice(&mut cells, geometry, poses, slice_z);
    cells
}

fn remove_slice(
    cells: &mut CellSet,
    geometry: &ObstacleGeometry,
    [start_pose, end_pose]: [ObstaclePose; 2],
    slice_z: f64,
) {
    let travel = start_pose.max_travel(&end_pose, geometry);
    let sample_count = (travel / SAMPLE_SPACING).ceil().clamp(1.0, MAX_SAMPLES_PER_TICK);
    // The obstacle is never further than half of one sample's travel from a sampled pose.
    let padded_clearance = CLEARANCE + travel / sample_count / 2.0;

    for sample in 0..sample_count as u32 {
        let pose = start_pose.lerp(&end_pose, (f64::from(sample) + 0.5) / sample_count);
        let inverse_rotation = DVec2::from_angle(-pose.angle);
        let radius = bounding_radius(geometry, pose.scale) + padded_clearance;
        cells.remove_shape(pose.center, radius, |point| {
            let local_point = inverse_rotation.rotate(point - pose.center).extend(slice_z);
            signed_distance(geometry, pose.scale, local_point) - padded_clearance
        });
    }
}

/// Returns the cells in which the ship touches a solid that it flies through, with room for error.
pub fn cells_touching(geometry: &ObstacleGeometry, pose: ObstaclePose) -> CellSet {
    CellSet::outside(|point| SHIP_RADIUS / 2.0 - distance_across(geometry, pose, point))
}

/// Returns the signed distance from `point` to the cross-section through the middle of a solid.
pub fn distance_across(geometry: &ObstacleGeometry, pose: ObstaclePose, point: DVec2) -> f64 {
    signed_distance(geometry, pose.scale, pose.to_local(point).extend(0.0))
}
