//! Draws the ribbon, which is the see-through floor that the corridor has in the air.

use glam::{Vec3Swizzles, vec2, vec4};
use macroquad::models::Vertex;

use super::mesh::SLICE_LENGTH;
use super::mesh_batch::MeshBatch;
use crate::content::effects::param;
use crate::content::ride::RIBBON_HALF_WIDTH;
use crate::view::scene::Scene;
use crate::view::smoothstep;

/// A rolling ribbon is twisted, and flat quads only follow that closely if they are narrow.
const COLUMNS: u32 = 6;
/// The ribbon lies this far under the floor, so that what stands on the floor never sinks into it.
const DEPTH_BELOW_FLOOR: f32 = 0.08;
/// It fades out over this last fraction of the track that is sampled, each way from the ship.
const END_FADE_FRACTION: f32 = 0.35;

/// Returns the ribbon's quads from far to near. There are none where the track is on the ground.
pub fn build(scene: &Scene) -> MeshBatch {
    let mut batch = MeshBatch::new(None);
    let mut cuts: Vec<f32> =
        scene.track.fixed_cuts(scene.track.curve.z_range(), SLICE_LENGTH).collect();
    cuts.reverse();
    let rows: Vec<(Vec<Vertex>, f32)> = cuts.into_iter().map(|z| row_at(scene, z)).collect();

    for pair in rows.windows(2) {
        let [(far, far_opacity), (near, near_opacity)] = [&pair[0], &pair[1]];
        if far_opacity.max(*near_opacity) > 0.0 {
            for (far, near) in far.windows(2).zip(near.windows(2)) {
                batch.add_polygon([near[0], near[1], far[1], far[0]]);
            }
        }
    }
    batch
}

/// Returns the vertices across the ribbon at `z`, laid out for `surface/ribbon.vert`, and its
/// opacity there.
fn row_at(scene: &Scene, z: f32) -> (Vec<Vertex>, f32) {
    let track = &scene.track;
    let z_range = track.curve.z_range();
    let fraction_to_end = z / if z < 0.0 { z_range.start } else { z_range.end };
    let end_fade = 1.0 - smoothstep(1.0 - END_FADE_FRACTION, 1.0, fraction_to_end);
    let opacity = track.ribbon_opacity_at(z) * end_fade;

    // The remainder is taken in 64 bits, which keeps the lines exact however far the ship flies.
    let grid_spacing = f64::from(scene.look.read(param::GRID_SPACING));
    let along_grid = z - track.distance.rem_euclid(grid_spacing) as f32;
    let section = track.curve.section_at(z);
    let ground_section = track.ground_curve.section_at(z);
    let vertex = |column: u32| {
        let x = (column as f32 / COLUMNS as f32 * 2.0 - 1.0) * RIBBON_HALF_WIDTH as f32;
        let ground = ground_section.to_scene(vec2(x, 0.0)).xz();
        Vertex {
            position: section.to_scene(vec2(x, -DEPTH_BELOW_FLOOR)),
            uv: vec2(x, along_grid),
            color: [0; 4],
            normal: vec4(ground.x, ground.y, opacity, 0.0),
        }
    };
    ((0..=COLUMNS).map(vertex).collect(), opacity)
}
