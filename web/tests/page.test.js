// Sound, saves, dropped files, and what the page says when it cannot go on.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { visit } from "./support/visit.js";

const MARKUP = `<img src=x onerror=alert(1)></p><b>Hi`;

/** Runs in the page. It puts a meter on whatever goes to the speakers. */
function listen() {
  window.AudioContext = class extends AudioContext {
    meter = this.createAnalyser();
    constructor(/** @type {AudioContextOptions | undefined} */ options) {
      super(options);
      this.meter.connect(this.destination);
      Object.defineProperty(this, "destination", { value: this.meter });
      window.loudness = () => {
        const samples = new Float32Array(this.meter.fftSize);
        this.meter.getFloatTimeDomainData(samples);
        return Math.max(...samples.map(Math.abs));
      };
    }
  };
}

test("sound starts with the first click, and a setting outlasts the page", async (t) => {
  const player = await visit(t, { prepare: listen });
  const loudness = () => player.page.evaluate(() => window.loudness?.() ?? NaN);
  await player.reads("start", "Start");
  assert.equal(await loudness(), NaN, "a browser would keep an output that is opened this early silent");
  await player.start();
  await player.until(loudness, (peak) => peak > 0.05 && peak <= 1);

  for (const row of ["Options", "Game", "Name"]) await player.choose(row);
  await player.page.keyboard.type("Zed 7");
  await player.sees("YOUR NAME: Zed 7");
  await player.press("Enter");
  await player.page.reload();
  await player.start();
  for (const row of ["Options", "Game"]) await player.choose(row);
  await player.press("ArrowUp", "ArrowUp");
  await player.sees("Game: Name Zed 7");
});

test("a save that cannot be read is kept, and the player is told when storage is full", async (t) => {
  const player = await visit(t, { saves: { "progress.toml": "format = 99" } });
  await player.start();
  await player.reads("news", "progress.toml is kept as it is, because it is from a newer version");
  await player.drop({ "short.toml": `name = "Short"\nlength = 1` });
  await player.sees("Cleared");
  assert.equal(String(await player.saved("progress.toml")), "format = 99");
  assert.match(String(await player.saved("progress.v1.toml")), /cleared = true/);

  const replay = await player.saved("replays/last.replay");
  await player.page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(String(size), "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  await player.drop({ "other.toml": `name = "Other"\nlength = 1` });
  await player.reads("news", "the browser's storage is full");
  assert.notEqual(replay.length, 0);
  assert.deepEqual(await player.saved("replays/last.replay"), replay);
});

test("dropped files are played or refused, and markup in them stays text", async (t) => {
  const player = await visit(t);
  const countElements = () => player.page.locator("body *").count();
  await player.start();
  const elements = await countElements();

  await player.drop({ [`<i>broken.toml`]: `name = "Broken"\nlength = "${MARKUP}"` });
  const problem = await player.reads("problem-text", "<i>broken.toml:2:");
  assert(problem.includes(MARKUP), problem);
  assert(await player.page.isVisible("#problem"));
  assert.equal(await countElements(), elements);

  const level = `name = "${MARKUP}"\nlength = 2000\nmusic = "songs/pips.ogg"`;
  await player.drop({ "tuneful.toml": level });
  await player.reads("problem-text", "pips.ogg is missing");
  const music = await readFile(new URL("../../tests/samples/music/pips.ogg", import.meta.url));
  await player.drop({ "alone.ogg": music });
  await player.reads("problem-text", "alone.ogg is neither a level");
  await player.drop({ "pips.ogg": music, "tuneful.toml": level });
  assert.equal(await player.sees("Flying"), `Flying ${MARKUP}`);
  assert(await player.page.isHidden("#problem"));
  assert.equal(await countElements(), elements);

  const replay = await readFile(new URL("../../tests/samples/replays/rules-1.replay", import.meta.url));
  await player.drop({ "cut.replay": replay.subarray(0, 5000) });
  await player.reads("problem-text", "cut.replay");
  await player.sees("Paused");
  await player.page.click("#problem button");
  await player.choose("Main menu");

  await player.choose("Gallery");
  await player.sees("Gallery: ");
  await player.frame();
});

test("a browser with no WebGL is told so", async (t) => {
  const player = await visit(t, { prepare: () => void (HTMLCanvasElement.prototype.getContext = () => null) });
  await player.reads("fault", "Phasewing needs WebGL");
  assert(await player.page.isVisible("#fault"));
  assert(await player.page.isHidden("#start"));
});
