//! Lists the obstacles and pickups that a run will meet, if its flags and its boss phase stay as
//! they are. The level's own lists hold those of every fork, and those of no phase.

use crate::content::{
    FAIR_SECONDS, FlagSet, Level, ObstacleDef, PickupDef, Placed, Placement, RunHistory, ThingLists,
};

/// The track ahead of one run.
#[derive(Clone, Copy)]
pub struct Upcoming<'a> {
    pub level: &'a Level,
    pub history: &'a RunHistory,
}

/// The track ahead stays the same for as long as this does.
#[derive(Clone, Copy, PartialEq)]
pub struct UpcomingKey {
    flags: FlagSet,
    /// The tick in which the boss phase began, if it has any things.
    phase_start_tick: Option<u32>,
}

impl<'a> Upcoming<'a> {
    pub fn new(level: &'a Level, history: &'a RunHistory) -> Self {
        Self { level, history }
    }

    pub fn key(self) -> UpcomingKey {
        let phase =
            self.phase().filter(|(it, _)| !it.obstacles.is_empty() || !it.pickups.is_empty());
        UpcomingKey { flags: self.history.flags(), phase_start_tick: phase.map(|(_, tick)| tick) }
    }

    /// Lists the obstacles that overlap the stretch between two distances along the track, each
    /// with its index in the level. It includes those that have been shot away.
    pub fn obstacles(
        self,
        from: f64,
        to: f64,
    ) -> impl Iterator<Item = (usize, Placed<ObstacleDef>)> {
        let own = self.level.obstacles_between(from, to).map(|(index, it)| (index, it.clone()));
        let of_phase = self.phase().into_iter().flat_map(move |(lists, start_tick)| {
            (lists.first_obstacle..)
                .zip(self.delayed(lists.obstacles, start_tick))
                .take_while(move |(_, obstacle)| obstacle.placement.distance <= to)
                .filter(move |(_, obstacle)| {
                    let is_fair = obstacle.placement.beat >= self.fair_beat_after(start_tick);
                    is_fair && obstacle.end_distance() >= from
                })
        });
        own.chain(of_phase).filter(move |(_, obstacle)| self.is_threat_there(&obstacle.placement))
    }

    /// Lists the pickups between two distances along the track.
    pub fn pickups(self, from: f64, to: f64) -> impl Iterator<Item = Placed<PickupDef>> {
        let all = &self.level.pickups;
        let ahead = &all[all.partition_point(|pickup| pickup.placement.distance < from)..];
        let own = ahead.iter().take_while(move |pickup| pickup.placement.distance <= to).cloned();
        let of_phase =
            self.phase().into_iter().flat_map(move |(it, tick)| self.delayed(it.pickups, tick));
        own.chain(of_phase).filter(move |Placed { placement, .. }| {
            (from..=to).contains(&placement.distance)
                && placement.condition.holds(self.history.flags())
        })
    }

    /// Returns the things of the current boss phase, and the tick in which it began.
    fn phase(self) -> Option<(ThingLists<'a>, u32)> {
        let &(phase_index, start_tick) = self.history.phases_begun.last()?;
        Some((self.level.thing_lists().nth(1 + phase_index)?, start_tick))
    }

    /// Gives the things of a phase that began in `start_tick` their places on the track.
    fn delayed<T>(
        self,
        things: &'a [Placed<T>],
        start_tick: u32,
    ) -> impl Iterator<Item = Placed<T>> {
        let track = &self.level.track;
        let delay = track.first_whole_beat_from(start_tick);
        things.iter().map(move |thing| thing.delayed(delay, track))
    }

    /// Returns whether the flags allow a threat. It stays away if one that it waits for was set so
    /// late that it would have appeared inside the fair distance.
    pub fn is_threat_there(self, placement: &Placement) -> bool {
        let is_too_late = |&(flag, tick): &(usize, u32)| {
            placement.condition.when.contains(flag) && placement.beat < self.fair_beat_after(tick)
        };
        placement.condition.holds(self.history.flags())
            && !self.history.flags_set.iter().any(is_too_late)
    }

    /// Returns the first beat at which a threat may be, if it is added in `tick`.
    fn fair_beat_after(self, tick: u32) -> f64 {
        let track = &self.level.track;
        track.tempo.beat_after(track.beat_at_tick(tick), FAIR_SECONDS)
    }
}
