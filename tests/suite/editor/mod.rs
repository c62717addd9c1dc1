//! The editor in a real window, with a real mouse and keys.

mod building;
mod files;

use crate::support::{GameWindow, Sandbox, VirtualDisplay};

const ONE_PILLAR: &str =
    "# Keep me\r\nname = 'One'\nlength = 24\r\n\r\n[[Obstacle]]\r\nbeat  = 8.0 # and me\r\n";

/// In a window of the usual size, which the places that are clicked depend on.
fn edit<'a>(display: &'a VirtualDisplay, desk: &Sandbox) -> GameWindow<'a> {
    display.open_window(desk, "edit level.toml --quality low")
}

/// Moves the pointer to a beat on the plan, in the middle of the corridor.
fn on_plan(beat: u32) -> String {
    format!("mousemove {} 648", 32 + 24 * beat)
}

fn save(window: &mut GameWindow<'_>) {
    window.xdotool("key ctrl+s");
    window.wait_for_stderr("Saved level.toml");
}

fn drag_pillar_to_beat_12(window: &GameWindow<'_>) {
    window.xdotool(&format!("{} mousedown 1 {} mouseup 1", on_plan(8), on_plan(12)));
}
