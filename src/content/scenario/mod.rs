//! Reads scenario files. A scenario is a test of a level: it names the level, scripts the inputs,
//! and states the results that the run must have.

mod check;
mod expectation;
mod expected_event;
mod start;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::Value as Json;

use super::Level;
use super::format::{FORMAT_VERSION, Located, MAX_BEATS, WholeNumber, choice, table};
use super::own_files::{extension_of, tidy_path};
use super::reader::{self, DiagnosticReport, NO_LOOK, Problems, SourceFile};
use super::tuning::Difficulty;
pub use check::Check;
pub use expectation::Expectation;
pub use expected_event::ExpectedEvent;
pub use start::StartTable;

/// Returns whether a file is a scenario and not a level. Only the file's name decides this.
pub fn is_scenario(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(".scenario.toml")
}

choice! {
    /// A button that a scenario can press for one tick.
    pub enum ScenarioButton {
        Swap,
        Volley,
        Roll,
    }
}

table! {
    /// What the pilot does at one beat.
    #[schemars(extend("required" = ["beat"]))]
    pub struct InputTable {
        /// The beat at which the input is given.
        #[schemars(range(min = 0, max = 2.0 * MAX_BEATS))]
        beat: f64,
        /// A button to press once.
        press: Option<ScenarioButton>,
        /// The steering to the right and up, each from -1 to 1. It is held until the next `steer`.
        #[schemars(inner(range(min = -1, max = 1)))]
        steer: Option<[f64; 2]>,
        /// Whether to fire. The setting is held until the next `fire`.
        fire: Option<bool>,
    }
}

impl InputTable {
    fn does_nothing(&self) -> bool {
        self.press.is_none() && self.steer.is_none() && self.fire.is_none()
    }
}

table! {
    /// A frame of the run, which has to look like a stored one.
    #[schemars(extend("required" = ["beat", "file"]))]
    pub struct PictureTable {
        /// The beat of the frame.
        #[schemars(range(min = 0, max = 2.0 * MAX_BEATS))]
        beat: f64,
        /// The stored PNG, from the scenario's folder. `smoke --update-pictures` writes it.
        #[schemars(length(min = 1, max = 200))]
        file: Located<String>,
        /// Whether the frame has the score and the gauges.
        hud: bool,
        /// By how much the mean colour of any small square may differ, out of 255.
        #[schemars(range(min = 0, max = 254))]
        tolerance: f64 = 16.0,
    }
}

/// A table of expectations as it is written: a value for each of the fields that it is about.
type ExpectTable = BTreeMap<toml::Spanned<String>, Located<toml::Value>>;

table! {
    /// A Phasewing scenario.
    #[schemars(title = "Phasewing scenario", extend("required" = ["level"]))]
    pub struct ScenarioFile {
        /// The version of the format that the file is written in.
        #[schemars(range(min = 1, max = FORMAT_VERSION))]
        format: WholeNumber = WholeNumber(1),
        /// The level to fly: a path from this file's folder, or a built-in level's id.
        #[schemars(length(min = 1, max = 1000))]
        level: Located<String>,
        /// The run's random seed.
        #[schemars(range(min = 0, max = u32::MAX))]
        seed: WholeNumber,
        difficulty: Difficulty,
        start: Located<StartTable>,
        input: Vec<Located<InputTable>>,
        /// What must be true at a `beat`: the ship's `team`, `x` or `y`, or any key of `expect`.
        #[schemars(with = "Vec<BTreeMap<String, Json>>")]
        check: Vec<Located<ExpectTable>>,
        /// An `event` that must happen, with any of the fields that it has in the event log.
        /// `count` is how many times, and is at least once if it is left out.
        #[schemars(with = "Vec<BTreeMap<String, Json>>")]
        expect_event: Vec<Located<ExpectTable>>,
        #[schemars(length(max = 1000))]
        picture: Vec<Located<PictureTable>>,
        /// The results that the run must have. Each key is a field of the run's JSON report, and
        /// takes a value or a range: `{ min = …, max = … }`.
        #[schemars(with = "BTreeMap<String, Json>")]
        expect: Located<ExpectTable>,
    }
}

/// A validated scenario.
pub struct Scenario {
    /// The file's contents, with the inputs sorted by beat.
    pub file: ScenarioFile,
    /// Each expectation with the report field that it is about, such as `hits` or `breakdown.gems`.
    pub expectations: Vec<(String, Expectation)>,
    /// These are in order of beat.
    pub checks: Vec<Check>,
    pub expected_events: Vec<ExpectedEvent>,
}

impl Scenario {
    pub fn schema() -> Json {
        reader::schema_of::<ScenarioFile>(&NO_LOOK)
    }

    pub fn read(source: &SourceFile) -> Result<Self, DiagnosticReport> {
        reader::read_file(source, &Self::schema(), |mut file: ScenarioFile, problems| {
            // Validation removes invalid keys, so after an error a table may only seem empty.
            if !problems.has_errors() {
                report_first_empty_table(&file, problems);
            }
            file.input.sort_by(|a, b| a.beat.total_cmp(&b.beat));
            let expectations = expectation::parse_all(&file.expect, problems);
            let mut checks =
                Vec::from_iter(file.check.iter().flat_map(|it| Check::parse(it, problems)));
            checks.sort_by(|a, b| a.beat.total_cmp(&b.beat));
            let expected_events = file
                .expect_event
                .iter()
                .flat_map(|it| ExpectedEvent::parse(it, problems))
                .collect();
            if !problems.has_errors() {
                check_picture_files(&mut file.picture, problems);
            }
            Self { file, expectations, checks, expected_events }
        })
    }

    /// Reports what lies outside the run of `level`, or names something that it lacks.
    pub fn check_against(&self, level: &Level, problems: &mut Problems) {
        let file = &self.file;
        let beats = (file.input.iter().map(|input| ("input", input.beat, input.span)))
            .chain(self.checks.iter().map(|check| ("check", check.beat, check.span)))
            .chain(file.picture.iter().map(|picture| ("picture", picture.beat, picture.span)));
        for (noun, beat, span) in beats {
            if beat > level.last_beat() {
                let help = format!("the level ends at beat {}", level.last_beat());
                problems.error(span, format!("this {noun} is past the level's end"), help);
            } else if level.track.tick_at_beat(beat) < level.track.tick_at_beat(file.start.beat) {
                let help = format!("`[start]` has beat {}", file.start.beat);
                problems.error(span, format!("this {noun} is before the run's start"), help);
            }
        }

        let tables = file.check.iter().chain([&file.expect]);
        for flags in tables.filter_map(|table| table.get(expectation::FLAGS_FIELD)) {
            let names = flags.as_array().into_iter().flatten().filter_map(toml::Value::as_str);
            if let Err(help) = level.flags_named(&names.map(str::to_owned).collect::<Vec<_>>()) {
                problems.error(flags.span, "this flag can never be set", help);
            }
        }
        expected_event::check_against(&file.expect_event, level, problems);
        file.start.check_against(level, file.start.span, problems);
    }
}

/// Reports the first `[[input]]` that does nothing or, failing that, a scenario that tests nothing.
fn report_first_empty_table(file: &ScenarioFile, problems: &mut Problems) {
    let counts = [file.expect.len(), file.check.len(), file.expect_event.len(), file.picture.len()];
    if let Some(input) = file.input.iter().find(|input| input.does_nothing()) {
        let help = "give it a `press`, a `steer` or a `fire`";
        problems.error(input.span, "this input does nothing", help);
    } else if counts == [0; 4] {
        let help = "add an `[expect]` table with a line such as outcome = \"cleared\"";
        problems.error(file.expect.span, "this scenario expects nothing", help);
    }
}

/// `--update-pictures` writes these files, so each must be a picture of its own in the scenario's
/// folder. This also gives their paths `/` between the parts.
fn check_picture_files(pictures: &mut [Located<PictureTable>], problems: &mut Problems) {
    let mut names = BTreeSet::new();
    for file in pictures.iter_mut().map(|picture| &mut picture.value.file) {
        let is_png = |path: &String| extension_of(path).is_some_and(|it| it == "png");
        let Some(path) = tidy_path(file).ok().filter(is_png) else {
            let help = "name a .png file in the scenario's folder, or in a folder inside it";
            problems.error(file.span, "a picture cannot be kept here", help);
            continue;
        };
        if !names.insert(path.to_lowercase()) {
            problems.error(file.span, "another picture has this file", "give each its own");
        }
        file.value = path;
    }
}
