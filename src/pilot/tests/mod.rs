//! Tests of the pilots and the solver.

mod fight;
mod solver;
mod stages;
mod winnable_levels;
