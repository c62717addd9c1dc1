//! Advances a [`View`] by one tick, both during a run and after the run has ended.

use glam::DVec3;

use super::camera_clearance::clearance_offset;
use super::scene::Scene;
use super::{FrameTime, View};
use crate::sim::{EntityKind, Event, Moment, Outcome, Snapshot, TickClock};

/// A hit stop ends on this tick, counting the tick of the impact as the first.
const HIT_STOP_TICKS: u32 = 5;
/// After the ship is destroyed, the world keeps this fraction of its speed in each tick.
const COASTING_SPEED_KEPT_PER_TICK: f64 = 0.93;
/// After the run ends, an enemy's warning glow keeps this fraction of its strength in each tick.
const WARNING_GLOW_KEPT_PER_TICK: f32 = 0.9;

/// A brief freeze of the picture that gives weight to an impact. The simulation does not pause.
pub struct HitStop {
    pub frozen_scene: Scene,
    /// The instant that the frozen scene shows.
    pub frozen_time: FrameTime,
    ticks_left: u32,
}

impl View {
    /// Advances to the run's next tick, given that tick's snapshot and events.
    pub fn tick(&mut self, snapshot: Snapshot, events: &[Event]) {
        // A player who has turned off camera shake does not want the picture to jerk either.
        if events.iter().any(causes_hit_stop) && self.comfort.shake > 0.0 {
            self.start_hit_stop();
        }
        self.clock =
            TickClock { previous: self.clock.now, now: Moment::at(&self.level, snapshot.tick) };
        let previous_snapshot = std::mem::replace(&mut self.snapshot, snapshot);
        self.follow_route(&previous_snapshot);
        self.advance_animations();
        if self.snapshot.outcome == Some(Outcome::Cleared) && self.level.boss.is_some() {
            self.start_boss_death(&previous_snapshot);
        }
        self.hud_events.record(events, &previous_snapshot, &self.snapshot);
        for event in events {
            self.handle_event(*event, &previous_snapshot);
        }
    }

    /// Advances by one tick after the run has ended, when the simulation sends no more snapshots.
    /// Everything keeps its last velocity, or coasts to a halt if the ship was destroyed.
    pub fn tick_after_end(&mut self) {
        let is_destroyed = self.snapshot.outcome == Some(Outcome::Destroyed);
        let speed_kept = if is_destroyed { COASTING_SPEED_KEPT_PER_TICK } else { 1.0 };

        let TickClock { previous, now } = self.clock;
        let tick = now.tick + 1;
        let next = Moment {
            tick,
            beat: self.level.track.beat_at_tick(tick),
            distance: now.distance + (now.distance - previous.distance) * speed_kept,
        };
        self.clock = TickClock { previous: now, now: next };

        let ship = &mut self.snapshot.ship;
        ship.previous_position = ship.position;
        ship.roll_ticks_left = ship.roll_ticks_left.saturating_sub(1);
        for entity in &mut self.snapshot.entities {
            entity.displacement *= speed_kept;
            entity.position += entity.displacement;
            entity.warning_glow *= WARNING_GLOW_KEPT_PER_TICK;
        }
        // The rules are no longer there to remove the ship's shots at the end of their range.
        // One that was fired in the last tick has not moved yet, and would hang where it is.
        let range = self.level.tuning.fire.range;
        self.snapshot.entities.retain(|entity| {
            !matches!(entity.kind, EntityKind::Bolt | EntityKind::Missile)
                || (entity.position.length() <= range && entity.displacement != DVec3::ZERO)
        });
        self.advance_boss_death();
        self.advance_animations();
    }

    fn advance_animations(&mut self) {
        let now = self.frame_time(1.0);
        self.previous_follow_camera = self.follow_camera;
        let ship = &self.snapshot.ship;
        let offset = clearance_offset(&self.level, self.clock.now, &self.snapshot);
        self.follow_camera.follow(ship, offset, &self.level.tuning);
        let previous_ship_transform = self.ship_transform(&self.frame_time(0.0));
        self.ship_trail.push(previous_ship_transform);
        self.update_entity_animations(now.seconds);
        self.update_trails();
        self.update_sun_dimming();
        self.visual_effects.remove_expired(now.seconds);
        self.look_animator.start_due_cues(&self.level, now.beat);
        self.count_down_hit_stop();
    }

    fn start_hit_stop(&mut self) {
        // While an earlier hit stop lasts, `scene` would return that one's frozen scene.
        self.hit_stop = None;
        // The frame's shape is not known here. The frozen scene gets a new camera in each frame.
        let usual_aspect = 16.0 / 9.0;
        let frozen_scene = self.scene(1.0, usual_aspect);
        let frozen_time = self.frame_time(1.0);
        self.hit_stop = Some(HitStop { frozen_scene, frozen_time, ticks_left: HIT_STOP_TICKS });
    }

    fn count_down_hit_stop(&mut self) {
        let Some(hit_stop) = &mut self.hit_stop else { return };
        hit_stop.ticks_left -= 1;
        if hit_stop.ticks_left == 0 {
            self.hit_stop = None;
        }
    }
}

/// Returns whether the ship was hit or a boss lost a phase. Phase 0 is only the boss's arrival.
fn causes_hit_stop(event: &Event) -> bool {
    matches!(event, Event::ShipHit { .. } | Event::PhaseBegan { index: 1.. })
}
