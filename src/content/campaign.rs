//! The built-in levels in the order in which a player meets them.

use serde::Deserialize;

use super::AssetLibrary;
use super::format::{NameRef, table};
use super::reader::{self, DiagnosticReport};

table! {
    pub struct CampaignFile {
        #[schemars(length(min = 2, max = 64))]
        stage: Vec<StageTable>,
    }
}

table! {
    #[schemars(extend("required" = ["level"]))]
    pub struct StageTable {
        level: NameRef,
        about: String,
    }
}

#[derive(Clone, Debug)]
pub struct CampaignStage {
    pub id: String,
    pub name: String,
    pub about: String,
}

/// The tutorial first. There are at least two.
pub fn load_campaign(library: &AssetLibrary) -> Result<Vec<CampaignStage>, DiagnosticReport> {
    #[derive(Deserialize)]
    struct Named {
        name: String,
    }
    let schema = reader::schema_of::<CampaignFile>(&serde_json::Value::Null);
    let source = library.files.source("assets/campaign.toml")?;
    reader::read_file(&source, &schema, |file: CampaignFile, problems| {
        let ids = library.level_ids();
        let stages = file.stage.into_iter().map(|StageTable { level, about }| {
            let id = level.to_string();
            if !ids.contains(&id) {
                problems.unknown_name(level.0.span, "level", &id, ids.iter().map(String::as_str));
            }
            // A broken level shows its errors when it is opened.
            let named = library
                .level_source(&id)
                .ok()
                .and_then(|source| toml::from_str::<Named>(&source.text).ok());
            CampaignStage { name: named.map_or(id.clone(), |it| it.name), id, about }
        });
        stages.collect()
    })
}
