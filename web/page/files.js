// The game's file system. Saves go to local storage, where a write succeeds or changes nothing.
// Packs, songs and the other files of levels are too large for that, and go to database.js.
// The files in `tab/` go to session storage, which belongs to one tab and outlasts a reload.
//
// In local storage, an item's key is `phasewing/PATH`. Its value is the time of writing in Unix
// milliseconds, a space, and then one character for each byte of the file.

import * as database from "./database.js";

const KEY_PREFIX = "phasewing/";
const TAB_FOLDER = "tab/";
/** Replays must leave this many characters free, so that settings and progress always fit. */
const RESERVED_CHARACTERS = 100_000;
/** The key of the placeholder that occupies the reserved space while a replay is written. */
const RESERVE_KEY = "phasewing-reserve";
/** A call can take only so many arguments, so bytes are turned into text this many at a time. */
const BYTES_PER_CHUNK = 8192;

/**
 * The database's files by path, with dropped files and saves that the browser refused. Those two
 * last until the page is closed.
 * @type {Map<string, database.StoredFile>}
 */
const inMemoryFiles = new Map();

/** @type {(message: string) => void} */
let reportFailure = () => {};

/**
 * Reads the database. Call this, and wait for it, before the game starts.
 * @param {(message: string) => void} onFailure This is told of a write that fails after a while.
 */
export async function load(onFailure) {
  reportFailure = onFailure;
  for (const [path, file] of await database.readAll()) {
    // A file that has been dropped meanwhile is the newer.
    if (!inMemoryFiles.has(path)) inMemoryFiles.set(path, file);
  }
}

/** @param {string} path */
function belongsInDatabase(path) {
  return path.startsWith("levels/") && !path.toLowerCase().endsWith(".toml");
}

/** @param {unknown} error */
function describeRefusal(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const state = isFull ? "full" : "turned off";
  return `the browser's storage is ${state}, so this lasts only until the page is closed`;
}

/** @param {string} path */
function storageFor(path) {
  return path.startsWith(TAB_FOLDER) ? sessionStorage : localStorage;
}

/**
 * Calls `action` on the storage for `path`, and returns null if that throws. Where the player has
 * turned storage off, even reading the `localStorage` global throws.
 * @template T
 * @param {string} path
 * @param {(storage: Storage) => T} action
 */
function tryStorage(path, action) {
  try {
    return action(storageFor(path));
  } catch {
    return null;
  }
}

/** Whether src/screens/flight/suspended_run.rs has left a run for this tab to go on with. */
export function hasSuspendedRun() {
  return modifiedTime(`${TAB_FOLDER}run.json`) !== undefined;
}

/**
 * Splits a stored item into its time and its contents. An item with no time is returned whole, so
 * that the game reports it as damaged and leaves it alone.
 * @param {string} path
 */
function readStoredItem(path) {
  const item = tryStorage(path, (storage) => storage.getItem(KEY_PREFIX + path));
  if (item === null) return undefined;
  const timestamp = /^\d{1,15} /.exec(item)?.[0] ?? "";
  return { time: Number(timestamp), text: item.slice(timestamp.length) };
}

/**
 * Returns when a file was written, in Unix milliseconds, or undefined if there is no such file.
 * @param {string} path
 */
export function modifiedTime(path) {
  return (inMemoryFiles.get(path) ?? readStoredItem(path))?.time;
}

/**
 * Returns a file's bytes. A missing file reads as empty.
 * @param {string} path
 */
export function read(path) {
  const inMemory = inMemoryFiles.get(path);
  if (inMemory) return inMemory.bytes;
  const text = readStoredItem(path)?.text ?? "";
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** @param {string} path */
export function size(path) {
  return (inMemoryFiles.get(path)?.bytes ?? readStoredItem(path)?.text)?.length;
}

/** @param {string} path */
export function remove(path) {
  inMemoryFiles.delete(path);
  tryStorage(path, (storage) => storage.removeItem(KEY_PREFIX + path));
  // If there is no database, there is nothing in it to remove.
  if (belongsInDatabase(path)) database.change(path, undefined).catch(() => {});
}

export function allPaths() {
  const keys = tryStorage("", Object.keys) ?? [];
  const storedPaths = keys
    .filter((key) => key.startsWith(KEY_PREFIX))
    .map((key) => key.slice(KEY_PREFIX.length));
  return [...new Set([...storedPaths, ...inMemoryFiles.keys()])];
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function keepInMemory(path, bytes) {
  inMemoryFiles.set(path, { time: Date.now(), bytes });
}

/**
 * Saves a file, and returns an empty string. If the browser refuses, this keeps a level or a
 * replay in memory, and returns the reason.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function write(path, bytes) {
  if (belongsInDatabase(path)) {
    keepInMemory(path, bytes.slice());
    database
      .change(path, inMemoryFiles.get(path))
      .catch((error) => reportFailure(`cannot write ${path}: ${describeRefusal(error)}`));
    return "";
  }
  try {
    if (path.endsWith(".replay")) {
      storageFor(path).setItem(RESERVE_KEY, " ".repeat(RESERVED_CHARACTERS));
    }
    storageFor(path).setItem(KEY_PREFIX + path, `${Date.now()} ${bytesToText(bytes)}`);
    inMemoryFiles.delete(path);
    return "";
  } catch (error) {
    // The game holds its own unsaved settings and progress, which are the files in no folder. A
    // copy here would hide what another tab saves meanwhile.
    if (path.includes("/")) keepInMemory(path, bytes.slice());
    return describeRefusal(error);
  } finally {
    tryStorage(path, (storage) => storage.removeItem(RESERVE_KEY));
  }
}

/** @param {Uint8Array} bytes */
function bytesToText(bytes) {
  let text = "";
  for (let start = 0; start < bytes.length; start += BYTES_PER_CHUNK) {
    text += String.fromCharCode(...bytes.subarray(start, start + BYTES_PER_CHUNK));
  }
  return text;
}
