//! Tests of levels that bring their own recording or score.

use std::f32::consts::TAU;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::*;

/// A recording of two seconds, with a short beep every half second.
const BEEPS_OGG: &[u8] = include_bytes!("../../samples/music/pips.ogg");
const SAMPLE_SCORE: &str = include_str!("../../samples/music/format-1.toml");

/// Writes `pack/level.toml`, with its `music` key on line 3 and `extra_keys` from line 4.
fn write_level(sandbox: &Sandbox, music: &str, extra_keys: &str) {
    let text = format!("name = 'Mine'\nlength = 16\nmusic = '{music}'\n{extra_keys}");
    sandbox.write("pack/level.toml", text);
}

/// Writes a mono WAV file of a 100 Hz tone that lasts just under two seconds. It starts and ends at
/// the top of a wave, so it would click if it were looped without a fade.
fn write_tone(sandbox: &Sandbox, path: &str, sample_format: SampleFormat, bits_per_sample: u16) {
    const FRAMES_PER_CYCLE: u32 = 480;
    const CYCLES: u32 = 198;

    // Writing an empty file first creates its folder.
    sandbox.write(path, "");
    let spec = WavSpec { channels: 1, sample_rate: 48_000, bits_per_sample, sample_format };
    let mut wav = WavWriter::create(sandbox.path(path), spec).unwrap();
    let integer_scale = f32::from(bits_per_sample - 1).exp2();
    for frame in 0..CYCLES * FRAMES_PER_CYCLE {
        let sample = 0.5 * (frame as f32 / FRAMES_PER_CYCLE as f32 * TAU).cos();
        match sample_format {
            SampleFormat::Float => wav.write_sample(sample).unwrap(),
            SampleFormat::Int => wav.write_sample((sample * integer_scale) as i32).unwrap(),
        }
    }
}

#[test]
fn an_ogg_file_keeps_the_beat_with_an_offset_after_a_seek_and_when_it_loops() {
    let sandbox = Sandbox::new();
    sandbox.write("pack/Songs/Pips.OGG", BEEPS_OGG);
    for (extra_keys, start_beat, first_beep_seconds) in [
        ("", 0.0, 0.0),
        ("music_offset = 0.5", 0.0, 0.25),
        ("music_offset = -2", 0.0, 1.0),
        ("music_offset_seconds = 0.2", 0.0, 0.3),
        ("", 6.6, 0.2),
    ] {
        write_level(&sandbox, r"Songs\Pips.OGG", extra_keys);
        let arguments = format!("pack/level.toml --from {start_beat} --seconds 4");
        let samples = render_mono(&sandbox, &arguments);
        let onset = onset_seconds(&samples);
        assert!((onset - first_beep_seconds).abs() < 0.005, "{extra_keys} {start_beat}: {onset}");

        // The file has looped by 2.4 s after the first beep, and the next beep is due 0.1 s later.
        let onset = onset_seconds(&samples[seconds_to_frames(first_beep_seconds + 2.4)..]);
        assert!((onset - 0.1).abs() < 0.005, "{extra_keys} {start_beat}: {onset}");
    }
}

#[test]
fn every_uncompressed_wav_format_plays_at_the_same_level_and_loops_without_a_click() {
    const EXPECTED_DECIBELS: f64 = -9.1;

    let sandbox = Sandbox::new();
    write_level(&sandbox, "tone.wav", "music_key = 'G'");
    for (format, bits) in [
        (SampleFormat::Int, 8),
        (SampleFormat::Int, 16),
        (SampleFormat::Int, 24),
        (SampleFormat::Float, 32),
    ] {
        write_tone(&sandbox, "pack/tone.wav", format, bits);
        let samples = render_mono(&sandbox, "pack/level.toml --seconds 3");
        let decibels = rms_decibels(&samples);
        assert!((decibels - EXPECTED_DECIBELS).abs() < 0.3, "{bits} bits: {decibels} dB");
        let is_smooth = samples.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.03);
        assert!(is_smooth, "{bits} bits");
    }
    sandbox
        .run("music pack/level.toml --out pack/tone.wav")
        .assert_status(2)
        .assert_prints("is the file being read");
}

/// Fills the sandbox with files that cannot be used as the music of a level in `pack`.
fn write_unplayable_files(sandbox: &Sandbox) {
    sandbox.write("outside.ogg", BEEPS_OGG);
    sandbox.copy_sample("music/clicks.opus", "pack/song.opus");
    sandbox.write("pack/Twin.ogg", BEEPS_OGG).write("pack/TWIN.ogg", BEEPS_OGG);
    sandbox.write("pack/text.ogg", "not a song");
    sandbox.write("pack/folder.ogg/file", "");
    std::os::unix::fs::symlink("../outside.ogg", sandbox.path("pack/link.ogg")).unwrap();
    std::fs::File::create(sandbox.path("pack/huge.wav")).unwrap().set_len(1 << 31).unwrap();

    write_tone(sandbox, "pack/tone.wav", SampleFormat::Int, 16);
    let wav = std::fs::read(sandbox.path("pack/tone.wav")).unwrap();
    sandbox.write("pack/short.wav", &wav[..9000]);

    let near_the_end = BEEPS_OGG.len() - 100;
    sandbox.write("pack/short.ogg", &BEEPS_OGG[..near_the_end]);
    let mut corrupted = BEEPS_OGG.to_vec();
    corrupted[near_the_end] ^= 1;
    sandbox.write("pack/corrupted.ogg", corrupted);
}

#[test]
fn check_points_at_the_line_that_names_unplayable_music() {
    let sandbox = Sandbox::new();
    write_unplayable_files(&sandbox);
    let absolute_path = sandbox.path("outside.ogg").display().to_string();
    for (music, message) in [
        ("eclispe", "did you mean `eclipse`"),
        ("missing.ogg", "No such file"),
        ("song.wma", "`.wma` file cannot be played"),
        ("song.opus", "is coded as Opus"),
        ("twin.ogg", "could be `TWIN.ogg` or `Twin.ogg`"),
        ("../outside.ogg", "inside the level's folder"),
        (r"..\outside.ogg", "inside the level's folder"),
        (&absolute_path, "inside the level's folder"),
        ("link.ogg", "leads out of the level's folder"),
        ("folder.ogg", "is not a file"),
        ("text.ogg", "is not an MP3, FLAC, M4A, Ogg Vorbis, WAV or AIFF file"),
        ("short.wav", "cut short"),
        ("short.ogg", "cut short"),
        ("corrupted.ogg", "damaged"),
        ("huge.wav", "limit of 1 GiB"),
    ] {
        write_level(&sandbox, music, "");
        sandbox
            .run("check pack/level.toml")
            .assert_status(1)
            .assert_prints("level.toml:3:9")
            .assert_prints(message);
    }

    // A score has a key of its own, so giving it another is an error too.
    write_level(&sandbox, "title", "music_key = 'C'");
    sandbox.run("check pack/level.toml").assert_status(1).assert_prints("level.toml:4:13");
}

#[test]
fn a_mistake_in_a_score_is_reported_in_the_score_file() {
    let sandbox = Sandbox::new();
    write_level(&sandbox, "tune.toml", "");
    sandbox.write("pack/tune.toml", SAMPLE_SCORE);
    sandbox.run("check pack/level.toml").assert_status(0);

    let broken_score = SAMPLE_SCORE.replace("Amaj7", "Hmaj7");
    sandbox.write("pack/tune.toml", &broken_score);
    sandbox.run("check pack/level.toml").assert_status(1).assert_prints("tune.toml:19:17");

    sandbox.write("mod/assets/music/new.toml", &broken_score);
    sandbox.run("check tutorial --assets mod").assert_status(1).assert_prints("new.toml:19:17");
}

#[test]
fn a_replay_needs_no_music_file() {
    let sandbox = Sandbox::new();
    write_level(&sandbox, "pips.ogg", "");
    sandbox.write("pack/pips.ogg", BEEPS_OGG);
    sandbox.run("sim pack/level.toml --record run.replay").assert_status(0);

    std::fs::remove_dir_all(sandbox.path("pack")).unwrap();
    sandbox.run("replay run.replay --verify").assert_status(0);
}

#[test]
fn a_song_is_found_whatever_the_letter_case_of_its_path() {
    let sandbox = Sandbox::new();
    sandbox.write("pack/Songs/Tune.ogg", BEEPS_OGG);
    write_level(&sandbox, "songs/tune.OGG", "");
    assert!(onset_seconds(&render_mono(&sandbox, "pack/level.toml --seconds 1")) < 0.005);
}

#[test]
fn a_song_that_is_too_large_to_hold_is_played_from_the_disk() {
    let sandbox = Sandbox::new();
    // So many channels at so high a rate reach the size in a few seconds of sound.
    let spec = WavSpec {
        channels: 8,
        sample_rate: 384_000,
        bits_per_sample: 32,
        sample_format: SampleFormat::Float,
    };
    write_level(&sandbox, "big.wav", "");
    let mut wav = WavWriter::create(sandbox.path("pack/big.wav"), spec).unwrap();
    for sample in 0..8 * 384_000 * 9 / 2 {
        wav.write_sample(if sample >= 8 * 384_000 * 4 { 0.3_f32 } else { 0.0 }).unwrap();
    }
    wav.finalize().unwrap();
    assert!(sandbox.path("pack/big.wav").metadata().unwrap().len() > 48 << 20);
    let onset = onset_seconds(&render_mono(&sandbox, "pack/level.toml --from 7 --seconds 1"));
    assert!((onset - 0.5).abs() < 0.005, "{onset}");
}
