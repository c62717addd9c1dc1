//! Short-lived effects. Each is a function of its age alone.

use std::collections::VecDeque;

use glam::{Affine3A, Quat, Vec3};

use super::scene::{Glow, GlowShape, MeshInstance, ParticleBurst, Scene, ShockWave};
use super::{FrameTime, hash01, smoothstep};
use crate::content::effects::param;
use crate::content::format::PaletteShade;

/// The oldest are dropped past this many.
const MAX_VISUAL_EFFECTS: usize = 512;
const WRECK_SECONDS: f32 = 0.55;
const POPUP_SECONDS: f32 = 1.1;
const SHOCKWAVE_SECONDS: f32 = 0.6;
/// The longest `lifetime` that the particles can have.
const MAX_LIFETIME_SECONDS: f64 = 5.0;

#[derive(Clone, Copy)]
pub struct VisualEffect {
    pub start_seconds: f64,
    pub origin: Vec3,
    /// Units a second.
    pub velocity: Vec3,
    pub radius: f32,
    pub palette: usize,
    pub seed: u32,
}

#[derive(Clone, Copy)]
pub enum VisualEffectKind {
    Explosion,
    Sparks,
    MuzzleFlash,
    SwapRing,
    ShipHit,
    /// What was destroyed, dissolving.
    Wreck(MeshInstance),
    PointsPopup(u32),
    BonusPopup(&'static str, u32),
}

/// Words for the HUD to show.
pub struct Popup {
    /// Where it happened; nowhere for a bonus, which is listed under the score.
    pub position: Option<Vec3>,
    pub label: &'static str,
    pub points: u32,
    pub palette: usize,
    /// From 0 to 1.
    pub progress: f32,
}

#[derive(Default)]
pub struct VisualEffects(VecDeque<(VisualEffectKind, VisualEffect)>);

impl VisualEffects {
    pub fn add(&mut self, kind: VisualEffectKind, flare: VisualEffect) {
        if self.0.len() == MAX_VISUAL_EFFECTS {
            self.0.pop_front();
        }
        self.0.push_back((kind, flare));
    }

    pub fn remove_expired(&mut self, seconds: f64) {
        self.0.retain(|(_, flare)| seconds - flare.start_seconds < MAX_LIFETIME_SECONDS);
    }

    /// Newest first.
    pub fn popups(&self, now: FrameTime) -> impl Iterator<Item = Popup> {
        self.0.iter().rev().filter_map(move |(kind, flare)| {
            let (at, label, points) = match *kind {
                VisualEffectKind::PointsPopup(points) => {
                    (Some(flare.origin + Vec3::Y * flare.radius), "", points)
                }
                VisualEffectKind::BonusPopup(label, points) => (None, label, points),
                _ => return None,
            };
            let age = now.seconds_since(flare.start_seconds) / POPUP_SECONDS;
            (age < 1.0).then_some(Popup {
                position: at,
                label,
                points,
                palette: flare.palette,
                progress: age,
            })
        })
    }

    pub fn draw(&self, scene: &mut Scene, now: &FrameTime) {
        for (kind, flare) in &self.0 {
            let age = now.seconds_since(flare.start_seconds);
            // It slows as it fades, so that little of it reaches the camera.
            let center = flare.origin + flare.velocity * (1.0 - (-2.0 * age).exp()) / 2.0;
            let mut brush = EffectPainter {
                color: scene.color(flare.palette, PaletteShade::Glow),
                scene,
                flare,
                center,
                age,
            };
            match kind {
                VisualEffectKind::Explosion => {
                    brush.flash(3.2, 0.3);
                    brush.ring(4.2, 0.5);
                    brush.particle_burst(
                        30 + (flare.radius * 22.0) as u32,
                        13.0 * flare.radius,
                        0.9,
                    );
                    if flare.radius >= 2.5 {
                        brush.shockwave();
                    }
                }
                VisualEffectKind::Sparks => {
                    brush.particle_burst((7.0 * flare.radius) as u32 + 2, 7.0 * flare.radius, 0.35)
                }
                VisualEffectKind::MuzzleFlash => brush.ring(1.8, 0.25),
                VisualEffectKind::SwapRing => brush.ring(2.2, 0.28),
                VisualEffectKind::ShipHit => {
                    brush.particle_burst(60, 6.0, 0.6);
                    brush.shockwave();
                }
                VisualEffectKind::Wreck(solid) => brush.wreck(solid),
                VisualEffectKind::PointsPopup(_) | VisualEffectKind::BonusPopup(..) => {}
            }
        }
    }
}

struct EffectPainter<'a> {
    scene: &'a mut Scene,
    flare: &'a VisualEffect,
    center: Vec3,
    color: Vec3,
    age: f32,
}

impl EffectPainter<'_> {
    /// `size` is in radii.
    fn disc(&mut self, size: f32, strength: f32, profile: GlowShape) {
        let (center, radius) =
            (self.center + Vec3::Z * self.flare.radius, size * self.flare.radius);
        self.scene.glows.push(
            Glow::disc(center, radius, self.color, strength, &self.scene.camera)
                .with_shape(profile),
        );
    }

    fn flash(&mut self, size: f32, seconds: f32) {
        if self.age < seconds {
            self.disc(size, 1.0 - self.age / seconds, GlowShape::Disc);
        }
    }

    fn ring(&mut self, size: f32, seconds: f32) {
        let left = 1.0 - self.age / seconds;
        if left > 0.0 {
            self.disc(size * (1.0 - 0.75 * left * left), left, GlowShape::Ring(0.05 + 0.12 * left));
        }
    }

    fn particle_burst(&mut self, count: u32, force: f32, life: f32) {
        if self.age < life * self.scene.look.read(param::PARTICLES_LIFETIME) {
            let seed = (hash01(self.flare.seed) * 2048.0) as u32;
            self.scene.particle_bursts.push(ParticleBurst {
                origin: self.center,
                color: self.color,
                count,
                seed,
                age: self.age,
                spread_scale: force,
                lifetime_scale: life,
            });
        }
    }

    fn shockwave(&mut self) {
        if let Some(place) =
            self.scene.camera.project(self.center).filter(|_| self.age < SHOCKWAVE_SECONDS)
        {
            self.scene.frame.shock_wave =
                Some(ShockWave { center: place, progress: self.age / SHOCKWAVE_SECONDS });
        }
    }

    fn wreck(&mut self, solid: &MeshInstance) {
        let share = self.age / WRECK_SECONDS;
        if share < 1.0 {
            let tumble = Quat::from_rotation_z((hash01(self.flare.seed) - 0.5) * 1.5 * share);
            let origin = Vec3::from(solid.transform.translation);
            let burst_open = Vec3::splat(1.0 + 0.35 * share);
            let moved = Affine3A::from_scale_rotation_translation(
                burst_open,
                tumble,
                origin + self.center - self.flare.origin,
            );
            let transform = moved * Affine3A::from_translation(-origin) * solid.transform;
            self.scene.meshes.push(MeshInstance {
                transform,
                flash: 1.0 - smoothstep(0.0, 0.15, self.age),
                dissolve: share,
                ..*solid
            });
        }
    }
}
