//! Tests live reload: saving a level's file while the game is playing it in a real window.

use std::fs::{remove_file, rename};
use std::time::Duration;

use crate::support::{GameWindow, Sandbox, VirtualDisplay};

/// The length in beats of a level that lasts longer than any test.
const LONG_LEVEL_BEATS: u32 = 9000;

/// A colour that a level tints the screen with, so that a screenshot shows which level is loaded.
/// The variants are in the order of a pixel's channels.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tint {
    Red,
    Green,
    Blue,
}

impl Tint {
    fn next(self) -> Self {
        match self {
            Self::Red => Self::Green,
            Self::Green => Self::Blue,
            Self::Blue => Self::Red,
        }
    }
}

/// Returns a long level with a full-strength vignette in the given colour.
fn tinted_level(tint: Tint) -> String {
    let color = match tint {
        Tint::Red => "#ff0000",
        Tint::Green => "#00ff00",
        Tint::Blue => "#0000ff",
    };
    format!(
        "name = 'Tinted'\nlength = {LONG_LEVEL_BEATS}\n\
         [look.screen]\nvignette = 1\nvignette_color = '{color}'\n"
    )
}

/// Returns the colour that dominates the window's bottom left corner, if one does.
fn tint_on_screen(window: &GameWindow) -> Option<Tint> {
    /// A channel dominates if it exceeds the other two together by more than this, out of 255.
    const MIN_LEAD: u32 = 40;

    let screenshot = window.screenshot();
    let channels = screenshot.get_pixel(1, screenshot.height() - 2).0.map(u32::from);
    let total: u32 = channels.iter().sum();
    [Tint::Red, Tint::Green, Tint::Blue].into_iter().find(|tint| {
        let channel = channels[*tint as usize];
        channel > total - channel + MIN_LEAD
    })
}

/// Waits until the game says that it has reloaded, and returns the beat at which it did.
fn wait_for_reload(window: &mut GameWindow) -> f64 {
    let message = window.wait_for_stderr("reloaded the level at beat");
    let last_word = message.rsplit(' ').next().unwrap();
    last_word.parse().unwrap()
}

/// The ways in which text editors save a file.
#[derive(Clone, Copy, Debug)]
enum SaveMethod {
    /// The editor writes another file, and renames it over the level.
    Rename,
    /// The editor writes slowly, so that the game sees an incomplete file first.
    PartialWriteFirst,
    /// The editor deletes the level before it writes the new one.
    DeleteFirst,
    /// The editor overwrites the level in one write.
    InPlace,
}

#[test]
fn every_save_method_reloads_and_keeps_the_beat_many_times_in_a_row() {
    use SaveMethod::{DeleteFirst, InPlace, PartialWriteFirst, Rename};

    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    let mut tint = Tint::Red;
    sandbox.write("level.toml", tinted_level(tint));
    let mut window =
        display.open_window(&sandbox, "play level.toml --from 500 --size 320x240 --quality low");

    let mut last_beat = 500.0;
    for method in [Rename, PartialWriteFirst, DeleteFirst, InPlace, InPlace].repeat(5) {
        let text = tinted_level(tint.next());
        match method {
            Rename => {
                sandbox.write("draft", &text);
                rename(sandbox.path("draft"), sandbox.path("level.toml")).unwrap();
            }
            PartialWriteFirst => {
                // The file stops in the middle of the string on its last line.
                sandbox.write("level.toml", &text[..text.len() - 6]);
                window.wait_for_stderr("level.toml:5:");
                assert_eq!(tint_on_screen(&window), Some(tint), "the last good level stays");
                sandbox.write("level.toml", &text);
            }
            DeleteFirst => {
                remove_file(sandbox.path("level.toml")).unwrap();
                window.wait_for_stderr("cannot read level.toml");
                assert_eq!(tint_on_screen(&window), Some(tint), "the last good level stays");
                sandbox.write("level.toml", &text);
            }
            InPlace => {
                sandbox.write("level.toml", &text);
            }
        }

        let beat = wait_for_reload(&mut window);
        let has_kept_its_place = (last_beat..f64::from(LONG_LEVEL_BEATS)).contains(&beat);
        assert!(has_kept_its_place, "{method:?}: from beat {last_beat} to {beat}");
        last_beat = beat;

        tint = tint.next();
        window.wait_until(&format!("{method:?}"), |window| tint_on_screen(window) == Some(tint));
    }
}

/// Returns whether the dark panel of an error covers the top left corner of a green level.
fn shows_error_panel(window: &mut GameWindow) -> bool {
    let [_, green, _] = window.screenshot().get_pixel(1, 1).0;
    green < 60
}

#[test]
fn a_broken_save_shows_its_error_until_it_is_fixed() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("level.toml", tinted_level(Tint::Green));
    let mut window = display.open_window(&sandbox, "play level.toml --size 640x480 --quality low");
    window.wait_until("the level", |window| !shows_error_panel(window));

    sandbox.write("level.toml", tinted_level(Tint::Green) + "vignete = 1");
    window.wait_for_stderr("did you mean `vignette`");
    window.wait_until("the error", shows_error_panel);

    sandbox.write("level.toml", tinted_level(Tint::Green));
    window.wait_until("the error to go", |window| !shows_error_panel(window));
}

fn has_best_replay(sandbox: &Sandbox) -> bool {
    let mut replays = sandbox.path("home/replays").read_dir().unwrap();
    replays.any(|entry| entry.unwrap().file_name().to_string_lossy().starts_with("best"))
}

#[test]
fn a_run_that_starts_late_or_is_reloaded_is_not_saved_as_the_best() {
    const PLAY_ONCE: &str = "play level.toml --once --size 320x240 --quality low";
    const SHORT_LEVEL: &str = "name = 'Short'\nlength = 2";
    let display = VirtualDisplay::start();

    let whole_run = Sandbox::new();
    whole_run.write("level.toml", SHORT_LEVEL);
    display.run(&whole_run, PLAY_ONCE).assert_status(0);
    assert!(has_best_replay(&whole_run));

    let late_start = Sandbox::new();
    late_start.write("level.toml", SHORT_LEVEL);
    display.run(&late_start, &format!("{PLAY_ONCE} --from 1")).assert_status(0);
    assert!(!has_best_replay(&late_start));

    // This level is shortened while it is being played, which brings the run to its end.
    let reloaded = Sandbox::new();
    reloaded.write("level.toml", format!("name = 'Short'\nlength = {LONG_LEVEL_BEATS}"));
    let window = display.open_window(&reloaded, PLAY_ONCE);
    std::thread::sleep(Duration::from_millis(500));
    reloaded.write("level.toml", SHORT_LEVEL);
    window.wait_for_exit().assert_status(0).assert_prints("reloaded");
    assert!(!has_best_replay(&reloaded));
}
