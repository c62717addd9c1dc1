//! Generates the sprite atlas, which is one row of square cells with an icon in each.
//!
//! Each team's shots have their own icon, so that a player can tell them apart without seeing
//! colour. The atlas has no colours of its own. Its channels say how to apply a palette:
//!
//! - Red is 1 in the icon's bright core, and 0 in the rest of it.
//! - Green is the distance to the icon, from which the shader draws an outline of any thickness.
//! - Alpha is how much of the texel the icon covers.

use glam::{Vec2, vec2};

use super::{FloatImage, Texel};
use crate::view::scene::SpriteIcon;

/// The icons from left to right, which is the order in which the enum declares them.
const ICONS: [SpriteIcon; 4] =
    [SpriteIcon::Orb, SpriteIcon::Star, SpriteIcon::Cross, SpriteIcon::LockOn];
/// The width and height of one cell.
pub const CELL_TEXELS: usize = 64;
/// The length in the atlas of a sprite's radius. The rest of the cell is room for the outline.
pub const RADIUS_TEXELS: f32 = 22.0;
/// How far the largest icon, the star, reaches from its centre along each axis, in radii.
pub const MAX_ICON_EXTENT: f32 = 1.08;
/// The distance from an icon at which the green channel reaches 1. No outline can be thicker.
pub const OUTLINE_RANGE_TEXELS: f32 = 10.0;

/// Returns the texture coordinates of the point at `offset_texels` from the centre of an icon.
pub fn uv(icon: SpriteIcon, offset_texels: Vec2) -> Vec2 {
    let center_in_cells = vec2(f32::from(icon as u8) + 0.5, 0.5);
    let atlas_size_in_cells = vec2(ICONS.len() as f32, 1.0);
    (center_in_cells + offset_texels / CELL_TEXELS as f32) / atlas_size_in_cells
}

pub(super) fn generate() -> FloatImage {
    let mut image = FloatImage::from_fn(ICONS.len() * CELL_TEXELS, CELL_TEXELS, |x, y| {
        let texel_center = vec2((x % CELL_TEXELS) as f32, y as f32) + 0.5;
        let point = (texel_center - CELL_TEXELS as f32 / 2.0) / RADIUS_TEXELS;
        icon_texel(ICONS[x / CELL_TEXELS], point)
    });
    write_outline_distances(&mut image);
    image
}

/// Returns the red and alpha of `icon` at `point`, which is in radii from the icon's centre.
fn icon_texel(icon: SpriteIcon, point: Vec2) -> Texel {
    // Every icon has the symmetry of a square, so only these two coordinates matter. `along` runs
    // out along the nearest axis, and `across` is the distance from that axis.
    let along = point.abs().max_element();
    let across = point.abs().min_element();

    // Each of these returns roughly how far inside a shape the point is, in radii. The result is
    // negative outside the shape.
    let disc = |radius: f32| radius - point.length();
    let ring = |radius: f32, half_width: f32| half_width - (point.length() - radius).abs();
    let cross = |arm_length: f32, half_width: f32| (arm_length - along).min(half_width - across);
    let star = |arm_length: f32| {
        /// An arm is this many times as long as half the width of its base.
        const ARM_SLENDERNESS: f32 = 1.5;
        /// This is about 1 / √(1 + 1.5²), which turns the edge's equation into a distance.
        const EDGE_NORMALIZATION: f32 = 0.55;
        (arm_length - along - across * ARM_SLENDERNESS) * EDGE_NORMALIZATION
    };
    let corner_brackets = || {
        const HALF_SIDE: f32 = 0.95;
        const HALF_LINE_WIDTH: f32 = 0.045;
        /// Each side of the square is open for this far on either side of its middle.
        const HALF_GAP: f32 = 0.6;
        (HALF_LINE_WIDTH - (along - HALF_SIDE).abs()).min(across - HALF_GAP)
    };

    let (depth_in_icon, depth_in_core) = match icon {
        SpriteIcon::Orb => (disc(1.0), ring(0.5, 0.13)),
        SpriteIcon::Star => (star(MAX_ICON_EXTENT), star(0.62)),
        SpriteIcon::Cross => (cross(1.0, 0.36), cross(0.75, 0.11)),
        // The brackets are too thin for two colours, so all of the cell counts as their core.
        SpriteIcon::LockOn => (corner_brackets(), f32::INFINITY),
    };
    // Coverage goes from 0 to 1 over one texel, which anti-aliases the edge.
    let coverage = |depth: f32| (depth * RADIUS_TEXELS + 0.5).clamp(0.0, 1.0);
    [coverage(depth_in_core), 0.0, 0.0, coverage(depth_in_icon)]
}

/// Sets green to the distance to the nearest icon, as a fraction of [`OUTLINE_RANGE_TEXELS`].
fn write_outline_distances(image: &mut FloatImage) {
    let FloatImage { width, height, ref mut texels } = *image;
    for [_, green, _, alpha] in texels.iter_mut() {
        *green = if *alpha > 0.0 { 0.0 } else { 1.0 };
    }

    let range = OUTLINE_RANGE_TEXELS as usize;
    let nearby =
        |center: usize, end: usize| center.saturating_sub(range)..end.min(center + range + 1);
    for edge_y in 0..height {
        for edge_x in 0..width {
            // The nearest point of an icon is always on its edge, where texels are partly covered.
            let [.., coverage] = texels[edge_y * width + edge_x];
            if coverage == 0.0 || coverage == 1.0 {
                continue;
            }
            for y in nearby(edge_y, height) {
                for x in nearby(edge_x, width) {
                    let offset = vec2(x as f32 - edge_x as f32, y as f32 - edge_y as f32);
                    // The edge passes through the centre of a texel that is half covered.
                    let distance = (offset.length() + 0.5 - coverage).max(0.0);
                    let [_, green, ..] = &mut texels[y * width + x];
                    *green = green.min(distance / OUTLINE_RANGE_TEXELS);
                }
            }
        }
    }
}
