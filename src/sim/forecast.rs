//! A forecast of where the craft and the attacks of a run will be, for a pilot to plan by. It holds
//! what a player could foresee by watching them, and the rules never read it.

use glam::DVec3;

use super::components::{
    Beam, Body, BossFight, BossPart, EnemyShot, EntityId, FlightPath, Hazard, Roaming, Touchable,
    Velocity,
};
use super::systems::boss_motion::blended_pose;
use super::systems::visibility::is_behind_ship;
use super::{Moment, Sim, enemy_position};
use crate::content::{EnemyDef, Level, Placed, is_in_view};

/// The course of each enemy, boss part, beam and thrown wall, as of one tick.
#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// Sorted by the entity's id.
    courses: Vec<(u32, Course)>,
}

impl Forecast {
    pub fn course_of(&self, id: u32) -> Option<&Course> {
        let index = self.courses.binary_search_by_key(&id, |(id, _)| *id).ok()?;
        Some(&self.courses[index].1)
    }

    /// Lists the ids of the beams, the thrown walls and the enemies that are ramming.
    pub fn attack_ids(&self) -> impl Iterator<Item = u32> {
        let is_attack = |path: &Path| matches!(path, Path::Beam(_) | Path::Straight { .. });
        self.courses.iter().filter(move |(_, course)| is_attack(&course.path)).map(|(id, _)| *id)
    }
}

/// Where one entity will go, unless it is destroyed, starts to ram or enters another boss phase.
#[derive(Clone, Debug)]
pub struct Course {
    path: Path,
    radius: f64,
    roaming: Option<Roaming>,
    /// How it has met the ship so far, or `None` if it was harmless in the tick of the forecast.
    touchable: Option<Touchable>,
}

#[derive(Clone, Debug)]
enum Path {
    Enemy(Placed<EnemyDef>),
    Part(BossFight, BossPart),
    Beam(Beam),
    Straight { start: DVec3, start_tick: u32, velocity: DVec3 },
}

impl Course {
    pub fn position_at(&self, level: &Level, moment: Moment) -> DVec3 {
        match &self.path {
            Path::Enemy(enemy) => enemy_position(enemy, level, &level.tuning, moment),
            Path::Part(fight, part) => {
                let boss = level.boss.as_ref().expect("a part belongs to a boss");
                blended_pose(fight, part, level, boss, moment.beat).position
            }
            Path::Beam(beam) => beam.position_at(moment.beat).extend(0.0),
            Path::Straight { start, start_tick, velocity } => {
                *start + *velocity * (f64::from(moment.tick) - f64::from(*start_tick))
            }
        }
    }

    /// Returns whether it only ever keeps its distance or comes nearer, as a thing on the track
    /// does. Any other may come, go and come again.
    pub fn only_approaches(&self, level: &Level) -> bool {
        match &self.path {
            Path::Enemy(enemy) => enemy.flight.is_none(),
            Path::Part(..) => level.boss.as_ref().is_some_and(|boss| !boss.is_jointed),
            Path::Beam(_) => false,
            Path::Straight { .. } => self.roaming.is_none(),
        }
    }

    /// Returns whether the ship has touched or passed it, so that it gives no more charge.
    pub fn is_spent(&self) -> bool {
        self.touchable.is_some_and(|touchable| touchable.is_spent)
    }

    /// Lists the ticks in which it can hurt the ship, given the moments of consecutive ticks. Each
    /// comes with the index of the moment that it starts at, and the two ends of the entity's move.
    pub fn armed_moves(
        &self,
        level: &Level,
        moments: &[Moment],
    ) -> impl Iterator<Item = (usize, [DVec3; 2])> {
        let mut is_armed = self.touchable.is_some();
        let mut position = self.position_at(level, moments[0]);
        moments[1..].iter().enumerate().filter_map(move |(step, &moment)| {
            let from = std::mem::replace(&mut position, self.position_at(level, moment));
            is_armed = self.is_armed_at(moment, [from, position], is_armed);
            is_armed.then_some((step, [from, position]))
        })
    }

    fn is_armed_at(&self, moment: Moment, [from, to]: [DVec3; 2], was_armed: bool) -> bool {
        match (&self.path, self.roaming) {
            (Path::Beam(beam), _) => (beam.lit_beat..=beam.end_beat).contains(&moment.beat),
            (Path::Enemy(enemy), Some(_)) if moment.beat > enemy.last_beat() => false,
            (_, Some(roaming)) if moment.tick < roaming.hurts_from_tick => false,
            (_, Some(_)) if was_armed => !is_behind_ship(from, self.radius),
            (_, Some(_)) => is_in_view(to),
            (_, None) => true,
        }
    }
}

impl Sim {
    pub fn forecast(&self) -> Forecast {
        type PathQuery<'a> =
            (Option<&'a FlightPath>, Option<&'a BossPart>, Option<&'a Beam>, Option<&'a Velocity>);
        let fight = self.world.query::<&BossFight>().iter().next().copied();
        let mut query = self
            .world
            .query::<(&EntityId, &Body, PathQuery<'_>, Option<&Roaming>, Option<&Touchable>)>()
            .with::<&Hazard>()
            .without::<&EnemyShot>();

        let mut courses = Vec::new();
        for (id, body, path, roaming, touchable) in query.iter() {
            let path = match (path, fight) {
                ((Some(FlightPath(enemy)), ..), _) => Path::Enemy(enemy.clone()),
                ((_, Some(part), ..), Some(fight)) => Path::Part(fight, *part),
                ((_, _, Some(beam), _), _) => Path::Beam(*beam),
                ((.., Some(&Velocity(velocity))), _) => {
                    Path::Straight { start: body.position, start_tick: self.now().tick, velocity }
                }
                _ => continue,
            };
            let (roaming, touchable) = (roaming.copied(), touchable.copied());
            courses.push((id.0, Course { path, radius: body.radius, roaming, touchable }));
        }
        courses.sort_unstable_by_key(|(id, _)| *id);
        Forecast { courses }
    }
}
