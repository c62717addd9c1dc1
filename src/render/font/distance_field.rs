//! Turns an anti-aliased picture of a glyph into a signed distance field.
//!
//! Every image here is a square of `side` by `side` texels, stored row by row.

/// How far the field reaches on each side of the glyph's edge. It is 1 this far inside the glyph,
/// and 0 this far outside.
pub const SPREAD_TEXELS: usize = 8;
/// The distance over which the field goes all the way from 0 to 1.
pub const FIELD_RANGE_TEXELS: f32 = 2.0 * SPREAD_TEXELS as f32;
/// The value of the field exactly on the glyph's edge.
pub const EDGE_VALUE: f32 = 0.5;

/// Returns the field for an image that says how much of each texel the glyph covers, from 0 to 1.
pub fn from_coverage(coverage: &[f32], side: usize) -> Vec<f32> {
    let background: Vec<f32> = coverage.iter().map(|covered| 1.0 - covered).collect();
    let squared_to_glyph = squared_distances_to_shape(coverage, side);
    let squared_to_background = squared_distances_to_shape(&background, side);

    let field_value = |index: usize| {
        let depth_inside = squared_to_background[index].sqrt() - squared_to_glyph[index].sqrt();
        (EDGE_VALUE + depth_inside / FIELD_RANGE_TEXELS).clamp(0.0, 1.0)
    };
    (0..coverage.len()).map(field_value).collect()
}

/// Returns the squared distance from each texel to the shape that `coverage` shows.
fn squared_distances_to_shape(coverage: &[f32], side: usize) -> Vec<f32> {
    // As in Mapbox's TinySDF, a texel's coverage says how far its centre is from the shape's edge,
    // which places the edge more finely than whole texels could.
    let initial_distance = |&covered: &f32| {
        if covered == 0.0 { f32::MAX } else { (0.5 - covered).max(0.0).powi(2) }
    };
    let initial: Vec<f32> = coverage.iter().map(initial_distance).collect();
    // A squared distance is the sum of an x part and a y part, so the axes can be done in turn.
    let along_x = spread_along_rows_and_transpose(&initial, side);
    spread_along_rows_and_transpose(&along_x, side)
}

/// Gives each texel the least squared distance that it can reach through a nearby texel of its row.
/// The result is transposed, so a second call does the columns and turns the image back.
fn spread_along_rows_and_transpose(squared_distances: &[f32], side: usize) -> Vec<f32> {
    let mut transposed = Vec::with_capacity(squared_distances.len());
    for column in 0..side {
        let nearby = column.saturating_sub(SPREAD_TEXELS)..(column + SPREAD_TEXELS + 1).min(side);
        for row in squared_distances.chunks(side) {
            let through = |other: usize| row[other] + other.abs_diff(column).pow(2) as f32;
            transposed.push(nearby.clone().map(through).fold(f32::MAX, f32::min));
        }
    }
    transposed
}
