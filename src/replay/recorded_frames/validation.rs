//! Checks recorded frames when a replay is opened, so that playback can trust them.
//!
//! The view indexes the level's lists with the numbers in a frame, so an unchecked file could make
//! it panic.

use glam::DVec2;

use super::DecoderState;
use crate::content::Level;
use crate::content::tuning::KILLS_PER_LINK;
use crate::replay::format_v1::{ChangeV1, EntityKindV1, EventV1, FrameV1, ShipTimersV1};
use crate::sim::{MAX_GUN_LEVEL, ShipState};

/// This is more entities than a level at its size limits can show at once.
const MAX_ENTITIES: usize = 50_000;
/// This allows for every entity to be replaced in one tick: one change to despawn it, and four to
/// describe its replacement.
const MAX_CHANGES_PER_FRAME: usize = 5 * MAX_ENTITIES;
/// Rounding may put the ship outside the corridor by less than this many units.
const CORRIDOR_TOLERANCE: f64 = 0.01;

/// Whether `bytes` are exactly `frame_count` frames that refer only to what is in `level`, keep
/// the ship in the corridor, and stay within the limits on size.
pub fn are_frames_valid(mut bytes: &[u8], frame_count: usize, level: &Level) -> bool {
    let mut decoder = DecoderState::default();
    let mut history_limit = level.flags.len() + level.phase_things().count();
    for _ in 0..frame_count {
        let Some((frame, rest)) = take_frame(bytes) else { return false };
        // A flag is set once, and a phase begins once. Each makes the view lay out its route again.
        let history_count = frame.changes.iter().filter(|change| adds_to_history(change)).count();
        let Some(left) = history_limit.checked_sub(history_count) else { return false };
        history_limit = left;

        decoder.apply(&frame);
        let is_valid = frame.changes.iter().all(|change| change_fits_level(*change, level))
            && is_in_corridor(decoder.ship_position)
            && decoder.entities.len() <= MAX_ENTITIES;
        if !is_valid {
            return false;
        }
        bytes = rest;
    }
    bytes.is_empty()
}

/// Decodes the frame at the start of `bytes`, and returns it with the bytes after it.
fn take_frame(bytes: &[u8]) -> Option<(FrameV1, &[u8])> {
    // The number of changes is read on its own first, so that no memory is allocated for a false
    // one.
    let (_ship_displacement, _ship_timers, change_count): ([i32; 2], ShipTimersV1, usize) =
        postcard::from_bytes(bytes).ok()?;
    if change_count > MAX_CHANGES_PER_FRAME {
        return None;
    }
    postcard::take_from_bytes(bytes).ok()
}

fn adds_to_history(change: &ChangeV1) -> bool {
    matches!(
        change,
        ChangeV1::Event(
            EventV1::FlagSet { .. } | EventV1::PhaseBegan { .. } | EventV1::LessonBegan { .. }
        )
    )
}

fn is_in_corridor(ship_position: DVec2) -> bool {
    let nearest_allowed = ship_position.clamp(ShipState::MIN_POSITION, ShipState::MAX_POSITION);
    ship_position.distance(nearest_allowed) < CORRIDOR_TOLERANCE
}

/// Whether everything that `change` refers to exists in `level`.
fn change_fits_level(change: ChangeV1, level: &Level) -> bool {
    match change {
        ChangeV1::Spawned { kind, .. } | ChangeV1::Event(EventV1::ShipHit { by: kind }) => {
            entity_fits_level(kind, level)
        }
        ChangeV1::Event(EventV1::Checkpoint { index }) => has_index(&level.checkpoints, index),
        ChangeV1::Event(EventV1::PhaseBegan { index }) => {
            level.boss.as_ref().is_some_and(|boss| has_index(&boss.phases, index))
        }
        ChangeV1::Event(EventV1::LessonBegan { index }) => has_index(&level.lessons, index),
        ChangeV1::Event(EventV1::FlagSet { index, .. }) => has_index(&level.flags, index),
        ChangeV1::Event(EventV1::GunChanged { level }) => level <= MAX_GUN_LEVEL,
        ChangeV1::Progress(progress) => {
            u32::from(progress.gun_level) <= MAX_GUN_LEVEL
                && u32::from(progress.link_kills) < KILLS_PER_LINK
        }
        ChangeV1::Boss(_) => level.boss.is_some(),
        _ => true,
    }
}

fn entity_fits_level(kind: EntityKindV1, level: &Level) -> bool {
    let lists = level.thing_lists().last().expect("the level has lists of its own");
    match kind {
        EntityKindV1::Obstacle(index) => {
            (index as usize) < lists.first_obstacle + lists.obstacles.len()
        }
        EntityKindV1::Enemy(index) | EntityKindV1::EnemyShot(index) => {
            (index as usize) < lists.first_enemy + lists.enemies.len()
        }
        EntityKindV1::BossPart(index) | EntityKindV1::BossPartShot(index) => {
            level.boss.as_ref().is_some_and(|boss| has_index(&boss.parts, index))
        }
        EntityKindV1::Pickup(index) => (index as usize) < lists.first_pickup + lists.pickups.len(),
        EntityKindV1::Wall(shooter) => {
            level.gun_of(shooter.into()).is_some_and(|gun| gun.wall.is_some())
        }
        EntityKindV1::Beam(shooter) => {
            level.gun_of(shooter.into()).is_some_and(|gun| gun.beam.is_some())
        }
        EntityKindV1::Bolt | EntityKindV1::Missile => true,
    }
}

fn has_index<T>(list: &[T], index: u32) -> bool {
    (index as usize) < list.len()
}
