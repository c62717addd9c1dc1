//! Decides what each of the simulation's events starts in the picture: visual effects, score
//! popups, camera shake, captions and reactions of the look.

use glam::{Vec3, Vec3A};

use super::fragments::break_apart;
use super::gates::pickup_label;
use super::math::to_track_space;
use super::scene::MeshInstance;
use super::visual_effects::{Award, AwardPlace, DRAG_PER_SECOND, Emitter, VisualEffectKind};
use super::{FrameTime, SECONDS_PER_TICK, View};
use crate::content::BOSS_ASSEMBLED_SECONDS;
use crate::content::format::PickupKind;
use crate::sim::{BonusKind, EntityKind, EntitySnapshot, Event, Outcome, Snapshot};

/// An effect starts with this fraction of its entity's velocity along each axis.
const INHERITED_VELOCITY_FRACTIONS: Vec3 = Vec3::new(0.3, 0.3, 1.0);
/// A wreck comes to rest at least this far ahead, where it is not in the ship's way.
const MIN_WRECK_DISTANCE: f32 = 15.0;
/// Obstacles and pickups have a radius of 0, so effects on them use this one.
const MIN_EMITTER_RADIUS: f32 = 0.5;
const MIN_WRECK_RADIUS: f32 = 1.2;
const BOSS_CAPTION_SECONDS: f64 = 3.5;
const HINT_INTERVAL_SECONDS: f64 = 2.0;

impl View {
    /// Starts the effects for one event of the current tick. `previous_snapshot` is needed because
    /// the event may be about an entity that this tick removed.
    pub(super) fn handle_event(&mut self, event: Event, previous_snapshot: &Snapshot) {
        let now = self.frame_time(1.0);
        let entity = entity_id(event)
            .and_then(|id| self.snapshot.find(id).or(previous_snapshot.find(id)))
            .copied();
        if let Some(name) = reaction_name(event, entity.map(|entity| entity.kind)) {
            self.look_animator.start_reaction(name, effect_start_seconds(&now));
        }
        match entity {
            Some(entity) => self.handle_entity_event(event, &entity, &now),
            None => self.handle_run_event(event, &now),
        }
    }

    /// Handles the events that are about the ship or the run as a whole.
    fn handle_run_event(&mut self, event: Event, now: &FrameTime) {
        let at_ship = self.ship_emitter(now);
        match event {
            Event::Swapped { .. } => self.visual_effects.add(VisualEffectKind::ShipRing, at_ship),
            Event::ShipHit { .. } => {
                self.follow_camera.start_shake();
                self.visual_effects.add(VisualEffectKind::ShipHit, at_ship);
            }
            Event::Ended { outcome: Outcome::Destroyed } => {
                self.add_wreck(self.ship_mesh(now), at_ship, true);
                self.visual_effects.add(VisualEffectKind::Explosion, at_ship);
            }
            Event::Bonus { kind, points } => self.show_bonus(kind, points, at_ship),
            Event::Checkpoint { .. } => {
                let label = Some("CHECKPOINT");
                let award = Award { label, points: 0, place: AwardPlace::Run, is_feat: false };
                self.visual_effects.add(VisualEffectKind::Award(award), at_ship);
            }
            Event::LessonPassed => {
                let label = Some("WELL FLOWN");
                let award = Award { label, points: 0, place: AwardPlace::OverShip, is_feat: true };
                self.visual_effects.add(VisualEffectKind::ShipRing, at_ship);
                self.visual_effects.add(VisualEffectKind::Award(award), at_ship);
            }
            Event::PhaseBegan { index } => self.announce_boss_phase(index as usize, now),
            _ => {}
        }
    }

    /// Handles the events that are about `entity`.
    fn handle_entity_event(&mut self, event: Event, entity: &EntitySnapshot, now: &FrameTime) {
        let at_ship = self.ship_emitter(now);
        let at_entity = self.entity_emitter(entity, now);
        match event {
            Event::Damaged { double: is_double_damage, .. } => {
                if let Some(animation) = self.entity_animations.get_mut(&entity.id) {
                    animation.start_hit(entity, &self.level, &mut self.flash_budget, now.seconds);
                }
                // Seeding by the tick makes each hit on the same entity look different.
                let seed = self.clock.now.tick;
                self.visual_effects
                    .add(VisualEffectKind::HullSparks, Emitter { seed, ..at_entity });
                if is_double_damage {
                    let more_sparks = Emitter { seed: !seed, ..at_entity };
                    self.visual_effects.add(VisualEffectKind::HullSparks, more_sparks);
                }
            }
            Event::Destroyed { points, .. } => {
                let emitter = self.wreck_emitter(entity, now);
                // The last part of a boss comes apart with the rest of its body.
                let is_in_boss_death =
                    self.boss_death.is_some() && matches!(entity.kind, EntityKind::Part(_));
                if !is_in_boss_death && let Some(mesh) = self.entity_mesh(entity, now) {
                    // A part falls under steady fire, which has always used up the budget.
                    let has_flash = matches!(entity.kind, EntityKind::Part(_))
                        || self.flash_budget.allow_kill(entity, &self.level, now.seconds);
                    self.add_wreck(mesh, emitter, has_flash);
                }
                self.visual_effects.add(VisualEffectKind::Explosion, emitter);
                if let EntityKind::Enemy(index) = entity.kind
                    && self.level.enemy(index as usize).name.is_some()
                {
                    self.follow_camera.start_shake();
                }
                let place = AwardPlace::Kill { row: 0 };
                let award = Award { label: None, points, place, is_feat: false };
                self.visual_effects.add_kill_award(award, emitter);
            }
            Event::PickedUp { kind, points, .. } => {
                let emitter = Emitter { palette: at_entity.palette, ..at_ship };
                // A gun is as good as a gem to a ship whose own is at the top level.
                let label = Some(pickup_label(if points > 0 { PickupKind::Gem } else { kind }));
                let award = Award { label, points, place: AwardPlace::UnderShip, is_feat: false };
                self.visual_effects.add(VisualEffectKind::ShipRing, emitter);
                self.visual_effects.add(VisualEffectKind::Award(award), emitter);
            }
            Event::Phased { .. } => {
                let sparks = Emitter { velocity: Vec3::Z * 6.0, radius: 0.7, ..at_ship };
                self.visual_effects.add(VisualEffectKind::Sparks, sparks);
            }
            Event::Deflected { .. } => {
                let sparks = Emitter { velocity: Vec3::Z * -20.0, radius: 1.0, ..at_entity };
                self.visual_effects.add(VisualEffectKind::Sparks, sparks);
            }
            Event::Vanished { .. } => self.start_dissolving(entity, now),
            Event::Blocked { .. } => {
                if let Some((craft, hint)) = self.flare_shield_near(entity, now.seconds) {
                    self.show_hint(hint, &craft, now);
                }
                let palette = self.white_palette();
                let sparks = Emitter { velocity: Vec3::ZERO, palette, ..at_entity };
                self.visual_effects.add(VisualEffectKind::Sparks, sparks);
            }
            Event::EnemyFired { .. } => {
                self.visual_effects.add(VisualEffectKind::MuzzleFlash, at_entity);
            }
            _ => {}
        }
    }

    /// Shows a threat going out without having been shot: it leaves a wreck, or a few sparks.
    pub(super) fn start_vanishing(&mut self, entity: &EntitySnapshot, now: &FrameTime) {
        match self.entity_mesh(entity, now) {
            Some(mesh) => self.add_wreck(mesh, self.wreck_emitter(entity, now), true),
            None => {
                let sparks = Emitter { velocity: Vec3::ZERO, ..self.entity_emitter(entity, now) };
                self.visual_effects.add(VisualEffectKind::HullSparks, sparks);
            }
        }
    }

    /// Shows an entity being taken away by a flag, or by the end of its boss phase.
    fn start_dissolving(&mut self, entity: &EntitySnapshot, now: &FrameTime) {
        // The entity is from the previous tick, which is also when effects start.
        let mesh = self.entity_mesh(entity, &self.frame_time(0.0));
        let Some(mut mesh) = mesh else { return self.start_vanishing(entity, now) };
        let step = to_track_space(entity.displacement);
        // An obstacle is posed by the beat, but anything else was rewound by one tick too many.
        if !matches!(entity.kind, EntityKind::Obstacle(_)) {
            mesh.transform.translation += Vec3A::from(step);
        }
        let velocity = step / SECONDS_PER_TICK as f32;
        let emitter = Emitter { velocity, ..self.entity_emitter(entity, now) };
        self.visual_effects.add(VisualEffectKind::Vanishing(mesh), emitter);
    }

    /// Shows a bonus where it was earned. One that a kill earns follows that kill's event.
    fn show_bonus(&mut self, kind: BonusKind, points: u32, at_ship: Emitter) {
        let (emitter, place) = match kind {
            BonusKind::Formation | BonusKind::Link => {
                let kill = self.visual_effects.latest_kill(at_ship.start_seconds);
                kill.map_or((at_ship, AwardPlace::Run), |(emitter, row)| {
                    (emitter, AwardPlace::Kill { row: row + 1 })
                })
            }
            BonusKind::NearMiss | BonusKind::LateSwap | BonusKind::PerfectSwap => {
                (at_ship, AwardPlace::UnderShip)
            }
            BonusKind::ShieldLeft | BonusKind::BossTime => (at_ship, AwardPlace::Run),
        };
        let flourish = match kind {
            BonusKind::PerfectSwap => Some(VisualEffectKind::PerfectSwap),
            BonusKind::Link => Some(VisualEffectKind::Link),
            _ => None,
        };
        // A perfect swap charges the volley even where it pays nothing, so it is still named.
        if points > 0 || kind == BonusKind::PerfectSwap {
            let label = Some(bonus_label(kind));
            let award = Award { label, points, place, is_feat: flourish.is_some() };
            match place {
                AwardPlace::Kill { .. } => self.visual_effects.add_kill_award(award, emitter),
                _ => self.visual_effects.add(VisualEffectKind::Award(award), emitter),
            }
        }
        if let Some(flourish) = flourish {
            self.visual_effects.add(flourish, emitter);
        }
    }

    /// Says, over a craft, how to get past its shield.
    fn show_hint(&mut self, hint: &'static str, craft: &EntitySnapshot, now: &FrameTime) {
        if self.shield_hint_seconds.is_none_or(|last| now.seconds - last > HINT_INTERVAL_SECONDS) {
            self.shield_hint_seconds = Some(now.seconds);
            let place = AwardPlace::Kill { row: 0 };
            let award = Award { label: Some(hint), points: 0, place, is_feat: false };
            let emitter =
                Emitter { palette: self.white_palette(), ..self.entity_emitter(craft, now) };
            self.visual_effects.add(VisualEffectKind::Award(award), emitter);
        }
    }

    fn add_wreck(&mut self, mesh: MeshInstance, emitter: Emitter, has_flash: bool) {
        let fragments = break_apart(mesh, &self.level, emitter.seed);
        self.visual_effects.add(VisualEffectKind::Wreck { fragments, has_flash }, emitter);
    }

    /// Shows the phase's caption, and shakes the camera unless the boss is only arriving.
    fn announce_boss_phase(&mut self, phase_index: usize, now: &FrameTime) {
        if phase_index == 0 {
            self.follow_camera.stop_shake();
        } else {
            self.follow_camera.start_shake();
        }
        if let Some(boss) = &self.level.boss
            && let Some(phase) = boss.phases.get(phase_index)
            && let Some(text) = &phase.text
        {
            let duration_beats = self.level.track.tempo.beats_in(BOSS_CAPTION_SECONDS, now.beat);
            // The first caption speaks of a body that has yet to come together.
            let wait_seconds = if phase_index == 0 { BOSS_ASSEMBLED_SECONDS } else { 0.0 };
            let start_beat = self.level.track.tempo.beat_after(now.beat, wait_seconds);
            self.look_animator.captions.show(text, start_beat, duration_beats);
        }
    }

    fn ship_emitter(&self, now: &FrameTime) -> Emitter {
        Emitter {
            start_seconds: effect_start_seconds(now),
            origin: self.ship_position(now),
            velocity: Vec3::ZERO,
            radius: 1.0,
            palette: self.team_palette(self.snapshot.ship.team),
            seed: self.clock.now.tick,
        }
    }

    fn entity_emitter(&self, entity: &EntitySnapshot, now: &FrameTime) -> Emitter {
        let entity_velocity = to_track_space(entity.displacement / SECONDS_PER_TICK);
        Emitter {
            start_seconds: effect_start_seconds(now),
            origin: to_track_space(entity.position),
            velocity: entity_velocity * INHERITED_VELOCITY_FRACTIONS,
            radius: (entity.radius as f32).max(MIN_EMITTER_RADIUS),
            palette: self.entity_palette(entity),
            seed: entity.id,
        }
    }

    /// A wreck goes on as its entity was going, and slows until it keeps pace with the ship. One
    /// that would end up too near is slowed sooner, or thrown forwards.
    fn wreck_emitter(&self, entity: &EntitySnapshot, now: &FrameTime) -> Emitter {
        let emitter = self.entity_emitter(entity, now);
        let max_approach_speed = (-emitter.origin.z - MIN_WRECK_DISTANCE) * DRAG_PER_SECOND;
        Emitter {
            velocity: emitter.velocity.with_z(emitter.velocity.z.min(max_approach_speed)),
            radius: emitter.radius.max(MIN_WRECK_RADIUS),
            ..emitter
        }
    }
}

/// Effects start at the previous tick, because the next frames are drawn from there onwards.
fn effect_start_seconds(current_tick: &FrameTime) -> f64 {
    current_tick.seconds - SECONDS_PER_TICK
}

/// Returns the id of the entity that an event is about, for those events whose effects need it.
fn entity_id(event: Event) -> Option<u32> {
    match event {
        Event::Damaged { id, .. }
        | Event::Destroyed { id, .. }
        | Event::PickedUp { id, .. }
        | Event::Deflected { id }
        | Event::Phased { id }
        | Event::EnemyFired { id }
        | Event::Vanished { id }
        | Event::Blocked { shot: id } => Some(id),
        _ => None,
    }
}

/// Returns the event's key in `assets/reactions.toml`, which says how shader parameters react.
fn reaction_name(event: Event, entity_kind: Option<EntityKind>) -> Option<&'static str> {
    Some(match event {
        Event::Swapped { .. } => "swap",
        Event::ShipHit { .. } => "hit",
        Event::Destroyed { .. } => "kill",
        Event::VolleyFired => "volley",
        Event::Phased { .. } if matches!(entity_kind, Some(EntityKind::Obstacle(_))) => "phase",
        Event::Bonus { kind: BonusKind::PerfectSwap, .. } => "perfect",
        Event::Bonus { kind: BonusKind::Link, .. } => "link",
        Event::PickedUp { .. } => "pickup",
        Event::Checkpoint { .. } => "checkpoint",
        Event::PhaseBegan { .. } => "boss",
        _ => return None,
    })
}

fn bonus_label(kind: BonusKind) -> &'static str {
    match kind {
        BonusKind::NearMiss => "NEAR MISS",
        BonusKind::LateSwap => "LATE SWAP",
        BonusKind::Formation => "FORMATION",
        BonusKind::ShieldLeft => "SHIELD LEFT",
        BonusKind::Link => "LINK",
        BonusKind::PerfectSwap => "PERFECT",
        BonusKind::BossTime => "TIME BONUS",
    }
}
