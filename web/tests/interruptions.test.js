// Tests that nothing is lost when a tab is discarded, the graphics are lost, or two tabs are open.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { test } from "node:test";
import { runDesktop, tempPath } from "./support/desktop.js";
import { openPage } from "./support/player.js";

/** @import { Player } from "./support/player.js" */

/** This scores and passes a checkpoint in its first second, and outlasts any test. */
const LONG_LEVEL = `
name = "Long"
length = 2000
pickup = [{ beat = 1, kind = "gem" }]
checkpoint = [{ beat = 2 }]
`;

/**
 * Starts `LONG_LEVEL`, and waits until its checkpoint has been saved.
 * @param {Player} player
 */
async function flyPastCheckpoint(player) {
  await player.start();
  await player.dropFiles({ "long.toml": LONG_LEVEL });
  await player.pollUntil(
    async () => String(await player.readSavedFile("progress.toml")),
    (text) => text.includes("reached = 2"),
  );
}

/**
 * Has the desktop verify the last replay, and returns its report.
 * @param {Player} player
 * @returns {Promise<{ ticks: number, score: number }>}
 */
async function verifyLastRun(player) {
  await writeFile(tempPath("last.replay"), await player.readSavedFile("replays/last.replay"));
  return JSON.parse(await runDesktop("replay", tempPath("last.replay"), "--verify", "--json"));
}

/**
 * Flies on from a run that has come back paused, leaves it, and checks that it is one whole run.
 * @param {Player} player
 * @param {{ ticks: number, score: number }} before
 */
async function assertRunGoesOn(player, before) {
  await player.waitForScreen("Paused: Resume");
  await player.page.waitForSelector("#start-screen", { state: "hidden" });
  await player.press("Enter", "x", "ArrowLeft", "Escape");
  await player.chooseRow("Main menu");
  const after = await verifyLastRun(player);
  assert(after.ticks > before.ticks && after.score >= before.score && before.score > 0);
}

test("a run whose tab is hidden and then discarded is saved, and comes back", async (t) => {
  const player = await openPage(t);
  await flyPastCheckpoint(player);
  await player.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
    // A discarded tab gets no further event, so nothing that it does from here on may count.
    Storage.prototype.setItem = () => {};
  });
  const before = await verifyLastRun(player);
  await player.page.reload();
  await assertRunGoesOn(player, before);

  await player.page.reload();
  await player.start();
});

test("after the graphics are lost, one tap goes on from the same place", async (t) => {
  const player = await openPage(t);
  player.allowErrors(/CONTEXT_LOST_WEBGL/);
  await flyPastCheckpoint(player);
  await player.page.evaluate(() => {
    const gl = document.querySelector("canvas")?.getContext("webgl");
    gl?.getExtension("WEBGL_lose_context")?.loseContext();
  });
  await player.waitForText("fatal-error", "Nothing has been lost");
  const before = await verifyLastRun(player);
  await Promise.all([player.page.waitForEvent("load"), player.page.click("#reload")]);
  await assertRunGoesOn(player, before);
});

test("two tabs merge their scores past a failed save, and play their own runs", async (t) => {
  /** @param {string} name */
  const level = (name) => ({
    [`${name}.toml`]: `name = "${name}"\nlength = 2\npickup = [{ beat = 1, kind = "gem" }]`,
  });
  const first = await openPage(t);
  const second = await first.openAnotherTab();
  await first.start();
  await second.start();

  await first.page.evaluate(() => {
    Storage.prototype.workingSetItem = Storage.prototype.setItem;
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await first.dropFiles(level("Alpha"));
  await first.waitForScreen("Cleared");
  await second.dropFiles(level("Beta"));
  await second.waitForScreen("Cleared");

  await first.page.evaluate(() => (Storage.prototype.setItem = Storage.prototype.workingSetItem));
  await first.dropFiles(level("Gamma"));
  await first.waitForScreen("Flying");
  await first.waitForScreen("Cleared");
  const progress = String(await first.readSavedFile("progress.toml"));
  assert.equal(progress.match(/points = /g)?.length, 3);

  await second.chooseRow("Watch the replay");
  await second.waitForScreen("Watching Beta");
});
