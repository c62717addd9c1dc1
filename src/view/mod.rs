//! What a run looks like: snapshots and events in, a [`Scene`] out.
//!
//! It advances by ticks and is drawn between them, so effects last as long at any frame rate. It
//! has its own random numbers, and nothing here can change a run.

mod answers;
mod comfort;
pub mod exhibits;
mod flares;
mod landscape;
mod looks;
mod rig;
pub mod scene;
mod ship;
mod still;
mod things;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec3, Quat, Vec3, vec3};

pub use comfort::Comfort;
pub use flares::Popup;

use crate::content::format::Team;
use crate::content::{Level, Library, TICKS_PER_SECOND};
use crate::sim::{Event, Moment, Outcome, Snapshot};
use flares::Flares;
use looks::Looks;
use rig::Rig;
use scene::{Camera, Scene};
use things::Mark;

const TICK: f64 = 1.0 / TICKS_PER_SECOND;
/// Fog and detail are set for this speed, and stretch at higher ones.
const USUAL_SPEED: f64 = 56.0;

pub struct View {
    pub comfort: Comfort,
    /// Radians that the camera is turned to the left, to make room for a menu.
    pub pan: f32,
    /// Stands in for the one that follows the ship.
    free_camera: Option<Camera>,
    library: Arc<Library>,
    level: Arc<Level>,
    seen: Snapshot,
    /// The last tick and this one. They go on after the run has ended.
    moments: [Moment; 2],
    rigs: [Rig; 2],
    trail: ship::Trail,
    marks: BTreeMap<u32, Mark>,
    flares: Flares,
    looks: Looks,
    /// A picture that is held for some ticks after a blow. The run goes on behind it.
    hit_stop: Option<(Scene, u32)>,
}

/// A moment between two ticks.
#[derive(Clone, Copy)]
struct Instant {
    /// How far from the last tick to this one.
    share: f64,
    seconds: f64,
    beat: f64,
    distance: f64,
    speed: f64,
}

impl Instant {
    fn since(&self, seconds: f64) -> f32 {
        (self.seconds - seconds).max(0.0) as f32
    }
}

impl View {
    pub fn new(library: Arc<Library>, level: Arc<Level>, seen: Snapshot) -> Self {
        let now = Moment::at(&level, seen.tick);
        let before = Moment { distance: now.distance - level.track.speed(now.beat) * TICK, ..now };
        let mut looks = Looks::new(&level);
        looks.advance(&level, now.beat);
        Self {
            comfort: Comfort::default(),
            pan: 0.0,
            free_camera: None,
            moments: [before, now],
            rigs: [Rig::new(&seen.ship); 2],
            trail: ship::Trail::default(),
            marks: seen
                .things
                .iter()
                .map(|thing| (thing.id, Mark::new(thing, &seen, f64::MIN)))
                .collect(),
            flares: Flares::default(),
            hit_stop: None,
            looks,
            library,
            level,
            seen,
        }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn seen(&self) -> &Snapshot {
        &self.seen
    }

    pub fn beat(&self) -> f64 {
        self.moments[1].beat
    }

    pub fn speed(&self) -> f32 {
        self.level.track.speed(self.beat()) as f32
    }

    /// Seconds since the run ended.
    pub fn aftermath(&self) -> f32 {
        (f64::from(self.moments[1].tick - self.seen.tick) * TICK) as f32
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
        let before = std::mem::replace(&mut self.seen, seen);
        self.animate();
        for event in events {
            self.answer(*event, &before);
        }
    }

    /// One more tick after the run has ended. A destroyed ship's camera drifts to a halt.
    pub fn coast(&mut self) {
        let [before, now] = self.moments;
        let drag = if self.seen.outcome == Some(Outcome::Destroyed) { 0.93 } else { 1.0 };
        let (step, tick) = ((now.distance - before.distance) * drag, now.tick + 1);
        self.moments = [
            now,
            Moment { tick, beat: self.level.track.beat_at(tick), distance: now.distance + step },
        ];
        self.seen.ship.previous = self.seen.ship.position;
        self.seen.ship.rolling = self.seen.ship.rolling.saturating_sub(1);
        for thing in &mut self.seen.things {
            thing.step *= drag;
            thing.position += thing.step;
            thing.glow *= 0.9;
        }
        self.animate();
    }

    fn animate(&mut self) {
        let now = self.instant(1.0);
        self.rigs = [self.rigs[1], self.rigs[1].follow(&self.seen.ship)];
        self.trail.extend(self.ship_transform(&self.instant(0.0)));
        self.update_marks(now.seconds);
        self.flares.expire(now.seconds);
        self.looks.advance(&self.level, now.beat);
        self.hit_stop.take_if(|(_, ticks)| {
            *ticks -= 1;
            *ticks == 0
        });
    }

    fn instant(&self, share: f64) -> Instant {
        let [before, now] = self.moments;
        Instant {
            share,
            seconds: (f64::from(now.tick) - 1.0 + share) * TICK,
            beat: before.beat + (now.beat - before.beat) * share,
            distance: before.distance + (now.distance - before.distance) * share,
            speed: (now.distance - before.distance) * TICKS_PER_SECOND,
        }
    }

    /// The picture `share` of the way from the last tick to this one, for a frame of that `aspect`.
    pub fn scene(&self, share: f64, aspect: f32) -> Scene {
        let now = self.instant(share);
        let mut camera = self.rig(&now).camera(now.seconds, self.speed(), aspect, &self.comfort);
        camera.rotation = Quat::from_rotation_y(self.pan) * camera.rotation;
        let camera = self.free_camera.unwrap_or(camera);
        if let Some((held, _)) = &self.hit_stop {
            return Scene { camera, ..held.clone() };
        }
        let mut scene = Scene::new(
            camera,
            self.looks.at(&self.library, &now),
            &self.level.palettes,
            &self.level.presets,
        );
        self.looks.tint(&mut scene.palettes, now.beat);
        self.comfort.prepare(&mut scene, &self.level, &self.library);
        scene.distance = now.distance;
        scene.set_clocks(now.seconds, now.beat);
        scene.set_triple("global_player", self.ship_position(&now));
        scene.look.set_number("global_blur", (now.speed * TICK) as f32);
        scene
            .look
            .set_number("global_reach", (f64::from(self.speed()) / USUAL_SPEED).max(1.0) as f32);
        self.draw_landscape(&mut scene, &now);
        self.draw_things(&mut scene, &now);
        match self.free_camera {
            Some(_) => still::show_whole(&mut scene),
            None => self.draw_ship(&mut scene, &now),
        }
        self.flares.draw(&mut scene, &now);
        self.comfort.finish(&mut scene);
        scene
    }

    fn rig(&self, now: &Instant) -> Rig {
        self.rigs[0].lerp(&self.rigs[1], now.share as f32)
    }

    pub fn ship_at(&self, share: f64) -> Vec3 {
        self.ship_position(&self.instant(share))
    }

    /// The line of text that is showing, and how strongly.
    pub fn caption(&self) -> Option<(&str, f32)> {
        self.looks.caption(&self.level, self.beat())
    }

    pub fn popups(&self, share: f64) -> impl Iterator<Item = Popup> {
        self.flares.popups(self.instant(share))
    }

    pub fn team_palette(&self, team: Team) -> usize {
        self.level.palettes.index(team.name())
    }
}

/// From the rules' space, where z is the distance ahead, to the scene's.
fn to_scene(position: DVec3) -> Vec3 {
    position.as_vec3() * vec3(1.0, 1.0, -1.0)
}

/// A number from 0 to 1 that depends on `seed` alone, by MurmurHash3's finaliser.
pub fn dice(seed: u32) -> f32 {
    let mut bits = seed.wrapping_add(0x9e37_79b9);
    for factor in [0x85eb_ca6b_u32, 0xc2b2_ae35] {
        bits = (bits ^ bits >> 15).wrapping_mul(factor);
    }
    ((bits ^ bits >> 16) >> 8) as f32 / (1 << 24) as f32
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub fn ease(from: f32, to: f32, at: f32) -> f32 {
    let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
