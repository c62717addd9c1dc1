//! Turns each tick's snapshot and events into a recorded frame.

use super::DecoderState;
use super::decoder::inherited_angle;
use super::quantize::{fraction_to_byte, fraction_to_byte_rounding_up, vector_to_fixed};
use crate::replay::format_v1::{
    AppearanceV1, BossV1, ChangeV1, EquipmentV1, ExtrasV1, FIXED_POINT_SCALE, FrameV1, ProgressV1,
    ShipTimersV1, StatusV1,
};
use crate::sim::{BossStatus, EntityExtras, EntitySnapshot, Event, ShipState, Snapshot};

/// An entity's position is corrected once the decoder's prediction is this many units out.
const MAX_DRIFT: f64 = 0.04;

#[derive(Clone, Default)]
pub struct FrameEncoder {
    /// What a decoder will know after the frames written so far. Each frame is the difference from
    /// this, and not from the previous snapshot, so rounding errors never add up.
    decoder: DecoderState,
}

impl FrameEncoder {
    /// Appends the frame for one tick to `output`.
    pub fn encode_frame(&mut self, snapshot: &Snapshot, events: &[Event], output: &mut Vec<u8>) {
        self.decoder.predict_motion();
        let frame = self.build_frame(snapshot, events);
        self.decoder.apply(&frame);
        postcard::to_io(&frame, output).expect("writing to memory cannot fail");
    }

    fn build_frame(&self, snapshot: &Snapshot, events: &[Event]) -> FrameV1 {
        // The decoder works out the tick, the history and the ship's previous position for itself,
        // and only scoring uses the tick of the last swap.
        let Snapshot {
            tick: _,
            ship,
            score,
            chain,
            multiplier,
            link,
            link_progress,
            perfect_swaps,
            lesson_count,
            history: _,
            boss,
            outcome,
            ref entities,
        } = *snapshot;
        let ShipState {
            position,
            previous_position: _,
            team,
            shield,
            charge,
            gun_level,
            ship_type,
            upgrades,
            invulnerable_ticks,
            swap_cooldown,
            fire_cooldown,
            roll_cooldown,
            roll_ticks_left,
            roll_direction,
            last_swap_tick: _,
        } = ship;

        let mut changes: Vec<ChangeV1> =
            events.iter().map(|&event| ChangeV1::Event(event.into())).collect();

        let status = StatusV1 {
            team: team.into(),
            shield: shield as u8,
            charge: charge as u8,
            rolls_right: roll_direction > 0.0,
            score,
            chain,
            multiplier,
            outcome: outcome.map(Into::into),
        };
        if status != self.decoder.status {
            changes.push(ChangeV1::Status(status));
        }
        let progress = ProgressV1 {
            gun_level: gun_level as u8,
            link_team: link.team.into(),
            link_kills: link.kills as u8,
            link_progress,
            perfect_swaps,
        };
        if progress != self.decoder.progress {
            changes.push(ChangeV1::Progress(progress));
        }
        let equipment = EquipmentV1 {
            ship_type: ship_type as u8,
            plating: upgrades.plating as u8,
            rapid: upgrades.rapid as u8,
            payload: upgrades.payload as u8,
        };
        if equipment != self.decoder.equipment {
            changes.push(ChangeV1::Equipment(equipment));
        }
        if lesson_count != self.decoder.lesson_count {
            changes.push(ChangeV1::LessonCount(lesson_count));
        }
        let boss = boss.map(encode_boss);
        if let Some(boss) = boss
            && Some(boss) != self.decoder.boss
        {
            changes.push(ChangeV1::Boss(boss));
        }

        for &id in self.decoder.entities.keys() {
            if snapshot.find(id).is_none() {
                changes.push(ChangeV1::Despawned { id });
            }
        }
        for entity in entities {
            self.push_entity_changes(entity, boss, &mut changes);
        }

        let [right, up, _] = vector_to_fixed((position - self.decoder.ship_position).extend(0.0));
        let ship_timers = ShipTimersV1 {
            invulnerable_ticks: invulnerable_ticks as u16,
            swap_cooldown: swap_cooldown as u16,
            fire_cooldown: fire_cooldown as u16,
            roll_cooldown: roll_cooldown as u16,
            roll_ticks_left: roll_ticks_left as u16,
        };
        FrameV1 { ship_displacement: [right, up], ship_timers, changes }
    }

    /// Adds the changes that bring the decoder's copy of `entity` up to date, if it needs any.
    fn push_entity_changes(
        &self,
        entity: &EntitySnapshot,
        boss: Option<BossV1>,
        changes: &mut Vec<ChangeV1>,
    ) {
        let EntitySnapshot {
            id,
            kind,
            team,
            position,
            displacement,
            radius,
            health_fraction,
            warning_glow,
            is_locked_on,
            extras: EntityExtras { angle, shrink, delay_beats, is_harmless, source_id, sweep },
        } = *entity;
        let decoded = self.decoder.entities.get(&id);

        if decoded.is_none() {
            let radius = (radius * FIXED_POINT_SCALE) as u16;
            changes.push(ChangeV1::Spawned { id, kind: kind.into(), radius });
        }

        if decoded.is_none_or(|decoded| decoded.position.distance(position) > MAX_DRIFT) {
            changes.push(ChangeV1::Motion {
                id,
                position: vector_to_fixed(position),
                displacement: vector_to_fixed(displacement),
            });
        }

        let appearance = AppearanceV1 {
            team: team.into(),
            // An entity that is still there never shows as having no health.
            health: health_fraction.map(|fraction| fraction_to_byte(fraction).max(1)),
            warning_glow: fraction_to_byte(warning_glow),
            is_locked_on,
        };
        if decoded.is_none_or(|decoded| decoded.appearance != appearance) {
            changes.push(ChangeV1::Appearance { id, appearance });
        }

        let angle = (angle * FIXED_POINT_SCALE as f32) as i32;
        let extras = ExtrasV1 {
            angle: angle.wrapping_sub(inherited_angle(kind.into(), boss)),
            shrink: fraction_to_byte(shrink),
            delay_beats: delay_beats as u32,
            is_harmless,
            source_id,
            sweep: (sweep * FIXED_POINT_SCALE as f32).as_ivec2().to_array(),
        };
        if extras != decoded.map(|decoded| decoded.extras).unwrap_or_default() {
            changes.push(ChangeV1::Extras { id, extras });
        }
    }
}

fn encode_boss(boss: BossStatus) -> BossV1 {
    let BossStatus { health_fraction, angle } = boss;
    BossV1 {
        health: fraction_to_byte_rounding_up(health_fraction),
        angle: (angle * FIXED_POINT_SCALE as f32) as i32,
    }
}
