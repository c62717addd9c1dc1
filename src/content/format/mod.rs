//! The level format, as it is written. These types are the source of the JSON Schema, of the range
//! checks and of the reference in `docs/levels.md`, so their doc comments are written for designers.

mod boss;
mod kinds;
mod level;
mod motion;
mod style;
mod things;
mod values;

pub use boss::*;
pub use kinds::*;
pub use level::*;
pub use motion::*;
pub use style::*;
pub use things::*;
pub use values::*;

/// The newest version of the format.
pub const FORMAT_VERSION: u32 = 1;
pub const MAX_BEATS: f64 = 100_000.0;
pub const MAX_THINGS: u32 = 200_000;

/// Declares a table of the format: each key once, with its type and its default.
macro_rules! table {
    (
        $(#[$table_attribute:meta])*
        pub struct $name:ident {
            $($(#[$attribute:meta])* $key:ident: $kind:ty $(= $default:expr)?,)*
        }
    ) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        $(#[$table_attribute])*
        pub struct $name {
            $($(#[$attribute])* pub $key: $kind,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $crate::content::format::table!(@default $($default)?),)* }
            }
        }
    };
    (@default) => { Default::default() };
    (@default $default:expr) => { $default };
}

/// Declares a closed set of names. The first is the default.
macro_rules! choice {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident { $(#[$first_attribute:meta])* $first:ident, $($rest:tt)* }
    ) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "lowercase")]
        $(#[$attribute])*
        pub enum $name { $(#[$first_attribute])* #[default] $first, $($rest)* }
    };
}

pub(crate) use {choice, table};
