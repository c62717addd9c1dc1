//! The perspective camera that a scene is drawn through, and its projections.

use glam::{Mat4, Quat, Vec2, Vec3, Vec3A, Vec4, vec2};

/// A perspective camera. It is in scene space, and with no rotation it looks along -z.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The camera's position.
    pub eye: Vec3,
    pub rotation: Quat,
    /// The tangent of half the vertical field of view.
    pub tan_half_fov: f32,
    /// The frame's width divided by its height.
    pub aspect: f32,
}

impl Camera {
    /// The distance to the near plane. It is large because the depth buffer has only 16 bits, and
    /// most of their precision is spent just beyond that plane.
    pub const NEAR: f32 = 1.5;
    /// Sizes in pixels are given for a frame of this height, and scale with the real one.
    pub const REFERENCE_HEIGHT_PIXELS: f32 = 720.0;
    const DEFAULT_FOV_DEGREES: f32 = 60.0;

    /// Returns an upright camera with the default field of view.
    pub fn looking_at(eye: Vec3, target: Vec3, aspect: f32) -> Self {
        let rotation = Quat::from_mat4(&Mat4::look_at_rh(eye, target, Vec3::Y)).inverse();
        let tan_half_fov = (Self::DEFAULT_FOV_DEGREES / 2.0).to_radians().tan();
        Self { eye, rotation, tan_half_fov, aspect }
    }

    /// Returns the vectors `[forward, right, up]`. The ray through the point (x, y) in normalised
    /// device coordinates is `forward + x * right + y * up`.
    pub fn view_rays(&self) -> [Vec3; 3] {
        [Vec3::NEG_Z, Vec3::X * self.tan_half_fov * self.aspect, Vec3::Y * self.tan_half_fov]
            .map(|ray| self.rotation * ray)
    }

    pub fn frustum(&self) -> Frustum {
        let [forward, right, up] = self.view_rays().map(Vec3A::from);
        // Each normal is perpendicular to `forward + to_edge`, the ray through the frame's edge.
        let inward_normals =
            [right, -right, up, -up].map(|to_edge| forward - to_edge / to_edge.length_squared());
        Frustum { eye: self.eye.into(), inward_normals }
    }

    /// Returns the matrix from scene space to OpenGL's clip space. The far plane is at infinity.
    pub fn view_projection(&self) -> Mat4 {
        let projection = Mat4::from_cols(
            Vec4::X / (self.tan_half_fov * self.aspect),
            Vec4::Y / self.tan_half_fov,
            -Vec4::Z - Vec4::W,
            Vec4::Z * -2.0 * Self::NEAR,
        );
        projection * Mat4::from_rotation_translation(self.rotation, self.eye).inverse()
    }

    /// Returns where `point` is in the frame, with (0, 0) at the bottom left and (1, 1) at the top
    /// right. Returns `None` if the point is not beyond the near plane.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.view_projection() * point.extend(1.0);
        (clip.w > Self::NEAR).then(|| vec2(clip.x, clip.y) / clip.w * 0.5 + 0.5)
    }

    /// Returns the world units that one pixel covers at `point`, in a frame that is
    /// [`Self::REFERENCE_HEIGHT_PIXELS`] high.
    pub fn pixel_size_at(&self, point: Vec3) -> f32 {
        self.eye.distance(point) * self.tan_half_fov / (Self::REFERENCE_HEIGHT_PIXELS / 2.0)
    }
}

/// The four planes through the edges of a camera's frame.
pub struct Frustum {
    eye: Vec3A,
    inward_normals: [Vec3A; 4],
}

impl Frustum {
    /// Returns false if an axis-aligned box is wholly outside one of the planes.
    pub fn may_contain_box(&self, center: Vec3A, half_extents: Vec3A) -> bool {
        self.inward_normals
            .iter()
            .all(|normal| normal.dot(center - self.eye) + normal.abs().dot(half_extents) > 0.0)
    }
}
