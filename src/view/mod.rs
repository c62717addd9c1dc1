//! What a run looks like: snapshots and events in, a [`Scene`] out.
//!
//! It advances by ticks and is drawn between them, so effects last as long at any frame rate. It
//! has its own random numbers, and nothing here can change a run.

mod comfort;
mod entities;
mod event_effects;
pub mod exhibits;
mod follow_camera;
mod frozen;
mod landscape;
mod look_animator;
pub mod scene;
mod ship;
mod visual_effects;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec3, Quat, Vec3, vec3};

pub use comfort::Comfort;
pub use visual_effects::Popup;

use crate::content::format::Team;
use crate::content::{AssetLibrary, Level, TICKS_PER_SECOND};
use crate::sim::{Event, Moment, Outcome, Snapshot};
use entities::EntityVisuals;
use follow_camera::FollowCamera;
use look_animator::LookAnimator;
use scene::{Camera, Scene};
use visual_effects::VisualEffects;

const SECONDS_PER_TICK: f64 = 1.0 / TICKS_PER_SECOND;
/// Fog and detail are set for this speed, and stretch at higher ones.
const REFERENCE_SPEED: f64 = 56.0;

pub struct View {
    pub comfort: Comfort,
    /// Radians that the camera is turned to the left, to make room for a menu.
    pub camera_yaw: f32,
    /// Stands in for the one that follows the ship.
    free_camera: Option<Camera>,
    library: Arc<AssetLibrary>,
    level: Arc<Level>,
    snapshot: Snapshot,
    /// The last tick and this one. They go on after the run has ended.
    moments: [Moment; 2],
    follow_cameras: [FollowCamera; 2],
    trail: ship::ShipTrail,
    entity_visuals: BTreeMap<u32, EntityVisuals>,
    visual_effects: VisualEffects,
    look_animator: LookAnimator,
    /// A picture that is held for some ticks after a blow. The run goes on behind it.
    hit_stop: Option<(Scene, u32)>,
}

/// A moment between two ticks.
#[derive(Clone, Copy)]
struct FrameTime {
    /// How far from the last tick to this one.
    tick_fraction: f64,
    seconds: f64,
    beat: f64,
    distance: f64,
    speed: f64,
}

impl FrameTime {
    fn seconds_since(&self, seconds: f64) -> f32 {
        (self.seconds - seconds).max(0.0) as f32
    }
}

impl View {
    pub fn new(library: Arc<AssetLibrary>, level: Arc<Level>, seen: Snapshot) -> Self {
        let now = Moment::at(&level, seen.tick);
        let before = Moment {
            distance: now.distance - level.track.speed_at(now.beat) * SECONDS_PER_TICK,
            ..now
        };
        let mut looks = LookAnimator::new(&level);
        looks.advance(&level, now.beat);
        Self {
            comfort: Comfort::default(),
            camera_yaw: 0.0,
            free_camera: None,
            moments: [before, now],
            follow_cameras: [FollowCamera::new(&seen.ship); 2],
            trail: ship::ShipTrail::default(),
            entity_visuals: seen
                .entities
                .iter()
                .map(|thing| (thing.id, EntityVisuals::new(thing, &seen, f64::MIN)))
                .collect(),
            visual_effects: VisualEffects::default(),
            hit_stop: None,
            look_animator: looks,
            library,
            level,
            snapshot: seen,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn library(&self) -> &AssetLibrary {
        &self.library
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    pub fn beat(&self) -> f64 {
        self.moments[1].beat
    }

    pub fn speed(&self) -> f32 {
        self.level.track.speed_at(self.beat()) as f32
    }

    /// Seconds since the run ended.
    pub fn seconds_since_end(&self) -> f32 {
        (f64::from(self.moments[1].tick - self.snapshot.tick) * SECONDS_PER_TICK) as f32
    }

    /// Takes in the run's next tick.
    pub fn tick(&mut self, seen: Snapshot, events: &[Event]) {
        let is_blow = |event: &Event| {
            matches!(event, Event::ShipHit { .. } | Event::PhaseBegan { index: 1.. })
        };
        if events.iter().any(is_blow) && self.comfort.shake > 0.0 {
            self.hit_stop = None;
            self.hit_stop = Some((self.scene(1.0, 1.0), 5));
        }
        self.moments = [self.moments[1], Moment::at(&self.level, seen.tick)];
        let before = std::mem::replace(&mut self.snapshot, seen);
        self.advance_animations();
        for event in events {
            self.handle_event(*event, &before);
        }
    }

    /// One more tick after the run has ended. A destroyed ship's camera drifts to a halt.
    pub fn tick_after_end(&mut self) {
        let [before, now] = self.moments;
        let drag = if self.snapshot.outcome == Some(Outcome::Destroyed) { 0.93 } else { 1.0 };
        let (step, tick) = ((now.distance - before.distance) * drag, now.tick + 1);
        self.moments = [
            now,
            Moment {
                tick,
                beat: self.level.track.beat_at_tick(tick),
                distance: now.distance + step,
            },
        ];
        self.snapshot.ship.previous_position = self.snapshot.ship.position;
        self.snapshot.ship.roll_ticks_left = self.snapshot.ship.roll_ticks_left.saturating_sub(1);
        for thing in &mut self.snapshot.entities {
            thing.displacement *= drag;
            thing.position += thing.displacement;
            thing.warning_glow *= 0.9;
        }
        self.advance_animations();
    }

    fn advance_animations(&mut self) {
        let now = self.frame_time(1.0);
        self.follow_cameras = [
            self.follow_cameras[1],
            self.follow_cameras[1].follow(&self.snapshot.ship, &self.library.tuning),
        ];
        self.trail.push(self.ship_transform(&self.frame_time(0.0)));
        self.update_entity_visuals(now.seconds);
        self.visual_effects.remove_expired(now.seconds);
        self.look_animator.advance(&self.level, now.beat);
        self.hit_stop.take_if(|(_, ticks)| {
            *ticks -= 1;
            *ticks == 0
        });
    }

    fn frame_time(&self, share: f64) -> FrameTime {
        let [before, now] = self.moments;
        FrameTime {
            tick_fraction: share,
            seconds: (f64::from(now.tick) - 1.0 + share) * SECONDS_PER_TICK,
            beat: before.beat + (now.beat - before.beat) * share,
            distance: before.distance + (now.distance - before.distance) * share,
            speed: (now.distance - before.distance) * TICKS_PER_SECOND,
        }
    }

    /// The picture `share` of the way from the last tick to this one, for a frame of that `aspect`.
    pub fn scene(&self, share: f64, aspect: f32) -> Scene {
        let now = self.frame_time(share);
        let mut camera =
            self.follow_camera_at(&now).camera(now.seconds, self.speed(), aspect, &self.comfort);
        camera.rotation = Quat::from_rotation_y(self.camera_yaw) * camera.rotation;
        let camera = self.free_camera.unwrap_or(camera);
        if let Some((held, _)) = &self.hit_stop {
            return Scene { camera, ..held.clone() };
        }
        let mut scene = Scene::new(
            camera,
            self.look_animator.look_at_time(&self.library, &now),
            &self.level.palettes,
            &self.level.presets,
        );
        self.look_animator.apply_palette_tweens(&mut scene.palettes, now.beat);
        self.comfort.apply_before_drawing(&mut scene, &self.level, &self.library);
        scene.distance = now.distance;
        scene.set_clocks(now.seconds, now.beat);
        scene.frame.ship_position = self.ship_position(&now);
        scene.frame.distance_per_tick = (now.speed * SECONDS_PER_TICK) as f32;
        scene.frame.range_scale = (f64::from(self.speed()) / REFERENCE_SPEED).max(1.0) as f32;
        self.draw_landscape(&mut scene, &now);
        self.draw_entities(&mut scene, &now);
        match self.free_camera {
            Some(_) => frozen::disable_proximity_fades(&mut scene),
            None => self.draw_ship(&mut scene, &now),
        }
        self.visual_effects.draw(&mut scene, &now);
        self.comfort.apply_after_drawing(&mut scene);
        scene
    }

    fn follow_camera_at(&self, now: &FrameTime) -> FollowCamera {
        self.follow_cameras[0].lerp(&self.follow_cameras[1], now.tick_fraction as f32)
    }

    pub fn ship_position_at(&self, share: f64) -> Vec3 {
        self.ship_position(&self.frame_time(share))
    }

    /// The line of text that is showing, and how strongly.
    pub fn caption(&self) -> Option<(&str, f32)> {
        self.look_animator.caption(&self.level, self.beat())
    }

    pub fn popups(&self, share: f64) -> impl Iterator<Item = Popup> {
        self.visual_effects.popups(self.frame_time(share))
    }

    pub fn team_palette(&self, team: Team) -> usize {
        self.level.palettes.builtin_index(team.name())
    }
}

/// From the rules' space, where z is the distance ahead, to the scene's.
fn to_scene_space(position: DVec3) -> Vec3 {
    position.as_vec3() * vec3(1.0, 1.0, -1.0)
}

/// A number from 0 to 1 that depends on `seed` alone, by MurmurHash3's finaliser.
pub fn hash01(seed: u32) -> f32 {
    let mut bits = seed.wrapping_add(0x9e37_79b9);
    for factor in [0x85eb_ca6b_u32, 0xc2b2_ae35] {
        bits = (bits ^ bits >> 15).wrapping_mul(factor);
    }
    ((bits ^ bits >> 16) >> 8) as f32 / (1 << 24) as f32
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub fn smoothstep(from: f32, to: f32, at: f32) -> f32 {
    let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
