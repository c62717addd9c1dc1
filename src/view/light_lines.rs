//! Lines of light, of which beams, trails, tethers and markers are made.

use glam::{Vec2, Vec3};

use super::scene::{Glow, GlowShape, Scene};

/// Glows are sorted by their centres and bent only at their ends, so a line is cut into pieces that
/// cover no more than this much of the track.
const MAX_PIECE_DEPTH: f32 = 2.5;
const MAX_PIECES: f32 = 24.0;
/// Each layer is nearer to the camera by this fraction, so that it never z-fights with the last.
const LAYER_STEP: f32 = 0.012;

/// The look of a line of light.
#[derive(Clone, Copy)]
pub struct LightLine {
    color: Vec3,
    strength: f32,
    shape: GlowShape,
    layer: u32,
}

impl LightLine {
    pub fn new(color: Vec3, strength: f32) -> Self {
        Self { color, strength, shape: GlowShape::Line, layer: 0 }
    }

    pub fn with_shape(self, shape: GlowShape) -> Self {
        Self { shape, ..self }
    }

    /// Returns a line that is drawn over those of lower layers that have the same ends.
    pub fn on_layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }

    /// Adds the line between two points of track space, with half its width at each of them.
    pub fn add(self, scene: &mut Scene, [start, end]: [Vec3; 2], radii: [f32; 2]) {
        if self.strength <= 0.0 {
            return;
        }
        let count = ((end.z - start.z).abs() / MAX_PIECE_DEPTH).ceil().clamp(1.0, MAX_PIECES);
        let (eye, lift) = (scene.track_eye, self.layer as f32 * LAYER_STEP);
        scene.glows.extend((0..count as u32).map(|index| {
            let fractions = [index, index + 1].map(|cut| cut as f32 / count);
            let ends = fractions.map(|along| start.lerp(end, along).lerp(eye, lift));
            let radii = fractions.map(|along| radii[0] + (radii[1] - radii[0]) * along);
            Glow::tapered(ends, radii, self.color, self.strength).with_shape(self.shape)
        }));
    }
}

/// Adds an arrowhead across the track. `size` is half of its length and half of its width.
pub fn add_chevron(scene: &mut Scene, line: LightLine, center: Vec3, direction: Vec2, size: Vec2) {
    let tip = center + (direction * size.x).extend(0.0);
    for side in [-1.0, 1.0] {
        let barb = center + (direction.perp() * side * size.y - direction * size.x).extend(0.0);
        line.add(scene, [barb, tip], [size.y * 0.15, size.y * 0.3]);
    }
}
