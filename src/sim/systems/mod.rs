//! One file for each part of a tick.

pub mod boss;
mod contact;
mod damage;
mod flight;
mod guns;
pub mod movement;
mod progress;
pub mod spawn;
pub mod weapons;

use super::{Input, Sim};

pub fn run(sim: &mut Sim, input: Input) {
    flight::fly(sim, input);
    movement::advance(sim);
    boss::advance(sim);
    spawn::spawn(sim);
    guns::fire(sim);
    weapons::guide(sim);
    weapons::fire(sim, input);
    damage::resolve(sim);
    boss::end_phase(sim);
    contact::resolve(sim);
    progress::advance(sim);
}
