// Tests that the browser plays and draws a run exactly as the desktop does.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { test } from "node:test";
import { runDesktop, tempPath } from "./support/desktop.js";
import { maxTileDifference } from "./support/picture.js";
import { SCREENSHOT_FOLDER, settingsWithQuality, openPage } from "./support/player.js";

/** A larger page would be laid out as a phone is, and its HUD would differ from a picture's. */
const SIZE = { width: 448, height: 252 };
/** How far one press of the right arrow seeks in the replay viewer. */
const SEEK_TICKS = 300;
/** The largest accepted difference in a tile's mean colour, out of 255. */
const MAX_COLOR_DIFFERENCE = 12;
/** The viewer's timeline and the verdict cover this band, as fractions of the picture's height. */
const OVERLAY_BAND = { top: 0.11, bottom: 0.33 };

/**
 * Has the desktop's autopilot fly a level, and returns its report and its replay.
 * @param {string} level
 */
async function recordOnDesktop(level) {
  const path = tempPath(`${level}.replay`);
  /** @type {{ checksum: string, beat: number, ticks: number }} */
  const report = JSON.parse(
    await runDesktop("sim", level, "--seed", "7", "--record", path, "--json"),
  );
  return { ...report, path, bytes: await readFile(path) };
}

test("a replay from the desktop has the same checksum and the same picture", async (t) => {
  const [run, player] = await Promise.all([
    recordOnDesktop("eclipse"),
    openPage(t, {
      device: { viewport: SIZE },
      savedFiles: { "settings.toml": settingsWithQuality("high") },
    }),
  ]);
  // Dropping a file on the start screen starts the game, as a click on Start would.
  await player.dropFiles({ "eclipse.replay": run.bytes });
  const verdict = await player.waitForText("notice", "checksum");
  assert.match(verdict, new RegExp(`^note: verified: cleared .* checksum ${run.checksum}$`));
  t.diagnostic(`after ${run.ticks} ticks, both builds have the checksum ${run.checksum}`);

  await player.waitForScreen("Watching");
  await player.page.waitForSelector("#start-screen", { state: "hidden" });
  const seeks = Array(8).fill("ArrowRight");
  await player.press("Enter", "r", ...seeks);
  await player.waitForScreen("paused");
  // The viewer stops at the start of a tick, and `shot` draws the end of one.
  const tick = SEEK_TICKS * seeks.length - 1;
  const beat = (run.beat / run.ticks) * tick;
  const size = `${SIZE.width}x${SIZE.height}`;
  const desktopPath = `${SCREENSHOT_FOLDER}desktop.png`;
  await runDesktop("shot", run.path, "--beat", String(beat), "--size", size, "--out", desktopPath);
  const [desktopPng, browserPng] = await Promise.all([
    readFile(desktopPath),
    player.page.screenshot(),
  ]);
  await writeFile(`${SCREENSHOT_FOLDER}browser.png`, browserPng);

  const difference = maxTileDifference(
    desktopPng,
    browserPng,
    (y) => y < OVERLAY_BAND.top || y > OVERLAY_BAND.bottom,
  );
  t.diagnostic(`the pictures differ by at most ${difference.toFixed(1)} of 255`);
  assert(
    difference <= MAX_COLOR_DIFFERENCE,
    `the pictures in ${SCREENSHOT_FOLDER} differ by ${difference}`,
  );
});

test("closing the page saves the run so far, and the desktop verifies it", async (t) => {
  const player = await openPage(t);
  await player.start();
  await player.press("Enter");
  await player.waitForScreen("Should up climb");
  await player.press("Enter");
  await player.waitForScreen("Flying Flight School");
  await player.page.keyboard.down("z");
  await player.press("ArrowLeft", "x", "ArrowUp", "v", "ArrowRight");
  await player.page.reload();

  await writeFile(tempPath("browser.replay"), await player.readSavedFile("replays/last.replay"));
  const report = JSON.parse(
    await runDesktop("replay", tempPath("browser.replay"), "--verify", "--json"),
  );
  assert.equal(report.level, "Flight School");
  assert(report.ticks >= 5);
});
