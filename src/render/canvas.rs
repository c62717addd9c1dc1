//! Text and flat shapes for the interface, all in one draw call.
//!
//! Its units are pixels of a frame 720 high, or 960 wide if that is the tighter fit, with y downwards.

use glam::{Mat4, UVec2, Vec2, Vec4, vec2, vec4};
use macroquad::models::{Mesh, Vertex};

use super::font::{CAP_HEIGHT, Font, SPREAD, TEXELS_PER_EM};
use super::quads::{MeshBatch, color_bytes};

const MIN_SIZE: Vec2 = vec2(960.0, 720.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub size: f32,
    pub align: Align,
    /// At the top of a capital, and at the baseline.
    pub colors: [Vec4; 2],
    /// A soft edge of this colour behind it.
    pub halo: Vec4,
    /// Extra space after each character, in ems.
    pub tracking: f32,
    /// How far it leans to the right, for each unit of height.
    pub skew: f32,
}

impl TextStyle {
    /// With a dark halo, which keeps it readable over any scene.
    pub fn new(size: f32, color: Vec4) -> Self {
        let halo = vec4(0.02, 0.0, 0.07, 0.75 * color.w);
        Self { size, align: Align::Left, colors: [color; 2], halo, tracking: 0.06, skew: 0.0 }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub fn centered(self) -> Self {
        self.aligned(Align::Center)
    }
}

pub struct Canvas<'a> {
    font: &'a mut Font,
    quads: MeshBatch,
    size: Vec2,
    /// One pixel of the output, in the canvas's units.
    pixel_size: f32,
    zoom: f32,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(font: &'a mut Font, pixels: UVec2) -> Self {
        let size = Self::size_for(pixels);
        Self {
            quads: MeshBatch::new(None),
            font,
            size,
            pixel_size: size.y / pixels.y as f32,
            zoom: 1.0,
        }
    }

    /// The size of the canvas over an output of `pixels`.
    pub fn size_for(pixels: UVec2) -> Vec2 {
        pixels.as_vec2() * (MIN_SIZE / pixels.as_vec2()).max_element()
    }

    pub(super) fn matrix(&self) -> Mat4 {
        Mat4::orthographic_rh_gl(0.0, self.size.x, self.size.y, 0.0, -1.0, 1.0)
    }

    pub(super) fn finish(self) -> impl Iterator<Item = Mesh> + use<> {
        self.quads.into_chunks()
    }

    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Gives `draw` a canvas whose units are `factor` times as large.
    pub fn with_zoom(&mut self, factor: f32, draw: impl FnOnce(&mut Self)) {
        let before = (self.size, self.pixel_size, self.zoom);
        (self.size, self.pixel_size, self.zoom) =
            (self.size / factor, self.pixel_size / factor, self.zoom * factor);
        draw(self);
        (self.size, self.pixel_size, self.zoom) = before;
    }

    pub fn text_width(&mut self, text: &str, style: TextStyle) -> f32 {
        (text.chars().map(|character| self.advance(character) + style.tracking).sum::<f32>()
            - style.tracking)
            * style.size
    }

    fn advance(&mut self, character: char) -> f32 {
        self.font.glyph(character).advance
    }

    /// `at` is halfway up a capital.
    pub fn text(&mut self, text: &str, at: Vec2, style: TextStyle) {
        let lead = self.text_width(text, style) * f32::from(style.align as u8) / 2.0;
        let pen = at + vec2(-lead, style.size * CAP_HEIGHT / 2.0);
        if style.halo.w > 0.0 {
            self.add_glyphs(
                text,
                pen,
                TextStyle { colors: [style.halo; 2], ..style },
                vec2(0.27, 0.25),
            );
        }
        let softness = 0.65 * self.pixel_size / style.size * TEXELS_PER_EM / (2.0 * SPREAD as f32);
        self.add_glyphs(text, pen, style, vec2(0.5, softness.min(0.3)));
    }

    /// As [`Self::text`], made smaller or cut short if it would be wider than `width`.
    pub fn text_fitted(&mut self, text: &str, at: Vec2, mut style: TextStyle, width: f32) {
        style.size *= (width / self.text_width(text, style).max(1.0)).clamp(0.6, 1.0);
        let lines = self.wrap(text, style, width + 1.0);
        match &lines[..] {
            [first, _, ..] => self.text(&format!("{first}…"), at, style),
            _ => self.text(text, at, style),
        }
    }

    /// Breaks `text` into lines no wider than `width`, at spaces where there are any.
    pub fn wrap(&mut self, text: &str, style: TextStyle, width: f32) -> Vec<String> {
        let (mut lines, mut line, mut used) =
            (Vec::new(), String::new(), -style.tracking * style.size);
        for character in text.chars() {
            used += (self.advance(character) + style.tracking) * style.size;
            if used > width && !line.is_empty() {
                let rest = line.split_off(line.rfind(' ').map_or(line.len(), |space| space + 1));
                lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
                used = self.text_width(&format!("{line}{character}"), style);
            }
            line.push(character);
        }
        lines.push(line);
        lines
    }

    fn add_glyphs(&mut self, text: &str, mut pen: Vec2, style: TextStyle, edge: Vec2) {
        for character in text.chars() {
            let glyph = self.font.glyph(character);
            let corner = |(right, low): (usize, usize)| {
                let at = vec2(glyph.corners[right].x, glyph.corners[low].y);
                Vertex {
                    position: ((pen + vec2(at.x - at.y * style.skew, at.y) * style.size)
                        * self.zoom)
                        .extend(0.0),
                    uv: vec2(glyph.uvs[right].x, glyph.uvs[low].y),
                    color: color_bytes(
                        style.colors[1].lerp(style.colors[0], (-at.y / CAP_HEIGHT).clamp(0.0, 1.0)),
                    ),
                    normal: edge.extend(0.0).extend(0.0),
                }
            };
            self.quads.add_polygon([(0, 0), (1, 0), (1, 1), (0, 1)].map(corner));
            pen.x += (glyph.advance + style.tracking) * style.size;
        }
    }

    /// Four corners with a colour each, and hard edges.
    pub fn quad(&mut self, corners: [(Vec2, Vec4); 4]) {
        let normal = vec4(0.5, 0.1, 0.0, 0.0);
        self.quads.add_polygon(corners.map(|(at, color)| Vertex {
            position: (at * self.zoom).extend(0.0),
            uv: Font::SOLID_UV,
            color: color_bytes(color),
            normal,
        }));
    }

    /// An upright rectangle that fades from its top colour to its bottom one.
    pub fn gradient_rect(&mut self, from: Vec2, to: Vec2, [top, bottom]: [Vec4; 2]) {
        self.quad([
            (from, top),
            (vec2(to.x, from.y), top),
            (to, bottom),
            (vec2(from.x, to.y), bottom),
        ]);
    }

    /// A filled convex shape with smooth edges.
    pub fn polygon(&mut self, corners: &[Vec2], color: Vec4) {
        let count = corners.len();
        let center = corners.iter().sum::<Vec2>() / count as f32;
        let fringe = |index: usize| {
            let outwards = |from: usize| {
                let normal = (corners[(from + 1) % count] - corners[from % count])
                    .perp()
                    .normalize_or_zero();
                normal * normal.dot(corners[from % count] - center).signum()
            };
            let (before, after) = (outwards(index + count - 1), outwards(index));
            (before + after) / (1.0 + before.dot(after)).max(0.3) * self.pixel_size / 2.0
        };
        let rims: Vec<[Vec2; 2]> = (0..count)
            .map(|index| [corners[index] - fringe(index), corners[index] + fringe(index)])
            .collect();
        let clear = color.truncate().extend(0.0);
        for (index, [inner, outer]) in rims.iter().enumerate() {
            let [next_inner, next_outer] = rims[(index + 1) % count];
            self.quad([(center, color), (*inner, color), (next_inner, color), (center, color)]);
            self.quad([(*inner, color), (*outer, clear), (next_outer, clear), (next_inner, color)]);
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Vec4) {
        let side = (to - from).perp().normalize_or_zero() * width.max(self.pixel_size) / 2.0;
        self.polygon(&[from - side, to - side, to + side, from + side], color);
    }

    /// A closed outline.
    pub fn outline(&mut self, corners: &[Vec2], width: f32, color: Vec4) {
        for (index, corner) in corners.iter().enumerate() {
            self.line(*corner, corners[(index + 1) % corners.len()], width, color);
        }
    }
}
