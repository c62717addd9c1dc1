//! Tests of the ways in which a level or a run reaches another player.

mod links;
mod packs;
