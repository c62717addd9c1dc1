//! The scenes of the effects gallery. An exhibit is a small scene that shows off one shader effect.
//!
//! An exhibit needs no level or simulation. It is a function of the time and of a look, which is
//! the set of values for every shader parameter, so tests can draw the same picture again.

mod builder;
mod object_effects;
mod shading;
mod stress;

use glam::{Vec3, vec3};

pub use stress::stress_scene;

use super::scene::{Camera, Scene};
use crate::content::effects::param::{self, Param};
use crate::content::{AssetLibrary, Look, Theme};
use builder::ExhibitBuilder;

/// The effects that cover a whole scene, each with the parameters that turn it off at 0.
const SCENE_WIDE_EFFECTS: [(&str, &[Param<f32>]); 4] = [
    ("fog", &[param::FOG_DENSITY]),
    ("bloom", &[param::BLOOM_STRENGTH]),
    ("heat-haze", &[param::HEAT_HAZE_AMOUNT]),
    (
        "screen",
        &[
            param::SCREEN_VIGNETTE,
            param::SCREEN_GRADE,
            param::SCREEN_ABERRATION,
            param::SCREEN_SCANLINES,
        ],
    ),
];

/// The position of the main object in most exhibits. The default camera looks at it.
const SUBJECT_POSITION: Vec3 = vec3(0.0, 3.0, 0.0);
const DEFAULT_CAMERA_POSITION: Vec3 = vec3(0.0, 4.2, 11.0);
/// Exhibits are composed for a frame of this shape.
const DESIGN_ASPECT: f32 = 16.0 / 9.0;
/// Exhibits have no music, so effects that pulse with the beat use this tempo.
const BEATS_PER_SECOND: f64 = 2.0;
/// Some effects open a hole round the ship. Exhibits have none, so the shaders are given a position
/// that is far from everything.
const OUT_OF_SIGHT_SHIP_POSITION: Vec3 = vec3(0.0, 0.0, 1000.0);

/// A function that sets up the camera, parameters and objects of one exhibit.
type BuildFn = fn(&mut ExhibitBuilder<'_>);

/// The choice of an effect to show, and the settings to show it with.
#[derive(Clone)]
pub struct Exhibit {
    /// The effect's id in `shaders/effects.toml`.
    pub effect: String,
    /// The theme that gives the palettes and the starting look.
    pub theme: Theme,
    /// The parameter values that the user has chosen. They replace the theme's values, and any that
    /// the exhibit would set or animate.
    pub overrides: Look,
    /// Whether to leave out the sky and the scene-wide effects, unless they are what is on show.
    pub is_bare: bool,
}

impl Exhibit {
    /// Builds the scene at the time `seconds`. If `is_effect_on` is false, the same scene is built
    /// without the effect, for comparison.
    pub fn scene(
        &self,
        library: &AssetLibrary,
        seconds: f64,
        aspect: f32,
        is_effect_on: bool,
    ) -> Scene {
        let mut overrides = self.overrides.clone();
        if !is_effect_on {
            self.turn_effect_off(library, &mut overrides);
        }
        let mut look = self.base_look();
        look.overlay(&overrides);

        let camera = Camera::looking_at(DEFAULT_CAMERA_POSITION, SUBJECT_POSITION, aspect);
        let mut scene =
            Scene::new(camera, look, &self.theme.palettes, &library.presets, &library.models);
        scene.has_sky = !self.is_bare || matches!(self.effect.as_str(), "sky" | "mountains");
        scene.set_clocks(seconds, seconds * BEATS_PER_SECOND);
        scene.frame.ship_position = OUT_OF_SIGHT_SHIP_POSITION;

        let mut builder =
            ExhibitBuilder { scene, library, theme: &self.theme, overrides: &overrides, seconds };
        match object_effects::find_exhibit(&self.effect).or(shading::find_exhibit(&self.effect)) {
            Some(build) => build(&mut builder),
            None => builder.add_sample_track(),
        }

        // A narrow frame gets a taller field of view, so that nothing is cut off at the sides. The
        // grid has no objects to cut off, so its camera is the same in any frame.
        let mut scene = builder.scene;
        scene.track_eye = scene.camera.eye;
        if self.effect != "grid" {
            scene.camera.tan_half_fov *= (DESIGN_ASPECT / aspect).max(1.0);
        }
        scene
    }

    /// Sets each of the effect's parameters that has an `off` value to that value.
    fn turn_effect_off(&self, library: &AssetLibrary, look: &mut Look) {
        let Some(effect) = library.effects.get(&self.effect) else { return };
        for parameter in &effect.parameters {
            if let Some(off_value) = &parameter.off {
                look.set(&parameter.key, off_value.clone());
            }
        }
    }

    /// Returns the theme's look, with the scene-wide effects set up for this exhibit.
    fn base_look(&self) -> Look {
        let mut look = self.theme.look.clone();
        // In flight, heat haze shows only behind the engines and on the horizon. Its own exhibit
        // spreads it over the whole frame.
        look.write(param::HEAT_HAZE_EVERYWHERE, f32::from(self.effect == "heat-haze"));
        for (effect, parameters) in SCENE_WIDE_EFFECTS {
            if self.is_bare && effect != self.effect {
                for &parameter in parameters {
                    look.write(parameter, 0.0);
                }
            }
        }
        look
    }
}
