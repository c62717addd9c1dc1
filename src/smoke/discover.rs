//! Finds the tests that paths name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::{SmokeCase, Trial};
use crate::content::AssetLibrary;
use crate::content::reader::{DiagnosticReport, MAX_FILE_BYTES, Problems, SourceFile};
use crate::content::scenario::{Scenario, is_scenario};
use crate::content::tuning::Difficulty;
use crate::failure::Failure;
use crate::pilot::PilotKind;
use crate::sim::{RunSetup, StartPoint};
use crate::storage::{LevelRef, LoadError, read_at_most};

/// Folders whose TOML files are not levels.
const SKIPPED: [&str; 3] = ["assets", "shaders", "target"];

/// Each level is flown by the autopilot, by nobody, and by `random_runs` random pilots.
pub fn find_cases(
    paths: &[PathBuf],
    random_runs: u32,
    seed: u64,
    difficulty: Difficulty,
    library: &AssetLibrary,
) -> Result<Vec<SmokeCase>, Failure> {
    let mut files: Vec<LevelRef> = Vec::new();
    if paths.is_empty() {
        files.extend(library.level_ids().into_iter().map(LevelRef::BuiltIn));
    }
    for path in paths {
        match path.is_dir() {
            true => files.extend(files_in(path)?.into_iter().map(LevelRef::File)),
            false => files.push(LevelRef::resolve(path, Path::new(""), seed, library)),
        }
    }

    let (mut cases, mut music) = (Vec::new(), Vec::new());
    for file in files {
        let name = file.name();
        if is_scenario(name.as_ref()) {
            let bytes = read_at_most(name.as_ref(), MAX_FILE_BYTES)?;
            cases.push(SmokeCase {
                trial: SourceFile::decode(&name, &bytes)
                    .and_then(|source| scenario(&source, library)),
                name,
            });
            continue;
        }
        match file.load(library) {
            Err(LoadError::Invalid(report)) => cases.push(SmokeCase { name, trial: Err(report) }),
            Err(unreadable) => return Err(unreadable.into()),
            Ok((level, _)) => {
                music.extend(file.music_file(&level).and_then(|path| path.canonicalize().ok()));
                let random =
                    (0..random_runs).map(|run| (PilotKind::Random, seed.wrapping_add(run.into())));
                for (kind, seed) in
                    [(PilotKind::Auto, seed), (PilotKind::Idle, seed)].into_iter().chain(random)
                {
                    let setup = RunSetup {
                        level: level.clone(),
                        tuning: library.tuning.clone(),
                        difficulty,
                        seed,
                        start: StartPoint::default(),
                    };
                    cases.push(SmokeCase {
                        name: name.clone(),
                        trial: Ok((setup, Trial::Pilot(kind))),
                    });
                }
            }
        }
    }
    // A level's own score lies beside it, and is TOML too.
    cases.retain(|case| {
        !Path::new(&case.name).canonicalize().is_ok_and(|path| music.contains(&path))
    });
    Ok(cases)
}

/// Reads a scenario and its level, and plays nothing.
pub fn check_scenario(path: &Path, library: &AssetLibrary) -> Result<(), LoadError> {
    let source =
        SourceFile::decode(&path.display().to_string(), &read_at_most(path, MAX_FILE_BYTES)?)?;
    Ok(scenario(&source, library).map(drop)?)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.') || (entry.file_type().is_dir() && SKIPPED.contains(&&*name)))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let path = entry.map_err(|error| Failure::CannotRun(error.to_string()))?.into_path();
        if path.is_file()
            && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        {
            files.push(path);
        }
    }
    if files.is_empty() {
        return Err(Failure::CannotRun(format!(
            "there are no levels or scenarios in {}",
            folder.display()
        )));
    }
    Ok(files)
}

fn scenario(
    source: &SourceFile,
    library: &AssetLibrary,
) -> Result<(RunSetup, Trial), DiagnosticReport> {
    let scenario = Scenario::read(source)?;
    let (file, mut problems) = (&scenario.file, Problems::default());
    let folder = Path::new(&source.name).parent().unwrap_or(Path::new(""));
    let level =
        match LevelRef::resolve(file.level.value.as_ref(), folder, file.seed.0.into(), library)
            .load(library)
        {
            Ok((level, _)) => level,
            Err(LoadError::Invalid(report)) => return Err(report),
            Err(LoadError::Unreadable(why)) => {
                problems.error(
                    file.level.span,
                    why,
                    "name a file beside this one, or a built-in level",
                );
                return Err(problems.into_report(source));
            }
        };
    for input in file.input.iter().filter(|input| input.beat > level.last_beat()) {
        problems.error(
            input.span,
            "this input is past the level's end",
            format!("the level ends at beat {}", level.last_beat()),
        );
    }
    if problems.has_errors() {
        return Err(problems.into_report(source));
    }
    let (difficulty, seed) = (file.difficulty, file.seed.0.into());
    Ok((
        RunSetup {
            level,
            tuning: library.tuning.clone(),
            difficulty,
            seed,
            start: StartPoint::default(),
        },
        Trial::Scenario(Arc::new(scenario)),
    ))
}
