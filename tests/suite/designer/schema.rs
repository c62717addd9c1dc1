//! Tests the output of the `schema` command with `jsonschema`, a validator that shares no code with
//! the game.

use std::process::Command;

use super::all_level_files;
use crate::support::Sandbox;

/// Validates a level's text against the schema. The error is what `jsonschema` printed, about
/// either the level or the schema itself.
fn validate(level: &str) -> Result<(), String> {
    let sandbox = Sandbox::new();
    let schema = sandbox.run("schema").assert_status(0).stdout;
    let level_json: serde_json::Value = toml::from_str(level).unwrap();
    sandbox.write("schema.json", schema).write("level.json", level_json.to_string());

    let output = Command::new("jsonschema")
        .args(["-i", "level.json", "schema.json"])
        .current_dir(sandbox.path(""))
        .output()
        .expect("jsonschema is installed; scripts/test does that");
    if output.status.success() {
        Ok(())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into())
    }
}

#[test]
fn every_built_in_level_and_the_starter_level_pass_the_schema() {
    let sandbox = Sandbox::new();
    sandbox.run("new starter.toml").assert_status(0);
    for path in all_level_files().into_iter().chain([sandbox.path("starter.toml")]) {
        let level = std::fs::read_to_string(&path).unwrap();
        assert_eq!(validate(&level), Ok(()), "{}", path.display());
    }
}

#[test]
fn the_schema_catches_mistakes() {
    let lines_and_errors = [
        ("speed = 401", "maximum of 400"),
        ("obstacle = [{ x = 1 }]", "'beat' is a required"),
        ("pattern.a.enemy = [{ beat = 1, team = 'red' }]", "'red' is not one of"),
        ("checkpoint = [{ beat = 1, repeat = { count = 2, dx = 1 } }]", "'dx' was unexpected"),
        ("look.grid.grid_colour = '#ffffff'", "'grid_colour' was unexpected"),
        ("cue = [{ beat = 1, look.grid.grid_color = 'pink' }]", "'pink' does not match"),
    ];
    let body = lines_and_errors.map(|(line, _)| line).join("\n");
    let errors = validate(&format!("name = 'Test'\nlength = 8\n{body}")).unwrap_err();
    for (_, expected_error) in lines_and_errors {
        assert!(errors.contains(expected_error), "{errors}");
    }
}

#[test]
fn the_schema_lists_built_in_names_as_examples() {
    let schema = Sandbox::new().run("schema").assert_status(0).json();
    let kinds = &schema["properties"]["enemy"]["items"]["properties"]["kind"]["examples"];
    assert!(kinds.as_array().unwrap().contains(&"drone".into()));
}
