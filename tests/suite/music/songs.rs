//! Tests of making levels from songs: with `new --song`, with `play`, and by a drop on the window.

use super::*;
use crate::support::VirtualDisplay;

/// The click track of these samples has 16 beats at 120 bpm, and then 20 at 150.
const CLICK_SAMPLES: [&str; 9] = [
    "clicks.mp3",
    "clicks-headerless.mp3",
    "clicks.ogg",
    "clicks.m4a",
    "clicks-itunes.m4a",
    "clicks-alac.m4a",
    "clicks.flac",
    "clicks.aiff",
    "clicks-piped.wav",
];

fn read_level(sandbox: &Sandbox, name: &str) -> toml::Table {
    sandbox.read(name).parse().unwrap()
}

fn number(value: &toml::Value) -> f64 {
    value.as_float().unwrap_or_else(|| value.as_integer().unwrap() as f64)
}

/// Returns when the click in the first fifth of a second reaches half of its peak. A lossy format
/// spreads a faint echo ahead of a click, which a fixed threshold would take for the click itself.
fn click_seconds(samples: &[f64]) -> f64 {
    let samples = &samples[..seconds_to_frames(0.2)];
    let peak = samples.iter().fold(0.0, |peak: f64, sample| peak.max(sample.abs()));
    assert!(peak > 0.1, "there is no click");
    samples.iter().position(|sample| sample.abs() > peak / 2.0).unwrap() as f64 / SAMPLE_RATE
}

#[test]
fn in_each_format_the_clicks_fall_on_the_levels_beats_through_a_change_of_tempo() {
    let sandbox = Sandbox::new();
    for name in CLICK_SAMPLES {
        sandbox.copy_sample(&format!("music/{name}"), name);
        sandbox.run(&format!("new {name}.toml --song {name}")).assert_status(0);
        let level = read_level(&sandbox, &format!("{name}.toml"));
        let [change] = &level["tempo_change"].as_array().unwrap()[..] else { panic!("{name}") };
        let [bpm, change_beat, later_bpm] =
            [&level["bpm"], &change["beat"], &change["bpm"]].map(number);
        assert!((bpm - 120.0).abs() < 0.12 && (later_bpm - 150.0).abs() < 0.15, "{name}");

        let samples = render_mono(&sandbox, &format!("{name}.toml --no-effects --seconds 18"));
        for beat in (-15..20).map(|beats_after| change_beat + f64::from(beats_after)) {
            let seconds =
                60.0 * (beat.min(change_beat) / bpm + (beat - change_beat).max(0.0) / later_bpm);
            let error = click_seconds(&samples[seconds_to_frames(seconds - 0.1)..]) - 0.1;
            assert!(error.abs() < 0.005, "in {name}, the click of beat {beat} is {error} s late");
        }
    }
}

#[test]
fn the_tempo_and_the_beat_of_each_built_in_track_are_found_at_an_odd_tempo() {
    let sandbox = Sandbox::new();
    for (track, bpm, delay_beats) in [
        ("title", 96.3, 0.4),
        ("tutorial", 103.7, 5.1),
        ("first-light", 117.77, 2.6),
        ("afterburn", 139.1, 1.3),
        ("gridlock", 108.45, 3.9),
        ("hive-mind", 129.9, 0.8),
        ("thunderhead", 101.23, 2.2),
        ("eclipse", 143.6, 4.5),
        ("endless", 123.45, 1.7),
    ] {
        let text = format!(
            "name = 'x'\nlength = 99\nmusic = '{track}'\nbpm = {bpm}\nmusic_offset = -{delay_beats}"
        );
        sandbox.write("source.toml", text);
        sandbox.run("music source.toml --no-effects --seconds 30 --out song.wav").assert_status(0);
        sandbox.run(&format!("new {track}.toml --song song.wav")).assert_status(0);

        let level = read_level(&sandbox, &format!("{track}.toml"));
        let [found_bpm, offset] = [&level["bpm"], &level["music_offset"]].map(number);
        assert!(
            (found_bpm / bpm - 1.0).abs() < 0.001 && !level.contains_key("tempo_change"),
            "{track}: {found_bpm}"
        );
        assert!((offset - delay_beats).abs() * 60.0 / bpm < 0.035, "{track}: {offset}");
    }
}

#[test]
fn new_copies_a_song_that_is_elsewhere_and_never_over_another() {
    let sandbox = Sandbox::new();
    sandbox.copy_sample("music/clicks.mp3", "music/My: \"song\".mp3");
    sandbox.copy_sample("music/clicks.mp3", "music/tune.mp3");
    sandbox.copy_sample("music/clicks.mp3", "pack/inner/own.mp3");
    sandbox.write("pack/tune.mp3", "another song");
    for (level, song, music) in [
        ("a", "music/tune.mp3", "tune-2.mp3"),
        ("b", "music/tune.mp3", "tune-2.mp3"),
        ("c", "pack/inner/own.mp3", "inner/own.mp3"),
        ("d", "music/My: \"song\".mp3", "My---song-.mp3"),
    ] {
        sandbox.run(&format!("new pack/{level}.toml --song '{song}'")).assert_status(0);
        let written = read_level(&sandbox, &format!("pack/{level}.toml"));
        assert_eq!(
            (written["music"].as_str(), written["name"].as_str()),
            (Some(music), Some("Clicks für Two"))
        );
    }
    assert_eq!(sandbox.read("pack/tune.mp3"), "another song");
    let checked = sandbox.run("check --solve pack/a.toml pack/c.toml pack/d.toml").assert_status(0);
    assert!(!checked.stderr.contains("warning"), "{}", checked.stderr);
    sandbox
        .run("new pack/a.toml --song music/tune.mp3")
        .assert_status(2)
        .assert_prints("already exists");

    sandbox.run("map pack/a.toml --out a.svg").assert_status(0);
    let map = sandbox.read("a.svg");
    assert!(map.contains("class=\"song\"") && map.contains("tempo (150"), "{map}");
    sandbox.run("sim pack/a.toml --record a.replay").assert_status(0);
    sandbox.run("replay a.replay --verify").assert_status(0);
}

#[test]
fn a_file_that_cannot_be_flown_gets_a_reason_and_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    sandbox.copy_sample("music/clicks.opus", "a.opus").copy_sample("music/pips.ogg", "short.ogg");
    sandbox.write("text.mp3", "no song").write("notes.txt", "no song");
    for (song, status, message) in [
        ("a.opus", 1, "a.opus is coded as Opus"),
        ("short.ogg", 1, "too short"),
        ("text.mp3", 1, "is not an MP3"),
        ("notes.txt", 2, "is not an MP3"),
        ("missing.mp3", 2, "No such file"),
    ] {
        sandbox
            .run(&format!("new out/a.toml --song {song}"))
            .assert_status(status)
            .assert_prints(message);
    }
    assert!(!sandbox.path("out").exists());
    sandbox.run("play a.opus").assert_status(1).assert_prints("Opus");
    sandbox.run("sim short.ogg").assert_status(2).assert_prints("is a song, not a level");
}

#[test]
fn play_flies_a_song_and_writes_no_level() {
    let sandbox = Sandbox::new();
    sandbox.copy_sample("music/clicks.m4a", "song.m4a");
    let display = VirtualDisplay::start();
    let mut window = display.open_window(&sandbox, "play song.m4a --quality low --size 320x180");
    window.wait_for_screen("Flying Clicks für Two");
    assert_eq!(
        sandbox.path("").read_dir().unwrap().count(),
        2,
        "only the song and the home folder"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_dropped_song_is_flown_and_then_listed_with_its_score() {
    let sandbox = Sandbox::new();
    sandbox
        .copy_sample("music/clicks.mp3", "Mes chansons/été 100%.mp3")
        .write("bad.mp3", "no song");
    let display = VirtualDisplay::start();
    let arguments = "--quality low --size 320x180 --difficulty easy";
    let mut window = display.open_window(&sandbox, arguments);
    window.drop_file(&sandbox.path("bad.mp3"));
    window.wait_for_stderr("bad.mp3 is not an MP3");

    window.drop_file(&sandbox.path("Mes chansons/été 100%.mp3"));
    window.wait_for_screen("Flying Clicks für Two");
    window.wait_until("a score", |_| sandbox.read("home/progress.toml").contains("points"));
    drop(window);

    let progress = read_level(&sandbox, "home/progress.toml");
    let (_, level) = progress["level"].as_table().unwrap().iter().next().unwrap();
    let mut window = display.open_window(&sandbox, arguments);
    window.choose_rows(&["Songs"]);
    let row = window.screen_summary().replace(',', "");
    assert_eq!(row, format!("SONGS: CLICKS FÜR TWO {}", level["score"][0]["points"]));
    window.choose_rows(&["Clicks für Two", "Fly"]);
    window.wait_for_screen("Flying Clicks für Two");
}

#[test]
fn the_audio_offset_is_saved_and_its_calibration_counts_taps() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    let mut window = display.open_window(&sandbox, "--quality low --size 320x180");
    window.choose_rows(&["Options", "Sound"]);
    window.select_row("Audio offset");
    window.press_keys("Left Left");
    assert_eq!(window.screen_summary(), "SOUND: AUDIO OFFSET -10 MS");
    assert!(sandbox.read("home/settings.toml").contains("offset_ms = -10"));

    window.choose_rows(&["Calibrate"]);
    window.wait_for_screen("Tap along: 0 of 12");
    window.press_keys("Return");
    assert_eq!(window.screen_summary(), "Tap along: 1 of 12");
    window.press_keys("Escape");
    assert_eq!(window.screen_summary(), "SOUND: CALIBRATE");
}

#[test]
fn a_look_that_follows_the_kick_shows_on_the_kick_and_not_between() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    let level = "name = 'x'\nlength = 200\nmusic = 'first-light'\nmusic_offset = 96\n";
    sandbox.write("plain.toml", level);
    sandbox.write("follows.toml", format!("{level}follow.kick.grid.line_thickness = 0.5"));
    let picture = |level: &str, beat: f64| {
        let arguments =
            format!("shot {level}.toml --beat {beat} --size 160x90 --no-hud --out a.png");
        display.run(&sandbox, &arguments).assert_status(0);
        image::open(sandbox.path("a.png")).unwrap().into_luma8()
    };
    let brightness =
        |picture: image::GrayImage| picture.iter().map(|it| u64::from(*it)).sum::<u64>();
    assert!(brightness(picture("follows", 4.05)) > brightness(picture("plain", 4.05)) * 11 / 10);
    assert!(picture("follows", 4.9) == picture("plain", 4.9));
}
