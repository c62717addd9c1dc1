//! Links, which carry a level, an endless seed or a run in the fragment of the page's address. A
//! browser never sends the fragment to the server, so sharing needs none.
//!
//! | Fragment | Holds |
//! |---|---|
//! | `#stage=ID` | A built-in level |
//! | `#endless=SEED`, `#classic-endless=SEED` | An endless track |
//! | `#level=DATA` | A level's text and its own files, as [`format_v1`] encodes them |
//! | `#run=DATA` | The same, with the inputs of a run |
//!
//! An error here is a sentence for the user.

mod format_v1;
mod minify;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde_json::json;

#[cfg(any(test, fuzzing))]
pub use format_v1::{unwrap_parts, wrap_parts};

use super::format_v1::{BodyV1, MetadataV1};
use super::{Recorder, Replay, ReplayVerdict, can_be_simulated, describe_first_error};
use crate::content::reader::{SourceFile, format_thousands};
use crate::content::{AssetLibrary, EndlessTrack, Level};
use crate::sim::{RULES_VERSION, RunReport, Sim};
use crate::storage::{LevelInMemory, LevelRef, LoadError};
use format_v1::{DAMAGED, LevelV1, RunV1};
use minify::minify;

/// Every browser opens an address of this length. Safari's limit, the lowest, is not far above it.
pub const MAX_LINK_CHARS: usize = 64_000;
/// A run's link keeps the level's comments only if it is no longer than this with them.
const MAX_COMMENTED_RUN_CHARS: usize = 15_000;
const KEYS: [&str; 5] = ["stage", "endless", "classic-endless", "level", "run"];

/// What a link holds.
pub struct Link {
    pub level_ref: LevelRef,
    pub level: Arc<Level>,
    /// The run has been flown again from its inputs, so its result is the real one.
    pub run: Option<Arc<Replay>>,
}

/// Returns whether `text` is an address or a fragment that is meant for the game.
pub fn is_link(text: &str) -> bool {
    split_fragment(text).is_some()
}

fn split_fragment(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once('#')?.1.split_once('=')?;
    KEYS.contains(&key).then_some((key, value))
}

/// Puts the address of the game's page in front of a fragment.
pub fn with_site(site: &str, fragment: &str) -> String {
    format!("{}{fragment}", site.trim().split('#').next().unwrap_or_default())
}

impl Link {
    pub fn read(text: &str, library: &Arc<AssetLibrary>) -> Result<Self, String> {
        let (key, value) = split_fragment(text).ok_or("this is not a link to a level or a run")?;
        // Mail breaks a long link into lines, and a sentence puts a bracket or a stop after it.
        let is_part = |letter: &char| letter.is_ascii_alphanumeric() || "-_/".contains(*letter);
        let value = value.chars().filter(|letter| !letter.is_whitespace()).take_while(is_part);
        let value = String::from_iter(value.take(MAX_LINK_CHARS + 1));

        let (level_ref, run) = match key {
            "stage" if library.level_ids().contains(&value) => (LevelRef::BuiltIn(value), None),
            "stage" => {
                return Err("this link names no stage of this game; it may be cut off".into());
            }
            "level" | "run" => {
                let (level, run) = format_v1::decode(&value)?;
                (level_ref_of(level, library)?, run)
            }
            _ => {
                let seed = value.parse().map_err(|_| "this link has no seed; it may be cut off")?;
                (LevelRef::Endless(EndlessTrack { seed, is_classic: key != "endless" }), None)
            }
        };
        let (level, _warnings) = level_ref.load(library).map_err(|error| match error {
            LoadError::Invalid(report) => {
                format!("this link cannot be played: {}", describe_first_error(&report))
            }
            LoadError::Unreadable(reason) => reason,
        })?;
        let run = run.map(|run| fly_again(run, &level, library)).transpose()?;
        Ok(Self { level_ref, level, run })
    }
}

fn level_ref_of(level: LevelV1, library: &AssetLibrary) -> Result<LevelRef, String> {
    Ok(match level {
        LevelV1::Endless { seed, is_classic } => {
            LevelRef::Endless(EndlessTrack { seed, is_classic })
        }
        LevelV1::Text { text, files } => match stage_with_text(&text, library) {
            Some(stage) => stage,
            None => {
                let source = SourceFile::decode("level", text.as_bytes()).map_err(|_| DAMAGED)?;
                let files = files.iter().map(|(path, bytes)| (&path[..], &bytes[..])).collect();
                LevelRef::InMemory(Arc::new(LevelInMemory { source, files }))
            }
        },
    })
}

/// Returns the built-in level that differs from `text` in nothing but comments and spaces.
fn stage_with_text(text: &str, library: &AssetLibrary) -> Option<LevelRef> {
    let wanted = minify(text);
    let has_text =
        |id: &String| library.level_source(id).is_ok_and(|it| minify(&it.text) == wanted);
    library.level_ids().into_iter().find(has_text).map(LevelRef::BuiltIn)
}

/// Flies a link's inputs, and returns their replay if they give the result that the link claims.
fn fly_again(
    run: RunV1,
    level: &Arc<Level>,
    library: &Arc<AssetLibrary>,
) -> Result<Arc<Replay>, String> {
    let metadata: MetadataV1 = serde_json::from_str(&run.metadata).map_err(|_| DAMAGED)?;
    if metadata.rules_version != RULES_VERSION {
        return Err("this run was flown under other rules, so its score cannot be checked".into());
    }
    let claim = &metadata.report;
    let has_claim = claim["score"].is_u64() && claim["checksum"].is_string();
    let body = BodyV1 {
        assets: Vec::new(),
        metadata,
        level_text: String::new(),
        inputs: run.inputs().ok_or(DAMAGED)?,
        checksums: Vec::new(),
        frames: Vec::new(),
    };
    if !has_claim || !can_be_simulated(&body, level) {
        return Err(DAMAGED.to_owned());
    }

    let setup = body.setup_in(level);
    let report: RunReport = Sim::new(setup.clone()).report();
    let claimed = Replay { body, library: library.clone(), level: level.clone(), report };
    if claimed.verify(|_| {}).0 != ReplayVerdict::Matches {
        return Err("the inputs in this link do not give the score that it claims".to_owned());
    }
    let file = Recorder::record_inputs_of(claimed.pilot(), &setup, &claimed.inputs(), library)?;
    Replay::read(&file, library).map(Arc::new)
}

/// Returns the fragment of a link to a level. `level` is what `level_ref` loads as.
pub fn level_fragment(level_ref: &LevelRef, level: &Level) -> Result<String, String> {
    match level_ref {
        LevelRef::BuiltIn(id) => Ok(format!("#stage={id}")),
        LevelRef::Endless(track) => Ok(seed_fragment(*track)),
        _ => fragment_of("level", level, None, MAX_LINK_CHARS),
    }
}

pub fn seed_fragment(EndlessTrack { seed, is_classic }: EndlessTrack) -> String {
    format!("#{}endless={seed}", if is_classic { "classic-" } else { "" })
}

/// Returns the fragment of a link to a run. `library` is the game's own, and not the replay's.
pub fn run_fragment(replay: &Replay, library: &Arc<AssetLibrary>) -> Result<String, String> {
    let recorded = &replay.body.metadata;
    let RunReport { score, checksum, .. } = &replay.report;
    let claim = json!({ "score": score, "checksum": checksum });
    let metadata = json!(MetadataV1 { report: claim, ..recorded.clone() }).to_string();
    let run = RunV1::new(metadata, &replay.body.inputs).ok_or("this run is too long for a link")?;

    let fragment = match replay.level_ref(library) {
        LevelRef::Endless(EndlessTrack { seed, is_classic }) => {
            let data = format_v1::encode(&LevelV1::Endless { seed, is_classic }, Some(&run));
            within_limit("run", data)?
        }
        // The friend's game has a stage's comments already.
        LevelRef::BuiltIn(_) => fragment_of("run", &replay.level, Some(&run), 0)?,
        _ => fragment_of("run", &replay.level, Some(&run), MAX_COMMENTED_RUN_CHARS)?,
    };
    // A link has no room for the game's data, as a replay has, so the run must not depend on that.
    Link::read(&fragment, library)
        .map_err(|_| "this run cannot be flown again with the game's own rules and data")?;
    Ok(fragment)
}

/// Encodes `level` as it is if that takes at most `max_commented_chars`, and otherwise minified.
fn fragment_of(
    key: &str,
    level: &Level,
    run: Option<&RunV1>,
    max_commented_chars: usize,
) -> Result<String, String> {
    let encode = |text: String| {
        let files = level.own_files.iter().map(|(path, bytes)| (path.to_owned(), bytes.to_vec()));
        format_v1::encode(&LevelV1::Text { text, files: files.collect() }, run)
    };
    let commented = encode(level.source.text.to_string());
    let commented = commented.filter(|data| data.len() <= max_commented_chars);
    within_limit(key, commented.or_else(|| encode(minify(&level.source.text))))
}

fn within_limit(key: &str, data: Option<String>) -> Result<String, String> {
    let limit = format_thousands(MAX_LINK_CHARS as u64);
    let data = data.filter(|data| data.len() <= MAX_LINK_CHARS);
    data.map(|data| format!("#{key}={data}")).ok_or_else(|| {
        format!("this {key} is too long for a link, whose limit is {limit} characters")
    })
}

impl Replay {
    /// Returns the level that the run was flown in, as a stage or an endless track if it is one of
    /// those in `game_library`, so that a race against the run shares their scores.
    pub fn level_ref(&self, game_library: &AssetLibrary) -> LevelRef {
        let Level { source, own_files, .. } = &*self.level;
        let seed = self.body.metadata.seed;
        let is_same_track = |track: &EndlessTrack| {
            self.level.is_endless()
                && track.generate(game_library).is_ok_and(|it| it.text == source.text)
        };
        let tracks = [false, true].map(|is_classic| EndlessTrack { seed, is_classic });
        let in_memory = || LevelInMemory { source: source.clone(), files: own_files.clone() };
        (tracks.into_iter().find(is_same_track).map(LevelRef::Endless))
            .or_else(|| stage_with_text(&source.text, game_library))
            .unwrap_or_else(|| LevelRef::InMemory(Arc::new(in_memory())))
    }
}
