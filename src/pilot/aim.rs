//! Works out where the ship has to be in order to shoot or to collect an entity.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use crate::content::{Level, TICKS_PER_SECOND, is_in_view};
use crate::sim::{Course, EntityKind, EntitySnapshot, Moment, ShipState, Snapshot};

/// A rough figure for how fast a bolt closes on a thing on the track, in units a tick.
const BOLT_CLOSING_SPEED: f64 = 4.0;
/// Such a thing is led by at most this many ticks of its motion.
const MAX_LEAD_TICKS: f64 = 15.0;
/// A course is searched for chances to shoot this far ahead, at this interval.
const SEARCH_TICKS: u32 = 120;
const SEARCH_INTERVAL_TICKS: usize = 8;

/// Returns where the ship should be to collect a pickup, or for its shots to meet a target that
/// comes down the track.
pub fn aim_position(target: &EntitySnapshot, level: &Level) -> DVec2 {
    if let EntityKind::Pickup(index) = target.kind
        && let pickup = level.pickup(index as usize)
        && !pickup.motion.is_static()
    {
        return pickup.arrival_position();
    }
    let lead_ticks = (target.position.z / BOLT_CLOSING_SPEED).min(MAX_LEAD_TICKS);
    target.position.xy() + target.displacement.xy() * lead_ticks
}

/// The ship's chance to shoot a craft that roams.
pub struct Intercept {
    /// Where the first bolt would meet it.
    pub position: DVec3,
    /// The ticks until that bolt can be fired.
    pub wait_ticks: f64,
    /// The ticks until the craft is out of reach again, as far as the search looks.
    pub last_chance_ticks: f64,
}

impl Intercept {
    /// Finds the first place on a craft's course that the ship can get in line with in time.
    pub fn find(
        target: &EntitySnapshot,
        course: &Course,
        level: &Level,
        snapshot: &Snapshot,
    ) -> Option<Self> {
        let tuning = &level.tuning;
        let slack = target.radius + tuning.fire.assist_width;
        let ship_speed = dvec2(tuning.ship.speed_across, tuning.ship.speed_up) / TICKS_PER_SECOND;
        let bolt_speed = tuning.fire.speed / TICKS_PER_SECOND;
        let bolt_ticks = (target.position.z.clamp(0.0, tuning.fire.range) / bolt_speed) as u32;

        let mut chances = (0..=SEARCH_TICKS).step_by(SEARCH_INTERVAL_TICKS).filter_map(|wait| {
            let position =
                course.position_at(level, Moment::at(level, snapshot.tick + wait + bolt_ticks));
            let is_in_reach = is_in_view(position)
                && position.z <= tuning.fire.range
                && ShipState::clamp_position(position.xy()).distance(position.xy()) < slack;
            is_in_reach.then_some((f64::from(wait), position))
        });
        let (wait_ticks, position) = chances.find(|(wait_ticks, position)| {
            let reach = ship_speed * *wait_ticks;
            let offset = position.xy() - snapshot.ship.position;
            offset.distance(offset.clamp(-reach, reach)) < slack
        })?;
        let last_chance_ticks = chances.last().map_or(wait_ticks, |(wait_ticks, _)| wait_ticks);
        Some(Self { position, wait_ticks, last_chance_ticks })
    }
}
