//! Components that tie an entity to the level's flags.

use crate::content::FlagSet;

/// Makes an entity set a flag when it is destroyed, flown through or collected.
#[derive(Clone, Copy, Debug)]
pub struct SetsFlag(pub FlagSet);

/// Makes an entity vanish as soon as any of these flags is set.
#[derive(Clone, Copy, Debug)]
pub struct VanishesOn(pub FlagSet);
