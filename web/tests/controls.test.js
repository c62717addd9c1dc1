// Tests that the keyboard, a gamepad and a touch screen each work the menus and fly the ship.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SCREENSHOT_FOLDER, openPage } from "./support/player.js";

/** Button indices in the Gamepad API's standard mapping. */
const PAD_SOUTH = 0;
const PAD_DOWN = 13;

/**
 * A level with ice walls along its right side. The ship is destroyed only if it both steers right
 * and swaps to ember, so reaching "Destroyed" shows that both controls work.
 */
const TRAP_LEVEL = `
name = "Trap"
length = 2000

[[obstacle]]
beat = 1
x = 8
width = 10
team = "ice"
repeat = { count = 3900, every = 0.5 }
`;

test("the keys fly the ship, and losing the focus pauses", async (t) => {
  const player = await openPage(t);
  await player.start();
  await player.dropFiles({ "trap.toml": TRAP_LEVEL });
  await player.waitForScreen("Flying Trap");
  await player.page.locator("canvas").blur();
  await player.waitForScreen("Paused: Resume");
  await player.page.locator("canvas").focus();
  await player.press("Enter", "x");
  await player.page.keyboard.down("d");
  await player.waitForScreen("Destroyed");
});

test("punctuation can be bound, and each key is named by what is on it", async (t) => {
  const player = await openPage(t);
  await player.start();
  for (const row of ["Options", "Controls", "Keys and buttons"]) await player.chooseRow(row);
  const bindings = { Slash: "/", Quote: "'", Backquote: "`" };
  for (const [key, label] of Object.entries(bindings)) {
    await player.chooseRow("Roll");
    await player.press(key);
    assert.equal(await player.waitForScreen("Buttons"), `BUTTONS: ROLL ${label}`);
  }

  // A German keyboard has Z where a US one has Y, and a key for < that the other lacks.
  for (const [code, key] of [
    ["KeyY", "z"],
    ["IntlBackslash", "<"],
  ]) {
    await player.chooseRow("Roll");
    for (const type of ["keydown", "keyup"])
      await player.page.dispatchEvent("canvas", type, { code, key });
    assert.equal(await player.waitForScreen("Buttons"), `BUTTONS: ROLL ${key?.toUpperCase()}`);
  }
});

/** Runs in the page, and replaces the Gamepad API with one pad that the test controls. */
function installFakePad() {
  const buttons = Array.from({ length: 16 }, () => ({ pressed: false }));
  const vibrationActuator = { playEffect: async () => void window.fakePad.rumbles++ };
  window.fakePad = {
    index: 0,
    mapping: "standard",
    connected: true,
    axes: [0, 0],
    buttons,
    vibrationActuator,
    rumbles: 0,
  };
  Object.assign(navigator, { getGamepads: () => [window.fakePad, null] });
}

test("a gamepad starts the game, flies and rumbles, and unplugging it pauses", async (t) => {
  const player = await openPage(t, { initScript: installFakePad });
  const { page } = player;
  /** @type {(button: number, pressed: boolean) => Promise<void>} */
  const setButton = async (button, pressed) => {
    await page.evaluate((state) => (window.fakePad.buttons[state.button] = state), {
      button,
      pressed,
    });
    await player.waitForFrame();
  };
  /** @param {number} button */
  const tap = async (button) => {
    await setButton(button, true);
    await setButton(button, false);
  };

  await setButton(PAD_SOUTH, true);
  await player.waitForScreen("PHASEWING: Play");
  await setButton(PAD_SOUTH, false);
  await tap(PAD_DOWN);
  await player.waitForScreen("PHASEWING: Stages");

  await player.dropFiles({ "trap.toml": TRAP_LEVEL });
  await player.waitForScreen("Flying Trap");
  await page.evaluate(() => (window.fakePad.connected = false));
  await player.waitForScreen("Paused: Resume");
  await page.evaluate(() => (window.fakePad.connected = true));
  await tap(PAD_SOUTH);
  await player.waitForScreen("Flying Trap");
  await tap(PAD_SOUTH);
  await page.evaluate(() => (window.fakePad.axes = [1, 0]));
  await player.waitForScreen("Destroyed");
  assert((await page.evaluate(() => window.fakePad.rumbles)) > 0);
});

test("on a phone, fingers choose from the menu, pause and fly the ship", async (t) => {
  const width = 568;
  const height = 320;
  const device = {
    viewport: { width, height },
    deviceScaleFactor: 1.25,
    hasTouch: true,
    isMobile: true,
  };
  const player = await openPage(t, { device });
  const { page } = player;
  // Where the game draws these at this size of screen, in CSS pixels.
  const stagesRow = { x: 120, y: 122 };
  const resumeRow = { x: 120, y: 78 };
  const backButton = { x: width - 28, y: 28 };
  const pauseButton = { x: width - 28, y: 76 };
  const swapButton = { x: width - 148, y: height - 80 };

  await page.tap("#start");
  await page.waitForSelector("#start-screen", { state: "hidden" });
  await player.waitForFrame();
  await player.tap(stagesRow);
  await player.waitForScreen("Stages: ");
  await player.tap(backButton);
  await player.waitForScreen("PHASEWING: Stages");

  await player.dropFiles({ "trap.toml": TRAP_LEVEL });
  await player.waitForScreen("Flying Trap");
  await player.tap(pauseButton);
  await player.waitForScreen("Paused: Resume");
  await player.tap(resumeRow);
  await player.waitForScreen("Flying Trap");

  // Playwright can only tap, so holding two fingers down needs the DevTools protocol.
  const devTools = await page.context().newCDPSession(page);
  const leftThumb = { id: 1, x: 160, y: 200 };
  const rightThumb = { id: 2, ...swapButton };
  await devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [leftThumb] });
  await devTools.send("Input.dispatchTouchEvent", {
    type: "touchMove",
    touchPoints: [leftThumb, rightThumb],
  });
  await devTools.send("Input.dispatchTouchEvent", {
    type: "touchMove",
    touchPoints: [{ ...leftThumb, x: 220 }, rightThumb],
  });
  await page.screenshot({ path: `${SCREENSHOT_FOLDER}phone.png` });
  await player.waitForScreen("Destroyed");
});
