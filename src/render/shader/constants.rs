//! The constants that Rust and GLSL have to agree on. Each is written once, in the Rust module that
//! it belongs to, and every shader gets it as a `#define`.

use std::fmt::Write;

use glam::{UVec2, Vec4};

use super::inputs::{GRAIN_CHANNELS, SWAY_RADIANS_PER_UNIT_X};
use crate::content::format::{MAX_PALETTES, MAX_PRESETS, PaletteShade, SHADE_COUNT};
use crate::content::ride::RIBBON_HALF_WIDTH;
use crate::render::textures::sprite_atlas;
use crate::render::{distortion, flash_limiter, shadow_map, solids, vertex_packing};
use crate::view::scene::{Camera, TIME_WRAP_SECONDS};

/// Returns the `#define` lines that go at the top of every shader.
pub fn glsl_defines() -> String {
    let shade_index = |shade: PaletteShade| f32::from(shade as u8);
    let floats = [
        ("TIME_WRAP_SECONDS", TIME_WRAP_SECONDS as f32),
        ("RIBBON_HALF_WIDTH", RIBBON_HALF_WIDTH as f32),
        ("SWAY_RADIANS_PER_UNIT_X", SWAY_RADIANS_PER_UNIT_X),
        ("CAMERA_NEAR", Camera::NEAR),
        ("MAX_PALETTES", MAX_PALETTES as f32),
        ("SHADE_COUNT", SHADE_COUNT as f32),
        ("DARK_SHADE", shade_index(PaletteShade::Dark)),
        ("GLOW_SHADE", shade_index(PaletteShade::Glow)),
        ("CORE_SHADE", shade_index(PaletteShade::Core)),
        ("RIM_SHADE", shade_index(PaletteShade::Rim)),
        ("SHADOW_SHADE", shade_index(PaletteShade::Shadow)),
        ("GRAIN_CHANNELS", GRAIN_CHANNELS.into()),
        ("OUTLINE_RANGE_TEXELS", sprite_atlas::OUTLINE_RANGE_TEXELS),
        ("SIGHT_LINE_CLEARANCE", solids::SIGHT_LINE_CLEARANCE),
        ("PACKED_NORMAL_SCALE", vertex_packing::NORMAL_SCALE),
        ("PACKED_POSITION_STEPS", vertex_packing::POSITION_STEPS),
        ("PACKED_POSITION_ZERO", vertex_packing::POSITION_ZERO),
        ("PACKED_SWAY_STEPS", vertex_packing::SWAY_STEPS),
        ("PACKED_FLAG_BIT", vertex_packing::FLAG_BIT.into()),
        ("PACKED_EDGE_STEPS_PER_DOUBLING", vertex_packing::EDGE_STEPS_PER_DOUBLING),
        ("PACKED_EDGE_ONE", vertex_packing::EDGE_ONE),
        ("SHADOW_APEX_Z", shadow_map::APEX_Z),
        ("SHADOW_APEX_TO_NEAR", shadow_map::APEX_TO_NEAR),
        ("SHADOW_NEAR_HALF_WIDTH", shadow_map::NEAR_HALF_WIDTH),
        ("SHADOW_Y_SCALE", shadow_map::Y_SCALE),
        ("SHADOW_MIN_LIGHT_HEIGHT", shadow_map::MIN_LIGHT_HEIGHT),
        ("HORIZON_HAZE_SLOPE", distortion::HORIZON_HAZE_SLOPE),
        ("SHOCK_WAVE_MAX_RADIUS", distortion::SHOCK_WAVE_MAX_RADIUS),
        ("SHOCK_WAVE_HALF_WIDTH", distortion::SHOCK_WAVE_HALF_WIDTH),
        ("FINE_TICKS_PER_SECOND", flash_limiter::FINE_TICKS_PER_SECOND as f32),
        ("COARSE_TICKS_PER_SECOND", flash_limiter::COARSE_TICKS_PER_SECOND as f32),
    ];
    let glsl_vec2 = |size: UVec2| format!("vec2({}, {})", size.x, size.y);
    let glsl_vec4 = |v: Vec4| format!("vec4({:?}, {:?}, {:?}, {:?})", v.x, v.y, v.z, v.w);
    let preformatted = [
        ("MAX_PRESETS", MAX_PRESETS.to_string()),
        ("NO_SHADOW", glsl_vec4(shadow_map::NO_SHADOW)),
        ("FLASH_CELLS", glsl_vec2(flash_limiter::CELLS)),
        ("FLASH_TILES", glsl_vec2(flash_limiter::TILES)),
        ("FLASH_SAMPLES_PER_CELL", flash_limiter::SAMPLES_PER_CELL.to_string()),
    ];

    // Debug formatting always writes a decimal point, without which GLSL would see an integer.
    let floats = floats.map(|(name, value)| (name, format!("{value:?}")));
    let mut defines = String::new();
    for (name, value) in floats.into_iter().chain(preformatted) {
        writeln!(defines, "#define {name} {value}").expect("writing to a string cannot fail");
    }
    defines
}
