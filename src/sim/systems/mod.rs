//! The systems. Each is a plain function over the world and the resources that it needs, and
//! `schedule` calls them in order, once a tick.

pub mod beams;
pub mod boss;
pub mod boss_motion;
mod bursts;
pub mod cannon;
pub mod contact;
pub mod damage;
pub mod despawn;
pub mod enemy_weapons;
pub mod flags;
pub mod flight;
pub mod lessons;
pub mod movement;
pub mod progress;
mod ship_contact;
pub mod spawn;
mod spawn_bundles;
pub mod strikes;
mod targets;
pub mod visibility;
pub mod volley;
