//! Tests of the bars in the plan's lanes.

use super::*;

const ONE_BEND: &str = "name = 'Bent'\nlength = 32\n\n[[bend]]\nbeat = 4\nover = 4\nturn = 30\n";
/// Where the plan draws the lowest row of bars, in pixels from the top of the window.
const LOWEST_ROW_Y: u32 = 564;

/// The xdotool command that points at the lowest row of bars, some pixels before `beat`.
fn point_at_row(beat: u32, pixels_before: u32) -> String {
    let x = PLAN_BEAT_ZERO_X + PLAN_PIXELS_PER_BEAT * beat - pixels_before;
    format!("mousemove {x} {LOWEST_ROW_Y}")
}

#[test]
fn a_bar_is_moved_by_its_body_and_stretched_by_its_end() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("level.toml", ONE_BEND);
    let mut window = open_editor(&display, &sandbox);

    drag(&window, &point_at_row(6, 0), &point_at_row(12, 0));
    drag(&window, &point_at_row(14, 3), &point_at_row(17, 0));
    save(&mut window);
    let expected = ONE_BEND.replace("beat = 4\nover = 4", "beat = 10\nover = 7");
    assert_eq!(sandbox.read("level.toml"), expected);

    window.xdotool("key ctrl+z ctrl+z");
    save(&mut window);
    assert_eq!(sandbox.read("level.toml"), ONE_BEND);
}
