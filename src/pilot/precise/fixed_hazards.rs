//! The hazards whose place at every moment follows from the level alone: obstacles, and enemies
//! that stand on the track. Their distances are exactly those that the rules use.

use std::rc::Rc;

use glam::{DVec2, DVec3};

use crate::content::format::Team;
use crate::content::tuning::seconds_to_ticks;
use crate::content::{
    EnemyDef, Level, ObstacleDef, ObstacleGeometry, ObstaclePose, Placed, Placement, SHIP_RADIUS,
};
use crate::pilot::hazards::{bounding_radius, is_extruded};
use crate::pilot::upcoming::Upcoming;
use crate::sim::shapes::signed_distance;
use crate::sim::{EntityKind, MAX_CHARGE, Moment, ShipState, Upgrades};

/// The level format allows no enemy a larger radius than this.
const MAX_ENEMY_RADIUS: f64 = 20.0;

pub struct FixedHazard {
    pub kind: EntityKind,
    pub placement: Placement,
    /// The damage that destroys it, or `None` if nothing does.
    pub health: Option<u32>,
    /// The distance along the track of its centre, and from there to each of its ends.
    center_distance: f64,
    half_depth: f64,
    body: Body,
}

enum Body {
    Obstacle(Placed<ObstacleDef>),
    Enemy(Placed<EnemyDef>),
}

impl FixedHazard {
    fn of_obstacle(index: usize, obstacle: Placed<ObstacleDef>) -> Self {
        let half_depth = obstacle.geometry.size.z / 2.0;
        Self {
            kind: EntityKind::Obstacle(index as u32),
            placement: obstacle.placement,
            health: obstacle.health,
            center_distance: obstacle.placement.distance + half_depth,
            half_depth,
            body: Body::Obstacle(obstacle),
        }
    }

    fn of_enemy(index: usize, enemy: &Placed<EnemyDef>) -> Self {
        Self {
            kind: EntityKind::Enemy(index as u32),
            placement: enemy.placement,
            health: Some(enemy.stats.health),
            center_distance: enemy.placement.distance,
            half_depth: enemy.stats.radius,
            body: Body::Enemy(enemy.clone()),
        }
    }

    /// The ship can touch it only while its own distance along the track is between these two.
    pub fn start_distance(&self) -> f64 {
        self.center_distance - self.half_depth - SHIP_RADIUS
    }

    pub fn end_distance(&self) -> f64 {
        self.center_distance + self.half_depth + SHIP_RADIUS
    }

    /// An armed enemy may leave its place to ram the ship.
    pub fn is_armed(&self) -> bool {
        matches!(&self.body, Body::Enemy(enemy) if enemy.gun.is_some())
    }

    /// Returns the team whose shots do it most harm, or neutral if they do the same.
    pub fn team_against(&self) -> Team {
        match &self.body {
            Body::Enemy(enemy) if enemy.has_lattice => self.placement.team,
            _ => self.placement.team.opposite(),
        }
    }

    fn pose_at(&self, beat: f64) -> ObstaclePose {
        match &self.body {
            Body::Obstacle(obstacle) => obstacle.pose_at(beat),
            Body::Enemy(enemy) => {
                let center = enemy.placement.position_at(&enemy.motion, beat);
                ObstaclePose { center, angle: 0.0, scale: 1.0 }
            }
        }
    }
}

/// Lists the fixed hazards between two distances along the track, in the order in which they start.
pub fn fixed_hazards(upcoming: Upcoming<'_>, from: f64, to: f64) -> Vec<Rc<FixedHazard>> {
    let level = upcoming.level;
    let obstacles = upcoming.obstacles(from - SHIP_RADIUS, to + SHIP_RADIUS);
    let first_from =
        |distance| level.enemies.partition_point(|it| it.placement.distance < distance);
    let is_standing = |enemy: &Placed<EnemyDef>| {
        enemy.flight.is_none()
            && enemy.hold_beats == 0.0
            && enemy.placement.beat <= level.length
            && upcoming.is_threat_there(&enemy.placement)
    };
    let enemies = (first_from(from - MAX_ENEMY_RADIUS)..first_from(to + MAX_ENEMY_RADIUS))
        .filter(|index| is_standing(&level.enemies[*index]))
        .map(|index| FixedHazard::of_enemy(index, &level.enemies[index]));

    let hazards = obstacles.map(|(index, it)| FixedHazard::of_obstacle(index, it)).chain(enemies);
    let hazards = hazards.filter(|it| it.end_distance() >= from && it.start_distance() <= to);
    let mut hazards = Vec::from_iter(hazards.map(Rc::new));
    hazards.sort_by(|a, b| a.start_distance().total_cmp(&b.start_distance()));
    hazards
}

/// One tick of the ship's flight past a hazard.
pub struct Passing {
    pub hazard: Rc<FixedHazard>,
    poses: [ObstaclePose; 2],
    /// How far the ship is beyond the hazard's centre, at the start and at the end of the tick.
    z: [f64; 2],
}

/// Lists what the ship passes between each of the `moments` and the next.
pub fn passings<'a>(
    hazards: &'a [Rc<FixedHazard>],
    moments: impl IntoIterator<Item = Moment> + 'a,
) -> impl Iterator<Item = Vec<Passing>> + 'a {
    let mut moments = moments.into_iter();
    let mut previous = moments.next();
    let mut to_come = hazards.iter().peekable();
    let mut alongside: Vec<&Rc<FixedHazard>> = Vec::new();
    moments.filter_map(move |to| {
        let from = previous.replace(to)?;
        while let Some(hazard) = to_come.next_if(|it| it.start_distance() <= to.distance) {
            alongside.push(hazard);
        }
        alongside.retain(|hazard| hazard.end_distance() >= from.distance);
        let passing = |hazard: &&Rc<FixedHazard>| Passing {
            hazard: Rc::clone(hazard),
            poses: [from, to].map(|moment| hazard.pose_at(moment.beat)),
            z: [from, to].map(|moment| moment.distance - hazard.center_distance),
        };
        Some(alongside.iter().map(passing).filter(Passing::reaches_corridor).collect())
    })
}

impl Passing {
    fn geometry(&self) -> Option<&ObstacleGeometry> {
        match &self.hazard.body {
            Body::Obstacle(obstacle) => Some(&obstacle.geometry),
            Body::Enemy(_) => None,
        }
    }

    fn reaches_corridor(&self) -> bool {
        let Slice { center, radius, .. } = self.slice_at(0.0);
        center.distance(ShipState::clamp_position(center)) <= radius + self.sideways_travel()
    }

    /// Returns how far any point of the hazard can move across the track in this tick.
    pub fn sideways_travel(&self) -> f64 {
        let [from, to] = &self.poses;
        self.geometry().map_or(from.center.distance(to.center), |it| from.max_travel(to, it))
    }

    pub fn forward_travel(&self) -> f64 {
        self.z[1] - self.z[0]
    }

    /// Returns the fraction of the tick at which the ship is `z` beyond the hazard's centre.
    fn time_at(&self, z: f64) -> f64 {
        (z - self.z[0]) / self.forward_travel()
    }

    /// Returns the fractions of the tick between which the ship could touch the hazard.
    pub fn times_alongside(&self) -> [f64; 2] {
        let reach = self.hazard.half_depth + SHIP_RADIUS;
        [-reach, reach].map(|z| self.time_at(z).clamp(0.0, 1.0))
    }

    /// Returns the fraction of the tick at which the hazard is widest, if its ends both miss that.
    pub fn time_of_widest(&self) -> Option<f64> {
        let is_inside = self.z.iter().any(|z| z.abs() <= self.hazard.half_depth);
        let is_seen_at_an_end = is_inside && self.geometry().is_some_and(is_extruded);
        Some(self.time_at(0.0)).filter(|time| (0.0..1.0).contains(time) && !is_seen_at_an_end)
    }

    /// Returns whether the ship's centre is level with some part of the hazard in this tick.
    pub fn is_at_hazard(&self) -> bool {
        self.z[0] <= self.hazard.half_depth && self.z[1] >= -self.hazard.half_depth
    }

    pub fn widest_slice(&self) -> Slice {
        self.slice_at(self.time_at(0.0).clamp(0.0, 1.0))
    }

    /// Returns the hazard as the ship meets it at a fraction of the tick.
    pub fn slice_at(&self, time: f64) -> Slice {
        let pose = self.poses[0].lerp(&self.poses[1], time);
        let z = (self.z[0] + self.forward_travel() * time).abs();
        let (geometry, half_depth) = (self.geometry().copied(), self.hazard.half_depth);
        // Slices that are alike have to be equal, so that their cells are worked out only once.
        let z = if z <= half_depth && geometry.as_ref().is_some_and(is_extruded) { 0.0 } else { z };
        Slice {
            geometry,
            center: pose.center,
            radius: SHIP_RADIUS
                + geometry.map_or(half_depth, |it| bounding_radius(&it, pose.scale)),
            inverse_rotation: DVec2::from_angle(-pose.angle),
            scale: pose.scale,
            z,
            kind: self.hazard.kind,
        }
    }
}

/// A hazard at one instant, as seen from the plane that the ship moves in.
pub struct Slice {
    /// This is `None` for a sphere.
    geometry: Option<ObstacleGeometry>,
    pub center: DVec2,
    /// The ship cannot touch it from further than this from its centre.
    pub radius: f64,
    inverse_rotation: DVec2,
    scale: f64,
    z: f64,
    kind: EntityKind,
}

/// Two slices with the same key are the same.
pub type SliceKey = [u64; 7];

impl Slice {
    /// Returns the room between the hazard and a ship at `position`. They touch if it is 0 or less.
    pub fn gap(&self, position: DVec2) -> f64 {
        let local: DVec3 = self.inverse_rotation.rotate(position - self.center).extend(self.z);
        match &self.geometry {
            Some(geometry) => signed_distance(geometry, self.scale, local) - SHIP_RADIUS,
            None => local.length() - self.radius,
        }
    }

    pub fn key(&self) -> SliceKey {
        let id = match self.kind {
            EntityKind::Obstacle(index) => f64::from(index),
            EntityKind::Enemy(index) => -1.0 - f64::from(index),
            _ => unreachable!("only obstacles and enemies are fixed hazards"),
        };
        let Self { center, inverse_rotation: rotation, scale, z, .. } = *self;
        [id, center.x, center.y, rotation.x, rotation.y, scale, z].map(f64::to_bits)
    }
}

/// An upper bound on the harm that any ship, with any gun, can do to a fixed hazard. It is far
/// above what a pilot does, because a proof rests on it.
pub struct DamageBound<'a> {
    level: &'a Level,
    cannon_damage_per_tick: f64,
    /// The damage of all the missiles that the whole level could give.
    volley_damage: f64,
}

impl<'a> DamageBound<'a> {
    pub fn new(level: &'a Level) -> Self {
        let tuning = &level.tuning;
        let most = if level.pickups.is_empty() { 0 } else { Upgrades::MAX };
        let upgrades = Upgrades { rapid: most, payload: most, plating: 0 };
        let rates = tuning.ship_types().flat_map(|ship| &ship.gun).map(|gun| {
            let ticks = seconds_to_ticks(tuning.fire.interval * gun.delay / upgrades.fire_rate());
            gun.barrels.len() as f64 * f64::from(gun.damage.0) / f64::from(ticks.max(1))
        });

        // A thing can give a full charge twice at most, but a gun's shots give it without end.
        let coloured = level.obstacles.iter().filter(|it| it.placement.team != Team::Neutral);
        let charges = 2 * (coloured.count() + level.enemies.len() + level.pickups.len());
        let has_guns = level.enemies.iter().any(|enemy| enemy.gun.is_some());
        let charges = if has_guns { f64::INFINITY } else { charges as f64 };
        let full_volley = MAX_CHARGE * upgrades.missile_damage(tuning.volley.damage.0);
        Self {
            level,
            cannon_damage_per_tick: rates.fold(0.0, f64::max),
            volley_damage: charges * f64::from(full_volley),
        }
    }

    /// Returns whether a hazard is there however the ship flies and shoots.
    pub fn is_indestructible(&self, hazard: &FixedHazard) -> bool {
        /// A bolt can hit a little beyond its range, in the tick in which it leaves that.
        const RANGE_SLACK: f64 = 30.0;
        /// No bolt stays in the air for longer than this.
        const MAX_FLIGHT_SECONDS: f64 = 3.0;

        let Some(health) = hazard.health else { return true };
        let (track, fire) = (&self.level.track, &self.level.tuning.fire);
        let tick_at = |distance: f64| track.tick_at_beat(track.beat_at_distance(distance.max(0.0)));
        let ticks_in_range = tick_at(hazard.end_distance())
            - tick_at(hazard.start_distance() - fire.range - RANGE_SLACK);
        let firing_ticks = ticks_in_range + seconds_to_ticks(MAX_FLIGHT_SECONDS);

        // Missiles are never aimed at an obstacle.
        let is_enemy = matches!(hazard.body, Body::Enemy(_));
        let damage = self.cannon_damage_per_tick * f64::from(firing_ticks)
            + if is_enemy { self.volley_damage } else { 0.0 };
        let factor = if hazard.placement.team == Team::Neutral { 1.0 } else { 2.0 };
        f64::from(health) > factor * damage
    }
}
