//! The ranges on each side of the track: a patch of terrain that is built afresh round the ship.

use glam::{vec2, vec3, vec4};
use macroquad::models::{Mesh, Vertex};

use super::stats;
use crate::content::effects::param;
use crate::view::hash01;
use crate::view::scene::Scene;

const COLUMNS: u16 = 12;
const ROWS: u16 = 30;
/// A cell's length along the track.
const CELL: f64 = 26.0;

pub fn draw(scene: &Scene) {
    let (height, gap) =
        (scene.look.read(param::MOUNTAINS_HEIGHT), scene.look.read(param::MOUNTAINS_GAP));
    let first_row = (scene.distance / CELL).floor() - 1.0;
    let mut mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
    for side in [0, 1] {
        let first = mesh.vertices.len() as u16;
        for row in 0..=ROWS {
            let number = first_row + f64::from(row);
            let ahead = (number * CELL - scene.distance) as f32;
            // The far end sinks into the ground, so that new rows rise into sight.
            let grown = ((f32::from(ROWS - 2) * CELL as f32 - ahead) / 260.0).clamp(0.0, 1.0);
            for column in 0..=COLUMNS {
                let share =
                    relief(u32::from(column), number as i64 as u32, side) * grown * (2.0 - grown);
                let across = gap + f32::from(column) * (17.0 + f32::from(column) * 1.1);
                mesh.vertices.push(Vertex {
                    position: vec3(
                        if side == 0 { -across } else { across },
                        share * height - 0.6,
                        -ahead,
                    ),
                    uv: vec2(f32::from(column), f32::from(row)),
                    color: [0; 4],
                    normal: vec4(share, 0.0, 0.0, 0.0),
                });
            }
        }
        // Nearest first, so that the depth test spares the shader most of what is behind.
        for corner in (0..ROWS)
            .flat_map(|row| (0..COLUMNS).map(move |column| first + row * (COLUMNS + 1) + column))
        {
            let across = corner + COLUMNS + 2;
            let triangles = [corner, corner + 1, across, corner, across, across - 1];
            mesh.indices.extend(if side == 0 {
                [0, 2, 1, 3, 5, 4].map(|index| triangles[index])
            } else {
                triangles
            });
        }
    }
    stats::draw_counted(&mesh);
}

/// The height at a vertex, from 0 at the foot to about 1.
fn relief(column: u32, row: u32, side: u32) -> f32 {
    let at = |column: u32, row: u32, layer: u32| {
        hash01(row.wrapping_mul(256).wrapping_add(column + side * 32 + layer * 64))
    };
    let broad = |row: u32| (at(column / 3, row / 3, 1) + at((column + 1) / 3, row / 3, 1)) / 2.0;
    let massif = (broad(row) + broad(row.wrapping_add(1)) + broad(row.wrapping_add(2))) / 3.0;
    let slope = (column as f32 / 6.0).min(1.0) * f32::from(column < u32::from(COLUMNS));
    slope * (massif * massif * 1.5 + at(column, row, 0) * 0.38)
}
