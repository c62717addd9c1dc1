// Gamepads. A browser only says how they stand, so this works out what has changed.

/**
 * As `PadEvent` in src/controls/events.rs.
 * @typedef {{ Pressed: string } | { Released: string } | { Stick: { axis: number, value: number } } | "Unplugged"} PadEvent
 */

/** In the order of the standard mapping. */
// prettier-ignore
const BUTTONS = [
  "South", "East", "West", "North", "LeftTrigger", "RightTrigger", "LeftTrigger2", "RightTrigger2",
  "Select", "Start", "LeftThumb", "RightThumb", "DPadUp", "DPadDown", "DPadLeft", "DPadRight",
];

/** @type {Map<number, { pressed: boolean[], stick: number[] }>} */
let before = new Map();

function connected() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    // A frame may be forbidden them, and a page that is not secure may not have them.
    return [];
  }
}

/** @param {Gamepad} pad */
function standing({ buttons, axes: [right = 0, down = 0] }) {
  return { pressed: BUTTONS.map((_, index) => buttons[index]?.pressed ?? false), stick: [right, -down] };
}

/** Each with the number of its pad. */
export function takeEvents() {
  const now = new Map(connected().map((pad) => [pad.index, standing(pad)]));
  /** @type {[number, PadEvent][]} */
  const events = [...before.keys()].filter((pad) => !now.has(pad)).map((pad) => [pad, "Unplugged"]);
  for (const [pad, { pressed, stick }] of now) {
    const was = before.get(pad);
    BUTTONS.forEach((name, index) => {
      if (pressed[index] === (was?.pressed[index] ?? false)) return;
      events.push([pad, pressed[index] ? { Pressed: name } : { Released: name }]);
    });
    stick.forEach((value, axis) => {
      if (Number.isFinite(value) && value !== was?.stick[axis]) events.push([pad, { Stick: { axis, value } }]);
    });
  }
  before = now;
  return events;
}

export function wasPressed() {
  return takeEvents().some(([, event]) => typeof event === "object" && "Pressed" in event);
}

/**
 * @param {number} index
 * @param {number} strongMagnitude
 * @param {number} duration In milliseconds.
 */
export function rumble(index, strongMagnitude, duration) {
  const motor = connected().find((pad) => pad.index === index)?.vibrationActuator;
  motor?.playEffect("dual-rumble", { strongMagnitude, duration }).catch(() => {
    // It has no such motor.
  });
}
