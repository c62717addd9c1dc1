//! Draws the mountains, which stand on both sides of the track.
//!
//! They are a grid of heights that is fixed in the world. Each frame builds the part of it that the
//! camera sees. A vertex's height is a hash of its place in the world, scaled down to nothing near
//! the track, so the mountains keep their shape as the track winds between them.

use glam::{IVec2, Vec2, Vec3Swizzles, ivec2, vec3, vec4};
use macroquad::models::Vertex;

use super::mesh_batch::MeshBatch;
use crate::content::effects::param;
use crate::content::ride::RIBBON_HALF_WIDTH;
use crate::view::hash01;
use crate::view::scene::Scene;

/// The side of a cell, in world units.
const CELL_SIZE: f32 = 26.0;
/// The grid reaches this many cells each way from the ship.
const RADIUS_CELLS: i32 = 29;
const SIDE_VERTICES: i32 = 2 * RADIUS_CELLS + 1;
/// The mountains are lowered by this many world units, so that the ground hides their flat parts.
const DEPTH_BELOW_GROUND: f32 = 0.6;

/// The terrain is flat from this far away, which hides each new cell as it is added.
const FLAT_DISTANCE: f32 = (RADIUS_CELLS - 1) as f32 * CELL_SIZE;
/// A vertex rises to its full height while it comes this many world units nearer than that.
const RISE_DISTANCE: f32 = 260.0;

/// The mountains slope up from their foot to their full height over this distance.
const FOOTHILL_WIDTH: f32 = 140.0;
/// A vertex that is nearer to the track than this stays flat, or one of its cells could reach in.
const MIN_TRACK_DISTANCE: f32 = RIBBON_HALF_WIDTH as f32 + CELL_SIZE * std::f32::consts::SQRT_2;
/// The valley closes over this last stretch of the known route, so that it never opens abruptly.
const VALLEY_CLOSING_LENGTH: f32 = 400.0;

/// The coarse noise, which makes whole peaks and valleys, is constant over this many cells.
const COARSE_NOISE_CELLS: i32 = 3;
/// How much of the height comes from the coarse noise.
const COARSE_NOISE_WEIGHT: f32 = 1.5;
/// How much of the height comes from the fine noise, which has a value for every vertex.
const FINE_NOISE_WEIGHT: f32 = 0.38;

/// The part of the world's grid that is round the ship. A vertex is named by its column and row,
/// counted from the one in the middle.
struct Grid {
    /// The middle vertex's column and row in the world.
    center_in_world: IVec2,
    /// The middle vertex's x and z in scene space.
    center_position: Vec2,
    /// How much of its full height each vertex has, given its distance from the track.
    foothill_factors: Vec<f32>,
}

impl Grid {
    fn new(scene: &Scene) -> Self {
        let origin = scene.track.origin.xz();
        let center = (origin / f64::from(CELL_SIZE)).round();
        let mut grid = Self {
            center_in_world: center.as_ivec2(),
            center_position: (center * f64::from(CELL_SIZE) - origin).as_vec2(),
            foothill_factors: vec![1.0; (SIDE_VERTICES * SIDE_VERTICES) as usize],
        };
        let gap = scene.look.read(param::MOUNTAINS_GAP);
        for point in &scene.track.route {
            let closing = 1.0 - point.distance_from_end / VALLEY_CLOSING_LENGTH;
            grid.carve_valley(point.position, gap, closing.max(0.0));
        }
        grid
    }

    /// Lowers the vertices round a point of the track, to no less than `min_factor`.
    fn carve_valley(&mut self, track_point: Vec2, gap: f32, min_factor: f32) {
        let nearest = ((track_point - self.center_position) / CELL_SIZE).round().as_ivec2();
        let reach = ((gap + FOOTHILL_WIDTH) / CELL_SIZE).ceil() as i32;
        let first = (nearest - reach).max(IVec2::splat(-RADIUS_CELLS));
        let last = (nearest + reach).min(IVec2::splat(RADIUS_CELLS));
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                let vertex = ivec2(column, row);
                let distance = self.position(vertex).distance(track_point);
                let factor = if distance < MIN_TRACK_DISTANCE {
                    0.0
                } else {
                    (distance - gap) / FOOTHILL_WIDTH
                };
                let lowest = &mut self.foothill_factors[Self::index(vertex)];
                *lowest = lowest.min(factor.max(min_factor));
            }
        }
    }

    fn index(vertex: IVec2) -> usize {
        ((vertex.y + RADIUS_CELLS) * SIDE_VERTICES + vertex.x + RADIUS_CELLS) as usize
    }

    fn position(&self, vertex: IVec2) -> Vec2 {
        self.center_position + vertex.as_vec2() * CELL_SIZE
    }

    /// Returns a vertex's height, from 0 on the ground to about 1 on a high peak.
    fn height_fraction(&self, vertex: IVec2) -> f32 {
        let rise =
            ((FLAT_DISTANCE - self.position(vertex).length()) / RISE_DISTANCE).clamp(0.0, 1.0);
        // The two factors with `rise` make a quadratic ease-out.
        let factor = self.foothill_factors[Self::index(vertex)] * rise * (2.0 - rise);
        if factor > 0.0 { factor * terrain_noise(self.center_in_world + vertex) } else { 0.0 }
    }
}

/// Draws the mountains with the current material.
pub fn draw(scene: &Scene) {
    /// A cell's corners, anticlockwise from above. The shader draws the diagonal from the first.
    const CORNERS: [IVec2; 4] = [ivec2(0, 0), ivec2(0, 1), ivec2(1, 1), ivec2(1, 0)];

    let peak_height = scene.look.read(param::MOUNTAINS_HEIGHT);
    let grid = Grid::new(scene);
    let frustum = scene.camera.frustum();
    let cell_half_extents = vec3(CELL_SIZE / 2.0, peak_height, CELL_SIZE / 2.0);
    let cell_center = |cell: IVec2| {
        let center = grid.position(cell) + CELL_SIZE / 2.0;
        vec3(center.x, peak_height, center.y)
    };

    let span = || -RADIUS_CELLS..RADIUS_CELLS;
    let mut cells: Vec<IVec2> = span()
        .flat_map(|row| span().map(move |column| ivec2(column, row)))
        .filter(|&cell| frustum.may_contain_box(cell_center(cell).into(), cell_half_extents.into()))
        .collect();
    // The nearest cells go first, so that the depth test saves shading most of what is behind them.
    cells.sort_by_key(|cell| cell.length_squared());

    let mut batch = MeshBatch::new(None);
    for cell in cells {
        let corners = CORNERS.map(|corner| (cell + corner, grid.height_fraction(cell + corner)));
        if corners.iter().all(|(_, height_fraction)| *height_fraction == 0.0) {
            continue;
        }
        batch.add_polygon(corners.map(|(vertex, height_fraction)| {
            let position = grid.position(vertex);
            Vertex {
                position: vec3(
                    position.x,
                    height_fraction * peak_height - DEPTH_BELOW_GROUND,
                    position.y,
                ),
                // The shader draws a wireframe where these coordinates are whole numbers.
                uv: vertex.as_vec2(),
                color: [0; 4],
                // The shader finds its own normal, and reads this field to colour the peaks.
                normal: vec4(height_fraction, 0.0, 0.0, 0.0),
            }
        }));
    }
    batch.draw();
}

/// Returns the full height of the vertex at that column and row of the world.
fn terrain_noise(vertex: IVec2) -> f32 {
    /// Averaging the coarse noise over these neighbours smooths the steps between its blocks.
    const NEIGHBOURS: [IVec2; 6] =
        [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1), ivec2(0, 2), ivec2(1, 2)];
    /// This moves the fine noise far from the coarse one, so that they are unrelated.
    const FINE_NOISE_OFFSET: IVec2 = ivec2(7919, 104_729);

    let block_size = IVec2::splat(COARSE_NOISE_CELLS);
    let blocks = NEIGHBOURS.map(|offset| hash_2d((vertex + offset).div_euclid(block_size)));
    let coarse = blocks.iter().sum::<f32>() / blocks.len() as f32;
    // Squaring the coarse noise makes valleys wide and high peaks rare.
    coarse * coarse * COARSE_NOISE_WEIGHT + hash_2d(vertex + FINE_NOISE_OFFSET) * FINE_NOISE_WEIGHT
}

/// Returns a random number from 0 to 1, which is always the same for the same point.
fn hash_2d(point: IVec2) -> f32 {
    /// A large odd number, which keeps the keys of different rows apart.
    const ROW_STRIDE: u32 = 0x0001_3d4f;
    hash01((point.y as u32).wrapping_mul(ROW_STRIDE).wrapping_add(point.x as u32))
}
