//! Flags: the switches that a run sets by its deeds, and that a level's things can depend on.

use std::ops::{BitOr, BitOrAssign};

use super::reader::suggest_choices;
use super::{Level, Placed};

/// How many flags a level may have. A set of them then fits in one number.
pub const MAX_FLAGS: usize = 64;

/// A set of flags, each of which is an index into [`Level::flags`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FlagSet(pub u64);

impl FlagSet {
    /// Returns the set of just this flag.
    pub fn of(flag: usize) -> Self {
        Self(1 << flag)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, flag: usize) -> bool {
        self.intersects(Self::of(flag))
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let count = (u64::BITS - self.0.leading_zeros()) as usize;
        (0..count).filter(move |&flag| self.contains(flag))
    }
}

impl BitOr for FlagSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for FlagSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// What a thing needs of the flags in order to be there. A thing in a pattern has the conditions of
/// every `place` that led to it, as well as its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Condition {
    /// All of these have to be set.
    pub when: FlagSet,
    /// None of these may be set.
    pub unless: FlagSet,
}

impl Condition {
    pub fn holds(self, flags: FlagSet) -> bool {
        self.when.without(flags).is_empty() && !self.unless.intersects(flags)
    }

    /// Returns the condition that holds only where both do.
    pub fn and(self, other: Self) -> Self {
        Self { when: self.when | other.when, unless: self.unless | other.unless }
    }

    /// Returns whether it asks for a flag to be both set and not set.
    pub fn is_impossible(self) -> bool {
        self.when.intersects(self.unless)
    }

    /// Returns the flags that it depends on.
    pub fn flags(self) -> FlagSet {
        self.when | self.unless
    }
}

impl Level {
    pub fn flag_names(&self, flags: FlagSet) -> Vec<String> {
        flags.iter().map(|flag| self.flags[flag].clone()).collect()
    }

    /// Returns the flags that something in the level depends on. Each makes a fork.
    pub fn fork_flags(&self) -> FlagSet {
        fn flags_of<T>(things: &[Placed<T>]) -> FlagSet {
            let each = things.iter().map(|thing| thing.placement.condition.flags());
            each.fold(FlagSet::default(), BitOr::bitor)
        }

        let mut flags = flags_of(&self.checkpoints) | flags_of(&self.camera_moves.all);
        flags |= flags_of(&self.scenery) | flags_of(&self.terrain);
        flags |= flags_of(&self.cues) | flags_of(&self.bends);
        for lists in self.thing_lists() {
            flags |= flags_of(lists.obstacles) | flags_of(lists.enemies) | flags_of(lists.pickups);
        }
        for things in self.phase_things() {
            flags |= flags_of(&things.scenery) | flags_of(&things.terrain);
            flags |= flags_of(&things.cues) | flags_of(&things.bends);
            flags |= flags_of(&things.camera_moves);
        }
        flags
    }

    /// Returns the flags that have any of the given names. A name that the level lacks is left out.
    pub fn known_flags<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> FlagSet {
        let indices =
            names.into_iter().filter_map(|name| self.flags.iter().position(|it| it == name));
        indices.map(FlagSet::of).fold(FlagSet::default(), BitOr::bitor)
    }

    /// Returns the flags with the given names, or a message about the first that the level lacks.
    pub fn flags_named(&self, names: &[String]) -> Result<FlagSet, String> {
        names.iter().try_fold(FlagSet::default(), |flags, name| {
            let name = name.to_lowercase();
            let Some(flag) = self.flags.iter().position(|known| *known == name) else {
                let help = match self.flags.as_slice() {
                    [] => "it has none".to_owned(),
                    known => suggest_choices(&name, known.iter().map(String::as_str)),
                };
                return Err(format!("the level has no flag {name:?}: {help}"));
            };
            Ok(flags | FlagSet::of(flag))
        })
    }
}
