// Finds what is printed on a key, and mends the key codes that gl.js gets wrong.

/** These are in the order of `POSITIONS` in src/controls/keyboard_layout.rs. */
const POSITIONS = `Minus Equal
  KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight
  KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote Backslash
  KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash`.split(/\s+/);

/**
 * miniquad's codes for the keys for which gl.js sends ones that it does not know.
 * @type {Record<string, number>}
 */
const CORRECT_CODES = { Quote: 39, Slash: 47 };
/** miniquad has no code for these in a browser, so the game knows them by what they type. */
const KEYS_WITH_NO_CODE = ["Backquote", "IntlBackslash", "IntlRo", "IntlYen"];
const NO_CODE = 0;

/**
 * What each key types with no modifier, by its position.
 * @type {Map<string, string>}
 */
const characters = new Map();

// Only Chromium tells a page the layout. Elsewhere each key is learned when it is first pressed.
navigator.keyboard?.getLayoutMap?.().then(
  (layout) => layout.forEach((character, code) => characters.set(code, character)),
  () => {
    // A page in a frame may not ask.
  },
);

/** @param {KeyboardEvent} event */
export function learnKey({ code, key, shiftKey, altKey }) {
  if ([...key].length === 1 && !shiftKey && !altKey) characters.set(code, key.toLowerCase());
}

/**
 * Returns a code point, or 0 if the key has not been learned.
 * @param {number} index
 */
export function characterAtPosition(index) {
  return characters.get(POSITIONS[index] ?? "")?.codePointAt(0) ?? 0;
}

/**
 * Returns the code to give the game for the key at `position`.
 * @param {string} position
 * @param {number} codeFromLoader
 */
export function keyCode(position, codeFromLoader) {
  return CORRECT_CODES[position] ?? (hasNoCode(position) ? NO_CODE : codeFromLoader);
}

/** @param {string} position */
export function hasNoCode(position) {
  return KEYS_WITH_NO_CODE.includes(position);
}
