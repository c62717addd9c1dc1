//! Turns the triangles and materials of an OBJ or glTF file into a [`Model`].
//!
//! The game colours everything from palettes, so that a craft can be of either team. A material
//! therefore only chooses a shade of the palette and a surface preset, by its name or its colour.

use glam::Vec3;

use super::{MAX_COORDINATE, Model, ModelPart, faces};
use crate::content::Catalog;
use crate::content::format::{PaletteShade, SurfacePreset};
use crate::content::reader::format_thousands;

/// Meshes are transformed on the processor in each frame, which suits only low-poly models.
pub const MAX_TRIANGLES: usize = 10_000;

const SHADE_WORDS: [(&str, PaletteShade); 8] = [
    ("body", PaletteShade::Body),
    ("dark", PaletteShade::Dark),
    ("light", PaletteShade::Light),
    ("trim", PaletteShade::Trim),
    ("glow", PaletteShade::Glow),
    ("core", PaletteShade::Core),
    ("rim", PaletteShade::Rim),
    ("shadow", PaletteShade::Shadow),
];
/// The shade of a material whose brightest channel, in linear light, is below each of these.
const SHADES_BY_BRIGHTNESS: [(f32, PaletteShade); 3] =
    [(0.05, PaletteShade::Dark), (0.35, PaletteShade::Body), (0.85, PaletteShade::Light)];
/// A material that gives off less light than this is taken to give off none.
const MIN_EMISSION: f32 = 0.05;
/// Light is white, and so has the shade `core`, if no channel is below this much of the brightest.
const WHITE_FRACTION: f32 = 0.8;

/// What the game uses of a material. The colours are in linear light.
#[derive(Clone, Default)]
pub(super) struct Material {
    pub name: String,
    pub color: Option<Vec3>,
    pub emission: Vec3,
}

/// The contents of a model's file. An error from its methods is a clause for the user, to follow
/// "FILE cannot be used:".
#[derive(Default)]
pub struct ImportedMesh {
    pub(super) materials: Vec<Material>,
    /// Each triangle's corners run anticlockwise as seen from outside. With them is the index of
    /// its material, if it has one.
    triangles: Vec<([Vec3; 3], Option<usize>)>,
}

impl ImportedMesh {
    /// Fails if `count` more triangles would pass the limit. Ask this before reading them.
    pub(super) fn check_room_for(&self, count: usize) -> Result<(), String> {
        if count > MAX_TRIANGLES - self.triangles.len() {
            let limit = format_thousands(MAX_TRIANGLES as u64);
            return Err(format!(
                "it has more than the limit of {limit} triangles, which Blender's Decimate \
                 modifier can reduce"
            ));
        }
        Ok(())
    }

    pub(super) fn add(
        &mut self,
        corners: [Vec3; 3],
        material: Option<usize>,
    ) -> Result<(), String> {
        self.check_room_for(1)?;
        corners.into_iter().try_for_each(check_point)?;
        self.triangles.push((corners, material));
        Ok(())
    }

    pub fn into_model(self, presets: &Catalog<SurfacePreset>) -> Result<Model, String> {
        let mut parts: Vec<ModelPart> = Vec::new();
        // A file can have thousands of materials, so only those that are used are looked at.
        let mut part_of_material = std::collections::BTreeMap::new();
        let mut triangles = Vec::new();
        for (corners, material) in self.triangles {
            let part = *part_of_material.entry(material).or_insert_with(|| {
                let material = material.and_then(|index| self.materials.get(index));
                let (shade, preset) = material.cloned().unwrap_or_default().style(presets);
                let is_alike = |part: &ModelPart| (part.shade, part.preset) == (shade, preset);
                parts.iter().position(is_alike).unwrap_or_else(|| {
                    // The shades from `Glow` onwards are light already.
                    let edges = (shade as u8) < PaletteShade::Glow as u8;
                    parts.push(ModelPart { points: vec![], faces: vec![], shade, preset, edges });
                    parts.len() - 1
                })
            });
            triangles.push((corners, part));
        }

        faces::fill_parts(&triangles, &mut parts);
        parts.retain(|part| !part.faces.is_empty());
        if parts.is_empty() {
            return Err("it has no faces".to_owned());
        }
        Ok(Model::from_parts(parts))
    }
}

pub(super) fn check_point(point: Vec3) -> Result<(), String> {
    if point.is_finite() && point.abs().max_element() <= MAX_COORDINATE {
        return Ok(());
    }
    let limit = format_thousands(MAX_COORDINATE as u64);
    Err(format!("it has a point that is not within {limit} units of its origin"))
}

impl Material {
    /// Returns the shade, and the index of the preset. Either can be a word of the material's name.
    fn style(&self, presets: &Catalog<SurfacePreset>) -> (PaletteShade, usize) {
        let words = spaced_words(&self.name);
        let is_named = |name: &str| words.contains(&spaced_words(name));
        let named_shade = SHADE_WORDS.into_iter().find(|(word, _)| is_named(word));
        // A level's own presets come last, and are the likelier to be meant.
        let named_preset = presets.keys().rposition(|name| is_named(name));
        (
            named_shade.map_or_else(|| self.shade_by_color(), |(_, shade)| shade),
            named_preset.unwrap_or(presets.builtin_index("hull")),
        )
    }

    fn shade_by_color(&self) -> PaletteShade {
        let strength = self.emission.max_element();
        if strength >= MIN_EMISSION {
            let is_white = self.emission.min_element() >= WHITE_FRACTION * strength;
            return if is_white { PaletteShade::Core } else { PaletteShade::Glow };
        }
        let Some(color) = self.color else { return PaletteShade::Body };
        let found = SHADES_BY_BRIGHTNESS.into_iter().find(|(max, _)| color.max_element() < *max);
        found.map_or(PaletteShade::Trim, |(_, shade)| shade)
    }
}

/// Puts a space on each side of each word, so that "Wing_Glow.001" contains " glow ".
fn spaced_words(name: &str) -> String {
    const MAX_CHARS: usize = 200;
    let space_out = |letter: char| if letter.is_alphanumeric() { letter } else { ' ' };
    format!(" {} ", String::from_iter(name.chars().take(MAX_CHARS).map(space_out)).to_lowercase())
}
