//! What the ship's two weapons share: finding things to aim at, and spawning a shot.

use glam::DVec2;
use hecs::DynamicBundle;

use crate::content::format::Team;
use crate::content::tuning::Tuning;
use crate::sim::EntityKind;
use crate::sim::components::{Body, EntityId, Health, OutOfView, Targetable, Vulnerability};
use crate::sim::world::World;

/// Nothing that is less than this far ahead of the ship is aimed at.
pub const MIN_TARGET_DISTANCE: f64 = 4.0;

/// An entity that the ship's weapons can aim at.
pub struct Target {
    pub id: EntityId,
    pub body: Body,
    pub team: Team,
    pub health: Health,
}

impl Target {
    /// Returns whether a lattice keeps out the shots of `team`. A volley does not waste itself on
    /// such a target.
    pub fn is_screened_from(&self, team: Team) -> bool {
        self.health.vulnerability == Vulnerability::Lattice && self.team != team
    }
}

/// Returns the targets that are in view and in range, and can be damaged, nearest first.
pub fn find_targets(world: &World, tuning: &Tuning) -> Vec<Target> {
    let range = MIN_TARGET_DISTANCE..=tuning.fire.range;
    let mut query = world
        .query::<(&EntityId, &Body, &Team, &Health)>()
        .with::<&Targetable>()
        .without::<&OutOfView>();
    let mut targets: Vec<Target> = query
        .iter()
        .filter(|(_, body, _, health)| health.can_be_damaged() && range.contains(&body.position.z))
        .map(|(&id, &body, &team, &health)| Target { id, body, team, health })
        .collect();
    targets.sort_by(|a, b| a.body.position.z.total_cmp(&b.body.position.z).then(a.id.cmp(&b.id)));
    targets
}

/// Spawns a shot on the ship's team, at `offset` from the ship.
pub fn spawn_projectile(
    world: &mut World,
    tuning: &Tuning,
    kind: EntityKind,
    offset: DVec2,
    components: impl DynamicBundle,
) {
    let position = world.ship_component::<Body>().position + offset.extend(0.0);
    let team = world.ship_component();
    world.spawn_with_id(kind, Body::new(position, tuning.fire.radius), team, components);
}
