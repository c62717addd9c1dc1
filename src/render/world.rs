//! The order in which the parts of a scene are drawn.
//!
//! macroquad cannot test depth without writing it. So whatever is transparent has to be drawn from
//! far to near, or it would cut holes in what lies behind it.

use super::frame_context::FrameContext;
use super::gpu::{self, Surface};
use super::mesh::DrawItem;
use super::shader::{DrawUniforms, Pass};
use super::{mountains, quads, shadow_map, solids};
use crate::content::effects::param;
use crate::view::scene::{BlendMode, BlendSettings, Glow, MeshStyle};

/// Glows and glass are sorted against this many of the nearest team walls. Each costs draw calls.
const SORTED_WALLS: usize = 4;

/// Queues the shadow map and then the scene. `items` run from far to near.
pub fn draw(context: &FrameContext<'_>, mut items: Vec<DrawItem<'_>>) {
    let scene = context.scene;
    let targets = context.targets;

    if let Some(shadows) = &targets.shadows {
        gpu::clear(shadows, shadow_map::NO_SHADOW);
        Surface::from(shadows).bind();
        solids::draw_shadow_casters(context, &items);
    }
    // What is out of sight can still cast a shadow into it, so this comes after the shadow map.
    items.retain(|item| item.is_in_frustum(&scene.camera));

    gpu::clear(&targets.scene, scene.look.read(param::GRID_BACKGROUND_COLOR).extend(0.0));
    Surface::from(&targets.scene).bind();
    // Near things go first, so that the depth test skips the costly sky and ground behind them.
    solids::draw_opaque(context, items.iter().rev());
    draw_landscape(context);

    // Sprites go before anything transparent, whose depth could otherwise hide an enemy's shot.
    context.use_material(Pass::Sprite);
    let outline_texels = scene.look.read(param::OUTLINE_THICKNESS);
    quads::draw_sprites(
        &scene.sprites,
        &scene.camera,
        outline_texels,
        targets.scene.texture.height(),
    );

    draw_blended_meshes(context, &items);
    context
        .use_material_with(Pass::Glow, DrawUniforms { is_particles: true, ..Default::default() });
    quads::draw_bursts(&scene.particle_bursts);
    draw_walls_glass_and_glows(context, &items);
}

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
    context.use_material(Pass::Decal);
    quads::draw_glows(&scene.decals);
}

/// Draws the meshes of each blend mode together, the darkening modes first.
fn draw_blended_meshes(context: &FrameContext<'_>, items: &[DrawItem<'_>]) {
    let passes = [
        (BlendMode::Multiply, Pass::BlendMultiply),
        (BlendMode::Subtract, Pass::BlendSubtract),
        (BlendMode::Mix, Pass::BlendMixOrAdd),
        (BlendMode::Add, Pass::BlendMixOrAdd),
    ];
    for (mode, pass) in passes {
        let select = |wants_prepass: bool| -> Vec<&DrawItem<'_>> {
            let is_selected =
                |blend: BlendSettings| blend.mode == mode && blend.depth_prepass == wants_prepass;
            items
                .iter()
                .filter(|item| matches!(item.instance.style, MeshStyle::Blend(blend) if is_selected(blend)))
                .collect()
        };
        let with_prepass = select(true);
        let without_prepass = select(false);
        if with_prepass.is_empty() && without_prepass.is_empty() {
            continue;
        }

        let is_additive = mode == BlendMode::Add;
        context.use_material_with(pass, DrawUniforms { is_additive, ..Default::default() });
        solids::draw_depth_prepass(context.scene, with_prepass.iter().copied());
        solids::draw_transparent(context.scene, with_prepass.into_iter().chain(without_prepass));
    }
}

/// Cuts the scene into slices along the track, each beginning at one of the nearest team walls, and
/// draws them from far to near. That sorts these three kinds well enough in a few draw calls.
fn draw_walls_glass_and_glows(context: &FrameContext<'_>, items: &[DrawItem<'_>]) {
    let scene = context.scene;
    let is_wall = |item: &&DrawItem<'_>| matches!(item.instance.style, MeshStyle::TeamWall { .. });

    let mut wall_depths: Vec<f32> = items.iter().filter(is_wall).map(|item| item.front_z).collect();
    wall_depths.dedup();
    let nearest_walls = &wall_depths[wall_depths.len().saturating_sub(SORTED_WALLS)..];
    let boundaries = [&[f32::MIN], nearest_walls, &[f32::MAX]].concat();

    let mut glows: Vec<&Glow> = scene.glows.iter().collect();
    glows.sort_by(|a, b| a.center.z.total_cmp(&b.center.z));

    for slice in boundaries.windows(2).map(|pair| pair[0]..pair[1]) {
        let in_slice = || items.iter().filter(|item| slice.contains(&item.front_z));
        context.use_material(Pass::TeamWall);
        solids::draw_transparent(scene, in_slice().filter(is_wall));

        let glass: Vec<&DrawItem<'_>> = in_slice().filter(|item| item.has_glass(scene)).collect();
        if !glass.is_empty() {
            copy_scene_to_backdrop(context);
            context.use_material(Pass::Glass);
            solids::draw_transparent(scene, glass.into_iter());
        }

        context.use_material(Pass::Glow);
        quads::draw_glows(glows.iter().copied().filter(|glow| slice.contains(&glow.center.z)));
    }
}

/// A shader cannot read the target that it draws into, so glass refracts a copy.
fn copy_scene_to_backdrop(context: &FrameContext<'_>) {
    let targets = context.targets;
    Surface::from(&targets.backdrop).bind();
    context.fullscreen_pass(Pass::Copy, &targets.scene.texture, DrawUniforms::default());
    Surface::from(&targets.scene).bind();
}
