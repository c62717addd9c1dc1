//! Tests of reading and decoding songs. The `clicks` samples are one click track, which starts at
//! 0.5 s and lasts until 16.5 s, as ffmpeg writes it in each format.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::content::music::test_songs::wav_bytes;
use crate::testing::seeded_config;

/// Each of these states how much silence its encoder has added, or has none.
const EXACT_SAMPLES: [&str; 8] = [
    "clicks.mp3",
    "clicks.ogg",
    "clicks.m4a",
    "clicks-itunes.m4a",
    "clicks-alac.m4a",
    "clicks.flac",
    "clicks.aiff",
    "clicks-piped.wav",
];

fn sample_bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/samples/music/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn read(bytes: Vec<u8>) -> Result<Recording, RecordingError> {
    Recording::read(Arc::new(SongInMemory::new(bytes)))
}

fn decode_in_order(recording: Recording) -> (RecordingDecoder, Vec<StereoFrame>) {
    let frame_count = recording.frame_count as i64;
    let mut decoder = RecordingDecoder::new(Arc::new(recording));
    let frames = (0..frame_count).map(|position| decoder.frame(position)).collect();
    (decoder, frames)
}

#[test]
fn no_encoder_shifts_the_first_click_or_changes_the_length() {
    for name in EXACT_SAMPLES {
        let recording = read(sample_bytes(name)).unwrap_or_else(|error| panic!("{name} {error}"));
        let (rate, seconds) = (f64::from(recording.sample_rate), recording.seconds());
        let (_, frames) = decode_in_order(recording);
        let first_click =
            frames.iter().position(|[left, _]| left.abs() > 0.15).unwrap() as f64 / rate;
        assert!((first_click - 0.5).abs() < 0.001, "{name} starts at {first_click}");
        assert!((seconds - 16.5).abs() < 0.05, "{name} lasts {seconds}");
    }
}

#[test]
fn each_format_decodes_the_same_after_a_seek() {
    for name in EXACT_SAMPLES.into_iter().chain(["clicks-headerless.mp3", "pips.ogg"]) {
        let (mut decoder, in_order) = decode_in_order(read(sample_bytes(name)).unwrap());
        // AAC fills some bands with fresh noise on each decoding.
        let tolerance = if name.ends_with("m4a") { 0.1 } else { 1e-6 };
        for twentieth in [7, 3, 18, 1, 0, 12, 11, 5] {
            let start = in_order.len() * twentieth / 20;
            for (position, expected) in in_order.iter().enumerate().skip(start).take(12_000) {
                let error = (decoder.frame(position as i64)[0] - expected[0]).abs();
                assert!(error <= tolerance, "{name} is out by {error} at frame {position}");
            }
        }
    }
}

#[test]
fn tags_are_read_beside_cover_art_and_do_not_change_the_fingerprint() {
    for name in ["clicks.mp3", "clicks.ogg", "clicks.m4a", "clicks.flac"] {
        let SongTags { title, artist } = read(sample_bytes(name)).unwrap().tags;
        assert_eq!(
            (title.unwrap(), artist.unwrap()),
            ("Clicks für Two".into(), "Phasewing".into())
        );
    }

    let untagged = sample_bytes("clicks-headerless.mp3");
    let mut old_tag = b"TAGOld".to_vec();
    old_tag.resize(128, 0);
    let tagged = read([untagged.clone(), old_tag].concat()).unwrap();
    assert_eq!(tagged.fingerprint, read(untagged).unwrap().fingerprint);
}

#[test]
fn an_mp3_that_states_no_length_or_too_short_a_one_plays_to_its_end() {
    assert!(read(sample_bytes("clicks-headerless.mp3")).unwrap().seconds() > 16.5);
    let joined = [sample_bytes("clicks.mp3"), sample_bytes("clicks-headerless.mp3")].concat();
    assert!(read(joined).unwrap().seconds() > 33.0);
}

#[test]
fn each_side_of_a_surround_song_stays_on_its_side() {
    // The channels are front left and right, centre, bass, and rear left and right.
    for (channel, expected) in [(0, [true, false]), (2, [true, true]), (5, [false, true])] {
        let mut frame = [0.0; 6];
        frame[channel] = 0.5;
        let (_, frames) = decode_in_order(read(wav_bytes(&frame.repeat(100), 6, 96_000)).unwrap());
        assert_eq!(frames[50].map(|sample| sample > 0.1), expected, "channel {channel}");
    }
}

#[test]
fn samples_that_are_not_numbers_or_are_huge_never_reach_the_mixer() {
    let (_, frames) = decode_in_order(read(wav_bytes(&[f32::NAN, 1e30, 0.25], 1, 8000)).unwrap());
    assert_eq!(frames, [[0.0; 2], [4.0; 2], [0.25; 2]]);
}

#[test]
fn a_song_that_is_cut_short_or_overwritten_is_refused() {
    for name in ["clicks.mp3", "clicks.ogg", "clicks.m4a", "clicks-alac.m4a", "clicks.flac"] {
        let whole = sample_bytes(name);
        let cut_short = whole[..whole.len() * 2 / 3].to_vec();
        let mut overwritten = whole.clone();
        let middle = &mut overwritten[whole.len() / 2..][..whole.len() / 10];
        middle.iter_mut().for_each(|byte| *byte = byte.wrapping_mul(167).wrapping_add(13));
        for bytes in [cut_short, overwritten] {
            let message = read(bytes).err().map(|error| error.to_string()).unwrap_or_default();
            assert!(message.starts_with("is damaged"), "{name}: {message:?}");
        }
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    assert_eq!(
        read(sample_bytes("clicks.opus")).unwrap_err(),
        RecordingError::UnsupportedCodec("Opus")
    );
    assert_eq!(read(b"not a song".to_vec()).unwrap_err(), RecordingError::NotASong);
    assert_eq!(read(wav_bytes(&[], 1, 8000)).unwrap_err(), RecordingError::Empty);
}

#[test]
fn a_song_that_states_too_great_a_length_is_refused_before_it_is_decoded() {
    let mut bytes = sample_bytes("clicks.flac");
    // These bytes of a FLAC file are the number of its frames.
    bytes[22..26].fill(0xff);
    let opened = RecordingReader::open(Arc::new(SongInMemory::new(bytes)));
    assert_eq!(opened.err(), Some(RecordingError::TooLong));
}

proptest! {
    #![proptest_config(seeded_config(96))]

    /// Half of the changes are to the first bytes, where most formats keep their headers.
    #[test]
    fn a_song_with_bytes_changed_is_refused_or_plays_within_range(
        name in select(EXACT_SAMPLES.to_vec()),
        changes in prop::collection::vec((any::<Index>(), any::<bool>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = sample_bytes(name);
        for (index, is_in_header, byte) in changes {
            let position = index.index(if is_in_header { 100 } else { bytes.len() });
            bytes[position] = byte;
        }
        if let Ok(recording) = read(bytes) {
            let last = recording.frame_count as i64 - 1;
            let mut decoder = RecordingDecoder::new(Arc::new(recording));
            for position in [last, 0, last / 2] {
                prop_assert!(decoder.frame(position).iter().all(|sample| sample.abs() <= 8.0));
            }
        }
    }
}
