//! The animation state that the view keeps for each entity, which a snapshot does not hold: its
//! fade-in, its flash and recoil at a hit, and its change of look when the ship swaps team.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::flash_budget::{FlashBudget, SAFE_FLASH_INTERVAL_SECONDS, is_large_in_frame};
use super::flyers::Attitude;
use super::math::progress_between;
use super::{FrameTime, View, hash01, smoothstep};
use crate::content::Level;
use crate::content::format::Team;
use crate::sim::{EntityExtras, EntityKind, EntitySnapshot, ShipState};

/// How long a mesh flashes after it is damaged.
pub const HIT_FLASH_SECONDS: f32 = 0.15;
/// The flash is at full strength for this long, so that it shows at any frame rate.
const FULL_FLASH_SECONDS: f32 = 0.04;
/// A hit knocks a hull back and tips it over, and it recovers in this time.
const RECOIL_SECONDS: f32 = 0.22;
const RECOIL_DISTANCE: f32 = 0.9;
/// The hull tips until its edge has moved by this distance, so a large one tips less.
const RECOIL_EDGE_DISTANCE: f32 = 0.6;
const MAX_RECOIL_RADIANS: f32 = 0.3;
const FADE_IN_SECONDS: f32 = 0.6;
const THROWN_FADE_IN_SECONDS: f32 = 0.15;
const SHIELD_FLARE_SECONDS: f32 = 0.28;
/// A flyer from behind has arrived once it is this far ahead.
const APPROACH_END_DISTANCE: f64 = 8.0;
const MAX_FRIENDLINESS_CHANGE_PER_TICK: f32 = 0.16;

pub struct EntityAnimation {
    /// The game time at which the entity spawned, or `None` if it was there when the view began.
    spawn_seconds: Option<f64>,
    /// The game time at which the latest hit flash started, if there has been one.
    flash_start_seconds: Option<f64>,
    /// The game time of the latest hit, if there has been one.
    hit_seconds: Option<f64>,
    /// The game time at which its shield last began to flare, if it has.
    shield_flare_seconds: Option<f64>,
    /// The game time at which it last stopped being harmless, if it has.
    lit_seconds: Option<f64>,
    /// The extras of the previous tick and of the current one.
    extras: [EntityExtras; 2],
    /// Whether the entity has left the snapshot.
    is_gone: bool,
    /// Moves to 1 while the entity is on the ship's team, and so harmless, and to 0 otherwise.
    pub friendliness: f32,
    /// Only a flyer has this.
    pub attitude: Option<Attitude>,
    /// Whether it is a flyer that is on its way in from behind the ship.
    pub is_approaching: bool,
    /// The level that the ship's gun had when the entity spawned, which a bolt keeps.
    pub gun_level: u32,
}

impl EntityAnimation {
    /// Returns the state of an entity that does not fade in.
    pub fn new(entity: &EntitySnapshot, ship: &ShipState, level: &Level) -> Self {
        let attitude = Attitude::new(entity, level);
        Self {
            spawn_seconds: None,
            flash_start_seconds: None,
            hit_seconds: None,
            shield_flare_seconds: None,
            lit_seconds: None,
            extras: [entity.extras; 2],
            is_gone: false,
            friendliness: target_friendliness(entity, ship.team),
            attitude,
            is_approaching: attitude.is_some()
                && entity.position.z < 0.0
                && entity.displacement.z >= 0.0,
            gun_level: ship.gun_level,
        }
    }

    /// Advances by one tick, which ends at the game time `seconds`.
    fn follow(&mut self, entity: &EntitySnapshot, ship_team: Team, seconds: f64) {
        let difference = target_friendliness(entity, ship_team) - self.friendliness;
        self.friendliness +=
            difference.clamp(-MAX_FRIENDLINESS_CHANGE_PER_TICK, MAX_FRIENDLINESS_CHANGE_PER_TICK);
        self.extras = [self.extras[1], entity.extras];
        if self.extras[0].is_harmless && !entity.extras.is_harmless {
            self.lit_seconds = Some(seconds);
        }
        if let Some(attitude) = &mut self.attitude {
            attitude.follow(entity);
        }
        self.is_approaching &= entity.position.z < APPROACH_END_DISTANCE;
    }

    /// Returns the entity's angle and the fraction of its full size that it has, between ticks.
    pub fn angle_and_scale(&self, now: &FrameTime) -> (f32, f32) {
        let [previous, current] = self.extras;
        let rewind = 1.0 - now.tick_fraction as f32;
        let turn = (current.angle - previous.angle + PI).rem_euclid(TAU) - PI;
        let shrink = current.shrink + (previous.shrink - current.shrink) * rewind;
        (current.angle - turn * rewind, 1.0 - shrink)
    }

    /// Returns the time since the entity spawned, which is endless if the view never saw that.
    pub fn age_seconds(&self, now: &FrameTime) -> f32 {
        seconds_since(self.spawn_seconds, now)
    }

    /// Returns the time since a beam lit, in the same way.
    pub fn seconds_lit(&self, now: &FrameTime) -> f32 {
        seconds_since(self.lit_seconds, now)
    }

    /// Starts a flare, unless one is still showing. So steady fire stays under the flash limit.
    pub fn start_shield_flare(&mut self, seconds: f64) {
        let interval = f64::from(SAFE_FLASH_INTERVAL_SECONDS);
        if self.shield_flare_seconds.is_none_or(|start| seconds - start > interval) {
            self.shield_flare_seconds = Some(seconds);
        }
    }

    /// Returns the strength of a shield's flare, which falls from 1 to 0.
    pub fn shield_flare(&self, now: &FrameTime) -> f32 {
        let age = seconds_since(self.shield_flare_seconds, now);
        1.0 - smoothstep(0.0, SHIELD_FLARE_SECONDS, age)
    }

    /// Starts a recoil, and a flash unless the last was too recent. If every hit restarted the
    /// flash, steady fire would keep its target white and hide the colour of its team.
    pub fn start_hit(
        &mut self,
        entity: &EntitySnapshot,
        level: &Level,
        budget: &mut FlashBudget,
        seconds: f64,
    ) {
        let is_large = is_large_in_frame(entity, level);
        let interval = if is_large { SAFE_FLASH_INTERVAL_SECONDS } else { HIT_FLASH_SECONDS };
        if self.flash_start_seconds.is_none_or(|start| seconds - start > f64::from(interval))
            && budget.allow_hit(entity, level, seconds)
        {
            self.flash_start_seconds = Some(seconds);
        }
        self.hit_seconds = Some(seconds);
    }

    /// Returns the strength of the hit flash, which falls from 1 to 0.
    pub fn flash(&self, now: &FrameTime) -> f32 {
        let Some(start) = self.flash_start_seconds else { return 0.0 };
        let age = now.seconds_since(start);
        (1.0 - progress_between(FULL_FLASH_SECONDS, HIT_FLASH_SECONDS, age)).powi(2)
    }

    /// Returns `transform` with the recoil from the latest hit, for a craft of that radius.
    pub fn with_recoil(&self, transform: Affine3A, radius: f32, now: &FrameTime) -> Affine3A {
        let Some(hit) = self.hit_seconds else { return transform };
        let strength = 1.0 - smoothstep(0.0, RECOIL_SECONDS, now.seconds_since(hit));
        // Each hit tips the hull another way. The roll is what shows most from behind the ship.
        let heading = Vec2::from_angle(TAU * hash01(hit.to_bits() as u32));
        let axis = heading.extend(heading.x.signum()).normalize();
        let angle = (RECOIL_EDGE_DISTANCE / radius).min(MAX_RECOIL_RADIANS) * strength;
        let center = Vec3::from(transform.translation);
        let knocked_center = center - Vec3::Z * RECOIL_DISTANCE * strength;
        Affine3A::from_rotation_translation(Quat::from_axis_angle(axis, angle), knocked_center)
            * Affine3A::from_translation(-center)
            * transform
    }

    /// Returns how far the entity has faded in since it spawned, from 0 to 1.
    pub fn fade_in(&self, kind: EntityKind, now: &FrameTime) -> f32 {
        let is_thrown = matches!(kind, EntityKind::Wall(_));
        let seconds = if is_thrown { THROWN_FADE_IN_SECONDS } else { FADE_IN_SECONDS };
        smoothstep(0.0, seconds, self.age_seconds(now))
    }
}

impl View {
    /// Matches the animations to the entities of the current snapshot, and advances them one tick.
    pub(super) fn update_entity_animations(&mut self, seconds: f64) {
        // An animation outlasts its entity by a tick, so that a wreck starts in the hull's pose.
        self.entity_animations.retain(|id, animation| {
            !std::mem::replace(&mut animation.is_gone, self.snapshot.find(*id).is_none())
        });
        let ship = &self.snapshot.ship;
        for entity in &self.snapshot.entities {
            let animation = self.entity_animations.entry(entity.id).or_insert_with(|| {
                let animation = EntityAnimation::new(entity, ship, &self.level);
                EntityAnimation { spawn_seconds: Some(seconds), ..animation }
            });
            animation.follow(entity, ship.team, seconds);
        }
    }
}

fn seconds_since(start_seconds: Option<f64>, now: &FrameTime) -> f32 {
    start_seconds.map_or(f32::INFINITY, |start| now.seconds_since(start))
}

fn target_friendliness(entity: &EntitySnapshot, ship_team: Team) -> f32 {
    if entity.team == ship_team { 1.0 } else { 0.0 }
}
