//! Finds the objects that set a flag, and those that depend on it.

use std::collections::HashSet;

use super::{Draft, ObjectInstance};
use crate::content::{FlagSet, Placement};

/// What an object has to do with a flag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlagRole {
    Sets,
    When,
    Unless,
}

impl FlagRole {
    pub const ALL: [Self; 3] = [Self::Sets, Self::When, Self::Unless];

    /// The key that gives an object this role.
    pub fn key(self) -> &'static str {
        match self {
            Self::Sets => "sets",
            Self::When => "when",
            Self::Unless => "unless",
        }
    }

    /// The flags for which a thing has this role.
    pub fn flags_of(self, placement: &Placement) -> FlagSet {
        match self {
            Self::Sets => placement.sets,
            Self::When => placement.condition.when,
            Self::Unless => placement.condition.unless,
        }
    }

    /// The first instance of each object that has this role for `flag`, in order of beat. A
    /// `[[place]]` counts as one object, whatever it places.
    pub fn instances(self, draft: &Draft, flag: usize) -> impl Iterator<Item = &ObjectInstance> {
        let mut seen = HashSet::new();
        draft.instances.iter().filter(move |instance| {
            self.flags_of(&instance.placement).contains(flag)
                && seen.insert(instance.top_level_table())
        })
    }
}
