//! Tests of the shader effects, and of the tools for working on them.
//!
//! Most of these tests have the game render an exhibit, which is the gallery's small scene for one
//! effect, and compare its pixels with the effect's definition in `docs/effects.md`. The exhibits
//! are built in `src/view/exhibits/`, which shows where each object stands.

mod capture;
mod combat;
mod docs;
mod essential;
mod flashing;
mod full_screen;
mod gallery;
mod gl_calls;
mod grid;
mod in_flight;
mod kill_position;
mod object_effects;
mod own_files;
mod picture;
mod picture_scenarios;
mod quality;
mod ride;
mod shading;
mod tooling;
