//! Chooses which facets of the solids each pass draws.

use glam::{Vec2, Vec3A, Vec3Swizzles};

use super::Painter;
use super::mesh::{Facet, Item, Piece};
use super::placing::{Manner, Placer};
use super::quads::Quads;
use super::shader::Pass;
use crate::content::format::Shade;
use crate::view::scene::{Figure, Finish, Scene};

/// Walls deeper than this are drawn from inside too.
const HOLLOW_DEPTH: f64 = 4.0;
/// Fog is not even enough over a deeper facet to be worked out at its corners.
const MOST_FACET_DEPTH: f32 = 80.0;
/// How far from the line between the ship and the camera `dissolve_behind_ship` reaches.
const MELTING_REACH: f32 = 4.5;
/// A facet with less room than this, in texels of the shadow map, would add only a flicker to it.
const LEAST_CASTER_TEXELS: f32 = 0.5;

/// Cheapest first, so that the depth test spares the costly ones most.
const SURFACE_PASSES: [Pass; 5] =
    [Pass::Bare, Pass::Shadowed, Pass::Grained, Pass::GrainedShadowed, Pass::Smooth];

/// Draws what is matte or metal, each facet with the cheapest material that shows all that it has.
pub fn draw_surfaces<'a>(painter: &Painter<'_>, items: impl Iterator<Item = &'a Item<'a>>) {
    let (scene, look) = (painter.scene, &painter.look);
    let far = look.number("distance_detail_far") * look.number("global_reach");
    let light = look.triple("global_light").into();
    let mut batches = SURFACE_PASSES.map(|pass| (pass, Quads::new(None)));
    for item in items.filter(|item| item.solid.finish == Finish::Surface) {
        let placer = Placer::new(scene, item, light);
        let is_smooth = item.solid.figure == Figure::Sphere
            || item.solid.dissolve > 0.0
            || is_melting(item, scene);
        let is_distant = scene.camera.eye.z - item.front >= far;
        for piece in item.mesh.pieces.iter().filter(|piece| !item.is_glass(piece, scene)) {
            let has_detail = !is_distant && (piece.shade as u8) < Shade::Glow as u8;
            let has_grain = has_detail && scene.presets[item.preset(piece)].grain_strength > 0.0;
            let takes_shadows = has_detail && painter.targets.shadows.is_some();
            for facet in piece.facets.iter().filter(|facet| placer.may_face_the_camera(facet)) {
                let is_smooth = is_smooth
                    || (has_grain && facet.is_curved)
                    || placer.depth_of(facet) > MOST_FACET_DEPTH;
                // What is turned from the light is in shadow already.
                let (pass, manner) =
                    match (has_grain, takes_shadows && placer.faces_the_light(facet)) {
                        _ if is_smooth => (Pass::Smooth, Manner::Usual),
                        (false, false) => (Pass::Bare, Manner::Usual),
                        (false, true) => (Pass::Shadowed, Manner::Usual),
                        (true, false) => (Pass::Grained, Manner::Grained),
                        (true, true) => (Pass::GrainedShadowed, Manner::Grained),
                    };
                if let Some((_, quads)) = batches.iter_mut().find(|(it, _)| *it == pass) {
                    placer.place(quads, piece, facet, manner);
                }
            }
        }
    }
    for (pass, mut quads) in batches {
        painter.begin(pass);
        quads.send();
    }
}

/// Whether it may stand between the camera and the ship, where the shader dissolves it.
fn is_melting(item: &Item<'_>, scene: &Scene) -> bool {
    let (ship, eye) = (scene.look.triple("global_player"), scene.camera.eye);
    let gap = (item.center.xy() - ship.xy().midpoint(eye.xy())).abs()
        - item.reach.xy()
        - (ship - eye).xy().abs() / 2.0;
    item.solid.nearness > 0.995
        && item.front > ship.z
        && gap.max(Vec2::ZERO).length() < MELTING_REACH
}

/// The shadow map keeps the highest surface, which faces the light.
pub fn draw_casters<'a>(painter: &Painter<'_>, items: impl Iterator<Item = &'a Item<'a>>) {
    let light = painter.look.triple("global_light");
    let light = Vec3A::from(light.with_y(light.y.max(0.15)));
    let mut quads = Quads::new(None);
    for item in items.filter(|item| item.casts_shadow(painter.scene, light)) {
        let placer = Placer::new(painter.scene, item, light);
        let least_room = item.shadow_texel(light) * LEAST_CASTER_TEXELS
            / item.solid.transform.matrix3.y_axis.length();
        for (piece, facet) in
            facets(item).filter(|(_, it)| it.room > least_room && placer.faces_the_light(it))
        {
            placer.place(&mut quads, piece, facet, Manner::Usual);
        }
    }
    quads.send();
}

/// Draws walls, blended solids, or the glass pieces of other solids, with the material in use.
pub fn draw_see_through<'a>(scene: &Scene, items: impl Iterator<Item = &'a Item<'a>>) {
    let mut quads = Quads::new(None);
    for item in items {
        let is_two_sided = match (item.solid.finish, item.solid.figure) {
            (Finish::Blend(blend), _) => blend.two_sided,
            (Finish::Lattice { .. }, Figure::Form(form)) => form.size.z > HOLLOW_DEPTH,
            _ => false,
        };
        let placer = Placer::new(scene, item, Vec3A::ZERO);
        let shows =
            |piece: &Piece| item.solid.finish != Finish::Surface || item.is_glass(piece, scene);
        // The far side goes first, because each side writes depth.
        for (piece, facet) in facets(item).filter(|_| is_two_sided) {
            placer.place(&mut quads, piece, facet, Manner::InsideOut);
        }
        for (piece, facet) in
            facets(item).filter(|(piece, facet)| shows(piece) && placer.may_face_the_camera(facet))
        {
            placer.place(&mut quads, piece, facet, Manner::Usual);
        }
    }
    quads.send();
}

/// For blended solids. With no opacity, every mode leaves the colour as it is and writes only depth.
pub fn draw_depth<'a>(scene: &Scene, items: impl Iterator<Item = &'a Item<'a>>) {
    let mut quads = Quads::new(None);
    for item in items {
        let placer = Placer::new(scene, item, Vec3A::ZERO);
        facets(item)
            .for_each(|(piece, facet)| placer.place(&mut quads, piece, facet, Manner::Unseen));
    }
    quads.send();
}

fn facets<'a>(item: &'a Item<'_>) -> impl Iterator<Item = (&'a Piece, &'a Facet)> {
    item.mesh.pieces.iter().flat_map(|piece| piece.facets.iter().map(move |facet| (piece, facet)))
}
