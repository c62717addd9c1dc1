//! Names the pieces that terrain is drawn in.

use crate::content::format::TerrainShape;

/// One short piece of terrain. It runs from z = 0 to z = -[`Self::LENGTH`], and if its shape stands
/// beside the track, it is on the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TerrainSegment {
    pub shape: TerrainShape,
    pub gap: f32,
    pub height: f32,
    pub roughness: f32,
    /// Which piece of the repeating surface this is. Each joins the next, and the last the first.
    pub variant: u32,
    pub part: TerrainPart,
    /// Whether a tunnel's outer wall is left off, so that a camera outside it can see in.
    pub is_cutaway: bool,
}

impl TerrainSegment {
    /// This is a power of two, so that scaling a segment puts its far end exactly where it belongs.
    pub const LENGTH: f32 = 32.0;
    pub const VARIANT_COUNT: u32 = 8;
}

/// Where a segment lies in its stretch of terrain. The first and the last are closed off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TerrainPart {
    First,
    Middle,
    Last,
}
