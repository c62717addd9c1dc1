//! Keeps `docs/effects.md` in step with `shaders/effects.toml`.

use serde_json::Value;

use crate::support::{Sandbox, repository_root};

fn row(parameter: &Value) -> String {
    let text = |key: &str| parameter[key].as_str().unwrap();
    let choices: Vec<&str> =
        parameter["choices"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    let [least, most] = [0, 1].map(|end| parameter["range"][end].as_f64().unwrap());
    let values = match text("type") {
        _ if text("scope") == "driven" => text("type").to_owned(),
        "color" => "a colour".to_owned(),
        "name" if choices.is_empty() => "a name".to_owned(),
        "name" => choices.join(", "),
        _ => format!("{least} to {most}"),
    };
    let default = parameter["default"].to_string().replace(',', ", ");
    format!(
        "| `{}` | `{default}` | {values} | {} | {} |\n",
        text("name"),
        text("scope"),
        text("about")
    )
}

fn table(parameters: &Value) -> String {
    let rows: String = parameters.as_array().unwrap().iter().map(row).collect();
    format!("| Parameter | Default | Values | Scope | Meaning |\n|---|---|---|---|---|\n{rows}")
}

#[test]
fn the_manual_has_each_effects_picture_job_and_parameters() {
    let list = Sandbox::new().run("shaders list --json").assert_status(0).json();
    let mut sections = vec![table(&list["globals"])];
    for effect in list["effects"].as_array().unwrap() {
        let [id, about, job] = ["id", "about", "job"].map(|key| effect[key].as_str().unwrap());
        let picture = format!("pictures/effects/{id}.jpg");
        assert!(
            repository_root().join("docs").join(&picture).exists(),
            "no {picture}; run scripts/effect-pictures"
        );
        let parameters = table(&effect["parameters"]);
        sections.push(format!(
            "### {id}\n\n![{id}]({picture})\n\n{about}\n\n**In play.** {job}\n\n{parameters}"
        ));
    }
    let manual = std::fs::read_to_string(repository_root().join("docs/effects.md")).unwrap();
    // The manual wraps its lines, so all white space is compared as equal.
    let unwrapped = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let manual = unwrapped(&manual);
    // Each table is followed by a heading or by prose, so a leftover row at its end is caught.
    sections.retain(|section| {
        let rest = manual.split_once(&unwrapped(section)).map(|(_, rest)| rest);
        rest.is_none_or(|rest| rest.starts_with(" |"))
    });
    assert!(sections.is_empty(), "docs/effects.md should have:\n\n{}", sections.join("\n"));
}
