//! Draws the scene's meshes, choosing which facets each pass needs and which material suits each.
//!
//! A facet is one flat triangle or quad of a mesh. Facets are culled and batched one at a time, so
//! different parts of one object can be drawn with different materials.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec2, Vec3A, Vec3Swizzles};

use super::frame_context::FrameContext;
use super::mesh::{Bounds, DrawItem, Facet};
use super::mesh_batch::MeshBatch;
use super::shader::Pass;
use super::shadow_map;
use super::vertex_packing::{FacetMode, VertexPacker};
use crate::content::effects::param;
use crate::content::format::PaletteShade;
use crate::view::scene::{MeshSource, MeshStyle, Scene};

/// A team wall is a translucent barrier that a ship of the same team can fly through. If it is
/// longer than this along the track, the player gets to see it from inside, so its back faces show.
const MIN_TWO_SIDED_WALL_LENGTH: f64 = 4.0;
/// Fog varies too much over a facet that is longer than this to be computed only at its vertices.
const MAX_VERTEX_SHADED_LENGTH: f32 = 80.0;
/// An object that the ship has passed dissolves within this distance of the line from the camera to
/// the ship, so that it never hides the ship.
pub const SIGHT_LINE_CLEARANCE: f32 = 4.5;
/// A facet that is narrower than this many texels of the shadow map would only make it flicker.
const MIN_CASTER_TEXELS: f32 = 0.5;
/// A face whose half width is under this many pixels would only flicker, and is left out.
const MIN_FACE_PIXELS: f32 = 0.2;
/// That is so only in an object whose half size is over this many pixels. A smaller one may be a
/// distant threat, which has to show although all its faces are tiny.
const MIN_THINNED_OBJECT_PIXELS: f32 = 16.0;
/// A curved face whose half width is under this many pixels looks the same if it is lit as flat.
const MIN_CURVED_FACE_PIXELS: f32 = 8.0;

/// The shadow map turns with the track, so its layout is worked out as if the ship faced along -z.
struct ShadowMapView {
    to_map: Affine3A,
    /// The direction towards the light, in the scene and in that layout.
    light: Vec3A,
    light_in_map: Vec3A,
}

impl ShadowMapView {
    fn new(context: &FrameContext<'_>) -> Self {
        let light = shadow_map::casting_direction(context.uniforms.light_direction);
        let to_map = Affine3A::from_quat(context.scene.track.heading().inverse());
        Self { to_map, light, light_in_map: to_map.transform_vector3a(light) }
    }

    /// Whether anything in `bounds` may cast a shadow into the map, or take one from it.
    fn may_contain(&self, bounds: &Bounds) -> bool {
        let bounds = bounds.transformed(&self.to_map);
        shadow_map::may_contain_shadow(bounds.center, bounds.half_extents, self.light_in_map)
    }
}

/// Draws the matte and metal meshes, each facet with the cheapest material that can show it.
pub fn draw_opaque<'a>(context: &FrameContext<'_>, items: impl Iterator<Item = &'a DrawItem<'a>>) {
    let scene = context.scene;
    let detail_range = scene.look.read(param::DISTANCE_DETAIL_FAR) * scene.frame.range_scale;
    let map = ShadowMapView::new(context);
    let mut plain = MeshBatch::new(None);
    let mut detailed = MeshBatch::new(None);
    let mut per_pixel = MeshBatch::new(None);
    // Each preset that has a shader of the level's own gets a batch, by the preset's index.
    let mut own_shaded = BTreeMap::new();

    for item in items.filter(|item| item.instance.style == MeshStyle::Surface) {
        let packer = VertexPacker::new(scene, item);
        let local_light = packer.to_local_direction(context.uniforms.light_direction.into());
        // Of the three materials, only the one that shades each pixel can dissolve a surface.
        let is_item_per_pixel =
            item.instance.mesh == MeshSource::Sphere || item.instance.dissolve > 0.0;
        let may_item_hide_ship =
            item.instance.dissolves_behind_ship && may_hide_ship(&item.track_bounds, scene);
        let is_in_shadow_map =
            context.targets.shadow_map.is_some() && map.may_contain(&item.bounds);
        let is_distant = item.depth >= detail_range;
        let pixel_size = pixel_size_at_nearest(&item.bounds, context);
        let pixels_per_local_unit = item.instance.transform.matrix3.y_axis.length() / pixel_size;
        let is_thinned =
            item.bounds.half_extents.max_element() > MIN_THINNED_OBJECT_PIXELS * pixel_size;
        // The widest bevel that fits on a facet also serves as a measure of its face's width.
        let half_width_pixels = |facet: &Facet| facet.max_bevel * pixels_per_local_unit;

        for submesh in item.mesh.submeshes.iter().filter(|submesh| !item.is_glass(submesh, scene)) {
            // The shades from `Glow` onwards give off their own light, and show however thin.
            let is_lit = (submesh.shade as u8) < PaletteShade::Glow as u8;
            let min_pixels = if is_lit && is_thinned { MIN_FACE_PIXELS } else { 0.0 };
            let facets = submesh.facets.iter().filter(|facet| {
                half_width_pixels(facet) >= min_pixels && packer.may_face_the_camera(facet)
            });
            let preset_index = item.preset_index(submesh);
            if let Some(shader) = context.surface_shader(preset_index) {
                let (_, batch) = own_shaded
                    .entry(preset_index)
                    .or_insert_with(|| (shader, MeshBatch::new(None)));
                facets.for_each(|it| packer.add_facet(batch, submesh, it, FacetMode::FrontFace));
                continue;
            }

            let has_detail = is_lit && !is_distant;
            let preset = &scene.presets[preset_index];
            let has_texture = has_detail && preset.grain_strength > 0.0;
            let receives_shadows = has_detail && is_in_shadow_map;

            for facet in facets {
                let is_per_pixel = is_item_per_pixel
                    || (may_item_hide_ship && may_hide_ship(&item.facet_bounds(facet), scene))
                    || (has_texture
                        && facet.is_curved
                        && half_width_pixels(facet) > MIN_CURVED_FACE_PIXELS)
                    || packer.z_extent(facet) > MAX_VERTEX_SHADED_LENGTH;
                // A facet that is turned away from the light is in shadow already.
                let is_detailed = has_texture
                    || (receives_shadows && packer.may_face_the_light(facet, local_light));
                if is_per_pixel {
                    packer.add_facet(&mut per_pixel, submesh, facet, FacetMode::FrontFace);
                } else if is_detailed {
                    packer.add_facet(&mut detailed, submesh, facet, FacetMode::PlanarMapped);
                } else {
                    packer.add_facet(&mut plain, submesh, facet, FacetMode::FrontFace);
                }
            }
        }
    }

    // The cheapest material goes first, so that the depth test saves the most on the costly ones.
    for (pass, batch) in
        [(Pass::PlainFacet, plain), (Pass::DetailedFacet, detailed), (Pass::Smooth, per_pixel)]
    {
        context.use_material(pass);
        batch.draw();
    }
    for (shader, batch) in own_shaded.into_values() {
        context.use_surface_shader(shader);
        batch.draw();
    }
}

/// Returns the width in the world of one of the scene's pixels, at the nearest point of `bounds`.
fn pixel_size_at_nearest(bounds: &Bounds, context: &FrameContext<'_>) -> f32 {
    let camera = &context.scene.camera;
    let eye = Vec3A::from(camera.eye);
    let distance = eye.distance(eye.clamp(bounds.min(), bounds.max())).max(f32::EPSILON);
    2.0 * camera.tan_half_fov * distance / context.targets.scene.texture.height()
}

/// Whether something in `bounds`, which are in track space, may stand between the camera and the
/// ship, where the shader dissolves it.
fn may_hide_ship(bounds: &Bounds, scene: &Scene) -> bool {
    let ship = scene.frame.ship_position;
    let eye = scene.track_eye;
    // Looking along the track, this compares the box with a box round the line of sight.
    let sight_line_center = ship.xy().midpoint(eye.xy());
    let sight_line_half_extents = (ship - eye).xy().abs() / 2.0;
    let gap = (bounds.center.xy() - sight_line_center).abs()
        - bounds.half_extents.xy()
        - sight_line_half_extents;
    bounds.max().z > ship.z.min(eye.z)
        && bounds.min().z < ship.z.max(eye.z) + SIGHT_LINE_CLEARANCE
        && gap.max(Vec2::ZERO).length() < SIGHT_LINE_CLEARANCE
}

/// Draws the objects that cast shadows into the shadow map, which must be bound. The map keeps only
/// the surface that is nearest to the light, so facets that are turned away from it are skipped.
pub fn draw_shadow_casters(context: &FrameContext<'_>, items: &[DrawItem<'_>]) {
    let scene = context.scene;
    let map = ShadowMapView::new(context);
    let mut batch = MeshBatch::new(None);

    for item in items {
        if matches!(item.instance.style, MeshStyle::Blend(_)) || item.has_glass(scene) {
            continue;
        }
        // A tunnel or a cliff would put the whole floor in shadow, and hide the shadows of threats.
        if matches!(item.instance.mesh, MeshSource::Terrain(_)) {
            continue;
        }
        // Laying the track flat makes shadows fall on its floor, wherever that really is.
        let item = item.clone().placed_on(&scene.track.ground_curve);
        if !map.may_contain(&item.bounds) {
            continue;
        }
        let packer = VertexPacker::new(scene, &item);
        let local_light = packer.to_local_direction(map.light);
        let scale = item.instance.transform.matrix3.y_axis.length();
        let texel_size = shadow_map::texel_size(
            item.track_bounds.max().z,
            item.bounds.center.y,
            map.light_in_map,
        );
        let min_local_width = texel_size * MIN_CASTER_TEXELS / scale;
        for (submesh, facet) in item.facets() {
            // The widest bevel that fits on a facet also serves as a measure of its width.
            if facet.max_bevel > min_local_width && packer.may_face_the_light(facet, local_light) {
                packer.add_facet(&mut batch, submesh, facet, FacetMode::FrontFace);
            }
        }
    }
    context.use_material(Pass::ShadowCaster);
    batch.draw();
}

/// Draws team walls, blended meshes, or the glass parts of other meshes, with the current material.
pub fn draw_transparent<'a>(scene: &Scene, items: impl Iterator<Item = &'a DrawItem<'a>>) {
    let mut batch = MeshBatch::new(None);
    for item in items {
        let packer = VertexPacker::new(scene, item);
        // The back faces go first, or the depth that the front faces write would hide them.
        if is_two_sided(item) {
            for (submesh, facet) in item.facets() {
                packer.add_facet(&mut batch, submesh, facet, FacetMode::BackFace);
            }
        }
        for (submesh, facet) in item.facets() {
            let is_opaque =
                item.instance.style == MeshStyle::Surface && !item.is_glass(submesh, scene);
            if !is_opaque && packer.may_face_the_camera(facet) {
                packer.add_facet(&mut batch, submesh, facet, FacetMode::FrontFace);
            }
        }
    }
    batch.draw();
}

fn is_two_sided(item: &DrawItem<'_>) -> bool {
    match (item.instance.style, item.instance.mesh) {
        (MeshStyle::Blend(blend), _) => blend.two_sided,
        (MeshStyle::TeamWall { .. }, MeshSource::Obstacle(geometry)) => {
            geometry.size.z > MIN_TWO_SIDED_WALL_LENGTH
        }
        _ => false,
    }
}

/// Writes the depth of blended meshes, so that afterwards only their nearest surface is drawn. It
/// uses their own material with no opacity, at which every blend mode leaves the colour alone.
pub fn draw_depth_prepass<'a>(scene: &Scene, items: impl Iterator<Item = &'a DrawItem<'a>>) {
    let mut batch = MeshBatch::new(None);
    for item in items {
        let packer = VertexPacker::new(scene, item);
        for (submesh, facet) in item.facets() {
            packer.add_facet(&mut batch, submesh, facet, FacetMode::DepthOnly);
        }
    }
    batch.draw();
}
