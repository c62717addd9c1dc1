//! The level format: what it means, what it says of mistakes, and that nothing breaks it.

mod generator;
mod meaning;
mod mistakes;
mod properties;

use super::Level;
use crate::testing::load_level_text;

/// Written in format 1, with every key that it had at first. It is never edited.
const SAMPLE: &str = include_str!("../../../tests/samples/levels/format-1.toml");

/// `things` start on line 3.
fn file_with(things: &str) -> String {
    format!("name = 'Test'\nlength = 64\n{things}")
}

fn level_with(things: &str) -> Level {
    load_level_text(&file_with(things)).unwrap_or_else(|report| panic!("{report}")).0
}
