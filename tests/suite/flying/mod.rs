//! Flying, in a real window and with none.

mod commands;
mod flashes;
mod keys;
mod menus;
mod stress;

/// A small window that software rendering keeps up with.
const SMALL_WINDOW: &str = "--size 320x240 --quality low";

/// One wall of the other team, deep enough to take every shield, after five seconds.
const DEEP_GATE: &str = r#"
name = "Deep Gate"
length = 15
obstacle = [{ beat = 10, width = 24, depth = 100, team = "ember" }]
"#;
