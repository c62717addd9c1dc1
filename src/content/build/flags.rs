//! Gathers the names of a level's flags, and reports the mistakes that can be made with them.

use std::collections::BTreeMap;

use super::expand::ExpandedThings;
use crate::content::format::{Located, NameRef, PatternTable, ThingTable};
use crate::content::reader::{Problems, Span, suggest_choices};
use crate::content::{Condition, FlagSet, MAX_FLAGS, Placed, Placement};

/// Where a flag is first named in the level's text.
#[derive(Default)]
struct Mentions {
    /// In a `sets`.
    set_at: Option<Span>,
    /// In a `when` or an `unless`.
    used_at: Option<Span>,
}

/// The flags that a level names. A flag's position is its index.
pub struct FlagNames(Vec<(String, Mentions)>);

impl FlagNames {
    pub fn gather(patterns: &[Located<PatternTable>], problems: &mut Problems) -> Self {
        fn used<T: ThingTable>(tables: &[Located<T>]) -> impl Iterator<Item = &NameRef> {
            tables.iter().flat_map(|table| [table.when(), table.unless()]).flatten()
        }

        let mut flags: BTreeMap<&str, Mentions> = BTreeMap::new();
        for pattern in patterns {
            let sets = (pattern.obstacle.iter().flat_map(|table| &table.sets))
                .chain(pattern.enemy.iter().flat_map(|table| &table.sets))
                .chain(pattern.pickup.iter().flat_map(|table| &table.sets));
            for name in sets {
                flags.entry(name).or_default().set_at.get_or_insert(name.span());
            }
            let uses = used(&pattern.obstacle)
                .chain(used(&pattern.enemy))
                .chain(used(&pattern.pickup))
                .chain(used(&pattern.checkpoint))
                .chain(used(&pattern.scenery))
                .chain(used(&pattern.terrain))
                .chain(used(&pattern.speed_change))
                .chain(used(&pattern.cue))
                .chain(used(&pattern.bend))
                .chain(used(&pattern.camera))
                .chain(used(&pattern.place));
            for name in uses {
                flags.entry(name).or_default().used_at.get_or_insert(name.span());
            }
        }

        // These have meanings of their own in `check --route`.
        for (name, mentions) in &flags {
            if *name == "all" || name.contains([',', ':']) {
                let span = mentions.set_at.or(mentions.used_at).unwrap_or_default();
                let help = "a flag's name cannot be `all`, or hold a comma or a colon. \
                            To depend on two flags, put one on the thing and one on its `place`";
                problems.error(span, "this cannot be the name of a flag", help);
            }
        }
        if let Some(extra) = flags.values().nth(MAX_FLAGS) {
            let span = extra.set_at.or(extra.used_at).unwrap_or_default();
            let message = format!("the level has more than the limit of {MAX_FLAGS} flags");
            problems.error(span, message, "let several things share one flag");
        }
        let flags = flags.into_iter().take(MAX_FLAGS);
        let mut flags: Vec<_> = flags.map(|(name, it)| (name.to_owned(), it)).collect();
        // Checksums hold these indices. With the flags that nothing sets last, a stray name on a
        // bend or a cue cannot change a run.
        flags.sort_by_key(|(_, mentions)| mentions.set_at.is_none());
        Self(flags)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Returns the set of the named flag, which is empty if there is no name.
    pub fn set_of(&self, name: Option<&NameRef>) -> FlagSet {
        let index = name.and_then(|name| self.names().position(|known| known == name.as_str()));
        index.map_or(FlagSet::default(), FlagSet::of)
    }

    pub fn condition_of(&self, table: &impl ThingTable) -> Condition {
        Condition { when: self.set_of(table.when()), unless: self.set_of(table.unless()) }
    }

    /// Warns of flags that are never set or never used, and of things that can never appear.
    pub fn lint<'a>(
        &self,
        placements: impl Iterator<Item = &'a Placement>,
        problems: &mut Problems,
    ) {
        let (mut set, mut used) = (FlagSet::default(), FlagSet::default());
        for placement in placements {
            set |= placement.sets;
            used |= placement.condition.flags();
            if placement.condition.is_impossible() {
                let help = "it needs a flag to be both set and not set: \
                            look at its `when` and `unless`, and those of its `place`";
                problems.warning(placement.span, "this can never appear", help);
            }
        }

        for flag in used.without(set).iter() {
            let (name, mentions) = &self.0[flag];
            let mut help = "give an obstacle, an enemy or a pickup a `sets` that names it".into();
            if !set.is_empty() {
                let others = set.iter().map(|flag| self.0[flag].0.as_str());
                help = format!("{help}; {}", suggest_choices(name, others));
            }
            let span = mentions.used_at.unwrap_or_default();
            problems.warning(span, format!("the flag `{name}` is never set"), help);
        }
        for flag in set.without(used).iter() {
            let (name, mentions) = &self.0[flag];
            let help = "give a thing or a `place` a `when` or an `unless` that names it";
            let span = mentions.set_at.unwrap_or_default();
            problems.warning(span, format!("the flag `{name}` is never used"), help);
        }
    }
}

/// Reports a change of speed that depends on a flag.
pub fn check_speed_changes(things: &ExpandedThings, problems: &mut Problems) {
    for Placed { placement, .. } in &things.speed_changes {
        if !placement.condition.flags().is_empty() {
            let help = "every fork has to be at the same place on each beat: \
                        move it out of the fork, or remove its `when` and `unless`";
            problems.error(placement.span, "a change of speed cannot depend on a flag", help);
        }
    }
}
