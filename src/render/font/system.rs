//! Finds a character in the fonts that are installed on a desktop.

use std::sync::LazyLock;

use ab_glyph::FontRef;
use fontdb::{Database, FaceInfo, ID, Style, Weight};

use super::rasterize::{GlyphBitmap, rasterize};

/// Listing the fonts opens every one, so it waits until a character needs it.
static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});
/// A character that no font has costs a look in all of them. After this many, only the fonts that
/// have already been of use are tried.
const MAX_FAILED_SEARCHES: usize = 32;

#[derive(Default)]
pub struct SystemFonts {
    /// Trying these first keeps the letters of one script in one font.
    used_faces: Vec<ID>,
    failed_searches: usize,
}

impl SystemFonts {
    pub(super) fn rasterize(&mut self, character: char) -> Option<GlyphBitmap> {
        rasterize_in(self.face_with(character)?, character)
    }

    /// Returns the file of a font that has `character`, and the font's index in it. It returns each
    /// font only once.
    pub fn new_file_with(&mut self, character: char) -> Option<(Vec<u8>, u32)> {
        let used_count = self.used_faces.len();
        let face = self.face_with(character).filter(|_| self.used_faces.len() > used_count)?;
        INSTALLED.with_face_data(face, |file, index| (file.to_vec(), index))
    }

    fn face_with(&mut self, character: char) -> Option<ID> {
        let has_character = |face: &ID| rasterize_in(*face, character).is_some();
        let used = self.used_faces.iter().copied().find(has_character);
        if used.is_some() || self.failed_searches == MAX_FAILED_SEARCHES {
            return used;
        }
        let mut faces = Vec::from_iter(INSTALLED.faces());
        faces.sort_by_key(|face| unlikeness(face));
        let found = faces.into_iter().map(|face| face.id).find(has_character);
        self.used_faces.extend(found);
        self.failed_searches += usize::from(found.is_none());
        found
    }
}

/// Orders fonts by how unlike the game's own they are, which is upright, bold and without serifs.
fn unlikeness(face: &FaceInfo) -> (bool, bool, bool, u16) {
    let has_serifs = face.post_script_name.contains("Serif");
    (
        face.style != Style::Normal,
        has_serifs,
        face.monospaced,
        face.weight.0.abs_diff(Weight::BOLD.0),
    )
}

fn rasterize_in(face: ID, character: char) -> Option<GlyphBitmap> {
    INSTALLED.with_face_data(face, |file, index| {
        rasterize(&FontRef::try_from_slice_and_index(file, index).ok()?, character)
    })?
}
