//! Has the browser draw a character with the system's fonts, which a page cannot read itself.

use glam::vec2;

use super::TEXELS_PER_EM;
use super::rasterize::GlyphBitmap;
use crate::platform::page;

#[derive(Default)]
pub struct SystemFonts {}

impl SystemFonts {
    pub(super) fn rasterize(&mut self, character: char) -> Option<GlyphBitmap> {
        let bytes = page::glyph(character, TEXELS_PER_EM);
        let (header, coverage) = bytes.split_at_checked(5 * size_of::<f32>())?;
        let header: [[u8; 4]; 5] = header.as_chunks().0.try_into().ok()?;
        let [width, height, left, top, advance] = header.map(f32::from_le_bytes);
        let (width, height) = (width as usize, height as usize);
        let top_left = vec2(left, top);
        Some(GlyphBitmap { width, height, coverage: coverage.to_vec(), top_left, advance })
    }

    pub fn new_file_with(&mut self, _: char) -> Option<(Vec<u8>, u32)> {
        None
    }
}
