//! Reads scenario files. A scenario is a test of a level: it names the level, scripts the inputs,
//! and states the results that the run must have.

mod expectation;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value as Json;

use super::Level;
use super::format::{FORMAT_VERSION, Located, MAX_BEATS, WholeNumber, choice, table};
use super::reader::{self, DiagnosticReport, NO_LOOK, Problems, SourceFile};
use super::tuning::Difficulty;
pub use expectation::Expectation;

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

/// The `[expect]` table as it is written: a value for each field of the run's report.
type ExpectTable = BTreeMap<toml::Spanned<String>, Located<toml::Value>>;

table! {
    /// A Phasewing scenario.
    #[schemars(title = "Phasewing scenario", extend("required" = ["level", "expect"]))]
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
        input: Vec<Located<InputTable>>,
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
            Self { file, expectations }
        })
    }

    /// Reports the inputs that come after `level` has ended, and the expected flags that it lacks.
    pub fn check_against(&self, level: &Level, problems: &mut Problems) {
        for input in self.file.input.iter().filter(|input| input.beat > level.last_beat()) {
            let help = format!("the level ends at beat {}", level.last_beat());
            problems.error(input.span, "this input is past the level's end", help);
        }

        let Some(flags) = self.file.expect.get(expectation::FLAGS_FIELD) else { return };
        let names = flags.as_array().into_iter().flatten().filter_map(toml::Value::as_str);
        if let Err(help) = level.flags_named(&names.map(str::to_owned).collect::<Vec<_>>()) {
            problems.error(flags.span, "this flag can never be set", help);
        }
    }
}

/// Reports the first `[[input]]` that does nothing or, failing that, an empty `[expect]`.
fn report_first_empty_table(file: &ScenarioFile, problems: &mut Problems) {
    if let Some(input) = file.input.iter().find(|input| input.does_nothing()) {
        let help = "give it a `press`, a `steer` or a `fire`";
        problems.error(input.span, "this input does nothing", help);
    } else if file.expect.is_empty() {
        let help = "add a line such as outcome = \"cleared\"";
        problems.error(file.expect.span, "this scenario expects nothing", help);
    }
}
