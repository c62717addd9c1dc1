// Adapts gl.js, which is miniquad's loader, to the game. gl.js provides WebGL, runs the frame loop
// and passes on keyboard, mouse and touch events.

import { canvas } from "./elements.js";
import { setFullscreen } from "./events.js";
import { hasNoCode, keyCode, learnKey } from "./keyboard.js";

/**
 * How far the page must be scrolled to count as one notch of the wheel. A touchpad reports a few
 * pixels at a time, and each report would otherwise move a menu by a row.
 */
const PIXELS_PER_NOTCH = 50;

/** The browser keeps these with Ctrl or Command, because it does the copying and pasting. */
const CLIPBOARD_KEYS = ["KeyC", "KeyV", "KeyX"];
/** gl.js has this bit for Ctrl among the modifiers, and none for Command. */
const CTRL_MODIFIER = 2;

let areShortcutsClaimed = false;

/**
 * Says whether F5 and shortcuts such as Ctrl+S go to the game, as they do in the editor.
 * @param {boolean} isClaimed
 */
export function claimShortcuts(isClaimed) {
  areShortcutsClaimed = isClaimed;
}

/** Returns the `env` imports of the WebAssembly module: those of gl.js, with a few changes. */
export function miniquadImports() {
  const unsupported = () => {
    throw new Error("the game opens no links");
  };
  return {
    ...importObject.env,
    /** @param {number} fullscreen */
    sapp_set_fullscreen: (fullscreen) => void setFullscreen(Boolean(fullscreen)),
    // egui imports these three for its hyperlinks.
    js_create_string: unsupported,
    js_free_object: unsupported,
    quad_url_link_open: unsupported,
  };
}

/**
 * Hands the game's exports to gl.js, filtering some of the input on its way.
 * @param {GameExports} game
 * @param {() => void} runFrame gl.js calls this in place of the game's own `frame`.
 */
export function connectMiniquad(game, runFrame) {
  let isKeyRepeat = false;
  let isCommandDown = false;
  let scrolledPixels = 0;
  /** The position of the key whose event is being handled. */
  let position = "";

  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    isKeyRepeat = event.repeat;
    position = event.code;
    learnKey(event);
    // The game expects the character of a key with no code before the key. Firefox would open its
    // quick search for the other two.
    const isTyped = [...event.key].length === 1 && !event.ctrlKey && !event.metaKey;
    if (event.target === canvas && isTyped && (hasNoCode(position) || "/'".includes(event.key))) {
      event.preventDefault();
      if (!isKeyRepeat) game.key_press(event.key.codePointAt(0) ?? 0);
    }
    // F11 switches the game's fullscreen setting, so the browser must not act on it as well.
    if (event.code === "F11" && event.target === canvas) event.preventDefault();
    isCommandDown = event.metaKey;
    if (areShortcutsClaimed && event.target === canvas) {
      const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
      if (isShortcut && !CLIPBOARD_KEYS.includes(event.code)) event.preventDefault();
    } else if (event.code === "F5" || event.metaKey) {
      // These are left to the browser. macOS never reports the release of a key that was pressed
      // with Command, so the game would think that it was still held.
      event.stopPropagation();
    }
  };
  addEventListener("keydown", onKeyDown, { capture: true });
  addEventListener("keyup", (event) => (position = event.code), { capture: true });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // Capturing the pointer lets the game see a button that is released outside the window.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));

  window.wasm_memory = game.memory;
  window.wasm_exports = {
    ...game,
    frame: runFrame,
    // Command counts as Ctrl. The key is released at once, since macOS will not say when it is.
    key_down(codeFromLoader, modifiers, isRepeat) {
      const key = keyCode(position, codeFromLoader);
      game.key_down(key, isCommandDown ? modifiers | CTRL_MODIFIER : modifiers, isRepeat);
      if (isCommandDown) game.key_up(key, modifiers);
    },
    key_up: (codeFromLoader, modifiers) =>
      game.key_up(keyCode(position, codeFromLoader), modifiers),
    // A key that is still held from flying must not type into a text field. gl.js does not tell
    // the game which characters are repeats, so they are dropped here.
    key_press(codePoint) {
      if (!isKeyRepeat) game.key_press(codePoint);
    },
    mouse_wheel(_, up) {
      scrolledPixels += up;
      if (Math.abs(scrolledPixels) < PIXELS_PER_NOTCH) return;
      game.mouse_wheel(0, Math.sign(scrolledPixels));
      scrolledPixels = 0;
    },
  };
}
