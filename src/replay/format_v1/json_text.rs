//! A `#[serde(with)]` adapter that stores a field as a string of JSON.
//!
//! JSON names its fields and postcard does not, so a type that is stored this way can gain fields.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// Longer text is refused without being parsed.
const MAX_JSON_BYTES: usize = 1 << 20;

pub fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    let text = serde_json::to_string(value).map_err(ser::Error::custom)?;
    serializer.serialize_str(&text)
}

pub fn deserialize<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let text = <&str>::deserialize(deserializer)?;
    if text.len() > MAX_JSON_BYTES {
        return Err(de::Error::custom("too long"));
    }
    serde_json::from_str(text).map_err(de::Error::custom)
}
