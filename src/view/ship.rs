//! Draws the player's ship with its engines, trails, shadow and shield bubble, and the ghost ship
//! that shows where an earlier run flew.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::scene::{
    BlendMode, BlendSettings, ExhaustHaze, Glow, GlowShape, MeshInstance, MeshSource, MeshStyle,
    Scene,
};
use super::{FrameTime, View, smoothstep};
use crate::content::format::PaletteShade;
use crate::content::tuning::seconds_to_ticks;
use crate::sim::Outcome;

// These points are in the space of the ship's model, on its right half.
const ENGINE_NOZZLE: Vec3 = vec3(0.42, 0.06, 1.16);
const WING_TIP: Vec3 = vec3(1.33, -0.16, 0.4);
const CANNON_MUZZLE: Vec3 = vec3(1.33, -0.16, -1.0);
/// Multiplying a point on the right half by these gives that point on the left and on the right.
const LEFT_AND_RIGHT: [Vec3; 2] = [vec3(-1.0, 1.0, 1.0), Vec3::ONE];
/// The centre of the heat haze behind the engines, in the space of the ship's model.
const EXHAUST_CENTER: Vec3 = vec3(0.0, -0.3, 2.7);

const TRAIL_TICKS: usize = 9;
/// A point of the trail drifts back by this distance in each tick, whatever the ship's speed.
const TRAIL_DRIFT_PER_TICK: f32 = 0.42;

/// Once the level is cleared, the ship climbs away towards the sun. Its offset is this vector times
/// the square of the seconds since the end.
const FLY_AWAY_OFFSET: Vec3 = vec3(0.0, 2.5, -22.0);
const MAX_FLY_AWAY_SECONDS: f32 = 8.0;

/// The ship's transforms in the last few ticks, newest first.
#[derive(Default)]
pub struct ShipTrail {
    transforms: VecDeque<Affine3A>,
}

impl ShipTrail {
    pub fn push(&mut self, transform: Affine3A) {
        self.transforms.push_front(transform);
        self.transforms.truncate(TRAIL_TICKS);
    }

    /// Draws a tapering line from each wing tip, back through the tip's earlier positions.
    fn draw(&self, scene: &mut Scene, ship_transform: &Affine3A, color: Vec3, now: &FrameTime) {
        const MAX_RADIUS: f32 = 0.05;

        for side in LEFT_AND_RIGHT {
            let wing_tip = WING_TIP * side;
            let mut start = ship_transform.transform_point3(wing_tip);
            for (index, transform) in self.transforms.iter().enumerate() {
                let age_ticks = index as f32 + now.tick_fraction as f32;
                let drift = Vec3::Z * age_ticks * TRAIL_DRIFT_PER_TICK;
                let end = transform.transform_point3(wing_tip) + drift;
                let strength = 1.0 - age_ticks / TRAIL_TICKS as f32;
                let radius = MAX_RADIUS * strength;
                let segment = Glow::streak([start, end], radius, color, strength);
                scene.glows.push(segment.with_shape(GlowShape::Line));
                start = end;
            }
        }
    }
}

impl View {
    /// Returns the ship's position in track space.
    pub(super) fn ship_position(&self, now: &FrameTime) -> Vec3 {
        let ship = &self.snapshot.ship;
        let position = ship.previous_position.lerp(ship.position, now.tick_fraction).as_vec2();
        let fly_away_seconds = if self.snapshot.outcome == Some(Outcome::Cleared) {
            self.seconds_since_end().min(MAX_FLY_AWAY_SECONDS)
        } else {
            0.0
        };
        position.extend(0.0) + FLY_AWAY_OFFSET * fly_away_seconds * fly_away_seconds
    }

    pub(super) fn ship_transform(&self, now: &FrameTime) -> Affine3A {
        let rotation = self.follow_camera_at(now).ship_rotation() * self.barrel_roll_rotation(now);
        Affine3A::from_rotation_translation(rotation, self.ship_position(now))
    }

    /// A barrel roll is one full turn, which starts fast and slows to a stop.
    fn barrel_roll_rotation(&self, now: &FrameTime) -> Quat {
        let ship = &self.snapshot.ship;
        let duration_ticks = seconds_to_ticks(self.level.tuning.roll.duration) as f32;
        let fraction_left = if ship.roll_ticks_left == 0 {
            0.0
        } else {
            ((ship.roll_ticks_left as f32 - now.tick_fraction as f32) / duration_ticks).min(1.0)
        };
        Quat::from_rotation_z(ship.roll_direction as f32 * TAU * fraction_left * fraction_left)
    }

    /// Returns the ship's mesh. It flashes after a swap of team, until it can swap again.
    pub(super) fn ship_mesh(&self, now: &FrameTime) -> MeshInstance {
        const FLASH_PER_COOLDOWN_TICK: f32 = 1.0 / 16.0;
        const MAX_FLASH: f32 = 0.6;

        let ship = &self.snapshot.ship;
        let palette = self.team_palette(ship.team);
        let mut mesh = MeshInstance::new(self.ship_model(), self.ship_transform(now), palette);
        if self.is_run_in_progress() {
            mesh.flash = (ship.swap_cooldown as f32 * FLASH_PER_COOLDOWN_TICK).min(MAX_FLASH);
        }
        mesh
    }

    pub(super) fn draw_ship(&self, scene: &mut Scene, now: &FrameTime) {
        if self.snapshot.outcome == Some(Outcome::Destroyed) {
            return;
        }
        let mesh = self.ship_mesh(now);
        let center = self.ship_position(now);
        let color = scene.color(mesh.palette, PaletteShade::Glow);
        scene.meshes.push(mesh);
        self.draw_engines_and_muzzles(scene, &mesh.transform, color);
        self.ship_trail.draw(scene, &mesh.transform, color, now);
        // The marker is an instrument, for judging height.
        if self.level.has_hud {
            draw_ground_marker(scene, center, mesh.palette);
        }
        if self.is_run_in_progress() && self.snapshot.ship.invulnerable_ticks > 0 {
            self.draw_shield_bubble(scene, center, mesh.palette);
        }
    }

    /// Adds a translucent ship for an earlier run, which was at `path[tick]` in each tick.
    pub fn draw_ghost(&self, scene: &mut Scene, path: &[Vec2], tick_fraction: f64) {
        const MAX_OPACITY: f32 = 0.4;
        // The ghost fades between these distances from the player's ship, so as not to cover it.
        const FADE_START_DISTANCE: f32 = 2.5;
        const FADE_END_DISTANCE: f32 = 0.6;
        // The path holds no rotation, so the ghost banks by how far it has recently moved sideways.
        const BANK_WINDOW_TICKS: usize = 6;
        const BANK_RADIANS_PER_UNIT: f32 = 0.2;

        let tick = self.snapshot.tick as usize;
        let Some(&[previous, current]) = path.get(tick.saturating_sub(1)..=tick) else { return };
        let center = previous.lerp(current, tick_fraction as f32).extend(0.0);
        let distance = center.distance(self.ship_position_at(tick_fraction));
        let opacity = MAX_OPACITY * smoothstep(FADE_END_DISTANCE, FADE_START_DISTANCE, distance);
        if opacity > 0.0 && self.is_run_in_progress() {
            let leftward_movement = path[tick.saturating_sub(BANK_WINDOW_TICKS)].x - current.x;
            let bank = Quat::from_rotation_z(BANK_RADIANS_PER_UNIT * leftward_movement);
            let transform = Affine3A::from_rotation_translation(bank, center);
            scene.meshes.push(MeshInstance {
                style: MeshStyle::Blend(BlendSettings::translucent(opacity)),
                ..MeshInstance::new(self.ship_model(), transform, self.white_palette())
            });
        }
    }

    fn draw_engines_and_muzzles(&self, scene: &mut Scene, transform: &Affine3A, color: Vec3) {
        /// The ends of an engine's flame, as z offsets from the nozzle. A glow is brightest in its
        /// middle, so the flame starts inside the hull.
        const FLAME_ENDS: [f32; 2] = [-1.3, 1.7];
        const FLAME_RADIUS: f32 = 0.2;
        /// The muzzles glow from a shot until the cannon's cooldown has fallen to this.
        const MUZZLE_FLASH_END_TICKS: u32 = 3;
        const MUZZLE_FLASH_RADIUS: f32 = 0.4;
        const MUZZLE_FLASH_STRENGTH: f32 = 0.9;

        let has_just_fired =
            self.is_run_in_progress() && self.snapshot.ship.fire_cooldown > MUZZLE_FLASH_END_TICKS;
        for side in LEFT_AND_RIGHT {
            let ends = FLAME_ENDS
                .map(|behind| transform.transform_point3(ENGINE_NOZZLE * side + Vec3::Z * behind));
            let flame = Glow::streak(ends, FLAME_RADIUS, color, 1.0);
            scene.glows.push(flame.with_shape(GlowShape::Flame));
            if has_just_fired {
                let muzzle = transform.transform_point3(CANNON_MUZZLE * side);
                let flash = Glow::disc(muzzle, MUZZLE_FLASH_RADIUS, color, MUZZLE_FLASH_STRENGTH);
                scene.glows.push(flash);
            }
        }
        if let Some(center) = scene.project(transform.transform_point3(EXHAUST_CENTER)) {
            scene.frame.exhaust = Some(ExhaustHaze { center, radius: 0.085 });
        }
    }

    /// Surrounds the ship with a glass sphere, which dissolves as its invulnerability runs out.
    fn draw_shield_bubble(&self, scene: &mut Scene, center: Vec3, palette: usize) {
        const RADIUS: f32 = 1.7;
        const DISSOLVE_TICKS: f32 = 22.0;

        let ticks_left = self.snapshot.ship.invulnerable_ticks as f32;
        let transform =
            Affine3A::from_scale_rotation_translation(Vec3::splat(RADIUS), Quat::IDENTITY, center);
        scene.meshes.push(MeshInstance {
            preset: Some(self.level.presets.builtin_index("glass")),
            dissolve: 1.0 - smoothstep(0.0, DISSOLVE_TICKS, ticks_left),
            ..MeshInstance::new(MeshSource::Sphere, transform, palette)
        });
    }

    fn ship_model(&self) -> MeshSource {
        let models = &self.level.models;
        let model = &self.level.tuning.ship_type(self.snapshot.ship.ship_type).model;
        MeshSource::Model(models.get_index_of(model).unwrap_or(models.builtin_index("ship")))
    }

    /// The ship's timers stop when the run ends. Effects that read them check this, because they
    /// would otherwise stay on for ever.
    fn is_run_in_progress(&self) -> bool {
        self.snapshot.outcome.is_none()
    }
}

/// Marks the ground below the ship, so that the player can judge its height. The marker is a dark
/// shadow inside a ring of light, so one of the two shows on ground of any colour.
fn draw_ground_marker(scene: &mut Scene, ship_center: Vec3, palette: usize) {
    // The shadow is a flattened sphere, raised a little to keep it from z-fighting with the ground.
    const SHADOW_RADII: Vec3 = vec3(0.9, 0.02, 1.1);
    const SHADOW_HEIGHT: f32 = 0.05;
    const SHADOW_LIFT_IN_AIR: f32 = 0.25;
    const SHADOW_OPACITY: f32 = 0.6;
    const RING_RADII: Vec2 = vec2(1.5, 1.8);
    const RING_STRENGTH: f32 = 0.7;
    const LIGHT_POOL_RADII: Vec2 = vec2(5.0, 7.0);

    // A twisted ribbon is not quite flat, so there the shadow floats higher.
    let height = SHADOW_HEIGHT + SHADOW_LIFT_IN_AIR * scene.track.ribbon_opacity_at(ship_center.z);
    let shadow_center = ship_center.with_y(height);
    let shadow_transform =
        Affine3A::from_scale_rotation_translation(SHADOW_RADII, Quat::IDENTITY, shadow_center);
    scene.meshes.push(MeshInstance {
        style: MeshStyle::Blend(BlendSettings::unlit(BlendMode::Multiply, SHADOW_OPACITY)),
        ..MeshInstance::new(MeshSource::Sphere, shadow_transform, palette)
    });

    let color = scene.color(palette, PaletteShade::Glow);
    let ring = Glow::ground_disc(ship_center, RING_RADII, color, RING_STRENGTH);
    scene.decals.push(ring.with_shape(GlowShape::Ring { band_width: 0.3 }));
    // A wider pool of light dims as the ship climbs.
    let pool_strength = 0.5 / (1.0 + ship_center.y * 0.25);
    scene.decals.push(Glow::ground_disc(ship_center, LIGHT_POOL_RADII, color, pool_strength));
}
