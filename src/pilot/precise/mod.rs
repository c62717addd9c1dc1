//! The solver's slow and exact methods, for what the autopilot cannot fly.
//!
//! The autopilot plans on a grid, and keeps a margin so that any path on it is safe. That hides
//! every gap narrower than a cell and the margin. Here the grid is used the other way round: a cell
//! is open if any point in it is. No way through is then hidden, which is what lets `impasse` prove
//! that there is none. A path on such a grid may graze things, so `relaxation` moves it off the
//! grid until it is clear, and `course_planner` accepts it only once the real rules have flown it.

mod course_planner;
mod dead_ends;
mod fixed_hazards;
mod grid_path;
mod impasse;
mod openings;
mod outlook;
mod relaxation;
mod search;
mod tactic;

pub use impasse::{Impasse, find_impasse};
pub use search::PreciseSearch;
