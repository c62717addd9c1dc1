//! A level's own recording or score.

use hound::{SampleFormat, WavSpec, WavWriter};

use super::*;

/// Two seconds, with a pip every half second.
const PIPS: &[u8] = include_bytes!("../../samples/music/pips.ogg");
const SCORE: &str = include_str!("../../samples/music/format-1.toml");

/// `pack/level.toml`, with `music` on line 3.
fn name_music<'a>(desk: &'a Sandbox, music: &str, more: &str) -> &'a Sandbox {
    desk.write("pack/level.toml", format!("name = 'Mine'\nlength = 16\nmusic = '{music}'\n{more}"))
}

/// A mono hum at 48 kHz that starts and stops at the top of a wave, and lasts nearly two seconds.
fn write_hum(desk: &Sandbox, name: &str, sample_format: SampleFormat, bits_per_sample: u16) {
    desk.write(name, "");
    let spec = WavSpec { channels: 1, sample_rate: 48_000, bits_per_sample, sample_format };
    let mut file = WavWriter::create(desk.path(name), spec).unwrap();
    for index in 0..95_040 {
        let sample = 0.5 * (index as f32 / 480.0 * std::f32::consts::TAU).cos();
        match sample_format {
            SampleFormat::Float => file.write_sample(sample),
            SampleFormat::Int => {
                file.write_sample((sample * f32::from(bits_per_sample - 1).exp2()) as i32)
            }
        }
        .unwrap();
    }
}

#[test]
fn an_ogg_file_keeps_the_beat_with_an_offset_after_a_seek_and_round_its_loop() {
    let desk = Sandbox::new();
    desk.write("pack/Songs/Pips.OGG", PIPS);
    for (more, from, first_pip) in [
        ("", 0.0, 0.0),
        ("music_offset = 0.5", 0.0, 0.25),
        ("music_offset = -2", 0.0, 1.0),
        ("", 6.6, 0.2),
    ] {
        name_music(&desk, r"Songs\Pips.OGG", more);
        let sound = mono(&render(&desk, &format!("pack/level.toml --from {from} --seconds 4")));
        assert!((onset(&sound) - first_pip).abs() < 0.005, "{more} {from}: {}", onset(&sound));
        let later = onset(&sound[frames(first_pip + 2.4)..]);
        assert!((later - 0.1).abs() < 0.005, "{more} {from}: {later}");
    }
}

#[test]
fn every_plain_kind_of_wav_plays_alike_and_loops_without_a_click() {
    let desk = Sandbox::new();
    for (format, bits) in [
        (SampleFormat::Int, 8),
        (SampleFormat::Int, 16),
        (SampleFormat::Int, 24),
        (SampleFormat::Float, 32),
    ] {
        write_hum(name_music(&desk, "hum.wav", "music_key = 'G'"), "pack/hum.wav", format, bits);
        let sound = mono(&render(&desk, "pack/level.toml --seconds 3"));
        assert!((level(&sound) + 9.1).abs() < 0.3, "{bits} bits: {} dB", level(&sound));
        assert!(sound.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.03), "{bits} bits");
    }
    desk.run("music pack/level.toml --out pack/hum.wav")
        .assert_status(2)
        .assert_prints("is the file being read");
}

#[test]
fn check_names_the_line_of_music_that_cannot_be_played() {
    let desk = Sandbox::new();
    write_hum(&desk, "pack/hum.wav", SampleFormat::Int, 16);
    let (hum, mut scratched) = (std::fs::read(desk.path("pack/hum.wav")).unwrap(), PIPS.to_vec());
    scratched[PIPS.len() - 100] ^= 1;
    desk.write("outside.ogg", PIPS)
        .write("pack/text.ogg", "not a song")
        .write("pack/folder.ogg/file", "");
    desk.write("pack/short.wav", &hum[..9000]).write("pack/short.ogg", &PIPS[..PIPS.len() - 100]);
    desk.write("pack/scratched.ogg", scratched);
    std::fs::File::create(desk.path("pack/huge.wav")).unwrap().set_len(1 << 30).unwrap();
    std::os::unix::fs::symlink("../outside.ogg", desk.path("pack/link.ogg")).unwrap();
    let absolute = desk.path("outside.ogg").display().to_string();
    for (music, words) in [
        ("eclispe", "did you mean `eclipse`"),
        ("missing.ogg", "No such file"),
        ("song.mp3", "`.mp3` file cannot be played"),
        ("../outside.ogg", "inside the level's folder"),
        (r"..\outside.ogg", "inside the level's folder"),
        (&absolute, "inside the level's folder"),
        ("link.ogg", "leads out of the level's folder"),
        ("folder.ogg", "is not a file"),
        ("text.ogg", "neither Ogg Vorbis nor WAV"),
        ("short.wav", "cut short"),
        ("short.ogg", "cut short"),
        ("scratched.ogg", "damaged"),
        ("huge.wav", "limit of 48 MiB"),
    ] {
        name_music(&desk, music, "")
            .run("check pack/level.toml")
            .assert_status(1)
            .assert_prints("level.toml:3:9")
            .assert_prints(words);
    }
    name_music(&desk, "title", "music_key = 'C'")
        .run("check pack/level.toml")
        .assert_status(1)
        .assert_prints("level.toml:4:13");
}

#[test]
fn a_mistake_in_a_score_is_shown_in_that_score() {
    let (desk, broken) = (Sandbox::new(), SCORE.replace("Amaj7", "Hmaj7"));
    name_music(&desk, "tune.toml", "")
        .write("pack/tune.toml", SCORE)
        .run("check pack/level.toml")
        .assert_status(0);
    desk.write("pack/tune.toml", &broken)
        .run("check pack/level.toml")
        .assert_status(1)
        .assert_prints("tune.toml:19:17");
    desk.write("mod/assets/music/new.toml", &broken)
        .run("check tutorial --assets mod")
        .assert_status(1)
        .assert_prints("new.toml:19:17");
}

#[test]
fn a_replay_needs_no_music_file() {
    let desk = Sandbox::new();
    name_music(&desk, "pips.ogg", "")
        .write("pack/pips.ogg", PIPS)
        .run("sim pack/level.toml --record run.replay")
        .assert_status(0);
    std::fs::remove_dir_all(desk.path("pack")).unwrap();
    desk.run("replay run.replay --verify").assert_status(0);
}
