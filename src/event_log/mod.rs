//! The event log that `--events` writes: what happened in a run, as one JSON object to a line.
//!
//! The log is made from snapshots and events alone, so a replay of other rules gives one too.
//! `docs/events.md` describes it for users.

mod activity;
mod entry;
mod translate;

use std::io::{self, Write};
use std::sync::Arc;

use crate::content::Level;
use crate::content::reader::{LineIndex, Span};
use crate::replay::{Playback, Replay};
use crate::sim::Snapshot;
use crate::view::View;
use entry::{Entry, LogEvent};
use translate::TickTranslator;

/// Plays `replay` to its end, and writes each event to `out` as it happens.
pub fn write_event_log(replay: &Arc<Replay>, out: &mut dyn Write) -> io::Result<()> {
    let level = &*replay.level;
    let mut playback = Playback::new(replay.clone());
    let mut previous = playback.snapshot();
    // Nothing is drawn. The view is kept up to date for the sake of its camera.
    let mut view = View::new(replay.library.clone(), replay.level.clone(), previous.clone());

    let mut log = LogWriter::new(level, out);
    let ship = previous.ship;
    let start = LogEvent::Start { level: &level.name, team: ship.team, shield: ship.shield };
    log.write(previous.tick, start, None)?;
    log.write_activity(&previous)?;

    while let Some(events) = playback.step() {
        let current = playback.snapshot();
        view.tick(current.clone(), &events);
        let translator = TickTranslator { level, view: &view, previous: &previous };
        for (event, span) in events.iter().filter_map(|&event| translator.translate(event)) {
            log.write(current.tick, event, span)?;
        }
        log.write_score(&previous, &current)?;
        log.write_activity(&current)?;
        previous = current;
    }

    let Snapshot { tick, outcome, score, .. } = previous;
    log.write(tick, LogEvent::End { outcome, score }, None)
}

struct LogWriter<'a> {
    level: &'a Level,
    lines: LineIndex,
    /// Whether the last word on the player's activity was `busy`, or `None` if there was none.
    is_busy: Option<bool>,
    out: &'a mut dyn Write,
}

impl<'a> LogWriter<'a> {
    fn new(level: &'a Level, out: &'a mut dyn Write) -> Self {
        Self { level, lines: LineIndex::new(&level.source), is_busy: None, out }
    }

    /// Writes one line. `span` is the table in the level's text that the event is about.
    fn write(&mut self, tick: u32, event: LogEvent<'_>, span: Option<Span>) -> io::Result<()> {
        let line = span.map(|span| self.lines.line_of(span));
        let entry = Entry { tick, beat: self.level.track.beat_at_tick(tick), event, line };
        serde_json::to_writer(&mut *self.out, &entry)?;
        self.out.write_all(b"\n")
    }

    /// Writes `score` if the score or the multiplier has moved.
    fn write_score(&mut self, previous: &Snapshot, current: &Snapshot) -> io::Result<()> {
        let Snapshot { tick, score, multiplier, .. } = *current;
        if (score, multiplier) == (previous.score, previous.multiplier) {
            return Ok(());
        }
        self.write(tick, LogEvent::Score { score, multiplier }, None)
    }

    /// Writes `busy` or `quiet` if the player has found something to do, or has run out of it.
    fn write_activity(&mut self, snapshot: &Snapshot) -> io::Result<()> {
        let is_busy = activity::is_anything_to_do(snapshot, self.level);
        if self.is_busy.replace(is_busy) == Some(is_busy) {
            return Ok(());
        }
        self.write(snapshot.tick, if is_busy { LogEvent::Busy } else { LogEvent::Quiet }, None)
    }
}
