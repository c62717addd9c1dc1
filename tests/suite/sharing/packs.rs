//! Packs, as folders and as zips.

use std::io::{Cursor, Write};

use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Sandbox, VirtualDisplay, repository_root};

const LEVEL: &str = "name = 'One'\nlength = 4\nscenery = [{ beat = 2, x = 30, model = 'm/é.obj' }]";
const MODEL: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";

/// Returns a sandbox that has a copy of the example pack, as `molten`.
fn sandbox_with_example() -> Sandbox {
    let sandbox = Sandbox::new();
    let examples = repository_root().join("examples");
    for entry in WalkDir::new(examples.join("molten")).into_iter().flatten() {
        if let Ok(bytes) = std::fs::read(entry.path()) {
            sandbox.write(entry.path().strip_prefix(&examples).unwrap().to_str().unwrap(), bytes);
        }
    }
    sandbox
}

fn zip_of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
#[cfg(target_os = "linux")]
fn the_example_is_packed_dropped_and_flown_and_is_there_with_its_score_after_a_restart() {
    let designer = sandbox_with_example();
    designer.run("pack molten --out molten.zip").assert_status(0);
    let (player, display) = (Sandbox::new(), VirtualDisplay::start());
    let arguments = "--size 480x270 --quality low";

    let mut window = display.open_window(&player, arguments);
    window.drop_file(&designer.path("molten.zip"));
    window.wait_until("the pack's page", |it| it.screen_summary().starts_with("MOLTEN: EMBERS"));
    drop(designer);
    window.press_keys("Return Return");
    window.wait_until("the result", |it| it.screen_summary().starts_with("CLEARED"));
    drop(window);

    let mut window = display.open_window(&player, arguments);
    window.choose_rows(&["Your levels", "Molten"]);
    let summary = window.screen_summary();
    let score = summary.strip_prefix("MOLTEN: EMBERS ").unwrap().replace(',', "");
    assert!(player.read("home/progress.toml").contains(&format!("points = {score}\n")));

    window.choose_rows(&["Remove", "Remove it"]);
    window.wait_until("the pack to go", |_| !player.path("home/levels/molten.zip").exists());
}

#[test]
fn the_example_passes_as_a_folder_and_as_a_zip() {
    let sandbox = sandbox_with_example();
    sandbox.write("molten/notes.txt", "Not for players.");
    sandbox
        .run("pack molten --out molten.zip")
        .assert_status(0)
        .assert_prints("notes.txt: left out");
    for pack in ["molten", "molten.zip"] {
        let output = sandbox.run(&format!("check {pack}")).assert_status(0);
        assert_eq!(output.stderr, "");
        sandbox.run(&format!("smoke {pack}")).assert_status(0).assert_prints("embers.scenario");
    }
}

#[test]
fn the_first_sample_pack_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.copy_sample("packs/format-1.zip", "pack.zip");
    sandbox.run("smoke pack.zip").assert_status(0).assert_prints("embers.scenario");
}

#[test]
fn a_pack_with_a_mistake_is_not_written() {
    let sandbox = sandbox_with_example();
    sandbox.write("molten/lava.glsl", "vec3 surface(SurfacePoint point) { while (true) {} }");
    sandbox.run("pack molten --out molten.zip").assert_status(1).assert_prints("lava.glsl:1:");
    assert!(!sandbox.path("molten.zip").exists());
}

#[test]
fn a_zip_opens_however_it_was_made() {
    let zips = [
        vec![("one.toml", LEVEL), ("m/é.obj", MODEL)],
        vec![("Downloads/pack/one.toml", LEVEL), ("Downloads/pack/m/é.obj", MODEL)],
        // Windows PowerShell writes backslashes, and Windows ignores the case of letters.
        vec![("pack\\ONE.TOML", LEVEL), ("pack\\M\\é.OBJ", MODEL)],
        // macOS adds files of its own, and writes an accent apart from its letter.
        vec![("one.toml", LEVEL), ("m/e\u{301}.obj", MODEL), ("__MACOSX/._one.toml", "\0\u{5}")],
    ];
    for files in zips {
        let sandbox = Sandbox::new();
        sandbox.write("pack.zip", zip_of(files.clone()));
        let output = sandbox.run("check pack.zip").assert_status(0);
        assert_eq!(output.stdout.matches(": ok").count(), 1, "{files:?}");
    }
}

#[test]
fn a_pack_reaches_nothing_outside_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.obj", MODEL);
    let absolute = sandbox.path("secret.obj");
    for path in ["../secret.obj", absolute.to_str().unwrap()] {
        let level = LEVEL.replace("m/é.obj", path);
        sandbox.write("pack.zip", zip_of([("one.toml", &*level), ("../secret.obj", MODEL)]));
        sandbox.run("check pack.zip").assert_status(1).assert_prints("inside its folder");
    }

    #[cfg(unix)]
    {
        sandbox.write("folder/one.toml", LEVEL.replace("m/é.obj", "link.obj"));
        std::os::unix::fs::symlink(&absolute, sandbox.path("folder/link.obj")).unwrap();
        sandbox.run("pack folder --out out.zip").assert_status(1).assert_prints("folder");
        assert!(!sandbox.path("out.zip").exists());
    }
}

#[test]
fn a_zip_that_is_damaged_or_past_a_limit_is_refused_with_the_cause() {
    let names = Vec::from_iter((0..1001).map(|number| format!("{number}.toml")));
    let many = |count: usize| zip_of(names[..count].iter().map(|name| (&**name, LEVEL)));
    let whole = zip_of([("one.toml", LEVEL)]);
    // The list at a zip's end gives each file's unpacked size, 24 bytes into its entry.
    let mut bomb = whole.clone();
    let entry = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[entry + 24..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());

    // It gives the method 10 bytes in, and 14 is LZMA.
    let mut lzma = whole.clone();
    lzma[entry + 10] = 14;

    let cases = [
        (lzma, "zip it again with Deflate"),
        (many(1001), "limit of 1,000 files"),
        (many(201), "limit of 200 levels"),
        (bomb, "limit of 512 MiB"),
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (zip_of([("inner.zip", "")]), "take out the zip that is in it"),
    ];
    for (bytes, expected) in cases {
        let output = Sandbox::new().write("pack.zip", bytes).run("check pack.zip");
        assert_ne!(output.assert_prints(expected).status, 0);
    }
}
