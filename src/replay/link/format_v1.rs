//! Version 1 of the data in a link. People keep links, so none of these types may change.
//!
//! The data is URL-safe base 64 with no padding. Its bytes are the version, then the length and the
//! CRC-32 of the body as little-endian `u32`s, the body, and a zero. The body is a list of one or
//! two parts in the format of the postcard crate: the level, and any run. Each is itself in that
//! format, and is compressed apart with DEFLATE, because text and inputs have nothing in common.

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};
use serde::{Deserialize, Serialize};

use crate::content::TICKS_PER_SECOND;
use crate::content::own_files::MAX_OWN_FILES;
use crate::replay::format_v1::{InputV1, StoredFiles};

pub const DAMAGED: &str = "this link is damaged";
const VERSION: u8 = 1;
const HEADER_BYTES: usize = 1 + 2 * size_of::<u32>();
/// The largest that a part may be before it is compressed.
const MAX_PART_BYTES: usize = 1 << 20;
/// Opening a link flies its whole run, so that may last at most an hour.
const MAX_TICKS: usize = 3600 * TICKS_PER_SECOND as usize;
const BEST_COMPRESSION: u8 = 10;
/// This reads a link that was cut off at any character.
const BASE_64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    general_purpose::NO_PAD.with_decode_allow_trailing_bits(true),
);

#[derive(Serialize, Deserialize)]
pub enum LevelV1 {
    Text {
        text: String,
        files: StoredFiles,
    },
    /// The text of an endless track is far too long, and follows from its seed.
    Endless {
        seed: u64,
        is_classic: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub struct RunV1 {
    /// A replay's metadata as JSON, whose report has only the score and the checksum.
    pub metadata: String,
    tick_count: usize,
    /// The steering to the right, the steering upwards, and the buttons.
    columns: [ColumnV1; 3],
}

/// One byte of each tick's input, as the changes to it. It starts at 0.
#[derive(Default, Serialize, Deserialize)]
struct ColumnV1 {
    /// For each change, the number of ticks with none that come before it.
    gaps: Vec<usize>,
    /// What each change adds to the byte, wrapping round.
    changes: Vec<u8>,
}

impl ColumnV1 {
    fn new(bytes: impl Iterator<Item = u8>) -> Self {
        let mut column = Self::default();
        let (mut previous, mut gap) = (0, 0);
        for byte in bytes {
            if byte == previous {
                gap += 1;
                continue;
            }
            column.gaps.push(std::mem::take(&mut gap));
            column.changes.push(byte.wrapping_sub(previous));
            previous = byte;
        }
        column
    }

    fn bytes(&self, tick_count: usize) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut byte: u8 = 0;
        for (gap, change) in self.gaps.iter().zip(&self.changes) {
            let tick = bytes.len().checked_add(*gap).filter(|tick| *tick < tick_count)?;
            bytes.resize(tick, byte);
            byte = byte.wrapping_add(*change);
            bytes.push(byte);
        }
        bytes.resize(tick_count, byte);
        Some(bytes)
    }
}

impl RunV1 {
    /// Returns `None` if the run is too long.
    pub fn new(metadata: String, inputs: &[InputV1]) -> Option<Self> {
        let bytes_of = |input: &InputV1| {
            [input.steer_right.cast_unsigned(), input.steer_up.cast_unsigned(), input.buttons]
        };
        let columns =
            [0, 1, 2].map(|index| ColumnV1::new(inputs.iter().map(|it| bytes_of(it)[index])));
        (inputs.len() <= MAX_TICKS).then_some(Self { metadata, tick_count: inputs.len(), columns })
    }

    pub fn inputs(&self) -> Option<Vec<InputV1>> {
        let tick_count = Some(self.tick_count).filter(|count| *count <= MAX_TICKS)?;
        let [right, up, buttons] = self.columns.each_ref().map(|column| column.bytes(tick_count));
        let input = |((right, up), buttons): ((u8, u8), u8)| InputV1 {
            steer_right: right.cast_signed(),
            steer_up: up.cast_signed(),
            buttons,
        };
        Some(right?.into_iter().zip(up?).zip(buttons?).map(input).collect())
    }
}

/// Returns `None` if a part is too large for [`decode`] to accept.
pub fn encode(level: &LevelV1, run: Option<&RunV1>) -> Option<String> {
    let mut parts = vec![postcard::to_stdvec(level).ok()?];
    parts.extend(run.map(postcard::to_stdvec).transpose().ok()?);
    parts.iter().all(|part| part.len() <= MAX_PART_BYTES).then(|| wrap_parts(&parts))
}

pub fn decode(data: &str) -> Result<(LevelV1, Option<RunV1>), String> {
    let parts = unwrap_parts(data)?;
    let level = postcard::from_bytes(parts.first().ok_or(DAMAGED)?).map_err(|_| DAMAGED)?;
    if matches!(&level, LevelV1::Text { files, .. } if files.len() > MAX_OWN_FILES) {
        return Err(DAMAGED.to_owned());
    }
    let run = parts.get(1).map(|part| postcard::from_bytes(part)).transpose();
    Ok((level, run.map_err(|_| DAMAGED)?))
}

pub fn wrap_parts(parts: &[Vec<u8>]) -> String {
    let compress = |part: &Vec<u8>| miniz_oxide::deflate::compress_to_vec(part, BEST_COMPRESSION);
    let parts = Vec::from_iter(parts.iter().map(compress));
    let body = postcard::to_stdvec(&parts).expect("writing to memory cannot fail");
    let header = [body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
    // The zero makes the link end in a letter. Some programs drop a last `-` or `_`.
    BASE_64.encode([&[VERSION], header.as_flattened(), &body, &[0]].concat())
}

/// The reverse of [`wrap_parts`].
pub fn unwrap_parts(data: &str) -> Result<Vec<Vec<u8>>, String> {
    // One character by itself is less than a byte.
    let whole_bytes = &data[..data.len() - usize::from(data.len() % 4 == 1)];
    let bytes = BASE_64.decode(whole_bytes).map_err(|_| DAMAGED)?;
    let cut_off = |detail: String| {
        format!("this link is cut off{detail}; ask for all of it, or for a file instead")
    };
    let Some((&[version, a, b, c, d, crc @ ..], rest)) = bytes.split_first_chunk::<HEADER_BYTES>()
    else {
        return Err(cut_off(String::new()));
    };
    if version != VERSION {
        return Err(format!("{DAMAGED}, or is from a newer version of the game"));
    }
    let length = u32::from_le_bytes([a, b, c, d]) as usize;
    let Some(body) = rest.get(..length) else {
        return Err(cut_off(format!(": only {}% of it is here", 100 * rest.len() / length)));
    };
    if crc32fast::hash(body) != u32::from_le_bytes(crc) {
        return Err(format!("{DAMAGED}: some of it has been changed"));
    }
    let parts: Vec<&[u8]> = postcard::from_bytes(body).map_err(|_| DAMAGED)?;
    let inflate = |part| miniz_oxide::inflate::decompress_to_vec_with_limit(part, MAX_PART_BYTES);
    parts.into_iter().take(2).map(|part| inflate(part).map_err(|_| DAMAGED.to_owned())).collect()
}
