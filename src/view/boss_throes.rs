//! What sets one boss's death apart from another's: how its body moves, and in what order it sheds
//! its pieces, in the time before it bursts.

use glam::{Affine3A, Quat, Vec3, vec3};

use super::fragments::Fragment;
use crate::content::format::BossDeathStyle;

/// How the pieces that do not wait for the burst leave the body.
pub struct Shedding {
    /// The fraction of all pieces that leave early.
    pub fraction: f32,
    /// How far each one flies.
    pub distance: f32,
    /// The pieces leave in falling order of this, which is given the position of the heart.
    pub exposure: fn(&Fragment, Vec3) -> f32,
}

pub fn shedding(style: BossDeathStyle) -> Shedding {
    // By default they are picked mostly from the outside, so that the boss keeps its shape.
    let usual = Shedding {
        fraction: 0.25,
        distance: 4.0,
        exposure: |fragment, heart| fragment.center.distance(heart) * fragment.variation(),
    };
    match style {
        BossDeathStyle::Burst | BossDeathStyle::Fall => usual,
        BossDeathStyle::Topple => Shedding { fraction: 0.08, ..usual },
        BossDeathStyle::Unravel => Shedding {
            fraction: 0.85,
            distance: 6.0,
            exposure: |fragment, heart| fragment.center.distance(heart),
        },
        BossDeathStyle::Spin => Shedding { fraction: 0.55, distance: 22.0, ..usual },
        BossDeathStyle::Implode => Shedding { fraction: 0.0, ..usual },
    }
}

/// Returns how the whole body has moved. `progress` runs from 0 at the last hit to 1 at the burst.
pub fn body_motion(style: BossDeathStyle, heart: Vec3, progress: f32) -> Affine3A {
    const TOPPLE_RADIANS: f32 = 1.4;
    const FALL_ROLL_RADIANS: f32 = 2.4;
    /// A falling body first rears up by about a quarter of this.
    const FALL_LEAP: f32 = 22.0;
    const SPIN_RADIANS: f32 = 12.0;
    const IMPLODED_SCALE: f32 = 0.04;

    let about = |pivot: Vec3, motion: Affine3A| {
        Affine3A::from_translation(pivot) * motion * Affine3A::from_translation(-pivot)
    };
    // Every motion starts slowly and is at its fastest when the body bursts, as a fall is.
    let gathered = progress * progress;
    match style {
        BossDeathStyle::Burst | BossDeathStyle::Unravel => Affine3A::IDENTITY,
        BossDeathStyle::Topple => {
            let axis = vec3(-0.45, 0.0, 1.0).normalize();
            let rotation = Quat::from_axis_angle(axis, TOPPLE_RADIANS * gathered);
            about(heart.with_y(0.0), Affine3A::from_quat(rotation))
        }
        BossDeathStyle::Fall => {
            let height = FALL_LEAP * (progress - gathered) - heart.y.min(7.0) * gathered;
            Affine3A::from_translation(Vec3::Y * height)
                * about(heart, Affine3A::from_rotation_z(FALL_ROLL_RADIANS * gathered))
        }
        BossDeathStyle::Spin => about(heart, Affine3A::from_rotation_z(SPIN_RADIANS * gathered)),
        BossDeathStyle::Implode => {
            let scale = 1.0 + (IMPLODED_SCALE - 1.0) * gathered;
            let rotation = Quat::from_rotation_z(gathered);
            about(
                heart,
                Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, Vec3::ZERO),
            )
        }
    }
}
