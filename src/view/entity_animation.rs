//! The animation state that the view keeps for each entity, which a snapshot does not hold: its
//! fade-in, its flash and recoil at a hit, and its change of look when the ship swaps team.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::math::progress_between;
use super::{FrameTime, View, hash01, smoothstep};
use crate::content::format::Team;
use crate::sim::EntitySnapshot;

/// How long a mesh flashes after it is damaged.
pub const HIT_FLASH_SECONDS: f32 = 0.15;
/// The flash is at full strength for this long, so that it shows at any frame rate.
const FULL_FLASH_SECONDS: f32 = 0.04;
/// A hull whose radius is more than this fraction of its distance ahead covers enough of the frame
/// for the flash limit to apply. Its flashes start at least this far apart, under three a second.
const LARGE_HULL_RADIUS_FRACTION: f64 = 0.12;
const LARGE_HULL_FLASH_INTERVAL_SECONDS: f32 = 0.36;
/// A hit knocks a hull back and tips it over, and it recovers in this time.
const RECOIL_SECONDS: f32 = 0.22;
const RECOIL_DISTANCE: f32 = 0.9;
/// The hull tips until its edge has moved by this distance, so a large one tips less.
const RECOIL_EDGE_DISTANCE: f32 = 0.6;
const MAX_RECOIL_RADIANS: f32 = 0.3;
const FADE_IN_SECONDS: f32 = 0.6;
const MAX_FRIENDLINESS_CHANGE_PER_TICK: f32 = 0.16;

pub struct EntityAnimation {
    /// The game time at which the entity spawned, or `None` if it was there when the view began.
    spawn_seconds: Option<f64>,
    /// The game time at which the latest hit flash started, if there has been one.
    flash_start_seconds: Option<f64>,
    /// The game time of the latest hit, if there has been one.
    hit_seconds: Option<f64>,
    /// Moves to 1 while the entity is on the ship's team, and so harmless, and to 0 otherwise.
    pub friendliness: f32,
}

impl EntityAnimation {
    /// Returns the state of an entity that does not fade in.
    pub fn already_visible(entity: &EntitySnapshot, ship_team: Team) -> Self {
        Self {
            spawn_seconds: None,
            flash_start_seconds: None,
            hit_seconds: None,
            friendliness: target_friendliness(entity, ship_team),
        }
    }

    /// Returns the state of an entity that starts to fade in at the game time `seconds`.
    fn spawned_at(entity: &EntitySnapshot, ship_team: Team, seconds: f64) -> Self {
        Self { spawn_seconds: Some(seconds), ..Self::already_visible(entity, ship_team) }
    }

    /// Starts a recoil, and a flash unless the last was too recent. If every hit restarted the
    /// flash, steady fire would keep its target white and hide the colour of its team.
    pub fn start_hit(&mut self, entity: &EntitySnapshot, seconds: f64) {
        let is_large = entity.radius > LARGE_HULL_RADIUS_FRACTION * entity.position.z;
        let interval = if is_large { LARGE_HULL_FLASH_INTERVAL_SECONDS } else { HIT_FLASH_SECONDS };
        if self.flash_start_seconds.is_none_or(|start| seconds - start > f64::from(interval)) {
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
    pub fn fade_in(&self, now: &FrameTime) -> f32 {
        let Some(start) = self.spawn_seconds else { return 1.0 };
        smoothstep(0.0, FADE_IN_SECONDS, now.seconds_since(start))
    }
}

impl View {
    /// Matches the animations to the entities of the current snapshot, and advances them one tick.
    pub(super) fn update_entity_animations(&mut self, seconds: f64) {
        self.entity_animations.retain(|id, _| self.snapshot.find(*id).is_some());
        let ship_team = self.snapshot.ship.team;
        for entity in &self.snapshot.entities {
            let animation = self
                .entity_animations
                .entry(entity.id)
                .or_insert_with(|| EntityAnimation::spawned_at(entity, ship_team, seconds));
            let difference = target_friendliness(entity, ship_team) - animation.friendliness;
            animation.friendliness += difference
                .clamp(-MAX_FRIENDLINESS_CHANGE_PER_TICK, MAX_FRIENDLINESS_CHANGE_PER_TICK);
        }
    }
}

fn target_friendliness(entity: &EntitySnapshot, ship_team: Team) -> f32 {
    if entity.team == ship_team { 1.0 } else { 0.0 }
}
