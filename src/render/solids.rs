//! Chooses which facets of the solids each pass draws.

use glam::{Vec2, Vec3A, Vec3Swizzles};

use super::FrameContext;
use super::mesh::{DrawItem, Facet, Submesh};
use super::quads::MeshBatch;
use super::shader::Pass;
use super::vertex_packing::{FacetMode, VertexPacker};
use crate::content::format::PaletteShade;
use crate::view::scene::{MeshSource, MeshStyle, Scene};

/// Walls deeper than this are drawn from inside too.
const MIN_TWO_SIDED_DEPTH: f64 = 4.0;
/// Fog is not even enough over a deeper facet to be worked out at its corners.
const MAX_VERTEX_SHADED_DEPTH: f32 = 80.0;
/// How far from the line between the ship and the camera `dissolve_behind_ship` reaches.
const MELTING_REACH: f32 = 4.5;
/// A facet with less room than this, in texels of the shadow map, would add only a flicker to it.
const MIN_CASTER_TEXELS: f32 = 0.5;

/// Cheapest first, so that the depth test spares the costly ones most.
const SURFACE_PASSES: [Pass; 5] =
    [Pass::Bare, Pass::Shadowed, Pass::Grained, Pass::GrainedShadowed, Pass::Smooth];

/// Draws what is matte or metal, each facet with the cheapest material that shows all that it has.
pub fn draw_surfaces<'a>(
    painter: &FrameContext<'_>,
    items: impl Iterator<Item = &'a DrawItem<'a>>,
) {
    let (scene, look) = (painter.scene, &painter.look);
    let far = look.number("distance_detail_far") * look.number("global_reach");
    let light = look.vec3("global_light").into();
    let mut batches = SURFACE_PASSES.map(|pass| (pass, MeshBatch::new(None)));
    for item in items.filter(|item| item.solid.style == MeshStyle::Surface) {
        let placer = VertexPacker::new(scene, item, light);
        let is_smooth = item.solid.mesh == MeshSource::Sphere
            || item.solid.dissolve > 0.0
            || may_hide_ship(item, scene);
        let is_distant = scene.camera.eye.z - item.front_z >= far;
        for piece in item.mesh.submeshes.iter().filter(|piece| !item.is_glass(piece, scene)) {
            let has_detail = !is_distant && (piece.shade as u8) < PaletteShade::Glow as u8;
            let has_grain = has_detail && scene.presets[item.preset(piece)].grain_strength > 0.0;
            let takes_shadows = has_detail && painter.targets.shadows.is_some();
            for facet in piece.facets.iter().filter(|facet| placer.may_face_the_camera(facet)) {
                let is_smooth = is_smooth
                    || (has_grain && facet.is_curved)
                    || placer.depth_of(facet) > MAX_VERTEX_SHADED_DEPTH;
                // What is turned from the light is in shadow already.
                let (pass, manner) =
                    match (has_grain, takes_shadows && placer.faces_the_light(facet)) {
                        _ if is_smooth => (Pass::Smooth, FacetMode::Normal),
                        (false, false) => (Pass::Bare, FacetMode::Normal),
                        (false, true) => (Pass::Shadowed, FacetMode::Normal),
                        (true, false) => (Pass::Grained, FacetMode::Grained),
                        (true, true) => (Pass::GrainedShadowed, FacetMode::Grained),
                    };
                if let Some((_, quads)) = batches.iter_mut().find(|(it, _)| *it == pass) {
                    placer.add_facet(quads, piece, facet, manner);
                }
            }
        }
    }
    for (pass, mut quads) in batches {
        painter.use_material(pass);
        quads.draw();
    }
}

/// Whether it may stand between the camera and the ship, where the shader dissolves it.
fn may_hide_ship(item: &DrawItem<'_>, scene: &Scene) -> bool {
    let (ship, eye) = (scene.look.vec3("global_player"), scene.camera.eye);
    let gap = (item.center.xy() - ship.xy().midpoint(eye.xy())).abs()
        - item.half_extents.xy()
        - (ship - eye).xy().abs() / 2.0;
    item.solid.nearness > 0.995
        && item.front_z > ship.z
        && gap.max(Vec2::ZERO).length() < MELTING_REACH
}

/// The shadow map keeps the highest surface, which faces the light.
pub fn draw_shadow_casters<'a>(
    painter: &FrameContext<'_>,
    items: impl Iterator<Item = &'a DrawItem<'a>>,
) {
    let light = painter.look.vec3("global_light");
    let light = Vec3A::from(light.with_y(light.y.max(0.15)));
    let mut quads = MeshBatch::new(None);
    for item in items.filter(|item| item.casts_shadow(painter.scene, light)) {
        let placer = VertexPacker::new(painter.scene, item, light);
        let least_room = item.shadow_texel_size(light) * MIN_CASTER_TEXELS
            / item.solid.transform.matrix3.y_axis.length();
        for (piece, facet) in
            facets(item).filter(|(_, it)| it.max_bevel > least_room && placer.faces_the_light(it))
        {
            placer.add_facet(&mut quads, piece, facet, FacetMode::Normal);
        }
    }
    quads.draw();
}

/// Draws walls, blended solids, or the glass pieces of other solids, with the material in use.
pub fn draw_transparent<'a>(scene: &Scene, items: impl Iterator<Item = &'a DrawItem<'a>>) {
    let mut quads = MeshBatch::new(None);
    for item in items {
        let is_two_sided = match (item.solid.style, item.solid.mesh) {
            (MeshStyle::Blend(blend), _) => blend.two_sided,
            (MeshStyle::TeamWall { .. }, MeshSource::Form(form)) => {
                form.size.z > MIN_TWO_SIDED_DEPTH
            }
            _ => false,
        };
        let placer = VertexPacker::new(scene, item, Vec3A::ZERO);
        let shows =
            |piece: &Submesh| item.solid.style != MeshStyle::Surface || item.is_glass(piece, scene);
        // The far side goes first, because each side writes depth.
        for (piece, facet) in facets(item).filter(|_| is_two_sided) {
            placer.add_facet(&mut quads, piece, facet, FacetMode::BackFace);
        }
        for (piece, facet) in
            facets(item).filter(|(piece, facet)| shows(piece) && placer.may_face_the_camera(facet))
        {
            placer.add_facet(&mut quads, piece, facet, FacetMode::Normal);
        }
    }
    quads.draw();
}

/// For blended solids. With no opacity, every mode leaves the colour as it is and writes only depth.
pub fn draw_depth_prepass<'a>(scene: &Scene, items: impl Iterator<Item = &'a DrawItem<'a>>) {
    let mut quads = MeshBatch::new(None);
    for item in items {
        let placer = VertexPacker::new(scene, item, Vec3A::ZERO);
        facets(item).for_each(|(piece, facet)| {
            placer.add_facet(&mut quads, piece, facet, FacetMode::DepthOnly)
        });
    }
    quads.draw();
}

fn facets<'a>(item: &'a DrawItem<'_>) -> impl Iterator<Item = (&'a Submesh, &'a Facet)> {
    item.mesh
        .submeshes
        .iter()
        .flat_map(|piece| piece.facets.iter().map(move |facet| (piece, facet)))
}
