//! Stretches flat-shaded facets between cross-sections.

use glam::Vec3;

use crate::content::format::PaletteShade;
use crate::render::mesh::submesh::{FresnelWeight, Submesh};
use crate::render::mesh_batch::fraction_to_byte;

/// One corner of a cross-section. Seen from behind the ship, the surface faces the left of a line
/// that runs through the corners in order.
#[derive(Clone, Copy)]
pub struct LoftPoint {
    pub position: Vec3,
    /// The baked light at the corner, from 0 to 1.
    pub light: f32,
    /// The colour of the surface from this corner to the next.
    pub shade: PaletteShade,
}

impl LoftPoint {
    pub fn new(position: Vec3, light: f32, shade: PaletteShade) -> Self {
        Self { position, light, shade }
    }
}

/// Collects facets into one submesh for each shade.
#[derive(Default)]
pub struct Loft {
    submeshes: Vec<Submesh>,
}

impl Loft {
    /// Joins each of `rows` to the next. They run from near to far, or the surface is inside out.
    pub fn add_rows(&mut self, rows: impl Iterator<Item = Vec<LoftPoint>>) {
        let rows: Vec<_> = rows.collect();
        for (index, pair) in rows.windows(2).enumerate() {
            self.add_band(&pair[0], &pair[1], index);
        }
    }

    /// Joins two cross-sections, in the shades of the first. Each quad is split into triangles, by
    /// diagonals that alternate with `band_index` and so make a pattern of diamonds.
    pub fn add_band(&mut self, near: &[LoftPoint], far: &[LoftPoint], band_index: usize) {
        for (index, (near, far)) in near.windows(2).zip(far.windows(2)).enumerate() {
            let [a, b, c, d] = [near[0], near[1], far[1], far[0]];
            let is_even = (index + band_index).is_multiple_of(2);
            for corners in if is_even { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] } {
                self.add_triangle(corners, a.shade);
            }
        }
    }

    fn add_triangle(&mut self, corners: [LoftPoint; 3], shade: PaletteShade) {
        /// The game's lighting hardly depends on a surface's direction, so facets are also darkened
        /// by up to this much as they turn away from the approaching ship, to tell them apart.
        const BAKED_CONTRAST: f32 = 0.6;
        /// Most facets run almost along the track, so this is long enough to show a slight tilt.
        const TOWARDS_BAKED_LIGHT: Vec3 = Vec3::new(0.0, 0.1, 1.6);

        let positions @ [a, b, c] = corners.map(|corner| corner.position);
        // A cross-section that closes an end is squashed flat, which leaves some facets no area.
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { return };
        let facing = (0.5 + normal.dot(TOWARDS_BAKED_LIGHT)).clamp(0.0, 1.0);
        let facet_light = 1.0 - BAKED_CONTRAST * (1.0 - facing);

        let submesh = self.submesh_for(shade);
        let first_new = submesh.facets.len();
        submesh.add_polygon(&positions, normal, FresnelWeight::Low, false);
        for facet in &mut submesh.facets[first_new..] {
            for (vertex, corner) in facet.vertices.iter_mut().zip(corners) {
                vertex.ambient_occlusion = fraction_to_byte(corner.light * facet_light);
            }
        }
    }

    fn submesh_for(&mut self, shade: PaletteShade) -> &mut Submesh {
        let existing = self.submeshes.iter().position(|submesh| submesh.shade == shade);
        let index = existing.unwrap_or_else(|| {
            self.submeshes.push(Submesh { shade, ..Submesh::default() });
            self.submeshes.len() - 1
        });
        &mut self.submeshes[index]
    }

    pub fn into_submeshes(self) -> Vec<Submesh> {
        self.submeshes
    }
}
