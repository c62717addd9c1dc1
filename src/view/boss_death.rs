//! A boss's death, which plays after the run has ended.
//!
//! Its shots go out and the world darkens. The body cracks, light breaks through it, and it goes
//! through its [throes](super::boss_throes). Then it bursts and burns away, and the light returns.

use std::f32::consts::TAU;

use glam::{Affine3A, DVec2, Vec2, Vec3, dvec2, vec3};

use super::boss_throes::{Shedding, body_motion, shedding};
use super::fragments::{Fragment, FragmentPose, break_apart};
use super::math::{ease_out, progress_between, random_direction, to_track_space};
use super::scene::{Glow, GlowShape, ParticleBurst, Scene, ShockWave};
use super::visual_effect_painter::draw_visual_effect;
use super::visual_effects::{Emitter, VisualEffectKind};
use super::wreck::burnt_fraction;
use super::{FrameTime, SECONDS_PER_TICK, View, hash01, smoothstep};
use crate::content::effects::param;
use crate::content::format::{BossDeathStyle, PaletteShade};
use crate::content::{BOSS_BURST_SECONDS, Look, START_HEIGHT};
use crate::sim::{EntityKind, EntitySnapshot, Snapshot};

// These times are in seconds from the last hit.
/// The body bursts.
const BURST_SECONDS: f32 = BOSS_BURST_SECONDS as f32;
/// The last shard is gone.
const GONE_SECONDS: f32 = BURST_SECONDS + 1.8;
/// The ship starts to fly away, and the wait for the result begins.
pub const BOSS_DEATH_SECONDS: f32 = BURST_SECONDS + 0.9;
/// The pieces that do not wait for the burst fall away between these times.
const EARLY_BREAK_SECONDS: [f32; 2] = [0.2, BURST_SECONDS - 0.25];

/// At most this many of the pieces that fall away early have an explosion.
const MAX_EARLY_EXPLOSIONS: usize = 14;
/// In each tick the ship covers this fraction of the way to a place from which it sees everything.
const SHIP_DRIFT_PER_TICK: f64 = 0.03;
const SHIP_RESTING_POSITION: DVec2 = dvec2(0.0, START_HEIGHT);
/// The sky has lost this fraction of its light when the body bursts.
const DARKNESS: f32 = 0.75;

/// One fragment of the body, and its part in the death.
struct Piece {
    fragment: Fragment,
    /// The time at which it leaves the body.
    break_seconds: f32,
    has_explosion: bool,
}

pub struct BossDeath {
    start_seconds: f64,
    style: BossDeathStyle,
    pieces: Vec<Piece>,
    /// Where the last part was destroyed, which is where the light and the burst come from.
    heart: Vec3,
    /// Where the heart has drifted to by the burst.
    stage: Vec3,
    /// The palette of the last part.
    palette: usize,
}

impl View {
    /// Starts the death, at the tick in which the boss's last part was destroyed. It takes the
    /// boss and every other threat out of the snapshot, where they would stay for ever.
    pub(super) fn start_boss_death(&mut self, previous_snapshot: &Snapshot) {
        let now = self.frame_time(1.0);
        let is_part = |entity: &&EntitySnapshot| matches!(entity.kind, EntityKind::Part(_));
        let parts = || previous_snapshot.entities.iter().filter(is_part);
        let destroyed_part = parts().find(|part| self.snapshot.find(part.id).is_none());
        let Some(last_part) = destroyed_part.or(parts().next()) else { return };

        let heart = to_track_space(last_part.position);
        let mut fragments = Vec::new();
        for part in parts() {
            if let Some(mesh) = self.entity_mesh(part, &now) {
                fragments.extend(break_apart(mesh, &self.level, part.id));
            }
        }
        let stage = stage_position(&fragments, heart);
        let style = self.level.boss.as_ref().map(|boss| boss.death).unwrap_or_default();
        self.boss_death = Some(BossDeath {
            style,
            start_seconds: now.seconds,
            pieces: schedule_pieces(fragments, heart, &shedding(style)),
            heart,
            stage,
            palette: self.entity_palette(last_part),
        });
        self.follow_camera.start_shake();

        for entity in std::mem::take(&mut self.snapshot.entities) {
            match entity.kind {
                EntityKind::Bolt | EntityKind::Pickup(_) => self.snapshot.entities.push(entity),
                EntityKind::Part(_) => {}
                _ => self.start_vanishing(&entity, &now),
            }
        }
    }

    /// From the burst on, fades `look` to the one that the boss's death gives the world.
    pub(super) fn fade_to_victory_look(&self, look: &mut Look, now: &FrameTime) {
        let victory_look = self.level.boss.as_ref().and_then(|boss| boss.victory_look.as_ref());
        let (Some(death), Some(victory_look)) = (&self.boss_death, victory_look) else { return };
        let age = now.seconds_since(death.start_seconds);
        let progress = smoothstep(BURST_SECONDS, GONE_SECONDS, age);
        for (key, target) in victory_look.iter() {
            if let Some(current) = look.get(key) {
                look.set(key, current.lerp(target, progress));
            }
        }
    }

    /// Does what the death needs in each tick: moves the ship aside, and marks the burst.
    pub(super) fn advance_boss_death(&mut self) {
        let Some(death) = &self.boss_death else { return };
        let ship = &mut self.snapshot.ship;
        ship.position = ship.position.lerp(SHIP_RESTING_POSITION, SHIP_DRIFT_PER_TICK);

        let burst_time = death.start_seconds + f64::from(BURST_SECONDS);
        let since_burst = self.frame_time(1.0).seconds - burst_time;
        if since_burst.abs() < SECONDS_PER_TICK / 2.0 {
            self.follow_camera.start_shake();
            self.look_animator.start_reaction("victory", burst_time);
        }
    }
}

/// Returns where the heart should drift to, so that the body is in the middle of the frame and
/// about fills it.
fn stage_position(fragments: &[Fragment], heart: Vec3) -> Vec3 {
    const HEIGHT_LIMITS: [f32; 2] = [4.0, 7.0];
    const DISTANCE_LIMITS: [f32; 2] = [20.0, 34.0];
    /// The distance that is needed for each unit that the body reaches sideways, and upwards.
    const DISTANCE_PER_REACH: Vec2 = Vec2::new(1.1, 2.1);

    let distance_to_fit = |fragment: &Fragment| {
        ((fragment.center - heart).truncate().abs() * DISTANCE_PER_REACH).max_element()
    };
    let distance = fragments.iter().map(distance_to_fit).fold(DISTANCE_LIMITS[0], f32::max);
    vec3(0.0, heart.y.clamp(HEIGHT_LIMITS[0], HEIGHT_LIMITS[1]), -distance.min(DISTANCE_LIMITS[1]))
}

/// Decides when each fragment leaves the body.
fn schedule_pieces(mut fragments: Vec<Fragment>, heart: Vec3, shedding: &Shedding) -> Vec<Piece> {
    let exposure = |fragment: &Fragment| (shedding.exposure)(fragment, heart);
    fragments.sort_by(|a, b| exposure(b).total_cmp(&exposure(a)));
    let early_count = (fragments.len() as f32 * shedding.fraction) as usize;
    let explosion_interval = early_count.div_ceil(MAX_EARLY_EXPLOSIONS).max(1);

    let piece = |(rank, fragment): (usize, Fragment)| {
        let [first, last] = EARLY_BREAK_SECONDS;
        let is_early = rank < early_count;
        let break_seconds = if is_early {
            first + (last - first) * rank as f32 / early_count as f32
        } else {
            BURST_SECONDS
        };
        Piece { fragment, break_seconds, has_explosion: is_early && rank % explosion_interval == 0 }
    };
    fragments.into_iter().enumerate().map(piece).collect()
}

impl BossDeath {
    /// Darkens the world until the burst. Afterwards nothing can threaten, so the sky's shade
    /// lifts too.
    pub fn light_world(&self, scene: &mut Scene, now: &FrameTime) {
        const DARKEN_SECONDS: f32 = 0.7;
        const RECOVER_SECONDS: [f32; 2] = [BURST_SECONDS + 0.5, GONE_SECONDS];

        let age = now.seconds_since(self.start_seconds);
        let recovery = smoothstep(RECOVER_SECONDS[0], RECOVER_SECONDS[1], age);
        scene.dim_backdrop(DARKNESS * (smoothstep(0.0, DARKEN_SECONDS, age) - recovery));
        let shade = scene.look.read(param::SKY_SHADE);
        scene.look.write(param::SKY_SHADE, shade * (1.0 - recovery));
    }

    pub fn draw(&self, scene: &mut Scene, now: &FrameTime) {
        let age = now.seconds_since(self.start_seconds);
        if age >= GONE_SECONDS {
            return;
        }
        let drift = (self.stage - self.heart) * smoothstep(0.0, BURST_SECONDS, age);
        for piece in &self.pieces {
            self.draw_piece(scene, piece, drift, now);
        }

        let color = scene.color(self.palette, PaletteShade::Glow);
        let heart = self.motion_at(age).transform_point3(self.heart) + drift;
        // Rays would hide a body that is toppling, falling or coming undone.
        if matches!(self.style, BossDeathStyle::Burst | BossDeathStyle::Implode) {
            draw_rays(scene, heart, color, age);
        }
        if age >= BURST_SECONDS {
            draw_burst(scene, heart, color, age - BURST_SECONDS);
        }
    }

    fn motion_at(&self, age: f32) -> Affine3A {
        body_motion(self.style, self.heart, progress_between(0.0, BURST_SECONDS, age))
    }

    fn draw_piece(&self, scene: &mut Scene, piece: &Piece, drift: Vec3, now: &FrameTime) {
        /// By the burst, the cracks have opened by this fraction of the distance from the heart.
        const CRACK_FRACTION: f32 = 0.1;
        const CRACK_RADIANS: f32 = 0.12;
        const SHUDDER_DISTANCE: f32 = 0.12;
        const SHUDDER_RADIANS_PER_SECOND: f32 = 47.0;
        /// This much of the body has burnt away by the burst.
        const SMOULDER: f32 = 0.09;
        const EARLY_FLIGHT_SECONDS: f32 = 1.3;
        const EARLY_EXPLOSION_RADIUS: f32 = 2.4;
        const BURST_FLIGHT_DISTANCES: [f32; 2] = [3.0, 11.0];
        const TUMBLE_RADIANS: f32 = 3.0;
        const FALL_DISTANCE: f32 = 2.5;
        const FLASH_SECONDS: f32 = 0.16;
        const BURST_FLASH: f32 = 0.8;

        let Piece { fragment, break_seconds, has_explosion } = *piece;
        let age = now.seconds_since(self.start_seconds);
        // A piece moves with the body until it breaks off.
        let motion = self.motion_at(age.min(break_seconds));
        let (fragment, heart) = (fragment.moved(motion), motion.transform_point3(self.heart));
        let is_early = break_seconds < BURST_SECONDS;
        let (end_seconds, flight_distance) = if is_early {
            (break_seconds + EARLY_FLIGHT_SECONDS, shedding(self.style).distance)
        } else {
            let [near, far] = BURST_FLIGHT_DISTANCES;
            (
                GONE_SECONDS - 0.4 * hash01(!fragment.seed),
                near + (far - near) * fragment.variation(),
            )
        };
        let strain = progress_between(0.0, BURST_SECONDS, age.min(break_seconds));
        let flight = progress_between(break_seconds, end_seconds, age);
        let shudder = libm::sinf(age.min(break_seconds) * SHUDDER_RADIANS_PER_SECOND) * strain;

        let in_body = drift
            + (fragment.center - heart) * CRACK_FRACTION * strain
            + random_direction(fragment.seed) * SHUDDER_DISTANCE * shudder;
        let flown = fragment.direction_from(heart) * flight_distance * ease_out(flight)
            + Vec3::NEG_Y * FALL_DISTANCE * flight * flight;
        let flash_from = |start: f32| {
            if age < start { 0.0 } else { 1.0 - smoothstep(0.0, FLASH_SECONDS, age - start) }
        };
        let smoulder = SMOULDER * strain;
        scene.meshes.push(fragment.posed(FragmentPose {
            offset: in_body + flown,
            tumble_radians: CRACK_RADIANS * strain + TUMBLE_RADIANS * flight,
            scale: 1.0,
            flash: flash_from(0.0).max(BURST_FLASH * flash_from(break_seconds)),
            dissolve: smoulder + (1.0 - smoulder) * burnt_fraction(flight),
        }));
        if has_explosion && age >= break_seconds {
            let emitter = Emitter {
                start_seconds: self.start_seconds + f64::from(break_seconds),
                origin: fragment.center + in_body,
                velocity: Vec3::ZERO,
                radius: EARLY_EXPLOSION_RADIUS,
                palette: self.palette,
                seed: fragment.seed,
            };
            draw_visual_effect(scene, &VisualEffectKind::Explosion, &emitter, now);
        }
    }
}

/// Draws the shafts of light that break out of the heart one after another, until the burst.
fn draw_rays(scene: &mut Scene, heart: Vec3, color: Vec3, age: f32) {
    const COUNT: u32 = 11;
    /// Each ray points this fraction of a turn on from the last, which spreads them evenly.
    const GOLDEN_ANGLE_TURNS: f32 = 0.381_966;
    const TURNS_PER_SECOND: f32 = 0.02;
    const GROW_SECONDS: f32 = 0.25;
    const FADE_SECONDS: f32 = 0.25;
    const LENGTHS: [f32; 2] = [26.0, 46.0];
    const RADIUS: f32 = 1.1;
    const HALO_RADIUS: f32 = 13.0;
    /// The light is this far behind the heart, so that the pieces stand out against it.
    const DEPTH: f32 = 3.0;

    let fade = 1.0 - smoothstep(BURST_SECONDS, BURST_SECONDS + FADE_SECONDS, age);
    if fade <= 0.0 {
        return;
    }
    let center = heart - Vec3::Z * DEPTH;
    for index in 0..COUNT {
        let start = BURST_SECONDS * 0.85 * index as f32 / COUNT as f32;
        let growth = ease_out(progress_between(start, start + GROW_SECONDS, age));
        let angle = TAU * (index as f32 * GOLDEN_ANGLE_TURNS + age * TURNS_PER_SECOND);
        let length = LENGTHS[0] + (LENGTHS[1] - LENGTHS[0]) * hash01(index);
        let reach = Vec2::from_angle(angle).extend(0.0) * length * growth;
        // A streak is brightest in its middle, so it starts a little way behind the heart.
        let ends = [center - reach * 0.4, center + reach];
        scene.glows.push(Glow::streak(ends, RADIUS, color, fade * growth));
    }
    let swelling = progress_between(0.0, BURST_SECONDS, age);
    scene.glows.push(Glow::disc(center - Vec3::Z, HALO_RADIUS * swelling, color, fade));
}

/// Draws the fireball, its embers, and a blast wave in the air and on the ground.
fn draw_burst(scene: &mut Scene, center: Vec3, color: Vec3, age: f32) {
    const SECONDS: f32 = 1.3;
    const AIR_RADIUS: f32 = 55.0;
    const AIR_DEPTH: f32 = 10.0;
    const GROUND_RADIUS: f32 = 70.0;
    const FIREBALL_RADIUS: f32 = 30.0;

    scene.particle_bursts.push(ParticleBurst {
        origin: center - Vec3::Z * AIR_DEPTH / 2.0,
        color,
        count: 260,
        seed: 0,
        age,
        spread_scale: 42.0,
        lifetime_scale: GONE_SECONDS - BURST_SECONDS,
        hollowness: 0.0,
    });
    let life = age / SECONDS;
    if life >= 1.0 {
        return;
    }
    let (reach, strength) = (ease_out(life), 1.0 - life);
    let behind = center - Vec3::Z * AIR_DEPTH;
    scene.glows.push(Glow::disc(behind - Vec3::Z, FIREBALL_RADIUS, color, strength * strength));
    let in_air = Glow::disc(behind, AIR_RADIUS * reach, color, strength);
    scene.glows.push(in_air.with_shape(GlowShape::Ring { band_width: 0.04 }));
    let on_ground = Glow::ground_disc(center, Vec2::splat(GROUND_RADIUS * life), color, strength);
    scene.decals.push(on_ground.with_shape(GlowShape::Ring { band_width: 0.12 }));
    if let Some(center) = scene.project(center) {
        scene.frame.shock_wave = Some(ShockWave { center, progress: life });
    }
}
