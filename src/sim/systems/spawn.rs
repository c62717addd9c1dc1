//! The system that decides when each obstacle, enemy and pickup is spawned: as it comes into sight,
//! if its flags allow, and never so late that it would be unfair.

use super::spawn_bundles::{Thing, ThingKind};
use crate::content::{FAIR_SECONDS, FlagSet, Level, RunHistory, ThingLists};
use crate::sim::world::World;
use crate::sim::{Event, Moment, RunSetup, Score};

/// How far spawning has got in the level, and in the current boss phase.
#[derive(Clone, Debug, Default)]
pub struct Spawner {
    level_cursors: Cursors,
    phase_cursors: Cursors,
    /// How many boss phases had begun, and which flags were set, when the spawner last ran.
    phases_begun: usize,
    flags: FlagSet,
    /// The things that have come into sight, but whose `when` has not been met.
    waiting: Vec<Thing>,
}

/// For each list, the position of the first thing that has not come into sight.
#[derive(Clone, Copy, Debug, Default)]
struct Cursors {
    obstacle: usize,
    enemy: usize,
    flyer: usize,
    pickup: usize,
}

impl Spawner {
    /// Spawns all that has become due since the last call. A run that starts part-way through the
    /// level skips what is already behind the ship.
    pub fn spawn_due(
        &mut self,
        world: &mut World,
        setup: &RunSetup,
        now: Moment,
        history: &RunHistory,
        score: &mut Score,
        events: &mut Vec<Event>,
    ) {
        let level = &*setup.level;
        let flags = history.flags();
        let mut due = Vec::new();

        if self.phases_begun != history.phases_begun.len() {
            self.phases_begun = history.phases_begun.len();
            self.phase_cursors = Cursors::default();
            self.waiting.retain(|thing| thing.phase_delay.is_none());
        }
        if self.flags != flags {
            self.flags = flags;
            due.extend(self.waiting.drain(..).filter(|thing| thing.is_fair_to_add(level, now)));
        }

        let own_lists = level.thing_lists().next().expect("the level's own lists come first");
        self.level_cursors.take_due(own_lists, None, level, now, &mut due);
        if let Some(&(phase_index, start_tick)) = history.phases_begun.last() {
            let lists = level.thing_lists().nth(1 + phase_index).expect("the level has this phase");
            let delay = level.track.first_whole_beat_from(start_tick);
            let mut of_phase = Vec::new();
            self.phase_cursors.take_due(lists, Some(delay), level, now, &mut of_phase);
            // A phase starts without warning, so its first things may be too near.
            let start = Moment::at(level, start_tick);
            due.extend(of_phase.into_iter().filter(|thing| thing.is_fair_to_add(level, start)));
        }

        for thing in due.into_iter().filter(|thing| !thing.is_behind(level, now)) {
            let condition = thing.placement().condition;
            if condition.holds(flags) {
                thing.spawn(world, setup, now, score, events);
            } else if !condition.unless.intersects(flags) {
                self.waiting.push(thing);
            }
        }
        // Without this, the things of a fork that was not taken would pile up for the whole run.
        if now.tick.is_multiple_of(PRUNE_INTERVAL_TICKS) {
            self.waiting.retain(|thing| thing.is_fair_to_add(level, now));
        }
    }
}

const PRUNE_INTERVAL_TICKS: u32 = 60;

impl Cursors {
    /// Moves past the things in `lists` that have come into sight, and adds them to `due`.
    /// `phase_delay` is the beat that they count from, if they are a boss phase's.
    fn take_due(
        &mut self,
        lists: ThingLists<'_>,
        phase_delay: Option<f64>,
        level: &Level,
        now: Moment,
        due: &mut Vec<Thing>,
    ) {
        let track = &level.track;
        let horizon = track.horizon_at(now.beat);
        let delay = phase_delay.unwrap_or(0.0);
        let last_beat = if phase_delay.is_some() { level.last_beat() } else { level.length };
        let is_in_sight =
            |beat: f64| beat + delay <= last_beat && track.distance_at(beat + delay) <= horizon;
        let mut add = |index: usize, kind: ThingKind| due.push(Thing { index, kind, phase_delay });

        while let Some(obstacle) = lists.obstacles.get(self.obstacle)
            && is_in_sight(obstacle.placement.beat)
        {
            let kind = ThingKind::Obstacle(obstacle.delayed(delay, track));
            add(lists.first_obstacle + self.obstacle, kind);
            self.obstacle += 1;
        }
        while let Some(enemy) = lists.enemies.get(self.enemy)
            && is_in_sight(enemy.placement.beat)
        {
            if enemy.flight.is_none() {
                add(lists.first_enemy + self.enemy, ThingKind::Enemy(enemy.delayed(delay, track)));
            }
            self.enemy += 1;
        }
        // A flyer has no place on the track to come into sight at. It appears when its time comes.
        while let Some(&position) = lists.flyer_order.get(self.flyer)
            && lists.enemies[position].first_beat() + delay <= now.beat
        {
            let enemy = lists.enemies[position].delayed(delay, track);
            if enemy.placement.beat <= last_beat {
                add(lists.first_enemy + position, ThingKind::Enemy(enemy));
            }
            self.flyer += 1;
        }
        while let Some(pickup) = lists.pickups.get(self.pickup)
            && is_in_sight(pickup.placement.beat)
        {
            add(lists.first_pickup + self.pickup, ThingKind::Pickup(pickup.delayed(delay, track)));
            self.pickup += 1;
        }
    }
}

impl Thing {
    fn is_behind(&self, level: &Level, now: Moment) -> bool {
        let end_distance = match &self.kind {
            ThingKind::Obstacle(obstacle) => obstacle.end_distance(),
            ThingKind::Enemy(enemy) => enemy.end_distance(&level.track),
            ThingKind::Pickup(pickup) => pickup.placement.distance,
        };
        end_distance < now.distance
    }

    /// Returns whether the thing may be added to the track at `moment`, by a flag or a boss phase.
    /// A threat has to be far enough away to be fair, and a flyer cannot join its flight part-way.
    fn is_fair_to_add(&self, level: &Level, moment: Moment) -> bool {
        let fair_beat = level.track.tempo.beat_after(moment.beat, FAIR_SECONDS);
        match &self.kind {
            ThingKind::Enemy(enemy) if enemy.flight.is_some() => enemy.first_beat() >= moment.beat,
            ThingKind::Obstacle(_) | ThingKind::Enemy(_) => self.placement().beat >= fair_beat,
            ThingKind::Pickup(_) => !self.is_behind(level, moment),
        }
    }
}
