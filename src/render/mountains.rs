//! Draws the mountain range on each side of the track.
//!
//! Each range is a grid of heights, with rows across the track and columns along it. The mesh is
//! rebuilt every frame for the rows near the ship. A vertex's height is a hash of its row's number
//! from the start of the track, so the mountains keep their shape as the ship flies past.

use glam::{vec2, vec3, vec4};
use macroquad::models::{Mesh, Vertex};

use super::mesh_batch::empty_mesh;
use super::stats;
use crate::content::effects::param;
use crate::view::hash01;
use crate::view::scene::Scene;

/// How many cells a range has from the track outwards. It has one more column of vertices.
const COLUMNS: u16 = 12;
/// How many cells a range has along the track. It has one more row of vertices.
const ROWS: u16 = 30;
/// A cell's length along the track, in world units.
const CELL_LENGTH: f64 = 26.0;
/// The width of the cells next to the track, in world units.
const BASE_CELL_WIDTH: f32 = 17.0;
/// The mean width of the cells grows by this much with each column, as far ones need less detail.
const CELL_WIDTH_GROWTH: f32 = 1.1;
/// The ranges are lowered by this many world units, so that the ground hides their flat parts.
const DEPTH_BELOW_GROUND: f32 = 0.6;

/// The mesh starts between one and two cells behind the ship, so its last row is always at least
/// this far ahead. The terrain is flat from here on, which hides each new row as it is added.
const FLAT_DISTANCE: f32 = (ROWS - 2) as f32 * CELL_LENGTH as f32;
/// A row rises to its full height while it comes this many world units nearer than that.
const RISE_DISTANCE: f32 = 260.0;

/// A range slopes up from the ground to its full height over this many columns.
const FOOTHILL_COLUMNS: f32 = 6.0;
/// The coarse noise, which makes whole peaks and valleys, is constant over this many cells.
const COARSE_NOISE_CELLS: u32 = 3;
/// How much of the height comes from the coarse noise.
const COARSE_NOISE_WEIGHT: f32 = 1.5;
/// How much of the height comes from the fine noise, which has a value for every vertex.
const FINE_NOISE_WEIGHT: f32 = 0.38;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy)]
enum NoiseLayer {
    Fine,
    Coarse,
}

/// Draws both ranges with the current material.
pub fn draw(scene: &Scene) {
    let mut mesh = empty_mesh(None);
    for side in [Side::Left, Side::Right] {
        let first_vertex = mesh.vertices.len() as u16;
        add_vertices(&mut mesh, scene, side);
        add_indices(&mut mesh, first_vertex, side);
    }
    stats::draw_counted(&mesh);
}

fn add_vertices(mesh: &mut Mesh, scene: &Scene, side: Side) {
    let peak_height = scene.look.read(param::MOUNTAINS_HEIGHT);
    let gap_from_track = scene.look.read(param::MOUNTAINS_GAP);
    let first_track_row = (scene.distance / CELL_LENGTH).floor() - 1.0;

    for row in 0..=ROWS {
        let track_row = first_track_row + f64::from(row);
        let distance_ahead = (track_row * CELL_LENGTH - scene.distance) as f32;
        let rise = ((FLAT_DISTANCE - distance_ahead) / RISE_DISTANCE).clamp(0.0, 1.0);
        // Going through `i64` makes a negative row wrap round, where it would otherwise become 0.
        let noise_row = track_row as i64 as u32;

        for column in 0..=COLUMNS {
            // The two factors with `rise` make a quadratic ease-out.
            let height_fraction =
                terrain_height(u32::from(column), noise_row, side) * rise * (2.0 - rise);
            let mean_cell_width = BASE_CELL_WIDTH + f32::from(column) * CELL_WIDTH_GROWTH;
            let distance_aside = gap_from_track + f32::from(column) * mean_cell_width;
            let x = if side == Side::Left { -distance_aside } else { distance_aside };
            let y = height_fraction * peak_height - DEPTH_BELOW_GROUND;
            mesh.vertices.push(Vertex {
                position: vec3(x, y, -distance_ahead),
                // The shader draws a wireframe where these coordinates are whole numbers.
                uv: vec2(f32::from(column), f32::from(row)),
                color: [0; 4],
                // The shader finds its own normal, and reads this field to colour the peaks.
                normal: vec4(height_fraction, 0.0, 0.0, 0.0),
            });
        }
    }
}

/// Adds two triangles for each cell. The nearest cells go first, so that the depth test saves
/// shading most of what is behind them.
fn add_indices(mesh: &mut Mesh, first_vertex: u16, side: Side) {
    let vertices_per_row = COLUMNS + 1;
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            let near_inner = first_vertex + row * vertices_per_row + column;
            let near_outer = near_inner + 1;
            let far_inner = near_inner + vertices_per_row;
            let far_outer = far_inner + 1;
            // The ranges are laid out as mirror images, so they need opposite windings.
            mesh.indices.extend(match side {
                Side::Left => [near_inner, far_outer, near_outer, near_inner, far_inner, far_outer],
                Side::Right => {
                    [near_inner, near_outer, far_outer, near_inner, far_outer, far_inner]
                }
            });
        }
    }
}

/// Returns the height of a vertex, from 0 on the ground to about 1 on a high peak.
fn terrain_height(column: u32, row: u32, side: Side) -> f32 {
    let is_outer_edge = column == u32::from(COLUMNS);
    if is_outer_edge {
        return 0.0;
    }
    // Averaging the coarse noise over two columns and three rows smooths the steps between blocks.
    let coarse_at = |column: u32, row: u32| {
        noise(column / COARSE_NOISE_CELLS, row / COARSE_NOISE_CELLS, side, NoiseLayer::Coarse)
    };
    let row_mean = |row: u32| (coarse_at(column, row) + coarse_at(column + 1, row)) / 2.0;
    let coarse =
        (row_mean(row) + row_mean(row.wrapping_add(1)) + row_mean(row.wrapping_add(2))) / 3.0;
    let fine = noise(column, row, side, NoiseLayer::Fine);

    let foothill_factor = (column as f32 / FOOTHILL_COLUMNS).min(1.0);
    // Squaring the coarse noise makes valleys wide and high peaks rare.
    foothill_factor * (coarse * coarse * COARSE_NOISE_WEIGHT + fine * FINE_NOISE_WEIGHT)
}

/// Returns a random number from 0 to 1, which is always the same for the same arguments.
fn noise(column: u32, row: u32, side: Side, layer: NoiseLayer) -> f32 {
    // Each argument has bits of its own in the key, so no two calls share a key by accident.
    hash01((row << 8) | ((layer as u32) << 6) | ((side as u32) << 5) | column)
}
