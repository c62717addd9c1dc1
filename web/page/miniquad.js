// Fits miniquad's loader, gl.js, to the game. It draws, and passes on keys, the mouse and fingers.

import { canvas } from "./elements.js";
import { setFullscreen } from "./events.js";

/** A touchpad reports a few pixels at a time, and each report would move a menu by a row. */
const PIXELS_PER_NOTCH = 50;

export function miniquadImports() {
  const unused = () => {
    throw new Error("the game opens no links");
  };
  return {
    ...importObject.env,
    sapp_set_fullscreen: (/** @type {number} */ isWanted) => void setFullscreen(Boolean(isWanted)),
    // egui links these for its hyperlinks.
    js_create_string: unused,
    js_free_object: unused,
    quad_url_link_open: unused,
  };
}

/**
 * Gives gl.js the game to call.
 * @param {Game} game
 * @param {() => void} frame
 */
export function connect(game, frame) {
  let [isRepeat, turned] = [false, 0];
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    isRepeat = event.repeat;
    // The game's fullscreen stands in for the browser's.
    if (event.code === "F11" && event.target === canvas) event.preventDefault();
    // These stay the browser's. A Mac never says when a key that went down with Command comes up.
    if (event.code === "F5" || event.metaKey) event.stopPropagation();
  };
  addEventListener("keydown", onKey, { capture: true });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // So that a button is seen to come up outside the window.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));

  window.wasm_memory = game.memory;
  window.wasm_exports = {
    ...game,
    frame,
    // gl.js does not say which letters are repeats, and a key still held from flying must type nothing.
    key_press(letter) {
      if (!isRepeat) game.key_press(letter);
    },
    mouse_wheel(_, up) {
      turned += up;
      if (Math.abs(turned) < PIXELS_PER_NOTCH) return;
      game.mouse_wheel(0, Math.sign(turned));
      turned = 0;
    },
  };
}
