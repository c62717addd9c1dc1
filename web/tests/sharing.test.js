// Tests that a pack and a link reach another player's browser.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { runDesktop, tempPath } from "./support/desktop.js";
import { SCREENSHOT_FOLDER, openPage } from "./support/player.js";

const EXAMPLE_PACK = fileURLToPath(new URL("../../examples/molten", import.meta.url));
const WITH_CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

test("the example pack is flown, and is there with its score after a reload", async (t) => {
  await runDesktop("pack", EXAMPLE_PACK, "--out", tempPath("molten.zip"));
  const player = await openPage(t);
  await player.start();
  await player.dropFiles({ "molten.zip": await readFile(tempPath("molten.zip")) });
  await player.waitForScreen("Molten: Embers");
  await player.press("Enter", "Enter");
  await player.waitForScreen("Flying Embers");
  await player.page.screenshot({ path: `${SCREENSHOT_FOLDER}pack.png` });
  await player.waitForScreen("Cleared");
  assert.doesNotMatch(await player.elementText("notice"), /shader/);
  const score = /points = (\d+)/.exec(String(await player.readSavedFile("progress.toml")))?.[1];

  await player.page.reload();
  await player.start();
  for (const row of ["Your levels", "Molten"]) await player.chooseRow(row);
  await player.waitForScreen(`Molten: Embers ${Number(score).toLocaleString("en")}`);
});

test("a run that is flown in one profile is raced from its link in another", async (t) => {
  const first = await openPage(t, { device: WITH_CLIPBOARD });
  await first.start();
  const level = `name = "Łódź Ночь"\nlength = 6\npickup = [{ beat = 1, kind = "gem" }]`;
  await first.dropFiles({ "night.toml": level });
  await first.waitForScreen("Flying");
  await first.press("ArrowUp", "x");
  await first.waitForScreen("Cleared");
  await first.chooseRow("Copy a link");
  const link = await first.pollUntil(
    () => first.page.evaluate(() => navigator.clipboard.readText()),
    (text) => text.includes("#run="),
  );
  await first.page.close();

  const second = await openPage(t, { link });
  await second.page.click("#start");
  await second.waitForScreen("Łódź Ночь: Watch");
  await second.chooseRow("Race the ghost");
  await second.waitForScreen("Racing a ghost in Łódź Ночь");
  await second.waitForScreen("Cleared");

  await second.page.goto(link.slice(0, -40));
  await second.waitForText("error-text", "this link is cut off");
});
