//! Draws the parts of a scene in the right order, up to where post-processing takes over.
//!
//! macroquad cannot test depth without writing it. So whatever is transparent has to be drawn from
//! far to near, or it would cut holes in what lies behind it.

use glam::{Vec2, vec2};

use super::frame_context::FrameContext;
use super::gpu::{self, Surface};
use super::mesh::DrawItem;
use super::mesh_batch::MeshBatch;
use super::shader::{DrawUniforms, Pass};
use super::{billboards, mountains, quads, ribbon, shadow_map, solids};
use crate::content::effects::param;
use crate::view::scene::{BlendMode, Glow, MeshStyle};

/// Glows and glass are sorted against only this many of the nearest team walls, because each wall
/// costs extra draw calls. A team wall is a translucent barrier that one team can fly through.
const MAX_SORTED_WALLS: usize = 4;
/// Opaque things that are nearer than this many world units are drawn before all the others.
const NEAR_DEPTH: f32 = 50.0;

/// Queues the shadow map and then the scene. `items` must be sorted from far to near.
pub fn draw(context: &FrameContext<'_>, mut items: Vec<DrawItem<'_>>) {
    let scene = context.scene;
    let targets = context.targets;

    if let Some(shadow_target) = &targets.shadow_map {
        gpu::clear(shadow_target, shadow_map::NO_SHADOW);
        Surface::from(shadow_target).bind();
        solids::draw_shadow_casters(context, &items);
    }
    // An object outside the view can still cast a shadow into it, so culling waits until here.
    let frustum = scene.camera.frustum();
    items.retain(|item| frustum.may_contain_box(item.bounds.center, item.bounds.half_extents));

    // An alpha of 0 marks a pixel as having no solid object on it.
    gpu::clear(&targets.scene, scene.look.read(param::GRID_BACKGROUND_COLOR).extend(0.0));
    Surface::from(&targets.scene).bind();
    // Near things go first, so that the depth test skips the costly sky and ground behind them.
    // Each material is one batch, so the scene is cut in two, or near things would hide only far
    // ones of their own material and of later ones.
    let (far, near) = items.split_at(items.partition_point(|item| item.depth > NEAR_DEPTH));
    for part in [near, far] {
        solids::draw_opaque(context, part.iter().rev());
    }
    draw_landscape(context);

    // Sprites go before anything transparent, whose depth could otherwise hide an enemy's shot.
    context.use_material(Pass::Sprite);
    let outline_texels = scene.look.read(param::OUTLINE_THICKNESS);
    let frame_height_pixels = targets.scene.texture.height();
    billboards::draw_sprites(scene, outline_texels, frame_height_pixels);

    // The ribbon counts as no solid, so the patches of light that follow show on it too.
    context.use_material(Pass::Ribbon);
    ribbon::draw(scene);
    context.use_material(Pass::Decal);
    billboards::draw_glows(scene, &scene.decals);

    draw_blended_meshes(context, &items);

    let particle_uniforms = DrawUniforms { is_particles: true, ..Default::default() };
    context.use_material_with(Pass::Glow, particle_uniforms);
    billboards::draw_particle_bursts(scene);

    draw_walls_glass_and_glows(context, &items);
}

/// Draws the mountains, the sky and the ground. The sky and
/// the ground have no geometry, because their shaders trace a ray through each pixel.
fn draw_landscape(context: &FrameContext<'_>) {
    let scene = context.scene;
    if scene.has_sky {
        if scene.look.read(param::MOUNTAINS_HEIGHT) > 0.0 {
            context.use_material(Pass::Mountains);
            mountains::draw(scene);
        }
        context.use_material(Pass::Sky);
        quads::draw_fullscreen(None);
    }
    if scene.has_ground {
        context.use_material(Pass::Ground);
        quads::draw_fullscreen(None);
    }
}

/// Draws the meshes of each blend mode together, starting with the modes that darken.
fn draw_blended_meshes(context: &FrameContext<'_>, items: &[DrawItem<'_>]) {
    let passes = [
        (BlendMode::Multiply, Pass::BlendMultiply),
        (BlendMode::Subtract, Pass::BlendSubtract),
        (BlendMode::Mix, Pass::BlendMixOrAdd),
        (BlendMode::Add, Pass::BlendMixOrAdd),
    ];
    for (mode, pass) in passes {
        let mut with_prepass = Vec::new();
        let mut without_prepass = Vec::new();
        for item in items {
            if let MeshStyle::Blend(blend) = item.instance.style
                && blend.mode == mode
            {
                if blend.depth_prepass {
                    with_prepass.push(item);
                } else {
                    without_prepass.push(item);
                }
            }
        }
        if with_prepass.is_empty() && without_prepass.is_empty() {
            continue;
        }

        let is_additive = mode == BlendMode::Add;
        context.use_material_with(pass, DrawUniforms { is_additive, ..Default::default() });
        solids::draw_depth_prepass(context.scene, with_prepass.iter().copied());
        solids::draw_transparent(context.scene, with_prepass.into_iter().chain(without_prepass));
    }
}

/// Draws team walls, glass and glows in roughly far-to-near order.
///
/// They have three different materials, so an exact order would take a draw call for almost every
/// object. Instead the scene is cut into slices along the track at the nearest team walls, and each
/// slice draws its walls, then its glass, and then its glows.
fn draw_walls_glass_and_glows(context: &FrameContext<'_>, items: &[DrawItem<'_>]) {
    let scene = context.scene;
    let is_wall = |item: &&DrawItem<'_>| matches!(item.instance.style, MeshStyle::TeamWall { .. });

    let mut wall_depths: Vec<f32> = items.iter().filter(is_wall).map(|item| item.depth).collect();
    wall_depths.dedup();
    let nearest_wall_depths = &wall_depths[wall_depths.len().saturating_sub(MAX_SORTED_WALLS)..];
    let slice_boundaries = [&[f32::MAX], nearest_wall_depths, &[f32::MIN]].concat();

    let glow_depth = |glow: &Glow| scene.depth_at(glow.center.z);
    let mut glows: Vec<&Glow> = scene.glows.iter().collect();
    glows.sort_by(|a, b| glow_depth(b).total_cmp(&glow_depth(a)));

    for pair in slice_boundaries.windows(2) {
        let [far, near] = [pair[0], pair[1]];
        let is_in_slice = |depth: f32| near < depth && depth <= far;
        let in_slice = || items.iter().filter(|item| is_in_slice(item.depth));
        context.use_material(Pass::TeamWall);
        solids::draw_transparent(scene, in_slice().filter(is_wall));

        let glass: Vec<&DrawItem<'_>> = in_slice().filter(|item| item.has_glass(scene)).collect();
        if !glass.is_empty() {
            copy_scene_to_backdrop(context, &glass);
            context.use_material(Pass::Glass);
            solids::draw_transparent(scene, glass.into_iter());
        }

        context.use_material(Pass::Glow);
        billboards::draw_glows(
            scene,
            glows.iter().copied().filter(|glow| is_in_slice(glow_depth(glow))),
        );
    }
}

/// Copies the scene so far for `glass` to refract, since a shader cannot read its own target. Most
/// glass is far away, so only the part of the frame that is round it is copied.
fn copy_scene_to_backdrop(context: &FrameContext<'_>, glass: &[&DrawItem<'_>]) {
    /// This covers the widest frost, as a fraction of the frame's height.
    const BLUR_MARGIN: f32 = 0.03;

    let (scene, targets) = (context.scene, context.targets);
    let corners = glass.iter().flat_map(|item| item.bounds.corners());
    let (min, max) = corners.fold((Vec2::ONE, Vec2::ZERO), |(min, max), corner| {
        match scene.camera.project(corner.into()) {
            Some(point) => (min.min(point), max.max(point)),
            // Glass that reaches behind the camera can be anywhere in the frame.
            None => (Vec2::ZERO, Vec2::ONE),
        }
    });
    let size = targets.scene.texture.size();
    let margin = (scene.look.read(param::REFRACTION_STRENGTH).abs() + BLUR_MARGIN) * size.y / size;
    let [min, max] =
        [min - margin, max + margin].map(|uv| uv.clamp(Vec2::ZERO, Vec2::ONE) * 2.0 - 1.0);

    Surface::from(&targets.backdrop).bind();
    context.use_halving_material();
    let mut batch = MeshBatch::new(Some(&targets.scene.texture));
    batch.add_polygon(
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y)].map(quads::clip_space_vertex),
    );
    batch.draw();
    Surface::from(&targets.scene).bind();
}
