//! Lists what can hurt the player, with when it has to be in sight and where it is by then.

use std::ops::Range;

use glam::{DVec2, Vec3Swizzles, dvec2};

use crate::content::format::ObstacleShape;
use crate::content::reader::Span;
use crate::content::tuning::Tuning;
use crate::content::{
    BOSS_ENTRY_SECONDS, BossDef, CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT, EnemyDef, Level,
    ObstacleDef, Placed, Placement,
};

/// A threat has to be in sight for this long before the ship reaches it.
pub const SECONDS_IN_SIGHT: f64 = 1.5;

const CORRIDOR_MIN: DVec2 = dvec2(-CORRIDOR_HALF_WIDTH, 0.0);
const CORRIDOR_MAX: DVec2 = dvec2(CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT);
/// A threat is looked for at its middle and at this fraction of the way to each side, so that a
/// sliver of its edge does not count as seeing it.
const PROBE_REACH: f64 = 0.8;
/// A moving obstacle is tried against the corridor this many times more while the ship passes it.
const PASSING_STEPS: u32 = 4;

#[derive(Clone, Copy)]
pub enum ThreatKind<'a> {
    Obstacle(&'a Placed<ObstacleDef>),
    Enemy(&'a Placed<EnemyDef>),
    Boss(&'a BossDef),
}

pub struct Threat<'a> {
    pub kind: ThreatKind<'a>,
    /// The beats for which it has to be in sight: its last ones, or all of a boss fight.
    pub watched_beats: Range<f64>,
    /// The beats for which the player has to deal with it. They also take in an enemy's `hold` and
    /// an obstacle's `depth`.
    pub active_beats: Range<f64>,
}

/// Where a threat is at one beat, in track space.
pub struct ThreatTarget {
    /// The distance from the start of the track.
    pub distance: f64,
    /// The x and y of points on the threat. It is in sight if any of them is.
    pub probes: [DVec2; 5],
}

/// Lists the threats that a run meets, in no particular order.
pub fn list_threats(level: &Level) -> Vec<Threat<'_>> {
    let first_seen = |beat: f64| level.track.tempo.beat_after(beat, -SECONDS_IN_SIGHT);
    let in_run = |beats: Range<f64>| beats.start.max(0.0)..beats.end.min(level.last_beat());
    let is_met = |placement: &Placement| {
        placement.beat <= level.length && placement.condition.holds(level.route_flags)
    };
    let mut threats = Vec::new();

    for obstacle in level.obstacles.iter().filter(|thing| is_met(&thing.placement)) {
        let beat = obstacle.placement.beat;
        let passed_beat = level.track.beat_at_distance(obstacle.end_distance());
        let step_beats = (passed_beat - beat) / f64::from(PASSING_STEPS);
        let mut passing_beats = (0..=PASSING_STEPS).map(|step| beat + step_beats * f64::from(step));
        if passing_beats.any(|beat| reaches_into_corridor(obstacle, beat)) {
            threats.push(Threat {
                kind: ThreatKind::Obstacle(obstacle),
                watched_beats: in_run(first_seen(beat)..beat),
                active_beats: in_run(first_seen(beat)..passed_beat),
            });
        }
    }
    // A flyer stays near the ship, so no bend can hide it.
    for enemy in level.enemies.iter().filter(|it| is_met(&it.placement) && it.flight.is_none()) {
        let passed_beat = enemy.placement.beat + enemy.hold_beats;
        threats.push(Threat {
            kind: ThreatKind::Enemy(enemy),
            watched_beats: in_run(first_seen(passed_beat)..passed_beat),
            active_beats: in_run(first_seen(enemy.placement.beat)..passed_beat),
        });
    }
    if let Some(boss) = &level.boss {
        // The boss's entrance is left free for a shot of its own.
        let entry_beats = level.track.tempo.beats_in(BOSS_ENTRY_SECONDS, level.length);
        let fight = level.length + entry_beats..level.last_beat();
        let kind = ThreatKind::Boss(boss);
        threats.push(Threat { kind, watched_beats: fight.clone(), active_beats: fight });
    }
    threats.retain(|threat| !threat.active_beats.is_empty());
    threats
}

impl Threat<'_> {
    /// Returns what a message calls the threat, the table that defines it, and its beat.
    pub fn identity(&self, level: &Level) -> (&'static str, Span, f64) {
        match self.kind {
            ThreatKind::Obstacle(Placed { placement, .. }) => {
                ("obstacle", placement.span, placement.beat)
            }
            ThreatKind::Enemy(Placed { placement, .. }) => {
                ("enemy", placement.span, placement.beat)
            }
            ThreatKind::Boss(boss) => ("boss", boss.span, level.length),
        }
    }

    pub fn target_at(&self, level: &Level, tuning: &Tuning, beat: f64) -> ThreatTarget {
        let ship_distance = level.track.distance_at(beat);
        let (distance, [min, max]) = match self.kind {
            ThreatKind::Obstacle(obstacle) => {
                // Only the part that is in the corridor, or nearest to it, matters.
                let [min, max] = obstacle_bounds(obstacle, beat);
                let part = [CORRIDOR_MIN, CORRIDOR_MAX].map(|corner| corner.clamp(min, max));
                (obstacle.placement.distance, part)
            }
            ThreatKind::Enemy(enemy) => {
                let held = ship_distance + tuning.enemy.hold_distance;
                let distance =
                    held.min(enemy.end_distance(&level.track)).max(enemy.placement.distance);
                let center = enemy.placement.position_at(&enemy.motion, beat);
                (distance, [center - enemy.stats.radius, center + enemy.stats.radius])
            }
            // How the boss moves depends on the run, so it is taken to be at rest.
            ThreatKind::Boss(boss) => {
                (ship_distance + tuning.enemy.boss_distance, boss_bounds(boss))
            }
        };
        let center = min.midpoint(max);
        let reach = (max - center) * PROBE_REACH;
        let directions = [DVec2::Y, DVec2::ZERO, DVec2::X, DVec2::NEG_X, DVec2::NEG_Y];
        ThreatTarget { distance, probes: directions.map(|direction| center + direction * reach) }
    }
}

/// Returns the lower left and the upper right corners of an upright box round an obstacle.
fn obstacle_bounds(obstacle: &Placed<ObstacleDef>, beat: f64) -> [DVec2; 2] {
    let pose = obstacle.pose_at(beat);
    let half_size = obstacle.geometry.size.xy() * pose.scale.abs() / 2.0;
    let (sin, cos) = libm::sincos(pose.angle);
    let reach = half_size * cos.abs() + dvec2(half_size.y, half_size.x) * sin.abs();
    [pose.center - reach, pose.center + reach]
}

fn boss_bounds(boss: &BossDef) -> [DVec2; 2] {
    let center = dvec2(0.0, boss.height);
    boss.parts.iter().fold([center; 2], |[min, max], part| {
        let position = center + part.offset.xy();
        [min.min(position - part.stats.radius), max.max(position + part.stats.radius)]
    })
}

fn reaches_into_corridor(obstacle: &Placed<ObstacleDef>, beat: f64) -> bool {
    let [min, max] = obstacle_bounds(obstacle, beat);
    min.cmplt(CORRIDOR_MAX).all()
        && max.cmpgt(CORRIDOR_MIN).all()
        && !frames_corridor(obstacle, beat)
}

/// Returns whether the obstacle is a ring or an arch with the whole corridor in its opening.
fn frames_corridor(obstacle: &Placed<ObstacleDef>, beat: f64) -> bool {
    let geometry = &obstacle.geometry;
    let half_size = geometry.size.xy() / 2.0;
    let is_ring = geometry.shape == ObstacleShape::Ring;
    let outer_radius = match geometry.shape {
        ObstacleShape::Ring => half_size.min_element(),
        ObstacleShape::Arch => half_size.x.min(2.0 * half_size.y),
        _ => return false,
    };

    // The opening is a rectangle with rounded corners. An arch's has no bottom.
    let pose = obstacle.pose_at(beat);
    let is_in_opening = |point: DVec2| {
        let local = DVec2::from_angle(-pose.angle).rotate(point - pose.center) / pose.scale;
        let mirrored = if is_ring { local.abs() } else { local.with_x(local.x.abs()) };
        let past_corner_center = (mirrored - half_size + outer_radius).max(DVec2::ZERO);
        past_corner_center.length() <= outer_radius - geometry.thickness
    };
    let other_corners = [CORRIDOR_MIN.with_y(CORRIDOR_MAX.y), CORRIDOR_MAX.with_y(CORRIDOR_MIN.y)];
    [CORRIDOR_MIN, CORRIDOR_MAX].into_iter().chain(other_corners).all(is_in_opening)
}
