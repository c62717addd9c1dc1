// Queues the page's events for the game: dropped files, and changes of focus and of fullscreen.
//
// The game takes the queue at its next frame, so no event can interrupt a frame that is running.

import { canvas, closeErrorDialog, fileInput, showErrorDialog } from "./elements.js";
import * as files from "./files.js";
import * as sound from "./sound.js";

/**
 * The JSON form of the event enum in src/app/browser.rs. `Interrupted` asks the game to pause,
 * and `MayEnd` tells it to save, because it may never get another frame.
 * @typedef {(
 *   | "Touched"
 *   | "Interrupted"
 *   | "MayEnd"
 *   | "SavesChanged"
 *   | "FullscreenRefused"
 *   | { Fullscreen: boolean }
 *   | { Dropped: string[] }
 *   | { Link: string }
 *   | { NotStored: string }
 * )} PageEvent
 */

/** The page holds a file in memory, and the game a copy of it. This is room for a long FLAC. */
const MAX_FILE_MEBIBYTES = 256;
/** This is the game's own limit for a pack. Reading a larger folder first would only waste time. */
const MAX_FOLDER_FILES = 1000;

/** @type {PageEvent[]} */
const queue = [];

/** @param {PageEvent} event */
export function send(event) {
  queue.push(event);
}

/** Empties the queue, and returns the events that were in it. */
export function takeAll() {
  return queue.splice(0);
}

/**
 * Starts passing the game the files that are dropped on the page or chosen in the file dialog.
 * @param {() => void} onFilesLoaded
 */
export function acceptFiles(onFilesLoaded) {
  /** @param {(File | FileSystemDirectoryEntry)[]} dropped */
  const openFiles = async (dropped) => {
    if (!dropped.length) return;
    try {
      const paths = dropped.map((it) => (it instanceof File ? loadFile(it) : loadFolder(it)));
      send({ Dropped: await Promise.all(paths) });
      closeErrorDialog();
      onFilesLoaded();
    } catch (error) {
      showErrorDialog(`error: ${error instanceof Error ? error.message : String(error)}`);
    }
  };

  /** @param {DragEvent} event */
  const onDrop = (event) => {
    event.preventDefault();
    // miniquad's own handler would copy a file of any size, and garble its name.
    event.stopImmediatePropagation();
    const dropped = [...(event.dataTransfer?.items ?? [])].flatMap((item) => {
      const entry = item.webkitGetAsEntry();
      return (isFolder(entry) ? entry : item.getAsFile()) ?? [];
    });
    void openFiles(dropped);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", onDrop, { capture: true });

  fileInput.addEventListener("change", () => {
    void openFiles([...(fileInput.files ?? [])]);
    // Clearing the input lets the player choose the same file again.
    fileInput.value = "";
  });
}

/**
 * @param {FileSystemEntry | null} entry
 * @returns {entry is FileSystemDirectoryEntry}
 */
function isFolder(entry) {
  return Boolean(entry?.isDirectory);
}

/**
 * Reads a file into the in-memory store, and returns the path at which the game will find it. A
 * pack is kept apart from the player's levels, because the game copies it there if it is valid.
 * @param {File} file
 */
async function loadFile(file, folder = /\.zip$/i.test(file.name) ? "dropped" : "levels") {
  if (file.size > MAX_FILE_MEBIBYTES << 20) {
    throw new Error(`${file.name} is larger than ${MAX_FILE_MEBIBYTES} MiB`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`cannot read ${file.name}`);
  });
  const path = repairText(`${folder}/${file.name}`);
  files.keepInMemory(path, new Uint8Array(bytes));
  return path;
}

/**
 * Does the same as `loadFile` for all that is in a folder, and returns the folder's path.
 * @param {FileSystemDirectoryEntry} top
 */
async function loadFolder(top) {
  /** @type {[File, string][]} */
  const found = [];
  const unread = [top];
  for (let folder = unread.pop(); folder; folder = unread.pop()) {
    for await (const entry of entriesOf(folder)) {
      if (entry.name.startsWith(".")) continue;
      if (isFolder(entry)) {
        unread.push(entry);
        continue;
      }
      const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
      const file = await new Promise((resolve, reject) => fileEntry.file(resolve, reject));
      if (found.push([file, `dropped${folder.fullPath}`]) > MAX_FOLDER_FILES) {
        throw new Error(`${top.name} has more than the limit of ${MAX_FOLDER_FILES} files`);
      }
    }
  }
  if (found.reduce((sum, [file]) => sum + file.size, 0) > MAX_FILE_MEBIBYTES << 20) {
    throw new Error(`${top.name} is larger than ${MAX_FILE_MEBIBYTES} MiB`);
  }
  if (!found.length) throw new Error(`${top.name} has no levels in it`);
  await Promise.all(found.map(([file, folder]) => loadFile(file, folder)));
  return repairText(`dropped${top.fullPath}`);
}

/**
 * A browser hands over a folder's entries a batch at a time.
 * @param {FileSystemDirectoryEntry} folder
 */
async function* entriesOf(folder) {
  const reader = folder.createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return;
    yield* batch;
  }
}

/**
 * A round trip through UTF-8 repairs a name that is not valid Unicode.
 * @param {string} text
 */
function repairText(text) {
  return new TextDecoder().decode(new TextEncoder().encode(text));
}

/**
 * Pauses the game when the player leaves it, and resumes the sound when they come back.
 * @param {() => void} saveNow
 */
export function watchFocus(saveNow) {
  canvas.addEventListener("blur", () => send("Interrupted"));
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return sound.resume();
    // A phone often discards a hidden tab with no further event.
    saveNow();
    sound.suspend();
  });
  addEventListener("pagehide", saveNow);
  addEventListener("storage", () => {
    if (!queue.includes("SavesChanged")) send("SavesChanged");
  });
  // Turning a phone moves every control from under the player's thumbs.
  matchMedia("(orientation: portrait)").addEventListener("change", () => send("Interrupted"));
  for (const gesture of ["keydown", "mousedown", "touchend"]) {
    addEventListener(gesture, sound.resume);
  }
  document.addEventListener("fullscreenchange", () => {
    // The browser swallows the Esc that leaves fullscreen, but the player may have meant to pause.
    if (!document.fullscreenElement) send("Interrupted");
    send({ Fullscreen: Boolean(document.fullscreenElement) });
  });
}

/**
 * Enters or leaves fullscreen. It applies to the whole page and not only to the canvas, so that the
 * error dialog can still be shown over the game.
 * @param {boolean} fullscreen
 */
export async function setFullscreen(fullscreen) {
  if (fullscreen === Boolean(document.fullscreenElement)) return;
  try {
    await (fullscreen ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    send(fullscreen ? "FullscreenRefused" : { Fullscreen: true });
  }
}
