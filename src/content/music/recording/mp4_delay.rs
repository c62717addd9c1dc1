//! Finds how much silence an AAC encoder put before the song in an M4A file.
//!
//! It is 23 to 48 ms, which is enough to put every beat late. Symphonia trims the same silence from
//! MP3 and Vorbis, but for MP4 it reads neither of the two places that state it.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

/// A file with more boxes than this in one place is not searched any further.
const MAX_BOXES: usize = 1024;

/// Returns the delay in frames from the `iTunSMPB` tag that Apple's encoders write. The tag is a
/// row of hexadecimal numbers, of which this is the second.
pub fn from_itunes_tag(value: &str) -> Option<u64> {
    u64::from_str_radix(value.split_whitespace().nth(1)?, 16).ok()
}

/// Returns the time at which a track's edit list starts its sound, in the track's own units. This
/// is how ffmpeg states the delay.
pub fn from_edit_list(file: &mut (impl Read + Seek), track_id: u32) -> Option<u64> {
    let movie = find_box(file, 0..u64::MAX, b"moov")?;
    let mut rest = movie.clone();
    let track = (0..MAX_BOXES).find_map(|_| {
        let track = find_box(file, rest.clone(), b"trak")?;
        rest.start = track.end;
        (id_of_track(file, track.clone())? == track_id).then_some(track)
    })?;
    let edits = find_box(file, track, b"edts")?;
    find_box(file, edits, b"elst")?;

    let time_bytes = read_time_size(file)?;
    let entry_count = read_number(file, 4)?;
    // An entry whose time is -1 is an empty stretch, and the sound is in the next.
    let empty = u64::MAX >> (64 - 8 * time_bytes);
    (0..entry_count.min(2)).find_map(|_| {
        let _duration = read_number(file, time_bytes)?;
        let media_time = read_number(file, time_bytes)?;
        let _rate = read_number(file, 4)?;
        (media_time != empty).then_some(media_time)
    })
}

fn id_of_track(file: &mut (impl Read + Seek), track: Range<u64>) -> Option<u32> {
    find_box(file, track, b"tkhd")?;
    let time_bytes = read_time_size(file)?;
    let _created = read_number(file, time_bytes)?;
    let _modified = read_number(file, time_bytes)?;
    read_number(file, 4).map(|id| id as u32)
}

/// Reads a box's version and flags, and returns how many bytes each of its times takes.
fn read_time_size(file: &mut impl Read) -> Option<usize> {
    let version = read_number(file, 4)? >> 24;
    Some(if version == 1 { 8 } else { 4 })
}

/// Returns the byte range of the contents of the first box of this kind in `within`, and leaves the
/// file at their start.
fn find_box(
    file: &mut (impl Read + Seek),
    within: Range<u64>,
    kind: &[u8; 4],
) -> Option<Range<u64>> {
    let mut start = within.start;
    for _ in 0..MAX_BOXES {
        if start >= within.end {
            break;
        }
        file.seek(SeekFrom::Start(start)).ok()?;
        let size = read_number(file, 4)?;
        let found_kind = read_number(file, 4)?;
        let end = match size {
            0 => within.end,
            1 => start.checked_add(read_number(file, 8)?)?,
            _ => start.checked_add(size)?,
        };
        if found_kind == u64::from(u32::from_be_bytes(*kind)) {
            return Some(file.stream_position().ok()?..end);
        }
        start = end;
    }
    None
}

/// Reads a big-endian number of up to eight bytes.
fn read_number(file: &mut impl Read, byte_count: usize) -> Option<u64> {
    let mut bytes = [0; 8];
    file.read_exact(&mut bytes[8 - byte_count..]).ok()?;
    Some(u64::from_be_bytes(bytes))
}
