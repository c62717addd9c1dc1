//! What is left of something that was destroyed: it flashes, flies apart and burns away.

use glam::{FloatExt, Vec3};

use super::fragments::{Fragment, FragmentPose};
use super::math::{ease_out, progress_between};
use super::scene::Scene;
use super::smoothstep;
use super::visual_effects::Emitter;

/// A wreck is gone after this long, and after a little more for each unit of its radius.
const BASE_SECONDS: f32 = 0.8;
const SECONDS_PER_RADIUS: f32 = 0.08;
/// The hull is fully lit until the first age, and has its own colours again at the second.
const FLASH_SECONDS: [f32; 2] = [0.035, 0.12];
/// A fragment starts to burn at this fraction of the wreck's life. It is gone somewhere between the
/// next two, so that the fragments do not all go out together.
const BURN_START: f32 = 0.08;
const BURN_END: [f32; 2] = [0.8, 1.0];
/// The fragments fly between these distances, as multiples of the wreck's radius.
const FLIGHT_RADII: [f32; 2] = [0.55, 0.95];
/// They cover this fraction of that at a steady speed, and the rest at once.
const DRIFT_FRACTION: f32 = 0.35;
/// A large wreck flies apart no further than one of this radius, or it would fill the corridor.
const MAX_FLIGHT_RADIUS: f32 = 3.0;
/// A fragment turns by between these angles in its life.
const TUMBLE_RADIANS: [f32; 2] = [1.5, 4.0];
/// A mesh that stays in one piece may be a whole wall, so it turns by only this fraction of that.
const UNBROKEN_TUMBLE_FRACTION: f32 = 0.12;
/// The fragments have fallen by this many radii when they are gone.
const FALL_RADII: f32 = 0.3;
/// A distant wreck swells towards this radius on screen, by no more than the factor.
const READABLE_RADIUS_PIXELS: f32 = 28.0;
const MAX_SWELL: f32 = 1.9;

/// Returns how long the wreck of something with that radius lasts.
fn wreck_seconds(radius: f32) -> f32 {
    BASE_SECONDS + SECONDS_PER_RADIUS * radius
}

/// Returns how much of a fragment is gone when it has burnt for that fraction of its time. The fire
/// starts slowly, so that there is still something to see halfway through.
pub fn burnt_fraction(progress: f32) -> f32 {
    progress * (1.0 + progress) / 2.0
}

/// Adds the fragments to the scene, as they are `age_seconds` after the kill. The wreck as a whole
/// has drifted from the emitter's origin to `center`.
pub fn draw_wreck(
    scene: &mut Scene,
    fragments: &[Fragment],
    has_flash: bool,
    emitter: &Emitter,
    center: Vec3,
    age_seconds: f32,
) {
    let life = age_seconds / wreck_seconds(emitter.radius);
    if life >= 1.0 {
        return;
    }
    // The fragments leap apart, and then drift.
    let burst = ease_out(ease_out(life)).lerp(life, DRIFT_FRACTION);
    let radius_pixels = emitter.radius / scene.pixel_size_at(center);
    let full_swell = (READABLE_RADIUS_PIXELS / radius_pixels).clamp(1.0, MAX_SWELL);
    let swell = 1.0 + (full_swell - 1.0) * burst;
    let flight_radius = emitter.radius.min(MAX_FLIGHT_RADIUS);
    let fall = Vec3::NEG_Y * FALL_RADII * flight_radius * life * life;
    let flash =
        f32::from(has_flash) * (1.0 - smoothstep(FLASH_SECONDS[0], FLASH_SECONDS[1], age_seconds));
    let (flight_scale, tumble_scale) =
        if fragments.len() == 1 { (0.0, UNBROKEN_TUMBLE_FRACTION) } else { (flight_radius, 1.0) };

    for fragment in fragments {
        let pick = |[low, high]: [f32; 2]| low + (high - low) * fragment.variation();
        let flight = fragment.direction_from(emitter.origin) * pick(FLIGHT_RADII) * flight_scale;
        let from_center = (fragment.center - emitter.origin + flight * burst + fall) * swell;
        scene.meshes.push(fragment.posed(FragmentPose {
            offset: center + from_center - fragment.center,
            tumble_radians: pick(TUMBLE_RADIANS) * tumble_scale * life,
            scale: swell,
            flash,
            dissolve: burnt_fraction(progress_between(BURN_START, pick(BURN_END), life)),
        }));
    }
}
