//! A mesh of one shade and preset, and the two kinds of face that all meshes are made of.
//!
//! A bevelled face has a second row of vertices just inside its border. `edge` falls from 255 to 0
//! between the two, which the shader reads as the surface rounding away. The inner row is moved as
//! it is drawn, so that the bevel is never thinner than a few pixels.

use glam::{Vec3, Vec3A};

use crate::content::format::Shade;

#[derive(Clone, Copy, Debug)]
pub struct PieceVertex {
    pub position: Vec3A,
    pub normal: Vec3A,
    /// Where it moves for each unit of bevel, and the most bevel that its face has room for.
    pub inwards: Vec3A,
    pub room: f32,
    /// How far the wind moves it at full strength.
    pub give: f32,
    pub edge: u8,
    /// Ambient occlusion: 255 is in the open.
    pub openness: u8,
    /// How much the face's own slant counts towards its rim.
    pub roundness: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub shade: Shade,
    pub preset: usize,
    pub vertices: Vec<PieceVertex>,
    pub indices: Vec<u16>,
}

/// How faces are made.
#[derive(Clone, Copy)]
pub struct Style {
    pub bevelled: bool,
    pub roundness: u8,
}

impl Piece {
    fn push(&mut self, position: Vec3, normal: Vec3, style: Style, inset: Option<(Vec3, f32)>) {
        let (inwards, room) = inset.unwrap_or_default();
        self.vertices.push(PieceVertex {
            position: position.into(),
            normal: normal.into(),
            inwards: inwards.into(),
            room,
            give: 0.0,
            edge: if style.bevelled && inset.is_none() { 255 } else { 0 },
            openness: 255,
            roundness: style.roundness,
        });
    }

    /// A flat convex face, whose corners run anticlockwise about `normal`.
    pub fn add_polygon(&mut self, corners: &[Vec3], normal: Vec3, style: Style) {
        let (count, mut first) = (corners.len(), self.vertices.len());
        corners.iter().for_each(|corner| self.push(*corner, normal, style, None));
        if style.bevelled {
            let side = |index: usize| corners[(index + 1) % count] - corners[index % count];
            let mitre = |index: usize| {
                let [before, after] = [index + count - 1, index].map(|index| normal.cross(side(index)).normalize());
                (before + after) / (1.0 + before.dot(after)).max(0.001)
            };
            // The bevel at which the first side would shrink to nothing.
            let collapse = |index| side(index).length_squared() / (mitre(index) - mitre(index + 1)).dot(side(index));
            let room = (0..count).map(|index| collapse(index).abs()).fold(f32::MAX, f32::min) * 0.85;
            for (index, corner) in corners.iter().enumerate() {
                self.push(*corner, normal, style, Some((mitre(index), room)));
                let (this, next) = (first + index, first + (index + 1) % count);
                self.add_quad([this, next, next + count, this + count]);
            }
            first += count;
        }
        self.indices.extend(
            (1..count - 1).flat_map(|index| [first, first + index, first + index + 1]).map(|index| index as u16),
        );
    }

    /// A band, from each of its rungs to the next. A rung is its two ends and their normal.
    pub fn add_strip(&mut self, rungs: &[(Vec3, Vec3, Vec3)], style: Style) {
        let (first, rows) = (self.vertices.len(), if style.bevelled { 4 } else { 2 });
        for &(from, to, normal) in rungs {
            self.push(from, normal, style, None);
            if style.bevelled {
                let (across, room) = ((to - from).normalize_or_zero(), from.distance(to) * 0.45);
                self.push(from, normal, style, Some((across, room)));
                self.push(to, normal, style, Some((-across, room)));
            }
            self.push(to, normal, style, None);
        }
        for (index, pair) in rungs.windows(2).enumerate() {
            let ((from, to, normal), (next_from, next_to, _)) = (pair[0], pair[1]);
            let faces_out = (next_to - from).cross(to - next_from).dot(normal) >= 0.0;
            for corner in (0..rows - 1).map(|row| first + index * rows + row) {
                let [along, across] = if faces_out { [rows, 1] } else { [1, rows] };
                self.add_quad([corner, corner + along, corner + rows + 1, corner + across]);
            }
        }
    }

    pub fn add_quad(&mut self, corners: [usize; 4]) {
        self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| corners[corner] as u16));
    }

    /// A vertex of a smooth surface with no edges.
    pub fn add_smooth(&mut self, position: Vec3, normal: Vec3) {
        self.push(position, normal, Style { bevelled: false, roundness: 255 }, None);
    }
}
