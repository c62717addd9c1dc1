//! `schema`, read by a validator that shares no code with the game.

use std::process::Command;

use super::every_level;
use crate::support::Sandbox;

/// What the `jsonschema` program finds wrong with a level, or with the schema itself.
fn validate(level: &str) -> Result<(), String> {
    let desk = Sandbox::new();
    desk.write("schema.json", desk.run("schema").assert_status(0).stdout);
    desk.write("level.json", toml::from_str::<serde_json::Value>(level).unwrap().to_string());
    let ran = Command::new("jsonschema")
        .args(["-i", "level.json", "schema.json"])
        .current_dir(desk.path(""))
        .output();
    let ran = ran.expect("jsonschema is installed; scripts/test does that");
    if ran.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&ran.stderr).into()) }
}

#[test]
fn every_built_in_level_and_the_starter_pass_the_schema() {
    let desk = Sandbox::new();
    desk.run("new starter.toml").assert_status(0);
    for path in every_level().into_iter().chain([desk.path("starter.toml")]) {
        assert_eq!(
            validate(&std::fs::read_to_string(&path).unwrap()),
            Ok(()),
            "{}",
            path.display()
        );
    }
}

#[test]
fn the_schema_catches_mistakes() {
    let mistakes = [
        ("speed = 401", "maximum of 400"),
        ("obstacle = [{ x = 1 }]", "'beat' is a required"),
        ("pattern.a.enemy = [{ beat = 1, team = 'red' }]", "'red' is not one of"),
        ("checkpoint = [{ beat = 1, repeat = { count = 2, dx = 1 } }]", "'dx' was unexpected"),
        ("look.grid.grid_colour = '#ffffff'", "'grid_colour' was unexpected"),
        ("cue = [{ beat = 1, look.grid.grid_color = 'pink' }]", "'pink' does not match"),
    ];
    let found = validate(&format!(
        "name = 'Test'\nlength = 8\n{}",
        mistakes.map(|(line, _)| line).join("\n")
    ))
    .unwrap_err();
    assert!(mistakes.iter().all(|(_, words)| found.contains(words)), "{found}");
}

#[test]
fn the_schema_offers_the_built_in_names() {
    let schema = Sandbox::new().run("schema").assert_status(0).json();
    let kinds = &schema["properties"]["enemy"]["items"]["properties"]["kind"]["examples"];
    assert!(kinds.as_array().unwrap().contains(&"drone".into()));
}
