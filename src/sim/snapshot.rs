//! Snapshots: all that can be seen of a run at one tick. The picture is drawn from a snapshot and
//! the level alone.

use std::sync::Arc;

use glam::{DVec3, Vec2};
use serde::{Deserialize, Serialize};

use super::components::{
    Beam, Body, EntityId, Growing, Hazard, Health, Homing, PhaseThing, Rotation, Strike,
    TimedLanding, Touchable, Weapon,
};
use super::systems::{boss, lessons, strikes, volley};
use super::{LinkSlots, Outcome, ShipState, Sim};
use crate::content::format::Team;
use crate::content::reader::Span;
use crate::content::{EnemyDef, LessonDef, Level, Placed, RunHistory, Shooter};

/// A label that tells code outside the rules what an entity is. The rules themselves never branch
/// on it: they go by the entity's components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EntityKind {
    /// The obstacle that `Level::obstacle` gives for this index.
    Obstacle(u32),
    /// The enemy that `Level::enemy` gives for this index.
    Enemy(u32),
    /// The boss part with this index in `BossDef::parts`.
    Part(u32),
    /// The pickup that `Level::pickup` gives for this index.
    Pickup(u32),
    /// A shot that was fired by the enemy with this index.
    EnemyShot(u32),
    /// A shot that was fired by the boss part with this index.
    PartShot(u32),
    /// A shot from the ship's cannon.
    Bolt,
    /// One homing shot of the ship's volley.
    Missile,
    /// A wall that was thrown by the gun that `Level::gun_of` gives.
    Wall(Shooter),
    /// The end of a beam from that gun, where it crosses the ship's plane.
    Beam(Shooter),
}

impl EntityKind {
    /// Returns whether this is an enemy or a boss part.
    pub fn is_enemy_craft(self) -> bool {
        matches!(self, Self::Enemy(_) | Self::Part(_))
    }

    /// Returns whether this is a shot from an enemy or a boss part.
    pub fn is_enemy_shot(self) -> bool {
        matches!(self, Self::EnemyShot(_) | Self::PartShot(_))
    }

    /// Returns the table in the level's text that defines this entity, or the craft that fired it.
    /// Returns `None` for the ship's own shots.
    pub fn source_span(self, level: &Level) -> Option<Span> {
        match self {
            Self::Obstacle(index) => Some(level.obstacle(index as usize).placement.span),
            Self::Pickup(index) => Some(level.pickup(index as usize).placement.span),
            Self::Enemy(index)
            | Self::EnemyShot(index)
            | Self::Wall(Shooter::Enemy(index))
            | Self::Beam(Shooter::Enemy(index)) => Some(level.enemy(index as usize).placement.span),
            Self::Part(part)
            | Self::PartShot(part)
            | Self::Wall(Shooter::Part { part, .. })
            | Self::Beam(Shooter::Part { part, .. }) => {
                Some(level.boss.as_ref()?.parts[part as usize].span)
            }
            Self::Bolt | Self::Missile => None,
        }
    }
}

/// The visible state of one entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntitySnapshot {
    /// The number by which events refer to the entity. Ids count up from 1 in order of spawning.
    pub id: u32,
    pub kind: EntityKind,
    pub team: Team,
    /// The entity's x, y and distance ahead of the ship.
    pub position: DVec3,
    /// How far the entity moved in this tick.
    pub displacement: DVec3,
    /// The radius of its collision sphere. It is 0 for obstacles, thrown walls and pickups.
    pub radius: f64,
    /// The fraction of its health that is left, or `None` if it cannot be damaged at present.
    pub health_fraction: Option<f32>,
    /// How far the warning before its next burst or strike has run, from 0 to 1. For a beam, it
    /// is how near its guide line is to lighting up.
    pub warning_glow: f32,
    /// Whether a volley that was fired now would target it.
    pub is_locked_on: bool,
    pub extras: EntityExtras,
}

/// The state that only a few kinds of entity have. The default is that of all the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EntityExtras {
    /// How far a boss part or a thrown wall has turned about the track's direction, in radians.
    pub angle: f32,
    /// The fraction of its full size that a thrown wall has yet to grow by.
    pub shrink: f32,
    /// For a thing of a boss phase, the beat of the level that its own `beat` counts from.
    pub delay_beats: f64,
    /// Whether it is a hazard that cannot hurt for now, such as a beam's guide line.
    pub is_harmless: bool,
    /// The id of the craft that a beam shines from, or that a missile is waiting to land on.
    pub source_id: Option<u32>,
    /// Where a beam will sweep to, from its guide line.
    pub sweep: Vec2,
}

/// The state of the boss as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BossStatus {
    /// The fraction of health that is left, over all the parts that have to be destroyed.
    pub health_fraction: f32,
    /// How far the parts have turned about the boss's centre, in radians.
    pub angle: f32,
}

/// The visible state of a run at one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub tick: u32,
    pub ship: ShipState,
    pub score: u64,
    /// The length of the current chain; see [`Score::chain`](super::Score::chain).
    pub chain: u32,
    pub multiplier: u32,
    pub link: LinkSlots,
    /// The links that count towards the multiplier.
    pub link_progress: u32,
    pub perfect_swaps: u32,
    /// How many times the goal of the current lesson has been met.
    pub lesson_count: u32,
    /// The flags and the boss phases so far, which `Level::as_flown` takes.
    pub history: Arc<RunHistory>,
    /// The boss's state, or `None` if no boss has arrived.
    pub boss: Option<BossStatus>,
    pub outcome: Option<Outcome>,
    /// Every visible entity but the ship, sorted by id.
    pub entities: Vec<EntitySnapshot>,
}

impl Snapshot {
    pub fn find(&self, id: u32) -> Option<&EntitySnapshot> {
        let index = self.entities.binary_search_by_key(&id, |entity| entity.id).ok()?;
        Some(&self.entities[index])
    }

    /// Returns the lesson that is being flown, with its index.
    pub fn lesson<'a>(&self, level: &'a Level) -> Option<(usize, &'a LessonDef)> {
        let &(index, _) = self.history.phases_begun.last()?;
        Some((index, level.lessons.get(index)?))
    }

    /// Returns the first enemy whose kind has a name, which makes it a mini-boss.
    pub fn mini_boss<'a>(
        &self,
        level: &'a Level,
    ) -> Option<(&EntitySnapshot, &'a Placed<EnemyDef>)> {
        self.entities.iter().find_map(|entity| {
            let EntityKind::Enemy(index) = entity.kind else { return None };
            let enemy = level.enemy(index as usize);
            enemy.name.is_some().then_some((entity, enemy))
        })
    }
}

impl Sim {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            tick: self.now().tick,
            ship: self.ship(),
            score: self.score.points,
            chain: self.score.chain,
            multiplier: self.score.multiplier(&self.setup.level.tuning),
            link: self.score.link,
            link_progress: self.score.link_progress,
            perfect_swaps: self.score.perfect_swaps,
            lesson_count: lessons::goal_count(&self.world),
            history: self.history.clone(),
            boss: boss::status(&self.world, &self.setup.level, self.now()),
            outcome: self.outcome,
            entities: self.entity_snapshots(),
        }
    }

    fn entity_snapshots(&self) -> Vec<EntitySnapshot> {
        let locked_ids = volley::locks(&self.world, &self.setup.level.tuning);
        let mut query = self.world.query::<(
            (&EntityId, &EntityKind, &Team, &Body, Option<&Health>),
            WarningQuery<'_>,
            ExtrasQuery<'_>,
        )>();

        let mut entities = Vec::with_capacity(self.world.len() as usize);
        for ((id, &kind, &team, body, health), warning, extras) in query.iter() {
            entities.push(EntitySnapshot {
                id: id.0,
                kind,
                team,
                position: body.position,
                displacement: body.displacement(),
                radius: body.radius,
                health_fraction: health
                    .filter(|health| health.can_be_damaged())
                    .map(|health| health.current as f32 / health.max as f32),
                warning_glow: self.warning_glow(warning) as f32,
                is_locked_on: locked_ids.contains(id),
                extras: self.extras(body, extras),
            });
        }
        entities.sort_unstable_by_key(|entity| entity.id);
        entities
    }

    fn warning_glow(&self, (weapon, strike, beam): WarningQuery<'_>) -> f64 {
        let now = self.now();
        if let Some(beam) = beam {
            return ((now.beat - beam.aimed_beat) / (beam.lit_beat - beam.aimed_beat)).min(1.0);
        }
        let of_strike = strike.map_or(0.0, |strike| strikes::warning_glow(strike, now));
        weapon.map_or(0.0, |weapon| weapon.warning_glow).max(of_strike)
    }

    fn extras(&self, body: &Body, components: ExtrasQuery<'_>) -> EntityExtras {
        let (rotation, growing, phase_thing, beam, hazard, touchable, timed_missile) = components;
        let source = beam.and_then(|beam| self.world.get::<&EntityId>(beam.source).ok());
        EntityExtras {
            angle: rotation.map_or(0.0, |rotation| rotation.0 as f32),
            shrink: growing.map_or(0.0, |growing| growing.shrink_at(body.position.z) as f32),
            delay_beats: phase_thing.map_or(0.0, |thing| thing.delay_beats),
            is_harmless: hazard.is_some() && touchable.is_none(),
            source_id: source.map(|id| id.0).or(timed_missile.map(|(homing, _)| homing.target.0)),
            sweep: beam.map_or(Vec2::ZERO, |beam| beam.straight_sweep().as_vec2()),
        }
    }
}

type WarningQuery<'a> = (Option<&'a Weapon>, Option<&'a Strike>, Option<&'a Beam>);
type ExtrasQuery<'a> = (
    Option<&'a Rotation>,
    Option<&'a Growing>,
    Option<&'a PhaseThing>,
    Option<&'a Beam>,
    Option<&'a Hazard>,
    Option<&'a Touchable>,
    Option<(&'a Homing, &'a TimedLanding)>,
);
