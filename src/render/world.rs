//! The order in which a scene is drawn.
//!
//! macroquad cannot test depth without writing it, so whatever is see-through has to be drawn from
//! far to near, or it would cut holes in what is behind it.

use glam::Mat4;
use macroquad::color::Color;
use macroquad::window::clear_background;

use super::mesh::Item;
use super::shader::Pass;
use super::targets::aim;
use super::{Painter, mountains, quads, solids};
use crate::view::scene::{BlendMode, Camera, Finish, Glow};

/// Glows and glass are sorted against this many of the nearest walls. Each costs a few draw calls.
const SORTED_WALLS: usize = 4;

pub fn draw(painter: &mut Painter<'_>, mut items: Vec<Item<'_>>) {
    let scene = painter.scene;
    if let Some(shadows) = &painter.targets.shadows {
        aim(shadows, Mat4::IDENTITY);
        clear_background(Color::new(0.5, 0.5, 0.5, 0.0));
        painter.begin(Pass::Caster);
        solids::draw_casters(painter, items.iter());
    }
    items.retain(|item| item.is_in_sight(&scene.camera));
    let items = &items[..];

    aim(&painter.targets.scene, scene.camera.matrix());
    let [red, green, blue] = scene.look.triple("grid_background_color").to_array();
    clear_background(Color::new(red, green, blue, 0.0));
    // Near before far, so that the depth test spares the costly sky and ground wherever they are hidden.
    solids::draw_surfaces(painter, items.iter().rev());
    draw_landscape(painter);
    // Before all that is see-through, so that nothing of the kind can hide an enemy's shot.
    painter.begin(Pass::Sprite);
    quads::sprites(
        &scene.sprites,
        &scene.camera,
        scene.look.number("outline_thickness"),
        painter.targets.scene.texture.height(),
    );
    draw_blended(painter, items);
    if !scene.bursts.is_empty() {
        painter.begin(Pass::Particles);
        quads::bursts(&scene.bursts);
    }
    draw_see_through(painter, items);
}

fn draw_landscape(painter: &Painter<'_>) {
    let scene = painter.scene;
    if scene.has_sky {
        if scene.look.number("mountains_height") > 0.0 {
            painter.begin(Pass::Mountains);
            mountains::draw(scene);
        }
        painter.begin(Pass::Sky);
        quads::cover(None, 0.0);
    }
    if scene.has_ground {
        painter.begin(Pass::Ground);
        quads::cover(None, Camera::NEAR);
    }
    painter.begin(Pass::Decal);
    quads::glows(&scene.decals);
}

fn draw_blended(painter: &Painter<'_>, items: &[Item<'_>]) {
    let blend_of = |item: &Item<'_>| match item.solid.finish {
        Finish::Blend(blend) => Some(blend),
        _ => None,
    };
    let modes = [
        (BlendMode::Multiply, Pass::Multiply),
        (BlendMode::Subtract, Pass::Subtract),
        (BlendMode::Mix, Pass::Mix),
        (BlendMode::Add, Pass::Add),
    ];
    for (mode, pass) in modes {
        let blended: Vec<&Item<'_>> =
            items.iter().filter(|item| blend_of(item).is_some_and(|it| it.mode == mode)).collect();
        let (hollow, layered): (Vec<_>, Vec<_>) =
            blended.into_iter().partition(|item| blend_of(item).is_some_and(|it| it.depth_pass));
        if !hollow.is_empty() || !layered.is_empty() {
            painter.begin(pass);
            solids::draw_depth(painter.scene, hollow.iter().copied());
            solids::draw_see_through(painter.scene, hollow.into_iter().chain(layered));
        }
    }
}

/// Walls, glass and glows, in slabs that each begin at one of the nearest walls.
fn draw_see_through(painter: &mut Painter<'_>, items: &[Item<'_>]) {
    let scene = painter.scene;
    let is_wall = |item: &&Item<'_>| matches!(item.solid.finish, Finish::Lattice { .. });
    let mut bounds: Vec<f32> = items.iter().filter(is_wall).map(|item| item.front).collect();
    bounds.dedup();
    bounds.drain(..bounds.len().saturating_sub(SORTED_WALLS));
    bounds.insert(0, f32::MIN);
    bounds.push(f32::MAX);

    let mut glows: Vec<&Glow> = scene.glows.iter().collect();
    glows.sort_by(|a, b| a.center.z.total_cmp(&b.center.z));

    for slab in bounds.windows(2).map(|pair| pair[0]..pair[1]) {
        let within = || items.iter().filter(|item| slab.contains(&item.front));
        painter.begin(Pass::Lattice);
        solids::draw_see_through(scene, within().filter(is_wall));
        if within().any(|item| item.has_glass(scene)) {
            aim(&painter.targets.backdrop, Mat4::IDENTITY);
            painter.filter(Pass::Copy, &painter.targets.scene.texture, 1.0);
            aim(&painter.targets.scene, scene.camera.matrix());
            painter.begin(Pass::Glass);
            solids::draw_see_through(scene, within().filter(|item| item.has_glass(scene)));
        }
        painter.begin(Pass::Glow);
        quads::glows(glows.iter().copied().filter(|glow| slab.contains(&glow.center.z)));
    }
}
