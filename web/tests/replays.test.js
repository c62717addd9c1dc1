// The browser plays and draws what the desktop does.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { test } from "node:test";
import { phasewing, scratch } from "./support/desktop.js";
import { worstDifference } from "./support/picture.js";
import { PICTURES, settingsWith, visit } from "./support/visit.js";

const SIZE = { width: 480, height: 270 };
const SEEK_TICKS = 300;
const MOST_COLOR_DIFFERENCE = 12;

/** @param {string} level */
async function record(level) {
  const path = scratch(`${level}.replay`);
  /** @type {{ checksum: string, beat: number, ticks: number }} */
  const report = JSON.parse(await phasewing("sim", level, "--seed", "7", "--record", path, "--json"));
  return { ...report, path, bytes: await readFile(path) };
}

test("a replay from the desktop has the same checksum and the same picture", async (t) => {
  const [run, player] = await Promise.all([
    record("eclipse"),
    visit(t, { device: { viewport: SIZE }, saves: { "settings.toml": settingsWith("high") } }),
  ]);
  // On the cover, where it stands in for the click on Start.
  await player.drop({ "eclipse.replay": run.bytes });
  const verdict = await player.reads("news", "checksum");
  assert.match(verdict, new RegExp(`^note: verified: cleared .* checksum ${run.checksum}$`));
  t.diagnostic(`after ${run.ticks} ticks, the checksum is ${run.checksum} on the desktop and in the browser`);

  await player.sees("Watching");
  await player.page.waitForSelector("#cover", { state: "hidden" });
  const seeks = Array(8).fill("ArrowRight");
  await player.press("Enter", "r", ...seeks);
  await player.sees("paused");
  // The viewer stops at the start of a tick, and `shot` draws the end of one.
  const tick = SEEK_TICKS * seeks.length - 1;
  const [beat, size] = [(run.beat / run.ticks) * tick, `${SIZE.width}x${SIZE.height}`];
  await phasewing("shot", run.path, "--beat", String(beat), "--size", size, "--out", `${PICTURES}desktop.png`);
  const [wanted, drawn] = await Promise.all([readFile(`${PICTURES}desktop.png`), player.page.screenshot()]);
  await writeFile(`${PICTURES}browser.png`, drawn);
  // The viewer's timeline and the verdict lie across that band.
  const difference = worstDifference(wanted, drawn, (down) => down < 0.11 || down > 0.33);
  t.diagnostic(`the pictures differ by at most ${difference.toFixed(1)} of 255`);
  assert(difference <= MOST_COLOR_DIFFERENCE, `the pictures in ${PICTURES} differ by ${difference}`);
});

test("a run that the page is closed on is kept, and the desktop verifies it", async (t) => {
  const player = await visit(t);
  await player.start();
  await player.press("Enter");
  await player.sees("Flying Flight School");
  await player.page.keyboard.down("z");
  await player.press("ArrowLeft", "x", "ArrowUp", "v", "ArrowRight");
  await player.page.reload();

  await writeFile(scratch("browser.replay"), await player.saved("replays/last.replay"));
  const report = JSON.parse(await phasewing("replay", scratch("browser.replay"), "--verify", "--json"));
  assert.equal(report.level, "Flight School");
  assert(report.ticks >= 5);
});
