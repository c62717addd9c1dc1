//! Draws a small picture of a model on the processor, for the editor's model picker.
//!
//! The real renderer would need its targets made again at this size for each of hundreds of models,
//! and the editor's widgets cannot show one of its textures.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use image::{Rgba, RgbaImage};

use super::{Facet, models};
use crate::content::format::{Color, Palette, PaletteShade};
use crate::content::model::Model;
use crate::render::vertex_packing::EDGE_ONE;

/// The model is turned by this many radians, and then tilted, to show its front, side and top.
const YAW: f32 = -0.55;
const PITCH: f32 = 0.35;
const LIGHT_DIRECTION: Vec3 = vec3(-0.35, 0.7, 0.62);
/// A palette's lit colours are dark, as they are meant for a night scene with bloom.
const AMBIENT_LIGHT: f32 = 0.9;
const DIRECT_LIGHT: f32 = 1.9;
/// The fraction of the picture's side that the model fills.
const FILL: f32 = 0.9;
/// The picture is drawn at this many times its size, and scaled down to smooth its edges.
const OVERSAMPLING: u32 = 2;

/// Returns a square picture whose colours are premultiplied by their alpha.
pub fn model_thumbnail(model: &Model, palette: &Palette, side: u32) -> RgbaImage {
    let rotation = Quat::from_rotation_x(PITCH) * Quat::from_rotation_y(YAW);
    let points = || model.parts.iter().flat_map(|part| &part.points).map(|it| rotation * *it);
    let [min, max] =
        [points().reduce(Vec3::min), points().reduce(Vec3::max)].map(Option::unwrap_or_default);
    let large_side = side * OVERSAMPLING;
    let scale = FILL * large_side as f32 / (max - min).xy().max_element().max(f32::EPSILON);
    let to_picture = |point: Vec3| {
        let centered = (rotation * point - min.midpoint(max)) * scale;
        vec3(centered.x, -centered.y, centered.z) + Vec2::splat(large_side as f32 / 2.0).extend(0.0)
    };

    let colors = palette.shade_colors();
    let mut canvas = DepthCanvas {
        picture: RgbaImage::new(large_side, large_side),
        depths: vec![f32::MIN; (large_side * large_side) as usize],
    };
    for submesh in models::build_submeshes(model) {
        for facet in &submesh.facets {
            let normal = rotation * Vec3::from(facet.normal);
            let is_lit = (submesh.shade as u8) < PaletteShade::Glow as u8;
            let light = AMBIENT_LIGHT + DIRECT_LIGHT * normal.dot(LIGHT_DIRECTION).max(0.0);
            let color = colors[submesh.shade as usize].0 * if is_lit { light } else { 1.0 };
            let corners =
                Vec::from_iter(facet.vertices.iter().map(|it| to_picture(it.position.into())));
            if normal.z > 0.0 {
                canvas.fill(&corners, color);
                canvas.outline(&corners, facet, colors[PaletteShade::Rim as usize].0);
            }
        }
    }
    image::imageops::thumbnail(&canvas.picture, side, side)
}

/// A picture in which each pixel keeps the nearest thing drawn on it. Points have x and y in
/// pixels, and a z that grows towards the viewer.
struct DepthCanvas {
    picture: RgbaImage,
    depths: Vec<f32>,
}

impl DepthCanvas {
    fn plot(&mut self, point: Vec3, color: Vec3) {
        let (x, y, side) = (point.x as u32, point.y as u32, self.picture.width());
        if x < side && y < side && point.z > self.depths[(y * side + x) as usize] {
            self.depths[(y * side + x) as usize] = point.z;
            let [red, green, blue] = Color(color.min(Vec3::ONE)).to_rgb8();
            self.picture.put_pixel(x, y, Rgba([red, green, blue, u8::MAX]));
        }
    }

    fn fill(&mut self, corners: &[Vec3], color: Vec3) {
        for pair in corners[1..].windows(2) {
            let [a, b, c] = [corners[0], pair[0], pair[1]];
            let area = (b - a).xy().perp_dot((c - a).xy());
            let min = a.min(b).min(c).as_uvec3();
            let max = a.max(b).max(c).as_uvec3().min(glam::UVec3::splat(self.picture.width()));
            for (x, y) in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| (x, y))) {
                let pixel = vec2(x as f32, y as f32) + 0.5;
                let weight =
                    |from: Vec3, to: Vec3| (from.xy() - pixel).perp_dot(to.xy() - pixel) / area;
                let weights = vec3(weight(b, c), weight(c, a), weight(a, b));
                if weights.cmpge(Vec3::ZERO).all() {
                    self.plot(pixel.extend(weights.dot(vec3(a.z, b.z, c.z))), color);
                }
            }
        }
    }

    /// Draws those sides of a facet that the game lights, which lie along an edge of its face.
    fn outline(&mut self, corners: &[Vec3], facet: &Facet, color: Vec3) {
        /// A line is brought this much nearer, so that its own face does not hide it.
        const LIFT: f32 = 2.0;
        /// A packed distance is logarithmic, so one under this is a tiny part of the bevel.
        const ON_EDGE: f32 = EDGE_ONE / 2.0;

        for from in 0..corners.len() {
            let to = (from + 1) % corners.len();
            let [from_edges, to_edges] = [from, to].map(|it| facet.vertices[it].edge_distances);
            if from_edges.iter().zip(to_edges).any(|(a, b)| f32::from(b.max(*a)) < ON_EDGE) {
                let steps = corners[from].xy().distance(corners[to].xy()).ceil().max(1.0);
                for step in 0..=steps as u32 {
                    let point = corners[from].lerp(corners[to], step as f32 / steps);
                    self.plot(point + Vec3::Z * LIFT, color);
                }
            }
        }
    }
}
