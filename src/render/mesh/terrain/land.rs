//! The cross-sections of cliffs, hills and mesas. Each is a closed outline, because a bend or a
//! camera move can show land from any side.

use glam::vec3;

use super::Row;
use super::loft::LoftPoint;
use crate::content::format::PaletteShade::{self, Body, Dark, Glow, Light, Trim};
use crate::view::scene::TerrainSegment;
use crate::view::smoothstep;

/// The top of a mesa lies at this height, just under the ribbon and the ground.
const MESA_TOP: f32 = -0.35;
/// How far cliffs reach below the floor.
const CLIFF_DEPTH: f32 = 120.0;
/// The distance from the foot of a cliff's face to the line along its middle.
const CLIFF_HALF_WIDTH: f32 = 34.0;

/// One corner of a slope, in this order: how far it is set back from the slope's foot; its
/// height, as a fraction of the rock's; the layer of rock that it belongs to, all of whose corners
/// move together; its baked light; and the colour from there to the next corner.
type Stratum = (f32, f32, u32, f32, PaletteShade);

/// A cliff, up its face, over its top and down its back. A negative height is a fraction of
/// [`CLIFF_DEPTH`].
const CLIFF_STRATA: [Stratum; 22] = [
    (0.0, -1.0, 0, 0.3, Body),
    (3.0, -0.55, 1, 0.6, Dark),
    (0.0, -0.3, 2, 0.5, Light),
    (2.0, -0.13, 3, 0.8, Glow),
    (2.0, -0.126, 3, 0.8, Body),
    (0.0, -0.003, 4, 0.45, Body),
    (3.5, 0.18, 5, 1.0, Glow),
    (3.5, 0.189, 5, 1.0, Light),
    (5.5, 0.42, 6, 0.55, Dark),
    (3.5, 0.44, 6, 0.8, Body),
    (7.5, 0.58, 7, 1.0, Glow),
    (7.5, 0.587, 7, 1.0, Trim),
    (10.0, 0.86, 8, 0.5, Dark),
    (8.0, 0.88, 8, 0.9, Body),
    (10.0, 1.0, 9, 1.0, Light),
    (48.0, 1.0, 9, 0.8, Body),
    (53.0, 0.587, 7, 1.0, Glow),
    (53.0, 0.58, 7, 1.0, Light),
    (57.0, 0.189, 5, 0.6, Glow),
    (57.0, 0.18, 5, 0.6, Body),
    (62.0, -0.3, 2, 0.7, Body),
    (68.0, -1.0, 0, 0.3, Dark),
];

/// One side of a mesa, from the bottom up. Its heights are fractions of the mesa's depth.
const MESA_STRATA: [Stratum; 11] = [
    (-34.0, -1.0, 0, 0.4, Body),
    (-16.0, -0.62, 1, 0.8, Light),
    (-12.0, -0.4, 2, 1.0, Glow),
    (-12.0, -0.396, 2, 1.0, Body),
    (-6.0, -0.25, 3, 0.5, Dark),
    (-9.0, -0.24, 3, 0.9, Trim),
    (-5.0, -0.12, 4, 1.0, Glow),
    (-5.0, -0.117, 4, 1.0, Light),
    (-1.0, -0.04, 5, 0.5, Dark),
    (-3.0, -0.03, 5, 0.9, Body),
    (-0.5, -0.002, 6, 1.0, Glow),
];

/// Half of a mesa's top, as fractions of the way from its middle to its edge. Its glowing lines
/// echo the edge, and show how fast the land goes by.
const MESA_TOP_COLUMNS: [(f32, PaletteShade); 7] = [
    (1.0, Glow),
    (0.975, Trim),
    (0.66, Glow),
    (0.648, Light),
    (0.38, Glow),
    (0.374, Light),
    (0.15, Light),
];
/// The top is mottled, from this much light up to full.
const MESA_MIN_LIGHT: f32 = 0.55;

/// Hills, from their near edge outwards. Each pair that glows is a contour line along the track.
const HILL_STRATA: [Stratum; 11] = [
    (0.0, 0.0, 0, 1.0, Glow),
    (0.3, 0.012, 0, 0.5, Light),
    (7.0, 0.14, 1, 0.6, Light),
    (15.0, 0.42, 2, 1.0, Glow),
    (15.1, 0.438, 2, 1.0, Light),
    (26.0, 0.58, 3, 0.5, Light),
    (37.0, 0.92, 4, 1.0, Glow),
    (37.1, 0.945, 4, 1.0, Trim),
    (56.0, 1.0, 5, 0.6, Light),
    (78.0, 0.6, 6, 0.8, Light),
    (98.0, 0.0, 7, 0.5, Body),
];

// These noise channels are clear of those that layers use.
const BUTTRESS_CHANNEL: u32 = 32;
const SKYLINE_CHANNEL: u32 = 33;
const SECOND_OCTAVE: u32 = 64;

pub fn cliff_section(segment: &TerrainSegment, row: Row) -> Vec<LoftPoint> {
    /// At full roughness, the skyline dips by up to this fraction of the height.
    const MAX_SKYLINE_DIP: f32 = 0.8;
    /// A cliff keeps this fraction of its height at its very end.
    const END_HEIGHT: f32 = 0.25;

    let width = rounded_end(row);
    let dip = MAX_SKYLINE_DIP * segment.roughness * row.noise(SKYLINE_CHANNEL, 4);
    let top = segment.height * (END_HEIGHT + (1.0 - END_HEIGHT) * width);
    closed(CLIFF_STRATA.iter().map(|&(setback, level, layer, light, shade)| {
        let from_middle = setback + erosion(segment, row, layer, 0) - CLIFF_HALF_WIDTH;
        let x = segment.gap + CLIFF_HALF_WIDTH + from_middle * width;
        // The dip fades out towards the floor, so the lower strata stay almost level.
        let y = level * if level < 0.0 { CLIFF_DEPTH } else { top * (1.0 - dip * level / 2.0) };
        LoftPoint::new(vec3(x, y, row.z), light, shade)
    }))
}

pub fn mesa_section(segment: &TerrainSegment, row: Row) -> Vec<LoftPoint> {
    /// The two sides take their noise from channels that are this far apart.
    const RIGHT_CHANNELS: u32 = 16;

    let left = mesa_half(segment, row, 0);
    let mut right = mesa_half(segment, row, RIGHT_CHANNELS);
    // The outline runs down the right side, so there each corner takes the shade of the one below.
    for index in (0..right.len()).rev() {
        right[index].position.x *= -1.0;
        right[index].shade = index.checked_sub(1).map_or(Dark, |below| right[below].shade);
    }
    let middle = LoftPoint::new(vec3(0.0, MESA_TOP, row.z), MESA_MIN_LIGHT, Light);
    closed(left.into_iter().chain([middle]).chain(right.into_iter().rev()))
}

/// Returns the left half of a mesa's outline, up its side and across its top.
fn mesa_half(segment: &TerrainSegment, row: Row, first_channel: u32) -> Vec<LoftPoint> {
    let x_at = |setback: f32, layer: u32| {
        (setback - segment.gap - erosion(segment, row, layer, first_channel)) * rounded_end(row)
    };
    let side = MESA_STRATA.iter().map(|&(setback, level, layer, light, shade)| {
        let y = MESA_TOP + level * segment.height;
        LoftPoint::new(vec3(x_at(setback, layer), y, row.z), light, shade)
    });
    let (_, _, top_layer, ..) = MESA_STRATA[MESA_STRATA.len() - 1];
    let edge_x = x_at(0.0, top_layer);
    let top = (SECOND_OCTAVE + first_channel..).zip(MESA_TOP_COLUMNS).map(|(channel, column)| {
        let (fraction, shade) = column;
        let light = MESA_MIN_LIGHT + (1.0 - MESA_MIN_LIGHT) * row.noise(channel, 2);
        LoftPoint::new(vec3(edge_x * fraction, MESA_TOP, row.z), light, shade)
    });
    side.chain(top).collect()
}

pub fn hill_section(segment: &TerrainSegment, row: Row) -> Vec<LoftPoint> {
    /// The hollows between hills keep this fraction of the height.
    const MIN_SWELL: f32 = 0.3;
    /// At full roughness, this fraction of a corner's height is random.
    const MAX_JAGGEDNESS: f32 = 0.6;
    /// At full roughness, the near edge wanders away from the track by up to this much.
    const MAX_WANDER: f32 = 10.0;
    const LAYERS_PER_HILL: u32 = 4;
    /// The edge is just clear of the ground, so that the two do not fight over its pixels.
    const SHORE_LEVEL: f32 = 0.05;
    /// In the air, hills are an island, whose underside comes to a ridge this far out and down.
    const KEEL: (f32, f32) = (45.0, 24.0);
    const KEEL_LIGHT: f32 = 0.45;

    let taper = smoothstep(0.0, 1.0, row.inset);
    let near_edge = segment.gap + MAX_WANDER * segment.roughness * row.noise(BUTTRESS_CHANNEL, 4);
    let surface = HILL_STRATA.iter().map(|&(setback, level, layer, light, shade)| {
        // Neighbouring layers share their swells, so that those form whole hills.
        let swell = smoothstep(0.1, 0.9, row.noise(layer / LAYERS_PER_HILL, 4));
        let jag = MAX_JAGGEDNESS * segment.roughness * row.noise(layer + SECOND_OCTAVE, 1);
        let rise = level * (MIN_SWELL + (1.0 - MIN_SWELL) * swell) * (1.0 - jag);
        let y = rise * segment.height * taper + SHORE_LEVEL;
        LoftPoint::new(vec3(near_edge + setback, y, row.z), light, shade)
    });
    let keel = vec3(near_edge + KEEL.0, SHORE_LEVEL - KEEL.1 * taper, row.z);
    closed(surface.chain([LoftPoint::new(keel, KEEL_LIGHT, Body)]))
}

/// Returns how far weathering has moved a layer of rock away from the track. It is never negative,
/// so the rock keeps to its `gap`.
fn erosion(segment: &TerrainSegment, row: Row, layer: u32, first_channel: u32) -> f32 {
    /// All layers move together by up to this much, which makes buttresses and bays.
    const MAX_BAY_DEPTH: f32 = 20.0;
    const MAX_LAYER_DEPTH: f32 = 5.0;

    let bay = row.noise(first_channel + BUTTRESS_CHANNEL, 2);
    let own = row.noise(first_channel + layer, 1);
    segment.roughness * (MAX_BAY_DEPTH * bay + MAX_LAYER_DEPTH * own)
}

/// Returns the fraction of its width that rock has at `row`. It follows a quarter of a circle down
/// to nothing at an end, so the strata wrap round the end and close it.
fn rounded_end(row: Row) -> f32 {
    (row.inset * (2.0 - row.inset)).sqrt()
}

fn closed(outline: impl Iterator<Item = LoftPoint>) -> Vec<LoftPoint> {
    let mut outline: Vec<_> = outline.collect();
    outline.push(outline[0]);
    outline
}
