// Gamepad input. A browser reports only each pad's current state, so this module compares it with
// the previous state to make events.

/**
 * The JSON form of `PadEvent` in src/controls/events.rs.
 * @typedef {(
 *   | { Pressed: string }
 *   | { Released: string }
 *   | { Stick: { axis: number, value: number } }
 *   | "Unplugged"
 * )} PadEvent
 */

/** The variants of `PadButton`, in the order of the Gamepad API's standard mapping. */
// prettier-ignore
const BUTTON_NAMES = [
  "South", "East", "West", "North", "LeftTrigger", "RightTrigger", "LeftTrigger2", "RightTrigger2",
  "Select", "Start", "LeftThumb", "RightThumb", "DPadUp", "DPadDown", "DPadLeft", "DPadRight",
];
const UNMAPPED_BUTTON_COUNT = 8;

/**
 * The state of each pad at the last poll, by the pad's index.
 * @type {Map<number, { pressed: boolean[], stick: number[] }>}
 */
let previousStates = new Map();

function connectedPads() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    // An iframe may be denied gamepads, and a page that is not secure may lack the API.
    return [];
  }
}

/**
 * Reads a pad's buttons and its left stick. The game's vertical axis points up.
 *
 * On a pad that the browser does not know, the buttons can be in any order. The first few are the
 * face and shoulder buttons on nearly all, and can be rebound. The others are left out, because
 * the ones that pause and steer are fixed, and a trigger in their place would do that by itself.
 * @param {Gamepad} pad
 */
function readState({ mapping, buttons, axes: [right = 0, down = 0] }) {
  const known = mapping === "standard" ? buttons : buttons.slice(0, UNMAPPED_BUTTON_COUNT);
  return {
    pressed: BUTTON_NAMES.map((_, index) => known[index]?.pressed ?? false),
    stick: [right, -down],
  };
}

/** Returns what has changed since the last call. Each event is paired with its pad's index. */
export function pollEvents() {
  const states = new Map(connectedPads().map((pad) => [pad.index, readState(pad)]));
  /** @type {[number, PadEvent][]} */
  const events = [];

  for (const padIndex of previousStates.keys()) {
    if (!states.has(padIndex)) events.push([padIndex, "Unplugged"]);
  }
  for (const [padIndex, { pressed, stick }] of states) {
    const previous = previousStates.get(padIndex);
    BUTTON_NAMES.forEach((name, index) => {
      if (pressed[index] === (previous?.pressed[index] ?? false)) return;
      events.push([padIndex, pressed[index] ? { Pressed: name } : { Released: name }]);
    });
    stick.forEach((value, axis) => {
      if (!Number.isFinite(value) || value === previous?.stick[axis]) return;
      events.push([padIndex, { Stick: { axis, value } }]);
    });
  }

  previousStates = states;
  return events;
}

/** Polls the pads for the start screen. The events are used up, and never reach the game. */
export function wasAnyButtonPressed() {
  return pollEvents().some(([, event]) => typeof event === "object" && "Pressed" in event);
}

/**
 * @param {number} padIndex
 * @param {number} strongMagnitude The strength of the low-frequency motor, from 0 to 1.
 * @param {number} duration How long it runs, in milliseconds.
 */
export function rumble(padIndex, strongMagnitude, duration) {
  const motor = connectedPads().find((pad) => pad.index === padIndex)?.vibrationActuator;
  motor?.playEffect("dual-rumble", { strongMagnitude, duration }).catch(() => {
    // The pad does not support this kind of rumble.
  });
}
