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

/// Declares the table of a thing on the track: the given keys, followed by the two that make it
/// depend on a flag.
macro_rules! thing_table {
    ($(#[$attribute:meta])* pub struct $name:ident { $($keys:tt)* }) => {
        $crate::content::format::table! {
            $(#[$attribute])*
            pub struct $name {
                $($keys)*
                /// A flag that has to be set for this to appear.
                when: Option<super::NameRef>,
                /// A flag that takes this away once it is set.
                unless: Option<super::NameRef>,
            }
        }

        impl super::ThingTable for $name {
            fn when(&self) -> Option<&super::NameRef> {
                self.when.as_ref()
            }

            fn unless(&self) -> Option<&super::NameRef> {
                self.unless.as_ref()
            }
        }
    };
}

/// Declares a table that has the given keys, followed by the lists of things that levels,
/// patterns and boss phases all hold. Sharing those lists with serde's `flatten` would lose the
/// spans that errors are reported at.
macro_rules! table_of_things {
    ($(#[$attribute:meta])* pub struct $name:ident { $($keys:tt)* }) => {
        $crate::content::format::table! {
            $(#[$attribute])*
            pub struct $name {
                $($keys)*
                /// Walls, pillars and gates.
                obstacle: Vec<Located<super::ObstacleTable>>,
                /// Enemy craft to shoot.
                enemy: Vec<Located<super::EnemyTable>>,
                /// Shields, volley charge, gems and guns to collect.
                pickup: Vec<Located<super::PickupTable>>,
                /// Gates from which the player can continue after losing.
                checkpoint: Vec<Located<super::CheckpointTable>>,
                /// Decorative models beside the track.
                scenery: Vec<Located<super::SceneryTable>>,
                /// Tunnels, cliffs and other land that follows the track.
                terrain: Vec<Located<super::TerrainTable>>,
                /// Changes of forward speed.
                speed_change: Vec<Located<super::SpeedChangeTable>>,
                /// Lines of text and changes of look.
                cue: Vec<Located<super::CueTable>>,
                /// Turns, climbs, dives and rolls of the track.
                bend: Vec<Located<super::BendTable>>,
                /// Moves of the camera.
                camera: Vec<Located<super::CameraTable>>,
                /// Copies of patterns to put on the track.
                place: Vec<Located<super::PlaceTable>>,
            }
        }

        impl $name {
            /// Returns the table's own things as a pattern, so that they can be expanded in the
            /// same way as a named pattern's. They are moved out of the table.
            pub fn take_things(&mut self) -> super::PatternTable {
                use std::mem::take;
                super::PatternTable {
                    obstacle: take(&mut self.obstacle),
                    enemy: take(&mut self.enemy),
                    pickup: take(&mut self.pickup),
                    checkpoint: take(&mut self.checkpoint),
                    scenery: take(&mut self.scenery),
                    terrain: take(&mut self.terrain),
                    speed_change: take(&mut self.speed_change),
                    cue: take(&mut self.cue),
                    bend: take(&mut self.bend),
                    camera: take(&mut self.camera),
                    place: take(&mut self.place),
                }
            }
        }
    };
}

pub(crate) use {choice, table};
pub(super) use {table_of_things, thing_table};
