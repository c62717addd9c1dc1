//! Draws the ribbon, which is the see-through floor that the corridor has in the air.
//!
//! Where a bent track lies on the ground, only the ribbon's rails are drawn. The ground's grid does
//! not turn with the track, so without them the corridor would be lost in a turn.

use glam::{Vec3Swizzles, vec2, vec4};
use macroquad::models::Vertex;

use super::mesh::SLICE_LENGTH;
use super::mesh_batch::MeshBatch;
use crate::content::effects::param;
use crate::content::ride::RIBBON_HALF_WIDTH;
use crate::view::scene::Scene;
use crate::view::smoothstep;

/// The x of each vertex in a row, as a fraction of the half width. The outer quads hold the rails.
/// A rolling ribbon is twisted, and flat quads only follow that closely if they are narrow.
const COLUMNS: [f32; 7] = [-1.0, -0.8, -0.42, 0.0, 0.42, 0.8, 1.0];
/// The ribbon lies just over the ground, so that it shows. In the air it lies just under the floor,
/// so that what stands on the floor never sinks into it.
const HEIGHT_ON_GROUND: f32 = 0.04;
const HEIGHT_IN_AIR: f32 = -0.08;
/// It fades out over this last fraction of the track that is sampled, each way from the ship.
const END_FADE_FRACTION: f32 = 0.35;

struct Row {
    /// These are laid out as `surface/ribbon.vert` reads them.
    vertices: [Vertex; COLUMNS.len()],
    is_in_air: bool,
}

/// Draws the ribbon from far to near with the current material. A straight track has none.
pub fn draw(scene: &Scene) {
    let cuts = scene.track.fixed_cuts(scene.track.curve.z_range(), SLICE_LENGTH);
    let rows: Vec<Row> = cuts.map(|z| row_at(scene, z)).collect();

    let mut batch = MeshBatch::new(None);
    for pair in rows.windows(2).rev() {
        let [near, far] = [&pair[0], &pair[1]];
        let last = COLUMNS.len() - 1;
        let mut add_quad = |left: usize, right: usize| {
            let [near, far] = [&near.vertices, &far.vertices];
            batch.add_polygon([near[left], near[right], far[right], far[left]]);
        };
        if !near.is_in_air && !far.is_in_air {
            add_quad(0, 1);
            add_quad(last - 1, last);
        } else if looks_flat(scene, near, far) {
            add_quad(0, last);
        } else {
            (0..last).for_each(|left| add_quad(left, left + 1));
        }
    }
    batch.draw();
}

/// Returns whether one quad between two rows is within half a pixel of the twisted surface.
fn looks_flat(scene: &Scene, near: &Row, far: &Row) -> bool {
    let across = |row: &Row| row.vertices[COLUMNS.len() - 1].position - row.vertices[0].position;
    // A quad's diagonals miss the true middle by a quarter of the difference between its ends.
    let error = across(near).distance(across(far)) / 4.0;
    error < scene.camera.pixel_size_at(near.vertices[COLUMNS.len() / 2].position) / 2.0
}

fn row_at(scene: &Scene, z: f32) -> Row {
    let track = &scene.track;
    let z_range = track.curve.z_range();
    let fraction_to_end = z / if z < 0.0 { z_range.start } else { z_range.end };
    let end_fade = 1.0 - smoothstep(1.0 - END_FADE_FRACTION, 1.0, fraction_to_end);
    let glass_opacity = track.ribbon_opacity_at(z);
    let height = HEIGHT_ON_GROUND + (HEIGHT_IN_AIR - HEIGHT_ON_GROUND) * glass_opacity;

    // The remainder is taken in 64 bits, which keeps the lines exact however far the ship flies.
    let grid_spacing = f64::from(scene.look.read(param::GRID_SPACING));
    let along_grid = z - track.distance.rem_euclid(grid_spacing) as f32;
    let section = track.curve.section_at(z);
    let ground_section = track.ground_curve.section_at(z);
    let vertices = COLUMNS.map(|column| {
        let x = column * RIBBON_HALF_WIDTH as f32;
        let ground = ground_section.to_scene(vec2(x, 0.0)).xz();
        Vertex {
            position: section.to_scene(vec2(x, height)).into(),
            uv: vec2(x, along_grid),
            color: [0; 4],
            normal: vec4(ground.x, ground.y, glass_opacity, end_fade),
        }
    });
    Row { vertices, is_in_air: glass_opacity > 0.0 }
}
