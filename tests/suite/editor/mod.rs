//! Tests of the editor in a real window, driven by the mouse and the keyboard.

mod building;
mod files;
mod labels;
mod lanes;
mod paths;
#[cfg(target_os = "linux")]
mod song;

use crate::support::{GameWindow, Sandbox, VirtualDisplay};

/// A level with one obstacle of the default size, on beat 8. Its comments, letter case and mixed
/// line endings are there to show that an edit keeps them.
const ONE_PILLAR: &str =
    "# Keep me\r\nname = 'One'\nlength = 24\r\n\r\n[[Obstacle]]\r\nbeat  = 8.0 # and me\r\n";

/// Where the plan draws beat 0, in pixels from the left of a window of the default size.
const PLAN_BEAT_ZERO_X: u32 = 32;
/// The width of a beat on the plan before any zooming.
const PLAN_PIXELS_PER_BEAT: u32 = 24;
/// Where the plan draws the middle of the corridor, in pixels from the top of the window.
const PLAN_CENTER_Y: u32 = 648;

/// Opens the editor on the sandbox's `level.toml`, in a window of the default size.
fn open_editor<'a>(display: &'a VirtualDisplay, sandbox: &Sandbox) -> GameWindow<'a> {
    display.open_window(sandbox, "edit level.toml --quality low")
}

/// The xdotool command that points at `beat` on the plan, some pixels below the corridor's middle.
fn point_at_plan(beat: u32, pixels_down: u32) -> String {
    let x = PLAN_BEAT_ZERO_X + PLAN_PIXELS_PER_BEAT * beat;
    let y = PLAN_CENTER_Y + pixels_down;
    format!("mousemove {x} {y}")
}

/// Clicks the middle of the corridor on the plan.
fn click_plan(window: &GameWindow<'_>, beat: u32) {
    window.xdotool(&format!("{} click 1", point_at_plan(beat, 0)));
}

/// Drags with the left button. `from` and `to` are commands from [`point_at_plan`].
fn drag(window: &GameWindow<'_>, from: &str, to: &str) {
    window.xdotool(&format!("{from} mousedown 1 {to} mouseup 1"));
}

fn drag_pillar_to_beat_12(window: &GameWindow<'_>) {
    drag(window, &point_at_plan(8, 0), &point_at_plan(12, 0));
}

/// The text of [`ONE_PILLAR`] after [`drag_pillar_to_beat_12`].
fn pillar_on_beat_12() -> String {
    ONE_PILLAR.replace("8.0", "12")
}

/// Presses Ctrl+S, and waits until the file has been written.
fn save(window: &mut GameWindow<'_>) {
    window.xdotool("key ctrl+s");
    window.wait_for_stderr("Saved level.toml");
}
