//! Where the ship can be during each coming tick, on each team.

use std::rc::Rc;

use glam::{DVec3, Vec3Swizzles};

use super::cells::Cells;
use crate::content::format::{ObstacleShape, Team};
use crate::content::{Level, ObstacleDef, Placed, SHIP_RADIUS};
use crate::sim::shapes::signed_distance;
use crate::sim::{EntityKind, Moment, Sim, Snapshot, enemy_position};

/// A straight flight between two clear cells can cut a corner by this much.
const MARGIN: f64 = 0.06;
/// A moving thing is sampled at least this often along its way, in world units.
const SAMPLING: f64 = 0.15;
const MOST_SAMPLES: f64 = 24.0;

pub const TEAMS: [Team; 2] = [Team::Ice, Team::Ember];

/// The clear cells for each of [`TEAMS`] in one tick. Equal sets are shared, which saves most of
/// the planning work.
pub type Clear = [Rc<Cells>; 2];

pub fn side(team: Team) -> usize {
    usize::from(team == Team::Ember)
}

/// The ticks that follow `first`, as far as obstacles go. Those that `is_gone` names are left out.
pub fn among_obstacles(
    level: &Level,
    first: u32,
    ticks: u32,
    is_gone: impl Fn(usize) -> bool,
) -> Vec<Clear> {
    let all = Rc::new(Cells::ALL);
    let mut clear = vec![[all.clone(), all]; ticks as usize];
    let moments: Vec<Moment> =
        (first..=first + ticks).map(|tick| Moment::at(level, tick)).collect();
    let reach = SHIP_RADIUS + MARGIN;
    let coming = level
        .obstacles_between(moments[0].distance - reach, moments[ticks as usize].distance + reach);

    for (_, obstacle) in coming.filter(|(index, _)| !is_gone(*index)) {
        let from = moments
            .partition_point(|moment| moment.distance < obstacle.placement.distance - reach)
            .max(1);
        let to = moments
            .partition_point(|moment| moment.distance <= obstacle.end_distance() + reach)
            .min(ticks as usize);
        let mut last: Option<(f64, Cells)> = None;
        for index in from..=to {
            let (before, now) = (moments[index - 1], moments[index]);
            let depth = nearest_depth(obstacle, before, now);
            let cells = match last.take() {
                Some((same, cells)) if same == depth && obstacle.is_static() => cells,
                _ => clear_of(obstacle, before, now, depth),
            };
            for (team, slot) in TEAMS.iter().zip(&mut clear[index - 1]) {
                if *team != obstacle.placement.team {
                    *slot = Rc::new(slot.and(&cells));
                }
            }
            last = Some((depth, cells));
        }
    }
    clear
}

/// Where in the obstacle's depth its cross-section is largest, of all that the ship passes in a tick.
fn nearest_depth(obstacle: &Placed<ObstacleDef>, before: Moment, now: Moment) -> f64 {
    let half = obstacle.geometry.size.z / 2.0;
    let middle = obstacle.placement.distance + half;
    let depth = (middle.clamp(before.distance, now.distance) - middle).abs();
    let is_uniform = matches!(
        obstacle.geometry.shape,
        ObstacleShape::Box | ObstacleShape::Arch | ObstacleShape::Ring
    );
    if is_uniform && depth <= half { 0.0 } else { depth }
}

fn clear_of(obstacle: &Placed<ObstacleDef>, before: Moment, now: Moment, depth: f64) -> Cells {
    let (from, to) = (obstacle.pose_at(before.beat), obstacle.pose_at(now.beat));
    let travel = from.max_travel(&to, &obstacle.geometry);
    let samples = (travel / SAMPLING).ceil().clamp(1.0, MOST_SAMPLES);
    let reach = SHIP_RADIUS + MARGIN + travel / samples / 2.0;
    (0..samples as u32).fold(Cells::ALL, |cells, sample| {
        let pose = from.lerp(&to, (f64::from(sample) + 0.5) / samples);
        let turn = glam::DVec2::from_angle(-pose.angle);
        let gap = |point| {
            signed_distance(
                &obstacle.geometry,
                pose.scale,
                turn.rotate(point - pose.center).extend(depth),
            ) - reach
        };
        cells.and(&Cells::where_clear(gap))
    })
}

/// Takes the paths of the enemies and shots now in sight out of the ticks that follow the present.
pub fn remove_craft_and_shots(clear: &mut [Clear], sim: &Sim, seen: &Snapshot) {
    let (level, tuning) = (&sim.setup().level, &sim.setup().tuning);
    let moments: Vec<Moment> =
        (0..=clear.len() as u32).map(|ahead| Moment::at(level, seen.tick + ahead)).collect();
    for thing in &seen.entities {
        let position = |ahead: usize| match thing.kind {
            EntityKind::Enemy(index) => {
                enemy_position(&level.enemies[index as usize], level, tuning, moments[ahead])
            }
            _ => thing.position + thing.displacement * ahead as f64,
        };
        let reach = thing.radius + SHIP_RADIUS + MARGIN;
        if !(thing.kind.is_enemy_shot() || matches!(thing.kind, EntityKind::Enemy(_)))
            || position(clear.len()).z > reach
        {
            continue;
        }
        let first = moments
            .partition_point(|moment| position((moment.tick - seen.tick) as usize).z > reach)
            .max(1);
        for ahead in (first..=clear.len()).take_while(|ahead| position(ahead - 1).z >= -reach) {
            for (team, slot) in TEAMS.iter().zip(&mut clear[ahead - 1]) {
                if *team != thing.team {
                    remove_sphere(Rc::make_mut(slot), position(ahead - 1), position(ahead), reach);
                }
            }
        }
    }
}

fn remove_sphere(cells: &mut Cells, from: DVec3, to: DVec3, reach: f64) {
    let depth = 0f64.clamp(from.z.min(to.z), from.z.max(to.z));
    let radius =
        (reach * reach - depth * depth).max(0.0).sqrt() + from.xy().distance(to.xy()) / 2.0;
    cells.remove_disc((from.xy() + to.xy()) / 2.0, radius);
}
