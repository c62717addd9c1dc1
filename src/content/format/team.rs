//! The two teams that the player swaps between.

use super::choice;

choice! {
    /// The team of the ship, an obstacle, a craft or a shot. Anything on the ship's own team is
    /// harmless to it. The ship is never neutral, so neutral things are always a danger.
    pub enum Team {
        Neutral,
        Ice,
        Ember,
    }
}

impl Team {
    /// Returns the opposite team. Neutral has no opposite, and stays neutral.
    pub fn opposite(self) -> Self {
        match self {
            Self::Ice => Self::Ember,
            Self::Ember => Self::Ice,
            Self::Neutral => Self::Neutral,
        }
    }

    /// Returns the name that files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ice => "ice",
            Self::Ember => "ember",
            Self::Neutral => "neutral",
        }
    }
}
