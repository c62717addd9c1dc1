//! Draws terrain, by laying a few repeating segments end to end along the track.

use std::ops::Range;

use glam::{Affine3A, Quat, Vec3, vec3};

use super::landscape::{SCENERY_NEARNESS, distance_dissolve};
use super::scene::{MeshAnchor, MeshInstance, MeshSource, Scene, TerrainPart, TerrainSegment};
use super::{FrameTime, View};
use crate::content::effects::param;
use crate::content::format::{TerrainShape, TerrainSide};
use crate::content::ride::TerrainDef;

/// The ends of segments are rounded to this many steps a unit. An `f32` holds such numbers and
/// their differences exactly, so no crack opens between one segment and the next.
const JOINT_STEPS_PER_UNIT: f64 = 1024.0;
/// The left side runs this many variants ahead of the right, so that it is not a mirror image.
const LEFT_VARIANT_OFFSET: u32 = 3;

impl View {
    pub(super) fn draw_terrain(&self, scene: &mut Scene, now: &FrameTime, ahead: &Range<f64>) {
        // A level flashes and dissolves its terrain along with its scenery.
        let flash = scene.look.read(param::HIT_FLASH_AMOUNT);
        let min_dissolve = scene.look.read(param::DISSOLVE_THRESHOLD);
        let may_hide_ship = self.is_camera_directed(now);
        let in_sight = now.distance + ahead.start..now.distance + ahead.end;
        let joint_z = |distance: f64| {
            (((now.distance - distance) * JOINT_STEPS_PER_UNIT).round() / JOINT_STEPS_PER_UNIT)
                as f32
        };

        let stretches =
            self.things_on_route(now, |level| level.terrain_between(in_sight.start, in_sight.end));
        for (terrain, route_dissolve) in stretches {
            let min_dissolve = min_dissolve.max(route_dissolve);
            let layout = SegmentLayout::new(terrain.distances(&self.level.track));
            for index in layout.indices_within(&in_sight) {
                let [near_z, far_z] = [index, index + 1].map(|i| joint_z(layout.start_of(i)));
                if near_z == far_z {
                    continue;
                }
                let center = Vec3::Z * near_z.midpoint(far_z);
                for &(side_sign, variant_offset) in sides(terrain) {
                    let segment = TerrainSegment {
                        shape: terrain.shape,
                        gap: terrain.gap as f32,
                        height: terrain.height as f32,
                        roughness: terrain.roughness as f32,
                        variant: (index + variant_offset) % TerrainSegment::VARIANT_COUNT,
                        part: layout.part_at(index),
                        is_cutaway: self.free_camera.is_some(),
                    };
                    let scale_x = side_sign * terrain.placement.mirror_sign() as f32;
                    let transform = Affine3A::from_scale_rotation_translation(
                        vec3(scale_x, 1.0, (near_z - far_z) / TerrainSegment::LENGTH),
                        Quat::IDENTITY,
                        Vec3::Z * near_z,
                    );
                    scene.meshes.push(MeshInstance {
                        anchor: MeshAnchor::BentAtVertices,
                        preset: Some(terrain.preset),
                        flash,
                        dissolve: min_dissolve.max(distance_dissolve(center, ahead.end)),
                        nearness: SCENERY_NEARNESS,
                        dissolves_behind_ship: may_hide_ship,
                        ..MeshInstance::new(
                            MeshSource::Terrain(segment),
                            transform,
                            terrain.palette,
                        )
                    });
                }
            }
        }
    }
}

/// Lists the copies to draw of each segment, as a factor for x and an offset for the variant.
fn sides(terrain: &TerrainDef) -> &'static [(f32, u32)] {
    const RIGHT: (f32, u32) = (1.0, 0);
    const LEFT: (f32, u32) = (-1.0, LEFT_VARIANT_OFFSET);

    match (terrain.shape, terrain.side) {
        // One segment of a tunnel or a mesa spans the whole track.
        (TerrainShape::Tunnel | TerrainShape::Mesa, _) | (_, TerrainSide::Right) => &[RIGHT],
        (_, TerrainSide::Left) => &[LEFT],
        (_, TerrainSide::Both) => &[LEFT, RIGHT],
    }
}

/// Divides a stretch of track into equal segments, which are squeezed so that a whole number fits.
struct SegmentLayout {
    start: f64,
    segment_length: f64,
    count: u32,
}

impl SegmentLayout {
    fn new(distances: Range<f64>) -> Self {
        /// Even the shortest stretch has a first segment and a last.
        const MIN_COUNT: f64 = 2.0;

        let length = distances.end - distances.start;
        let count = (length / f64::from(TerrainSegment::LENGTH)).ceil().max(MIN_COUNT);
        Self { start: distances.start, segment_length: length / count, count: count as u32 }
    }

    fn start_of(&self, index: u32) -> f64 {
        self.start + f64::from(index) * self.segment_length
    }

    fn indices_within(&self, distances: &Range<f64>) -> Range<u32> {
        let position = |distance: f64| (distance - self.start) / self.segment_length;
        position(distances.start) as u32..self.count.min(position(distances.end).ceil() as u32)
    }

    fn part_at(&self, index: u32) -> TerrainPart {
        match index {
            0 => TerrainPart::First,
            _ if index + 1 == self.count => TerrainPart::Last,
            _ => TerrainPart::Middle,
        }
    }
}

#[cfg(test)]
mod tests;
