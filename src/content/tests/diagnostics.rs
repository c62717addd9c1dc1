//! Tests that each mistake in a level gets one diagnostic, in the right place, with useful help.

use super::{errors_or_warnings, level_text_with};
use crate::content::reader::{DiagnosticReport, Severity, SourceFile};
use crate::testing::load_level_text;

/// Asserts that each case gives exactly one diagnostic, of the given severity.
///
/// A case is the body of a level, and some text that the diagnostic's "message: help" must contain.
/// A `^` in the body marks where the diagnostic must point, and is removed before loading.
#[track_caller]
fn assert_diagnostics(severity: Severity, cases: &[(&str, &str)]) {
    let mut failures = String::new();
    for (body, expected_text) in cases {
        let marked_text = level_text_with(body);
        let position = line_and_column_of_marker(&marked_text);
        let report = errors_or_warnings(load_level_text(&marked_text.replace('^', "")));

        let is_expected = match report.diagnostics.as_slice() {
            [only] => {
                only.severity == severity
                    && (only.line, only.column) == position
                    && format!("{}: {}", only.message, only.help).contains(expected_text)
            }
            _ => false,
        };
        if !is_expected {
            failures += &format!("wanted `{expected_text}` at {position:?}, not:\n{report}\n\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

/// Returns the line and column of the `^` in `text`, both counted from 1.
fn line_and_column_of_marker(text: &str) -> (usize, usize) {
    let (before_marker, _) = text.split_once('^').unwrap();
    let line = before_marker.matches('\n').count() + 1;
    let column = before_marker.rsplit('\n').next().unwrap().chars().count() + 1;
    (line, column)
}

/// Returns the errors of a level with the given body, and panics if it has none.
#[track_caller]
fn errors_for(body: &str) -> DiagnosticReport {
    load_level_text(&level_text_with(body)).map(drop).unwrap_err()
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    assert_diagnostics(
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
fn an_invalid_value_gets_a_description_of_the_valid_ones() {
    assert_diagnostics(
        Severity::Error,
        &[
            ("speed = ^nan", "not a finite number"),
            ("speed = ^401", "1 to 400"),
            ("speed = ^1e40", "1 to 400"),
            ("speed = ^99999999999999999999", "1 to 400"),
            ("bpm = ^'120'", "cannot be in quotes"),
            ("format = ^3", "newer version of the game"),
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
fn a_key_that_could_have_no_effect_is_an_error() {
    let boss = "[boss]\nname = 'B'\npart.a = { model = 'core' }\n";
    assert_diagnostics(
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
            ("pickup = [{ beat = 8, path = [{ beat = 0 }, ^{ beat = 0 }] }]", "not later"),
            ("pickup = [{ beat = 8, path = [{ beat = 0, ease = ^'fast' }] }]", "`fast`"),
            (
                "obstacle = [{ beat = 8, path = [{ beat = 0 }, ^{ beat = 0.1, angle = -145 }] }]",
                "limit of 1440 degrees a beat",
            ),
            ("obstacle = [{ beat = 8, model = ^'rok' }]", "unknown model `rok`"),
            ("obstacle = [{ beat = 8, team = 'ice', model = ^'rock' }]", "always a lattice"),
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
                    "{boss}part.b = ^{{ model = 'core', armored = true }}\n\
                     phase = [{{ destroy = ['b'] }}]"
                ),
                "`team`",
            ),
        ],
    );
}

#[test]
fn a_syntax_error_gets_the_likely_fix() {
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
    for (line, expected_help) in cases {
        let report = errors_for(line);
        let [error] = report.diagnostics.as_slice() else { panic!("{report}") };
        assert_eq!(error.line, 3, "{report}");
        assert!(error.help.contains(expected_help), "{report}");
    }
}

#[test]
fn a_valid_but_suspicious_level_gets_a_warning() {
    assert_diagnostics(
        Severity::Warning,
        &[
            ("^[[obstacle]]\nbeat = 60\nrepeat = { count = 9 }", "past the level's end"),
            (
                "pattern.a.pickup = [{ beat = 9 }]\nplace = [^{ pattern = 'a', beat = 60 }]",
                "past the level's end",
            ),
            ("^[[obstacle]]\nbeat = 1", "no time to react"),
            (
                "^[[obstacle]]\nbeat = 8\nwidth = 24\nteam = 'ice'\n\
                 repeat = { count = 2, every = 0.3, swap_teams = true }",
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
    let mut sixteen_deep = String::from("place = [{ pattern = 'p1', beat = 0 }]\n");
    for outer in 1..16 {
        let inner = outer + 1;
        sixteen_deep +=
            &format!("pattern.p{outer}.place = [{{ pattern = 'p{inner}', beat = 0 }}]\n");
    }
    sixteen_deep += "pattern.p16.pickup = [{ beat = 1 }]";

    let densest = "pickup = [{ beat = 8, repeat = { count = 5000, every = 0.001 } }]";
    let longest_and_fullest = "name = 'Test'\nlength = 100_000\n\
        pickup = [{ beat = 0.5, repeat = { count = 200_000, every = 0.5 } }]";

    for text in [&level_text_with(&sixteen_deep), &level_text_with(densest)] {
        let warnings = load_level_text(text).map(|(_, warnings)| warnings);
        assert_eq!(warnings, Ok(DiagnosticReport::default()));
    }
    let (_, warnings) = load_level_text(longest_and_fullest).unwrap();
    let messages = Vec::from_iter(warnings.diagnostics.iter().map(|it| it.message.as_str()));
    assert_eq!(messages, ["this level lasts 14 hours, and will be slow to test"]);
}

#[test]
fn a_thousand_problems_are_shown_and_the_rest_counted() {
    let report = errors_for(&"[[obstacle]]\nbeat = -1\n".repeat(1200));
    assert_eq!(report.diagnostics.len(), 1000);
    assert_eq!(report.omitted, 200);
}

#[test]
fn a_long_line_is_shown_only_around_the_problem() {
    let valid_cues = "{ beat = 8 }, ".repeat(5000);
    let body = format!("cue = [{valid_cues}{{ beat = -1 }}, {valid_cues}]");
    let printed = errors_for(&body).to_string();
    assert!(printed.len() < 1000, "{printed}");
    assert!(printed.contains("beat = -1"), "{printed}");
}

#[test]
fn a_byte_that_is_not_utf8_is_reported_at_its_position() {
    let latin_1 = b"length = 8\nname = 'Caf\xe9'";
    let printed = SourceFile::decode("level.toml", latin_1).unwrap_err().to_string();
    assert!(printed.contains("level.toml:2:12"), "{printed}");
    assert!(printed.contains("UTF-8"), "{printed}");
}

#[test]
fn a_mistake_in_a_flight_a_flag_or_a_joint_is_an_error() {
    let boss = "[boss]\nname = 'B'\n";
    let part = "part.a = { model = 'core' }\n";
    let phase = "phase = [{ destroy = ['a'] }]";
    let many_flags: String =
        (10..74).map(|flag| format!("{{ beat = 8, sets = 'f{flag}' }},\n")).collect();
    assert_diagnostics(
        Severity::Error,
        &[
            ("enemy = [{ beat = 8, entrance = ^'overtak' }]", "did you mean `overtake`"),
            ("enemy = [^{ beat = 8, kind = 'escort' }]", "give it a `team`"),
            ("enemy = [^{ beat = 8, gun = { wall = {}, beam = {} } }]", "both a `wall` and"),
            ("obstacle = [{ beat = 8, path = [{ beat = 0, ^z = 1 }] }]", "unknown key `z`"),
            ("entrance.e = { arrive = [^{ beat = 1 }], leave = [{ beat = 1 }] }", "before 0"),
            ("entrance.e = { arrive = [{ beat = -1 }], leave = [^{ beat = 0 }] }", "after 0"),
            ("speed_change = [^{ beat = 8, speed = 60, when = 'a' }]", "cannot depend on a flag"),
            (
                &format!("pickup = [{many_flags}{{ beat = 8, sets = ^'last' }}]"),
                "limit of 64 flags",
            ),
            (&format!("{boss}part.a = {{ model = 'core', parent = ^'a' }}\n{phase}"), "itself"),
            (&format!("{boss}part.a = {{ model = 'core', parent = ^'b' }}\n{phase}"), "part `b`"),
            (
                &format!(
                    "{boss}{part}phase = [{{ destroy = ['a'], loop = 4, \
                     path = [^{{ beat = 4 }}] }}]"
                ),
                "outside the phase's `loop`",
            ),
            (
                &format!("{boss}{part}phase = [{{ destroy = ['a'], ^checkpoint = [] }}]"),
                "unknown key `checkpoint`",
            ),
            (
                &format!(
                    "pattern.p.checkpoint = [{{ beat = 0 }}]\n{boss}{part}\
                     phase = [{{ destroy = ['a'], place = [^{{ pattern = 'p', beat = 0 }}] }}]"
                ),
                "cannot have a checkpoint",
            ),
            (
                &format!(
                    "{boss}time_limit = 4096\n{part}phase = [^{{ destroy = ['a'], loop = 1, \
                     pickup = [{{ beat = 0, repeat.count = 100 }}] }}]"
                ),
                "limit of 200,000 things",
            ),
        ],
    );
}

#[test]
fn a_flag_a_flyer_or_a_phase_that_cannot_work_gets_a_warning() {
    let gem = "pickup = [{ beat = 8, sets = 'door' }]\n";
    let boss_with = |second_phase: &str| {
        format!(
            "[boss]\nname = 'B'\npart.a = {{ model = 'core' }}\npart.b = {{ model = 'core' }}\n\
             part.hand = {{ model = 'core', parent = 'a' }}\n\
             phase = [{{ destroy = ['a'] }}, {second_phase}]"
        )
    };
    assert_diagnostics(
        Severity::Warning,
        &[
            ("pickup = [{ beat = 8, sets = ^'door' }]", "`door` is never used"),
            ("obstacle = [{ beat = 8, when = ^'door' }]", "`door` is never set"),
            (
                &format!("{gem}obstacle = [{{ beat = 16, when = 'door', unless = ^'dor' }}]"),
                "did you mean `door`",
            ),
            (
                &format!("{gem}obstacle = [^{{ beat = 16, when = 'door', unless = 'door' }}]"),
                "can never appear",
            ),
            (&format!("{gem}obstacle = [^{{ beat = 11, when = 'door' }}]"), "at beat 12 or later"),
            (&format!("{gem}cue = [^{{ beat = 7, text = 'A', when = 'door' }}]"), "set too late"),
            (
                "obstacle = [^{ beat = 8, sets = 'a' }, { beat = 20, when = 'a' }]",
                "cannot be broken or flown through",
            ),
            ("pickup = [^{ beat = 8, sets = 'a', when = 'a' }]", "waits for the flag that it sets"),
            ("enemy = [^{ beat = 8, kind = 'dart', x = 99 }]", "can never be shot"),
            (
                "format = 2\n[boss]\nname = 'B'\npart.a = ^{ model = 'core', behind = 20 }\n\
                 phase = [{ destroy = ['a'] }]",
                "stays out of the ship's range",
            ),
            (
                &boss_with("^{ destroy = ['b'], move.b = [{ beat = 0, z = -42 }] }"),
                "`b` is never in view in phase 2",
            ),
            (
                &boss_with("^{ destroy = ['b'], gun.hand = {} }"),
                "`hand` has fallen with its parent",
            ),
            (
                &boss_with("{ destroy = ['b'], bend = [^{ beat = 8, over = 4, turn = 120 }] }"),
                "faster than is comfortable",
            ),
            (
                &boss_with("{ destroy = ['b'], obstacle = [^{ beat = 8, x = 50 }] }"),
                "outside the corridor",
            ),
            (
                &boss_with(
                    "{ destroy = ['b'], obstacle = [{ beat = 11, width = 24, height = 1 }], \
                     bend = [^{ beat = 8, over = 8, climb = -50 }] }",
                ),
                "hides a threat",
            ),
            ("enemy = [^{ beat = 8, path = [{ beat = -2, z = 5 }] }]", "appears in plain view"),
            (
                "enemy = [^{ beat = 8, path = [{ beat = -2, z = -60 }, { beat = 0 }] }]",
                "vanishes in plain view",
            ),
            (
                "[boss]\nname = 'B'\npart.a = { model = 'core' }\n\
                 phase = [{ destroy = ['a'], obstacle = [^{ beat = 3 }] }]",
                "put it at beat 4 or later",
            ),
        ],
    );
}
