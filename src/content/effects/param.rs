//! Typed names for the effect parameters that the game's own code reads or sets.
//!
//! Levels and themes refer to parameters by name, and `shaders/effects.toml` declares them. The
//! code goes through the constants here, and [`check_declared`] compares them with that file when
//! it is loaded. So a missing or mistyped parameter is an error at start-up, not a panic in flight.

use std::marker::PhantomData;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::ShaderEffects;
use crate::content::ParameterValue;
use crate::content::reader::{Problems, Span};

/// The name of a parameter whose value has the type `T`.
#[derive(Clone, Copy)]
pub struct Param<T> {
    pub key: &'static str,
    value_type: PhantomData<T>,
}

/// A Rust type that a parameter's value can have.
pub trait ParamType: Sized {
    /// What `effects.toml` calls the type, for error messages.
    const NAME: &str;

    /// Returns `None` if `value` has another type.
    fn from_value(value: &ParameterValue) -> Option<Self>;

    fn into_value(self) -> ParameterValue;
}

macro_rules! impl_param_type {
    ($type:ty, $variant:ident, $name:literal) => {
        impl ParamType for $type {
            const NAME: &str = $name;

            fn from_value(value: &ParameterValue) -> Option<Self> {
                match value {
                    ParameterValue::$variant(inner) => Some(inner.to_owned()),
                    _ => None,
                }
            }

            fn into_value(self) -> ParameterValue {
                ParameterValue::$variant(self)
            }
        }
    };
}

impl_param_type!(f32, Number, "number");
impl_param_type!(Vec2, Vec2, "vec2");
impl_param_type!(Vec3, Vec3, "color or vec3");
impl_param_type!(Arc<str>, Name, "name");

impl<T: ParamType> Param<T> {
    fn check(&self, effects: &ShaderEffects, problems: &mut Problems) {
        let declared = effects.parameter_by_key(self.key);
        if declared.and_then(|parameter| T::from_value(&parameter.default)).is_none() {
            problems.error(
                declared.map_or(Span::default(), |parameter| parameter.span),
                format!("the game needs the parameter `{}`", self.key),
                format!("declare it as a {}", T::NAME),
            );
        }
    }
}

macro_rules! params {
    ($($name:ident: $type:ty = $key:literal;)*) => {
        $(pub const $name: Param<$type> = Param { key: $key, value_type: PhantomData };)*

        /// Reports each constant of this module that `effects` lacks, or gives another type.
        pub(super) fn check_declared(effects: &ShaderEffects, problems: &mut Problems) {
            $($name.check(effects, problems);)*
        }
    };
}

params! {
    BLEND_DEPTH_PASS: f32 = "blend_depth_pass";
    BLEND_LIT: f32 = "blend_lit";
    BLEND_MODE: Arc<str> = "blend_mode";
    BLEND_OPACITY: f32 = "blend_opacity";
    BLEND_TWO_SIDED: f32 = "blend_two_sided";
    BLOOM_STRENGTH: f32 = "bloom_strength";
    COLORED_SHADOW_STRENGTH: f32 = "colored_shadow_strength";
    DISSOLVE_THRESHOLD: f32 = "dissolve_threshold";
    DISTANCE_DETAIL_FAR: f32 = "distance_detail_far";
    FOG_COLOR: Vec3 = "fog_color";
    FOG_DENSITY: f32 = "fog_density";
    FRESNEL_NEARNESS: f32 = "fresnel_nearness";
    FRESNEL_PALETTE_TINT: f32 = "fresnel_palette_tint";
    FRESNEL_STRENGTH: f32 = "fresnel_strength";
    GLOBAL_LIGHT: Vec3 = "global_light";
    GLOBAL_WIND: Vec2 = "global_wind";
    GRID_BACKGROUND_COLOR: Vec3 = "grid_background_color";
    GRID_BEAT_COLOR: Vec3 = "grid_beat_color";
    GRID_BEAT_STRENGTH: f32 = "grid_beat_strength";
    GRID_COLOR: Vec3 = "grid_color";
    GRID_HEIGHT: f32 = "grid_height";
    GRID_REFLECTION: f32 = "grid_reflection";
    GRID_SPACING: f32 = "grid_spacing";
    GRID_SPEED: f32 = "grid_speed";
    GRID_TRAVEL: f32 = "grid_travel";
    HEAT_HAZE_AMOUNT: f32 = "heat_haze_amount";
    HEAT_HAZE_EVERYWHERE: f32 = "heat_haze_everywhere";
    HIT_FLASH_AMOUNT: f32 = "hit_flash_amount";
    MATTE_PRESET: Arc<str> = "matte_preset";
    METAL_PRESET: Arc<str> = "metal_preset";
    MOUNTAINS_GAP: f32 = "mountains_gap";
    MOUNTAINS_HEIGHT: f32 = "mountains_height";
    OUTLINE_THICKNESS: f32 = "outline_thickness";
    PALETTE_SWAP_PALETTE: Arc<str> = "palette_swap_palette";
    PARTICLES_LIFETIME: f32 = "particles_lifetime";
    REFRACTION_FROST: f32 = "refraction_frost";
    REFRACTION_STRENGTH: f32 = "refraction_strength";
    SCREEN_ABERRATION: f32 = "screen_aberration";
    SCREEN_GRADE: f32 = "screen_grade";
    SCREEN_SCANLINES: f32 = "screen_scanlines";
    SCREEN_VIGNETTE: f32 = "screen_vignette";
    SHADOW_RIM_STRENGTH: f32 = "shadow_rim_strength";
    SKY_HORIZON_COLOR: Vec3 = "sky_horizon_color";
    SKY_MIDDLE_COLOR: Vec3 = "sky_middle_color";
    SKY_SHADE: f32 = "sky_shade";
    SKY_SUN_BOTTOM_COLOR: Vec3 = "sky_sun_bottom_color";
    SKY_SUN_HEIGHT: f32 = "sky_sun_height";
    SKY_SUN_SIZE: f32 = "sky_sun_size";
    SKY_SUN_TOP_COLOR: Vec3 = "sky_sun_top_color";
    SWAY_WIND_STRENGTH: f32 = "sway_wind_strength";
    VIEW_SHADING_CONTRAST: f32 = "view_shading_contrast";
}
