//! Turns the paths given to `phasewing smoke` into test cases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::{CaseKind, RunnableCase, SmokeCase};
use crate::content::AssetLibrary;
use crate::content::reader::{DiagnosticReport, MAX_FILE_BYTES, Problems, SourceFile};
use crate::content::scenario::{Scenario, is_scenario};
use crate::content::tuning::Difficulty;
use crate::failure::Failure;
use crate::pilot::PilotKind;
use crate::sim::{RunSetup, StartPoint};
use crate::storage::{
    LevelRef, ListedLevel, LoadError, Pack, has_extension, is_pack_file, is_zip, read_at_most,
    split_at_zip,
};

/// Folders with these names are not searched, because their TOML files are not levels.
const SKIPPED_FOLDERS: [&str; 3] = ["assets", "shaders", "target"];

/// Returns the cases for `paths`, which name levels, scenarios, or folders or zips of them. With no
/// paths, it returns the cases for every built-in level.
///
/// A scenario is one case. A level has one for the autopilot, one for the idle pilot, and
/// `random_runs` more for random pilots. A file with errors is one case, which fails.
pub fn find_cases(
    paths: &[PathBuf],
    random_runs: u32,
    seed: u64,
    difficulty: Difficulty,
    library: &AssetLibrary,
) -> Result<Vec<SmokeCase>, Failure> {
    let mut cases = Vec::new();
    for file in expand_paths(paths, seed, library)? {
        let name = file.name();
        if is_scenario(name.as_ref()) {
            let bytes = read_at_most(name.as_ref(), MAX_FILE_BYTES)?;
            let runnable = SourceFile::decode(&name, &bytes)
                .and_then(|source| load_scenario(&source, library));
            cases.push(SmokeCase { name, runnable });
            continue;
        }

        let level = match file.load(library) {
            Ok((level, _warnings)) if level.shaders.errors.diagnostics.is_empty() => level,
            // A player gets the plain preset in place of a refused shader, but a test should fail.
            Ok((level, _warnings)) => {
                cases.push(SmokeCase { name, runnable: Err(level.shaders.errors.clone()) });
                continue;
            }
            Err(LoadError::Invalid(errors)) => {
                cases.push(SmokeCase { name, runnable: Err(errors) });
                continue;
            }
            Err(unreadable) => return Err(unreadable.into()),
        };
        for (pilot_kind, seed) in pilots_and_seeds(random_runs, seed) {
            let setup =
                RunSetup { level: level.clone(), difficulty, seed, start: StartPoint::default() };
            let runnable = Ok(RunnableCase { setup, kind: CaseKind::Pilot(pilot_kind) });
            cases.push(SmokeCase { name: name.clone(), runnable });
        }
    }
    Ok(cases)
}

/// Checks a scenario file and its level for errors, without playing them.
pub fn check_scenario(path: &Path, library: &AssetLibrary) -> Result<(), LoadError> {
    let bytes = read_at_most(path, MAX_FILE_BYTES)?;
    let source = SourceFile::decode(&path.display().to_string(), &bytes)?;
    load_scenario(&source, library)?;
    Ok(())
}

/// The pilot and the seed of each run of a level. The random runs' seeds count up from `seed`.
fn pilots_and_seeds(random_runs: u32, seed: u64) -> impl Iterator<Item = (PilotKind, u64)> {
    let random =
        (0..random_runs).map(move |run| (PilotKind::Random, seed.wrapping_add(run.into())));
    [(PilotKind::Auto, seed), (PilotKind::Idle, seed)].into_iter().chain(random)
}

/// Lists every level and scenario that `paths` name, looking inside folders.
fn expand_paths(
    paths: &[PathBuf],
    seed: u64,
    library: &AssetLibrary,
) -> Result<Vec<LevelRef>, Failure> {
    if paths.is_empty() {
        return Ok(library.level_ids().into_iter().map(LevelRef::BuiltIn).collect());
    }
    let mut files = Vec::new();
    for path in paths {
        let resolve = |file: PathBuf| LevelRef::resolve(&file, Path::new(""), seed, library);
        files.extend(files_to_test(path)?.into_iter().map(resolve));
    }
    Ok(files)
}

/// Returns the levels and scenarios in a folder or a zip. Any other path is returned as it is.
pub fn files_to_test(path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    if path.is_dir() {
        find_toml_files(path)
    } else if is_zip(path) {
        let pack = Pack::open(path)?;
        Ok(pack.levels.iter().map(|level| &level.path).chain(pack.scenarios()).cloned().collect())
    } else {
        Ok(vec![path.to_owned()])
    }
}

/// Lists the levels and scenarios in `folder` and its subfolders, in order of name. Finding none is
/// an error, so that a wrong path cannot pass as a successful test run.
///
/// A folder of tests can be larger than a pack may be, so it is opened as one only to check a
/// `pack.toml` that it has.
fn find_toml_files(folder: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(should_visit) {
        let path = entry.map_err(|error| LoadError::Unreadable(error.to_string()))?.into_path();
        if !has_extension(&path, "toml") || !path.is_file() {
            continue;
        }
        if is_scenario(&path) || ListedLevel::read(&path).is_some() {
            files.push(path);
        } else if is_pack_file(&path) {
            Pack::open(path.parent().unwrap_or(folder))?;
        }
    }
    if files.is_empty() {
        let message = format!("there are no levels or scenarios in {}", folder.display());
        return Err(LoadError::Unreadable(message));
    }
    Ok(files)
}

/// The folder that the user named is always visited, whatever it is called.
fn should_visit(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_hidden = name.starts_with('.');
    let is_skipped_folder = entry.file_type().is_dir() && SKIPPED_FOLDERS.contains(&&*name);
    entry.depth() == 0 || !(is_hidden || is_skipped_folder)
}

/// Reads a scenario, loads the level that it names, and checks that the two fit together.
fn load_scenario(
    source: &SourceFile,
    library: &AssetLibrary,
) -> Result<RunnableCase, DiagnosticReport> {
    let scenario = Scenario::read(source)?;
    let file = &scenario.file;
    let seed = file.seed.0.into();
    let mut problems = Problems::default();

    let folder = Path::new(&source.name).parent().unwrap_or(Path::new(""));
    let mut level_ref = LevelRef::resolve(file.level.value.as_ref(), folder, seed, library);
    // A scenario of format 1 was written when the built-in ids named what are now the classic
    // stages.
    if file.format.0 == 1 {
        level_ref = level_ref.classic_version(library).unwrap_or(level_ref);
    }
    let loaded = match (&level_ref, split_at_zip(source.name.as_ref())) {
        (LevelRef::File(path), Some((zip, _))) if !path.starts_with(zip) => {
            Err(LoadError::Unreadable("this level is outside the pack".to_owned()))
        }
        _ => level_ref.load(library),
    };
    let level = match loaded {
        Ok((level, _warnings)) => level,
        Err(LoadError::Invalid(errors)) => return Err(errors),
        Err(LoadError::Unreadable(reason)) => {
            let help = "name a file beside this one, or a built-in level";
            problems.error(file.level.span, reason, help);
            return Err(problems.into_report(source));
        }
    };

    scenario.check_against(&level, &mut problems);
    if problems.has_errors() {
        return Err(problems.into_report(source));
    }

    let setup = RunSetup { level, difficulty: file.difficulty, seed, start: StartPoint::default() };
    Ok(RunnableCase { setup, kind: CaseKind::Scenario(Arc::new(scenario)) })
}
