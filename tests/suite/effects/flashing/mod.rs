//! The flash limit, measured on the frames that the game really outputs.

mod ordinary_play;
mod recorder;
mod strobe_levels;
mod strobes;
mod wcag;
