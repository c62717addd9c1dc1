//! Saving a level while it is being flown, in a real window.

use std::fs::{remove_file, rename};

use crate::support::{GameWindow, Sandbox, VirtualDisplay};

/// A long level whose whole picture is tinted by one of red, green and blue.
fn tinted(channel: usize) -> String {
    let color = ["#ff0000", "#00ff00", "#0000ff"][channel];
    format!(
        "name = 'Tinted'\nlength = 9000\n[look.screen]\nvignette = 1\nvignette_color = '{color}'\n"
    )
}

/// Which channel outshines the others in the window's corner.
fn tint(window: &GameWindow) -> Option<usize> {
    let picture = window.screenshot();
    let corner = picture.get_pixel(1, picture.height() - 2).0.map(u32::from);
    (0..3).find(|channel| 2 * corner[*channel] > corner.iter().sum::<u32>() + 40)
}

fn reloaded_at(window: &mut GameWindow) -> f64 {
    window
        .wait_for_stderr("reloaded the level at beat")
        .rsplit(' ')
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn each_way_of_saving_reloads_at_the_same_beat_many_times_in_a_row() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write("level.toml", tinted(0));
    let mut window =
        display.open_window(&desk, "play level.toml --from 500 --size 320x240 --quality low");
    let (mut shown, mut beat) = (0, 500.0);
    for way in ["rename", "half a file", "delete first", "in place", "in place"]
        .into_iter()
        .cycle()
        .take(25)
    {
        let next = (shown + 1) % 3;
        let text = tinted(next);
        match way {
            "rename" => {
                rename(desk.write("draft", &text).path("draft"), desk.path("level.toml")).unwrap()
            }
            "in place" => drop(desk.write("level.toml", &text)),
            _ => {
                if way == "half a file" {
                    desk.write("level.toml", &text[..text.len() - 6]);
                    window.wait_for_stderr("level.toml:5:");
                } else {
                    remove_file(desk.path("level.toml")).unwrap();
                    window.wait_for_stderr("cannot read level.toml");
                }
                assert_eq!(tint(&window), Some(shown), "the last good level stays");
                desk.write("level.toml", &text);
            }
        }
        let before = std::mem::replace(&mut beat, reloaded_at(&mut window));
        assert!((before..9000.0).contains(&beat), "{way}: from beat {before} to {beat}");
        window.wait_until(way, |window| tint(window) == Some(next));
        shown = next;
    }
}

#[test]
fn a_broken_save_shows_its_error_until_it_is_mended() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write("level.toml", tinted(1));
    let mut window = display.open_window(&desk, "play level.toml --size 640x480 --quality low");
    // The error's dark panel covers the tinted corner at the top.
    let is_covered = |window: &mut GameWindow| window.screenshot().get_pixel(1, 1).0[1] < 60;
    window.wait_until("the level", |window| !is_covered(window));
    desk.write("level.toml", tinted(1) + "vignete = 1");
    window.wait_for_stderr("did you mean `vignette`");
    window.wait_until("the error", is_covered);
    desk.write("level.toml", tinted(1));
    window.wait_until("the error to go", |window| !is_covered(window));
}

#[test]
fn only_a_whole_run_of_one_level_is_kept_as_the_best() {
    let display = VirtualDisplay::start();
    let is_kept = |flags: &str, length: u32| {
        let desk = Sandbox::new();
        desk.write("level.toml", format!("name = 'Short'\nlength = {length}"));
        let line = format!("play level.toml --once --size 320x240 --quality low {flags}");
        if length > 2 {
            let window = display.open_window(&desk, &line);
            std::thread::sleep(std::time::Duration::from_millis(500));
            desk.write("level.toml", "name = 'Short'\nlength = 2");
            window.wait_for_exit().assert_status(0).assert_prints("reloaded");
        } else {
            display.run(&desk, &line).assert_status(0);
        }
        let replays = desk.path("home/replays").read_dir().unwrap();
        replays
            .map(|entry| entry.unwrap().file_name())
            .any(|name| name.to_string_lossy().starts_with("best"))
    };
    assert_eq!([is_kept("", 2), is_kept("--from 1", 2), is_kept("", 9000)], [true, false, false]);
}
