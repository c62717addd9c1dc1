//! The outer layer of a replay file: a header, followed by the body compressed with DEFLATE.
//!
//! The header is an eight-byte signature and four little-endian `u32`s: the format's version, the
//! body's size before and after compression, and the CRC-32 of the compressed body.
//!
//! An error here is a clause for the user, to follow "cannot play FILE:" or the like.

use super::format_v1::BodyV1;

pub const SIGNATURE: &[u8; 8] = b"PHASEWNG";
const FORMAT_VERSION: u32 = 1;
const HEADER_BYTES: usize = SIGNATURE.len() + 4 * size_of::<u32>();
/// The DEFLATE level, on miniz's scale from 0 (none) to 10 (smallest and slowest).
const COMPRESSION_LEVEL: u8 = 4;

/// The largest body that a replay may have, compressed or not: about ten hours of busy play.
pub const MAX_REPLAY_BYTES: usize = 256 << 20;
/// The most data files that a replay may carry.
const MAX_ASSET_FILES: usize = 1000;
/// The largest total size of those files, with their paths.
const MAX_ASSET_BYTES: usize = 16 << 20;

/// The error for a file that no version of the game could have written.
pub const DAMAGED: &str = "it is damaged";

/// Whether `bytes` start with a replay's signature.
pub fn is_replay(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

/// Returns the bytes of the replay file for `body`, unless that would be over a size limit.
pub fn encode_file(body: &BodyV1) -> Result<Vec<u8>, String> {
    if !assets_are_within_limits(body) {
        return Err("a replay holds at most 1,000 data files, of 16 MiB together".to_owned());
    }
    let uncompressed = postcard::to_stdvec(body).map_err(|error| error.to_string())?;
    if uncompressed.len() > MAX_REPLAY_BYTES {
        return Err("the run is too long for a replay, whose limit is 256 MiB".to_owned());
    }
    Ok(wrap_body(&uncompressed))
}

/// Compresses a serialised body, and puts a valid header in front of it.
pub fn wrap_body(uncompressed: &[u8]) -> Vec<u8> {
    let compressed = miniz_oxide::deflate::compress_to_vec(uncompressed, COMPRESSION_LEVEL);
    let header_fields = [
        FORMAT_VERSION,
        uncompressed.len() as u32,
        compressed.len() as u32,
        crc32fast::hash(&compressed),
    ];
    [&SIGNATURE[..], header_fields.map(u32::to_le_bytes).as_flattened(), &compressed].concat()
}

/// Reads the body of a replay file. It does not check that the body's parts fit together.
pub fn decode_file(file: &[u8]) -> Result<BodyV1, String> {
    let uncompressed = unwrap_body(file)?;

    // The body starts with the number of data files. That is checked on its own first, because
    // millions of empty files would take 24 times their encoded size in memory.
    let asset_count: usize = postcard::from_bytes(&uncompressed).map_err(|_| DAMAGED)?;
    if asset_count > MAX_ASSET_FILES {
        return Err(DAMAGED.to_owned());
    }

    let body = postcard::from_bytes(&uncompressed).map_err(|_| DAMAGED)?;
    if !assets_are_within_limits(&body) {
        return Err(DAMAGED.to_owned());
    }
    Ok(body)
}

/// Checks a file's header, and returns its decompressed body. It is the reverse of [`wrap_body`].
fn unwrap_body(file: &[u8]) -> Result<Vec<u8>, String> {
    let ends_within_signature = !file.is_empty() && SIGNATURE.starts_with(file);
    if !is_replay(file) && !ends_within_signature {
        return Err("it is not a Phasewing replay".to_owned());
    }

    let (header, compressed) = file.split_at_checked(HEADER_BYTES).ok_or("it is cut short")?;
    let (header_fields, _) = header[SIGNATURE.len()..].as_chunks();
    let version = u32::from_le_bytes(header_fields[0]);
    let uncompressed_size = u32::from_le_bytes(header_fields[1]) as usize;
    let compressed_size = u32::from_le_bytes(header_fields[2]) as usize;
    let crc = u32::from_le_bytes(header_fields[3]);

    if version != FORMAT_VERSION {
        return Err(format!(
            "it is in format {version}, and this game reads up to {FORMAT_VERSION}: \
             it is from a newer version, or damaged"
        ));
    }
    if uncompressed_size.max(compressed_size) > MAX_REPLAY_BYTES {
        return Err("it claims to be larger than the limit of 256 MiB".to_owned());
    }
    if compressed.len() < compressed_size {
        let full_size = HEADER_BYTES + compressed_size;
        return Err(format!("it is cut short: {} of {full_size} bytes are there", file.len()));
    }
    if compressed.len() > compressed_size || crc32fast::hash(compressed) != crc {
        return Err(format!("{DAMAGED}: its bytes do not match their checksum"));
    }

    match miniz_oxide::inflate::decompress_to_vec_with_limit(compressed, uncompressed_size) {
        Ok(uncompressed) if uncompressed.len() == uncompressed_size => Ok(uncompressed),
        _ => Err(DAMAGED.to_owned()),
    }
}

fn assets_are_within_limits(body: &BodyV1) -> bool {
    let total_bytes: usize = body.assets.iter().map(|(path, bytes)| path.len() + bytes.len()).sum();
    body.assets.len() <= MAX_ASSET_FILES && total_bytes <= MAX_ASSET_BYTES
}
