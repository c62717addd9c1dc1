//! The types of the values in a table, where a plain Rust type is not enough.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Deref;

use glam::Vec3;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};

use crate::content::reader::Span;

/// The `format` keyword that marks a schema as a [`Color`]'s.
pub const COLOR_SCHEMA_FORMAT: &str = "color-hex";
/// The keyword that marks where the schema of a [`LookTable`] is to be substituted.
pub const LOOK_SCHEMA_PLACEHOLDER: &str = "x-look";

/// Implements [`JsonSchema`] for a type, with the schema that a closure-like expression gives.
macro_rules! impl_json_schema {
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

/// A value with its position in the file, so that a later check can point at it. It is written
/// just as a `T` is, and dereferences to the `T`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Located<T> {
    pub value: T,
    #[serde(skip)]
    pub span: Span,
}

impl<T> Located<T> {
    /// Wraps a default value, which does not appear in the file.
    pub fn without_span(value: T) -> Self {
        Self { value, span: Span::default() }
    }

    /// Returns whether the value was written in the file, and is not a default.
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
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spanned = toml::Spanned::<T>::deserialize(deserializer)?;
        Ok(Self { span: spanned.span().into(), value: spanned.into_inner() })
    }
}

impl_json_schema!(Located<T>, |generator| generator.subschema_for::<T>());

/// A reference by name to a definition elsewhere, such as a model or a pattern.
///
/// The name is held in lower case. It is empty only as the default for a missing or invalid name,
/// which validation has already reported.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Located<String>")]
pub struct NameRef(pub Located<String>);

impl NameRef {
    /// Creates a key's default value. `name` must already be in lower case.
    pub fn new(name: &str) -> Self {
        Self(Located::without_span(name.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0.value
    }

    pub fn span(&self) -> Span {
        self.0.span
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
        self.as_str()
    }
}

impl_json_schema!(NameRef, |_| json_schema!({ "type": "string", "minLength": 1, "maxLength": 64 }));

/// A whole number, which a file may write as `8` or as `8.0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "f64")]
pub struct WholeNumber(pub u32);

impl From<f64> for WholeNumber {
    fn from(number: f64) -> Self {
        Self(number as u32)
    }
}

impl_json_schema!(WholeNumber, |_| json_schema!({ "type": "integer" }));

/// A colour's red, green and blue, each from 0 to 1, as the screen shows them (not linear light).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "ColorSyntax", into = "String")]
pub struct Color(pub Vec3);

/// The two ways in which a file can write a colour: `"#rrggbb"` and `[r, g, b]`.
#[derive(Deserialize)]
#[serde(untagged)]
enum ColorSyntax {
    Hex(String),
    Channels([f32; 3]),
}

impl Color {
    /// Parses `#rrggbb`.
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

impl From<ColorSyntax> for Color {
    fn from(syntax: ColorSyntax) -> Self {
        match syntax {
            ColorSyntax::Hex(text) => Self::from_hex(&text).unwrap_or_default(),
            ColorSyntax::Channels(channels) => Self(channels.into()),
        }
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        let [red, green, blue] = color.to_rgb8();
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl_json_schema!(Color, |_| json_schema!({
    "type": ["string", "array"],
    "format": COLOR_SCHEMA_FORMAT,
    "pattern": "^#[0-9a-fA-F]{6}$",
    "items": { "type": "number", "minimum": 0, "maximum": 1 },
    "minItems": 3,
    "maxItems": 3,
}));

/// A `[look]` table as it is written: values keyed by effect and then by parameter, as in
/// `look.grid.grid_spacing = 4`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LookTable(pub BTreeMap<String, BTreeMap<String, Located<toml::Value>>>);

impl_json_schema!(LookTable, |_| json_schema!({ LOOK_SCHEMA_PLACEHOLDER: true }));
