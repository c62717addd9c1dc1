//! Chooses what the autopilot goes after. Each candidate has a cost, which is roughly its distance
//! in world units, less a bonus for what it is worth. The cheapest is the target.

use std::ops::Range;

use glam::{DVec2, Vec3Swizzles};

use super::aim::{Intercept, aim_position};
use super::autopilot::FlyingStyle;
use super::perception::Perception;
use super::route::Route;
use super::walls::arrival_ticks;
use crate::content::format::{LessonGoal, PickupKind, Team};
use crate::content::tuning::KILLS_PER_LINK;
use crate::content::{BossPartDef, FlagSet, Level};
use crate::sim::{EntityKind, EntitySnapshot, Forecast, Snapshot};

/// An enemy on the track that is nearer than this is not chased.
const MIN_CHASE_DISTANCE: f64 = 14.0;
/// However short the cannon's range, the ship starts to line up with a target this far ahead.
const MIN_ENGAGE_DISTANCE: f64 = 75.0;
/// A pickup is flown towards while its distance ahead is in this range.
const PICKUP_CHASE_RANGE: Range<f64> = 0.0..50.0;
/// A pickup that matters is flown towards this long before it arrives, which is time to cross the
/// corridor.
const PRIZE_CHASE_TICKS: f64 = 70.0;

/// The cost of each tick until a craft can be shot, and of each tick until it has gone.
const COST_PER_WAIT_TICK: f64 = 0.3;
const COST_PER_SPARE_TICK: f64 = 0.15;
/// The bonuses, from the least that matters to the most.
const LINK_BONUS: f64 = 40.0;
const FLAG_BONUS: f64 = 60.0;
const BOSS_BONUS: f64 = 80.0;
const PRIZE_BONUS: f64 = 160.0;
const ROUTE_BONUS: f64 = 320.0;
/// The extra cost of a boss part that hides behind one that cannot be harmed.
const COVER_COST: f64 = 40.0;

/// What the ship is going after.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub entity: &'a EntitySnapshot,
    /// Where the ship should be.
    pub position: DVec2,
    /// The team that the ship should be on, or neutral if either will do.
    pub team: Team,
    pub cost: f64,
}

/// One tick's view of the fight, from which the ship's target and its use of weapons are decided.
pub struct Tactics<'a> {
    pub level: &'a Level,
    pub snapshot: &'a Snapshot,
    pub forecast: &'a Forecast,
    style: &'a FlyingStyle,
    pub route: Route,
}

impl<'a> Tactics<'a> {
    pub fn new(
        level: &'a Level,
        perception: &'a Perception,
        style: &'a FlyingStyle,
        route: Route,
    ) -> Self {
        let Perception { snapshot, forecast } = perception;
        Self { level, snapshot, forecast, style, route }
    }

    pub fn choose_target(&self) -> Option<Target<'a>> {
        let link_team = self.next_link_team();
        let entities = self.snapshot.entities.iter();
        let candidates = entities.filter(|entity| self.is_wanted(entity)).filter_map(|entity| {
            let target = self.approach(entity)?;
            Some(Target { cost: target.cost - self.bonus(entity, link_team), ..target })
        });
        candidates.chain(self.charge_source()).min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// Returns the team that the ship would best be on, if it matters.
    pub fn best_team(&self, target: Option<Target<'_>>) -> Option<Team> {
        let team = self.team_for_sealed_part(target).or(target.map(|target| target.team));
        team.filter(|team| *team != Team::Neutral)
    }

    /// Returns how far ahead a target has to be for the ship to line up with it and open fire.
    pub fn engage_distance(&self) -> f64 {
        self.level.tuning.fire.range.max(MIN_ENGAGE_DISTANCE)
    }

    /// Returns the flag that an entity sets, if any.
    pub fn flag_of(&self, entity: &EntitySnapshot) -> FlagSet {
        match entity.kind {
            _ if self.level.flags.is_empty() => FlagSet::default(),
            EntityKind::Obstacle(index) => self.level.obstacle(index as usize).placement.sets,
            EntityKind::Enemy(index) => self.level.enemy(index as usize).placement.sets,
            EntityKind::Pickup(index) => self.level.pickup(index as usize).placement.sets,
            _ => FlagSet::default(),
        }
    }

    /// Returns whether the route needs the flag that an entity sets.
    pub fn is_on_route(&self, entity: &EntitySnapshot) -> bool {
        self.flag_of(entity).intersects(self.route.set)
    }

    pub fn part_of(&self, entity: &EntitySnapshot) -> Option<&'a BossPartDef> {
        let EntityKind::Part(index) = entity.kind else { return None };
        Some(&self.level.boss.as_ref()?.parts[index as usize])
    }

    /// Returns whether kills make links at present. They do not in a boss fight.
    pub fn are_links_on(&self) -> bool {
        self.level.tuning.link.is_some() && self.snapshot.boss.is_none()
    }

    /// Returns whether a lesson is waiting for the ship to meet `goal`.
    pub fn is_learning(&self, goal: LessonGoal) -> bool {
        self.snapshot.lesson(self.level).is_some_and(|(_, lesson)| lesson.goal == Some(goal))
    }

    fn is_wanted(&self, entity: &EntitySnapshot) -> bool {
        if self.flag_of(entity).intersects(self.route.unset) {
            return false;
        }
        let FlyingStyle { chases_targets, shoots_obstacles, .. } = *self.style;
        let ahead = entity.position.z;
        let can_be_damaged = entity.health_fraction.is_some();
        match entity.kind {
            EntityKind::Part(_) => can_be_damaged && !self.is_sealed(entity),
            EntityKind::Obstacle(_) if can_be_damaged && ahead > 0.0 => {
                shoots_obstacles || (ahead < self.engage_distance() && self.is_on_route(entity))
            }
            // While a boss is sealed, its minions are a source of charge.
            EntityKind::Enemy(_) => {
                chases_targets || self.is_on_route(entity) || self.sealed_part().is_some()
            }
            EntityKind::Pickup(_) => {
                self.is_prize(entity) || (chases_targets && PICKUP_CHASE_RANGE.contains(&ahead))
            }
            _ => false,
        }
    }

    /// Returns whether an entity is a pickup that is near, and worth leaving a fight for.
    fn is_prize(&self, entity: &EntitySnapshot) -> bool {
        let EntityKind::Pickup(index) = entity.kind else { return false };
        let is_worth_it = match self.level.pickup(index as usize).kind {
            _ if !self.flag_of(entity).is_empty() => self.style.chases_targets,
            PickupKind::Gun | PickupKind::Plating | PickupKind::Rapid | PickupKind::Payload => true,
            PickupKind::Charge => self.sealed_part().is_some(),
            PickupKind::Gem => self.is_learning(LessonGoal::Gems),
            PickupKind::Shield => false,
        };
        is_worth_it && arrival_ticks(entity).is_some_and(|ticks| ticks < PRIZE_CHASE_TICKS)
    }

    /// Returns how to go after an entity, and the cost of that, or `None` if it is out of reach.
    fn approach(&self, entity: &'a EntitySnapshot) -> Option<Target<'a>> {
        let ship_position = self.snapshot.ship.position;
        let team = self.team_against(entity);
        let course = self.forecast.course_of(entity.id);
        if let Some(course) = course.filter(|course| !course.only_approaches(self.level)) {
            let intercept = Intercept::find(entity, course, self.level, self.snapshot)?;
            let position = intercept.position.xy();
            let cost = intercept.position.z
                + position.distance(ship_position)
                + intercept.wait_ticks * COST_PER_WAIT_TICK
                + intercept.last_chance_ticks * COST_PER_SPARE_TICK
                + if self.is_in_cover(entity) { COVER_COST } else { 0.0 };
            return Some(Target { entity, position, team, cost });
        }

        let is_in_reach = !matches!(entity.kind, EntityKind::Enemy(_))
            || (MIN_CHASE_DISTANCE..self.engage_distance()).contains(&entity.position.z);
        let cost = entity.position.z + entity.position.xy().distance(ship_position);
        is_in_reach.then(|| Target {
            entity,
            position: aim_position(entity, self.level),
            team,
            cost,
        })
    }

    /// Returns the team whose shots do most harm to an entity. That is the opposite one, whose
    /// shots do double damage and pass armour, unless a lattice keeps those out.
    fn team_against(&self, entity: &EntitySnapshot) -> Team {
        match entity.kind {
            EntityKind::Enemy(index) if self.level.enemy(index as usize).has_lattice => entity.team,
            EntityKind::Enemy(_) | EntityKind::Part(_) => entity.team.opposite(),
            _ => Team::Neutral,
        }
    }

    /// Returns whether a boss part that the cannon cannot harm stands in front of an entity.
    fn is_in_cover(&self, entity: &EntitySnapshot) -> bool {
        self.snapshot.entities.iter().any(|other| {
            matches!(other.kind, EntityKind::Part(_))
                && (other.health_fraction.is_none() || self.is_sealed(other))
                && (0.0..entity.position.z - entity.radius)
                    .contains(&(other.position.z - other.radius))
                && other.position.xy().distance(entity.position.xy()) < other.radius
        })
    }

    fn bonus(&self, entity: &EntitySnapshot, link_team: Option<Team>) -> f64 {
        let is_enemy = matches!(entity.kind, EntityKind::Enemy(_));
        let is_boss_only = self.level.tuning.quick_kill.is_some();
        let sets_new_flag = !self.flag_of(entity).without(self.snapshot.history.flags()).is_empty();
        let bonuses = [
            (is_enemy && Some(entity.team) == link_team, LINK_BONUS),
            (sets_new_flag, FLAG_BONUS),
            (is_boss_only && self.part_of(entity).is_some(), BOSS_BONUS),
            (self.is_prize(entity), PRIZE_BONUS),
            (self.is_on_route(entity), ROUTE_BONUS),
        ];
        bonuses.iter().filter(|(applies, _)| *applies).map(|(_, bonus)| bonus).sum()
    }

    /// Returns the team to kill next: that of the link which has been begun, or else the only one
    /// that has enough enemies in sight for a whole link.
    fn next_link_team(&self) -> Option<Team> {
        if !self.are_links_on() {
            return None;
        }
        if self.snapshot.link.kills > 0 {
            return Some(self.snapshot.link.team);
        }
        let has_whole_link = |team: Team| {
            let enemies = self.snapshot.entities.iter().filter(|entity| {
                matches!(entity.kind, EntityKind::Enemy(_))
                    && entity.team == team
                    && entity.position.z < self.engage_distance()
            });
            enemies.count() >= KILLS_PER_LINK as usize
        };
        match (has_whole_link(Team::Ice), has_whole_link(Team::Ember)) {
            (true, false) => Some(Team::Ice),
            (false, true) => Some(Team::Ember),
            _ => None,
        }
    }
}
