//! How the built-in tracks measure, and that they keep time.

use ebur128::{EbuR128, Mode};

use super::*;
use crate::support::repository_root;

/// What two one-pole filters leave of the sound below `hertz`.
fn below(hertz: f64, samples: &[f64]) -> Vec<f64> {
    let (share, mut first, mut second) =
        (1.0 - libm::exp(-std::f64::consts::TAU * hertz / RATE), 0.0, 0.0);
    let filter = |sample: &f64| {
        first += (sample - first) * share;
        second += (first - second) * share;
        second
    };
    samples.iter().map(filter).collect()
}

#[track_caller]
fn assert_well_mixed(samples: &[i16]) {
    let mut meter = EbuR128::new(2, RATE as u32, Mode::I).unwrap();
    meter.add_frames_i16(samples).unwrap();
    let lufs = meter.loudness_global().unwrap();
    assert!((lufs + 16.0).abs() < 3.0, "{lufs} LUFS");
    let peak = samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
    assert!(20.0 * (f64::from(peak) / 32_768.0).log10() < -1.0, "a peak of {peak}");

    // The last two seconds are the fade. A NaN would silence all that follows it.
    let mut sound = mono(samples);
    sound.truncate(sound.len() - frames(2.0));
    let gap = sound.chunks_exact(frames(0.05)).position(|stretch| level(stretch) < -50.0);
    assert_eq!(gap, None, "a gap, in twentieths of a second");

    let (bass, all) = (below(150.0, &sound), level(&sound));
    let without = |low: &[f64], high: &[f64]| {
        Vec::from_iter(high.iter().zip(low).map(|(high, low)| high - low))
    };
    let mids = without(&below(400.0, &sound), &below(2000.0, &sound));
    let highs = without(&sound, &sound[1..]);
    assert!(level(&bass) > all - 9.0 && level(&mids) > all - 9.0 && level(&highs) > all - 20.0);
    let passages = Vec::from_iter(highs.chunks_exact(frames(4.0)).map(level));
    let [dullest, brightest] =
        [f64::min, f64::max].map(|pick| passages.iter().copied().reduce(pick).unwrap());
    assert!(brightest - dullest > 6.0, "the sections are alike: {passages:?}");
}

macro_rules! mixes {
    ($($name:ident: $arguments:expr,)*) => {$(
        #[test]
        fn $name() {
            let desk = Sandbox::new();
            desk.write("title.toml", "name = 'Title'\nbpm = 92\nlength = 96\nmusic = 'Title'");
            assert_well_mixed(&render(&desk, $arguments));
        }
    )*};
}

mixes! {
    the_title_is_well_mixed: "title.toml",
    the_tutorial_is_well_mixed: "tutorial",
    first_light_is_well_mixed: "first-light",
    afterburn_is_well_mixed: "afterburn",
    gridlock_is_well_mixed: "gridlock",
    hive_mind_is_well_mixed: "hive-mind",
    thunderhead_is_well_mixed: "thunderhead",
    eclipse_is_well_mixed: "eclipse",
    endless_is_well_mixed: "endless --seconds 90",
}

/// A kick alone, from its first sample.
fn kick(desk: &Sandbox) -> Vec<f64> {
    let score = "key = 'A'\nbody = ['a']\nsection.a = { chords = 'A', play = ['kick'] }\n\
                 drum.kick = { sound = 'kick', pattern.main = '.x' }";
    desk.write("kick.toml", score)
        .write("alone.toml", "name = 'Kick'\nlength = 8\nmusic = 'kick.toml'");
    let sound = mono(&render(desk, "alone.toml --seconds 2"));
    sound[frames(onset(&sound))..][..frames(0.05)].to_vec()
}

/// Finds the place in the mix that is most like a kick, within 100 ms of each of eight beats.
#[track_caller]
fn assert_on_the_beat(mix: &[f64], kick: &[f64], seconds_of: impl Fn(f64) -> f64, first_beat: u32) {
    for beat in first_beat..first_beat + 8 {
        let due = frames(seconds_of(beat.into()));
        let likeness = |start: usize| {
            kick.iter().zip(&mix[start..]).map(|(one, other)| one * other).sum::<f64>()
        };
        let places =
            (due - frames(0.1)..due + frames(0.1)).step_by(8).map(|start| (start, likeness(start)));
        let late =
            (places.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0 as f64 - due as f64) / RATE;
        assert!(late.abs() < 0.015, "the kick on beat {beat} is {late} s late");
    }
}

#[test]
fn the_kick_is_on_the_beat_after_three_minutes_and_after_a_seek() {
    let desk = Sandbox::new();
    let kick = kick(&desk);
    // The default track goes round once on the way, at a tempo whose beats fall between ticks.
    desk.write("long.toml", "name = 'Long'\nbpm = 131\nlength = 500");
    let seconds_of = |beat: f64| beat * 60.0 / 131.0;
    let whole = render(&desk, "long.toml --seconds 186");
    assert_well_mixed(&whole);
    assert_on_the_beat(&mono(&whole), &kick, seconds_of, 394);

    let first_tick = (seconds_of(200.3) * 60.0).ceil();
    let sought = mono(&render(&desk, "long.toml --from 200.3 --seconds 5"));
    assert_on_the_beat(&sought, &kick, |beat| seconds_of(beat) - first_tick / 60.0, 201);
}

#[test]
fn the_length_is_what_is_asked_for_or_a_clear_error() {
    let desk = Sandbox::new();
    desk.write("short.toml", "name = 'Short'\nlength = 2");
    assert_eq!(render(&desk, "short.toml --seconds 4.25").len(), 2 * frames(4.25));
    assert_eq!(render(&desk, "short.toml").len(), 2 * frames(3.0));
    for seconds in ["0", "nan", "1e9"] {
        desk.run(&format!("music short.toml --out mix.wav --seconds {seconds}"))
            .assert_status(2)
            .assert_prints("up to 1800");
    }
    desk.run("music short.toml --out mix.wav --from 3")
        .assert_status(2)
        .assert_prints("past the level's length");
    desk.run("music short.toml --out short.toml")
        .assert_status(2)
        .assert_prints("is the file being read");
}

#[test]
fn the_score_in_the_manual_plays() {
    let page = std::fs::read_to_string(repository_root().join("docs/music.md")).unwrap();
    let score = page
        .split("```")
        .find_map(|block| block.strip_prefix("toml").filter(|it| it.contains("[section.")));
    let desk = Sandbox::new();
    desk.write("tune.toml", score.unwrap())
        .write("level.toml", "name = 'Mine'\nlength = 64\nmusic = 'tune.toml'");
    assert!(level(&mono(&render(&desk, "level.toml --from 16 --seconds 2"))) > -25.0);
}
