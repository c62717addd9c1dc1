//! The things in a scene that are drawn as flat quads: glows, sprites and particles.

use glam::{Vec2, Vec3};

/// A flat patch of soft light, which is added to whatever is behind it.
#[derive(Clone, Copy, Debug)]
pub struct Glow {
    pub center: Vec3,
    pub quad: GlowQuad,
    pub shape: GlowShape,
    pub color: Vec3,
    /// The brightness, from 0 to 1.
    pub strength: f32,
}

/// The size and the orientation of a glow.
#[derive(Clone, Copy, Debug)]
pub enum GlowQuad {
    /// A square that faces the camera.
    Billboard { radius: f32 },
    /// A strip that runs from `center - half_axis` to `center + half_axis`, and turns about that
    /// line to face the camera. `radii` are half its width at each end.
    Streak { half_axis: Vec3, radii: [f32; 2] },
    /// A quad that lies in the track, with its corners at `center ± axes[0] ± axes[1]`.
    Flat { axes: [Vec3; 2] },
}

/// How a glow's light is spread over its quad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GlowShape {
    /// The light is brightest at the centre, and fades towards the edge.
    Disc,
    /// The light is brightest on a circle, and fades over `band_width` on each side of it. The
    /// width is a fraction of the glow's radius.
    Ring { band_width: f32 },
    /// The light is constant along the first axis, and fades only along the second.
    Line,
    /// The light is like a line's, but fills most of its width, and has a clear edge.
    Beam,
    /// The light is a disc that is broken up by a texture, which scrolls along the first axis.
    Flame,
}

impl Glow {
    /// Returns a disc that faces the camera.
    pub fn disc(center: Vec3, radius: f32, color: Vec3, strength: f32) -> Self {
        Self {
            center,
            quad: GlowQuad::Billboard { radius },
            shape: GlowShape::Disc,
            color,
            strength,
        }
    }

    /// Returns a ring that faces the camera. See [`GlowShape::Ring`] for `band_width`.
    pub fn ring(center: Vec3, radius: f32, band_width: f32, color: Vec3, strength: f32) -> Self {
        Self::disc(center, radius, color, strength).with_shape(GlowShape::Ring { band_width })
    }

    /// Returns a disc that is stretched between two points. `radius` is half its width.
    pub fn streak(ends: [Vec3; 2], radius: f32, color: Vec3, strength: f32) -> Self {
        Self::tapered(ends, [radius; 2], color, strength)
    }

    /// Returns a streak that has a different radius at each end.
    pub fn tapered([start, end]: [Vec3; 2], radii: [f32; 2], color: Vec3, strength: f32) -> Self {
        let quad = GlowQuad::Streak { half_axis: (end - start) / 2.0, radii };
        Self { center: (start + end) / 2.0, quad, shape: GlowShape::Disc, color, strength }
    }

    /// Returns a disc that is stretched along two axes of track space.
    pub fn flat(center: Vec3, axes: [Vec3; 2], color: Vec3, strength: f32) -> Self {
        Self { center, quad: GlowQuad::Flat { axes }, shape: GlowShape::Disc, color, strength }
    }

    /// Returns an ellipse on the floor below `center`. Its `radii` are along x and z.
    pub fn ground_disc(center: Vec3, radii: Vec2, color: Vec3, strength: f32) -> Self {
        Self::flat(center.with_y(0.0), [Vec3::X * radii.x, Vec3::Z * radii.y], color, strength)
    }

    pub fn with_shape(self, shape: GlowShape) -> Self {
        Self { shape, ..self }
    }
}

/// The pictures that a sprite can show. The variants are in the order of the sprite atlas's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteIcon {
    Orb,
    Star,
    Cross,
    LockOn,
}

/// An outlined icon that faces the camera, such as an enemy's shot.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub icon: SpriteIcon,
    pub center: Vec3,
    pub radius: f32,
    /// The anticlockwise rotation on screen, in radians.
    pub angle: f32,
    /// The index of the palette that colours the sprite.
    pub palette: usize,
    pub opacity: f32,
    /// Multiplies the outline's thickness.
    pub outline_scale: f32,
}

/// A group of particles that were emitted at the same instant. The vertex shader works out where
/// each one is from its seed and its age, so particles have no state on the CPU.
#[derive(Clone, Copy, Debug)]
pub struct ParticleBurst {
    pub origin: Vec3,
    pub color: Vec3,
    pub count: u32,
    /// The random seed of the first particle. The others count up from it.
    pub seed: u32,
    /// The time since the particles were emitted, in seconds.
    pub age: f32,
    /// Multiplies the `spread` parameter of the `particles` effect.
    pub spread_scale: f32,
    /// Multiplies the `lifetime` parameter of the `particles` effect.
    pub lifetime_scale: f32,
    /// At 0 the particles fill a ball. At 1 they leave from the rim of a disc that faces the
    /// camera, so that none crosses whatever is in the middle.
    pub hollowness: f32,
}

impl ParticleBurst {
    /// A burst's seed is taken modulo this, because the shader loses precision on larger ones.
    pub const SEED_WRAP: u32 = 2048;
}
