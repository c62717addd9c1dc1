//! Chooses which facets of the scene's meshes each pass draws.

use glam::{Vec2, Vec3A, Vec3Swizzles};

use super::frame_context::FrameContext;
use super::mesh::{DrawItem, Facet, Submesh};
use super::quads::MeshBatch;
use super::shader::Pass;
use super::shadow_map;
use super::vertex_packing::{FacetMode, VertexPacker};
use crate::content::effects::param;
use crate::content::format::PaletteShade;
use crate::view::scene::{MeshSource, MeshStyle, Scene};

/// The ship spends time inside a team wall that is deeper than this, so its inside is drawn too.
const MIN_TWO_SIDED_DEPTH: f64 = 4.0;
/// Over a facet that is deeper than this, fog varies too much to be worked out at its vertices.
const MAX_VERTEX_SHADED_DEPTH: f32 = 80.0;
/// What the ship has passed dissolves within this distance of the line from the camera to the ship.
pub const SIGHT_LINE_CLEARANCE: f32 = 4.5;
/// A facet that is narrower than this many texels of the shadow map would only add a flicker to it.
const MIN_CASTER_TEXELS: f32 = 0.5;

/// Draws the matte and metal meshes, each facet with the cheapest material that can show it.
pub fn draw_opaque<'a>(context: &FrameContext<'_>, items: impl Iterator<Item = &'a DrawItem<'a>>) {
    let scene = context.scene;
    let detail_range = scene.look.read(param::DISTANCE_DETAIL_FAR) * scene.frame.range_scale;
    let mut plain = MeshBatch::new(None);
    let mut detailed = MeshBatch::new(None);
    let mut smooth = MeshBatch::new(None);

    for item in items.filter(|item| item.instance.style == MeshStyle::Surface) {
        let packer = VertexPacker::new(scene, item, context.uniforms.light.into());
        let is_all_smooth = item.instance.mesh == MeshSource::Sphere
            || item.instance.dissolve > 0.0
            || may_hide_ship(item, scene);
        let is_distant = scene.camera.eye.z - item.front_z >= detail_range;

        for submesh in item.mesh.submeshes.iter().filter(|submesh| !item.is_glass(submesh, scene)) {
            let is_lit = (submesh.shade as u8) < PaletteShade::Glow as u8;
            let has_detail = is_lit && !is_distant;
            let has_grain = has_detail && scene.presets[item.preset(submesh)].grain_strength > 0.0;
            let receives_shadows = has_detail && context.targets.shadows.is_some();

            for facet in submesh.facets.iter().filter(|facet| packer.may_face_the_camera(facet)) {
                let is_smooth = is_all_smooth
                    || (has_grain && facet.is_curved)
                    || packer.depth_of(facet) > MAX_VERTEX_SHADED_DEPTH;
                // A facet that is turned from the light is in shadow already.
                let is_detailed = has_grain || (receives_shadows && packer.faces_the_light(facet));
                if is_smooth {
                    packer.add_facet(&mut smooth, submesh, facet, FacetMode::Normal);
                } else if is_detailed {
                    packer.add_facet(&mut detailed, submesh, facet, FacetMode::Grained);
                } else {
                    packer.add_facet(&mut plain, submesh, facet, FacetMode::Normal);
                }
            }
        }
    }

    // The cheapest goes first, so that the depth test saves the most on the costly ones.
    for (pass, batch) in
        [(Pass::PlainFacet, plain), (Pass::DetailedFacet, detailed), (Pass::Smooth, smooth)]
    {
        context.use_material(pass);
        batch.draw();
    }
}

/// Whether `item` may stand between the camera and the ship, where the shader dissolves it.
fn may_hide_ship(item: &DrawItem<'_>, scene: &Scene) -> bool {
    let ship = scene.frame.ship_position;
    let eye = scene.camera.eye;
    // Seen along the track, this is the gap between the item's box and one round the line of sight.
    let gap = (item.center.xy() - ship.xy().midpoint(eye.xy())).abs()
        - item.half_extents.xy()
        - (ship - eye).xy().abs() / 2.0;
    item.instance.dissolves_behind_ship
        && item.front_z > ship.z
        && gap.max(Vec2::ZERO).length() < SIGHT_LINE_CLEARANCE
}

/// Draws the shadow map. It keeps only the highest surface, so only facets that face the light.
pub fn draw_shadow_casters(context: &FrameContext<'_>, items: &[DrawItem<'_>]) {
    let scene = context.scene;
    let light = shadow_map::casting_direction(context.uniforms.light);
    let mut batch = MeshBatch::new(None);

    for item in items {
        let is_transparent =
            matches!(item.instance.style, MeshStyle::Blend(_)) || item.has_glass(scene);
        if is_transparent || !shadow_map::may_contain_shadow(item.center, item.half_extents, light)
        {
            continue;
        }
        let packer = VertexPacker::new(scene, item, light);
        let scale = item.instance.transform.matrix3.y_axis.length();
        let texel_size = shadow_map::texel_size(item.front_z, item.center.y, light);
        let min_width = texel_size * MIN_CASTER_TEXELS / scale;
        for (submesh, facet) in facets(item) {
            // The widest bevel that fits on a facet is also a measure of its width.
            if facet.max_bevel > min_width && packer.faces_the_light(facet) {
                packer.add_facet(&mut batch, submesh, facet, FacetMode::Normal);
            }
        }
    }
    context.use_material(Pass::ShadowCaster);
    batch.draw();
}

/// Draws team walls, blended meshes, or the glass parts of other meshes, with the material in use.
pub fn draw_transparent<'a>(scene: &Scene, items: impl Iterator<Item = &'a DrawItem<'a>>) {
    let mut batch = MeshBatch::new(None);
    for item in items {
        let packer = VertexPacker::new(scene, item, Vec3A::ZERO);
        let is_two_sided = match (item.instance.style, item.instance.mesh) {
            (MeshStyle::Blend(blend), _) => blend.two_sided,
            (MeshStyle::TeamWall { .. }, MeshSource::Obstacle(geometry)) => {
                geometry.size.z > MIN_TWO_SIDED_DEPTH
            }
            _ => false,
        };
        // The far side goes first, because each side writes depth.
        if is_two_sided {
            for (submesh, facet) in facets(item) {
                packer.add_facet(&mut batch, submesh, facet, FacetMode::BackFace);
            }
        }
        for (submesh, facet) in facets(item) {
            let is_opaque =
                item.instance.style == MeshStyle::Surface && !item.is_glass(submesh, scene);
            if !is_opaque && packer.may_face_the_camera(facet) {
                packer.add_facet(&mut batch, submesh, facet, FacetMode::Normal);
            }
        }
    }
    batch.draw();
}

/// Writes the depth of blended meshes, so that afterwards only their nearest surface is drawn. It
/// uses their own material with no opacity, at which every blend mode leaves the colour alone.
pub fn draw_depth_prepass<'a>(scene: &Scene, items: impl Iterator<Item = &'a DrawItem<'a>>) {
    let mut batch = MeshBatch::new(None);
    for item in items {
        let packer = VertexPacker::new(scene, item, Vec3A::ZERO);
        for (submesh, facet) in facets(item) {
            packer.add_facet(&mut batch, submesh, facet, FacetMode::DepthOnly);
        }
    }
    batch.draw();
}

fn facets<'a>(item: &'a DrawItem<'_>) -> impl Iterator<Item = (&'a Submesh, &'a Facet)> {
    let submeshes = item.mesh.submeshes.iter();
    submeshes.flat_map(|submesh| submesh.facets.iter().map(move |facet| (submesh, facet)))
}
