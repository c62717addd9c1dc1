//! Pickups that are gates: the hoop round each, and the words that say what it gives.

use glam::{Affine3A, Quat, Vec3};

use super::entity_meshes::interpolated_position;
use super::scene::{MeshInstance, MeshSource};
use super::{FrameTime, View, smoothstep};
use crate::content::format::PickupKind;
use crate::content::{GATE_RADIUS, PickupDef};
use crate::sim::{EntityKind, EntitySnapshot};

/// The gates' labels fade in between these times before the ship reaches them, in seconds.
const LABEL_FADE_SECONDS: [f32; 2] = [3.0, 2.5];

/// What the HUD says of one gate.
pub struct GateLabel {
    pub name: String,
    pub effect: &'static str,
    /// The gate's centre, in track space.
    pub center: Vec3,
    pub opacity: f32,
    /// Whether the ship would fly through it from where it is.
    pub is_lined_up: bool,
}

impl View {
    fn gate_of(&self, entity: &EntitySnapshot) -> Option<&PickupDef> {
        let EntityKind::Pickup(index) = entity.kind else { return None };
        let pickup = self.level.pickup(index as usize);
        pickup.is_gate.then_some(pickup)
    }

    pub(super) fn gate_hoop(
        &self,
        entity: &EntitySnapshot,
        now: &FrameTime,
    ) -> Option<MeshInstance> {
        self.gate_of(entity)?;
        let transform = Affine3A::from_scale_rotation_translation(
            Vec3::splat(GATE_RADIUS as f32),
            Quat::IDENTITY,
            interpolated_position(entity, now),
        );
        let model = MeshSource::Model(self.level.models.builtin_index("hoop"));
        Some(MeshInstance::new(model, transform, self.entity_palette(entity)))
    }

    /// Returns the labels of the nearest row of gates ahead, from left to right.
    pub fn gate_labels(&self, tick_fraction: f64) -> Vec<GateLabel> {
        let now = self.frame_time(tick_fraction);
        let ahead = self.snapshot.entities.iter().filter(|entity| entity.position.z > 0.0);
        let mut gates: Vec<_> = ahead.filter_map(|it| Some((it, self.gate_of(it)?))).collect();
        let nearest = gates.iter().map(|(it, _)| it.position.z).fold(f64::INFINITY, f64::min);
        gates.retain(|(gate, _)| gate.position.z == nearest);
        gates.sort_by(|(a, _), (b, _)| a.position.x.total_cmp(&b.position.x));

        let [first_seen, fully_seen] = LABEL_FADE_SECONDS;
        let opacity = 1.0 - smoothstep(fully_seen, first_seen, nearest as f32 / self.speed());
        let label = |(gate, pickup): (&EntitySnapshot, &PickupDef)| GateLabel {
            name: pickup.label.as_deref().unwrap_or(pickup_label(pickup.kind)).to_uppercase(),
            effect: pickup_effect(pickup.kind),
            center: interpolated_position(gate, &now),
            opacity,
            is_lined_up: gate.position.truncate().distance(self.snapshot.ship.position)
                < GATE_RADIUS,
        };
        gates.into_iter().map(label).collect()
    }
}

pub(super) fn pickup_label(kind: PickupKind) -> &'static str {
    match kind {
        PickupKind::Shield => "SHIELD",
        PickupKind::Charge => "VOLLEY READY",
        PickupKind::Gem => "GEM",
        PickupKind::Gun => "GUN UP",
        PickupKind::Plating => "PLATING",
        PickupKind::Rapid => "RAPID FIRE",
        PickupKind::Payload => "PAYLOAD",
    }
}

fn pickup_effect(kind: PickupKind) -> &'static str {
    match kind {
        PickupKind::Shield => "Mends a shield",
        PickupKind::Charge => "A full charge",
        PickupKind::Gem => "Points",
        PickupKind::Gun => "The next gun",
        PickupKind::Plating => "One more shield",
        PickupKind::Rapid => "A faster gun",
        PickupKind::Payload => "A harder volley",
    }
}
