use super::file_with;
use crate::content::reader::{DiagnosticReport, Severity, SourceFile};
use crate::testing::load_level_text;

/// Each text has one problem, at the `^`, whose message and help hold the given words.
#[track_caller]
fn assert_each_says(severity: Severity, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(things, words)| {
        let text = file_with(things);
        let before = &text[..text.find('^').unwrap()];
        let place = (
            before.matches('\n').count() + 1,
            before.rsplit('\n').next().unwrap().chars().count() + 1,
        );
        let report = load_level_text(&text.replace('^', ""))
            .map_or_else(|errors| errors, |(_, warnings)| warnings);
        let is_right = matches!(&report.diagnostics[..], [only] if only.severity == severity
            && (only.line, only.column) == place
            && format!("{}: {}", only.message, only.help).contains(words));
        (!is_right).then(|| format!("wanted `{words}` at {place:?}, not:\n{report}\n\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn an_unknown_name_gets_the_likely_one() {
    assert_each_says(
        Severity::Error,
        &[
            ("[[^obstacles]]\nbeat = 8", "did you mean `obstacle`"),
            ("[[^enemies]]\nbeat = 8", "did you mean `enemy`"),
            ("[[obstacle]]\n^baet = 8", "did you mean `beat`"),
            ("[[obstacle]]\nbeat = 8\n^colour = 'ice'", "did you mean `team`"),
            ("[[obstacle]]\nbeat = 8\n^count = 4", "inside `repeat`"),
            ("[[obstacle]]\nbeat = 8\n^bpm = 90", "at the top of the file"),
            ("[[obstacle]]\nbeat = 8\nteam = ^'embre'", "did you mean `ember`"),
            ("[[obstacle]]\nbeat = 8\nshape = ^'rnig'\nthickness = 0.5", "did you mean `ring`"),
            ("[[enemy]]\nbeat = 8\nkind = ^'dorne'", "did you mean `drone`"),
            ("[[scenery]]\nbeat = 8\nmodel = ^'plam'", "did you mean `palm`"),
            ("theme = ^'sunst'", "did you mean `sunset`"),
            ("[look.grid]\n^grid_colour = '#ffffff'", "did you mean `grid_color`"),
            ("[look]\n^grid_spacing = 4", "inside `grid`"),
            ("[pattern.gate]\n[[place]]\nbeat = 8\npattern = ^'gaet'", "did you mean `gate`"),
            ("# é→\ncue = [{ text = 'é→', beat = 8, ^ovre = 1 }]", "did you mean `over`"),
            ("[[obstacle]]\nbeat = 8\n^'高' = 1", ": the choices are"),
        ],
    );
}

#[test]
fn a_wrong_value_gets_what_would_be_right() {
    assert_each_says(
        Severity::Error,
        &[
            ("speed = ^nan", "not a finite number"),
            ("speed = ^401", "1 to 400"),
            ("speed = ^1e40", "1 to 400"),
            ("speed = ^99999999999999999999", "1 to 400"),
            ("bpm = ^'120'", "cannot be in quotes"),
            ("format = ^2", "newer version of the game"),
            ("[look.grid]\ngrid_spacing = ^0", "0.1 to 100"),
            ("[look.grid]\ngrid_color = ^'#ff00f'", "#rrggbb"),
            ("[look.grid]\ngrid_color = [1, 0, ^255]", "0 to 1"),
            ("[look.global]\nwind = ^[1, 0, 0]", "a list of 2 values"),
            ("^[obstacle]\nbeat = 8", "double brackets"),
            ("^[[obstacle]]\nx = 1", "has no `beat`"),
            ("[[obstacle]]\nbeat = 8\nwidth = ^0", "0.1 to 1000"),
            ("[[obstacle]]\nbeat = 8\nrepeat = ^4", "repeat = { count = … }"),
            ("[[obstacle]]\nbeat = 8\nrepeat = { count = ^2.5 }", "not a whole number"),
            ("[[obstacle]]\nbeat = 8\nrepeat = { count = ^1_000_000_000 }", "1 to 200000"),
            ("[[obstacle]]\nbeat = 8\n^Beat = 9", "set twice"),
        ],
    );
}

#[test]
fn nothing_is_silently_ignored() {
    let boss = "[boss]\nname = 'B'\npart.a = { model = 'core' }\n";
    assert_each_says(
        Severity::Error,
        &[
            ("checkpoint = [{ beat = 8, repeat = { count = 2, ^dx = 1 } }]", "count, every"),
            (
                "enemy = [{ beat = 8, repeat = { count = 2, ^turn = 1 } }]",
                "unknown key `turn` in `repeat`",
            ),
            ("enemy = [{ beat = 8, formation = { every = ^1 } }]", "only a trail or a vee"),
            (
                "enemy = [{ beat = 8, formation = { shape = 'trail', spacing = ^1 } }]",
                "no `spacing`",
            ),
            ("enemy = [{ beat = 8, path = [{ beat = 0 }, ^{ beat = 0 }] }]", "not later"),
            ("obstacle = [{ beat = 8, thickness = ^0.5 }]", "only an arch or a ring"),
            ("obstacle = [{ beat = 8, shape = 'ring', thickness = ^1 }]", "no opening"),
            ("obstacle = [{ beat = 8, team = 'ice', preset = ^'gold' }]", "always a lattice"),
            (&format!("{boss}phase = [{{ destroy = [^'b'] }}]"), "unknown part `b`"),
            (
                &format!("{boss}phase = [{{ destroy = ['a'] }}, {{ destroy = [^'a'] }}]"),
                "already destroyed",
            ),
            (
                &format!(
                    "{boss}part.b = ^{{ model = 'core', armored = true }}\nphase = [{{ destroy = ['b'] }}]"
                ),
                "`team`",
            ),
        ],
    );
}

#[test]
fn a_line_that_is_not_toml_gets_the_likely_fix() {
    let cases = [
        ("theme = sunset", "in quotes"),
        ("theme = “sunset”", "straight quotes"),
        ("theme = \"sunset", "close the quotes"),
        ("speed = 48,5", "plain number"),
        ("speed = .5", "plain number"),
        ("speed = −6", "plain hyphen"),
        ("speed =\u{a0}6", "non-breaking"),
        ("speed = 6 // fast", "starts with #"),
        ("speed = 6 bpm = 90", "line of its own"),
        ("```toml", "remove this line"),
        ("speed = 6\rbpm = 90", "line endings"),
        ("speed: 6", "key = value"),
        ("length = 8", "each key once"),
        ("look.grid.grid_color = #ff00ff", "in quotes"),
        ("cue = [{ beat = 1 over = 2 }]", "commas between"),
        ("[[obstacle]", "close each bracket"),
        ("[pattern.my gate]", "no spaces"),
    ];
    for (line, words) in cases {
        let report = load_level_text(&file_with(line)).map(drop).unwrap_err();
        assert!(
            matches!(&report.diagnostics[..], [only] if only.line == 3 && only.help.contains(words)),
            "{report}"
        );
    }
}

#[test]
fn what_is_probably_not_meant_is_a_warning() {
    assert_each_says(
        Severity::Warning,
        &[
            ("^[[obstacle]]\nbeat = 60\nrepeat = { count = 9 }", "past the level's end"),
            (
                "pattern.a.pickup = [{ beat = 9 }]\nplace = [^{ pattern = 'a', beat = 60 }]",
                "past the level's end",
            ),
            ("^[[obstacle]]\nbeat = 1", "no time to react"),
            (
                "^[[obstacle]]\nbeat = 8\nwidth = 24\nteam = 'ice'\nrepeat = { count = 2, every = 0.3, swap_teams = true }",
                "between",
            ),
            ("^[[obstacle]]\nbeat = 8\nx = 20", "outside the corridor"),
            (
                "^[[obstacle]]\nbeat = 8\nrepeat = { count = 2, every = 0 }",
                "on top of its own copy",
            ),
            ("^[[scenery]]\nbeat = 8\nmodel = 'palm'\nx = 0", "in the corridor"),
            ("^[[cue]]\nbeat = 8", "does nothing"),
            ("^[pattern.spare]", "never placed"),
            ("^[preset.red]\ntint = '#ff0000'", "`tint_amount`"),
            ("[look.fresnel]\nrim_color = ^'#ff0000'", "palette_tint = 0"),
        ],
    );
}

#[test]
fn a_level_exactly_at_each_limit_is_accepted() {
    let chain: String = (1..16)
        .map(|n| format!("pattern.p{n}.place = [{{ pattern = 'p{}', beat = 0 }}]\n", n + 1))
        .collect();
    for text in [
        file_with(&format!("{chain}pattern.p16.pickup = [{{ beat = 1 }}]\nplace = [{{ pattern = 'p1', beat = 0 }}]")),
        file_with("pickup = [{ beat = 8, repeat = { count = 5000, every = 0.001 } }]"),
        "name = 'Test'\nlength = 100_000\npickup = [{ beat = 0.5, repeat = { count = 200_000, every = 0.5 } }]"
            .to_owned(),
    ] {
        assert_eq!(load_level_text(&text).map(|(_, warnings)| warnings), Ok(DiagnosticReport::default()));
    }
}

#[test]
fn a_thousand_problems_are_shown_and_the_rest_counted() {
    let report = load_level_text(&file_with(&"[[obstacle]]\nbeat = -1\n".repeat(1200)))
        .map(drop)
        .unwrap_err();
    assert_eq!((report.diagnostics.len(), report.omitted), (1000, 200));
}

#[test]
fn a_long_line_is_shown_only_round_the_problem() {
    let things = "{ beat = 8 }, ".repeat(5000);
    let report = load_level_text(&file_with(&format!("cue = [{things}{{ beat = -1 }}, {things}]")))
        .map(drop)
        .unwrap_err();
    assert!(
        report.to_string().len() < 1000 && report.to_string().contains("beat = -1"),
        "{report}"
    );
}

#[test]
fn another_encoding_is_named_with_its_line() {
    let report = SourceFile::decode("level.toml", b"length = 8\nname = 'Caf\xe9'").unwrap_err();
    assert!(
        report.to_string().contains("level.toml:2:12") && report.to_string().contains("UTF-8"),
        "{report}"
    );
}
