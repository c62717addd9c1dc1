// Passes links and files between the game and the world outside the page.

import { showLinkDialog } from "./elements.js";
import * as events from "./events.js";
import { hasSuspendedRun } from "./files.js";

/** A browser has long since started a download by the time that its bytes are let go. */
const DOWNLOAD_MILLISECONDS = 60_000;

/** Hands the game the link that the page was opened with, and any that come later. */
export function watchLinks() {
  const sendAddress = () => events.send({ Link: location.hash });
  // A tab that is going on with a run has opened its link already.
  if (!hasSuspendedRun()) sendAddress();
  addEventListener("hashchange", sendAddress);
  /** @param {ClipboardEvent} event */
  const onPaste = (event) => {
    if (event.target instanceof HTMLCanvasElement || event.target === document.body) {
      events.send({ Link: event.clipboardData?.getData("text") ?? "" });
    }
  };
  // gl.js stops the event on its way.
  addEventListener("paste", onPaste, { capture: true });
}

/** @param {string} link */
export async function copyLink(link) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // The clipboard is closed to a page that came by plain HTTP, and after a gamepad's press.
    showLinkDialog(link);
  }
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(
    new Blob([bytes.slice()], { type: "application/octet-stream" }),
  );
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_MILLISECONDS);
}
