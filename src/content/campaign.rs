//! Reads `assets/campaign.toml`, which lists the built-in levels in the order they are played in,
//! the medals of each, and what medals unlock.

use serde::Deserialize;

use super::AssetLibrary;
use super::format::{FORMAT_VERSION, Located, NameRef, WholeNumber, table};
use super::reader::{self, DiagnosticReport, NO_LOOK, Problems};

table! {
    /// The campaign file as it is written.
    pub struct CampaignFile {
        /// The id of the level that follows the last stage.
        ending: Option<NameRef>,
        #[schemars(length(min = 2, max = 64))]
        stage: Vec<StageTable>,
        unlock: Vec<Located<UnlockTable>>,
    }
}

table! {
    /// One `[[stage]]` table of the campaign file.
    #[schemars(extend("required" = ["level"]))]
    pub struct StageTable {
        /// The id of a built-in level.
        level: NameRef,
        /// A short description for the menus.
        about: String,
        #[schemars(length(max = 3))]
        medal: Vec<Medal>,
    }
}

table! {
    /// A feat in one stage. It takes a clear of the whole stage that meets every key that is given.
    #[schemars(extend("required" = ["name", "about"]))]
    pub struct Medal {
        /// The name that is shown, and that the player's progress is saved under.
        name: String,
        /// A sentence that says what it needs.
        about: String,
        /// A flag that the run has to set.
        flag: Option<String>,
        /// The fewest links that the run may make.
        links: Option<WholeNumber>,
        /// The fewest perfect swaps that the run may make.
        perfect_swaps: Option<WholeNumber>,
        /// The most hits that the ship may take.
        most_hits: Option<WholeNumber>,
    }
}

table! {
    /// One `[[unlock]]` table, which has either a `ship` or a `colors`.
    #[schemars(extend("required" = ["medals"]))]
    pub struct UnlockTable {
        /// How many medals it takes.
        medals: WholeNumber,
        /// The name of a ship in the tuning.
        ship: Option<NameRef>,
        /// The name of a colour set in `assets/colors`.
        colors: Option<NameRef>,
    }
}

#[derive(Clone, Debug)]
pub struct Campaign {
    /// There are at least two, and the first is the tutorial.
    pub stages: Vec<CampaignStage>,
    /// The id of the level that follows the last stage, in which the credits roll.
    pub ending: Option<String>,
    pub unlocks: Vec<Unlock>,
}

impl Campaign {
    /// Returns where the level with this id comes among the stages. The tutorial's index is 0.
    pub fn stage_index(&self, id: &str) -> Option<usize> {
        self.stages.iter().position(|stage| stage.id == id)
    }

    /// Returns the medals of the level with this id. Only the campaign's stages have any.
    pub fn medals_of(&self, id: &str) -> &[Medal] {
        self.stage_index(id).map_or(&[], |index| &self.stages[index].medals)
    }

    /// Returns how many stages a whole run has, which leaves out the tutorial.
    pub fn run_length(&self) -> usize {
        self.stages.len() - 1
    }
}

/// What the menus need to list a stage without loading its level.
#[derive(Clone, Debug)]
pub struct CampaignStage {
    /// The id of the stage's level, such as `first-light`.
    pub id: String,
    /// The name that is shown to the player, taken from the level's file.
    pub name: String,
    /// A short description of the stage.
    pub about: String,
    pub medals: Vec<Medal>,
}

/// Something that the player can use once they have this many medals.
#[derive(Clone, Debug)]
pub struct Unlock {
    pub medal_count: usize,
    pub reward: Reward,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reward {
    /// The ship with this name.
    Ship(String),
    /// The colour set with this name.
    Colors(String),
}

impl Reward {
    pub fn name(&self) -> &str {
        let (Self::Ship(name) | Self::Colors(name)) = self;
        name
    }
}

pub fn load_campaign(library: &AssetLibrary) -> Result<Campaign, DiagnosticReport> {
    let schema = reader::schema_of::<CampaignFile>(&NO_LOOK);
    let source = library.files.source("assets/campaign.toml")?;
    reader::read_file(&source, &schema, |file: CampaignFile, problems| {
        let mut stages = Vec::new();
        for StageTable { level, about, medal } in file.stage {
            let id = check_level_id(&level, library, problems);
            // A broken level is still listed, under its id. It shows its errors when it is opened.
            let name = read_level_name(library, &id).unwrap_or_else(|| id.clone());
            stages.push(CampaignStage { id, name, about, medals: medal });
        }
        let ending = file.ending.map(|level| check_level_id(&level, library, problems));
        let unlocks = file.unlock.iter().filter_map(|it| read_unlock(it, library, problems));
        Campaign { stages, ending, unlocks: unlocks.collect() }
    })
}

fn check_level_id(level: &NameRef, library: &AssetLibrary, problems: &mut Problems) -> String {
    let (id, level_ids) = (level.to_string(), library.level_ids());
    if !level_ids.contains(&id) {
        problems.unknown_name(level.span(), "level", &id, level_ids.iter().map(String::as_str));
    }
    id
}

fn read_unlock(
    table: &Located<UnlockTable>,
    library: &AssetLibrary,
    problems: &mut Problems,
) -> Option<Unlock> {
    let reward = match (&table.ship, &table.colors) {
        (Some(name), None) => {
            // A user's tuning file may have no such ship, and then there is nothing to unlock.
            let mut ships = library.rules_of_format(FORMAT_VERSION).tuning.other_ship.iter();
            Reward::Ship(ships.find(|ship| ship.name.eq_ignore_ascii_case(name))?.name.clone())
        }
        (None, Some(name)) => {
            library.color_sets.resolve(name, "colour set", problems);
            Reward::Colors(name.to_string())
        }
        _ => {
            let help = "give it either a `ship` or a `colors`";
            problems.error(table.span, "an unlock has to have one reward", help);
            return None;
        }
    };
    Some(Unlock { medal_count: table.medals.0 as usize, reward })
}

/// Reads a built-in level's `name` key, without validating or expanding the rest of the level.
fn read_level_name(library: &AssetLibrary, id: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct NameOnly {
        name: String,
    }

    let source = library.level_source(id).ok()?;
    let level: NameOnly = toml::from_str(&source.text).ok()?;
    Some(level.name)
}
