//! Builds each kind of short-lived effect out of flashes, rings, particles and shock waves.

use glam::{Vec3, Vec3A};

use super::flourishes::{draw_link, draw_perfect_swap};
use super::scene::{Glow, GlowShape, MeshInstance, ParticleBurst, Scene, ShockWave};
use super::visual_effects::{Emitter, VisualEffectKind};
use super::wreck::draw_wreck;
use super::{FrameTime, hash01};
use crate::content::effects::param;
use crate::content::format::PaletteShade;

/// An explosion sends out a shock wave if its emitter's radius is at least this.
const MIN_SHOCK_WAVE_EXPLOSION_RADIUS: f32 = 2.8;
const SHOCK_WAVE_SECONDS: f32 = 0.6;
/// With this `spread_scale` for each unit of radius, a hollow burst starts at the edge of a hull.
const HULL_SPREAD_PER_RADIUS: f32 = 2.4;

/// The size and duration of a flash or a ring.
struct GlowSettings {
    /// The glow's full radius, as a multiple of the emitter's radius.
    scale: f32,
    seconds: f32,
    /// The brightness that the glow starts with, from 0 to 1.
    strength: f32,
}

/// The fields of a [`ParticleBurst`] that differ between kinds of effect.
struct BurstSettings {
    count: u32,
    spread_scale: f32,
    lifetime_scale: f32,
    hollowness: f32,
}

/// Adds one effect to the scene as it looks at `now`. A part that has finished adds nothing.
pub fn draw_visual_effect(
    scene: &mut Scene,
    kind: &VisualEffectKind,
    emitter: &Emitter,
    now: &FrameTime,
) {
    let age_seconds = now.seconds_since(emitter.start_seconds);
    let center = emitter.position_at(now);
    let glow_color = scene.color(emitter.palette, PaletteShade::Glow);
    let mut painter = EffectPainter { scene, emitter, center, glow_color, age_seconds };
    match kind {
        VisualEffectKind::Explosion => {
            painter.add_flash(GlowSettings { scale: 2.4, seconds: 0.7, strength: 0.55 });
            painter.add_ring(GlowSettings { scale: 2.3, seconds: 0.3, strength: 0.7 });
            painter.add_particles(BurstSettings {
                count: 8 + (emitter.radius * 7.0) as u32,
                spread_scale: 1.3 * HULL_SPREAD_PER_RADIUS * emitter.radius,
                lifetime_scale: 0.6,
                hollowness: 1.0,
            });
            if emitter.radius >= MIN_SHOCK_WAVE_EXPLOSION_RADIUS {
                painter.add_shock_wave();
            }
        }
        VisualEffectKind::HullSparks => painter.add_particles(BurstSettings {
            count: 7,
            spread_scale: HULL_SPREAD_PER_RADIUS * emitter.radius,
            lifetime_scale: 0.25,
            hollowness: 1.0,
        }),
        VisualEffectKind::Sparks => painter.add_particles(BurstSettings {
            count: (7.0 * emitter.radius) as u32 + 2,
            spread_scale: 7.0 * emitter.radius,
            lifetime_scale: 0.35,
            hollowness: 0.0,
        }),
        VisualEffectKind::MuzzleFlash => {
            painter.add_ring(GlowSettings { scale: 1.8, seconds: 0.25, strength: 0.7 });
        }
        VisualEffectKind::ShipRing => {
            painter.add_ring(GlowSettings { scale: 2.6, seconds: 0.28, strength: 0.9 });
        }
        VisualEffectKind::ShipHit => {
            painter.add_particles(BurstSettings {
                count: 40,
                spread_scale: 3.5,
                lifetime_scale: 0.5,
                hollowness: 1.0,
            });
            painter.add_shock_wave();
        }
        VisualEffectKind::Wreck { fragments, has_flash } => {
            draw_wreck(painter.scene, fragments, *has_flash, emitter, center, age_seconds);
        }
        VisualEffectKind::Vanishing(mesh) => painter.add_vanishing(*mesh),
        VisualEffectKind::PerfectSwap => {
            let ship = painter.scene.frame.ship_position;
            draw_perfect_swap(painter.scene, ship, glow_color, age_seconds);
            painter.add_shock_wave();
        }
        VisualEffectKind::Link => {
            let center = painter.behind_center();
            draw_link(painter.scene, center, emitter.radius, glow_color, age_seconds);
        }
        // Popups are text, so the HUD draws them.
        VisualEffectKind::Award(_) => {}
    }
}

/// Draws the parts of one effect into a scene.
struct EffectPainter<'a> {
    scene: &'a mut Scene,
    emitter: &'a Emitter,
    /// The position that the effect has drifted to.
    center: Vec3,
    glow_color: Vec3,
    age_seconds: f32,
}

impl EffectPainter<'_> {
    /// Adds a mesh that flashes and dissolves. It has no drag, so a door stays in its doorway.
    fn add_vanishing(&mut self, mut mesh: MeshInstance) {
        const SECONDS: f32 = 0.6;

        let life = self.age_seconds / SECONDS;
        if life < 1.0 {
            mesh.transform.translation += Vec3A::from(self.emitter.velocity * self.age_seconds);
            mesh.flash = 0.5 * (1.0 - 4.0 * life).max(0.0);
            mesh.dissolve = life;
            mesh.dissolves_behind_ship = true;
            self.scene.meshes.push(mesh);
        }
    }

    /// Adds a disc of light that fades out.
    fn add_flash(&mut self, settings: GlowSettings) {
        if self.age_seconds < settings.seconds {
            let strength = settings.strength * (1.0 - self.age_seconds / settings.seconds);
            self.add_glow(GlowShape::Disc, settings.scale, strength);
        }
    }

    /// Adds a ring of light that expands from half of its size, thinning as it fades out.
    fn add_ring(&mut self, settings: GlowSettings) {
        let life_left = 1.0 - self.age_seconds / settings.seconds;
        if life_left > 0.0 {
            let expansion = 1.0 - 0.5 * life_left * life_left;
            let shape = GlowShape::Ring { band_width: 0.04 + 0.06 * life_left };
            self.add_glow(shape, settings.scale * expansion, settings.strength * life_left);
        }
    }

    /// Adds a glow of `scale` times the emitter's radius. It goes behind the emitter, so that it
    /// outlines the emitter's own mesh and never washes it out.
    fn add_glow(&mut self, shape: GlowShape, scale: f32, strength: f32) {
        let center = self.behind_center();
        let radius = scale * self.emitter.radius;
        let glow = Glow::disc(center, radius, self.glow_color, strength);
        self.scene.glows.push(glow.with_shape(shape));
    }

    /// Returns the point at the back of the emitter, as the camera sees it.
    fn behind_center(&self) -> Vec3 {
        self.center + (self.center - self.scene.track_eye).normalize_or_zero() * self.emitter.radius
    }

    fn add_particles(&mut self, settings: BurstSettings) {
        let lifetime = settings.lifetime_scale * self.scene.look.read(param::PARTICLES_LIFETIME);
        if self.age_seconds < lifetime {
            self.scene.particle_bursts.push(ParticleBurst {
                origin: self.center.lerp(self.behind_center(), settings.hollowness),
                color: self.glow_color,
                count: settings.count,
                seed: (hash01(self.emitter.seed) * ParticleBurst::SEED_WRAP as f32) as u32,
                age: self.age_seconds,
                spread_scale: settings.spread_scale,
                lifetime_scale: settings.lifetime_scale,
                hollowness: settings.hollowness,
            });
        }
    }

    /// A frame has only one shock wave, so this replaces that of any older effect.
    fn add_shock_wave(&mut self) {
        if self.age_seconds < SHOCK_WAVE_SECONDS
            && let Some(center) = self.scene.project(self.center)
        {
            let progress = self.age_seconds / SHOCK_WAVE_SECONDS;
            self.scene.frame.shock_wave = Some(ShockWave { center, progress });
        }
    }
}
