//! A map of the dead ends in the next few minutes, so that a short plan does not lead into one.

use std::rc::Rc;

use glam::IVec2;

use super::fixed_hazards::{FixedHazard, fixed_hazards, passings};
use super::openings::{Openings, reach_in_cells};
use crate::content::tuning::seconds_to_ticks;
use crate::pilot::grid::CellSet;
use crate::pilot::plan::reuse_if_equal;
use crate::pilot::upcoming::Upcoming;
use crate::sim::Moment;

/// A map reaches this far back, and twice as far ahead. It is made again when half of that is used.
const SPAN_SECONDS: f64 = 120.0;

pub struct DeadEnds {
    start_tick: u32,
    /// The tick after which the map no longer looks far enough ahead.
    renewal_tick: u32,
    /// For each tick, the cells that do not lead into a dead end.
    hopeful: Vec<Rc<CellSet>>,
}

impl DeadEnds {
    /// Maps the track round `tick`, with only the hazards that `is_solid`.
    pub fn new(
        upcoming: Upcoming<'_>,
        tick: u32,
        openings: &mut Openings,
        is_solid: impl Fn(&FixedHazard) -> bool,
    ) -> Self {
        let (level, span) = (upcoming.level, seconds_to_ticks(SPAN_SECONDS));
        let start_tick = tick.saturating_sub(span);
        let end_tick = (tick + 2 * span).min(level.track.tick_at_beat(level.length)).max(tick);
        let [from, to] = [start_tick, end_tick].map(|tick| Moment::at(level, tick).distance);
        let mut hazards = fixed_hazards(upcoming, from, to);
        hazards.retain(|hazard| is_solid(hazard));

        // The ship is taken to roll and swap at will, so that no cell is wrongly given up.
        let reach = reach_in_cells(&level.tuning, level.tuning.roll.speed);
        let moments = (start_tick..=end_tick).map(|tick| Moment::at(level, tick));
        let clear = passings(&hazards, moments)
            .map(|passings| openings.after_tick(&Vec::from_iter(&passings), reach));

        let mut hopeful = vec![Rc::new(CellSet::FULL)];
        for [ice, ember] in Vec::from_iter(clear).into_iter().rev() {
            let later = &hopeful[hopeful.len() - 1];
            let cells = later.intersection(&ice.union(&ember)).dilated_by(reach);
            // Where every way is shut, none is worse than another.
            let cells = if cells.is_empty() { CellSet::FULL } else { cells };
            hopeful.push(reuse_if_equal(cells, [Some(later), None]));
        }
        hopeful.reverse();
        Self { start_tick, renewal_tick: tick + span, hopeful }
    }

    pub fn covers(&self, tick: u32) -> bool {
        (self.start_tick..=self.renewal_tick).contains(&tick)
    }

    /// Returns `None` for a tick that the map has no word on.
    pub fn hopeful_cells(&self, tick: u32) -> Option<&Rc<CellSet>> {
        self.hopeful.get(tick.checked_sub(self.start_tick)? as usize)
    }

    pub fn is_doomed(&self, tick: u32, cell: IVec2) -> bool {
        self.hopeful_cells(tick).is_some_and(|cells| !cells.contains(cell))
    }
}
