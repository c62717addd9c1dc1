//! Creates the macroquad materials that a quality level needs, and drops those that it does not.

use macroquad::material::{Material, MaterialParams, gl_use_material, load_material};

use super::descriptors::{MaterialDescriptor, Pass};
use super::inputs::MaterialInputs;
use super::program::ProgramSource;
use super::source::Dialect;
use super::uniforms::UniformLayout;
use crate::content::AssetLibrary;
use crate::content::effects::ShaderEffects;
use crate::content::reader::DiagnosticReport;
use crate::render::Quality;

/// How many materials can exist at once. macroquad has 32 slots, uses five itself, and panics when
/// they run out.
const MATERIAL_SLOTS: usize = 27;
/// The materials of any one quality level must leave at least this many slots free. A level's own
/// shaders take up to four of them, and a change of quality borrows the other four.
const MIN_FREE_SLOTS: usize = 8;
const _: () = assert!(Pass::ALL.len() + MIN_FREE_SLOTS <= MATERIAL_SLOTS);

/// A macroquad material, with what is needed to set its uniforms and to reload it.
pub(super) struct CompiledMaterial {
    descriptor: MaterialDescriptor,
    source: ProgramSource,
    layout: UniformLayout,
    material: Material,
}

impl CompiledMaterial {
    pub fn new(
        descriptor: MaterialDescriptor,
        source: ProgramSource,
        effects: &ShaderEffects,
    ) -> Result<Self, DiagnosticReport> {
        let layout = UniformLayout::declared_in(&source, effects)?;
        let material = compile(&descriptor, &source, &layout)?;
        Ok(Self { descriptor, source, layout, material })
    }

    /// Makes this the current material, and sets all of its uniforms and textures.
    pub fn bind(&self, inputs: &MaterialInputs<'_>) {
        gl_use_material(&self.material);
        inputs.upload(&self.layout, &self.material);
    }

    fn reload(&mut self, library: &AssetLibrary) -> Result<(), DiagnosticReport> {
        let source = ProgramSource::read(&self.descriptor.program, library, Dialect::NATIVE)?;
        if source.has_same_code(&self.source) {
            // The code is the same, but `effects.toml` may no longer declare all of its uniforms.
            UniformLayout::declared_in(&source, &library.effects)?;
        } else {
            *self = Self::new(self.descriptor, source, &library.effects)?;
        }
        Ok(())
    }
}

/// Compiles `source` into a material, which takes up one of the slots until it is dropped.
pub(super) fn compile(
    descriptor: &MaterialDescriptor,
    source: &ProgramSource,
    layout: &UniformLayout,
) -> Result<Material, DiagnosticReport> {
    let params = MaterialParams {
        pipeline_params: descriptor.pipeline_params(),
        uniforms: layout.descriptions.clone(),
        textures: layout.textures.clone(),
    };
    load_material(source.glsl(), params).map_err(|error| match error {
        macroquad::Error::ShaderError(error) => source.report(&error),
        other => source.fragment.report_driver_log(&other.to_string()),
    })
}

/// Owns the compiled materials. All those of a quality level are compiled together when it is
/// selected, so that the game does not stutter when an effect first appears.
pub struct MaterialCache {
    compiled: Vec<CompiledMaterial>,
    /// The quality that [`Self::bind`] uses. Every one of its materials is in `compiled`.
    quality: Quality,
    /// The qualities that have a shader which does not compile. A reload lets them be tried again.
    broken_qualities: Vec<Quality>,
    /// The errors from the last failed change of quality, until they are taken.
    unreported_errors: Option<DiagnosticReport>,
}

impl MaterialCache {
    pub fn new(library: &AssetLibrary, quality: Quality) -> Result<Self, DiagnosticReport> {
        let mut cache = Self {
            compiled: Vec::new(),
            quality,
            broken_qualities: Vec::new(),
            unreported_errors: None,
        };
        cache.compile_missing(quality, library)?;
        Ok(cache)
    }

    /// Switches to `quality` if its shaders compile, and returns the quality that is then in use.
    pub fn select_quality(&mut self, quality: Quality, library: &AssetLibrary) -> Quality {
        if quality != self.quality && !self.broken_qualities.contains(&quality) {
            match self.compile_missing(quality, library) {
                Ok(()) => self.quality = quality,
                Err(report) => {
                    self.broken_qualities.push(quality);
                    self.unreported_errors = Some(report);
                }
            }
        }
        self.quality
    }

    /// Compiles each material of `quality` that does not exist yet, and reports all the failures.
    fn compile_missing(
        &mut self,
        quality: Quality,
        library: &AssetLibrary,
    ) -> Result<(), DiagnosticReport> {
        DiagnosticReport::merge_results(MaterialDescriptor::all_for(quality).map(|descriptor| {
            if self.find(&descriptor).is_none() {
                let source = ProgramSource::read(&descriptor.program, library, Dialect::NATIVE)?;
                self.compiled.push(CompiledMaterial::new(descriptor, source, &library.effects)?);
            }
            Ok(())
        }))
    }

    /// Compiles the materials of the other quality levels too. One that fails is reported if its
    /// level is ever selected.
    pub fn compile_all_qualities(&mut self, library: &AssetLibrary) {
        for quality in Quality::ALL {
            self.compile_missing(quality, library).ok();
        }
    }

    /// Frees the materials that only other quality levels use. This must not be called while draw
    /// calls are queued, because they may refer to those materials.
    pub fn drop_other_qualities(&mut self) {
        let needed: Vec<MaterialDescriptor> = MaterialDescriptor::all_for(self.quality).collect();
        self.compiled.retain(|material| needed.contains(&material.descriptor));
    }

    /// Recompiles each material whose code has changed. One that fails keeps its previous code.
    pub fn reload(&mut self, library: &AssetLibrary) -> Result<(), DiagnosticReport> {
        self.broken_qualities.clear();
        DiagnosticReport::merge_results(
            self.compiled.iter_mut().map(|material| material.reload(library)),
        )
    }

    /// Returns the errors from [`Self::select_quality`], and forgets them.
    pub fn take_errors(&mut self) -> Option<DiagnosticReport> {
        self.unreported_errors.take()
    }

    /// Returns how many more materials macroquad has room for.
    pub fn free_slots(&self) -> usize {
        MATERIAL_SLOTS - self.compiled.len()
    }

    /// Makes the material of `pass` the current one, and sets all of its uniforms and textures.
    pub fn bind(&self, pass: Pass, inputs: &MaterialInputs<'_>) {
        let compiled = MaterialDescriptor::of(pass, self.quality)
            .and_then(|descriptor| self.find(&descriptor))
            .expect("a pass is only drawn at qualities that have a material for it");
        compiled.bind(inputs);
    }

    fn find(&self, descriptor: &MaterialDescriptor) -> Option<&CompiledMaterial> {
        self.compiled.iter().find(|material| material.descriptor == *descriptor)
    }
}
