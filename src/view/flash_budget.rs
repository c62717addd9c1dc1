//! Keeps the flashes of hits and kills under the flash limit, so that its limiter need not act.
//!
//! A trail of craft that are shot as they come by would flash twice each, all at one spot. The
//! limiter would answer by smearing that part of the frame, and the ship with it.

use glam::{DVec2, Vec3Swizzles};

use crate::content::Level;
use crate::sim::{EntityKind, EntitySnapshot};

/// A hull whose radius is more than this fraction of its distance ahead covers enough of the frame
/// for the flash limit to apply.
const LARGE_HULL_RADIUS_FRACTION: f64 = 0.12;
/// Large flashes that start this far apart are under the limit of three a second.
pub const SAFE_FLASH_INTERVAL_SECONDS: f32 = 0.36;
/// This many flashes may come in quick succession, such as a hit and then its kill. Each is
/// remembered for as many safe intervals, which keeps the average rate under the limit.
const MAX_BURST: usize = 2;

#[derive(PartialEq)]
struct LargeFlash {
    start_seconds: f64,
    /// Where it was across the corridor.
    center: DVec2,
    radius: f64,
}

impl LargeFlash {
    /// Returns `None` for an entity that is small in the frame.
    fn new(entity: &EntitySnapshot, level: &Level, start_seconds: f64) -> Option<Self> {
        let (center, radius) = (entity.position.xy(), drawn_radius(entity, level));
        is_large_in_frame(entity, level).then_some(Self { start_seconds, center, radius })
    }
}

/// Remembers the latest flashes of large hulls.
#[derive(Default)]
pub struct FlashBudget {
    recent: Vec<LargeFlash>,
}

impl FlashBudget {
    /// Returns whether a hit on `entity` may flash at the game time `seconds`, and counts it if so.
    pub fn allow_hit(&mut self, entity: &EntitySnapshot, level: &Level, seconds: f64) -> bool {
        let Some(flash) = LargeFlash::new(entity, level, seconds) else { return true };
        let is_allowed = self.has_room_for(&flash);
        if is_allowed {
            self.recent.push(flash);
        }
        is_allowed
    }

    /// Returns whether the wreck of `entity` may flash. It counts even if not, because a bright
    /// hull that comes and goes is a flash of its own.
    pub fn allow_kill(&mut self, entity: &EntitySnapshot, level: &Level, seconds: f64) -> bool {
        let Some(flash) = LargeFlash::new(entity, level, seconds) else { return true };
        // The hit that kills has just been counted, but only the wreck's flash will be seen.
        self.recent.retain(|hit| *hit != flash);
        let is_allowed = self.has_room_for(&flash);
        self.recent.push(flash);
        is_allowed
    }

    fn has_room_for(&mut self, new: &LargeFlash) -> bool {
        let memory_seconds = f64::from(SAFE_FLASH_INTERVAL_SECONDS) * MAX_BURST as f64;
        self.recent.retain(|old| new.start_seconds - old.start_seconds < memory_seconds);
        let overlaps =
            |old: &&LargeFlash| old.center.distance(new.center) < old.radius + new.radius;
        self.recent.iter().filter(overlaps).count() < MAX_BURST
    }
}

pub fn is_large_in_frame(entity: &EntitySnapshot, level: &Level) -> bool {
    drawn_radius(entity, level) > LARGE_HULL_RADIUS_FRACTION * entity.position.z
}

/// Wings and spines can reach far outside the sphere that collides, and they flash with the rest.
fn drawn_radius(entity: &EntitySnapshot, level: &Level) -> f64 {
    let model = match (entity.kind, &level.boss) {
        (EntityKind::Enemy(index), _) => level.enemy(index as usize).stats.model,
        (EntityKind::Part(index), Some(boss)) => boss.parts[index as usize].stats.model,
        _ => return entity.radius,
    };
    let [min, max] = level.models[model].bounds;
    entity.radius * f64::from(min.abs().max(max).truncate().max_element().max(1.0))
}
