//! Measures where a craft is in the frame, without drawing it.

use glam::{Vec2, Vec3, vec2};

use super::View;
use super::math::to_track_space;
use crate::sim::EntitySnapshot;

/// A craft's place and size, as fractions of the frame. (0, 0) is the frame's top left.
#[derive(Clone, Copy, Debug)]
pub struct ScreenFootprint {
    pub center: Vec2,
    /// The width of the craft's collision sphere, which its model is scaled to fit.
    pub width: f32,
}

impl View {
    /// Returns the footprint of `craft` through the camera of the current tick, in a frame whose
    /// width is `aspect` times its height. Returns `None` if the craft is behind the camera.
    pub fn screen_footprint(&self, craft: &EntitySnapshot, aspect: f32) -> Option<ScreenFootprint> {
        let scene = self.scene(1.0, aspect);
        let camera = scene.camera;
        let position = scene.track.curve.to_scene(to_track_space(craft.position));
        let center = camera.project(position)?;
        let right_edge =
            camera.project(position + camera.rotation * Vec3::X * craft.radius as f32)?;
        Some(ScreenFootprint {
            center: vec2(center.x, 1.0 - center.y),
            width: 2.0 * (right_edge.x - center.x),
        })
    }
}
