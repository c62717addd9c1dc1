//! The autopilot's tactics against a sealed boss part, which only the volley can harm. It flies
//! through whatever charges the volley, and takes the part's opposite team to fire it.

use glam::{DVec2, Vec3Swizzles, dvec2};

use super::hazards::moments_from;
use super::targets::{Tactics, Target};
use super::walls::{IncomingWall, arrival_ticks};
use crate::content::TICKS_PER_SECOND;
use crate::content::format::Team;
use crate::sim::{EntityKind, EntitySnapshot, MAX_CHARGE, ShipState};

/// The cost of each tick until a source of charge arrives. One that is near then comes before a
/// craft to shoot.
const COST_PER_TICK: f64 = 0.5;
/// The ship takes the team of a source of charge this long before it arrives.
const TAKE_TEAM_TICKS: f64 = 24.0;
/// How far ahead a beam's sweep or a part's strike is followed.
const SEARCH_TICKS: u32 = 90;

impl<'a> Tactics<'a> {
    pub fn is_sealed(&self, entity: &EntitySnapshot) -> bool {
        self.part_of(entity).is_some_and(|part| part.sealed)
    }

    /// Returns a sealed part that has to be destroyed in this phase.
    pub fn sealed_part(&self) -> Option<&'a EntitySnapshot> {
        self.snapshot.boss?;
        let mut entities = self.snapshot.entities.iter();
        entities.find(|entity| entity.health_fraction.is_some() && self.is_sealed(entity))
    }

    /// Returns the team that doubles a volley's damage to a sealed part, if there is charge to fire
    /// at one and the `target` can wait.
    pub fn team_for_sealed_part(&self, target: Option<Target<'_>>) -> Option<Team> {
        let part = self.sealed_part().filter(|part| part.is_locked_on)?;
        let is_charge_near = target.is_some_and(|target| {
            !target.entity.kind.is_enemy_craft() && target.cost < TAKE_TEAM_TICKS * COST_PER_TICK
        });
        (!is_charge_near && part.team != Team::Neutral).then(|| part.team.opposite())
    }

    /// Returns the next wall, shot, beam or part that the ship can get to in time to phase through
    /// it, if it needs the charge.
    pub fn charge_source(&self) -> Option<Target<'a>> {
        let ship = &self.snapshot.ship;
        self.sealed_part().filter(|_| ship.charge < MAX_CHARGE)?;
        let speeds = &self.level.tuning.ship;
        let ship_speed = dvec2(speeds.speed_across, speeds.speed_up) / TICKS_PER_SECOND;

        let entities = self.snapshot.entities.iter().filter(|entity| entity.team != Team::Neutral);
        let sources = entities.filter_map(|entity| {
            let (position, ticks) = self.meeting_with(entity)?;
            let offset = position - ship.position;
            let is_in_time = offset.abs().cmple(ship_speed * ticks + entity.radius).all();
            // The distance decides between the shots of one burst.
            let cost = (ticks + offset.length()) * COST_PER_TICK;
            is_in_time.then_some(Target { entity, position, team: entity.team, cost })
        });
        sources.min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// Returns where the ship can touch a hazard, and in how many ticks.
    fn meeting_with(&self, entity: &EntitySnapshot) -> Option<(DVec2, f64)> {
        if let Some(wall) = IncomingWall::of(entity, self.level) {
            return Some((wall.nearest_touch(self.snapshot.ship.position)?, wall.arrival_ticks));
        }
        let (position, ticks) = match entity.kind {
            EntityKind::Beam(_) | EntityKind::Part(_) => self.nearest_crossing(entity)?,
            kind if kind.is_enemy_shot() => {
                let ticks = arrival_ticks(entity)?;
                (entity.position.xy() + entity.displacement.xy() * ticks, ticks)
            }
            _ => return None,
        };
        let is_in_corridor = ShipState::clamp_position(position).distance(position) < entity.radius;
        is_in_corridor.then_some((position, ticks))
    }

    /// Returns where a beam or a boss part that has given no charge yet will come through the
    /// ship's plane nearest to the ship, and when.
    fn nearest_crossing(&self, hazard: &EntitySnapshot) -> Option<(DVec2, f64)> {
        let course = self.forecast.course_of(hazard.id).filter(|course| !course.is_spent())?;
        let moments = moments_from(self.level, self.snapshot.tick, SEARCH_TICKS);
        let moves = course.armed_moves(self.level, &moments);
        let moves = moves.filter(|(_, [_, position])| position.z.abs() < hazard.radius);
        let places = moves.map(|(step, [_, position])| (position.xy(), step as f64));
        let distance = |position: &DVec2| position.distance(self.snapshot.ship.position);
        places.min_by(|(a, _), (b, _)| distance(a).total_cmp(&distance(b)))
    }
}
