// Queues the page's events for the game: dropped files, and changes of focus and of fullscreen.
//
// The game takes the queue at its next frame, so no event can interrupt a frame that is running.

import { canvas, closeErrorDialog, fileInput, showErrorDialog } from "./elements.js";
import * as files from "./files.js";
import * as sound from "./sound.js";

/**
 * The JSON form of the event enum in src/app/browser.rs. `Interrupted` asks the game to pause,
 * and `PageUnloading` tells it to save, because the page is about to close.
 * @typedef {(
 *   | "Touched"
 *   | "Interrupted"
 *   | "PageUnloading"
 *   | "FullscreenRefused"
 *   | { Fullscreen: boolean }
 *   | { Dropped: string[] }
 * )} PageEvent
 */

/** The page holds a file in memory, and the game a copy of it. This is room for a long FLAC. */
const MAX_FILE_MEBIBYTES = 256;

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
  /** @param {FileList | null | undefined} fileList */
  const openFiles = async (fileList) => {
    if (!fileList?.length) return;
    try {
      send({ Dropped: await Promise.all([...fileList].map(loadIntoMemory)) });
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
    void openFiles(event.dataTransfer?.files);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", onDrop, { capture: true });

  fileInput.addEventListener("change", () => {
    void openFiles(fileInput.files);
    // Clearing the input lets the player choose the same file again.
    fileInput.value = "";
  });
}

/**
 * Reads a file into the in-memory store, and returns the path at which the game will find it.
 * @param {File} file
 */
async function loadIntoMemory(file) {
  if (file.size > MAX_FILE_MEBIBYTES << 20) {
    throw new Error(`${file.name} is larger than ${MAX_FILE_MEBIBYTES} MiB`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`cannot read ${file.name}; if it is a folder, drop the files that are in it`);
  });
  // A round trip through UTF-8 repairs a name that is not valid Unicode.
  const path = new TextDecoder().decode(new TextEncoder().encode(`levels/${file.name}`));
  files.keepInMemory(path, new Uint8Array(bytes));
  return path;
}

/** Pauses the game when the player leaves it, and resumes the sound when they come back. */
export function watchFocus() {
  canvas.addEventListener("blur", () => send("Interrupted"));
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return sound.resume();
    send("Interrupted");
    sound.suspend();
  });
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
