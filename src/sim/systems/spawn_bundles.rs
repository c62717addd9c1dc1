//! Gives an obstacle, an enemy or a pickup the components that make it behave as one.

use hecs::EntityBuilder;

use super::movement::{enemy_position, pickup_position};
use crate::content::format::Team;
use crate::content::tuning::seconds_to_ticks;
use crate::content::{
    EnemyDef, FAIR_SECONDS, GATE_RADIUS, ObstacleDef, PickupDef, Placed, Placement, Shooter,
};
use crate::sim::components::*;
use crate::sim::score::ScoreCategory;
use crate::sim::world::World;
use crate::sim::{EntityKind, Event, Moment, RunSetup, Score};

/// The charge for destroying an enemy that a boss has sent. It may be worth no points, and this
/// makes it worth shooting all the same.
const BOSS_MINION_CHARGE: u32 = 1;

/// One of the level's things, at its place in this run.
#[derive(Clone, Debug)]
pub struct Thing {
    /// The index that `Level::obstacle`, `Level::enemy` or `Level::pickup` takes.
    pub index: usize,
    pub kind: ThingKind,
    /// For a thing of a boss phase or a lesson, the beats by which it has been delayed.
    pub phase_delay: Option<f64>,
}

#[derive(Clone, Debug)]
pub enum ThingKind {
    Obstacle(Placed<ObstacleDef>),
    Enemy(Placed<EnemyDef>),
    Pickup(Placed<PickupDef>),
}

impl Thing {
    pub fn placement(&self) -> &Placement {
        match &self.kind {
            ThingKind::Obstacle(Placed { placement, .. })
            | ThingKind::Enemy(Placed { placement, .. })
            | ThingKind::Pickup(Placed { placement, .. }) => placement,
        }
    }

    pub fn spawn(
        &self,
        world: &mut World,
        setup: &RunSetup,
        now: Moment,
        score: &mut Score,
        events: &mut Vec<Event>,
    ) {
        let Placement { mut team, condition, sets, .. } = *self.placement();
        let mut components = EntityBuilder::new();
        if !sets.is_empty() {
            components.add(SetsFlag(sets));
        }
        if !condition.unless.is_empty() {
            components.add(VanishesOn(condition.unless));
        }
        if let Some(delay_beats) = self.phase_delay {
            components.add(PhaseThing { delay_beats });
        }

        let index = self.index as u32;
        let (kind, body) = match &self.kind {
            ThingKind::Obstacle(obstacle) => (
                EntityKind::Obstacle(index),
                self.add_obstacle(obstacle, setup, now, &mut components),
            ),
            ThingKind::Enemy(enemy) => {
                score.targets += u32::from(!self.is_sent_by_boss(setup));
                (EntityKind::Enemy(index), self.add_enemy(enemy, setup, now, &mut components))
            }
            ThingKind::Pickup(pickup) => {
                team = Team::Neutral;
                let path = PickupPath(pickup.clone());
                let reach =
                    if pickup.is_gate { GATE_RADIUS } else { setup.level.tuning.ship.pickup_reach };
                let item = Pickup { kind: pickup.kind, reach };
                components.add_bundle((path, Touchable::default(), item));
                (EntityKind::Pickup(index), Body::new(pickup_position(pickup, now), 0.0))
            }
        };

        let is_from_behind = components.has::<Flyer>() && body.position.z < 0.0;
        let EntityId(id) = world.spawn_with_id(kind, body, team, components.build());
        if is_from_behind {
            events.push(Event::Approaching { id });
        }
    }

    fn is_sent_by_boss(&self, setup: &RunSetup) -> bool {
        self.phase_delay.is_some() && setup.level.boss.is_some()
    }

    fn add_obstacle(
        &self,
        obstacle: &Placed<ObstacleDef>,
        setup: &RunSetup,
        now: Moment,
        components: &mut EntityBuilder,
    ) -> Body {
        let Placement { position, distance, team, .. } = obstacle.placement;
        let anchor = TrackAnchor { position, distance };
        let delay_beats = self.phase_delay.unwrap_or(0.0);
        let pose = PoseSource::Obstacle { index: self.index, delay_beats };
        let phase_charge = setup.level.tuning.volley.wall_charge.0;
        components.add_bundle((
            anchor,
            ObstacleCollider { geometry: obstacle.geometry, pose },
            Touchable::default(),
            Hazard { phase_charge, is_wall: true, is_worth_points: true },
        ));
        // An obstacle that has a team is an open lattice. Shots pass through it unless it is
        // breakable.
        if team == Team::Neutral || obstacle.health.is_some() {
            components.add(BlocksShots);
        }
        if let Some(health) = obstacle.health {
            components.add(Health::new(health));
            components.add(Bounty {
                points: setup.level.tuning.score.obstacle.0,
                category: ScoreCategory::Obstacles,
                counts_as_kill: false,
                charge: 0,
            });
        }
        Body::new(anchor.position_seen_from(now.distance), 0.0)
    }

    fn add_enemy(
        &self,
        enemy: &Placed<EnemyDef>,
        setup: &RunSetup,
        now: Moment,
        components: &mut EntityBuilder,
    ) -> Body {
        let is_minion = self.is_sent_by_boss(setup);
        let vulnerability =
            if enemy.has_lattice { Vulnerability::Lattice } else { Vulnerability::Vulnerable };
        let phase_charge = setup.level.tuning.volley.touch_charge.0;
        components.add_bundle((
            FlightPath(enemy.clone()),
            Hazard { phase_charge, is_wall: false, is_worth_points: true },
            BlocksShots,
            Targetable,
            Health { vulnerability, ..Health::new(enemy.stats.health) },
            Bounty {
                points: enemy.stats.score,
                category: ScoreCategory::Enemies,
                // How many a boss sends depends on how long the fight lasts.
                counts_as_kill: !is_minion,
                charge: if is_minion { BOSS_MINION_CHARGE } else { 0 },
            },
        ));
        if let Some(flight) = &enemy.flight {
            let hurts_from_tick = now.tick + seconds_to_ticks(FAIR_SECONDS);
            components.add_bundle((Flyer, OutOfView, Roaming { hurts_from_tick }));
            if flight.rams {
                components.add(Strike::default());
            }
        } else {
            components.add(Touchable::default());
        }
        if let Some(gun) = &enemy.gun {
            let weapon = Weapon::new(gun, Shooter::Enemy(self.index as u32));
            components.add(Weapon { mirror_sign: enemy.placement.mirror_sign(), ..weapon });
        }
        if enemy.formation_size > 1 {
            let formation_id = enemy.placement.formation_id;
            components.add(FormationMember { formation_id, formation_size: enemy.formation_size });
        }
        Body::new(enemy_position(enemy, &setup.level, &setup.level.tuning, now), enemy.stats.radius)
    }
}
