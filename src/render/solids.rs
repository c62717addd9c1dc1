//! Draws the scene's meshes, choosing which facets each pass needs and which material suits each.
//!
//! A facet is one flat triangle or quad of a mesh. Facets are culled and batched one at a time, so
//! different parts of one object can be drawn with different materials.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec2, Vec3Swizzles};

use super::frame_context::FrameContext;
use super::mesh::DrawItem;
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

/// Draws the matte and metal meshes, each facet with the cheapest material that can show it.
pub fn draw_opaque<'a>(context: &FrameContext<'_>, items: impl Iterator<Item = &'a DrawItem<'a>>) {
    let scene = context.scene;
    let detail_range = scene.look.read(param::DISTANCE_DETAIL_FAR) * scene.frame.range_scale;
    let mut plain = MeshBatch::new(None);
    let mut detailed = MeshBatch::new(None);
    let mut per_pixel = MeshBatch::new(None);
    // Each preset that has a shader of the level's own gets a batch, by the preset's index.
    let mut own_shaded = BTreeMap::new();

    for item in items.filter(|item| item.instance.style == MeshStyle::Surface) {
        let packer = VertexPacker::new(scene, item);
        let local_light = packer.to_local_direction(context.uniforms.light_direction.into());
        // Of the three materials, only the one that shades each pixel can dissolve a surface.
        let is_item_per_pixel = item.instance.mesh == MeshSource::Sphere
            || item.instance.dissolve > 0.0
            || may_hide_ship(item, scene);
        let is_distant = item.depth >= detail_range;

        for submesh in item.mesh.submeshes.iter().filter(|submesh| !item.is_glass(submesh, scene)) {
            let facets = submesh.facets.iter().filter(|facet| packer.may_face_the_camera(facet));
            let preset_index = item.preset_index(submesh);
            if let Some(shader) = context.surface_shader(preset_index) {
                let (_, batch) = own_shaded
                    .entry(preset_index)
                    .or_insert_with(|| (shader, MeshBatch::new(None)));
                facets.for_each(|it| packer.add_facet(batch, submesh, it, FacetMode::FrontFace));
                continue;
            }

            // The shades from `Glow` onwards give off their own light.
            let is_lit = (submesh.shade as u8) < PaletteShade::Glow as u8;
            let has_detail = is_lit && !is_distant;
            let preset = &scene.presets[preset_index];
            let has_texture = has_detail && preset.grain_strength > 0.0;
            let receives_shadows = has_detail && context.targets.shadow_map.is_some();

            for facet in facets {
                let is_per_pixel = is_item_per_pixel
                    || (has_texture && facet.is_curved)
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

/// Whether `item` may stand between the camera and the ship, where the shader dissolves it.
fn may_hide_ship(item: &DrawItem<'_>, scene: &Scene) -> bool {
    let ship = scene.frame.ship_position;
    let eye = scene.track_eye;
    let bounds = &item.track_bounds;
    // Looking along the track, this compares the item's box with a box round the line of sight.
    let sight_line_center = ship.xy().midpoint(eye.xy());
    let sight_line_half_extents = (ship - eye).xy().abs() / 2.0;
    let gap = (bounds.center.xy() - sight_line_center).abs()
        - bounds.half_extents.xy()
        - sight_line_half_extents;
    item.instance.dissolves_behind_ship
        && bounds.max().z > ship.z.min(eye.z)
        && bounds.min().z < ship.z.max(eye.z) + SIGHT_LINE_CLEARANCE
        && gap.max(Vec2::ZERO).length() < SIGHT_LINE_CLEARANCE
}

/// Draws the objects that cast shadows into the shadow map, which must be bound. The map keeps only
/// the surface that is nearest to the light, so facets that are turned away from it are skipped.
pub fn draw_shadow_casters(context: &FrameContext<'_>, items: &[DrawItem<'_>]) {
    let scene = context.scene;
    let light = shadow_map::casting_direction(context.uniforms.light_direction);
    // The map turns with the track, so its layout is worked out as if the ship faced along -z.
    let to_map = Affine3A::from_quat(scene.track.heading().inverse());
    let map_light = to_map.transform_vector3a(light);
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
        let bounds = item.bounds.transformed(&to_map);
        if !shadow_map::may_contain_shadow(bounds.center, bounds.half_extents, map_light) {
            continue;
        }
        let packer = VertexPacker::new(scene, &item);
        let local_light = packer.to_local_direction(light);
        let scale = item.instance.transform.matrix3.y_axis.length();
        let texel_size =
            shadow_map::texel_size(item.track_bounds.max().z, bounds.center.y, map_light);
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
