//! `map`, read back by an XML parser.

use quick_xml::events::Event;

use super::HOSTILE;
use crate::support::Sandbox;

const LEVEL: &str = "name = 'Gates'\nlength = 40\n\
    [[obstacle]]\nbeat = 8\nwidth = 24\nteam = 'ember'\n\
    [[enemy]]\nbeat = 36\nteam = 'ice'\n";

#[derive(Default)]
struct Picture {
    elements: Vec<String>,
    classes: Vec<String>,
    words: String,
}

fn map(level: &str, flags: &str) -> Picture {
    let desk = Sandbox::new();
    desk.write("level.toml", level)
        .run(&format!("map level.toml --out maps/level.svg {flags}"))
        .assert_status(0);
    let (text, mut picture) = (desk.read("maps/level.svg"), Picture::default());
    assert!(
        !text.contains(|it: char| (it.is_control() && it != '\n') || it == '\u{ffff}'),
        "XML cannot hold these"
    );
    let mut reader = quick_xml::Reader::from_str(&text);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                picture.elements.push(String::from_utf8_lossy(tag.name().as_ref()).into());
                let class = tag.try_get_attribute("class").unwrap();
                picture
                    .classes
                    .extend(class.map(|class| String::from_utf8_lossy(&class.value).into()));
            }
            Event::Text(words) => picture.words += &String::from_utf8_lossy(&words),
            Event::GeneralRef(name) => {
                picture.words +=
                    quick_xml::escape::resolve_xml_entity(&String::from_utf8_lossy(&name)).unwrap();
            }
            Event::Eof => return picture,
            _ => {}
        }
    }
}

impl Picture {
    fn count(&self, class: &str) -> usize {
        self.classes.iter().filter(|found| *found == class).count()
    }
}

#[test]
fn it_shows_each_thing_and_the_route_in_both_views() {
    let picture = map(LEVEL, "");
    for words in [
        "ember box at beat 8, line 3",
        "ice enemy at beat 36, line 7",
        "found a route without a hit",
    ] {
        assert!(picture.words.contains(words), "{words}");
    }
    // The legend has one of each.
    let bare = map(LEVEL, "--no-route");
    assert_eq!([bare.count("route"), bare.count("swap")], [1, 1]);
    assert!(picture.count("route") > 4 && picture.count("swap") >= 3);
    assert_eq!(picture.count("stop"), 0);
}

#[test]
fn it_marks_where_the_search_was_stopped() {
    let picture = map(&LEVEL.replace("ember", "neutral"), "");
    assert!(picture.words.contains("no route found past beat 8"));
    assert_eq!(picture.count("stop"), 2);
}

#[test]
fn markup_in_a_level_stays_text() {
    let picture = map(HOSTILE, "");
    assert!(
        picture.words.contains("../</title><script>&amp;")
            && picture.words.contains("]]></text><script>")
    );
    assert!(!picture.elements.contains(&"script".to_owned()));
}

#[test]
fn the_longest_level_fits_one_page() {
    let rows = map("name = 'Long'\nlength = 100_000", "--no-route").count("corridor") / 2;
    assert_eq!(rows, 40);
}

#[test]
fn it_writes_nothing_for_a_broken_level_and_never_over_the_level() {
    let desk = Sandbox::new();
    desk.write("broken.toml", "length = 8")
        .run("map broken.toml --out map.svg")
        .assert_status(1)
        .assert_prints("has no `name`");
    assert!(!desk.path("map.svg").exists());
    desk.write("level.toml", LEVEL).run("map level.toml --out ./level.toml").assert_status(2);
    assert_eq!(desk.read("level.toml"), LEVEL);
}
