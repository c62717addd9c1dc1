//! The route that one run takes through a level: which forks it is on, and when each boss phase
//! began. The rules go by that directly. The picture is drawn from [`Level::as_flown`].

use std::sync::Arc;

use super::ride::{CameraMoves, TerrainIndex, TrackPath};
use super::{FlagSet, Level, PhaseThings, Placed, TrackTimeline};

/// What a run has done that changes its level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunHistory {
    /// The flags that the run began with, such as at a checkpoint.
    pub starting_flags: FlagSet,
    /// Each flag that has been set since, with the tick in which it was.
    pub flags_set: Vec<(usize, u32)>,
    /// The index of each boss phase or lesson that has begun, with the tick in which it did.
    pub phases_begun: Vec<(usize, u32)>,
}

impl RunHistory {
    pub fn starting_with(flags: FlagSet) -> Self {
        Self { starting_flags: flags, ..Self::default() }
    }

    /// Returns all the flags that are set.
    pub fn flags(&self) -> FlagSet {
        self.flags_by(u32::MAX)
    }

    /// Returns the flags that were set by the end of `tick`.
    pub fn flags_by(&self, tick: u32) -> FlagSet {
        let set_by_then = self.flags_set.iter().filter(|(_, set_tick)| *set_tick <= tick);
        set_by_then.fold(self.starting_flags, |flags, &(flag, _)| flags | FlagSet::of(flag))
    }
}

impl TrackTimeline {
    /// Returns the first whole beat that falls in `tick` or after it. A boss phase that begins in
    /// that tick times its things from this beat, so that they keep to the music.
    pub fn first_whole_beat_from(&self, tick: u32) -> f64 {
        self.beat_at_tick(tick.saturating_sub(1)).floor() + 1.0
    }
}

impl Level {
    /// Returns the level as a run with this history sees it.
    ///
    /// Its checkpoints, scenery, terrain, cues, bends and camera moves are those whose flags were
    /// right by their own beat, with those of each boss phase so far. Its obstacles, enemies and
    /// pickups are unchanged, so that their indices hold: a snapshot says which of them exist.
    pub fn as_flown(self: &Arc<Self>, history: &RunHistory) -> Arc<Self> {
        let adds_nothing = |&(index, _): &(usize, u32)| {
            self.phase_things().nth(index).is_none_or(|things| *things == PhaseThings::default())
        };
        if self.flags.is_empty() && history.phases_begun.iter().all(adds_nothing) {
            return self.clone();
        }
        Arc::new(self.copy_as_flown(history))
    }

    pub(super) fn copy_as_flown(&self, history: &RunHistory) -> Self {
        let route = Route { level: self, history };
        let terrain = route.list(&self.terrain, |phase| &phase.terrain);
        let bends = route.list(&self.bends, |phase| &phase.bends);
        let camera_moves = route.list(&self.camera_moves.all, |phase| &phase.camera_moves);
        Self {
            route_flags: history.flags(),
            checkpoints: route.list(&self.checkpoints, |_| &[]),
            scenery: route.list(&self.scenery, |phase| &phase.scenery),
            cues: route.list(&self.cues, |phase| &phase.cues),
            terrain_index: TerrainIndex::new(&terrain, &self.track),
            terrain,
            path: TrackPath::starting_at(self.path.start_altitude(), &bends, &self.track),
            bends,
            camera_moves: CameraMoves::new(camera_moves),
            ..self.clone()
        }
    }
}

struct Route<'a> {
    level: &'a Level,
    history: &'a RunHistory,
}

impl<'a> Route<'a> {
    /// Returns the things of one kind that are on the route, sorted by beat.
    fn list<T: 'a>(
        &self,
        own: &[Placed<T>],
        of_phase: impl Fn(&'a PhaseThings) -> &'a [Placed<T>],
    ) -> Vec<Placed<T>> {
        let track = &self.level.track;
        let mut things = own.to_vec();
        let phases = Vec::from_iter(self.level.phase_things());
        let begun = &self.history.phases_begun;
        for (order, &(phase_index, tick)) in begun.iter().enumerate() {
            let start_beat = track.first_whole_beat_from(tick);
            let next = begun.get(order + 1);
            let end_beat = next.map_or(f64::INFINITY, |&(_, tick)| track.beat_at_tick(tick));
            let delayed =
                of_phase(phases[phase_index]).iter().map(|thing| thing.delayed(start_beat, track));
            things.extend(delayed.take_while(|thing| thing.placement.beat < end_beat));
        }

        things.retain(|Placed { placement, .. }| {
            placement.condition.holds(self.history.flags_by(track.tick_at_beat(placement.beat)))
        });
        things.sort_by(|a, b| a.placement.beat.total_cmp(&b.placement.beat));
        things
    }
}
