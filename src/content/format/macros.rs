//! The macros that declare a file's tables and enums, with the derives that the reader needs.

/// Declares the struct for a TOML table.
///
/// Each field is written as `key: Type = default`, and becomes public. Without `= default`, the
/// type's own default is used. A key is made required with
/// `#[schemars(extend("required" = ["key"]))]` on the struct. It still has a default, so that
/// reading can go on after the missing key is reported.
macro_rules! table {
    (
        $(#[$table_attribute:meta])*
        pub struct $name:ident {
            $($(#[$key_attribute:meta])* $key:ident: $key_type:ty $(= $default:expr)?,)*
        }
    ) => {
        #[derive(Clone, Debug, PartialEq)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        $(#[$table_attribute])*
        pub struct $name {
            $($(#[$key_attribute])* pub $key: $key_type,)*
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

/// Declares an enum whose variants a file writes as lower-case strings. The first variant is the
/// default.
macro_rules! choice {
    (
        $(#[$enum_attribute:meta])*
        pub enum $name:ident { $(#[$first_attribute:meta])* $first:ident, $($rest:tt)* }
    ) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "lowercase")]
        $(#[$enum_attribute])*
        pub enum $name { $(#[$first_attribute])* #[default] $first, $($rest)* }
    };
}

pub(crate) use {choice, table};
