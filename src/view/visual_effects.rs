//! The list of short-lived effects that are playing, such as explosions, sparks and score popups.
//!
//! An effect is never updated. Its appearance is a function of its age, so it can be drawn at any
//! instant between ticks.

use std::collections::VecDeque;

use glam::Vec3;

use super::FrameTime;
use super::flourishes::camera_kick;
use super::fragments::Fragment;
use super::scene::{MeshInstance, Scene};
use super::visual_effect_painter::draw_visual_effect;

/// Once there are this many effects, a new one replaces the oldest.
const MAX_VISUAL_EFFECTS: usize = 512;
/// Effects are removed at this age. Particles can last the longest, and this is the top of the
/// range of their `lifetime` parameter in `shaders/effects.toml`.
const MAX_LIFETIME_SECONDS: f64 = 5.0;
const POPUP_SECONDS: f32 = 1.1;
/// The points for kills that are at most this far apart are shown as one number.
const MERGE_SECONDS: f32 = 0.4;
/// The points for a kill start this many radii above its centre, which is clear of the wreck.
const POPUP_HEIGHT_RADII: f32 = 1.4;
/// An effect's velocity decays exponentially at this rate, until it keeps pace with the ship.
pub const DRAG_PER_SECOND: f32 = 2.0;

/// When and where an effect starts, and the size and colour that it has.
#[derive(Clone, Copy)]
pub struct Emitter {
    /// The game time at which the effect starts.
    pub start_seconds: f64,
    /// The starting position, in track space.
    pub origin: Vec3,
    /// The starting velocity, in world units per second. Drag then slows the effect down.
    pub velocity: Vec3,
    /// The size of the source, which scales the effect's glows and its number of particles.
    pub radius: f32,
    pub palette: usize,
    /// Chooses the effect's random variation.
    pub seed: u32,
}

impl Emitter {
    /// Returns the position that the effect has drifted to.
    pub fn position_at(&self, now: &FrameTime) -> Vec3 {
        let age_seconds = now.seconds_since(self.start_seconds);
        let velocity_lost = 1.0 - (-DRAG_PER_SECOND * age_seconds).exp();
        self.origin + self.velocity * velocity_lost / DRAG_PER_SECOND
    }
}

pub enum VisualEffectKind {
    /// The light, the ring and the sparks behind a wreck.
    Explosion,
    /// The sparks round a hull that has been damaged.
    HullSparks,
    /// A small ball of sparks, where something was stopped or absorbed.
    Sparks,
    /// A small ring round an enemy that has fired.
    MuzzleFlash,
    /// A ring that spreads from the ship when it swaps team or collects a pickup.
    ShipRing,
    /// The particles and shock wave from the ship when it loses a shield.
    ShipHit,
    /// The pieces of something that was destroyed, which tumble and dissolve.
    Wreck { fragments: Vec<Fragment>, has_flash: bool },
    /// Something that was taken away, which goes on as it was going while it dissolves.
    Vanishing(MeshInstance),
    /// The rays and the wave of a swap on the beat.
    PerfectSwap,
    /// The triangle round the kill that completes a link.
    Link,
    /// Something that the player has earned, which the HUD shows as text.
    Award(Award),
}

#[derive(Clone, Copy)]
pub struct Award {
    /// The points for a kill have no label.
    pub label: Option<&'static str>,
    pub points: u32,
    pub place: AwardPlace,
    /// Whether it took skill, and so is shown larger.
    pub is_feat: bool,
}

/// Where an award was earned.
#[derive(Clone, Copy)]
pub enum AwardPlace {
    /// At the emitter. The awards of one kill are stacked in rows, counted upwards from 0.
    Kill {
        row: u32,
    },
    UnderShip,
    /// Over the ship, for when a caption may be under it.
    OverShip,
    /// Nowhere in particular, as for the time that a fight took.
    Run,
}

/// A brief notice of something that the player has earned, for the HUD to draw.
pub struct Popup {
    pub placement: PopupPlacement,
    pub label: Option<&'static str>,
    pub points: u32,
    pub is_feat: bool,
    pub palette: usize,
    /// How much of the popup's life has passed, from 0 to 1.
    pub progress: f32,
}

pub enum PopupPlacement {
    /// It appears this many rows above a position in track space.
    InWorld { position: Vec3, row: u32 },
    /// It follows the ship.
    UnderShip,
    /// It is listed under the score.
    UnderScore,
}

struct VisualEffect {
    kind: VisualEffectKind,
    emitter: Emitter,
}

#[derive(Default)]
pub struct VisualEffects {
    oldest_first: VecDeque<VisualEffect>,
}

impl VisualEffects {
    pub fn add(&mut self, kind: VisualEffectKind, emitter: Emitter) {
        if self.oldest_first.len() == MAX_VISUAL_EFFECTS {
            self.oldest_first.pop_front();
        }
        self.oldest_first.push_back(VisualEffect { kind, emitter });
    }

    /// Adds an award for a kill. If one of the same name is still fresh, the two become one running
    /// total at the new place, so that a volley's numbers do not bury its kills.
    pub fn add_kill_award(&mut self, mut award: Award, emitter: Emitter) {
        let merge_seconds = if award.label.is_some() { POPUP_SECONDS } else { MERGE_SECONDS };
        self.oldest_first.retain(|effect| match effect.kind {
            VisualEffectKind::Award(Award {
                label,
                points,
                place: AwardPlace::Kill { .. },
                ..
            }) if label == award.label
                && ((emitter.start_seconds - effect.emitter.start_seconds) as f32)
                    < merge_seconds =>
            {
                award.points = award.points.saturating_add(points);
                false
            }
            _ => true,
        });
        self.add(VisualEffectKind::Award(award), emitter);
    }

    pub fn remove_expired(&mut self, now_seconds: f64) {
        self.oldest_first
            .retain(|effect| now_seconds - effect.emitter.start_seconds < MAX_LIFETIME_SECONDS);
    }

    /// Returns the popups that are still showing, newest first.
    pub fn popups(&self, now: FrameTime) -> impl Iterator<Item = Popup> {
        self.oldest_first.iter().rev().filter_map(move |VisualEffect { kind, emitter }| {
            let VisualEffectKind::Award(Award { label, points, place, is_feat }) = *kind else {
                return None;
            };
            let placement = match place {
                AwardPlace::Kill { row } => {
                    let position =
                        emitter.position_at(&now) + Vec3::Y * emitter.radius * POPUP_HEIGHT_RADII;
                    PopupPlacement::InWorld { position, row }
                }
                AwardPlace::UnderShip => PopupPlacement::UnderShip,
                AwardPlace::OverShip => {
                    let position = emitter.origin + Vec3::Y * POPUP_HEIGHT_RADII;
                    PopupPlacement::InWorld { position, row: 1 }
                }
                AwardPlace::Run => PopupPlacement::UnderScore,
            };
            let progress = now.seconds_since(emitter.start_seconds) / POPUP_SECONDS;
            let palette = emitter.palette;
            let popup = Popup { placement, label, points, is_feat, palette, progress };
            (progress < 1.0 && (points > 0 || label.is_some())).then_some(popup)
        })
    }

    /// Returns the emitter and the top row of the latest kill's awards, if they began at that time.
    pub fn latest_kill(&self, start_seconds: f64) -> Option<(Emitter, u32)> {
        let newest_first = self.oldest_first.iter().rev();
        let mut fresh = newest_first.take_while(|it| it.emitter.start_seconds == start_seconds);
        fresh.find_map(|effect| match effect.kind {
            VisualEffectKind::Award(Award { place: AwardPlace::Kill { row }, .. }) => {
                Some((effect.emitter, row))
            }
            _ => None,
        })
    }

    /// Returns the fraction by which the latest perfect swap widens the view.
    pub fn camera_kick(&self, now: &FrameTime) -> f32 {
        let is_perfect = |it: &&VisualEffect| matches!(it.kind, VisualEffectKind::PerfectSwap);
        let latest = self.oldest_first.iter().rfind(is_perfect);
        latest.map_or(0.0, |effect| camera_kick(now.seconds_since(effect.emitter.start_seconds)))
    }

    pub fn draw(&self, scene: &mut Scene, now: &FrameTime) {
        for effect in &self.oldest_first {
            draw_visual_effect(scene, &effect.kind, &effect.emitter, now);
        }
    }
}
