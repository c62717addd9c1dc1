//! Reads `assets/campaign.toml`, which lists the built-in levels in the order they are played in.

use serde::Deserialize;

use super::AssetLibrary;
use super::format::{NameRef, table};
use super::reader::{self, DiagnosticReport, NO_LOOK};

table! {
    /// The campaign file as it is written.
    pub struct CampaignFile {
        #[schemars(length(min = 2, max = 64))]
        stage: Vec<StageTable>,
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
}

/// Returns the campaign's stages in order. There are at least two, and the first is the tutorial.
pub fn load_campaign(library: &AssetLibrary) -> Result<Vec<CampaignStage>, DiagnosticReport> {
    let schema = reader::schema_of::<CampaignFile>(&NO_LOOK);
    let source = library.files.source("assets/campaign.toml")?;
    reader::read_file(&source, &schema, |file: CampaignFile, problems| {
        let level_ids = library.level_ids();
        let mut stages = Vec::new();
        for StageTable { level, about } in file.stage {
            let id = level.to_string();
            if !level_ids.contains(&id) {
                let choices = level_ids.iter().map(String::as_str);
                problems.unknown_name(level.span(), "level", &id, choices);
            }
            // A broken level is still listed, under its id. It shows its errors when it is opened.
            let name = read_level_name(library, &id).unwrap_or_else(|| id.clone());
            stages.push(CampaignStage { id, name, about });
        }
        stages
    })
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
