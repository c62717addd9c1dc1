//! Decides when the autopilot fires its cannon and its volley.

use glam::Vec3Swizzles;

use super::targets::{Tactics, Target};
use crate::content::format::{LessonGoal, Team};
use crate::sim::{EntityKind, EntitySnapshot, MAX_CHARGE};

/// A volley is fired before the charge is full only if it has a use for this many missiles.
const MIN_USEFUL_MISSILES: u32 = 4;
/// A craft can move this far into the line of fire while a bolt is on its way.
const DRIFT_MARGIN: f64 = 2.5;

impl Tactics<'_> {
    pub fn should_fire(&self, target: Option<Target<'_>>) -> bool {
        self.things_to_shoot().next().is_some()
            && !self.would_leave_route(target)
            && !target.is_some_and(|target| self.would_break_link(target))
    }

    /// Lists the entities that can be damaged, and are in range or soon will be.
    fn things_to_shoot(&self) -> impl Iterator<Item = &EntitySnapshot> {
        let entities = self.snapshot.entities.iter();
        entities.filter(|it| it.health_fraction.is_some() && it.position.z < self.engage_distance())
    }

    /// Lists those whose destruction would set a flag that the route forbids.
    fn things_to_spare(&self) -> impl Iterator<Item = &EntitySnapshot> {
        self.things_to_shoot().filter(|entity| self.flag_of(entity).intersects(self.route.unset))
    }

    /// While there is a thing to spare, the ship fires only at a target that it has to destroy, and
    /// only when that thing is well out of the way.
    fn would_leave_route(&self, target: Option<Target<'_>>) -> bool {
        let must_shoot = target
            .is_some_and(|it| self.is_on_route(it.entity) || self.part_of(it.entity).is_some());
        self.things_to_spare().any(|entity| !must_shoot || self.could_be_hit(entity))
    }

    /// On its way to a target, the ship does not fire across an enemy of the other team.
    fn would_break_link(&self, Target { entity, position, .. }: Target<'_>) -> bool {
        let slack = entity.radius + self.level.tuning.fire.assist_width;
        let is_lined_up = position.distance(self.snapshot.ship.position) < slack;
        let is_enemy = |entity: &EntitySnapshot| matches!(entity.kind, EntityKind::Enemy(_));
        let is_for_link = self.are_links_on() && is_enemy(entity) && entity.team != Team::Neutral;
        is_for_link
            && !is_lined_up
            && self.things_to_shoot().any(|other| {
                is_enemy(other) && other.team == entity.team.opposite() && self.could_be_hit(other)
            })
    }

    /// Returns whether a bolt that was fired now might hit an entity. An obstacle's size is not in
    /// the snapshot, so any that is ahead might be hit.
    fn could_be_hit(&self, entity: &EntitySnapshot) -> bool {
        let ship = &self.snapshot.ship;
        let spread = ship.gun(&self.level.tuning).widest_slope();
        let offset = (entity.position.xy() - ship.position).abs();
        let from_bolts = offset.with_x((offset.x - spread * entity.position.z).max(0.0)).length();
        let is_near_line =
            from_bolts < entity.radius + self.level.tuning.fire.assist_width + DRIFT_MARGIN;
        entity.position.z > 0.0 && (is_near_line || matches!(entity.kind, EntityKind::Obstacle(_)))
    }

    /// Returns whether a lesson asks for a roll, and a shot is near enough to be worth one.
    pub fn should_show_roll(&self) -> bool {
        const ROLL_DISTANCE: f64 = 5.0;
        let is_near =
            |it: &EntitySnapshot| it.kind.is_enemy_shot() && it.position.z < ROLL_DISTANCE;
        self.is_learning(LessonGoal::Rolls) && self.snapshot.entities.iter().any(is_near)
    }

    pub fn should_fire_volley(&self) -> bool {
        let ship = &self.snapshot.ship;
        let is_fully_charged = ship.charge == MAX_CHARGE;
        let locked = || self.snapshot.entities.iter().filter(|entity| entity.is_locked_on);
        if locked().next().is_none() || self.things_to_spare().any(|it| it.kind.is_enemy_craft()) {
            return false;
        }

        if self.sealed_part().is_some() {
            let does_double = |part: &EntitySnapshot| part.team != ship.team;
            return locked().any(|it| self.is_sealed(it) && (does_double(it) || is_fully_charged));
        }
        if locked().any(|entity| self.is_on_route(entity)) || self.is_learning(LessonGoal::Volleys)
        {
            return true;
        }
        // Missiles that land in rhythm turn to another target when theirs is destroyed. So it pays
        // to keep even a full charge for a group, or for one tough craft.
        if self.level.tuning.volley.rhythm.is_some() {
            let useful_missiles: u32 = locked().map(|entity| self.missiles_to_kill(entity)).sum();
            let is_worth_waiting =
                ship.charge < MIN_USEFUL_MISSILES && self.snapshot.boss.is_none();
            return useful_missiles >= MIN_USEFUL_MISSILES && !is_worth_waiting;
        }
        locked().count() >= MIN_USEFUL_MISSILES as usize || is_fully_charged
    }

    /// Returns how many missiles it takes to destroy a craft. It is 0 for a boss part of the ship's
    /// own team, because they would do double damage after a swap.
    fn missiles_to_kill(&self, entity: &EntitySnapshot) -> u32 {
        let max_health = match (entity.kind, self.part_of(entity)) {
            (EntityKind::Enemy(index), _) => self.level.enemy(index as usize).stats.health,
            (_, Some(part)) if entity.team != self.snapshot.ship.team => part.stats.health,
            _ => 0,
        };
        let health = max_health as f32 * entity.health_fraction.unwrap_or(0.0);
        (health / self.level.tuning.volley.damage.0 as f32).ceil() as u32
    }
}
