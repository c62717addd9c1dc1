//! Tests of working to a song in the editor's window.

use super::*;

/// The middle of the waveform's strip, in pixels from the top of a window of the default size.
const WAVEFORM_Y: u32 = 695;

fn saved_level(window: &mut GameWindow<'_>, sandbox: &Sandbox) -> toml::Table {
    save(window);
    sandbox.read("level.toml").parse().unwrap()
}

fn number(value: &toml::Value) -> f64 {
    value.as_float().unwrap_or_else(|| value.as_integer().unwrap() as f64)
}

#[test]
fn a_dropped_song_sets_the_tempo_and_can_be_dragged_and_played_along_to() {
    let sandbox = Sandbox::new();
    let elsewhere = Sandbox::new();
    elsewhere.copy_sample("music/clicks.ogg", "clicks.ogg");
    sandbox.write("level.toml", "name = 'One'\nlength = 40\nbpm = 90\n");
    let display = VirtualDisplay::start();
    let mut window = open_editor(&display, &sandbox);

    window.drop_file(&elsewhere.path("clicks.ogg"));
    window.screen_summary();
    let level = saved_level(&mut window, &sandbox);
    assert!(sandbox.path("clicks.ogg").exists() && level["music"].as_str() == Some("clicks.ogg"));
    assert!((number(&level["bpm"]) - 120.0).abs() < 0.1 && level.contains_key("tempo_change"));

    // The song is dragged two beats later, so an earlier part of it is heard at beat 0.
    let at = |beat: u32| {
        format!("mousemove {} {WAVEFORM_Y}", PLAN_BEAT_ZERO_X + PLAN_PIXELS_PER_BEAT * beat)
    };
    drag(&window, &at(4), &at(6));
    let dragged = saved_level(&mut window, &sandbox);
    assert!(
        (number(&level["music_offset"]) - number(&dragged["music_offset"]) - 2.0).abs() < 0.002
    );

    window.xdotool("key space sleep 1 key 1 sleep 1 key 2 sleep 0.5 key space");
    let played = saved_level(&mut window, &sandbox);
    let [ember, ice] = &played["obstacle"].as_array().unwrap()[..] else { panic!("{played}") };
    assert_eq!((ember["team"].as_str(), ice["team"].as_str()), (Some("ember"), Some("ice")));
    let [first, second] = [&ember["beat"], &ice["beat"]].map(number);
    assert!(first < second && (2.0 * first).fract() == 0.0 && (2.0 * second).fract() == 0.0);
}
