//! Warns of the attacks that a craft makes with its body: it glows, and a target marks the place
//! where it will come through the ship's plane.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec2, Vec3, vec2};

use super::entity_meshes::interpolated_position;
use super::flyers::flight_of;
use super::light_lines::{LightLine, add_chevron};
use super::scene::{Glow, GlowShape, Scene};
use super::{FrameTime, View, smoothstep};
use crate::content::format::{PaletteShade, Team};
use crate::content::{BossStance, SHIP_RADIUS, TICKS_PER_SECOND};
use crate::sim::{EntityKind, EntitySnapshot};

/// A strike is marked for at most this long before it lands.
const MARKED_TICKS: u32 = 60;
/// The target of a ram closes in this far while its craft winds up.
const WIND_UP_PROGRESS: f32 = 0.25;
/// The marks of a craft of the ship's own team lose this fraction of their light.
const FRIENDLY_DIMMING: f32 = 0.7;

/// A strike that is on its way.
pub struct Strike {
    /// Where the craft's centre comes nearest to the ship's plane.
    pub target: Vec2,
    /// Rises from 0 to 1 as it lands.
    progress: f32,
}

impl Strike {
    fn landing_in(ticks: f32, target: Vec2) -> Self {
        Self { target, progress: (1.0 - ticks / MARKED_TICKS as f32).clamp(0.0, 1.0) }
    }
}

impl View {
    /// Returns whether an entity is a flyer that has left its place to ram the ship.
    pub(super) fn is_dashing(&self, entity: &EntitySnapshot) -> bool {
        let EntityKind::Enemy(index) = entity.kind else { return false };
        let enemy = self.level.enemy(index as usize);
        let hold_end_beat = enemy.placement.beat + entity.extras.delay_beats + enemy.hold_beats;
        self.rams(entity)
            && self.beat() >= hold_end_beat
            && entity.warning_glow == 0.0
            && entity.displacement.z < 0.0
    }

    fn rams(&self, entity: &EntitySnapshot) -> bool {
        flight_of(&self.level, entity).is_some_and(|flight| flight.rams)
    }

    pub(super) fn foreseen_strike(&self, entity: &EntitySnapshot) -> Option<Strike> {
        if entity.position.z <= 0.0 || self.snapshot.outcome.is_some() {
            return None;
        }
        if let EntityKind::Part(index) = entity.kind {
            return self.foreseen_boss_strike(entity, index as usize);
        }
        if self.rams(entity) && entity.warning_glow > 0.0 {
            // It has yet to take aim, so its target follows the ship.
            let target = self.snapshot.ship.position.as_vec2();
            return Some(Strike { target, progress: WIND_UP_PROGRESS * entity.warning_glow });
        }
        self.is_dashing(entity).then(|| {
            let ticks = entity.position.z / -entity.displacement.z;
            let target = entity.position + entity.displacement * ticks;
            let strike = Strike::landing_in(ticks as f32, target.truncate().as_vec2());
            Strike { progress: strike.progress.max(WIND_UP_PROGRESS), ..strike }
        })
    }

    /// A jointed boss's pose is a function of the beat, so this looks a part's future up.
    fn foreseen_boss_strike(&self, part: &EntitySnapshot, index: usize) -> Option<Strike> {
        let boss = self.level.boss.as_ref().filter(|boss| boss.is_jointed)?;
        let reach = part.radius + SHIP_RADIUS;
        let is_landing = part.position.z <= reach && part.displacement.z < 0.0;
        if part.warning_glow == 0.0 && !is_landing {
            return None;
        }
        let track = &self.level.track;
        let phases = &self.snapshot.history.phases_begun;
        let (&(first_phase, arrival_tick), &(phase_index, phase_tick)) =
            (phases.first()?, phases.last()?);
        let stance = BossStance {
            phase_index,
            phase_start_beat: track.first_whole_beat_from(phase_tick),
            ..BossStance::on_arrival(&self.level, first_phase, arrival_tick)
        };
        let position_in = |ticks: u32| {
            let beat = track.beat_at_tick(self.snapshot.tick + ticks);
            stance.part_pose(&self.level, boss, index, beat).position
        };

        let first = (0..MARKED_TICKS).find(|&ticks| position_in(ticks).z <= reach)?;
        let deepest = (first..first + MARKED_TICKS).find(|&ticks| {
            let distance = position_in(ticks).z;
            distance <= 0.0 || position_in(ticks + 1).z >= distance
        });
        let ticks = deepest.unwrap_or(first);
        Some(Strike::landing_in(ticks as f32, position_in(ticks).truncate().as_vec2()))
    }

    /// Adds the glow and the target of a craft that is about to strike, or is striking.
    pub(super) fn draw_strike(&self, scene: &mut Scene, craft: &EntitySnapshot, now: &FrameTime) {
        let strike = self.foreseen_strike(craft);
        let glow = match &strike {
            Some(strike) if self.rams(craft) => (strike.progress / WIND_UP_PROGRESS).min(1.0),
            Some(strike) => strike.progress,
            None => 0.0,
        };
        let Some(animation) = self.entity_animations.get(&craft.id).filter(|_| glow > 0.0) else {
            return;
        };
        let palette = match craft.team {
            Team::Neutral => self.neutral_shot_palette(),
            team => self.team_palette(team),
        };
        let color = scene.color(palette, PaletteShade::Glow);
        let strength = 1.0 - FRIENDLY_DIMMING * animation.friendliness;
        let (center, radius) = (interpolated_position(craft, now), craft.radius as f32);

        // The aura is behind the hull, and goes out before it is near enough to fill the frame.
        let behind = center + (center - scene.track_eye).normalize_or_zero() * radius;
        let aura_strength = strength * glow.sqrt() * smoothstep(2.0, 10.0, -center.z);
        scene.glows.push(Glow::disc(behind, radius * (2.0 + 1.6 * glow), color, aura_strength));
        if let Some(strike) = strike {
            draw_target(scene, &strike, radius, color, strength);
        }
    }
}

/// Draws a ring as large as the craft, with arrowheads that close in on it, and its twin on the
/// floor.
fn draw_target(scene: &mut Scene, strike: &Strike, radius: f32, color: Vec3, strength: f32) {
    const LINE_WIDTH: f32 = 0.11;
    const CHEVRON_SIZE: Vec2 = vec2(0.2, 0.4);
    const FADE_IN_PROGRESS: f32 = 0.1 * TICKS_PER_SECOND as f32 / MARKED_TICKS as f32;

    let strength = strength * smoothstep(0.0, FADE_IN_PROGRESS, strike.progress);
    let center = strike.target.extend(0.0);
    let outer_radius = radius + LINE_WIDTH;
    scene.glows.push(Glow::ring(center, outer_radius, LINE_WIDTH / outer_radius, color, strength));
    for corner in [1.0, 3.0, 5.0, 7.0] {
        let outward = Vec2::from_angle(FRAC_PI_4 * corner);
        let distance = radius + 2.0 * CHEVRON_SIZE.x + 1.6 * (1.0 - strike.progress);
        let position = center + (outward * distance).extend(0.0);
        add_chevron(scene, LightLine::new(color, strength), position, -outward, CHEVRON_SIZE);
    }
    let on_floor = Glow::ground_disc(center, Vec2::splat(radius * 1.2), color, strength);
    scene.decals.push(on_floor.with_shape(GlowShape::Ring { band_width: 0.15 }));
}
