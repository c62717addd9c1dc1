//! Predicts which cells of the autopilot's grid are clear of hazards in each coming tick. The ship
//! passes through hazards of its own team, so there is one answer for each team.

use std::rc::Rc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::grid::CellSet;
use crate::content::format::{ObstacleShape, Team};
use crate::content::{Level, ObstacleDef, Placed, SHIP_RADIUS};
use crate::sim::shapes::signed_distance;
use crate::sim::{EntityKind, Moment, RunSetup, Snapshot, enemy_position};

/// Room that is kept round every hazard, because a straight flight between two clear cells can cut
/// a corner by this much.
const SAFETY_MARGIN: f64 = 0.06;
/// Within a tick, a moving obstacle is sampled each time that it has moved this far.
const SAMPLE_SPACING: f64 = 0.15;
const MAX_SAMPLES_PER_TICK: f64 = 24.0;

/// The teams that the ship can be on. Arrays that hold a value for each team are in this order.
const SHIP_TEAMS: [Team; 2] = [Team::Ice, Team::Ember];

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
fn threatened_sets(
    clear: &mut ClearCells,
    hazard_team: Team,
) -> impl Iterator<Item = &mut Rc<CellSet>> {
    let sets = SHIP_TEAMS.into_iter().zip(clear);
    sets.filter(move |(team, _)| *team != hazard_team).map(|(_, cells)| cells)
}

/// Returns the cells that are clear of obstacles in each of the `tick_count` ticks that follow
/// `start_tick`. `is_ignored` is given an obstacle's index, and says whether to leave it out.
pub fn clear_of_obstacles(
    level: &Level,
    start_tick: u32,
    tick_count: u32,
    is_ignored: impl Fn(usize) -> bool,
) -> Vec<ClearCells> {
    // `clear[step]` covers the flight from `moments[step]` to `moments[step + 1]`.
    let moments = moments_from(level, start_tick, tick_count);
    let mut clear = vec![all_clear(); tick_count as usize];

    let clearance = SHIP_RADIUS + SAFETY_MARGIN;
    let start_distance = moments[0].distance - clearance;
    let end_distance = moments[clear.len()].distance + clearance;
    for (index, obstacle) in level.obstacles_between(start_distance, end_distance) {
        if !is_ignored(index) {
            remove_obstacle(&mut clear, &moments, obstacle, clearance);
        }
    }
    clear
}

/// Returns the moment of `start_tick` and of each of the `tick_count` ticks after it.
fn moments_from(level: &Level, start_tick: u32, tick_count: u32) -> Vec<Moment> {
    (start_tick..=start_tick + tick_count).map(|tick| Moment::at(level, tick)).collect()
}

/// Removes the cells within `clearance` of an obstacle from each tick in which the ship passes it.
fn remove_obstacle(
    clear: &mut [ClearCells],
    moments: &[Moment],
    obstacle: &Placed<ObstacleDef>,
    clearance: f64,
) {
    let entry_distance = obstacle.placement.distance - clearance;
    let exit_distance = obstacle.end_distance() + clearance;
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
        let outside = match last_slice.take() {
            Some((last_z, cells)) if last_z == slice_z && obstacle.is_static() => cells,
            _ => cells_outside_slice(obstacle, from, to, slice_z, clearance),
        };
        for cells in threatened_sets(&mut clear[step], obstacle.placement.team) {
            *cells = Rc::new(cells.intersection(&outside));
        }
        last_slice = Some((slice_z, outside));
    }
}

/// Of the obstacle's cross-sections that the ship passes between `from` and `to`, finds the
/// largest, and returns its distance from the obstacle's centre along the track.
fn widest_slice_z(obstacle: &Placed<ObstacleDef>, from: Moment, to: Moment) -> f64 {
    let half_depth = obstacle.geometry.size.z / 2.0;
    let center = obstacle.placement.distance + half_depth;
    let z = (center.clamp(from.distance, to.distance) - center).abs();

    // These shapes have one cross-section all the way through, so the centre's can stand for all.
    let is_extruded = matches!(
        obstacle.geometry.shape,
        ObstacleShape::Box | ObstacleShape::Arch | ObstacleShape::Ring
    );
    if is_extruded && z <= half_depth { 0.0 } else { z }
}

/// Returns the cells that stay more than `clearance` from one cross-section of an obstacle, while
/// the obstacle moves between `from` and `to`.
fn cells_outside_slice(
    obstacle: &Placed<ObstacleDef>,
    from: Moment,
    to: Moment,
    slice_z: f64,
    clearance: f64,
) -> CellSet {
    let start_pose = obstacle.pose_at(from.beat);
    let end_pose = obstacle.pose_at(to.beat);
    let travel = start_pose.max_travel(&end_pose, &obstacle.geometry);
    let sample_count = (travel / SAMPLE_SPACING).ceil().clamp(1.0, MAX_SAMPLES_PER_TICK);
    // The obstacle is never further than half of one sample's travel from a sampled pose.
    let padded_clearance = clearance + travel / sample_count / 2.0;

    let mut cells = CellSet::FULL;
    for sample in 0..sample_count as u32 {
        let pose = start_pose.lerp(&end_pose, (f64::from(sample) + 0.5) / sample_count);
        let inverse_rotation = DVec2::from_angle(-pose.angle);
        let outside = CellSet::outside(|point| {
            let local_point = inverse_rotation.rotate(point - pose.center).extend(slice_z);
            signed_distance(&obstacle.geometry, pose.scale, local_point) - padded_clearance
        });
        cells = cells.intersection(&outside);
    }
    cells
}

/// Removes the predicted paths of the snapshot's enemies and enemy shots from `clear`, which holds
/// the ticks that follow the snapshot's.
pub fn remove_enemies_and_shots(clear: &mut [ClearCells], setup: &RunSetup, snapshot: &Snapshot) {
    let level = &setup.level;
    let tuning = &level.tuning;
    let moments = moments_from(level, snapshot.tick, clear.len() as u32);

    for entity in &snapshot.entities {
        if !entity.kind.is_enemy_shot() && !matches!(entity.kind, EntityKind::Enemy(_)) {
            continue;
        }
        // An enemy follows its path in the level, and a shot flies in a straight line.
        let position_at = |moment: &Moment| match entity.kind {
            EntityKind::Enemy(index) => {
                enemy_position(level.enemy(index as usize), level, tuning, *moment)
            }
            _ => entity.position + entity.displacement * f64::from(moment.tick - snapshot.tick),
        };
        let clearance = entity.radius + SHIP_RADIUS + SAFETY_MARGIN;
        let is_still_ahead = |moment: &Moment| position_at(moment).z > clearance;
        if is_still_ahead(&moments[clear.len()]) {
            continue;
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
}

/// Removes a disc that covers all that a moving sphere touches of the ship's plane, where z is 0.
fn remove_swept_sphere(cells: &mut CellSet, from: DVec3, to: DVec3, radius: f64) {
    let nearest_z = 0f64.clamp(from.z.min(to.z), from.z.max(to.z));
    let slice_radius = (radius * radius - nearest_z * nearest_z).max(0.0).sqrt();
    let half_travel = from.xy().distance(to.xy()) / 2.0;
    cells.remove_disc((from.xy() + to.xy()) / 2.0, slice_radius + half_travel);
}
