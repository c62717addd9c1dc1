//! The order in which a scene is drawn.
//!
//! macroquad cannot test depth without writing it, so whatever is see-through has to be drawn from
//! far to near, or it would cut holes in what is behind it.

use glam::Mat4;
use macroquad::color::Color;
use macroquad::window::clear_background;

use super::mesh::DrawItem;
use super::shader::Pass;
use super::targets::bind_target;
use super::{FrameContext, mountains, quads, solids};
use crate::view::scene::{BlendMode, Camera, Glow, MeshStyle};

/// Glows and glass are sorted against this many of the nearest walls. Each costs a few draw calls.
const SORTED_WALLS: usize = 4;

pub fn draw(painter: &mut FrameContext<'_>, mut items: Vec<DrawItem<'_>>) {
    let scene = painter.scene;
    if let Some(shadows) = &painter.targets.shadows {
        bind_target(shadows, Mat4::IDENTITY);
        clear_background(Color::new(0.5, 0.5, 0.5, 0.0));
        painter.use_material(Pass::Caster);
        solids::draw_shadow_casters(painter, items.iter());
    }
    items.retain(|item| item.is_in_frustum(&scene.camera));
    let items = &items[..];

    bind_target(&painter.targets.scene, scene.camera.view_projection());
    let [red, green, blue] = scene.look.vec3("grid_background_color").to_array();
    clear_background(Color::new(red, green, blue, 0.0));
    // Near before far, so that the depth test spares the costly sky and ground wherever they are hidden.
    solids::draw_surfaces(painter, items.iter().rev());
    draw_landscape(painter);
    // Before all that is see-through, so that nothing of the kind can hide an enemy's shot.
    painter.use_material(Pass::Sprite);
    quads::draw_sprites(
        &scene.sprites,
        &scene.camera,
        scene.look.number("outline_thickness"),
        painter.targets.scene.texture.height(),
    );
    draw_blended(painter, items);
    if !scene.particle_bursts.is_empty() {
        painter.use_material(Pass::Particles);
        quads::draw_bursts(&scene.particle_bursts);
    }
    draw_transparent(painter, items);
}

fn draw_landscape(painter: &FrameContext<'_>) {
    let scene = painter.scene;
    if scene.has_sky {
        if scene.look.number("mountains_height") > 0.0 {
            painter.use_material(Pass::Mountains);
            mountains::draw(scene);
        }
        painter.use_material(Pass::Sky);
        quads::draw_fullscreen(None, 0.0);
    }
    if scene.has_ground {
        painter.use_material(Pass::Ground);
        quads::draw_fullscreen(None, Camera::NEAR);
    }
    painter.use_material(Pass::Decal);
    quads::draw_glows(&scene.decals);
}

fn draw_blended(painter: &FrameContext<'_>, items: &[DrawItem<'_>]) {
    let blend_of = |item: &DrawItem<'_>| match item.solid.style {
        MeshStyle::Blend(blend) => Some(blend),
        _ => None,
    };
    let modes = [
        (BlendMode::Multiply, Pass::Multiply),
        (BlendMode::Subtract, Pass::Subtract),
        (BlendMode::Mix, Pass::Mix),
        (BlendMode::Add, Pass::Add),
    ];
    for (mode, pass) in modes {
        let blended: Vec<&DrawItem<'_>> =
            items.iter().filter(|item| blend_of(item).is_some_and(|it| it.mode == mode)).collect();
        let (hollow, layered): (Vec<_>, Vec<_>) =
            blended.into_iter().partition(|item| blend_of(item).is_some_and(|it| it.depth_prepass));
        if !hollow.is_empty() || !layered.is_empty() {
            painter.use_material(pass);
            solids::draw_depth_prepass(painter.scene, hollow.iter().copied());
            solids::draw_transparent(painter.scene, hollow.into_iter().chain(layered));
        }
    }
}

/// Walls, glass and glows, in slabs that each begin at one of the nearest walls.
fn draw_transparent(painter: &mut FrameContext<'_>, items: &[DrawItem<'_>]) {
    let scene = painter.scene;
    let is_wall = |item: &&DrawItem<'_>| matches!(item.solid.style, MeshStyle::TeamWall { .. });
    let mut bounds: Vec<f32> = items.iter().filter(is_wall).map(|item| item.front_z).collect();
    bounds.dedup();
    bounds.drain(..bounds.len().saturating_sub(SORTED_WALLS));
    bounds.insert(0, f32::MIN);
    bounds.push(f32::MAX);

    let mut glows: Vec<&Glow> = scene.glows.iter().collect();
    glows.sort_by(|a, b| a.center.z.total_cmp(&b.center.z));

    for slab in bounds.windows(2).map(|pair| pair[0]..pair[1]) {
        let within = || items.iter().filter(|item| slab.contains(&item.front_z));
        painter.use_material(Pass::Lattice);
        solids::draw_transparent(scene, within().filter(is_wall));
        if within().any(|item| item.has_glass(scene)) {
            bind_target(&painter.targets.backdrop, Mat4::IDENTITY);
            painter.fullscreen_pass(Pass::Copy, &painter.targets.scene.texture, 1.0);
            bind_target(&painter.targets.scene, scene.camera.view_projection());
            painter.use_material(Pass::Glass);
            solids::draw_transparent(scene, within().filter(|item| item.has_glass(scene)));
        }
        painter.use_material(Pass::Glow);
        quads::draw_glows(glows.iter().copied().filter(|glow| slab.contains(&glow.center.z)));
    }
}
