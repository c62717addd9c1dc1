//! A mesh of one shade and preset, and the two kinds of face that all meshes are made of.
//!
//! A face's rim is no geometry. Each corner carries its distances to four sides of the face, and the
//! shader rounds the surface away where the least of them is under the bevel's width.

use glam::{Vec3, Vec3A, Vec4};

use crate::content::format::PaletteShade;
use crate::render::vertex_packing::{EDGE_ONE, EDGE_STEPS_PER_DOUBLING};

/// A side that has no rim is this far from everything, in its facet's `room`.
const NO_SIDE: f32 = 2.0;
/// A facet that runs along the track is cut to this length, since it is lit and fogged at its corners.
const SEGMENT_LENGTH: f32 = 24.0;
const MAX_SEGMENTS: f32 = 128.0;

#[derive(Clone, Copy, Debug)]
pub struct FacetVertex {
    pub position: Vec3A,
    pub normal: Vec3A,
    /// As `lib/solid-vertex.glsl` reads them.
    pub edge_distances: [u8; 4],
    /// How far the wind moves it at full strength.
    pub sway: f32,
    /// Ambient occlusion: 255 is in the open.
    pub ambient_occlusion: u8,
}

/// A flat triangle or quad.
#[derive(Clone, Debug)]
pub struct Facet {
    /// Anticlockwise about `normal`.
    pub corners: Vec<FacetVertex>,
    pub normal: Vec3A,
    /// The widest bevel that it has room for.
    pub max_bevel: f32,
    pub fresnel_weight: FresnelWeight,
    /// Its corners' normals differ.
    pub is_curved: bool,
}

/// How much a face's own slant counts towards its rim.
#[derive(Clone, Copy, Debug)]
pub enum FresnelWeight {
    Low,
    /// A long wall is seen almost edge on, and would be all rim if its slant counted fully.
    Half,
    Full,
}

#[derive(Clone, Debug, Default)]
pub struct Submesh {
    pub shade: PaletteShade,
    pub preset: usize,
    pub facets: Vec<Facet>,
}

/// A corner to be: its place, its normal, and its distances to the sides, in its facet's `room`.
type Draft = (Vec3, Vec3, Vec4);

impl Submesh {
    /// A flat convex face, whose corners run anticlockwise about `normal`.
    pub fn add_polygon(
        &mut self,
        corners: &[Vec3],
        normal: Vec3,
        slant: FresnelWeight,
        has_rim: bool,
    ) {
        let count = corners.len();
        let corner = |index: usize| corners[index % count];
        let to_side = |side: usize, point: Vec3| {
            normal.cross(corner(side + 1) - corner(side)).normalize().dot(point - corner(side))
        };
        let middle = corners.iter().sum::<Vec3>() / count as f32;
        let room = (0..count).map(|side| to_side(side, middle)).fold(f32::MAX, f32::min) * 0.85;
        let mut add = |points: &[Vec3], first_side: usize| {
            let sides = |point| {
                Vec4::from([0, 1, 2, 3].map(|side| to_side(first_side + side, point))) / room
            };
            let draft = |point: &Vec3| {
                (*point, normal, if has_rim { sides(*point) } else { Vec4::splat(NO_SIDE) })
            };
            self.add(&points.iter().map(draft).collect::<Vec<_>>(), room, slant);
        };
        if count <= 4 {
            return add(corners, 0);
        }
        // Wedges of two sides each, which know the sides next to them too.
        for first in (0..count).step_by(2) {
            let outline = (first..=count.min(first + 2)).map(corner);
            add(&outline.chain([middle]).collect::<Vec<_>>(), first + count - 1);
        }
    }

    /// A band with a rim along both rails, from each rung to the next. A rung is its two ends and their normal.
    pub fn add_strip(&mut self, rungs: &[(Vec3, Vec3, Vec3)], slant: FresnelWeight) {
        let across = |width: f32, other: f32| Vec4::new(width, other, NO_SIDE, NO_SIDE);
        let (at_from, at_to) = (across(0.0, 1.0 / 0.45), across(1.0 / 0.45, 0.0));
        for pair in rungs.windows(2) {
            let ((from, to, normal), (next_from, next_to, next_normal)) = (pair[0], pair[1]);
            let mut corners = [
                (from, normal, at_from),
                (next_from, next_normal, at_from),
                (next_to, next_normal, at_to),
                (to, normal, at_to),
            ];
            if (next_to - from).cross(to - next_from).dot(normal) < 0.0 {
                corners.reverse();
            }
            self.add(&corners, from.distance(to) * 0.45, slant);
        }
    }

    /// Part of the sphere of radius 1.
    pub fn add_sphere_patch(&mut self, corners: [Vec3; 4]) {
        self.add(
            &corners.map(|point| (point, point, Vec4::splat(NO_SIDE))),
            1.0,
            FresnelWeight::Full,
        );
    }

    fn add(&mut self, drafts: &[Draft], room: f32, slant: FresnelWeight) {
        let point = |index: usize| drafts[index % drafts.len()].0;
        let Some(normal) = (point(2) - point(0)).cross(point(3) - point(1)).try_normalize() else {
            return;
        };
        let is_curved = drafts.iter().any(|draft| draft.1 != drafts[0].1);
        for drafts in cut_along_the_track(drafts) {
            let corners = drafts.into_iter().map(|(position, normal, sides)| FacetVertex {
                position: position.into(),
                normal: normal.into(),
                edge_distances: sides.to_array().map(side_byte),
                sway: 0.0,
                ambient_occlusion: 255,
            });
            self.facets.push(Facet {
                corners: corners.collect(),
                normal: normal.into(),
                max_bevel: room,
                fresnel_weight: slant,
                is_curved,
            });
        }
    }
}

/// Ten steps to each doubling, and 0 for a corner that is on the side.
fn side_byte(distance: f32) -> u8 {
    (libm::log2f(distance) * EDGE_STEPS_PER_DOUBLING + (EDGE_ONE + 0.5)) as u8
}

/// Only a quad with two equal sides along z is cut, so that its neighbours are cut at the same places.
fn cut_along_the_track(drafts: &[Draft]) -> Vec<Vec<Draft>> {
    let turned = |turn: usize| [0, 1, 2, 3].map(|index| drafts[(index + turn) % 4]);
    let runs_along = |[a, b, c, d]: &[Draft; 4]| {
        (b.0 - a.0).truncate() == glam::Vec2::ZERO && b.0 - a.0 == c.0 - d.0
    };
    let Some([a, b, c, d]) = (0..2).filter(|_| drafts.len() == 4).map(turned).find(runs_along)
    else {
        return vec![drafts.to_vec()];
    };
    let count = (a.0.distance(b.0) / SEGMENT_LENGTH).ceil().min(MAX_SEGMENTS) as u32;
    let between = |from: Draft, to: Draft, cut: u32| {
        let share = cut as f32 / count as f32;
        (from.0.lerp(to.0, share), from.1.lerp(to.1, share), from.2 * (1.0 - share) + to.2 * share)
    };
    let segment = |cut| {
        vec![between(a, b, cut), between(a, b, cut + 1), between(d, c, cut + 1), between(d, c, cut)]
    };
    (0..count).map(segment).collect()
}
