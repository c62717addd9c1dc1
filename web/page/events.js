// What happens to the page. The game takes these in its next frame, so nothing can break into one.

import { canvas, chooser, dismissProblem, showProblem } from "./elements.js";
import * as files from "./files.js";
import * as sound from "./sound.js";

/**
 * As `Event` in src/app/browser.rs.
 * @typedef {"Touched" | "Interrupted" | "Leaving" | "FullscreenRefused" | { Fullscreen: boolean } | { Dropped: string[] }} PageEvent
 */

/** More than a level or its recording may be, and than many hours of replay. */
const MOST_MEBIBYTES = 64;

/** @type {PageEvent[]} */
const queue = [];

/** @param {PageEvent} event */
export function send(event) {
  queue.push(event);
}

export function take() {
  return queue.splice(0);
}

/**
 * Takes files that are dropped or chosen.
 * @param {() => void} onArrival
 */
export function acceptFiles(onArrival) {
  /** @param {FileList | null | undefined} list */
  const open = async (list) => {
    if (!list?.length) return;
    try {
      send({ Dropped: await Promise.all([...list].map(hold)) });
      dismissProblem();
      onArrival();
    } catch (error) {
      showProblem(`error: ${error instanceof Error ? error.message : String(error)}`);
    }
  };
  addEventListener("dragover", (event) => event.preventDefault());
  const onDrop = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    // miniquad's own handler would copy a file of any size, and garble its name.
    event.stopImmediatePropagation();
    void open(event.dataTransfer?.files);
  };
  addEventListener("drop", onDrop, { capture: true });
  chooser.addEventListener("change", () => {
    void open(chooser.files);
    // So that the same file can be chosen again.
    chooser.value = "";
  });
}

/** @param {File} file */
async function hold(file) {
  if (file.size > MOST_MEBIBYTES << 20) throw new Error(`${file.name} is larger than ${MOST_MEBIBYTES} MiB`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`cannot read ${file.name}; if it is a folder, drop the files that are in it`);
  });
  // Through bytes, which mends a name that is not valid Unicode.
  const path = new TextDecoder().decode(new TextEncoder().encode(`levels/${file.name}`));
  files.hold(path, new Uint8Array(bytes));
  return path;
}

/** Follows the player's attention: pauses when it goes, and wakes the sound when it is back. */
export function followAttention() {
  canvas.addEventListener("blur", () => send("Interrupted"));
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return sound.wake();
    send("Interrupted");
    sound.sleep();
  });
  for (const gesture of ["keydown", "mousedown", "touchend"]) addEventListener(gesture, sound.wake);
  document.addEventListener("fullscreenchange", () => {
    // The browser keeps the Esc that leaves fullscreen, with which the player may have meant to pause.
    if (!document.fullscreenElement) send("Interrupted");
    send({ Fullscreen: Boolean(document.fullscreenElement) });
  });
}

/**
 * Of the whole page, so that a problem can be shown over the game.
 * @param {boolean} isWanted
 */
export async function setFullscreen(isWanted) {
  if (isWanted === Boolean(document.fullscreenElement)) return;
  try {
    await (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    send(isWanted ? "FullscreenRefused" : { Fullscreen: true });
  }
}
