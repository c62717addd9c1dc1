//! Draws the things along the track that the ship cannot collide with: lines that mark the beat,
//! streaks, scenery, terrain and checkpoint gates. They come from the level, not the simulation.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{Affine3A, Quat, Vec3, dvec3, vec3};

use super::math::to_track_space;
use super::scene::{Glow, GlowShape, MeshAnchor, MeshInstance, MeshSource, Scene};
use super::speed_cues::draw_speed_cues;
use super::{FrameTime, View, smoothstep};
use crate::content::effects::param;
use crate::content::format::ObstacleShape;
use crate::content::ride::RIBBON_HALF_WIDTH;
use crate::content::{CORRIDOR_HALF_WIDTH, ObstacleGeometry, Placed};

const DRAW_DISTANCE_BEHIND: f64 = 45.0;
/// At high speed, the draw distance ahead is multiplied by the frame's `range_scale`.
const DRAW_DISTANCE_AHEAD: f64 = 380.0;
/// A mesh dissolves into view between the draw distance and this fraction of it.
const FULLY_VISIBLE_DISTANCE_FRACTION: f32 = 0.8;

// Scenery and gates are no threat, so their rims keep a fixed brightness as they approach.
pub(super) const SCENERY_NEARNESS: f32 = 0.45;
const GATE_NEARNESS: f32 = 0.6;
const GATE_GEOMETRY: ObstacleGeometry =
    ObstacleGeometry { shape: ObstacleShape::Arch, size: dvec3(36.0, 20.0, 2.5), thickness: 2.4 };

impl View {
    pub(super) fn draw_landscape(&self, scene: &mut Scene, now: &FrameTime) {
        let draw_distance = DRAW_DISTANCE_AHEAD * f64::from(scene.frame.range_scale);
        // A camera that has left the chase may look back along the track.
        let behind =
            if self.is_camera_directed(now) { draw_distance } else { DRAW_DISTANCE_BEHIND };
        let ahead_range = -behind..draw_distance;
        self.draw_beat_lines(scene, now);
        draw_speed_cues(scene, now);
        self.draw_scenery(scene, now, &ahead_range);
        self.draw_terrain(scene, now, &ahead_range);
        self.draw_checkpoint_gates(scene, now, &ahead_range);
    }

    fn draw_scenery(&self, scene: &mut Scene, now: &FrameTime, ahead_range: &Range<f64>) {
        // A level can flash or dissolve all of its scenery through these two parameters.
        let flash = scene.look.read(param::HIT_FLASH_AMOUNT);
        let min_dissolve = scene.look.read(param::DISSOLVE_THRESHOLD);
        // Scenery stands outside the corridor, so only a camera that has moved can be behind it.
        let may_hide_ship = self.is_camera_directed(now);
        let props = self
            .things_on_route(now, |level| within_draw_distance(&level.scenery, now, ahead_range));
        for (prop, route_dissolve) in props {
            let placement = &prop.placement;
            let pose = prop.pose_at(now.beat);
            let position = to_track_space(pose.base.extend(placement.distance - now.distance));
            let scale = vec3(placement.mirror_sign() as f32, 1.0, 1.0) * pose.scale as f32;
            let yaw = Quat::from_rotation_y((pose.yaw % TAU) as f32);
            let transform = Affine3A::from_scale_rotation_translation(scale, yaw, position);
            scene.meshes.push(MeshInstance {
                flash,
                dissolve: min_dissolve
                    .max(route_dissolve)
                    .max(distance_dissolve(position, ahead_range.end)),
                preset: prop.preset,
                nearness: SCENERY_NEARNESS,
                dissolves_behind_ship: may_hide_ship,
                anchor: if prop.grounded { MeshAnchor::Ground } else { MeshAnchor::Track },
                ..MeshInstance::new(MeshSource::Model(prop.model), transform, prop.palette)
            });
        }
    }

    fn draw_checkpoint_gates(&self, scene: &mut Scene, now: &FrameTime, ahead_range: &Range<f64>) {
        let palette_name = scene.look.read(param::PALETTE_SWAP_PALETTE);
        let palette = self.level.palettes.builtin_index(&palette_name);
        let checkpoints = self.things_on_route(now, |level| {
            within_draw_distance(&level.checkpoints, now, ahead_range)
        });
        for (checkpoint, route_dissolve) in checkpoints {
            let distance_ahead = checkpoint.placement.distance - now.distance;
            let center = to_track_space(dvec3(0.0, GATE_GEOMETRY.size.y / 2.0, distance_ahead));
            let transform = Affine3A::from_translation(center);
            scene.meshes.push(MeshInstance {
                preset: Some(self.level.presets.builtin_index("glass")),
                dissolve: route_dissolve.max(distance_dissolve(center, ahead_range.end)),
                nearness: GATE_NEARNESS,
                ..MeshInstance::new(MeshSource::Obstacle(GATE_GEOMETRY), transform, palette)
            });
        }
    }

    /// Marks each nearby beat of the music on the ground, where the ship will be at that beat.
    fn draw_beat_lines(&self, scene: &mut Scene, now: &FrameTime) {
        const LINE_COUNT: u32 = 16;

        // The snapshot's tick is used because it stops when the run ends. The view's own beat would
        // run on ahead of a destroyed ship that is coasting to a halt.
        let first_beat = self.level.track.beat_at_tick(self.snapshot.tick).floor() - 1.0;
        let z_at_beat = |beat: f64| (now.distance - self.level.track.distance_at(beat)) as f32;
        for index in 0..LINE_COUNT {
            let beat = first_beat + f64::from(index);
            if beat >= 0.0 {
                draw_beat_line(scene, z_at_beat(beat), z_at_beat(beat + 0.5));
            }
        }
    }
}

/// Draws a line across the track at `beat_z`. From there to `half_beat_z`, it also draws a dash
/// along each edge of the corridor, which is the area that the ship can steer within.
fn draw_beat_line(scene: &mut Scene, beat_z: f32, half_beat_z: f32) {
    const FADE_START_DISTANCE: f32 = 40.0;
    const FADE_END_DISTANCE: f32 = 260.0;
    const LINE_HALF_LENGTH: f32 = 48.0;
    const HALF_THICKNESS: f32 = 0.3;
    const MIN_LINE_HALF_THICKNESS_PIXELS: f32 = 1.6;
    const MIN_DASH_HALF_THICKNESS_PIXELS: f32 = 3.0;
    const DASH_X: f32 = CORRIDOR_HALF_WIDTH as f32 + 0.4;

    let color = scene.look.read(param::GRID_BEAT_COLOR);
    let scaled_distance = -beat_z / scene.frame.range_scale;
    let visibility = 1.0 - smoothstep(FADE_START_DISTANCE, FADE_END_DISTANCE, scaled_distance);
    let strength = scene.look.read(param::GRID_BEAT_STRENGTH) * visibility;

    // The line is thickened by motion blur, and in the distance by enough to offset foreshortening.
    let center = Vec3::Z * beat_z;
    let eye = scene.track_eye;
    let pixel_size = scene.pixel_size_at(center);
    let blurred_half_thickness = HALF_THICKNESS + scene.frame.distance_per_tick / 2.0;
    let min_half_thickness =
        MIN_LINE_HALF_THICKNESS_PIXELS * pixel_size * scene.depth_at(beat_z) / eye.y;
    // A ribbon that dips or twists is not seen edge on, so there the line needs far less of that.
    let in_air = scene.track.ribbon_opacity_at(beat_z);
    let half_thickness = blurred_half_thickness.max(min_half_thickness * (1.0 - 0.8 * in_air));
    // In the air there is nothing beside the ribbon for the line to lie on.
    let half_length = LINE_HALF_LENGTH + (RIBBON_HALF_WIDTH as f32 - LINE_HALF_LENGTH) * in_air;
    let axes = [Vec3::X * half_length, Vec3::Z * half_thickness];
    scene.decals.push(Glow::flat(center, axes, color, strength));

    let dash_half_thickness = HALF_THICKNESS.max(pixel_size * MIN_DASH_HALF_THICKNESS_PIXELS);
    for side in [-1.0, 1.0] {
        let center = vec3(side * DASH_X, 0.0, (beat_z + half_beat_z) / 2.0);
        let axes = [Vec3::Z * (half_beat_z - beat_z) / 2.0, Vec3::X * dash_half_thickness];
        scene.decals.push(Glow::flat(center, axes, color, strength).with_shape(GlowShape::Line));
    }
}

/// Returns those of `items` that are close enough to draw. They must be sorted along the track.
fn within_draw_distance<'a, T>(
    items: &'a [Placed<T>],
    now: &FrameTime,
    ahead_range: &Range<f64>,
) -> &'a [Placed<T>] {
    let first_index_beyond = |distance_ahead: f64| {
        items.partition_point(|item| item.placement.distance < now.distance + distance_ahead)
    };
    &items[first_index_beyond(ahead_range.start)..first_index_beyond(ahead_range.end)]
}

/// Returns how much of a mesh at `position` is dissolved, so that it does not pop into view.
pub(super) fn distance_dissolve(position: Vec3, draw_distance: f64) -> f32 {
    smoothstep(FULLY_VISIBLE_DISTANCE_FRACTION, 1.0, position.z.abs() / draw_distance as f32)
}
