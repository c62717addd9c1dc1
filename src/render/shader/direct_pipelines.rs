//! The miniquad pipelines of the passes that do not go through macroquad.

use macroquad::miniquad::{
    BufferLayout, Pipeline, ShaderId, ShaderMeta, UniformBlockLayout, UniformDesc, VertexAttribute,
    VertexFormat,
};

use super::descriptors::DirectPass;
use super::program::ProgramSource;
use super::source::Dialect;
use crate::content::AssetLibrary;
use crate::content::reader::DiagnosticReport;
use crate::render::gpu::with_backend;

/// The layout of macroquad's `Vertex`, so that every shader can include `lib/vertex.glsl`.
const VERTEX_ATTRIBUTES: [VertexAttribute; 4] = [
    VertexAttribute::new("position", VertexFormat::Float3),
    VertexAttribute::new("texcoord", VertexFormat::Float2),
    VertexAttribute::new("color0", VertexFormat::Byte4),
    VertexAttribute::new("normal", VertexFormat::Float4),
];

struct CompiledPipeline {
    source: ProgramSource,
    shader: ShaderId,
    pipeline: Pipeline,
}

impl CompiledPipeline {
    fn new(pass: DirectPass, source: ProgramSource) -> Result<Self, DiagnosticReport> {
        let descriptor = pass.descriptor();
        let uniforms = descriptor.uniforms.iter().map(|(name, kind)| UniformDesc::new(name, *kind));
        let meta = ShaderMeta {
            images: descriptor.textures.iter().map(|name| (*name).to_owned()).collect(),
            uniforms: UniformBlockLayout { uniforms: uniforms.collect() },
        };
        with_backend(|backend| {
            let shader =
                backend.new_shader(source.glsl(), meta).map_err(|error| source.report(&error))?;
            let pipeline = backend.new_pipeline(
                &[BufferLayout::default()],
                &VERTEX_ATTRIBUTES,
                shader,
                descriptor.pipeline_params(),
            );
            Ok(Self { source, shader, pipeline })
        })
    }
}

impl Drop for CompiledPipeline {
    fn drop(&mut self) {
        with_backend(|backend| {
            backend.delete_pipeline(self.pipeline);
            backend.delete_shader(self.shader);
        });
    }
}

/// One pipeline for each [`DirectPass`], in the same order.
pub struct DirectPipelines(Vec<CompiledPipeline>);

impl DirectPipelines {
    pub fn new(library: &AssetLibrary) -> Result<Self, DiagnosticReport> {
        let mut pipelines = Vec::new();
        DiagnosticReport::merge_results(DirectPass::ALL.map(|pass| {
            pipelines.push(CompiledPipeline::new(pass, read_source(pass, library)?)?);
            Ok(())
        }))?;
        Ok(Self(pipelines))
    }

    /// Compiles again each pipeline whose code has changed. One that fails stays as it was.
    pub fn reload(&mut self, library: &AssetLibrary) -> Result<(), DiagnosticReport> {
        DiagnosticReport::merge_results(DirectPass::ALL.map(|pass| {
            let compiled = &mut self.0[pass as usize];
            let source = read_source(pass, library)?;
            if !source.has_same_code(&compiled.source) {
                *compiled = CompiledPipeline::new(pass, source)?;
            }
            Ok(())
        }))
    }

    pub fn get(&self, pass: DirectPass) -> &Pipeline {
        &self.0[pass as usize].pipeline
    }
}

fn read_source(
    pass: DirectPass,
    library: &AssetLibrary,
) -> Result<ProgramSource, DiagnosticReport> {
    ProgramSource::read(&pass.descriptor().program, library, Dialect::NATIVE)
}
