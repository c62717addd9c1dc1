//! How a flyer carries itself, and the warning that one is coming from behind.
//!
//! A flyer that keeps its place faces the ship. One that moves turns its nose the way that it goes,
//! and banks into its turns.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::entity_meshes::interpolated_position;
use super::math::to_track_space;
use super::{SECONDS_PER_TICK, View, smoothstep};
use crate::content::{Flight, Level};
use crate::sim::{EntityKind, EntitySnapshot};

/// A flyer starts to turn from the ship at the first speed, and faces its way at the second.
const TURNING_SPEEDS: [f32; 2] = [3.0, 15.0];
/// In each tick it makes these fractions of the turn and of the bank that it has yet to make.
const TURN_PER_TICK: f32 = 0.16;
const BANK_PER_TICK: f32 = 0.14;
/// It banks by this much for each radian that it has yet to turn.
const BANK_PER_RADIAN: f32 = 1.3;
/// One that crosses the track also leans by this angle, to show its wings and not just their edge.
const CROSSING_BANK_RADIANS: f32 = 0.55;
const MAX_BANK_RADIANS: f32 = 1.1;
const MAX_PITCH_RADIANS: f32 = 1.0;

/// The rotation of a flyer, which follows its motion with a little lag.
#[derive(Clone, Copy)]
pub struct Attitude {
    /// This is 1 if the model's nose is at +z, towards the camera, and -1 if it is at -z.
    nose_sign: f32,
    yaw: f32,
    pitch: f32,
    bank: f32,
    previous_rotation: Quat,
}

impl Attitude {
    /// Returns the attitude that suits an entity's motion, or `None` if it is not a flyer.
    pub fn new(entity: &EntitySnapshot, level: &Level) -> Option<Self> {
        let EntityKind::Enemy(index) = entity.kind else { return None };
        let enemy = level.enemy(index as usize);
        enemy.flight.as_ref()?;
        let nose_sign = if level.models[enemy.stats.model].faces_away { -1.0 } else { 1.0 };
        let (yaw, pitch) = wanted_yaw_and_pitch(entity, nose_sign);
        let bank = CROSSING_BANK_RADIANS * libm::sinf(yaw);
        let attitude = Self { nose_sign, yaw, pitch, bank, previous_rotation: Quat::IDENTITY };
        Some(Self { previous_rotation: attitude.rotation(), ..attitude })
    }

    /// Advances by one tick.
    pub fn follow(&mut self, entity: &EntitySnapshot) {
        self.previous_rotation = self.rotation();
        let (yaw, pitch) = wanted_yaw_and_pitch(entity, self.nose_sign);
        let turn_left = (yaw - self.yaw + PI).rem_euclid(TAU) - PI;
        self.yaw += turn_left * TURN_PER_TICK;
        self.pitch += (pitch - self.pitch) * TURN_PER_TICK;
        let bank = CROSSING_BANK_RADIANS * libm::sinf(self.yaw)
            - BANK_PER_RADIAN * turn_left * self.nose_sign;
        self.bank += (bank.clamp(-MAX_BANK_RADIANS, MAX_BANK_RADIANS) - self.bank) * BANK_PER_TICK;
    }

    pub fn rotation_at(&self, tick_fraction: f64) -> Quat {
        self.previous_rotation.slerp(self.rotation(), tick_fraction as f32)
    }

    /// Returns the direction from the flyer's centre to its engine.
    pub fn tail_direction(&self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z * self.nose_sign
    }

    fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw)
            * Quat::from_rotation_x(self.pitch)
            * Quat::from_rotation_z(self.bank)
    }
}

fn wanted_yaw_and_pitch(entity: &EntitySnapshot, nose_sign: f32) -> (f32, f32) {
    let velocity = to_track_space(entity.displacement / SECONDS_PER_TICK) * nose_sign;
    let commitment = smoothstep(TURNING_SPEEDS[0], TURNING_SPEEDS[1], velocity.length());
    let yaw = libm::atan2f(velocity.x, velocity.z);
    let pitch = libm::atan2f(-velocity.y, velocity.xz().length());
    // A flyer that goes straight up or down has no heading to turn to.
    let yaw_commitment = smoothstep(TURNING_SPEEDS[0], TURNING_SPEEDS[1], velocity.xz().length());
    (yaw * yaw_commitment, pitch.clamp(-MAX_PITCH_RADIANS, MAX_PITCH_RADIANS) * commitment)
}

/// Returns how an entity flies, or `None` if it is not a flyer.
pub fn flight_of<'a>(level: &'a Level, entity: &EntitySnapshot) -> Option<&'a Flight> {
    let EntityKind::Enemy(index) = entity.kind else { return None };
    level.enemy(index as usize).flight.as_ref()
}

/// The notice that a flyer is coming from behind, for the HUD to draw at the frame's edge.
pub struct ApproachWarning {
    /// The side of the frame that the flyer will come in at: x is right, and y is up.
    pub direction: Vec2,
    pub palette: usize,
    pub opacity: f32,
    /// Rises from 0 to 1 as the flyer catches up.
    pub nearness: f32,
}

impl View {
    /// Returns a warning for each flyer that is behind the ship and has yet to overtake it.
    pub fn approach_warnings(&self, tick_fraction: f64) -> Vec<ApproachWarning> {
        const FAR_BEHIND: f32 = 24.0;
        /// A warning fades as its flyer comes from level with the ship to this far ahead.
        const IN_VIEW_DISTANCE: f32 = 6.0;
        const FADE_IN_SECONDS: f32 = 0.12;

        let now = self.frame_time(tick_fraction);
        let eye = self.follow_camera_at(&now).chase_position().as_vec2();
        let warning = |entity: &EntitySnapshot| {
            let animation = self.entity_animations.get(&entity.id)?;
            let position = interpolated_position(entity, &now);
            let opacity = smoothstep(-IN_VIEW_DISTANCE, 0.0, position.z)
                * smoothstep(0.0, FADE_IN_SECONDS, animation.age_seconds(&now));
            (animation.is_approaching && opacity > 0.0).then(|| ApproachWarning {
                direction: (position.xy() - eye).normalize_or(Vec2::Y),
                palette: self.entity_palette(entity),
                opacity,
                nearness: 1.0 - smoothstep(0.0, FAR_BEHIND, position.z),
            })
        };
        let entities = self.snapshot.entities.iter().filter(|_| self.snapshot.outcome.is_none());
        entities.filter_map(warning).collect()
    }
}
