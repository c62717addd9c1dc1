//! What stands along the track and never touches the ship: beat lines, scenery, gates and dust.

use glam::{Affine3A, Quat, Vec3, dvec3, vec3};

use super::scene::{Glow, GlowShape, MeshInstance, MeshSource, Scene};
use super::{FrameTime, View, hash01, smoothstep, to_scene_space};
use crate::content::effects::param;
use crate::content::format::ObstacleShape;
use crate::content::{CORRIDOR_HALF_WIDTH, ObstacleGeometry, Placed};

/// Scenery is drawn from this far behind the ship to this far ahead, at the usual speed.
const DRAW_DISTANCE_BEHIND: f64 = 45.0;
const DRAW_DISTANCE_AHEAD: f64 = 380.0;
const BEAT_LINE_COUNT: u32 = 16;
const CHECKPOINT_GATE: ObstacleGeometry =
    ObstacleGeometry { shape: ObstacleShape::Arch, size: dvec3(36.0, 20.0, 2.5), thickness: 2.4 };
/// One mote of dust in each stretch of this length.
const DUST_SPACING: f64 = 2.5;
const DUST_MOTE_COUNT: u32 = 36;

impl View {
    pub(super) fn draw_landscape(&self, scene: &mut Scene, now: &FrameTime) {
        self.draw_beat_lines(scene, now);
        draw_dust(scene, now);

        let ahead = DRAW_DISTANCE_AHEAD * f64::from(scene.frame.range_scale);
        let arriving = |z: f32| smoothstep(0.8, 1.0, -z / ahead as f32);
        let (flash, dissolve) =
            (scene.look.read(param::HIT_FLASH_AMOUNT), scene.look.read(param::DISSOLVE_THRESHOLD));
        for thing in within_draw_distance(&self.level.scenery, now, ahead) {
            let foot = to_scene_space(
                thing.placement.position.extend(thing.placement.distance - now.distance),
            );
            let size = vec3(thing.placement.mirror_sign() as f32, 1.0, 1.0) * thing.scale as f32;
            let turn = Quat::from_rotation_y(
                (thing.placement.angle * thing.placement.mirror_sign()) as f32,
            );
            let solid = MeshInstance::new(
                MeshSource::Model(thing.model),
                Affine3A::from_scale_rotation_translation(size, turn, foot),
                thing.palette,
            );
            scene.meshes.push(MeshInstance {
                flash,
                dissolve: dissolve.max(arriving(foot.z)),
                nearness: 0.45,
                ..solid
            });
        }

        let palette =
            self.level.palettes.builtin_index(&scene.look.read(param::PALETTE_SWAP_PALETTE));
        for gate in within_draw_distance(&self.level.checkpoints, now, ahead) {
            let center = to_scene_space(dvec3(
                0.0,
                CHECKPOINT_GATE.size.y / 2.0,
                gate.placement.distance - now.distance,
            ));
            let solid = MeshInstance::new(
                MeshSource::Form(CHECKPOINT_GATE),
                Affine3A::from_translation(center),
                palette,
            );
            scene.meshes.push(MeshInstance {
                preset: Some(self.level.presets.builtin_index("glass")),
                dissolve: arriving(center.z),
                nearness: 0.6,
                ..solid
            });
        }
    }

    /// A line across the track on each beat, and a dash along each edge of the corridor.
    fn draw_beat_lines(&self, scene: &mut Scene, now: &FrameTime) {
        let (color, strength) =
            (scene.look.read(param::GRID_BEAT_COLOR), scene.look.read(param::GRID_BEAT_STRENGTH));
        let (blur, reach) = (scene.frame.distance_per_tick, scene.frame.range_scale);
        // The track's distance at a beat no longer matches the picture's once a wreck has slowed it.
        let first = self.level.track.beat_at_tick(self.snapshot.tick).floor() - 1.0;
        for beat in
            (0..BEAT_LINE_COUNT).map(|line| first + f64::from(line)).filter(|beat| *beat >= 0.0)
        {
            let [from, to] = [beat, beat + 0.5]
                .map(|beat| (now.distance - self.level.track.distance_at(beat)) as f32);
            let center = Vec3::Z * from;
            let pixel = scene.camera.pixel_size_at(center);
            let strength = strength * (1.0 - smoothstep(40.0, 260.0, -from / reach));
            let depth = (0.3 + blur / 2.0)
                .max(1.6 * pixel * (scene.camera.eye.z - from) / scene.camera.eye.y);
            scene.decals.push(Glow {
                center,
                axes: [Vec3::X * 48.0, Vec3::Z * depth],
                shape: GlowShape::Disc,
                color,
                strength,
            });
            for side in [-1.0, 1.0] {
                let center =
                    vec3(side * (CORRIDOR_HALF_WIDTH as f32 + 0.4), 0.0, (from + to) / 2.0);
                let axes = [Vec3::Z * (to - from) / 2.0, Vec3::X * 0.3f32.max(pixel * 3.0)];
                scene.decals.push(Glow { center, axes, shape: GlowShape::Line, color, strength });
            }
        }
    }
}

fn within_draw_distance<'a, T>(
    things: &'a [Placed<T>],
    now: &FrameTime,
    ahead: f64,
) -> &'a [Placed<T>] {
    let index_at = |offset: f64| {
        things.partition_point(|thing| thing.placement.distance < now.distance + offset)
    };
    &things[index_at(-DRAW_DISTANCE_BEHIND)..index_at(ahead)]
}

/// Streaks in the air, which tell speed where the ground is far below.
fn draw_dust(scene: &mut Scene, now: &FrameTime) {
    let color = scene.look.read(param::GRID_BEAT_COLOR).lerp(Vec3::ONE, 0.4);
    let first = (now.distance / DUST_SPACING).floor() - 2.0;
    for number in (0..DUST_MOTE_COUNT).map(|mote| first + f64::from(mote)) {
        let seed = (number as i64 as u32).wrapping_mul(2);
        let z = (now.distance - number * DUST_SPACING) as f32;
        let head = vec3(hash01(seed) * 56.0 - 28.0, 0.5 + hash01(seed + 1) * 20.0, z);
        let tail = head - Vec3::Z * (0.2 + now.speed as f32 * 0.05);
        // None passes close to the camera, where it would be taken for a shot.
        let clear = smoothstep(3.0, 7.0, head.truncate().distance(scene.camera.eye.truncate()));
        let strength = 0.4 * clear * (1.0 - smoothstep(20.0, 80.0, -z));
        scene.glows.push(Glow::streak(
            [tail, head],
            1.5 * scene.camera.pixel_size_at(head),
            color,
            strength,
            &scene.camera,
        ));
    }
}
