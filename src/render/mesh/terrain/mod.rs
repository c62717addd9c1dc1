//! Builds the meshes of terrain segments.
//!
//! Each shape is a *loft*: a cross-section is worked out at each of a few rows along the track, and
//! facets are stretched between neighbouring rows. A cross-section depends only on the row's place
//! in the repeating surface, so two segments agree exactly on the row that they share.

mod land;
mod loft;
#[cfg(test)]
mod tests;
mod tunnel;

use super::Submesh;
use crate::content::format::TerrainShape;
use crate::view::hash01;
use crate::view::scene::{TerrainPart, TerrainSegment};
use loft::{Loft, LoftPoint};

/// A segment is cut into this many bands, which are short enough to follow a bend.
const BANDS_PER_SEGMENT: u32 = 4;
const ROW_SPACING: f32 = TerrainSegment::LENGTH / BANDS_PER_SEGMENT as f32;
/// The surface repeats after this many rows.
const ROWS_PER_PERIOD: u32 = BANDS_PER_SEGMENT * TerrainSegment::VARIANT_COUNT;

pub fn build_submeshes(segment: &TerrainSegment) -> Vec<Submesh> {
    let rows: Vec<Row> = (0..=BANDS_PER_SEGMENT).map(|index| Row::new(segment, index)).collect();
    let mut loft = Loft::default();
    let mut add_land = |cross_section: fn(&TerrainSegment, Row) -> Vec<LoftPoint>| {
        loft.add_rows(rows.iter().map(|&row| cross_section(segment, row)));
    };
    match segment.shape {
        TerrainShape::Cliffs => add_land(land::cliff_section),
        TerrainShape::Hills => add_land(land::hill_section),
        TerrainShape::Mesa => add_land(land::mesa_section),
        TerrainShape::Tunnel => tunnel::add_segment(&mut loft, segment, &rows),
    }
    loft.into_submeshes()
}

/// The place of one cross-section.
#[derive(Clone, Copy)]
struct Row {
    z: f32,
    /// The row's number within the repeating surface.
    number: u32,
    /// Rises from 0 at an end of the terrain to 1 at a segment's length from it.
    inset: f32,
}

impl Row {
    fn new(segment: &TerrainSegment, index: u32) -> Self {
        let along = index as f32 / BANDS_PER_SEGMENT as f32;
        Self {
            z: -ROW_SPACING * index as f32,
            number: (segment.variant * BANDS_PER_SEGMENT + index) % ROWS_PER_PERIOD,
            inset: match segment.part {
                TerrainPart::First => along,
                TerrainPart::Middle => 1.0,
                TerrainPart::Last => 1.0 - along,
            },
        }
    }

    /// Returns noise from 0 to 1 that takes a new random value every `wavelength` rows, and runs
    /// straight between them. The wavelength must divide [`ROWS_PER_PERIOD`]. Each `channel` is
    /// independent of the others.
    fn noise(self, channel: u32, wavelength: u32) -> f32 {
        let knot = self.number - self.number % wavelength;
        let value_at = |row: u32| {
            hash01(
                (channel * ROWS_PER_PERIOD + wavelength) * ROWS_PER_PERIOD + row % ROWS_PER_PERIOD,
            )
        };
        let t = (self.number - knot) as f32 / wavelength as f32;
        value_at(knot) * (1.0 - t) + value_at(knot + wavelength) * t
    }
}
