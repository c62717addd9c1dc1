//! Turns the paths given to `phasewing smoke` into test cases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::dvec2;

use super::test_files::{files_to_test, is_dangling_link};
use super::{CaseKind, RunnableCase, SmokeCase};
use crate::content::reader::{
    DiagnosticReport, MAX_FILE_BYTES, Problems, SourceFile, sanitize_for_terminal,
};
use crate::content::scenario::{Scenario, StartTable, is_scenario};
use crate::content::tuning::Difficulty;
use crate::content::{AssetLibrary, Level};
use crate::failure::Failure;
use crate::pilot::PilotKind;
use crate::sim::{RunSetup, StartPoint};
use crate::storage::{LevelRef, LoadError, read_at_most, split_at_zip};

/// Who flies each level, besides the autopilot and the idle pilot.
#[derive(Clone, Copy)]
pub struct LevelPilots {
    pub seed: u64,
    pub difficulty: Difficulty,
    /// The seeds of these count up from `seed`.
    pub random_runs: u32,
    /// Whether the solver has to find a run without a hit.
    pub has_solver: bool,
}

impl LevelPilots {
    fn cases_of(self, level: &Arc<Level>) -> impl Iterator<Item = RunnableCase> {
        let Self { seed, difficulty, .. } = self;
        let random = (0..self.random_runs)
            .map(move |run| (CaseKind::Pilot(PilotKind::Random), seed.wrapping_add(run.into())));
        let solver = self.has_solver.then_some(CaseKind::Solver);
        let kinds = [Some(CaseKind::Autopilot), solver, Some(CaseKind::Pilot(PilotKind::Idle))];

        let solution = Arc::default();
        kinds.into_iter().flatten().map(move |kind| (kind, seed)).chain(random).map(
            move |(kind, seed)| {
                let start = StartPoint::default();
                let setup = RunSetup { level: level.clone(), difficulty, seed, start };
                RunnableCase { setup, kind, solution: Arc::clone(&solution) }
            },
        )
    }
}

/// Returns the cases for `paths`, which name levels, scenarios, or folders or zips of them. With no
/// paths, it returns the cases for every built-in level.
///
/// A scenario is one case, and a level has one for each pilot. A file with errors is one case,
/// which fails.
pub fn find_cases(
    paths: &[PathBuf],
    pilots: LevelPilots,
    library: &AssetLibrary,
) -> Result<Vec<SmokeCase>, Failure> {
    let mut cases = Vec::new();
    for file in expand_paths(paths, pilots.seed, library)? {
        let name = file.name();
        let path = Path::new(&name);
        let runnable = if is_dangling_link(path) && !paths.iter().any(|named| named == path) {
            let target = path.read_link().unwrap_or_default();
            let message = format!("  this link leads to {}, which is not there", target.display());
            Err(sanitize_for_terminal(&message))
        } else {
            match load_cases(&file, pilots, library) {
                Ok(runnable) => Ok(runnable),
                Err(LoadError::Invalid(errors)) => Err(errors.to_string()),
                Err(unreadable) => return Err(unreadable.into()),
            }
        };
        let case_of = |runnable| SmokeCase { name: name.clone(), runnable };
        match runnable {
            Ok(runnable) => cases.extend(runnable.into_iter().map(Ok).map(case_of)),
            Err(error) => cases.push(case_of(Err(error))),
        }
    }
    Ok(cases)
}

fn load_cases(
    file: &LevelRef,
    pilots: LevelPilots,
    library: &AssetLibrary,
) -> Result<Vec<RunnableCase>, LoadError> {
    if is_scenario(file.name().as_ref()) {
        return Ok(vec![read_scenario(file.name().as_ref(), library)?]);
    }
    let (level, _warnings) = file.load(library)?;
    // A player gets the plain preset in place of a refused shader, but a test should fail.
    if !level.shaders.errors.diagnostics.is_empty() {
        return Err(level.shaders.errors.clone().into());
    }
    Ok(pilots.cases_of(&level).collect())
}

/// Checks a scenario file and its level for errors, without playing them.
pub fn check_scenario(path: &Path, library: &AssetLibrary) -> Result<(), LoadError> {
    read_scenario(path, library).map(drop)
}

fn read_scenario(path: &Path, library: &AssetLibrary) -> Result<RunnableCase, LoadError> {
    let bytes = read_at_most(path, MAX_FILE_BYTES)?;
    Ok(load_scenario(&SourceFile::decode(&path.display().to_string(), &bytes)?, library)?)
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

/// Reads a scenario, loads the level that it names, and checks that the two fit together.
pub(super) fn load_scenario(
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

    let start = start_point(&file.start, &level);
    let setup = RunSetup { level, difficulty: file.difficulty, seed, start };
    let kind = CaseKind::Scenario(Arc::new(scenario));
    Ok(RunnableCase { setup, kind, solution: Arc::default() })
}

fn start_point(table: &StartTable, level: &Level) -> StartPoint {
    StartPoint {
        beat: table.beat,
        position: dvec2(table.x, table.y),
        team: table.team,
        flags: level.flags_named(&table.flags).unwrap_or_default(),
        boss_phase: table.boss_phase.0 as usize - 1,
        ship_type: table.ship.as_ref().map_or(0, |name| level.tuning.ship_index(name)),
        gun_level: table.gun.0,
    }
}
