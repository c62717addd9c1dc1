//! Builds a tunnel: an inner and an outer wall, ribs, and a mouth at each end that joins the walls.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};

use super::loft::{Loft, LoftPoint};
use super::{ROW_SPACING, Row};
use crate::content::CORRIDOR_HEIGHT;
use crate::content::format::PaletteShade::{self, Body, Dark, Glow, Light, Rim, Trim};
use crate::content::ride::tunnel_radii;
use crate::view::scene::{TerrainPart, TerrainSegment};

/// Every second corner of the tube carries a glowing line.
const CORNER_COUNT: u32 = 16;
const LINE_HALF_WIDTH: f32 = 0.19;
/// The tube is centred on the line that the track rolls about, so it stays put in a corkscrew.
const CENTER: Vec2 = vec2(0.0, CORRIDOR_HEIGHT as f32 / 2.0);
const WALL_THICKNESS: f32 = 3.0;
/// At full roughness, a corner between two lines is pushed outwards by up to this much.
const MAX_DENT: f32 = 5.0;
/// It is always pushed out by this much, which puts the lines on ridges where no facet hides them.
const MIN_DENT: f32 = 1.0;
/// The walls are darkest midway between the lines, so that the lines seem to light them.
const LIGHT_BETWEEN_LINES: f32 = 0.5;

/// Ribs are this many rows apart. Any closer, and they would flicker at speed.
const ROWS_PER_RIB: u32 = 8;
/// A rib's outline, as offsets outwards from the wall and along z. It starts inside the wall.
const RIB_OUTLINE: [(f32, f32, PaletteShade); 4] =
    [(1.5, 0.5, Dark), (-0.45, 0.5, Rim), (-0.7, 0.3, Dark), (1.5, -0.5, Dark)];

/// One ring of a mouth.
struct MouthRing {
    /// How far outside the inner wall the ring is.
    offset: f32,
    /// How much further out its corners are where the lines end, which makes a crown of points.
    spike: f32,
    /// How far the ring is from the very end of the tunnel.
    depth: f32,
    /// The colour of the surface from this ring to the next.
    shade: PaletteShade,
}

/// The rings of a mouth, from the inner wall round to the outer wall.
const MOUTH: [MouthRing; 7] = [
    MouthRing { offset: 0.3, spike: 0.0, depth: 3.0, shade: Glow },
    MouthRing { offset: 0.7, spike: 0.0, depth: 2.6, shade: Dark },
    MouthRing { offset: 2.6, spike: 0.0, depth: 0.8, shade: Light },
    MouthRing { offset: 5.0, spike: 2.5, depth: 0.0, shade: Glow },
    MouthRing { offset: 5.4, spike: 2.6, depth: 0.0, shade: Body },
    MouthRing { offset: 7.5, spike: 8.0, depth: 2.0, shade: Trim },
    MouthRing { offset: 8.0, spike: 8.5, depth: 3.5, shade: Body },
];

pub fn add_segment(loft: &mut Loft, segment: &TerrainSegment, rows: &[Row]) {
    let tube = Tube::new(segment);
    // The mouth takes the place of the band at the end.
    let rows = match segment.part {
        TerrainPart::First => &rows[1..],
        TerrainPart::Middle => rows,
        TerrainPart::Last => &rows[..rows.len() - 1],
    };
    loft.add_rows(rows.iter().map(|&row| tube.wall(row, 0.0)));
    if !segment.is_cutaway {
        loft.add_rows(rows.iter().rev().map(|&row| tube.wall(row, WALL_THICKNESS)));
    }
    match segment.part {
        TerrainPart::First => add_mouth(loft, &tube, rows[0], 1.0),
        TerrainPart::Last => add_mouth(loft, &tube, rows[rows.len() - 1], -1.0),
        TerrainPart::Middle => {
            let has_rib = |row: &&Row| row.number % ROWS_PER_RIB == ROWS_PER_RIB / 4;
            for &row in rows.iter().filter(has_rib) {
                let ring = |(offset, z, shade)| {
                    // A rib has no lines, so the short sides that carry them are left out.
                    let mut ring = tube.wall(Row { z: row.z + z, ..row }, offset);
                    ring.retain(|point| point.shade != Glow);
                    painted(ring, shade)
                };
                loft.add_rows(RIB_OUTLINE.into_iter().map(ring));
            }
        }
    }
}

/// Joins the two walls beyond `row`. The mouth opens towards +z if `facing` is 1, or -z if -1.
fn add_mouth(loft: &mut Loft, tube: &Tube, row: Row, facing: f32) {
    let mut rings = vec![tube.wall(row, 0.0)];
    rings.extend(MOUTH.iter().map(|ring| {
        let z = row.z + facing * (ROW_SPACING - ring.depth);
        painted(tube.ring(z, ring.offset + ring.spike, |_| ring.offset), ring.shade)
    }));
    rings.push(tube.wall(row, WALL_THICKNESS));

    for (index, pair) in rings.windows(2).enumerate() {
        if facing < 0.0 {
            loft.add_band(&pair[0], &pair[1], index);
        } else {
            // Swapping the rings turns the facets over, but the shades must be the inner ring's.
            let outer = pair[1].iter().zip(&pair[0]);
            let outer: Vec<_> =
                outer.map(|(point, inner)| LoftPoint { shade: inner.shade, ..*point }).collect();
            loft.add_band(&outer, &pair[0], index);
        }
    }
}

fn painted(ring: Vec<LoftPoint>, shade: PaletteShade) -> Vec<LoftPoint> {
    ring.into_iter().map(|point| LoftPoint { shade, light: 1.0, ..point }).collect()
}

/// The oval that a tunnel's rings are laid round.
struct Tube {
    radii: Vec2,
    roughness: f32,
}

impl Tube {
    fn new(segment: &TerrainSegment) -> Self {
        let cleared = tunnel_radii(segment.gap.into(), segment.height.into()).as_vec2();
        // The corners lie further out than the oval, so that the flat sides only touch it.
        Self { radii: cleared / (PI / CORNER_COUNT as f32).cos(), roughness: segment.roughness }
    }

    /// Returns the cross-section of a wall that is `offset` outside the inner one. Its lines run
    /// straight, and only the corners between them are rough.
    fn wall(&self, row: Row, offset: f32) -> Vec<LoftPoint> {
        let dent = |corner: u32| MIN_DENT + MAX_DENT * self.roughness * row.noise(corner, 1);
        self.ring(row.z, offset, |corner| offset + dent(corner))
    }

    /// Returns a closed, anticlockwise ring. The corners that carry lines are `line_offset` outside
    /// the oval, and `corner_offset` gives that distance for each of the others.
    fn ring(&self, z: f32, line_offset: f32, corner_offset: impl Fn(u32) -> f32) -> Vec<LoftPoint> {
        let mut ring = Vec::new();
        for corner in 0..CORNER_COUNT {
            let outwards = Vec2::from_angle(TAU * corner as f32 / CORNER_COUNT as f32);
            let at = |offset: f32| CENTER + outwards * (self.radii + offset);
            if corner.is_multiple_of(2) {
                let position = at(corner_offset(corner)).extend(z);
                ring.push(LoftPoint::new(position, LIGHT_BETWEEN_LINES, Light));
            } else {
                let across = outwards.perp() * LINE_HALF_WIDTH;
                ring.push(LoftPoint::new((at(line_offset) - across).extend(z), 1.0, Glow));
                ring.push(LoftPoint::new((at(line_offset) + across).extend(z), 1.0, Light));
            }
        }
        ring.push(ring[0]);
        ring
    }
}
