//! Finds a label in the editor's window, by drawing the same text with egui and searching a
//! screenshot for it. So a test still passes when rows are added or moved.

use egui_macroquad::egui::epaint::Fonts;
use egui_macroquad::egui::{Color32, FontDefinitions, FontId};
use image::{GrayImage, Luma, imageops};

use crate::support::GameWindow;

/// The font of egui's labels and buttons, in a window that is large enough not to scale them down.
const LABEL_FONT: FontId = FontId::proportional(12.5);
const FONT_ATLAS_SIZE: usize = 1024;
/// The empty pixels on each side of the text, which keep it from matching part of a longer word.
const SIDE_MARGIN: u32 = 3;
/// A pixel of the drawn text counts as part of a letter if it is at least this bright.
const MIN_LETTER_COVERAGE: u8 = 128;
/// On the screen, a pixel of a letter is at least this much brighter than the background.
const MIN_CONTRAST: u8 = 30;

/// Waits until `label` is in the window, and returns the y of its middle, in pixels from the top.
/// If it is there more than once, this finds the highest.
#[track_caller]
pub fn find_label_y(window: &mut GameWindow<'_>, label: &str) -> u32 {
    let text = draw_text(label);
    let mut top = None;
    window.wait_until(&format!("the label `{label}`"), |window| {
        top = find_text_top(&imageops::grayscale(&window.screenshot()), &text);
        top.is_some()
    });
    top.unwrap() + text.height() / 2
}

/// Draws one line of text in white on black, with the same pixels that egui would use.
fn draw_text(text: &str) -> GrayImage {
    let fonts = Fonts::new(1.0, FONT_ATLAS_SIZE, FontDefinitions::default());
    let galley = fonts.layout_no_wrap(text.to_owned(), LABEL_FONT, Color32::WHITE);
    let atlas = fonts.image();

    let size = galley.size().ceil();
    let mut image = GrayImage::new(size.x as u32 + 2 * SIDE_MARGIN, size.y as u32);
    for glyph in &galley.rows[0].glyphs {
        let [atlas_x, atlas_y] = glyph.uv_rect.min.map(usize::from);
        let corner = (glyph.pos + glyph.uv_rect.offset).round();
        let left = (corner.x + SIDE_MARGIN as f32) as u32;
        let top = corner.y as u32;
        for y in 0..glyph.uv_rect.size.y as u32 {
            for x in 0..glyph.uv_rect.size.x as u32 {
                let coverage = atlas[(atlas_x + x as usize, atlas_y + y as usize)];
                // The boxes of neighbouring letters overlap, so the brighter pixel is kept.
                let Luma([pixel]) = &mut image[(left + x, top + y)];
                *pixel = (*pixel).max((coverage * 255.0).ceil() as u8);
            }
        }
    }
    image
}

/// The top of the first place where `screen` shows `text`, in any light colour on any dark one.
fn find_text_top(screen: &GrayImage, text: &GrayImage) -> Option<u32> {
    let matches_at = |left: u32, top: u32| {
        let Luma([background]) = screen[(left, top)];
        text.enumerate_pixels().all(|(x, y, &Luma([coverage]))| {
            let Luma([brightness]) = screen[(left + x, top + y)];
            let is_lit = brightness.saturating_sub(background) >= MIN_CONTRAST;
            match coverage {
                0 => !is_lit,
                MIN_LETTER_COVERAGE.. => is_lit,
                // The soft edge of a letter may be either.
                _ => true,
            }
        })
    };
    let lefts = 0..screen.width() - text.width();
    (0..screen.height() - text.height())
        .find(|top| lefts.clone().any(|left| matches_at(left, *top)))
}
