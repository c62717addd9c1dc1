//! Shows a jointed boss as one body: a limb joins each part to the one that it hangs from, and the
//! links of a chain face along it.

use glam::{Affine3A, Quat, Vec3};

use super::entity_meshes::interpolated_position;
use super::light_lines::LightLine;
use super::scene::{MeshInstance, MeshSource, Scene};
use super::{FrameTime, View, smoothstep};
use crate::content::format::PaletteShade;
use crate::sim::{EntityKind, EntitySnapshot};

/// A limb's segments have this fraction of the radius of the smaller of its parts, within limits.
const SEGMENT_RADIUS_FRACTION: f32 = 0.3;
const SEGMENT_RADII: [f32; 2] = [0.35, 1.1];
/// The segments are this many of their radii apart.
const SEGMENT_SPACING_RADII: f32 = 2.3;
const MAX_SEGMENTS: f32 = 32.0;
/// A limb arches by this fraction of the gap that it spans, so that its part does not hide it.
const ARCH_FRACTION: f32 = 0.22;
/// A limb cannot hurt, so it burns away between these distances ahead of the ship.
const FADE_DISTANCES: [f32; 2] = [2.0, 7.0];

impl View {
    /// Returns the nearest of a part's ancestors that has not been destroyed.
    fn living_parent(&self, part: &EntitySnapshot) -> Option<&EntitySnapshot> {
        let EntityKind::Part(index) = part.kind else { return None };
        let parts = &self.level.boss.as_ref()?.parts;
        let first = parts[index as usize].parent;
        std::iter::successors(first, |&ancestor| parts[ancestor].parent).find_map(|ancestor| {
            let kind = EntityKind::Part(ancestor as u32);
            self.snapshot.entities.iter().find(|entity| entity.kind == kind)
        })
    }

    /// Returns the rotation that points a link of a chain at the part that it follows. A link is a
    /// part with a lag, and any other part faces the ship.
    pub(super) fn chain_rotation(
        &self,
        part: &EntitySnapshot,
        lag_beats: f64,
        now: &FrameTime,
    ) -> Quat {
        let leader = self.living_parent(part).filter(|_| lag_beats > 0.0);
        let to_leader = leader.and_then(|leader| {
            (interpolated_position(leader, now) - interpolated_position(part, now)).try_normalize()
        });
        to_leader.map_or(Quat::IDENTITY, |direction| Quat::from_rotation_arc(Vec3::Z, direction))
    }

    /// Adds the limb from a part to its parent: a row of segments on a cord of light. They are
    /// spaced from the part's end, so a limb that reaches out is paid out of the parent's body.
    pub(super) fn draw_limb(&self, scene: &mut Scene, part: &EntitySnapshot, now: &FrameTime) {
        let Some(parent) = self.living_parent(part) else { return };
        let [start, end] = [part, parent].map(|entity| interpolated_position(entity, now));
        let length = start.distance(end);
        let gap = (length - (part.radius + parent.radius) as f32).max(0.0);
        let point_at = |distance: f32| {
            let along = (distance / length).min(1.0);
            start.lerp(end, along) + Vec3::Y * gap * ARCH_FRACTION * 4.0 * along * (1.0 - along)
        };
        let radius = (part.radius.min(parent.radius) as f32 * SEGMENT_RADIUS_FRACTION)
            .clamp(SEGMENT_RADII[0], SEGMENT_RADII[1]);
        let spacing = (radius * SEGMENT_SPACING_RADII).max(length / MAX_SEGMENTS);

        let model = MeshSource::Model(self.level.models.builtin_index("joint"));
        let color = scene.color(self.entity_palette(part), PaletteShade::Glow);
        for index in 0..(length / spacing).ceil() as u32 {
            let ends = [index, index + 1].map(|step| point_at(step as f32 * spacing));
            let visibility = smoothstep(FADE_DISTANCES[0], FADE_DISTANCES[1], -ends[0].z);
            LightLine::new(color, visibility).add(scene, ends, [radius * 0.8; 2]);
            if index > 0 && visibility > 0.0 {
                let direction = (ends[1] - ends[0]).normalize_or(Vec3::Z);
                let rotation = Quat::from_rotation_arc(Vec3::Z, direction);
                let transform = Affine3A::from_scale_rotation_translation(
                    Vec3::splat(radius),
                    rotation,
                    ends[0],
                );
                scene.meshes.push(MeshInstance {
                    dissolve: 1.0 - visibility,
                    ..MeshInstance::new(model, transform, self.entity_palette(part))
                });
            }
        }
    }
}
