// Tests the level editor in the browser, with a real mouse and keys.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { runDesktop } from "./support/desktop.js";
import { SCREENSHOT_FOLDER, openPage } from "./support/player.js";

const VIEWPORT = { width: 1280, height: 720 };
/** Where the editor draws things in a window of that size, in pixels. */
const PLAN = { beatZeroX: 32, pixelsPerBeat: 24, centerY: 648 };
const SHARE_MENU = { x: 1124, y: 18 };
const DOWNLOAD_ITEM = { x: 1130, y: 66 };

test("a level is made, saved, flown and downloaded, and is there after a reload", async (t) => {
  const player = await openPage(t, { device: { viewport: VIEWPORT } });
  /** @param {{ x: number, y: number }} point */
  const click = async ({ x, y }) => {
    // The editor has to see the pointer arrive before it sees the click.
    await player.page.mouse.move(x, y);
    await player.waitForFrame();
    await player.page.mouse.click(x, y);
    await player.waitForFrame();
  };
  await player.start();
  for (const row of ["Editor", "New level"]) await player.chooseRow(row);
  await player.pollUntil(
    () => player.elementText("screen-summary"),
    (summary) => summary === "Editor",
  );

  // Key 1 takes up an ember gate.
  await player.press("1");
  await click({ x: PLAN.beatZeroX + 8 * PLAN.pixelsPerBeat, y: PLAN.centerY });
  await player.press("Control+s");
  const readLevel = async () => String(await player.readSavedFile("levels/my-level.toml"));
  const level = await player.pollUntil(readLevel, (text) => text.includes("[[obstacle]]"));
  assert.match(level, /beat = 8\nwidth = 24\nteam = "ember"/);
  await player.page.screenshot({ path: `${SCREENSHOT_FOLDER}editor.png` });

  await player.press("F5");
  await player.waitForScreen("Editor, flying");
  await player.press("x", "F5");
  await player.waitForText("notice", "Flew from beat");

  const downloading = player.page.waitForEvent("download");
  await click(SHARE_MENU);
  await click(DOWNLOAD_ITEM);
  const path = await (await downloading).path();
  assert.equal(await readFile(path, "utf8"), level);
  assert.match(await runDesktop("check", path, "--solve"), /found a route/);

  await player.page.setViewportSize({ width: 320, height: 180 });
  await player.page.reload();
  await player.start();
  await player.chooseRow("Your levels");
  await player.press("Enter", "Enter");
  await player.waitForScreen("Flying");
});
