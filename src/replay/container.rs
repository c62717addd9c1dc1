//! The bytes of a replay file: a signature, the format's version, the two sizes and a CRC-32 of the
//! body, each little-endian in four bytes, then the body, deflated.

use super::Contents;

const SIGNATURE: &[u8; 8] = b"PHASEWNG";
const FORMAT_VERSION: u32 = 1;
const HEADER: usize = 24;
/// The most that a replay holds, packed or not: about ten hours of busy play.
pub const MAX_REPLAY_BYTES: usize = 256 << 20;
/// The most data files that a replay holds, and their size together.
const MAX_FILES: usize = 1000;
const MAX_DATA_BYTES: usize = 16 << 20;
pub const DAMAGED: &str = "it is damaged";

pub fn is_replay(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn pack(contents: &Contents) -> Result<Vec<u8>, String> {
    if !has_room_for_data(contents) {
        return Err("a replay holds at most 1,000 data files, of 16 MiB together".to_owned());
    }
    let plain = postcard::to_stdvec(contents).map_err(|error| error.to_string())?;
    if plain.len() > MAX_REPLAY_BYTES {
        return Err("the run is too long for a replay, whose limit is 256 MiB".to_owned());
    }
    Ok(wrap_body(&plain))
}

fn has_room_for_data(contents: &Contents) -> bool {
    let bytes: usize = contents.assets.iter().map(|(path, bytes)| path.len() + bytes.len()).sum();
    contents.assets.len() <= MAX_FILES && bytes <= MAX_DATA_BYTES
}

pub fn wrap_body(plain: &[u8]) -> Vec<u8> {
    let body = miniz_oxide::deflate::compress_to_vec(plain, 4);
    let header = [FORMAT_VERSION, plain.len() as u32, body.len() as u32, crc32fast::hash(&body)];
    [&SIGNATURE[..], header.map(u32::to_le_bytes).as_flattened(), &body].concat()
}

pub fn unpack(bytes: &[u8]) -> Result<Contents, String> {
    if bytes.is_empty() || !(is_replay(bytes) || SIGNATURE.starts_with(bytes)) {
        return Err("it is not a Phasewing replay".to_owned());
    }
    let (header, body) = bytes.split_at_checked(HEADER).ok_or("it is cut short")?;
    let word = |index: usize| u32::from_le_bytes(header.as_chunks().0[2 + index]);
    let (version, plain_size, body_size) = (word(0), word(1) as usize, word(2) as usize);
    if version != FORMAT_VERSION {
        return Err(format!(
            "it is in format {version}, and this game reads up to {FORMAT_VERSION}: it is from a newer version, or damaged"
        ));
    }
    if plain_size.max(body_size) > MAX_REPLAY_BYTES {
        return Err("it claims to be larger than the limit of 256 MiB".to_owned());
    }
    if body.len() < body_size {
        return Err(format!(
            "it is cut short: {} of {} bytes are there",
            bytes.len(),
            HEADER + body_size
        ));
    }
    if body.len() > body_size || crc32fast::hash(body) != word(3) {
        return Err(format!("{DAMAGED}: its bytes do not match their checksum"));
    }
    let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(body, plain_size).ok();
    let plain = plain.filter(|plain| plain.len() == plain_size).ok_or(DAMAGED)?;
    // Counted before they are read: millions of empty files take 24 times their bytes in memory.
    let Ok(0..=MAX_FILES) = postcard::from_bytes(&plain) else { return Err(DAMAGED.to_owned()) };
    postcard::from_bytes(&plain).ok().filter(has_room_for_data).ok_or(DAMAGED.to_owned())
}

/// Stores a field as JSON text, in which fields have names.
pub mod as_json {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    const MAX_BYTES: usize = 1 << 20;

    pub fn serialize<S: Serializer>(value: &impl Serialize, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(&serde_json::to_string(value).map_err(ser::Error::custom)?)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
        input: D,
    ) -> Result<T, D::Error> {
        match <&str>::deserialize(input)? {
            text if text.len() > MAX_BYTES => Err(de::Error::custom("too long")),
            text => serde_json::from_str(text).map_err(de::Error::custom),
        }
    }
}
