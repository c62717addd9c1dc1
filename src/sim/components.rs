//! What entities are made of. Each has a [`Serial`], a [`super::What`], a [`Body`] and a `Team`.

use glam::DVec3;

use crate::content::format::Gun;

/// The order of spawning, and the entity's name outside the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Serial(pub u32);

/// A sphere. For an obstacle it is only the centre of the near face; its solid is in the level.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub position: DVec3,
    pub previous: DVec3,
    pub radius: f64,
}

impl Body {
    pub fn new(position: DVec3, radius: f64) -> Self {
        Self { position, previous: position, radius }
    }

    pub fn move_to(&mut self, position: DVec3) {
        self.previous = std::mem::replace(&mut self.position, position);
    }

    /// How far it moved in the last tick.
    pub fn step(&self) -> DVec3 {
        self.position - self.previous
    }
}

/// Units a tick.
#[derive(Clone, Copy, Debug)]
pub struct Velocity(pub DVec3);

/// Something that the ship can touch.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    /// It has been touched, so it has no more charge or near miss to give.
    pub spent: bool,
    /// The smallest gap to the ship while the two were hostile.
    pub closest: f64,
}

impl Default for Threat {
    fn default() -> Self {
        Self { spent: false, closest: f64::MAX }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Health {
    pub left: u32,
    pub full: u32,
    pub score: u32,
    pub guard: Guard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Open,
    /// Only the other team harms it.
    Armored,
    /// Nothing harms it.
    Shut,
}

impl Health {
    pub fn new(full: u32, score: u32) -> Self {
        Self { left: full, full, score, guard: Guard::Open }
    }
}

#[derive(Clone, Debug)]
pub struct Weapon {
    pub gun: Gun,
    /// The beat of the next burst, once one is promised.
    pub next: Option<f64>,
    pub bursts: u32,
    /// How far through its warning it is, from 0 to 1.
    pub glow: f64,
}

impl Weapon {
    pub fn new(gun: &Gun) -> Self {
        Self { gun: gun.clone(), next: None, bursts: 0, glow: 0.0 }
    }
}

/// One of the ship's shots.
#[derive(Clone, Copy, Debug)]
pub struct Projectile {
    pub damage: u32,
    pub target: Option<Serial>,
    /// Ticks since it was fired.
    pub age: u32,
}
