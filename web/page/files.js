// The game's files. Saves go to local storage, where a write is whole or else changes nothing.
//
// An item's key is `phasewing/PATH`. Its value is the time of writing in milliseconds, a space, and a
// character for each byte.

/** @typedef {{ time: number, bytes: Uint8Array }} Contents */

const PREFIX = "phasewing/";
/** Replays leave this many characters free, so that they never crowd out settings and progress. */
const RESERVE = 100_000;
const RESERVE_KEY = "phasewing-reserve";

/**
 * Dropped files, and saves that the browser would not take. They last until the page is closed.
 * @type {Map<string, Contents>}
 */
const passing = new Map();

/**
 * Even naming the storage throws where the player has turned it off.
 * @template T
 * @param {(storage: Storage) => T} look
 */
function inStorage(look) {
  try {
    return look(localStorage);
  } catch {
    return null;
  }
}

/**
 * An item with no time is given whole, for the game to find fault with and leave alone.
 * @param {string} path
 */
function stored(path) {
  const item = inStorage((storage) => storage.getItem(PREFIX + path));
  if (item === null) return undefined;
  const stamp = /^\d{1,15} /.exec(item)?.[0] ?? "";
  return { time: Number(stamp), text: item.slice(stamp.length) };
}

/** @param {string} path */
export function timeOf(path) {
  return (passing.get(path) ?? stored(path))?.time;
}

/** @param {string} path */
export function read(path) {
  const held = passing.get(path);
  if (held) return held.bytes;
  const text = stored(path)?.text ?? "";
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

export function paths() {
  const keys = inStorage(Object.keys) ?? [];
  const saved = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...saved, ...passing.keys()])];
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function hold(path, bytes) {
  passing.set(path, { time: Date.now(), bytes });
}

/**
 * Returns why the file could not be stored, or an empty string.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function write(path, bytes) {
  try {
    if (path.endsWith(".replay")) localStorage.setItem(RESERVE_KEY, " ".repeat(RESERVE));
    localStorage.setItem(PREFIX + path, `${Date.now()} ${asCharacters(bytes)}`);
    passing.delete(path);
    return "";
  } catch (error) {
    hold(path, bytes.slice());
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return `the browser's storage is ${isFull ? "full" : "turned off"}, so this lasts only until the page is closed`;
  } finally {
    inStorage((storage) => storage.removeItem(RESERVE_KEY));
  }
}

/** @param {Uint8Array} bytes */
function asCharacters(bytes) {
  // A call can take only so many arguments.
  const atOnce = 8192;
  let text = "";
  for (let start = 0; start < bytes.length; start += atOnce) {
    text += String.fromCharCode(...bytes.subarray(start, start + atOnce));
  }
  return text;
}
