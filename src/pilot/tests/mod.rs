//! Tests of the pilots and the solver.

mod solver;
mod stages;
