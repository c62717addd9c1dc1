// Tests sound, saves, dropped files, and what the page says when it cannot go on.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { openPage } from "./support/player.js";

/** Text that would add elements and run a script if the page ever treated it as HTML. */
const MARKUP = `<img src=x onerror=alert(1)></p><b>Hi`;

/** Runs in the page, and puts a level meter on whatever goes to the speakers. */
function installLevelMeter() {
  window.AudioContext = class extends AudioContext {
    meter = this.createAnalyser();
    constructor(/** @type {AudioContextOptions | undefined} */ options) {
      super(options);
      this.meter.connect(this.destination);
      Object.defineProperty(this, "destination", { value: this.meter });
      window.measurePeak = () => {
        const samples = new Float32Array(this.meter.fftSize);
        this.meter.getFloatTimeDomainData(samples);
        return Math.max(...samples.map(Math.abs));
      };
    }
  };
}

test("sound starts with the first click, and a setting survives a reload", async (t) => {
  const player = await openPage(t, { initScript: installLevelMeter });
  const measurePeak = () => player.page.evaluate(() => window.measurePeak?.() ?? NaN);
  await player.waitForText("start", "Start");
  assert.equal(
    await measurePeak(),
    NaN,
    "a browser would keep an output that is opened this early silent",
  );
  await player.start();
  await player.pollUntil(measurePeak, (peak) => peak > 0.05 && peak <= 1);

  for (const row of ["Options", "Game", "Name"]) await player.chooseRow(row);
  await player.page.keyboard.type("Zed 7");
  await player.waitForScreen("YOUR NAME: Zed 7");
  await player.press("Enter");
  await player.page.reload();
  await player.start();
  for (const row of ["Options", "Game"]) await player.chooseRow(row);
  await player.press("ArrowUp", "ArrowUp");
  await player.waitForScreen("Game: Name Zed 7");
});

test("an unreadable save is kept, and the player is told when storage is full", async (t) => {
  const player = await openPage(t, { savedFiles: { "progress.toml": "format = 99" } });
  await player.start();
  await player.waitForText(
    "notice",
    "progress.toml is kept as it is, because it is from a newer version",
  );
  await player.dropFiles({ "short.toml": `name = "Short"\nlength = 1` });
  await player.waitForScreen("Cleared");
  assert.equal(String(await player.readSavedFile("progress.toml")), "format = 99");
  assert.match(String(await player.readSavedFile("progress.v2.toml")), /cleared = true/);

  const replay = await player.readSavedFile("replays/last.replay");
  // Fill the storage to its last character, with items of ever smaller size.
  await player.page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(String(size), "x".repeat(size));
      } catch {
        // A smaller one may still fit.
      }
    }
  });
  await player.dropFiles({ "other.toml": `name = "Other"\nlength = 1` });
  const note = await player.waitForText("notice", "the replay, your progress and scores");
  assert.match(note, /the browser's storage is full/);
  assert.notEqual(replay.length, 0);
  assert.deepEqual(await player.readSavedFile("replays/last.replay"), replay);
});

test("dropped files are played or refused, and markup in them stays text", async (t) => {
  const player = await openPage(t);
  const countElements = () => player.page.locator("body *").count();
  await player.start();
  const elementCount = await countElements();

  await player.dropFiles({ [`<i>broken.toml`]: `name = "Broken"\nlength = "${MARKUP}"` });
  const errorText = await player.waitForText("error-text", "<i>broken.toml:2:");
  assert(errorText.includes(MARKUP), errorText);
  assert(await player.page.isVisible("#error-dialog"));
  assert.equal(await countElements(), elementCount);

  const level = `name = "${MARKUP}"\nlength = 2000\nmusic = "songs/pips.ogg"`;
  await player.dropFiles({ "tuneful.toml": level });
  await player.waitForText("error-text", "pips.ogg is missing");
  const music = await readFile(new URL("../../tests/samples/music/pips.ogg", import.meta.url));
  await player.dropFiles({ "picture.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]) });
  await player.waitForText("error-text", "picture.png is not a song, a level");
  await player.dropFiles({ "pips.ogg": music, "tuneful.toml": level });
  assert.equal(await player.waitForScreen("Flying"), `Flying ${MARKUP}`);
  assert(await player.page.isHidden("#error-dialog"));
  assert.equal(await countElements(), elementCount);

  const replay = await readFile(
    new URL("../../tests/samples/replays/rules-1.replay", import.meta.url),
  );
  await player.dropFiles({ "cut.replay": replay.subarray(0, 5000) });
  await player.waitForText("error-text", "cut.replay");
  await player.waitForScreen("Paused");
  await player.page.click("#error-dialog button");
  await player.chooseRow("Main menu");

  await player.chooseRow("Gallery");
  await player.waitForScreen("Gallery: ");
  await player.waitForFrame();
});

test("a dropped song is flown, and is then listed", async (t) => {
  const player = await openPage(t);
  await player.start();
  const song = await readFile(new URL("../../tests/samples/music/clicks.mp3", import.meta.url));
  await player.dropFiles({ "clicks.mp3": song });
  assert.equal(await player.waitForScreen("Flying"), "Flying Clicks für Two");
  assert.match(String(await player.readSavedFile("progress.toml")), /name = "Clicks für Two"/);
});

test("the keyboard works after a bad file's message on the start page is closed", async (t) => {
  const player = await openPage(t);
  await player.waitForText("start", "Start");
  await player.dropFiles({ "bad.toml": "length = -1" });
  await player.waitForText("error-text", "bad.toml");
  await player.page.waitForSelector("#start-screen", { state: "hidden" });
  await player.page.click("#error-dialog button");
  await player.waitForFrame();
  await player.press("ArrowDown");
  await player.waitForScreen("PHASEWING: Stages");
});

/** Runs in the page, and counts the buffers of sound that do not follow on from the one before. */
function installGapCounter() {
  const start = AudioBufferSourceNode.prototype.start;
  let end = 0;
  window.soundGaps = { buffers: 0, gaps: 0 };
  AudioBufferSourceNode.prototype.start = function (when = 0) {
    window.soundGaps.buffers++;
    if (Math.abs(when - end) > 0.001) window.soundGaps.gaps++;
    end = when + (this.buffer?.duration ?? 0);
    start.call(this, when);
  };
}

test("the sound has no gaps while frames keep stalling", async (t) => {
  const player = await openPage(t, { initScript: installGapCounter });
  await player.start();
  const counts = await player.page.evaluate(async () => {
    /** @param {number} milliseconds */
    const stall = async (milliseconds) => {
      for (const end = performance.now() + milliseconds; performance.now() < end;);
      await new Promise((resolve) => setTimeout(resolve, 1200));
    };
    // Nothing can foresee the first stall. It is the longest, so a busy machine fails no test.
    await stall(350);
    window.soundGaps = { buffers: 0, gaps: 0 };
    for (let count = 0; count < 4; count++) await stall(150);
    return window.soundGaps;
  });
  assert(counts.buffers > 200, `only ${counts.buffers} buffers were played`);
  assert.equal(counts.gaps, 0);
});

test("a browser with no WebGL is told so", async (t) => {
  const player = await openPage(t, {
    initScript: () => void (HTMLCanvasElement.prototype.getContext = () => null),
  });
  await player.waitForText("fatal-error", "Phasewing needs WebGL");
  assert(await player.page.isVisible("#fatal-error"));
  assert(await player.page.isHidden("#start"));
});
