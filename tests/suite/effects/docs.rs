//! Checks that `docs/effects.md` agrees with `shaders/effects.toml`, as `phasewing shaders list`
//! reports it. On failure, the test prints the Markdown that the page should have.

use serde_json::Value;

use crate::support::{Sandbox, repository_root};

/// The Markdown table row that documents one parameter.
fn parameter_row(parameter: &Value) -> String {
    let [name, value_type, scope, about] =
        ["name", "type", "scope", "about"].map(|key| parameter[key].as_str().unwrap());
    let choices: Vec<&str> =
        parameter["choices"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    let [min, max] = [0, 1].map(|index| parameter["range"][index].as_f64().unwrap());
    let allowed_values = match value_type {
        // Only the game sets a driven parameter, so its range is of no use to the reader.
        _ if scope == "driven" => value_type.to_owned(),
        "color" => "a colour".to_owned(),
        "name" if choices.is_empty() => "a name".to_owned(),
        "name" => choices.join(", "),
        _ => format!("{min} to {max}"),
    };
    let default = parameter["default"].to_string().replace(',', ", ");
    format!("| `{name}` | `{default}` | {allowed_values} | {scope} | {about} |\n")
}

fn parameter_table(parameters: &Value) -> String {
    let rows: String = parameters.as_array().unwrap().iter().map(parameter_row).collect();
    format!("| Parameter | Default | Values | Scope | Meaning |\n|---|---|---|---|---|\n{rows}")
}

/// Replaces each run of white space with one space, so that texts match however they are wrapped.
fn collapse_whitespace(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether `page` contains `section`, with no extra row after the table that ends the section.
fn has_section(page: &str, section: &str) -> bool {
    collapse_whitespace(page)
        .split_once(&collapse_whitespace(section))
        .is_some_and(|(_before, after)| !after.starts_with(" |"))
}

#[test]
fn the_effects_page_has_the_picture_description_and_parameters_of_each_effect() {
    let listing = Sandbox::new().run("shaders list --json").assert_status(0).json();
    let mut expected_sections = vec![parameter_table(&listing["globals"])];
    for effect in listing["effects"].as_array().unwrap() {
        let [id, about, job] = ["id", "about", "job"].map(|key| effect[key].as_str().unwrap());
        let picture = format!("pictures/effects/{id}.jpg");
        assert!(
            repository_root().join("docs").join(&picture).exists(),
            "no {picture}; run scripts/effect-pictures"
        );
        let table = parameter_table(&effect["parameters"]);
        expected_sections.push(format!(
            "### {id}\n\n![{id}]({picture})\n\n{about}\n\n**In play.** {job}\n\n{table}"
        ));
    }

    let page = std::fs::read_to_string(repository_root().join("docs/effects.md")).unwrap();
    let missing: Vec<String> =
        expected_sections.into_iter().filter(|section| !has_section(&page, section)).collect();
    assert!(missing.is_empty(), "docs/effects.md should have:\n\n{}", missing.join("\n"));
}
