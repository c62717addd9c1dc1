use super::*;
use crate::content::effects::ParameterType;
use crate::testing::load_level_with_files;

fn read(text: &str) -> Result<SurfaceShader, String> {
    SurfaceShader::read(&SourceFile::new("lava.glsl", text)).map_err(|report| report.to_string())
}

/// A shader whose second line is `statements`.
fn with_body(statements: &str) -> String {
    format!("vec3 surface(SurfacePoint point) {{\n{statements}\nreturn point.color; }}")
}

#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    let error = read(text).map(|shader| shader.code).unwrap_err();
    assert!(error.contains(expected), "{text}\n{error}");
}

#[test]
fn no_loop_without_a_fixed_end_is_accepted() {
    for statements in [
        "while (true) {}",
        "do {} while (true);",
        "for (;;) {}",
        "for (int i = 0; i < 4; i--) {}",
        "for (int i = 0; i < 4; i += 0) {}",
        "for (int i = 0; i != 5; i += 2) {}",
        "int n = 4; for (int i = 0; i < n; i++) { n++; }",
        "for (float t = 0.0; t < point.seconds; t += 1.0) {}",
        "for (int i = 0; i < 4; i++) i--;",
        "wh/**/ile (true) {}",
        "#define FOREVER while (true)",
        "// \\\n while (true) {}",
    ] {
        assert!(read(&with_body(statements)).is_err(), "{statements}");
    }
}

#[test]
fn a_loops_body_cannot_reach_the_counter_that_ends_it() {
    let code = read(&with_body("for (int i = 0; i < 4; i++) { i = 0; }")).unwrap().code;
    assert!(code.contains("for (int own_1 = 0; own_1 < 4; own_1++) { int i ="), "{code}");
    assert_refused(&with_body("for (int i = 0; i < 4; i++) { own_1 = 0; }"), "starts with `own_`");
}

#[test]
fn the_work_of_nested_loops_and_calls_is_added_up() {
    let nested = |count: u32| {
        let header = |name: &str| format!("for (int {name} = 0; {name} < {count}; {name}++)");
        with_body(&format!("{} {{ {} {{ point.color *= 0.5; }} }}", header("i"), header("j")))
    };
    assert!(read(&nested(10)).is_ok());
    assert_refused(&nested(100), "5,000 steps");

    // Each function calls the last one twice, so the work doubles with no loop at all.
    let doubling = |n: u32| format!("float f{n}() {{ return f{0}() + f{0}(); }}\n", n - 1);
    let functions = String::from_iter((1..40).map(doubling));
    assert_refused(&format!("float f0() {{ return 1.0; }}\n{functions}"), "5,000 steps");
}

#[test]
fn nothing_can_recurse() {
    assert_refused(&with_body("surface(point);"), "cannot call itself");
    assert_refused("float a() { return b(); }\nfloat b() { return a(); }", "no function `b`");
    assert_refused("float b();\nfloat a() { return b(); }", "out of place");
}

#[test]
fn a_shader_reaches_nothing_but_its_point() {
    assert_refused(&with_body("gl_FragColor = vec4(1.0);"), "`gl_`");
    assert_refused(&with_body("discard;"), "`discard`");
    assert_refused(&with_body("texture2D(a, b);"), "no function `texture2D`");
}

#[test]
fn an_error_names_the_file_and_the_line() {
    assert_refused(&with_body("float a = smoothstp(0.0, 1.0, 0.5);"), "lava.glsl:2:11");
    assert_refused(&with_body("float a = smoothstp(0.0, 1.0, 0.5);"), "did you mean `smoothstep`");
}

#[test]
fn the_code_for_the_driver_keeps_each_statement_on_its_line() {
    let text = format!("/* Two\nlines */\nuniform float heat = 1;\n{}", with_body("float marker;"));
    for text in [text.clone(), text.replace('\n', "\r\n")] {
        let code = read(&text).unwrap().code;
        assert_eq!(code.lines().position(|line| line.contains("marker")), Some(4));
    }
}

#[test]
fn a_uniform_is_a_parameter_with_the_range_and_help_in_its_comment() {
    let uniforms = "uniform float heat = 0.5; // -1 to 2: How hot.\n\
                    uniform vec3 tint = vec3(1.0, 0.5, 0.0);\n\
                    uniform float size = 8;\n";
    let shader = read(&(uniforms.to_owned() + &with_body(""))).unwrap();
    let [heat, tint, size] = &shader.parameters[..] else { panic!() };
    assert_eq!((heat.range, &*heat.about), ([-1.0, 2.0], "How hot."));
    assert_eq!(tint.kind, ParameterType::Color);
    assert_eq!(size.range, [0.0, 16.0]);
    assert_refused("uniform float heat = 3; // 0 to 2", "outside its range");
}

#[test]
fn a_level_sets_a_parameter_only_within_its_range() {
    let shader = format!("uniform float heat = 0.5; // 0 to 2\n{}", with_body(""));
    let load = |setting: &str| {
        let text = format!("name = 'A'\nlength = 8\n{setting}\npreset.lava.shader = 'lava.glsl'");
        load_level_with_files(&text, &[("lava.glsl", shader.as_bytes())])
            .map(drop)
            .map_err(|report| report.to_string())
    };
    assert_eq!(load("cue = [{ beat = 2, look.shader.heat = 2 }]"), Ok(()));
    assert!(load("look.shader.heat = 3").unwrap_err().contains("0 to 2"));
    assert!(load("look.shader.haet = 1").unwrap_err().contains("`heat`"));
}

#[test]
fn a_level_whose_shader_is_refused_still_loads_and_says_why() {
    let text = "name = 'A'\nlength = 8\nlook.shader.heat = 1\npreset.lava.shader = 'lava.glsl'";
    let shader = with_body("while (true) {}");
    let (level, report) = load_level_with_files(text, &[("lava.glsl", shader.as_bytes())]).unwrap();
    assert!(level.shaders.by_preset.is_empty());
    assert!(report.to_string().contains("lava.glsl:2:1"), "{report}");
}
