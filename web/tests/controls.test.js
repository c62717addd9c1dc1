// Keys, a gamepad and fingers each get through the menus and fly the ship.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PICTURES, visit } from "./support/visit.js";

/** It ends only for a ship that both steers right and swaps from ice to ember. */
const TRAP = `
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
  const player = await visit(t);
  await player.start();
  await player.drop({ "trap.toml": TRAP });
  await player.sees("Flying Trap");
  await player.page.locator("canvas").blur();
  await player.sees("Paused: Resume");
  await player.page.locator("canvas").focus();
  await player.press("Enter", "x");
  await player.page.keyboard.down("d");
  await player.sees("Destroyed");
});

test("a gamepad starts the game, flies the ship and rumbles, and unplugging it pauses", async (t) => {
  const player = await visit(t, {
    prepare: () => {
      const buttons = Array.from({ length: 16 }, () => ({ pressed: false }));
      const vibrationActuator = { playEffect: async () => void window.fakePad.rumbles++ };
      window.fakePad = { index: 0, connected: true, axes: [0, 0], buttons, vibrationActuator, rumbles: 0 };
      Object.assign(navigator, { getGamepads: () => [window.fakePad, null] });
    },
  });
  const { page } = player;
  const [SOUTH, DOWN] = [0, 13];
  /** @type {(button: number, pressed: boolean) => Promise<unknown>} */
  const hold = (button, pressed) =>
    page.evaluate((it) => (window.fakePad.buttons[it.button] = it), { button, pressed }).then(() => player.frame());
  const tap = (/** @type {number} */ button) => hold(button, true).then(() => hold(button, false));

  await hold(SOUTH, true);
  await player.sees("PHASEWING: Play");
  await hold(SOUTH, false);
  await tap(DOWN);
  await player.sees("PHASEWING: Stages");

  await player.drop({ "trap.toml": TRAP });
  await player.sees("Flying Trap");
  await page.evaluate(() => (window.fakePad.connected = false));
  await player.sees("Paused: Resume");
  await page.evaluate(() => (window.fakePad.connected = true));
  await tap(SOUTH);
  await player.sees("Flying Trap");
  await tap(SOUTH);
  await page.evaluate(() => (window.fakePad.axes = [1, 0]));
  await player.sees("Destroyed");
  assert((await page.evaluate(() => window.fakePad.rumbles)) > 0);
});

test("on a phone, fingers choose from the menu, pause and fly the ship", async (t) => {
  const [width, height] = [568, 320];
  const device = { viewport: { width, height }, deviceScaleFactor: 1.25, hasTouch: true, isMobile: true };
  const player = await visit(t, { device });
  const { page } = player;
  const tap = (/** @type {number} */ x, /** @type {number} */ y) =>
    page.touchscreen.tap(x, y).then(() => player.frame());

  await page.tap("#start");
  await page.waitForSelector("#cover", { state: "hidden" });
  await player.frame();
  await tap(120, 125);
  await player.sees("Stages: ");
  await tap(width - 32, 32);
  await player.sees("PHASEWING: Stages");

  await player.drop({ "trap.toml": TRAP });
  await player.sees("Flying Trap");
  await tap(width - 32, 73);
  await player.sees("Paused: Resume");
  await tap(120, 100);
  await player.sees("Flying Trap");

  const screen = await page.context().newCDPSession(page);
  const [thumb, onSwap] = [
    { id: 1, x: 160, y: 200 },
    { id: 2, x: width - 148, y: height - 76 },
  ];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [thumb] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [thumb, onSwap] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ ...thumb, x: 220 }, onSwap] });
  await page.screenshot({ path: `${PICTURES}phone.png` });
  await player.sees("Destroyed");
});
