//! A boss's entrance. A warning comes first, and the world darkens. Then the boss flies in as its
//! `arrival` says: as burning shards that close up into its body, or in one piece.
//!
//! All of it is a function of the beat, so it looks the same after a seek or a restart.

use glam::{Affine3A, Quat, Vec3};

use super::entity_meshes::interpolated_position;
use super::fragments::{FragmentPose, break_apart};
use super::math::{ease_out, progress_between};
use super::scene::{Glow, GlowShape, MeshInstance, Scene};
use super::{FrameTime, View, smoothstep};
use crate::content::effects::param;
use crate::content::format::{BossArrival, PaletteShade};
use crate::content::{BOSS_ASSEMBLED_SECONDS, BOSS_WARNING_SECONDS};
use crate::sim::{EntityKind, EntitySnapshot};

// These times are in seconds from the boss's arrival at the level's end.
/// The warning fades in between the first pair of times, and out between the second.
const WARNING_FADE_IN: [f32; 2] = [-BOSS_WARNING_SECONDS as f32, -1.7];
const WARNING_FADE_OUT: [f32; 2] = [1.1, 1.5];
/// The world darkens between the first pair of times, and recovers between the second.
const DARKEN: [f32; 2] = [-2.0, -0.5];
const RECOVER: [f32; 2] = [ASSEMBLED_SECONDS, ASSEMBLED_SECONDS + 1.2];
const ASSEMBLED_SECONDS: f32 = BOSS_ASSEMBLED_SECONDS as f32;

/// The sky loses this fraction of its light.
const DARKNESS: f32 = 0.55;
/// The shards start between these distances from their places, and turned by this angle.
const SCATTER_DISTANCES: [f32; 2] = [25.0, 70.0];
const SCATTER_RADIANS: f32 = 7.0;
/// Shards that whirl start this far round the boss from their places.
const WHIRL_RADIANS: f32 = 9.0;
/// A boss that drops starts this far above its place, and one that rises this far below.
const DROP_HEIGHT: f32 = 150.0;
const RISE_DEPTH: f32 = 48.0;
/// A ring spreads behind the boss for this long once it is whole, and to this radius.
const RING_SECONDS: f32 = 0.8;
const RING_RADIUS: f32 = 42.0;

/// The notice that a boss is coming, for the HUD to draw.
pub struct BossWarning<'a> {
    pub boss_name: &'a str,
    pub opacity: f32,
    /// How long the warning has been showing.
    pub seconds: f32,
}

impl View {
    /// Returns the warning that is showing, if there is one.
    pub fn boss_warning(&self, tick_fraction: f64) -> Option<BossWarning<'_>> {
        let now = self.frame_time(tick_fraction);
        let (boss_name, seconds) = match self.snapshot.mini_boss(&self.level) {
            Some((craft, enemy)) => {
                // Its warning runs as fast as a boss's, but starts only when it appears.
                let beats = now.beat - enemy.first_beat() - craft.extras.delay_beats;
                let seconds =
                    self.level.track.tempo.seconds_between(now.beat - beats, now.beat) as f32;
                (enemy.name.as_ref()?, seconds + WARNING_FADE_IN[0])
            }
            None => (&self.level.boss.as_ref()?.name, self.seconds_since_boss_arrival(&now)?),
        };
        let opacity = rise_and_fall(WARNING_FADE_IN, WARNING_FADE_OUT, seconds);
        (opacity > 0.0 && self.snapshot.outcome.is_none()).then_some(BossWarning {
            boss_name,
            opacity,
            seconds: seconds - WARNING_FADE_IN[0],
        })
    }

    /// Returns a negative time before the boss arrives, and `None` if none is to be shown arriving.
    fn seconds_since_boss_arrival(&self, now: &FrameTime) -> Option<f32> {
        let track = &self.level.track;
        let seconds = track.tempo.seconds_between(self.level.length, now.beat);
        // The editor shows a boss whole, and in the level's own light.
        let is_shown = self.level.boss.is_some() && !self.is_frozen;
        // A fight that is joined part-way has no entrance.
        let is_joined_late = matches!(self.snapshot.history.phases_begun[..], [(1.., _), ..]);
        (is_shown && !is_joined_late).then_some(seconds as f32)
    }

    /// Darkens the sky, and turns the lines of the beat to the colour of danger.
    pub(super) fn light_boss_entrance(&self, scene: &mut Scene, now: &FrameTime) {
        let Some(seconds) = self.seconds_since_boss_arrival(now) else { return };
        let strength = rise_and_fall(DARKEN, RECOVER, seconds);
        if strength > 0.0 {
            scene.dim_backdrop(DARKNESS * strength);
            let danger = scene.color(self.neutral_shot_palette(), PaletteShade::Glow);
            let beat_color = scene.look.read(param::GRID_BEAT_COLOR);
            scene.look.write(param::GRID_BEAT_COLOR, beat_color.lerp(danger, strength));
        }
    }

    /// Returns what to draw of one part of a boss that is still arriving, or `None` if the part
    /// should be drawn as usual.
    pub(super) fn arriving_meshes(
        &self,
        part: MeshInstance,
        seed: u32,
        now: &FrameTime,
    ) -> Option<Vec<MeshInstance>> {
        let seconds = self.seconds_since_boss_arrival(now)?;
        if seconds >= ASSEMBLED_SECONDS {
            return None;
        }
        let lifted = |height: f32| {
            let fraction_left = 1.0 - seconds / ASSEMBLED_SECONDS;
            let lift = Affine3A::from_translation(Vec3::Y * height * fraction_left);
            Some(vec![MeshInstance { transform: lift * part.transform, ..part }])
        };
        let whirl_radians = match self.level.boss.as_ref()?.arrival {
            BossArrival::Whole => return None,
            BossArrival::Drop => return lifted(DROP_HEIGHT),
            BossArrival::Rise => return lifted(-RISE_DEPTH),
            BossArrival::Shards => 0.0,
            BossArrival::Whirl => WHIRL_RADIANS,
        };

        let center = self.boss_center(now)?;
        let shards = break_apart(part, &self.level, seed).into_iter().map(|fragment| {
            // The shards that start furthest out are the last to land.
            let landing_seconds = ASSEMBLED_SECONDS * (0.7 + 0.3 * fragment.variation());
            let progress = progress_between(0.0, landing_seconds, seconds);
            let scatter = 1.0 - smoothstep(0.0, 1.0, progress);
            let [near, far] = SCATTER_DISTANCES;
            let distance = near + (far - near) * fragment.variation();
            // No shard comes from below, where the ground would hide it.
            let direction = fragment.direction_from(center);
            let offset = direction.with_y(direction.y.abs()) * distance * scatter;
            fragment.posed(FragmentPose {
                offset: Quat::from_rotation_z(whirl_radians * scatter) * offset,
                tumble_radians: SCATTER_RADIANS * scatter,
                scale: 1.0,
                flash: part.flash,
                dissolve: 1.0 - progress,
            })
        });
        Some(shards.collect())
    }

    /// Adds the ring of light that marks the moment at which the boss is whole.
    pub(super) fn draw_boss_entrance(&self, scene: &mut Scene, now: &FrameTime) {
        const DISTANCE_BEHIND_BOSS: f32 = 12.0;

        let Some(seconds) = self.seconds_since_boss_arrival(now) else { return };
        let life = (seconds - ASSEMBLED_SECONDS) / RING_SECONDS;
        if (0.0..1.0).contains(&life)
            && let Some(center) = self.boss_center(now)
        {
            let color = scene.color(self.neutral_shot_palette(), PaletteShade::Glow);
            let center = center - Vec3::Z * DISTANCE_BEHIND_BOSS;
            let ring = Glow::disc(center, RING_RADIUS * ease_out(life), color, 1.0 - life);
            scene.glows.push(ring.with_shape(GlowShape::Ring { band_width: 0.05 }));
        }
    }

    /// Returns the mean position of the boss's parts, or `None` if there are none.
    fn boss_center(&self, now: &FrameTime) -> Option<Vec3> {
        let is_part = |entity: &&EntitySnapshot| matches!(entity.kind, EntityKind::Part(_));
        let parts = || self.snapshot.entities.iter().filter(is_part);
        let sum: Vec3 = parts().map(|part| interpolated_position(part, now)).sum();
        let count = parts().count();
        (count > 0).then(|| sum / count as f32)
    }
}

/// Returns a value that eases up to 1 over the first range, and back to 0 over the second.
fn rise_and_fall(rise: [f32; 2], fall: [f32; 2], x: f32) -> f32 {
    smoothstep(rise[0], rise[1], x) - smoothstep(fall[0], fall[1], x)
}
