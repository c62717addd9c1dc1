//! The built-in levels in the order in which a player meets them.

use serde::Deserialize;

use super::Library;
use super::format::{Name, table};
use super::reader::{self, Report};

table! {
    pub struct CampaignFile {
        #[schemars(length(min = 2, max = 64))]
        stage: Vec<StageTable>,
    }
}

table! {
    #[schemars(extend("required" = ["level"]))]
    pub struct StageTable {
        level: Name,
        about: String,
    }
}

#[derive(Clone, Debug)]
pub struct Stage {
    pub id: String,
    pub name: String,
    pub about: String,
}

/// The tutorial first. There are at least two.
pub fn campaign(library: &Library) -> Result<Vec<Stage>, Report> {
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
                problems.unknown(level.0.span, "level", &id, ids.iter().map(String::as_str));
            }
            // A broken level shows its errors when it is opened.
            let named = library
                .level_source(&id)
                .ok()
                .and_then(|source| toml::from_str::<Named>(&source.text).ok());
            Stage { name: named.map_or(id.clone(), |it| it.name), id, about }
        });
        stages.collect()
    })
}
