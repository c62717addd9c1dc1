//! The small values that tables are made of.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Deref;

use glam::Vec3;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};

use super::choice;
use crate::content::reader::Span;

choice! {
    pub enum Team {
        Neutral,
        Ice,
        Ember,
    }
}

impl Team {
    /// The opposite team. Neutral has none, and stays neutral.
    pub fn opposite(self) -> Self {
        match self {
            Self::Ice => Self::Ember,
            Self::Ember => Self::Ice,
            Self::Neutral => Self::Neutral,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ice => "ice",
            Self::Ember => "ember",
            Self::Neutral => "neutral",
        }
    }
}

/// Gives a type a hand-written schema.
macro_rules! schema {
    ($name:ident $(<$inner:ident>)?, |$generator:pat_param| $schema:expr) => {
        impl$(<$inner: JsonSchema>)? JsonSchema for $name$(<$inner>)? {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

/// A value and where it was written.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Located<T> {
    pub value: T,
    #[serde(skip)]
    pub span: Span,
}

impl<T> Located<T> {
    /// A default, which has no place in the file.
    pub fn without_span(value: T) -> Self {
        Self { value, span: Span::default() }
    }

    pub fn has_span(&self) -> bool {
        self.span != Span::default()
    }
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let spanned = toml::Spanned::<T>::deserialize(input)?;
        Ok(Self { span: spanned.span().into(), value: spanned.into_inner() })
    }
}

schema!(Located<T>, |generator| generator.subschema_for::<T>());

/// The name of something defined elsewhere, in lower case. It is empty only where a missing or
/// mistyped one has already been reported.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Located<String>")]
pub struct NameRef(pub Located<String>);

impl NameRef {
    pub fn new(name: &str) -> Self {
        Self(Located::without_span(name.to_owned()))
    }
}

impl From<Located<String>> for NameRef {
    fn from(name: Located<String>) -> Self {
        Self(Located { value: name.value.to_lowercase(), span: name.span })
    }
}

impl Deref for NameRef {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0.value
    }
}

schema!(NameRef, |_| json_schema!({ "type": "string", "minLength": 1, "maxLength": 64 }));

/// A whole number, which may be typed as `8` or `8.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "f64")]
pub struct WholeNumber(pub u32);

impl From<f64> for WholeNumber {
    fn from(number: f64) -> Self {
        Self(number as u32)
    }
}

schema!(WholeNumber, |_| json_schema!({ "type": "integer" }));

/// Red, green and blue from 0 to 1, as the screen shows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "WrittenColor", into = "String")]
pub struct Color(pub Vec3);

#[derive(Deserialize)]
#[serde(untagged)]
enum WrittenColor {
    Hex(String),
    Channels([f32; 3]),
}

impl Color {
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?;
        if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return None;
        }
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Self(Vec3::from([red, green, blue].map(f32::from)) / 255.0))
    }

    pub fn to_rgb8(self) -> [u8; 3] {
        self.0.to_array().map(|channel| (channel * 255.0).round() as u8)
    }
}

impl From<WrittenColor> for Color {
    fn from(written: WrittenColor) -> Self {
        match written {
            WrittenColor::Hex(text) => Self::from_hex(&text).unwrap_or_default(),
            WrittenColor::Channels(channels) => Self(channels.into()),
        }
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        let [red, green, blue] = color.to_rgb8();
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

schema!(Color, |_| json_schema!({
    "type": ["string", "array"],
    "format": "color-hex",
    "pattern": "^#[0-9a-fA-F]{6}$",
    "items": { "type": "number", "minimum": 0, "maximum": 1 },
    "minItems": 3,
    "maxItems": 3,
}));

/// Values by effect and parameter, as in `[look.grid]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LookTable(pub BTreeMap<String, BTreeMap<String, Located<toml::Value>>>);

schema!(LookTable, |_| json_schema!({ "x-look": true }));
