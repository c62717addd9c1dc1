//! The two-dimensional surface on which the user interface draws its text and shapes.
//!
//! The origin is at the top left, and y points down. The canvas is 720 units high at any
//! resolution, unless that would make it less than 960 wide, in which case it is 960 wide and
//! taller. Text and shapes share one shader and one texture, so they all go into a single batch.

mod clip;
mod shapes;
mod text;

use std::ops::Range;

use glam::{Mat4, UVec2, Vec2, Vec4, vec2, vec4};
use macroquad::models::{Mesh, Vertex};

pub use text::{Align, TextStyle};

use super::Output;
use super::font::Font;
use super::mesh_batch::{MeshBatch, color_bytes};

/// A canvas is never smaller than this either way, so a layout that fits it fits any window.
const MIN_SIZE: Vec2 = vec2(960.0, 720.0);

/// This in a vertex makes the shader show its texture's colours, and not read it as a field.
const IS_PICTURE: f32 = 1.0;

/// Tells the shader how to turn the font's distance field, which runs from 0 to 1, into opacity.
#[derive(Clone, Copy)]
struct FieldEdge {
    /// The value of the field at which the opacity is a half. A lower value makes glyphs fatter.
    threshold: f32,
    /// The opacity fades over this much of the field on each side of the threshold.
    softness: f32,
}

/// Collects the text and shapes of one overlay. Later ones are drawn over earlier ones.
pub struct Canvas<'a> {
    font: &'a mut Font,
    batch: MeshBatch,
    /// Each picture has a texture of its own, and so a mesh of its own.
    pictures: Vec<Mesh>,
    size: Vec2,
    /// The width of one pixel of the output, in canvas units.
    pixel_size: f32,
    /// The product of the factors of every [`Self::with_zoom`] call that is in progress.
    zoom: f32,
    /// Text is never drawn smaller than this, in canvas units with no zoom.
    min_text_size: f32,
    /// The heights between which anything is drawn, in canvas units with no zoom.
    clip: Option<Range<f32>>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(font: &'a mut Font, output_pixels: UVec2) -> Self {
        let size = Self::size_for(output_pixels);
        Self {
            font,
            batch: MeshBatch::new(None),
            pictures: Vec::new(),
            size,
            pixel_size: size.y / output_pixels.y as f32,
            zoom: 1.0,
            min_text_size: 0.0,
            clip: None,
        }
    }

    /// Returns the size, in canvas units, of a canvas that covers an output of the given size.
    pub fn size_for(output_pixels: UVec2) -> Vec2 {
        let units_per_pixel = (MIN_SIZE / output_pixels.as_vec2()).max_element();
        output_pixels.as_vec2() * units_per_pixel
    }

    /// Returns the width and height in canvas units, at the current zoom.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Whether the canvas is zoomed so far, as on a phone, that a desktop's layout cannot fit.
    pub fn is_small(&self) -> bool {
        // The margin allows for rounding.
        self.size.cmplt(MIN_SIZE - 1.0).any()
    }

    /// Makes all text from now on at least this large, at the current zoom. It stays that large on
    /// the screen in whatever is then drawn at a smaller zoom.
    pub fn set_min_text_size(&mut self, size: f32) {
        self.min_text_size = size * self.zoom;
    }

    /// Runs `draw` with everything magnified by `factor` about the top left corner. The canvas
    /// covers the same output meanwhile, so its [`Self::size`] is divided by `factor`.
    pub fn with_zoom(&mut self, factor: f32, draw: impl FnOnce(&mut Self)) {
        let Self { size, pixel_size, zoom, .. } = *self;
        self.size /= factor;
        self.pixel_size /= factor;
        self.zoom *= factor;
        draw(self);
        self.size = size;
        self.pixel_size = pixel_size;
        self.zoom = zoom;
    }

    /// Returns the matrix from canvas units to clip space.
    pub(super) fn projection(&self) -> Mat4 {
        Mat4::orthographic_rh_gl(0.0, self.size.x, self.size.y, 0.0, -1.0, 1.0)
    }

    /// Returns everything that was drawn, as meshes that each fit in one draw call.
    pub(super) fn into_meshes(self) -> impl Iterator<Item = Mesh> + use<> {
        self.batch.into_chunks().chain(self.pictures)
    }

    /// Draws an offscreen picture, over all the text and shapes.
    pub fn picture(&mut self, picture: &Output, top_left: Vec2, size: Vec2) {
        let Output::Offscreen(target) = picture else { return };
        let mut batch = MeshBatch::new(Some(&target.texture));
        let quad = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| {
            // A render target's first row is at its bottom.
            let uv = vec2(corner.x, 1.0 - corner.y);
            let edge = FieldEdge { threshold: 0.0, softness: 1.0 };
            let mut vertex = self.vertex(top_left + corner * size, uv, Vec4::ONE, edge);
            vertex.normal.z = IS_PICTURE;
            vertex
        });
        add_quad(&mut batch, quad, self.clipped(&quad));
        self.pictures.extend(batch.into_chunks());
    }

    fn add_quad(&mut self, quad: [Vertex; 4]) {
        let clipped = self.clipped(&quad);
        add_quad(&mut self.batch, quad, clipped);
    }

    fn vertex(&self, position: Vec2, uv: Vec2, color: Vec4, edge: FieldEdge) -> Vertex {
        Vertex {
            position: (position * self.zoom).extend(0.0),
            uv,
            color: color_bytes(color),
            // The interface is not lit, so this field is free to carry the shader's parameters.
            normal: vec4(edge.threshold, edge.softness, 0.0, 0.0),
        }
    }
}

fn add_quad(batch: &mut MeshBatch, quad: [Vertex; 4], clipped: Option<Vec<[Vertex; 3]>>) {
    match clipped {
        Some(triangles) => triangles.into_iter().for_each(|it| batch.add_polygon(it)),
        None => batch.add_polygon(quad),
    }
}
