//! Lays out and checks the ride of a level whose bends or camera moves depend on the run.
//!
//! Trying every combination of flags would take too long. So this tries the route that sets no
//! flag, and each route that sets just one, which is how forks are usually made.

use super::ride_lint;
use crate::content::reader::Problems;
use crate::content::ride::{BendDef, TrackPath};
use crate::content::{BossDef, FlagSet, Level, Placed, RunHistory, TrackTimeline};

/// The ride is checked on no more routes than this, because each costs as much as a whole level.
const MAX_CHECKED_ROUTES: usize = 9;

/// Lists the flags of each route that differs in `things`, starting with no flags at all.
fn routes<T>(things: &[Placed<T>], more: FlagSet) -> impl Iterator<Item = FlagSet> {
    let flags = things.iter().fold(more, |flags, it| flags | it.placement.condition.flags());
    [FlagSet::default()].into_iter().chain(flags.iter().map(FlagSet::of))
}

/// Returns the path of the route that sets no flag. It starts high enough for the deepest dive of
/// any fork, followed by those of the boss's phases.
pub fn base_path(
    bends: &[Placed<BendDef>],
    boss: Option<&BossDef>,
    track: &TrackTimeline,
) -> TrackPath {
    let on_route = |flags: FlagSet| -> Vec<Placed<BendDef>> {
        bends.iter().filter(|bend| bend.placement.condition.holds(flags)).cloned().collect()
    };
    let for_forks = routes(bends, FlagSet::default())
        .map(|flags| TrackPath::altitude_for(&on_route(flags), track))
        .fold(0.0, f64::max);
    let phases = boss.iter().flat_map(|boss| &boss.phases);
    let for_phases: f64 =
        phases.map(|phase| TrackPath::altitude_for(&phase.things.bends, track)).sum();
    TrackPath::starting_at(for_forks + for_phases, &on_route(FlagSet::default()), track)
}

/// Runs the checks of the ride on each route.
pub fn check_ride(level: &Level, problems: &mut Problems) {
    if level.flags.is_empty() {
        return ride_lint::check_ride(level, &level.tuning, problems);
    }
    let camera_flags = routes(&level.camera_moves.all, FlagSet::default());
    let camera_flags = camera_flags.fold(FlagSet::default(), |all, flags| all | flags);
    for flags in routes(&level.bends, camera_flags).take(MAX_CHECKED_ROUTES) {
        let route = level.copy_as_flown(&RunHistory::starting_with(flags));
        ride_lint::check_ride(&route, &level.tuning, problems);
    }
}
