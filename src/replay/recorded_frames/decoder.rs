//! Rebuilds snapshots and events from recorded frames.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2};

use super::quantize::{fraction_from_byte, vector_from_fixed};
use crate::content::{FlagSet, RunHistory};
use crate::replay::format_v1::{
    AppearanceV1, BossV1, ChangeV1, EntityKindV1, EquipmentV1, ExtrasV1, FIXED_POINT_SCALE,
    FrameV1, ProgressV1, ShipTimersV1, StatusV1,
};
use crate::sim::{
    BossStatus, EntityExtras, EntitySnapshot, Event, LinkSlots, ShipState, Snapshot, Upgrades,
};

/// The state of a run, as far as the frames decoded so far describe it.
#[derive(Clone, Default)]
pub struct DecoderState {
    pub(super) ship_position: DVec2,
    previous_ship_position: DVec2,
    ship_timers: ShipTimersV1,
    pub(super) status: StatusV1,
    pub(super) progress: ProgressV1,
    pub(super) equipment: EquipmentV1,
    pub(super) lesson_count: u32,
    pub(super) boss: Option<BossV1>,
    /// This is rebuilt from the events.
    history: Arc<RunHistory>,
    /// The entities that exist, by id.
    pub(super) entities: BTreeMap<u32, DecodedEntity>,
}

#[derive(Clone)]
pub(super) struct DecodedEntity {
    kind: EntityKindV1,
    radius: f64,
    pub position: DVec3,
    /// How far the entity is predicted to move in each tick.
    displacement: DVec3,
    pub appearance: AppearanceV1,
    pub extras: ExtrasV1,
}

impl DecoderState {
    pub fn starting_with(flags: FlagSet) -> Self {
        Self { history: Arc::new(RunHistory::starting_with(flags)), ..Self::default() }
    }

    /// Advances to `tick` by the frame at the start of `bytes`. Returns the frame's events and the
    /// bytes after it, or `None` if `bytes` do not start with a frame.
    pub fn decode_frame<'a>(
        &mut self,
        bytes: &'a [u8],
        tick: u32,
    ) -> Option<(Vec<Event>, &'a [u8])> {
        let (frame, rest) = postcard::take_from_bytes::<FrameV1>(bytes).ok()?;
        self.predict_motion();
        self.apply(&frame);
        let events = frame.changes.iter().filter_map(|change| match *change {
            ChangeV1::Event(event) => Some(event.into()),
            _ => None,
        });
        let events: Vec<Event> = events.collect();
        for event in &events {
            match *event {
                Event::FlagSet { index, .. } => {
                    Arc::make_mut(&mut self.history).flags_set.push((index as usize, tick));
                }
                Event::PhaseBegan { index } | Event::LessonBegan { index } => {
                    Arc::make_mut(&mut self.history).phases_begun.push((index as usize, tick));
                }
                _ => {}
            }
        }
        Some((events, rest))
    }

    /// Moves every entity on by one tick, in a straight line.
    pub(super) fn predict_motion(&mut self) {
        for entity in self.entities.values_mut() {
            entity.position += entity.displacement;
        }
    }

    pub(super) fn apply(&mut self, frame: &FrameV1) {
        let [right, up] = frame.ship_displacement;
        self.previous_ship_position = self.ship_position;
        self.ship_position += vector_from_fixed([right, up, 0]).truncate();
        self.ship_timers = frame.ship_timers;
        for change in &frame.changes {
            self.apply_change(*change);
        }
    }

    /// A change to an entity that does not exist is ignored.
    fn apply_change(&mut self, change: ChangeV1) {
        match change {
            ChangeV1::Status(status) => self.status = status,
            ChangeV1::Boss(boss) => self.boss = Some(boss),
            ChangeV1::Spawned { id, kind, radius } => {
                let entity = DecodedEntity {
                    kind,
                    radius: f64::from(radius) / FIXED_POINT_SCALE,
                    position: DVec3::ZERO,
                    displacement: DVec3::ZERO,
                    appearance: AppearanceV1::default(),
                    extras: ExtrasV1::default(),
                };
                self.entities.insert(id, entity);
            }
            ChangeV1::Motion { id, position, displacement } => {
                if let Some(entity) = self.entities.get_mut(&id) {
                    entity.position = vector_from_fixed(position);
                    entity.displacement = vector_from_fixed(displacement);
                }
            }
            ChangeV1::Appearance { id, appearance } => {
                if let Some(entity) = self.entities.get_mut(&id) {
                    entity.appearance = appearance;
                }
            }
            ChangeV1::Despawned { id } => {
                self.entities.remove(&id);
            }
            ChangeV1::Event(_) => {}
            ChangeV1::Progress(progress) => self.progress = progress,
            ChangeV1::Equipment(equipment) => self.equipment = equipment,
            ChangeV1::LessonCount(count) => self.lesson_count = count,
            ChangeV1::Extras { id, extras } => {
                if let Some(entity) = self.entities.get_mut(&id) {
                    entity.extras = extras;
                }
            }
        }
    }

    /// The current state as a snapshot. Frames do not store their tick, so the caller supplies it.
    pub fn snapshot(&self, tick: u32) -> Snapshot {
        Snapshot {
            tick,
            ship: self.ship_state(),
            score: self.status.score,
            chain: self.status.chain,
            multiplier: self.status.multiplier,
            link: LinkSlots {
                team: self.progress.link_team.into(),
                kills: self.progress.link_kills.into(),
            },
            link_progress: self.progress.link_progress,
            perfect_swaps: self.progress.perfect_swaps,
            lesson_count: self.lesson_count,
            history: self.history.clone(),
            boss: self.boss.map(|boss| BossStatus {
                health_fraction: fraction_from_byte(boss.health),
                angle: boss.angle as f32 / FIXED_POINT_SCALE as f32,
            }),
            outcome: self.status.outcome.map(Into::into),
            entities: self
                .entities
                .iter()
                .map(|(&id, entity)| entity.snapshot(id, self.boss))
                .collect(),
        }
    }

    fn ship_state(&self) -> ShipState {
        ShipState {
            position: self.ship_position,
            previous_position: self.previous_ship_position,
            team: self.status.team.into(),
            shield: self.status.shield.into(),
            charge: self.status.charge.into(),
            gun_level: self.progress.gun_level.into(),
            ship_type: self.equipment.ship_type.into(),
            upgrades: Upgrades {
                plating: self.equipment.plating.into(),
                rapid: self.equipment.rapid.into(),
                payload: self.equipment.payload.into(),
            },
            invulnerable_ticks: self.ship_timers.invulnerable_ticks.into(),
            swap_cooldown: self.ship_timers.swap_cooldown.into(),
            fire_cooldown: self.ship_timers.fire_cooldown.into(),
            roll_cooldown: self.ship_timers.roll_cooldown.into(),
            roll_ticks_left: self.ship_timers.roll_ticks_left.into(),
            roll_direction: if self.status.rolls_right { 1.0 } else { -1.0 },
            // This is not recorded, because only scoring uses it.
            last_swap_tick: None,
        }
    }
}

/// Returns the angle that an entity's stored one is added to. A part of a rigid boss has the boss's
/// own angle, and so needs none stored.
pub(super) fn inherited_angle(kind: EntityKindV1, boss: Option<BossV1>) -> i32 {
    boss.filter(|_| matches!(kind, EntityKindV1::BossPart(_))).map_or(0, |boss| boss.angle)
}

impl DecodedEntity {
    fn snapshot(&self, id: u32, boss: Option<BossV1>) -> EntitySnapshot {
        let angle = self.extras.angle.wrapping_add(inherited_angle(self.kind, boss));
        EntitySnapshot {
            id,
            kind: self.kind.into(),
            team: self.appearance.team.into(),
            position: self.position,
            displacement: self.displacement,
            radius: self.radius,
            health_fraction: self.appearance.health.map(fraction_from_byte),
            warning_glow: fraction_from_byte(self.appearance.warning_glow),
            is_locked_on: self.appearance.is_locked_on,
            extras: EntityExtras {
                angle: angle as f32 / FIXED_POINT_SCALE as f32,
                shrink: fraction_from_byte(self.extras.shrink),
                delay_beats: self.extras.delay_beats.into(),
                is_harmless: self.extras.is_harmless,
                source_id: self.extras.source_id,
                sweep: IVec2::from(self.extras.sweep).as_vec2() / FIXED_POINT_SCALE as f32,
            },
        }
    }
}
