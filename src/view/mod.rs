//! Turns the simulation's snapshots and events into a [`Scene`], the list of things that the
//! renderer draws.
//!
//! A [`View`] advances once per simulation tick and interpolates between the last two ticks when
//! it is drawn, so animations last equally long at any frame rate. It has its own random numbers
//! and only reads from the simulation, so nothing here can change the result of a run.

mod beams;
mod boss_death;
mod boss_entrance;
mod boss_throes;
mod camera_clearance;
mod captions;
mod comfort;
mod entity_animation;
mod entity_meshes;
mod entity_painter;
mod event_effects;
pub mod exhibits;
mod flash_budget;
mod flight_camera;
mod flourishes;
mod flyers;
mod follow_camera;
mod footprint;
mod fragments;
mod frame_time;
mod frozen;
mod gates;
mod hidden_obstacles;
mod hud_events;
mod joints;
mod landscape;
mod light_lines;
mod look_animator;
mod math;
mod route;
pub mod scene;
mod shields;
mod ship;
mod ship_outline;
mod ship_shots;
mod speed_cues;
mod strikes;
mod sun_dimming;
mod terrain;
#[cfg(test)]
mod tests;
mod tick;
mod trails;
mod visual_effect_painter;
mod visual_effects;
mod wreck;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

pub use boss_entrance::BossWarning;
pub use captions::Title;
pub use comfort::{Comfort, STANDARD_COLORS};
pub use flyers::ApproachWarning;
pub use footprint::ScreenFootprint;
pub use hud_events::LinkEnding;
pub use math::{hash01, smoothstep};
pub use visual_effects::{Popup, PopupPlacement};

use crate::content::format::{PickupKind, Team};
use crate::content::{AssetLibrary, Level, TICKS_PER_SECOND};
use crate::sim::{Moment, Snapshot, TickClock};
use boss_death::{BOSS_DEATH_SECONDS, BossDeath};
use camera_clearance::clearance_offset;
use entity_animation::EntityAnimation;
use flash_budget::FlashBudget;
use follow_camera::FollowCamera;
use frame_time::FrameTime;
use hud_events::HudEvents;
use look_animator::LookAnimator;
use route::FormerRoute;
use scene::{Camera, Scene};
use ship::ShipTrail;
use tick::HitStop;
use trails::Trail;
use visual_effects::VisualEffects;

const SECONDS_PER_TICK: f64 = 1.0 / TICKS_PER_SECOND;
/// Above this forward speed, in world units per second, the ranges of fog and detail grow in
/// proportion to the speed. The player then has as long to see a threat coming.
const RANGE_SCALING_START_SPEED: f64 = 56.0;

/// The visual state of one run: the latest snapshot, the camera and every running animation.
pub struct View {
    pub comfort: Comfort,
    /// How far the camera is turned to the left to make room for a menu, in radians.
    pub camera_yaw: f32,
    /// The editor's camera, in track space. If it is set, it replaces the flight camera.
    free_camera: Option<Camera>,
    /// Whether this is the editor's motionless view.
    is_frozen: bool,
    library: Arc<AssetLibrary>,
    /// The level with all of its forks.
    written_level: Arc<Level>,
    /// The level as this run has flown it so far.
    level: Arc<Level>,
    /// The earlier routes that are still fading out, oldest first.
    former_routes: Vec<FormerRoute>,
    snapshot: Snapshot,
    /// The two ticks that frames are interpolated between. Unlike the snapshot's tick, this clock
    /// keeps running after the run has ended.
    clock: TickClock,
    follow_camera: FollowCamera,
    /// The follow camera as it was one tick ago.
    previous_follow_camera: FollowCamera,
    ship_trail: ShipTrail,
    /// The animation state of each entity in the snapshot, by the entity's id.
    entity_animations: BTreeMap<u32, EntityAnimation>,
    /// The trail of each flyer and missile, by the entity's id.
    trails: BTreeMap<u32, Trail>,
    visual_effects: VisualEffects,
    flash_budget: FlashBudget,
    look_animator: LookAnimator,
    has_gun_pickups: bool,
    /// How far the sun has dimmed for flyers, from 0 to 1.
    sun_dimming: f32,
    /// The game time at which a shield last told the player how to get past it.
    shield_hint_seconds: Option<f64>,
    hud_events: HudEvents,
    hit_stop: Option<HitStop>,
    boss_death: Option<BossDeath>,
}

impl View {
    /// Returns a view that starts at `snapshot`, which may be from any tick of a run. The level
    /// must be the one that was loaded: the view works out the run's route through it.
    pub fn new(library: Arc<AssetLibrary>, written_level: Arc<Level>, snapshot: Snapshot) -> Self {
        let level = written_level.as_flown(&snapshot.history);
        let now = Moment::at(&level, snapshot.tick);
        // A previous distance is made up, so that the first frame already shows the ship's speed.
        let distance_per_tick = level.track.speed_at(now.beat) * SECONDS_PER_TICK;
        let previous = Moment { distance: now.distance - distance_per_tick, ..now };

        let mut look_animator = LookAnimator::new(&level);
        look_animator.start_due_cues(&level, now.beat);
        let follow_camera =
            FollowCamera::new(&snapshot.ship, clearance_offset(&level, now, &snapshot));
        let entity_animations = snapshot
            .entities
            .iter()
            .map(|entity| (entity.id, EntityAnimation::new(entity, &snapshot.ship, &level)))
            .collect();
        let has_gun_pickups = snapshot.ship.gun_level > 0
            || (level.thing_lists().flat_map(|lists| lists.pickups))
                .any(|pickup| pickup.kind == PickupKind::Gun);
        Self {
            has_gun_pickups,
            comfort: Comfort::default(),
            camera_yaw: 0.0,
            free_camera: None,
            is_frozen: false,
            library,
            written_level,
            level,
            former_routes: Vec::new(),
            snapshot,
            clock: TickClock { previous, now },
            follow_camera,
            previous_follow_camera: follow_camera,
            ship_trail: ShipTrail::default(),
            entity_animations,
            trails: BTreeMap::new(),
            visual_effects: VisualEffects::default(),
            flash_budget: FlashBudget::default(),
            look_animator,
            sun_dimming: 0.0,
            shield_hint_seconds: None,
            hud_events: HudEvents::default(),
            hit_stop: None,
            boss_death: None,
        }
    }

    /// Returns the level as this run has flown it so far; see [`Level::as_flown`].
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// Returns whether the ship's gun can grow in this level.
    pub fn has_gun_pickups(&self) -> bool {
        self.has_gun_pickups
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Returns the beat of the music at the current tick.
    pub fn beat(&self) -> f64 {
        self.clock.now.beat
    }

    /// Returns the level's forward speed at the current beat, in world units per second.
    pub fn speed(&self) -> f32 {
        self.level.track.speed_at(self.beat()) as f32
    }

    /// Returns how many ticks the picture has gone on for since the run's last one.
    pub fn ticks_since_end(&self) -> u32 {
        self.clock.now.tick - self.snapshot.tick
    }

    /// Returns the time since the run ended, which is 0 while it is still going. If the run ended
    /// with a boss's defeat, it is also 0 while the boss's death plays.
    pub fn seconds_since_end(&self) -> f32 {
        let seconds = f64::from(self.ticks_since_end()) * SECONDS_PER_TICK;
        let death_seconds = if self.boss_death.is_some() { BOSS_DEATH_SECONDS } else { 0.0 };
        (seconds as f32 - death_seconds).max(0.0)
    }

    /// Builds the scene for a frame that is `tick_fraction` of the way from the previous tick to
    /// the current one. `aspect` is the frame's width divided by its height.
    pub fn scene(&self, tick_fraction: f64, aspect: f32) -> Scene {
        let now = self.frame_time(tick_fraction);
        if let Some(HitStop { frozen_scene, frozen_time, .. }) = &self.hit_stop {
            // The camera still shakes while the world is frozen.
            let (camera, track_eye) =
                self.camera(frozen_time, now.seconds, &frozen_scene.track, aspect);
            return Scene { camera, track_eye, ..frozen_scene.clone() };
        }

        let range_scale = (f64::from(self.speed()) / RANGE_SCALING_START_SPEED).max(1.0) as f32;
        let track = self.scene_track(&now, range_scale);
        let (camera, track_eye) = self.camera(&now, now.seconds, &track, aspect);
        let music_amount = self.comfort.music_amount();
        let look = self.look_animator.look_at_time(&self.level, &self.library, &now, music_amount);
        let mut scene =
            Scene::new(camera, look, &self.level.palettes, &self.level.presets, &self.level.models);
        scene.surface_shaders.clone_from(&self.level.shaders.by_preset);
        self.look_animator.apply_palette_tweens(&mut scene.palettes, now.beat);
        self.fade_to_victory_look(&mut scene.look, &now);
        self.comfort.apply_before_drawing(&mut scene, &self.level, &self.library);
        scene.track = track;
        scene.track_eye = track_eye;
        scene.set_clocks(now.seconds, now.beat);
        scene.frame.ship_position = self.ship_position(&now);
        scene.frame.distance_per_tick = (now.speed * SECONDS_PER_TICK) as f32;
        scene.frame.range_scale = range_scale;
        self.dim_sun(&mut scene);
        self.light_boss_entrance(&mut scene, &now);
        if let Some(death) = &self.boss_death {
            death.light_world(&mut scene, &now);
        }

        self.draw_landscape(&mut scene, &now);
        self.draw_entities(&mut scene, &now);
        self.draw_trails(&mut scene, &now);
        self.draw_boss_entrance(&mut scene, &now);
        match self.free_camera {
            Some(_) => frozen::disable_proximity_fades(&mut scene),
            None => self.draw_ship(&mut scene, &now),
        }
        self.visual_effects.draw(&mut scene, &now);
        if let Some(death) = &self.boss_death {
            death.draw(&mut scene, &now);
        }
        self.comfort.apply_after_drawing(&mut scene);
        scene
    }

    /// Returns the ship's position in track space, between the previous tick and the current one.
    pub fn ship_position_at(&self, tick_fraction: f64) -> Vec3 {
        self.ship_position(&self.frame_time(tick_fraction))
    }

    /// Returns the score popups that the HUD should show, newest first.
    pub fn popups(&self, tick_fraction: f64) -> impl Iterator<Item = Popup> {
        self.visual_effects.popups(self.frame_time(tick_fraction))
    }

    /// Returns the index of the palette that members of `team` are drawn with.
    pub fn team_palette(&self, team: Team) -> usize {
        self.level.palettes.builtin_index(team.name())
    }

    /// Returns the index of the palette for markers that belong to no team.
    fn white_palette(&self) -> usize {
        self.level.palettes.builtin_index("white")
    }

    fn neutral_shot_palette(&self) -> usize {
        self.level.palettes.builtin_index("neutral-shot")
    }

    fn frame_time(&self, tick_fraction: f64) -> FrameTime {
        FrameTime::new(self.clock, tick_fraction)
    }

    fn follow_camera_at(&self, now: &FrameTime) -> FollowCamera {
        self.previous_follow_camera.lerp(&self.follow_camera, now.tick_fraction as f32)
    }
}
