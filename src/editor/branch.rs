//! The designer's choice of which part of a branching level to look at.

use std::collections::BTreeSet;

use crate::content::{FlagSet, Level, RunHistory};
use crate::sim::PhasePreview;

/// The flags that count as set, and the boss phase that follows the level's end. It decides what
/// the view shows and how a test flight starts, and is no part of the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Branch {
    /// These are names, because an edit can renumber the level's flags.
    pub flags: BTreeSet<String>,
    pub phase_index: usize,
}

impl Branch {
    pub fn flags_in(&self, level: &Level) -> FlagSet {
        level.known_flags(&self.flags)
    }

    /// The chosen phase, or the last if an edit has removed that. It is `None` with no boss.
    pub fn phase_in(&self, level: &Level) -> Option<PhasePreview> {
        let last_index = level.boss.as_ref()?.phases.len() - 1;
        PhasePreview::new(level, self.phase_index.min(last_index))
    }

    /// The history of a run that has taken this branch.
    pub(super) fn history_in(&self, level: &Level) -> RunHistory {
        let begun = self.phase_in(level).map(|it| (it.stance.phase_index, it.arrival.tick));
        RunHistory {
            phases_begun: begun.into_iter().collect(),
            ..RunHistory::starting_with(self.flags_in(level))
        }
    }
}
