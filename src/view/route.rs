//! Follows the route that a run takes through its level. A flag or a boss phase can change what
//! lies ahead while it is in sight, so the old route fades into the new one.

use std::collections::HashMap;
use std::sync::Arc;

use super::{FrameTime, View, smoothstep};
use crate::content::ride::TrackFrame;
use crate::content::{Level, ObstacleDef, Placed};
use crate::sim::{EntityKind, EntitySnapshot, Snapshot};

/// The track bends over to a new route, and its scenery changes, in this time.
const ROUTE_FADE_SECONDS: f32 = 1.2;

/// A route that the run has left, and that is still fading out.
pub struct FormerRoute {
    level: Arc<Level>,
    /// The game time at which the next route took over.
    end_seconds: f64,
}

impl FormerRoute {
    /// Returns how much of this route is still shown, from 1 down to 0.
    fn share(&self, now: &FrameTime) -> f32 {
        1.0 - smoothstep(0.0, ROUTE_FADE_SECONDS, now.seconds_since(self.end_seconds))
    }
}

impl View {
    /// Changes to the route of the current snapshot, if that is not the previous one's.
    pub(super) fn follow_route(&mut self, previous_snapshot: &Snapshot) {
        let now = self.frame_time(0.0);
        self.former_routes.retain(|route| route.share(&now) > 0.0);
        if self.snapshot.history == previous_snapshot.history {
            return;
        }
        // A route changes only from the present beat onwards, so the cues that have started keep
        // their indices, and the look's animator can carry on.
        let flown = self.written_level.as_flown(&self.snapshot.history);
        let level = std::mem::replace(&mut self.level, flown);
        self.former_routes.push(FormerRoute { level, end_seconds: now.seconds });
    }

    /// Lists the routes that show, newest first, each with its share. The shares add up to 1.
    fn routes(&self, now: &FrameTime) -> impl Iterator<Item = (&Level, f32)> {
        let formers = self.former_routes.iter().rev();
        let levels = [&self.level].into_iter().chain(formers.clone().map(|route| &route.level));
        let passed_on = formers.map(|route| route.share(now)).chain([0.0]);
        levels.zip(passed_on).scan(1.0, |left, (level, passed_on)| {
            let share = *left * (1.0 - passed_on);
            *left *= passed_on;
            Some((&**level, share))
        })
    }

    pub(super) fn is_route_straight(&self) -> bool {
        self.level.path.is_straight()
            && self.former_routes.iter().all(|route| route.level.path.is_straight())
    }

    /// Returns the frame at a distance along the track, part of the way from any former route.
    pub(super) fn route_frame_at(&self, distance: f64, now: &FrameTime) -> TrackFrame {
        let newest_first = self.former_routes.iter().rev();
        let mut frame = self.level.path.frame_at(distance);
        let mut share = 1.0;
        let mut newer = frame;
        // Each change is undone by as much of it as is still to come. Where two routes agree, as
        // they do at the ship, that adds exactly nothing, however far the level has run.
        for route in newest_first {
            let older = route.level.path.frame_at(distance);
            share *= f64::from(route.share(now));
            frame.position += (older.position - newer.position) * share;
            frame.heading += (older.heading - newer.heading) * share;
            frame.pitch += (older.pitch - newer.pitch) * share;
            frame.roll += (older.roll - newer.roll) * share;
            newer = older;
        }
        frame
    }

    /// Lists the things that `select` finds on any route that shows, each with how much of it is
    /// dissolved. A thing that is on all of them is whole.
    pub(super) fn things_on_route<'a, T, Things: IntoIterator<Item = &'a Placed<T>>>(
        &'a self,
        now: &FrameTime,
        select: impl Fn(&'a Level) -> Things,
    ) -> Vec<(&'a Placed<T>, f32)> {
        /// Less than this is what rounding leaves when the shares are added up.
        const MIN_DISSOLVE: f32 = 1e-4;

        if self.former_routes.is_empty() {
            return select(&self.level).into_iter().map(|thing| (thing, 0.0)).collect();
        }
        let mut things = Vec::new();
        let mut indices = HashMap::new();
        for (level, share) in self.routes(now) {
            for thing in select(level) {
                let placement = &thing.placement;
                let place = placement.position.extend(placement.beat).to_array().map(f64::to_bits);
                let key = (Arc::as_ptr(&thing.definition), place, placement.mirrored);
                let index = *indices.entry(key).or_insert_with(|| {
                    things.push((thing, 1.0));
                    things.len() - 1
                });
                let dissolve = things[index].1 - share;
                things[index].1 = if dissolve < MIN_DISSOLVE { 0.0 } else { dissolve };
            }
        }
        things
    }
}

/// Returns the obstacle that an entity is, if it is one, in the place that it has in this run.
pub fn placed_obstacle(level: &Level, entity: &EntitySnapshot) -> Option<Placed<ObstacleDef>> {
    let EntityKind::Obstacle(index) = entity.kind else { return None };
    Some(in_this_run(level.obstacle(index as usize), level, entity))
}

/// Returns an entity's thing with its place in this run. That of a boss phase's thing depends on
/// when the phase began.
pub fn in_this_run<T>(thing: &Placed<T>, level: &Level, entity: &EntitySnapshot) -> Placed<T> {
    match entity.extras.delay_beats {
        0.0 => thing.clone(),
        beats => thing.delayed(beats, &level.track),
    }
}
