//! What each event of the rules sets off in the picture.

use glam::Vec3;

use super::visual_effects::{VisualEffect, VisualEffectKind};
use super::{SECONDS_PER_TICK, View, to_scene_space};
use crate::content::format::PickupKind;
use crate::sim::{BonusKind, EntityKind, EntitySnapshot, Event, Outcome, Snapshot};

impl View {
    /// `before` is the last tick's snapshot, which still holds what this tick removed.
    pub(super) fn handle_event(&mut self, event: Event, before: &Snapshot) {
        let now = self.frame_time(1.0);
        let seconds = now.seconds - SECONDS_PER_TICK;
        let find = |id: u32| self.snapshot.find(id).or(before.find(id)).copied();
        let at_ship = VisualEffect {
            start_seconds: seconds,
            origin: self.ship_position(&now),
            velocity: Vec3::ZERO,
            radius: 1.0,
            palette: self.team_palette(self.snapshot.ship.team),
            seed: self.moments[1].tick,
        };
        let at_thing = |thing: &EntitySnapshot| VisualEffect {
            origin: to_scene_space(thing.position),
            velocity: to_scene_space(thing.displacement / SECONDS_PER_TICK).with_x(0.0).with_y(0.0)
                * 0.5,
            radius: (thing.radius as f32).max(0.5),
            palette: self.entity_palette(thing),
            seed: thing.id,
            ..at_ship
        };
        let placed = match event {
            Event::Damaged { id, .. }
            | Event::Destroyed { id, .. }
            | Event::PickedUp { id, .. }
            | Event::Deflected { id }
            | Event::Phased { id }
            | Event::EnemyFired { id }
            | Event::Blocked { shot: id } => find(id).map(|thing| (thing, at_thing(&thing))),
            _ => None,
        };
        if let Some(name) = reaction_name(event, placed.map(|(thing, _)| thing.kind)) {
            self.look_animator.start_reaction(name, seconds);
        }

        match (event, placed) {
            (Event::Swapped { .. }, _) => {
                self.visual_effects.add(VisualEffectKind::SwapRing, at_ship)
            }
            (Event::ShipHit { .. }, _) => {
                self.follow_cameras[1].shake = 1.0;
                self.visual_effects.add(VisualEffectKind::ShipHit, at_ship);
            }
            (Event::Ended { outcome: Outcome::Destroyed }, _) => {
                self.visual_effects.add(VisualEffectKind::Wreck(self.ship_mesh(&now)), at_ship);
                self.visual_effects
                    .add(VisualEffectKind::Explosion, VisualEffect { radius: 0.9, ..at_ship });
            }
            (Event::Bonus { kind, points }, _) => self
                .visual_effects
                .add(VisualEffectKind::BonusPopup(bonus_label(kind), points), at_ship),
            (Event::Checkpoint { .. }, _) => {
                self.visual_effects.add(VisualEffectKind::BonusPopup("CHECKPOINT", 0), at_ship)
            }
            (Event::PhaseBegan { index }, _) => {
                self.follow_cameras[1].shake = f32::from(index > 0);
                let phase =
                    self.level.boss.as_ref().and_then(|boss| boss.phases.get(index as usize));
                if let Some(text) = phase.and_then(|phase| phase.text.as_ref()) {
                    self.look_animator.show_caption(
                        text,
                        now.beat,
                        self.level.track.seconds_to_beats(3.5),
                    );
                }
            }
            (Event::Damaged { id, double }, Some((_, flare))) => {
                self.entity_visuals.entry(id).and_modify(|mark| mark.start_flash(now.seconds));
                let surface = flare.origin + Vec3::Z * flare.radius;
                self.visual_effects.add(
                    VisualEffectKind::Sparks,
                    VisualEffect {
                        origin: surface,
                        radius: if double { 2.0 } else { 1.0 },
                        seed: at_ship.seed,
                        ..flare
                    },
                );
            }
            (Event::Destroyed { points, .. }, Some((thing, flare))) => {
                if let Some(solid) = self.entity_mesh(&thing, &now) {
                    self.visual_effects.add(VisualEffectKind::Wreck(solid), flare);
                }
                self.visual_effects.add(
                    VisualEffectKind::Explosion,
                    VisualEffect { radius: flare.radius.max(1.2), ..flare },
                );
                self.visual_effects.add(VisualEffectKind::PointsPopup(points), flare);
            }
            (Event::PickedUp { kind, points, .. }, Some((_, flare))) => {
                self.visual_effects.add(
                    VisualEffectKind::SwapRing,
                    VisualEffect { palette: flare.palette, ..at_ship },
                );
                self.visual_effects.add(
                    VisualEffectKind::BonusPopup(pickup_label(kind), points),
                    VisualEffect { palette: flare.palette, ..at_ship },
                );
            }
            (Event::Phased { .. }, Some(_)) => self.visual_effects.add(
                VisualEffectKind::Sparks,
                VisualEffect { velocity: Vec3::Z * 6.0, radius: 0.7, ..at_ship },
            ),
            (Event::Deflected { .. }, Some((_, flare))) => {
                self.visual_effects.add(
                    VisualEffectKind::Sparks,
                    VisualEffect { velocity: Vec3::Z * -20.0, radius: 1.0, ..flare },
                );
            }
            (Event::Blocked { .. }, Some((_, flare))) => {
                let palette = self.level.palettes.builtin_index("white");
                self.visual_effects.add(
                    VisualEffectKind::Sparks,
                    VisualEffect { velocity: Vec3::ZERO, palette, ..flare },
                );
            }
            (Event::EnemyFired { .. }, Some((_, flare))) => {
                self.visual_effects.add(VisualEffectKind::MuzzleFlash, flare)
            }
            _ => {}
        }
    }
}

/// The event's name in `assets/reactions.toml`.
fn reaction_name(event: Event, what: Option<EntityKind>) -> Option<&'static str> {
    Some(match event {
        Event::Swapped { .. } => "swap",
        Event::ShipHit { .. } => "hit",
        Event::Destroyed { .. } => "kill",
        Event::VolleyFired => "volley",
        Event::Phased { .. } if matches!(what, Some(EntityKind::Obstacle(_))) => "phase",
        Event::PickedUp { .. } => "pickup",
        Event::Checkpoint { .. } => "checkpoint",
        Event::PhaseBegan { .. } => "boss",
        _ => return None,
    })
}

fn bonus_label(bonus: BonusKind) -> &'static str {
    match bonus {
        BonusKind::NearMiss => "NEAR MISS",
        BonusKind::LateSwap => "LATE SWAP",
        BonusKind::Formation => "FORMATION",
        BonusKind::ShieldLeft => "SHIELD LEFT",
    }
}

fn pickup_label(kind: PickupKind) -> &'static str {
    match kind {
        PickupKind::Shield => "SHIELD",
        PickupKind::Charge => "VOLLEY READY",
        PickupKind::Gem => "GEM",
    }
}
