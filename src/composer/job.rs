//! Takes a song all the way to a level that the solver has flown, a little at a time, so that a
//! window or a terminal can show progress.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::action::{Action, ActionComposer};
use super::outline::Outline;
use super::plan::Repertoire;
use super::setting::SettingComposer;
use super::writer::LevelWriter;
use crate::content::music::analysis::SongAnalysis;
use crate::content::music::{Recording, RecordingError, RecordingReader, SongSource};
use crate::content::reader::SourceFile;
use crate::content::tuning::Difficulty;
use crate::content::{AssetLibrary, Level, load_level};
use crate::failure::Failure;
use crate::pilot::QuickSearch;
use crate::sim::{RunSetup, StartPoint};
use crate::storage::{SongLevel, open_song};

/// A shorter song would be over before the ship had left its launch.
const MIN_SONG_SECONDS: f64 = 6.0;
/// After this many levels that the solver could not fly, one is made of nothing but plain gates.
const MAX_RICH_ATTEMPTS: usize = 5;
/// Reading the song is about this much of the work, and flying the level is the rest.
const READING_SHARE: f64 = 0.35;

#[derive(Clone)]
pub struct SongRequest {
    pub path: PathBuf,
    /// What the level calls the song's file.
    pub music_name: String,
    pub difficulty: Difficulty,
    pub seed: u64,
}

impl SongRequest {
    /// A request for a level that is only flown. It is given the song directly, so its name for the
    /// file need only be one that the level format allows.
    pub fn unsaved(path: &Path, difficulty: Difficulty, seed: u64) -> Self {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Self { path: path.to_owned(), music_name: format!("song.{extension}"), difficulty, seed }
    }

    /// Returns the failure "FILE `problem`; `help`".
    fn failure(&self, problem: impl std::fmt::Display, help: &str) -> Failure {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        Failure::CheckFailed(format!("{name} {problem}; {help}"))
    }

    fn unplayable(&self, error: &RecordingError) -> Failure {
        self.failure(error, error.help())
    }
}

pub struct ComposedLevel {
    pub song: Arc<SongLevel>,
    /// The level, loaded and with its song.
    pub level: Arc<Level>,
    /// If this is false, the level follows only the song's loudness.
    pub has_beat: bool,
}

pub struct SongJob {
    request: SongRequest,
    library: Arc<AssetLibrary>,
    /// This is `None` once the job has ended.
    stage: Option<Stage>,
    /// The progress so far, which is kept so that it does not go back when the solver does.
    progress: f64,
}

enum Stage {
    Reading(Box<RecordingReader>),
    Proving(Box<Composer>, Box<Attempt>),
}

/// All that the attempts at one song's level share.
struct Composer {
    recording: Arc<Recording>,
    analysis: SongAnalysis,
    offset: f64,
    outline: Outline,
    repertoire: Repertoire,
    /// The pieces that earlier attempts were stopped by.
    banned: BTreeSet<String>,
    failed_attempts: usize,
}

/// A level, and the search for a way through it.
struct Attempt {
    action: Action,
    level: Arc<Level>,
    search: QuickSearch,
}

impl SongJob {
    pub fn start(request: SongRequest, library: Arc<AssetLibrary>) -> Result<Self, Failure> {
        Self::from_source(open_song(&request.path)?, request, library)
    }

    pub(super) fn from_source(
        source: Arc<dyn SongSource>,
        request: SongRequest,
        library: Arc<AssetLibrary>,
    ) -> Result<Self, Failure> {
        let reader = RecordingReader::open(source).map_err(|error| request.unplayable(&error))?;
        Ok(Self { request, library, stage: Some(Stage::Reading(Box::new(reader))), progress: 0.0 })
    }

    /// Returns how much of the work is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.progress
    }

    /// Returns what the job is doing, in a few words.
    pub fn activity(&self) -> &'static str {
        match self.stage {
            Some(Stage::Reading(_)) => "listening to the song",
            _ => "test-flying the level",
        }
    }

    /// Returns the song's recording, once it has been read.
    pub fn recording(&self) -> Option<&Recording> {
        match &self.stage {
            Some(Stage::Proving(composer, _)) => Some(&composer.recording),
            _ => None,
        }
    }

    /// Does a few milliseconds of the work. Returns the level once it has been proved winnable.
    pub fn advance(&mut self) -> Result<Option<ComposedLevel>, Failure> {
        let request = &self.request;
        let unplayable = |error: RecordingError| request.unplayable(&error);
        self.stage = match self.stage.take() {
            None => None,
            Some(Stage::Reading(mut reader)) => {
                self.progress = READING_SHARE * reader.progress();
                if reader.read_more().map_err(unplayable)? {
                    Some(Stage::Reading(reader))
                } else {
                    let composer = Composer::new(
                        reader.finish().map_err(unplayable)?,
                        request,
                        &self.library,
                    )?;
                    let attempt = composer.attempt(request, &self.library)?;
                    Some(Stage::Proving(Box::new(composer), Box::new(attempt)))
                }
            }
            Some(Stage::Proving(mut composer, mut attempt)) => {
                let flown = attempt.search.beat() / attempt.level.length;
                self.progress = self.progress.max(READING_SHARE + (1.0 - READING_SHARE) * flown);
                if let Some(solution) = attempt.search.advance() {
                    if solution.found_route() {
                        return Ok(Some(composer.finish(request, attempt.level)));
                    }
                    composer
                        .ban(attempt.action.pieces_near(solution.furthest_beat(&attempt.level)));
                    *attempt = composer.attempt(request, &self.library)?;
                }
                Some(Stage::Proving(composer, attempt))
            }
        };
        Ok(None)
    }
}

impl Composer {
    fn new(
        recording: Recording,
        request: &SongRequest,
        library: &AssetLibrary,
    ) -> Result<Self, Failure> {
        let analysis = SongAnalysis::new(&recording.features)
            .ok_or_else(|| request.failure("is silent", "there is nothing in it to fly to"))?;
        if recording.audible_seconds.end - recording.audible_seconds.start < MIN_SONG_SECONDS {
            let help = format!("a level needs at least {MIN_SONG_SECONDS} seconds of sound");
            return Err(request.failure("is too short", &help));
        }
        let timing = analysis.timing();
        Ok(Self {
            recording: Arc::new(recording),
            outline: Outline::new(&analysis, timing.tempo),
            offset: timing.offset,
            analysis,
            repertoire: Repertoire::load(library)?,
            banned: BTreeSet::new(),
            failed_attempts: 0,
        })
    }

    fn ban(&mut self, pieces: BTreeSet<String>) {
        self.banned.extend(pieces);
        self.failed_attempts += 1;
    }

    fn attempt(&self, request: &SongRequest, library: &AssetLibrary) -> Result<Attempt, Failure> {
        if self.failed_attempts > MAX_RICH_ATTEMPTS {
            return Err(request.failure("gave no level that can be won", "try another --seed"));
        }
        let Self { recording, analysis, offset, outline, repertoire, .. } = self;
        // The song has a say in the choices, or every song would get the same waves from one seed.
        let seed = request.seed.rotate_left(32) ^ u64::from(recording.fingerprint);
        let difficulty = repertoire.plan.difficulty(request.difficulty);
        let is_allowed =
            |piece: &str| self.failed_attempts < MAX_RICH_ATTEMPTS && !self.banned.contains(piece);
        let action = ActionComposer::compose(repertoire, difficulty, outline, &is_allowed, seed);

        let file_stem = request.path.file_stem().unwrap_or_default().to_string_lossy();
        let title = [recording.tags.title.as_deref().unwrap_or_default(), &file_stem, "Song"]
            .into_iter()
            .find(|title| !title.trim().is_empty());
        let writer = LevelWriter {
            request,
            title: title.unwrap_or_default(),
            artist: recording.tags.artist.as_deref(),
            analysis,
            offset: *offset,
            outline,
            action: &action,
            settings: &SettingComposer::compose(&repertoire.plan, difficulty, outline, seed),
        };
        let source = SourceFile::new("the song's level", &writer.write(&repertoire.definitions));
        let (mut level, _warnings) = load_level(&source, library)?;
        level.music.set_recording(recording.clone());

        let level = Arc::new(level);
        let (difficulty, seed, start) = (request.difficulty, request.seed, StartPoint::default());
        let search =
            QuickSearch::start(&RunSetup { level: level.clone(), difficulty, seed, start });
        Ok(Attempt { action, level, search })
    }

    fn finish(self, request: &SongRequest, level: Arc<Level>) -> ComposedLevel {
        let song = SongLevel {
            song_path: request.path.clone(),
            recording: self.recording,
            seed: request.seed,
            source: level.source.clone(),
        };
        ComposedLevel { song: Arc::new(song), level, has_beat: self.analysis.has_beat }
    }
}
