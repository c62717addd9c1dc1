//! Formats smoke test results as one HTML page, which needs no other file and has no script.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE_64;
use indexmap::IndexMap;

use super::expectations::describe_event;
use super::result::TABLE_HEADER;
use super::still_camera::Frame;
use super::{RunnableCase, SmokeCase, SmokeResult, StillCamera};
use crate::content::AssetLibrary;
use crate::content::reader::sanitize_for_terminal;
use crate::map::{HitMark, render_svg};

// These keep the page small enough to open when hundreds of runs fail.
const MAX_DETAILED_FAILURES: usize = 20;
const MAX_EVENTS: usize = 500;
const MAX_HIT_FRAMES: usize = 2;
const MAX_HITS_ON_A_MAP: usize = 300;
/// The frame of a hit is taken this long before it, while its cause is still in front of the ship.
const TICKS_BEFORE_HIT: u32 = 12;
/// These are too frequent to be of use in a list.
const UNLISTED_EVENTS: [&str; 3] = ["score", "busy", "quiet"];

/// Gives the first failures frames of their hits and of their end, unless they have pictures.
pub fn add_failure_frames(
    results: &mut [SmokeResult],
    library: &Arc<AssetLibrary>,
    camera: &mut StillCamera,
) {
    let failures = results.iter_mut().filter(|result| !result.passed).take(MAX_DETAILED_FAILURES);
    for result in failures.filter(|result| result.frames.is_empty()) {
        let Some(flown) = &result.flown else { continue };
        let (replay, level) = (flown.to_replay(library), &flown.setup.level);
        let of_hits = result.hits.iter().take(MAX_HIT_FRAMES).map(|hit| {
            let tick = level.track.tick_at_beat(hit.beat).saturating_sub(TICKS_BEFORE_HIT);
            (format!("Just before the {}", hit.describe(level)), tick)
        });
        let of_end = (format!("The end, at beat {:.2}", replay.report.beat), replay.last_tick());
        for (caption, tick) in of_hits.chain([of_end]) {
            let picture = camera.take(&replay, tick, true).ok();
            result.frames.extend(picture.map(|picture| (caption, Frame::from(&picture))));
        }
    }
}

/// `results` are those of `cases`, in the same order.
pub fn html_page(
    cases: &[SmokeCase],
    results: &[SmokeResult],
    library: &Arc<AssetLibrary>,
) -> String {
    let failures = Vec::from_iter(results.iter().filter(|result| !result.passed));
    let verdict = format!("{} passed, {} failed", results.len() - failures.len(), failures.len());
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>Smoke tests: {verdict}</title>\n<style>\n{}</style>\n\
         <h1 class=\"{}\">{verdict}</h1>\n",
        include_str!("report.css"),
        verdict_class(failures.is_empty()),
    );
    if !failures.is_empty() {
        page += "<h2>Failures</h2>\n";
    }
    for (order, result) in failures.iter().enumerate() {
        page += &failure_article(result, (order < MAX_DETAILED_FAILURES).then_some(library));
    }
    page + "<h2>Runs</h2>\n" + &runs_table(results) + "<h2>Levels</h2>\n" + &maps(cases, results)
}

fn verdict_class(has_passed: bool) -> &'static str {
    if has_passed { "passed" } else { "failed" }
}

/// Makes text safe to put between tags. None of it ever goes into an attribute.
fn escape(text: &str) -> String {
    let escape_line = |line| svg::node::Text::new(sanitize_for_terminal(line)).to_string();
    Vec::from_iter(text.lines().map(escape_line)).join("\n")
}

/// With a `library`, the article has the run's events too.
fn failure_article(result: &SmokeResult, library: Option<&Arc<AssetLibrary>>) -> String {
    let heading = escape(&format!("{} ({})", result.name, result.pilot));
    let reason = escape(&result.explanation());
    let mut article = format!("<article>\n<h3>{heading}</h3>\n<pre>{reason}</pre>\n");
    let Some((library, flown)) = library.zip(result.flown.as_ref()) else {
        return article + "</article>\n";
    };

    let figure = |(caption, Frame(png)): &(String, Frame)| {
        let image = format!("<img alt=\"\" src=\"data:image/png;base64,{}\">", BASE_64.encode(png));
        format!("<figure>{image}<figcaption>{}</figcaption></figure>\n", escape(caption))
    };
    article += &match String::from_iter(result.frames.iter().map(figure)) {
        figures if figures.is_empty() => "<p>With a display, frames are shown here.</p>\n".into(),
        figures => format!("<div class=\"frames\">\n{figures}</div>\n"),
    };

    let mut events = flown.events(library);
    events.retain(|event| !UNLISTED_EVENTS.iter().any(|name| event["event"] == *name));
    let left_out = events.len().saturating_sub(MAX_EVENTS);
    let lines = Vec::from_iter(events[left_out..].iter().map(describe_event)).join("\n");
    let which = if left_out > 0 { format!("The last {MAX_EVENTS} of ") } else { String::new() };
    let summary = format!("<summary>{which}{} events</summary>", events.len());
    article + &format!("<details>{summary}<pre>{}</pre></details>\n</article>\n", escape(&lines))
}

fn runs_table(results: &[SmokeResult]) -> String {
    let header = String::from_iter(TABLE_HEADER.map(|name| format!("<th>{name}</th>")));
    let row = |[status, cells @ ..]: [String; TABLE_HEADER.len()]| {
        let class = verdict_class(status == "ok");
        let cells = String::from_iter(cells.map(|cell| format!("<td>{}</td>", escape(&cell))));
        format!("<tr><td class=\"{class}\">{status}</td>{cells}</tr>\n")
    };
    let rows = String::from_iter(SmokeResult::table_rows(results).map(row));
    format!("<table>\n<tr>{header}</tr>\n{rows}</table>\n")
}

/// Draws each level once, with the hits of every run of it, be that a pilot's or a scenario's.
fn maps(cases: &[SmokeCase], results: &[SmokeResult]) -> String {
    let mut runs_by_level: IndexMap<&str, Vec<(&RunnableCase, &SmokeResult)>> = IndexMap::new();
    // The runs of one file come together, and so its text is hashed only once.
    let runs = cases.iter().zip(results);
    let runs =
        Vec::from_iter(runs.filter_map(|(case, it)| Some((case.runnable.as_ref().ok()?, it))));
    for of_file in runs.chunk_by(|(a, _), (b, _)| Arc::ptr_eq(&a.setup.level, &b.setup.level)) {
        runs_by_level.entry(&of_file[0].0.setup.level.source.text).or_default().extend(of_file);
    }
    runs_by_level.values().map(|runs| level_map(runs)).collect()
}

fn level_map(runs: &[(&RunnableCase, &SmokeResult)]) -> String {
    let solved = runs.iter().find_map(|(case, _)| Some((&case.setup, case.solution.get()?)));
    let setup = solved.map_or(&runs[0].0.setup, |(setup, _)| setup);
    let level = &setup.level;

    let hits = runs.iter().flat_map(|(_, result)| result.hits.iter().map(move |hit| (result, hit)));
    let marks = hits.clone().take(MAX_HITS_ON_A_MAP).map(|(result, hit)| HitMark {
        beat: hit.beat,
        position: hit.position,
        caption: format!("{} ({}): {}", result.name, result.pilot, hit.describe(level)),
        is_expected: result.pilot == "idle" || result.pilot.starts_with("random"),
    });
    let map = render_svg(setup, solved.map(|(_, solution)| solution), &Vec::from_iter(marks));

    let class = verdict_class(runs.iter().all(|(_, result)| result.passed));
    let name = escape(&format!("{} ({})", level.name, level.source.name));
    format!(
        "<details open><summary><span class=\"{class}\">{name}</span>: {} hits. A cross marks \
         each, and is faint for a careless pilot.</summary>\n{map}\n</details>\n",
        hits.count()
    )
}
