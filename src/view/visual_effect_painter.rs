//! Builds each kind of short-lived effect out of flashes, rings, particles and shock waves.

use glam::{Affine3A, Quat, Vec3};

use super::entity_animation::HIT_FLASH_SECONDS;
use super::scene::{Glow, GlowShape, MeshInstance, ParticleBurst, Scene, ShockWave};
use super::visual_effects::{Emitter, VisualEffectKind};
use super::{FrameTime, hash01, smoothstep};
use crate::content::effects::param;
use crate::content::format::PaletteShade;

/// An effect's velocity decays exponentially at this rate, so that few effects reach the camera.
const DRAG_PER_SECOND: f32 = 2.0;
/// An explosion sends out a shock wave if its emitter's radius is at least this.
const MIN_SHOCK_WAVE_EXPLOSION_RADIUS: f32 = 2.5;
const SHOCK_WAVE_SECONDS: f32 = 0.6;
const WRECK_SECONDS: f32 = 0.55;

/// The size and duration of a flash or a ring.
struct GlowSettings {
    /// The glow's full radius, as a multiple of the emitter's radius.
    scale: f32,
    seconds: f32,
}

/// The fields of a [`ParticleBurst`] that differ between kinds of effect.
struct BurstSettings {
    count: u32,
    spread_scale: f32,
    lifetime_scale: f32,
}

/// Adds one effect to the scene as it looks at `now`. A part that has finished adds nothing.
pub fn draw_visual_effect(
    scene: &mut Scene,
    kind: &VisualEffectKind,
    emitter: &Emitter,
    now: &FrameTime,
) {
    let age_seconds = now.seconds_since(emitter.start_seconds);
    let velocity_lost = 1.0 - (-DRAG_PER_SECOND * age_seconds).exp();
    let mut painter = EffectPainter {
        glow_color: scene.color(emitter.palette, PaletteShade::Glow),
        scene,
        emitter,
        center: emitter.origin + emitter.velocity * velocity_lost / DRAG_PER_SECOND,
        age_seconds,
    };
    match kind {
        VisualEffectKind::Explosion => {
            painter.add_flash(GlowSettings { scale: 3.2, seconds: 0.3 });
            painter.add_ring(GlowSettings { scale: 4.2, seconds: 0.5 });
            painter.add_particles(BurstSettings {
                count: 30 + (emitter.radius * 22.0) as u32,
                spread_scale: 13.0 * emitter.radius,
                lifetime_scale: 0.9,
            });
            if emitter.radius >= MIN_SHOCK_WAVE_EXPLOSION_RADIUS {
                painter.add_shock_wave();
            }
        }
        VisualEffectKind::Sparks => painter.add_particles(BurstSettings {
            count: (7.0 * emitter.radius) as u32 + 2,
            spread_scale: 7.0 * emitter.radius,
            lifetime_scale: 0.35,
        }),
        VisualEffectKind::MuzzleFlash => {
            painter.add_ring(GlowSettings { scale: 1.8, seconds: 0.25 });
        }
        VisualEffectKind::ShipRing => painter.add_ring(GlowSettings { scale: 2.2, seconds: 0.28 }),
        VisualEffectKind::ShipHit => {
            let burst = BurstSettings { count: 60, spread_scale: 6.0, lifetime_scale: 0.6 };
            painter.add_particles(burst);
            painter.add_shock_wave();
        }
        VisualEffectKind::Wreck(mesh) => painter.add_wreck(mesh),
        // Popups are text, so the HUD draws them.
        VisualEffectKind::PointsPopup { .. } | VisualEffectKind::BonusPopup { .. } => {}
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
    /// Adds a disc of light that fades out.
    fn add_flash(&mut self, settings: GlowSettings) {
        if self.age_seconds < settings.seconds {
            let strength = 1.0 - self.age_seconds / settings.seconds;
            self.add_glow(GlowShape::Disc, settings.scale, strength);
        }
    }

    /// Adds a ring of light that expands from a quarter of its size, thinning as it fades out.
    fn add_ring(&mut self, settings: GlowSettings) {
        let life_left = 1.0 - self.age_seconds / settings.seconds;
        if life_left > 0.0 {
            let expansion = 1.0 - 0.75 * life_left * life_left;
            let shape = GlowShape::Ring { band_width: 0.05 + 0.12 * life_left };
            self.add_glow(shape, settings.scale * expansion, life_left);
        }
    }

    /// Adds a glow of `scale` times the emitter's radius. It goes in front of the emitter, so that
    /// the emitter's own mesh does not hide it.
    fn add_glow(&mut self, shape: GlowShape, scale: f32, strength: f32) {
        let center = self.center + Vec3::Z * self.emitter.radius;
        let radius = scale * self.emitter.radius;
        let glow = Glow::disc(center, radius, self.glow_color, strength);
        self.scene.glows.push(glow.with_shape(shape));
    }

    fn add_particles(&mut self, settings: BurstSettings) {
        let lifetime = settings.lifetime_scale * self.scene.look.read(param::PARTICLES_LIFETIME);
        if self.age_seconds < lifetime {
            self.scene.particle_bursts.push(ParticleBurst {
                origin: self.center,
                color: self.glow_color,
                count: settings.count,
                seed: (hash01(self.emitter.seed) * ParticleBurst::SEED_WRAP as f32) as u32,
                age: self.age_seconds,
                spread_scale: settings.spread_scale,
                lifetime_scale: settings.lifetime_scale,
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

    /// Adds a destroyed mesh, which flashes and then swells, tumbles and dissolves.
    fn add_wreck(&mut self, mesh: &MeshInstance) {
        /// The final angle is picked at random from a range of this width, centred on 0.
        const TUMBLE_RANGE_RADIANS: f32 = 1.5;
        const MAX_SWELL: f32 = 0.35;

        let progress = self.age_seconds / WRECK_SECONDS;
        if progress >= 1.0 {
            return;
        }
        let final_angle = (hash01(self.emitter.seed) - 0.5) * TUMBLE_RANGE_RADIANS;
        let pivot = Vec3::from(mesh.transform.translation);
        let motion = Affine3A::from_scale_rotation_translation(
            Vec3::splat(1.0 + MAX_SWELL * progress),
            Quat::from_rotation_z(final_angle * progress),
            pivot + self.center - self.emitter.origin,
        );
        self.scene.meshes.push(MeshInstance {
            transform: motion * Affine3A::from_translation(-pivot) * mesh.transform,
            flash: 1.0 - smoothstep(0.0, HIT_FLASH_SECONDS, self.age_seconds),
            dissolve: progress,
            ..*mesh
        });
    }
}
