// Follows the main path in Firefox: the menus, a level flown with keys, its score after a reload,
// and a replay that the desktop verifies.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { test } from "node:test";
import { runDesktop, tempPath } from "./support/desktop.js";
import { SCREENSHOT_FOLDER, openPageInFirefox } from "./support/player.js";

/** The ship is destroyed unless it swaps team. */
const GATE_LEVEL = `
name = "Gate"
length = 14
obstacle = [{ beat = 10, width = 24, depth = 100, team = "ember" }]
`;

test("in Firefox, a level is flown, saved, and verified on the desktop", async (t) => {
  const player = await openPageInFirefox(t);
  await player.start();
  for (const row of ["Options", "Game", "Name"]) await player.chooseRow(row);
  await player.page.keyboard.type("o'k/1");
  await player.waitForScreen("YOUR NAME: o'k/1");
  await player.press("Enter");

  await player.dropFiles({ "gate.toml": GATE_LEVEL });
  await player.waitForScreen("Flying Gate");
  await player.press("x", "ArrowLeft");
  await player.page.screenshot({ path: `${SCREENSHOT_FOLDER}firefox.png` });
  await player.waitForScreen("Cleared");
  await writeFile(tempPath("firefox.replay"), await player.readSavedFile("replays/last.replay"));
  const report = await runDesktop("replay", tempPath("firefox.replay"), "--verify", "--json");
  assert.equal(JSON.parse(report).outcome, "cleared");

  await player.page.reload();
  await player.start();
  await player.chooseRow("Replays");
  await player.waitForScreen("Gate o'k/1");
  await player.press("Enter", "Enter");
  await player.waitForScreen("Watching Gate");
});
