//! Reads the plan of an endless track, which says how its patterns are put together.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::content::format::{NameRef, PickupKind, Team, WholeNumber, table};
use crate::content::reader::{self, DiagnosticReport, NO_LOOK, SourceFile};

table! {
    /// The plan file, which says how the patterns are put together.
    #[schemars(extend("required" = ["beats", "place", "step"]))]
    pub struct EndlessPlan {
        /// How many zones the level has.
        #[schemars(range(min = 1, max = 1000))]
        zones: WholeNumber = WholeNumber(1),
        /// The length of each zone, in beats.
        #[schemars(range(min = 32, max = 1024))]
        zone_beats: WholeNumber = WholeNumber(96),
        /// The length of each piece, keyed by the name of its pattern.
        beats: BTreeMap<String, PieceLength>,
        /// The settings that a zone can be given.
        #[schemars(length(min = 1))]
        place: Vec<ZoneSetting>,
        /// The difficulty of each zone in turn. The last step also serves all later zones.
        #[schemars(length(min = 1))]
        step: Vec<DifficultyStep>,
        /// The pickups from which two or three are offered as gates at the end of each zone.
        upgrades: Vec<PickupKind>,
        /// The bosses, one of which ends every `boss_every` zones.
        boss: Vec<ZoneBoss>,
        #[schemars(range(min = 2, max = 1000))]
        boss_every: WholeNumber = WholeNumber(3),
        /// How much of a zone its boss takes, in beats.
        #[schemars(range(min = 16, max = 1024))]
        boss_beats: WholeNumber = WholeNumber(48),
    }
}

table! {
    /// A boss, which is an enemy whose kind has a `name`.
    #[schemars(extend("required" = ["kind", "attack", "spoils"]))]
    pub struct ZoneBoss {
        kind: NameRef,
        team: Team,
        /// The height of its centre.
        y: f64 = 5.0,
        /// A pattern that lasts for as long as the boss lives, such as its escorts and its walls.
        attack: NameRef,
        /// A pattern that takes over once it is destroyed, so that a quick kill pays.
        spoils: NameRef,
    }
}

/// The number of beats from the start of a piece to the last thing in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PieceLength(#[schemars(range(min = 1, max = 1024))] WholeNumber);

table! {
    /// What a zone looks like.
    #[schemars(extend("required" = ["theme", "scenery"]))]
    pub struct ZoneSetting {
        theme: NameRef,
        /// The pattern that lines the zone with scenery.
        scenery: NameRef,
        /// The title that is shown as the zone begins.
        name: Option<String>,
        /// Patterns of bends, one of which shapes the zone's track.
        rides: Vec<NameRef>,
    }
}

table! {
    /// How hard a zone is, and what it holds.
    #[schemars(extend("required" = ["speed", "pieces"]))]
    pub struct DifficultyStep {
        /// The forward speed, in units a second.
        speed: f64,
        /// The number of empty beats after each piece.
        #[schemars(range(min = 0, max = 64))]
        rest: WholeNumber,
        /// The patterns that the zone is filled with.
        #[schemars(length(min = 1))]
        pieces: Vec<NameRef>,
        /// Patterns of enemies, one of which may be placed at the same beat as a piece.
        escorts: Vec<NameRef>,
        /// The probability that a piece gets an escort.
        #[schemars(range(min = 0, max = 1))]
        escort_chance: f64,
        /// A pattern to place on the zone's last beat, such as a pickup.
        reward: Option<NameRef>,
    }
}

impl EndlessPlan {
    pub fn read(source: &SourceFile) -> Result<Self, DiagnosticReport> {
        let schema = reader::schema_of::<Self>(&NO_LOOK);
        reader::read_file(source, &schema, |plan: Self, problems| {
            for piece in plan.step.iter().flat_map(|step| &step.pieces) {
                if !plan.beats.contains_key(piece.as_str()) {
                    let choices = plan.beats.keys().map(String::as_str);
                    problems.unknown_name(piece.span(), "piece", piece, choices);
                }
            }
            plan
        })
    }

    pub fn piece_beats(&self, piece: &str) -> u32 {
        let PieceLength(WholeNumber(beats)) = self.beats[piece];
        beats
    }
}
