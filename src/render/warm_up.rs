//! Makes the driver finish compiling each material before the game needs it.
//!
//! Drivers leave much of that work until a shader is first drawn with, because the code depends on
//! the target and the textures. The first wall or explosion of a run would stall its frame.

use glam::Vec2;
use macroquad::texture::Texture2D;

use super::frame_context::FrameContext;
use super::gpu::Surface;
use super::mesh_batch::MeshBatch;
use super::quads::clip_space_vertex;
use super::shader::Pass;

/// Queues a triangle of no size with each material, on the target that it is used with.
/// `composite_target` is where the finished frame goes.
pub fn draw(context: &FrameContext<'_>, composite_target: Surface) {
    let targets = context.targets;
    for pass in Pass::ALL.into_iter().filter(|pass| pass.is_used_at(context.quality)) {
        let (surface, source) = match (pass, &targets.shadow_map) {
            (Pass::ShadowCaster, Some(shadow_map)) => (shadow_map.into(), None),
            (Pass::Bloom, _) => ((&targets.backdrop).into(), Some(&targets.scene.texture)),
            (Pass::Composite | Pass::DistortedComposite, _) => {
                (composite_target, Some(&targets.scene.texture))
            }
            _ => ((&targets.scene).into(), None),
        };
        Surface::bind(surface);
        context.use_material(pass);
        draw_nothing(source);
    }

    Surface::from(&targets.scene).bind();
    for shader in context.scene.surface_shaders.keys().filter_map(|it| context.surface_shader(*it))
    {
        context.use_surface_shader(shader);
        draw_nothing(None);
    }
}

fn draw_nothing(texture: Option<&Texture2D>) {
    let mut batch = MeshBatch::new(texture);
    batch.add_polygon([clip_space_vertex(Vec2::ZERO); 3]);
    batch.draw();
}
