//! Finds obstacles, enemies and pickups by the indices that the rules give them.
//!
//! The level's own things come first, and those of each boss phase follow in turn. So one number
//! names a thing wherever it was written.

use serde::{Deserialize, Serialize};

use super::format::{Gun, ThrownWall};
use super::{EnemyDef, Level, ObstacleDef, ObstacleGeometry, PhaseThings, PickupDef, Placed};

/// The obstacles, enemies and pickups of the level itself, or of one boss phase.
#[derive(Clone, Copy)]
pub struct ThingLists<'a> {
    pub obstacles: &'a [Placed<ObstacleDef>],
    pub enemies: &'a [Placed<EnemyDef>],
    /// The positions of the flyers in `enemies`, in the order in which they appear.
    pub flyer_order: &'a [usize],
    pub pickups: &'a [Placed<PickupDef>],
    /// The index of the first thing in each list.
    pub first_obstacle: usize,
    pub first_enemy: usize,
    pub first_pickup: usize,
}

/// Names a gun by the craft that carries it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shooter {
    /// The enemy with this index.
    Enemy(u32),
    /// A boss part, which can have another gun in each phase.
    Part { part: u32, phase: u32 },
}

impl Level {
    /// Lists the things of each phase. A level's phases are those of its boss, or else its lessons.
    pub fn phase_things(&self) -> impl Iterator<Item = &PhaseThings> {
        let of_boss = self.boss.iter().flat_map(|boss| &boss.phases).map(|phase| &phase.things);
        of_boss.chain(self.lessons.iter().map(|lesson| &lesson.things))
    }

    /// Lists the level's own things, and then those of each phase.
    pub fn thing_lists(&self) -> impl Iterator<Item = ThingLists<'_>> {
        let own = ThingLists {
            obstacles: &self.obstacles,
            enemies: &self.enemies,
            flyer_order: &self.flyer_order,
            pickups: &self.pickups,
            first_obstacle: 0,
            first_enemy: 0,
            first_pickup: 0,
        };
        let mut phases = self.phase_things();
        std::iter::successors(Some(own), move |previous| {
            let things = phases.next()?;
            Some(ThingLists {
                obstacles: &things.obstacles,
                enemies: &things.enemies,
                flyer_order: &things.flyer_order,
                pickups: &things.pickups,
                first_obstacle: previous.first_obstacle + previous.obstacles.len(),
                first_enemy: previous.first_enemy + previous.enemies.len(),
                first_pickup: previous.first_pickup + previous.pickups.len(),
            })
        })
    }

    /// Returns the obstacle with this index. The beat of a boss phase's obstacle counts from the
    /// start of the phase; see [`Placed::delayed`].
    pub fn obstacle(&self, index: usize) -> &Placed<ObstacleDef> {
        let find = |lists| Self::nth(lists, index, |it| (it.obstacles, it.first_obstacle));
        self.thing_lists().find_map(find).expect("the level has this obstacle")
    }

    /// Returns the enemy with this index, as [`Self::obstacle`] does an obstacle.
    pub fn enemy(&self, index: usize) -> &Placed<EnemyDef> {
        let find = |lists| Self::nth(lists, index, |it| (it.enemies, it.first_enemy));
        self.thing_lists().find_map(find).expect("the level has this enemy")
    }

    /// Returns the pickup with this index, as [`Self::obstacle`] does an obstacle.
    pub fn pickup(&self, index: usize) -> &Placed<PickupDef> {
        let find = |lists| Self::nth(lists, index, |it| (it.pickups, it.first_pickup));
        self.thing_lists().find_map(find).expect("the level has this pickup")
    }

    fn nth<'a, T>(
        lists: ThingLists<'a>,
        index: usize,
        choose: impl Fn(ThingLists<'a>) -> (&'a [T], usize),
    ) -> Option<&'a T> {
        let (things, first_index) = choose(lists);
        things.get(index - first_index)
    }

    /// Returns the gun that `shooter` names, or `None` if the level has no such gun.
    pub fn gun_of(&self, shooter: Shooter) -> Option<&Gun> {
        match shooter {
            Shooter::Enemy(index) => {
                let find =
                    |lists| Self::nth(lists, index as usize, |it| (it.enemies, it.first_enemy));
                self.thing_lists().find_map(find)?.gun.as_ref()
            }
            Shooter::Part { part, phase } => {
                self.boss.as_ref()?.phases.get(phase as usize)?.guns.get(part as usize)?.as_ref()
            }
        }
    }
}

impl ThrownWall {
    /// Returns the wall's solid at its full size.
    pub fn geometry(&self) -> ObstacleGeometry {
        const DEPTH: f64 = 0.6;
        ObstacleGeometry {
            shape: self.shape,
            size: glam::dvec3(self.width, self.height, DEPTH),
            thickness: ObstacleGeometry::default_thickness(self.width, self.height),
        }
    }
}
