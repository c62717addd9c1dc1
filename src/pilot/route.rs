//! A route through a level's forks: the flags that a run is to set, and those that it is not to.

use super::hazards::{clear_of_obstacles, moments_from};
use super::upcoming::Upcoming;
use crate::content::{Condition, FlagSet, Level, Placed, Placement};
use crate::sim::Moment;

/// In a route's name, this comes before a flag that is to be left unset.
const UNSET_PREFIX: &str = "no:";
/// A thing can still set its flag for this long after its own last beat, as a ram does.
const DEADLINE_SLACK_SECONDS: f64 = 2.0;

/// The default route asks for nothing, so every run keeps to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub set: FlagSet,
    pub unset: FlagSet,
}

impl Route {
    /// Reads a name such as `sky-road,no:guards-down`, or returns a message about its mistake.
    pub fn parse(name: &str, level: &Level) -> Result<Self, String> {
        let mut route = Self::default();
        for part in name.split(',').map(str::trim) {
            let (flags, flag_name) = match part.strip_prefix(UNSET_PREFIX) {
                Some(flag_name) => (&mut route.unset, flag_name),
                None => (&mut route.set, part),
            };
            *flags |= level.flags_named(&[flag_name.to_owned()])?;
        }
        match route.set.iter().find(|&flag| route.unset.contains(flag)) {
            Some(flag) => Err(format!("{:?} cannot be both set and unset", level.flags[flag])),
            None => Ok(route),
        }
    }

    /// Returns the name that [`Self::parse`] reads.
    pub fn name(self, level: &Level) -> String {
        let unset = level.flag_names(self.unset).into_iter();
        let mut parts = level.flag_names(self.set);
        parts.extend(unset.map(|name| format!("{UNSET_PREFIX}{name}")));
        parts.join(",")
    }

    /// Lists two routes for each flag that something depends on: with it, and without it.
    pub fn sides_of_forks(level: &Level) -> impl Iterator<Item = Self> {
        let flags = level.fork_flags().iter().map(FlagSet::of);
        flags.flat_map(|flag| [Self::default().setting(flag), Self::default().avoiding(flag)])
    }

    /// Returns whether a run that ends with these flags has kept to the route.
    pub fn is_kept_by(self, flags: FlagSet) -> bool {
        Condition { when: self.set, unless: self.unset }.holds(flags)
    }

    /// Returns this route, also setting those of `flags` that it has no word on.
    fn setting(self, flags: FlagSet) -> Self {
        Self { set: self.set | flags.without(self.unset), ..self }
    }

    /// Returns this route, also avoiding those of `flags` that it has no word on.
    fn avoiding(self, flags: FlagSet) -> Self {
        Self { unset: self.unset | flags.without(self.set), ..self }
    }

    /// Returns this route with one more flag decided, so that a thing with the condition `blocker`
    /// is not on it. It returns `None` if the route has decided all the condition's flags.
    pub(super) fn round(self, blocker: Condition) -> Option<Self> {
        let flag = blocker.flags().without(self.set | self.unset).iter().next()?;
        let flags = FlagSet::of(flag);
        Some(if blocker.when.contains(flag) { self.avoiding(flags) } else { self.setting(flags) })
    }

    /// Returns each flag that the route sets, with the last beat at which it can be set.
    pub(super) fn deadlines(self, level: &Level) -> Vec<(usize, f64)> {
        let last_beat_of =
            |flag| flag_setters(level, flag).iter().map(|it| it.last_beat).fold(0.0, f64::max);
        let deadline =
            |flag| level.track.tempo.beat_after(last_beat_of(flag), DEADLINE_SLACK_SECONDS);
        self.set.iter().map(|flag| (flag, deadline(flag))).collect()
    }

    /// Returns what a pilot has yet to do in order to fly this route. That includes opening each
    /// door that fills the corridor, and taking the forks on which the flags' setters are.
    pub(super) fn made_flyable(self, upcoming: Upcoming<'_>, now: Moment) -> Self {
        let level = upcoming.level;
        if level.flags.is_empty() {
            return self;
        }
        let flags = upcoming.history.flags();
        let mut route = self.setting(keys_to_closed_doors(upcoming, now));
        loop {
            let before = route;
            for flag in before.set.without(flags).iter() {
                route = route.leading_to_setter(level, flag, flags, now);
            }
            if route == before {
                return Self { set: route.set.without(flags), unset: route.unset.without(flags) };
            }
        }
    }

    /// Returns this route with whatever it takes for one of the things that set `flag` to be there.
    /// It chooses the thing that asks for the fewest flags.
    fn leading_to_setter(self, level: &Level, flag: usize, flags: FlagSet, now: Moment) -> Self {
        let setters = flag_setters(level, flag);
        let conditions = (setters.iter().filter(|setter| setter.last_beat >= now.beat))
            .map(|setter| setter.placement.condition)
            .filter(|it| !it.when.intersects(self.unset) && !it.unless.intersects(flags));
        let easiest = conditions.min_by_key(|it| it.flags().without(flags).iter().count());
        easiest.map_or(self, |condition| self.setting(condition.when).avoiding(condition.unless))
    }
}

/// Returns the flags that would take away the obstacles ahead at which the corridor is shut to both
/// teams.
fn keys_to_closed_doors(upcoming: Upcoming<'_>, now: Moment) -> FlagSet {
    let level = upcoming.level;
    let mut keys = FlagSet::default();
    for (_, door) in upcoming.obstacles(now.distance, f64::INFINITY) {
        if door.placement.condition.unless.without(keys).is_empty() {
            continue;
        }
        let moments = moments_from(level, level.track.tick_at_beat(door.placement.beat), 1);
        let is_breakable = |index: usize| level.obstacle(index).health.is_some();
        let clear = clear_of_obstacles(upcoming, &moments, is_breakable);
        if clear[0].iter().all(|cells| cells.is_empty()) {
            keys |= door.placement.condition.unless;
        }
    }
    keys
}

/// An obstacle, an enemy or a pickup that sets a flag.
pub(super) struct FlagSetter {
    pub placement: Placement,
    /// The beat by which the ship has left it behind.
    pub last_beat: f64,
}

pub(super) fn flag_setters(level: &Level, flag: usize) -> Vec<FlagSetter> {
    fn setters_in<T>(
        things: &[Placed<T>],
        flag: usize,
        last_beat: impl Fn(&Placed<T>) -> f64,
    ) -> impl Iterator<Item = FlagSetter> {
        let setters = things.iter().filter(move |thing| thing.placement.sets.contains(flag));
        setters.map(move |it| FlagSetter { placement: it.placement, last_beat: last_beat(it) })
    }

    let track = &level.track;
    let mut setters = Vec::new();
    for (order, lists) in level.thing_lists().enumerate() {
        // Nobody knows when a boss phase will be, so its things may come at any time.
        let delay = if order == 0 { 0.0 } else { f64::INFINITY };
        setters.extend(setters_in(lists.obstacles, flag, |obstacle| {
            track.beat_at_distance(obstacle.end_distance()) + delay
        }));
        setters.extend(setters_in(lists.enemies, flag, |enemy| enemy.last_beat() + delay));
        setters.extend(setters_in(lists.pickups, flag, |pickup| pickup.placement.beat + delay));
    }
    setters
}
