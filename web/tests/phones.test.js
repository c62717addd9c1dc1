// Tests the menus, the HUD and the gallery on phones, at a device scale of 3.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inkHeight } from "./support/picture.js";
import { SCREENSHOT_FOLDER, openPage } from "./support/player.js";

/** @import { Player } from "./support/player.js" */

const SCALE = 3;
const UPRIGHT = { width: 390, height: 664 };
const SIDEWAYS = { width: 844, height: 340 };
/** Orbitron's capitals are 0.72 of its size high, and no text may be under 11 CSS pixels. */
const MIN_CAPITAL_HEIGHT = 0.72 * 11;

/**
 * Where a menu's row is, in CSS pixels. Rows are 44 high, under a title of 56.
 * @param {number} index
 */
const row = (index, x = 80) => ({ x, y: 56 + 44 * (index + 0.5) });

/** @param {import("node:test").TestContext} t */
async function startOnPhone(t) {
  const device = { viewport: UPRIGHT, deviceScaleFactor: SCALE, hasTouch: true, isMobile: true };
  const player = await openPage(t, { device });
  await player.page.tap("#start");
  await player.waitForScreen("PHASEWING: Play");
  await player.page.waitForSelector("#start-screen", { state: "hidden" });
  return player;
}

/** @type {(player: Player, name: string) => Promise<Buffer>} */
const screenshot = (player, name) =>
  player.page.screenshot({ path: `${SCREENSHOT_FOLDER}${name}.png` });

test("the gallery and the HUD are readable either way up, and turning only pauses", async (t) => {
  const player = await startOnPhone(t);
  await player.tap(row(8));
  await player.waitForScreen("Gallery: grid");
  await player.waitForFrame();
  // The list's title is at the top left, with a button to leave under it.
  const gallery = await screenshot(player, "phone-gallery");
  assert(inkHeight(gallery, { left: 6, top: 4, right: 120, bottom: 30 }, SCALE) >= 11);
  await player.tap({ x: 30, y: 62 });
  await player.waitForScreen("PHASEWING: Gallery");

  // Any steering would take the ship into one of these walls.
  const walls = [-7, 7].map((x) => `{ beat = 1, x = ${x}, width = 8, depth = 3000 }`);
  await player.dropFiles({ "lane.toml": `name = "Lane"\nlength = 200\nobstacle = [${walls}]` });
  await player.waitForScreen("Flying Lane");
  const scoreLabel = { left: 20, top: 14, right: 90, bottom: 31 };
  for (const [name, next] of Object.entries({ upright: SIDEWAYS, sideways: UPRIGHT })) {
    await player.waitForFrame();
    const height = inkHeight(await screenshot(player, `phone-${name}`), scoreLabel, SCALE);
    assert(height >= MIN_CAPITAL_HEIGHT - 0.5 && height < 12, `${name}: ${height}`);
    await player.page.setViewportSize(next);
    await player.waitForScreen("Paused: Resume");
    await player.tap(row(0));
    await player.waitForScreen("Flying Lane");
  }
  // The pause button is there only while touch is the device in use.
  await player.tap({ x: UPRIGHT.width - 28, y: 86 });
  await player.waitForScreen("Paused: Resume");
});

test("a tap sets a meter, and a swipe over one does not", async (t) => {
  const player = await startOnPhone(t);
  await player.tap(row(7));
  await player.waitForScreen("Options: Game");
  await player.tap(row(2));
  await player.waitForScreen("Sound: Music 100%");

  const meter = { left: 213, width: 130 };
  await player.tap(row(0, meter.left + 0.6 * meter.width));
  await player.waitForScreen("Sound: Music 60%");
  await player.swipe(row(0, meter.left + meter.width), row(0, meter.left));
  assert.equal(await player.waitForScreen("Sound"), "SOUND: MUSIC 60%");
});
