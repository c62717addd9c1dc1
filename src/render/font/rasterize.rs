//! Draws one character of a typeface as a bitmap, at the size that the atlas uses.

use ab_glyph::{Font, FontRef, ScaleFont};
use glam::{Vec2, vec2};

use super::TEXELS_PER_EM;

/// A system's font could have a glyph of any size. One larger than this many ems is left blank.
const MAX_GLYPH_EMS: f32 = 8.0;

/// Lengths are in texels, and y points down.
#[derive(Default)]
pub struct GlyphBitmap {
    pub width: usize,
    pub height: usize,
    /// How much of each texel the glyph covers, row by row from the top.
    pub coverage: Vec<u8>,
    /// Where the bitmap is, from the glyph's origin on the baseline.
    pub top_left: Vec2,
    /// The distance from this glyph's origin to the next one's.
    pub advance: f32,
}

/// Returns `None` if the typeface has no glyph for `character`.
pub fn rasterize(typeface: &FontRef<'_>, character: char) -> Option<GlyphBitmap> {
    // ab_glyph's scale is the height of a line, and not that of an em.
    let scaled =
        typeface.as_scaled(TEXELS_PER_EM * typeface.height_unscaled() / typeface.units_per_em()?);
    let glyph = Some(scaled.scaled_glyph(character)).filter(|glyph| glyph.id.0 != 0)?;
    let mut bitmap = GlyphBitmap { advance: scaled.h_advance(glyph.id), ..GlyphBitmap::default() };
    // A space has no outline, and nor does a coloured emoji.
    let Some(outline) = scaled.outline_glyph(glyph) else {
        return (character.is_whitespace() || bitmap.advance == 0.0).then_some(bitmap);
    };

    let bounds = outline.px_bounds();
    if bounds.width().max(bounds.height()) <= MAX_GLYPH_EMS * TEXELS_PER_EM {
        bitmap.top_left = vec2(bounds.min.x, bounds.min.y);
        (bitmap.width, bitmap.height) = (bounds.width() as usize, bounds.height() as usize);
        bitmap.coverage = vec![0; bitmap.width * bitmap.height];
        outline.draw(|x, y, coverage| {
            bitmap.coverage[y as usize * bitmap.width + x as usize] =
                (coverage * 255.0).round() as u8;
        });
    }
    Some(bitmap)
}
