//! Tests of `phasewing map`, which read its SVG back with an XML parser.

use quick_xml::events::Event;

use super::HOSTILE;
use crate::support::Sandbox;

const LEVEL: &str = "name = 'Gates'\nlength = 40\n\
    [[obstacle]]\nbeat = 8\nwidth = 24\nteam = 'ember'\n\
    [[enemy]]\nbeat = 36\nteam = 'ice'\n";

/// What an XML parser finds in a map.
#[derive(Default)]
struct ParsedMap {
    /// The name of each element.
    elements: Vec<String>,
    /// The `class` attribute of each element that has one.
    classes: Vec<String>,
    /// All of the text between tags, joined together.
    text: String,
}

impl ParsedMap {
    fn parse(svg: &str) -> Self {
        let is_illegal = |character: char| {
            (character.is_control() && character != '\n') || character == '\u{ffff}'
        };
        assert!(!svg.contains(is_illegal), "the map has a character that XML cannot hold");

        let decode = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut map = Self::default();
        let mut reader = quick_xml::Reader::from_str(svg);
        loop {
            match reader.read_event().unwrap() {
                Event::Start(tag) | Event::Empty(tag) => {
                    map.elements.push(decode(tag.name().as_ref()));
                    let class = tag.try_get_attribute("class").unwrap();
                    map.classes.extend(class.map(|class| decode(&class.value)));
                }
                Event::Text(text) => map.text += &decode(&text),
                Event::GeneralRef(entity) => {
                    map.text += quick_xml::escape::resolve_xml_entity(&decode(&entity)).unwrap();
                }
                Event::Eof => return map,
                _ => {}
            }
        }
    }

    fn count_class(&self, class: &str) -> usize {
        self.classes.iter().filter(|found| *found == class).count()
    }
}

/// Runs `phasewing map` on the text of a level, and parses the file that it writes.
fn draw_map(level: &str, flags: &str) -> ParsedMap {
    let sandbox = Sandbox::new();
    sandbox.write("level.toml", level);
    sandbox.run(&format!("map level.toml --out maps/level.svg {flags}")).assert_status(0);
    ParsedMap::parse(&sandbox.read("maps/level.svg"))
}

#[test]
fn a_map_shows_each_object_and_the_route_in_both_views() {
    let map = draw_map(LEVEL, "");
    for text in [
        "ember box at beat 8, line 3",
        "ice enemy at beat 36, line 7",
        "found a route without a hit",
    ] {
        assert!(map.text.contains(text), "{text}");
    }
    assert!(map.count_class("route") > 4);
    assert!(map.count_class("swap") >= 3);
    assert_eq!(map.count_class("stop"), 0);

    // With no route, only the legend's line and swap marker are left.
    let without_route = draw_map(LEVEL, "--no-route");
    assert_eq!(without_route.count_class("route"), 1);
    assert_eq!(without_route.count_class("swap"), 1);
}

#[test]
fn a_map_marks_where_the_solver_was_stopped() {
    let map = draw_map(&LEVEL.replace("ember", "neutral"), "");
    assert!(map.text.contains("no route found past beat 8"));
    assert_eq!(map.count_class("stop"), 2);
}

#[test]
fn a_map_shows_the_range_of_a_moving_pickup_in_both_views() {
    let [still, moving] = ["", "slide = { x = 4 }"].map(|motion| {
        let level = format!("{LEVEL}[[pickup]]\nbeat = 16\n{motion}");
        draw_map(&level, "--no-route").count_class("reach")
    });
    assert_eq!(moving, still + 2);
}

#[test]
fn markup_in_a_level_stays_text() {
    let map = draw_map(HOSTILE, "");
    assert!(map.text.contains("../</title><script>&amp;"));
    assert!(map.text.contains("]]></text><script>"));
    assert!(!map.elements.contains(&"script".to_owned()));
}

#[test]
fn the_longest_level_fits_one_page() {
    let map = draw_map("name = 'Long'\nlength = 100_000", "--no-route");
    // Each row shows the corridor twice.
    let rows = map.count_class("corridor") / 2;
    assert_eq!(rows, 40);
}

#[test]
fn no_map_is_written_for_a_broken_level_or_over_the_level() {
    let sandbox = Sandbox::new();
    sandbox
        .write("broken.toml", "length = 8")
        .run("map broken.toml --out map.svg")
        .assert_status(1)
        .assert_prints("has no `name`");
    assert!(!sandbox.path("map.svg").exists());
    sandbox.write("level.toml", LEVEL).run("map level.toml --out ./level.toml").assert_status(2);
    assert_eq!(sandbox.read("level.toml"), LEVEL);
}

const FORK: &str = "name = 'Fork'\nlength = 40\n\
    pickup = [{ beat = 8, x = 8, sets = 'high' }]\n\
    obstacle = [\n\
      { beat = 24, x = 6, when = 'high', repeat = { count = 2, every = 2 } },\n\
      { beat = 24, x = -6, unless = 'high' },\n\
    ]\n\
    bend = [{ beat = 30, turn = 10, when = 'high' }]\n";

#[test]
fn a_map_shows_one_fork_in_full_and_the_other_faintly() {
    let [high, low] = ["high", "no:high"].map(|route| draw_map(FORK, &format!("--route {route}")));
    assert_eq!(high.count_class("neutral other-fork"), 1);
    assert_eq!(low.count_class("neutral other-fork"), 2);
    assert!(high.text.contains("right 10°") && !low.text.contains("right 10°"));
    for text in [
        "flag (sets high) at beat 8, line 3",
        "flag (when high) at beat 24, line 5",
        "neutral box (unless high) at beat 24, line 6",
    ] {
        assert!(high.text.contains(text) && low.text.contains(text), "{text}");
    }

    let sandbox = Sandbox::new();
    let output = sandbox.write("level.toml", FORK).run("map level.toml --out a.svg --route hihg");
    output.assert_status(2).assert_prints("did you mean `high`?");
}

#[test]
fn a_map_traces_a_flyer_in_both_views() {
    let level =
        format!("format = 2\n{LEVEL}[[enemy]]\nbeat = 16\nkind = 'dart'\nentrance = 'cross'");
    assert_eq!(draw_map(&level, "--no-route").count_class("flight"), 2);
}

#[test]
fn the_map_of_a_huge_level_has_a_sample_of_its_things_and_says_so() {
    let sandbox = Sandbox::new();
    let gems = "pickup = [{ beat = 0, kind = 'gem', repeat = { count = 4000, every = 0.008 } }]";
    sandbox.write("a.toml", format!("name = 'A'\nlength = 32\n{gems}"));
    sandbox.run("map a.toml --no-route --out a.svg").assert_status(0);
    let svg = sandbox.read("a.svg");
    assert_eq!(svg.matches("gem at beat").count(), 500);
    assert!(svg.contains("3,500 more are not drawn"));
}
