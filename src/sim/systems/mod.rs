//! The systems. Each is a plain function over the world and the resources that it needs, and
//! `schedule` calls them in order, once a tick.

pub mod boss;
pub mod contact;
pub mod damage;
pub mod enemy_weapons;
pub mod flight;
pub mod movement;
pub mod progress;
pub mod ship_weapons;
pub mod spawn;
