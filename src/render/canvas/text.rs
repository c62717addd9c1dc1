//! Measures, wraps and draws text on a [`Canvas`].

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use unicode_normalization::UnicodeNormalization;

use super::{Canvas, FieldEdge};
use crate::render::font::{CAP_HEIGHT_EMS, EDGE_VALUE, FIELD_RANGE_TEXELS, TEXELS_PER_EM};

const DEFAULT_HALO_COLOR: Vec3 = vec3(0.02, 0.0, 0.07);
/// The default halo's opacity, as a fraction of the text's own.
const DEFAULT_HALO_OPACITY: f32 = 0.75;
/// A halo is a copy of the text behind it, made fatter and blurred with this edge.
const HALO_EDGE: FieldEdge = FieldEdge { threshold: 0.27, softness: 0.25 };
/// The smallest text has thin strokes, and needs a solid outline to show over a bright wall.
const SMALL_TEXT_HALO_EDGE: FieldEdge = FieldEdge { threshold: 0.12, softness: 0.1 };
/// Text that has been enlarged to the smallest size gives up all but this much of its tracking.
const ENLARGED_TRACKING: f32 = 0.03;
/// A glyph's edge is anti-aliased over this many pixels of the output on each side.
const ANTI_ALIAS_PIXELS: f32 = 0.65;
/// The limit on that softness for tiny text, whose blur would otherwise fill each glyph's quad.
const MAX_EDGE_SOFTNESS: f32 = 0.3;
/// Text is shrunk to fit a width only down to this fraction of its size.
const MIN_FITTED_SCALE: f32 = 0.6;
/// Fitted text may be this many canvas units too wide, so that rounding cannot cut it short.
const FIT_TOLERANCE: f32 = 1.0;

/// Which part of a line of text is placed at the position that it is drawn at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Center,
    Right,
}

impl Align {
    /// Returns the fraction of a line's width that lies to the left of its position.
    fn anchor_fraction(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    /// The font size, which is the length of one em in canvas units.
    pub size: f32,
    pub align: Align,
    /// A vertical gradient: the colour at the top of a capital letter, and then at the baseline.
    pub colors: [Vec4; 2],
    /// The colour of a soft outline behind the text. A transparent one is not drawn.
    pub halo: Vec4,
    /// The extra space between characters, in ems.
    pub tracking: f32,
    /// How far the text leans to the right, for each unit of height.
    pub skew: f32,
}

impl TextStyle {
    /// Returns a left-aligned style with a dark halo, which keeps text readable over any scene.
    pub fn new(size: f32, color: Vec4) -> Self {
        let halo = DEFAULT_HALO_COLOR.extend(DEFAULT_HALO_OPACITY * color.w);
        Self { size, align: Align::Left, colors: [color; 2], halo, tracking: 0.06, skew: 0.0 }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn centered(self) -> Self {
        self.aligned(Align::Center)
    }
}

impl Canvas<'_> {
    /// Returns `style`, enlarged if it is under the smallest size that text may have.
    fn legible(&self, style: TextStyle) -> TextStyle {
        let min_size = self.min_text_size / self.zoom;
        if style.size >= min_size {
            return style;
        }
        TextStyle { size: min_size, tracking: style.tracking.min(ENLARGED_TRACKING), ..style }
    }

    /// Returns the width of `text` on one line, in canvas units.
    pub fn text_width(&mut self, text: &str, style: TextStyle) -> f32 {
        let style = self.legible(style);
        let total_ems: f32 = text.nfc().map(|character| self.advance_ems(character, style)).sum();
        // Tracking goes between characters, so there is none after the last.
        (total_ems - style.tracking) * style.size
    }

    /// Draws one line of text. `position` is level with the middle of a capital letter, and at the
    /// line's left end, centre or right end, as the style's alignment says.
    pub fn text(&mut self, text: &str, position: Vec2, style: TextStyle) {
        let is_smallest = style.size * self.zoom <= self.min_text_size;
        let style = self.legible(style);
        let left_of_position = self.text_width(text, style) * style.align.anchor_fraction();
        let baseline_start = position + vec2(-left_of_position, style.size * CAP_HEIGHT_EMS / 2.0);
        if style.halo.w > 0.0 {
            let (color, edge) = if is_smallest {
                // The outline fades sooner than the text, or it would show through as a stain.
                let opacity = (style.halo.w / DEFAULT_HALO_OPACITY).min(1.0).powi(3);
                (style.halo.with_w(opacity), SMALL_TEXT_HALO_EDGE)
            } else {
                (style.halo, HALO_EDGE)
            };
            self.add_glyphs(text, baseline_start, TextStyle { colors: [color; 2], ..style }, edge);
        }

        let anti_alias_texels = ANTI_ALIAS_PIXELS * self.pixel_size / style.size * TEXELS_PER_EM;
        let softness = (anti_alias_texels / FIELD_RANGE_TEXELS).min(MAX_EDGE_SOFTNESS);
        self.add_glyphs(text, baseline_start, style, FieldEdge { threshold: EDGE_VALUE, softness });
    }

    /// Draws one line as [`Self::text`] does, but shrinks it if it is wider than `max_width`. If
    /// that is not enough, the line is cut short with an ellipsis.
    pub fn text_fitted(&mut self, text: &str, position: Vec2, style: TextStyle, max_width: f32) {
        // Empty text has no positive width to divide by.
        let natural_width = self.text_width(text, style).max(1.0);
        let scale = (max_width / natural_width).clamp(MIN_FITTED_SCALE, 1.0);
        let style = TextStyle { size: style.size * scale, ..style };

        let lines = self.wrap(text, style, max_width + FIT_TOLERANCE);
        if lines.len() > 1 {
            self.text(&format!("{}…", lines[0]), position, style);
        } else {
            self.text(text, position, style);
        }
    }

    /// Draws `text` on as many lines as it needs, which are centred on `position`'s height.
    pub fn text_wrapped(&mut self, text: &str, position: Vec2, style: TextStyle, max_width: f32) {
        const LINE_HEIGHT_EMS: f32 = 1.3;
        let line_height = self.legible(style).size * LINE_HEIGHT_EMS;
        let lines = self.wrap(text, style, max_width);
        let first_y = position.y - line_height * (lines.len() - 1) as f32 / 2.0;
        for (index, line) in lines.iter().enumerate() {
            self.text(line, position.with_y(first_y + line_height * index as f32), style);
        }
    }

    /// Breaks `text` into lines that are no wider than `max_width`. It breaks at spaces, and within
    /// a word only if the word is too long for a line of its own.
    pub fn wrap(&mut self, text: &str, style: TextStyle, max_width: f32) -> Vec<String> {
        let style = self.legible(style);
        let mut lines = Vec::new();
        let mut line = String::new();
        // This cancels the tracking that is added with the first character.
        let mut line_width = -style.tracking * style.size;
        for character in text.nfc() {
            line_width += self.advance_ems(character, style) * style.size;
            if line_width > max_width && !line.is_empty() {
                let break_index = line.rfind(' ').map_or(line.len(), |space| space + 1);
                let unfinished_word = line.split_off(break_index);
                lines.push(line.trim_end().to_owned());
                line = unfinished_word;
                line_width = self.text_width(&format!("{line}{character}"), style);
            }
            line.push(character);
        }
        lines.push(line);
        lines
    }

    /// Returns the distance from the start of `character` to the start of the next one.
    fn advance_ems(&mut self, character: char, style: TextStyle) -> f32 {
        self.font.advance(character) + style.tracking
    }

    /// Adds a quad for each character of `text`.
    fn add_glyphs(&mut self, text: &str, baseline_start: Vec2, style: TextStyle, edge: FieldEdge) {
        let [top_color, baseline_color] = style.colors;
        let mut pen = baseline_start;
        // An accent that is written as a character of its own is drawn as part of its letter.
        for character in text.nfc() {
            let origin = pen;
            pen.x += self.advance_ems(character, style) * style.size;
            let Some(glyph) = self.font.glyph(character) else { continue };
            let offsets = glyph.bounds.corners();
            let uvs = glyph.uv_bounds.corners();
            let vertices = [0, 1, 2, 3].map(|corner| {
                let offset = offsets[corner];
                let skewed_offset = vec2(offset.x - offset.y * style.skew, offset.y);
                let height_fraction = (-offset.y / CAP_HEIGHT_EMS).clamp(0.0, 1.0);
                let color = baseline_color.lerp(top_color, height_fraction);
                self.vertex(origin + skewed_offset * style.size, uvs[corner], color, edge)
            });
            self.add_quad(vertices);
        }
    }
}
