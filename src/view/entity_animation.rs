//! The animation state that the view keeps for each entity, which a snapshot does not hold: its
//! fade-in, its hit flash, and its change of appearance when the ship swaps team.

use super::{FrameTime, View, smoothstep};
use crate::content::format::Team;
use crate::sim::EntitySnapshot;

/// How long a mesh flashes after it is damaged.
pub const HIT_FLASH_SECONDS: f32 = 0.15;
const FADE_IN_SECONDS: f32 = 0.6;
const MAX_FRIENDLINESS_CHANGE_PER_TICK: f32 = 0.16;

pub struct EntityAnimation {
    /// The game time at which the entity spawned, or `None` if it was there when the view began.
    spawn_seconds: Option<f64>,
    /// The game time at which the latest hit flash started, if there has been one.
    flash_start_seconds: Option<f64>,
    /// Moves to 1 while the entity is on the ship's team, and so harmless, and to 0 otherwise.
    pub friendliness: f32,
}

impl EntityAnimation {
    /// Returns the state of an entity that does not fade in.
    pub fn already_visible(entity: &EntitySnapshot, ship_team: Team) -> Self {
        Self {
            spawn_seconds: None,
            flash_start_seconds: None,
            friendliness: target_friendliness(entity, ship_team),
        }
    }

    /// Returns the state of an entity that starts to fade in at the game time `seconds`.
    fn spawned_at(entity: &EntitySnapshot, ship_team: Team, seconds: f64) -> Self {
        Self { spawn_seconds: Some(seconds), ..Self::already_visible(entity, ship_team) }
    }

    /// Starts a hit flash, unless one is still running. If every hit restarted the flash, steady
    /// fire would keep its target white and hide the colour of its team.
    pub fn start_flash(&mut self, seconds: f64) {
        let has_finished = |start: f64| seconds - start > f64::from(HIT_FLASH_SECONDS);
        if self.flash_start_seconds.is_none_or(has_finished) {
            self.flash_start_seconds = Some(seconds);
        }
    }

    /// Returns the strength of the hit flash, which falls from 1 to 0.
    pub fn flash(&self, now: &FrameTime) -> f32 {
        let Some(start) = self.flash_start_seconds else { return 0.0 };
        (1.0 - now.seconds_since(start) / HIT_FLASH_SECONDS).max(0.0).powi(2)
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
