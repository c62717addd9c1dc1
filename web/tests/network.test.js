// Tests the page with a slow network, with none, and as a new version of it is published.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { openPage } from "./support/player.js";
import { startServer } from "./support/server.js";

/** @import { Player } from "./support/player.js" */

/** @param {Player} player */
const waitUntilKept = (player) =>
  player.page.evaluate(async () => void (await navigator.serviceWorker.ready));

test("a download shows its progress, and one that fails can be tried again", async (t) => {
  let cutOff = () => {};
  let isReliable = false;
  const server = await startServer((name, bytes, response) => {
    if (name !== "phasewing.wasm" || isReliable) return void response.end(bytes);
    response.write(bytes.subarray(0, bytes.length / 2));
    cutOff = () => response.destroy();
  });
  t.after(server.close);
  const player = await openPage(t, { link: server.url });
  player.allowErrors(/ERR_INCOMPLETE_CHUNKED_ENCODING/);

  const readProgress = () =>
    player.page.evaluate(() => document.querySelector("progress")?.position);
  await player.pollUntil(readProgress, (fraction) => fraction?.toFixed(2) === "0.50");
  isReliable = true;
  cutOff();
  const message = await player.waitForText("fatal-error", "downloaded");
  assert.equal(message, "The game could not be downloaded. Check your connection.");
  await Promise.all([player.page.waitForEvent("load"), player.page.click("#reload")]);
  await player.start();
});

test("the page installs, takes only a whole new version, and plays offline", async (t) => {
  const NEW_STYLE = "h1 { --version: 2; }";
  let [hasNewWorker, hasNewStyle] = [false, false];
  const server = await startServer((name, bytes, response) => {
    if (name === "style.css" && hasNewStyle) return void response.end(NEW_STYLE);
    if (name !== "service-worker.js" || !hasNewWorker) return void response.end(bytes);
    const hash = createHash("sha256").update(NEW_STYLE).digest("base64");
    const script = String(bytes)
      .replace(/"style.css": "[^"]*"/, `"style.css": "sha256-${hash}"`)
      .replace(/VERSION = "/, "$&2");
    response.end(script);
  });
  t.after(server.close);
  const player = await openPage(t, { link: server.url });
  const { page } = player;
  await waitUntilKept(player);

  const devTools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devTools.send("Page.getInstallabilityErrors");
  // Each test has a profile that is not kept, in which nothing may be installed.
  assert.deepEqual(
    installabilityErrors.filter((it) => it.errorId !== "in-incognito"),
    [],
  );

  /** Looks for a new version, and returns the state that its worker ends up in. */
  const update = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      while (worker?.state.endsWith("ing") || worker?.state === "installed")
        await new Promise((done) => setTimeout(done, 50));
      return worker?.state;
    });
  const styleVersion = () =>
    page.locator("h1").evaluate((title) => getComputedStyle(title).getPropertyValue("--version"));

  await page.reload();
  await player.start();
  hasNewWorker = true;
  assert.equal(await update(), "redundant", "half of a new version was taken");
  hasNewStyle = true;
  assert.equal(await update(), "activated");
  assert.equal(await styleVersion(), "", "the game in play was replaced");

  server.close();
  await page.reload();
  assert.equal(await styleVersion(), "2");
  await player.start();
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
});
