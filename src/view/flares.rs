//! Short-lived effects. Each is a function of its age alone.

use std::collections::VecDeque;

use glam::{Affine3A, Quat, Vec3};

use super::scene::{Burst, Glow, Profile, Scene, Solid};
use super::{Instant, dice, ease};
use crate::content::format::Shade;

/// The oldest are dropped past this many.
const MOST_FLARES: usize = 512;
const WRECK_SECONDS: f32 = 0.55;
const POPUP_SECONDS: f32 = 1.1;
const SHOCK_SECONDS: f32 = 0.6;
/// The longest `lifetime` that the particles can have.
const LONGEST_SECONDS: f64 = 5.0;

#[derive(Clone, Copy)]
pub struct Flare {
    pub born: f64,
    pub origin: Vec3,
    /// Units a second.
    pub drift: Vec3,
    pub radius: f32,
    pub palette: usize,
    pub seed: u32,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Explosion,
    Sparks,
    Muzzle,
    Swap,
    Blow,
    /// What was destroyed, dissolving.
    Wreck(Solid),
    Points(u32),
    Bonus(&'static str, u32),
}

/// Words for the HUD to show.
pub struct Popup {
    /// Where it happened; nowhere for a bonus, which is listed under the score.
    pub at: Option<Vec3>,
    pub label: &'static str,
    pub points: u32,
    pub palette: usize,
    /// From 0 to 1.
    pub age: f32,
}

#[derive(Default)]
pub struct Flares(VecDeque<(Kind, Flare)>);

impl Flares {
    pub fn add(&mut self, kind: Kind, flare: Flare) {
        if self.0.len() == MOST_FLARES {
            self.0.pop_front();
        }
        self.0.push_back((kind, flare));
    }

    pub fn expire(&mut self, seconds: f64) {
        self.0.retain(|(_, flare)| seconds - flare.born < LONGEST_SECONDS);
    }

    /// Newest first.
    pub fn popups(&self, now: Instant) -> impl Iterator<Item = Popup> {
        self.0.iter().rev().filter_map(move |(kind, flare)| {
            let (at, label, points) = match *kind {
                Kind::Points(points) => (Some(flare.origin + Vec3::Y * flare.radius), "", points),
                Kind::Bonus(label, points) => (None, label, points),
                _ => return None,
            };
            let age = now.since(flare.born) / POPUP_SECONDS;
            (age < 1.0).then_some(Popup { at, label, points, palette: flare.palette, age })
        })
    }

    pub fn draw(&self, scene: &mut Scene, now: &Instant) {
        for (kind, flare) in &self.0 {
            let age = now.since(flare.born);
            // It slows as it fades, so that little of it reaches the camera.
            let center = flare.origin + flare.drift * (1.0 - (-2.0 * age).exp()) / 2.0;
            let mut brush =
                Brush { color: scene.color(flare.palette, Shade::Glow), scene, flare, center, age };
            match kind {
                Kind::Explosion => {
                    brush.flash(3.2, 0.3);
                    brush.ring(4.2, 0.5);
                    brush.burst(30 + (flare.radius * 22.0) as u32, 13.0 * flare.radius, 0.9);
                    if flare.radius >= 2.5 {
                        brush.shock();
                    }
                }
                Kind::Sparks => {
                    brush.burst((7.0 * flare.radius) as u32 + 2, 7.0 * flare.radius, 0.35)
                }
                Kind::Muzzle => brush.ring(1.8, 0.25),
                Kind::Swap => brush.ring(2.2, 0.28),
                Kind::Blow => {
                    brush.burst(60, 6.0, 0.6);
                    brush.shock();
                }
                Kind::Wreck(solid) => brush.wreck(solid),
                Kind::Points(_) | Kind::Bonus(..) => {}
            }
        }
    }
}

struct Brush<'a> {
    scene: &'a mut Scene,
    flare: &'a Flare,
    center: Vec3,
    color: Vec3,
    age: f32,
}

impl Brush<'_> {
    /// `size` is in radii.
    fn disc(&mut self, size: f32, strength: f32, profile: Profile) {
        let (center, radius) =
            (self.center + Vec3::Z * self.flare.radius, size * self.flare.radius);
        self.scene.glows.push(
            Glow::disc(center, radius, self.color, strength, &self.scene.camera).with(profile),
        );
    }

    fn flash(&mut self, size: f32, seconds: f32) {
        if self.age < seconds {
            self.disc(size, 1.0 - self.age / seconds, Profile::Disc);
        }
    }

    fn ring(&mut self, size: f32, seconds: f32) {
        let left = 1.0 - self.age / seconds;
        if left > 0.0 {
            self.disc(size * (1.0 - 0.75 * left * left), left, Profile::Ring(0.05 + 0.12 * left));
        }
    }

    fn burst(&mut self, count: u32, force: f32, life: f32) {
        if self.age < life * self.scene.look.number("particles_lifetime") {
            let seed = (dice(self.flare.seed) * 2048.0) as u32;
            self.scene.bursts.push(Burst {
                origin: self.center,
                color: self.color,
                count,
                seed,
                age: self.age,
                force,
                life,
            });
        }
    }

    fn shock(&mut self) {
        if let Some(place) =
            self.scene.camera.project(self.center).filter(|_| self.age < SHOCK_SECONDS)
        {
            self.scene.set_triple("global_shock", place.extend(self.age / SHOCK_SECONDS));
        }
    }

    fn wreck(&mut self, solid: &Solid) {
        let share = self.age / WRECK_SECONDS;
        if share < 1.0 {
            let tumble = Quat::from_rotation_z((dice(self.flare.seed) - 0.5) * 1.5 * share);
            let origin = Vec3::from(solid.transform.translation);
            let burst_open = Vec3::splat(1.0 + 0.35 * share);
            let moved = Affine3A::from_scale_rotation_translation(
                burst_open,
                tumble,
                origin + self.center - self.flare.origin,
            );
            let transform = moved * Affine3A::from_translation(-origin) * solid.transform;
            self.scene.solids.push(Solid {
                transform,
                flash: 1.0 - ease(0.0, 0.15, self.age),
                dissolve: share,
                ..*solid
            });
        }
    }
}
