// The functions that the game imports from the page. src/platform/page.rs declares them in Rust.
//
// The game passes bytes as an address and a length. A function whose result is bytes stores them
// and returns their length, and the game then fetches them with `copy_result`.

import {
  fileInput,
  showCrash,
  showErrorDialog,
  showNotice,
  showScreenSummary,
} from "./elements.js";
import * as events from "./events.js";
import * as files from "./files.js";
import { drawGlyph } from "./glyphs.js";
import { characterAtPosition } from "./keyboard.js";
import { claimShortcuts } from "./miniquad.js";
import * as pads from "./pads.js";
import { copyLink, download } from "./sharing.js";
import * as sound from "./sound.js";

/** The function that shows text for each variant of `TextTarget`, in the enum's order. */
const TEXT_TARGETS = [showScreenSummary, showNotice, showErrorDialog, showCrash, copyLink];

/** @param {() => ArrayBuffer} getMemory Returns the game's memory, which moves as it grows. */
export function pageImports(getMemory) {
  const encoder = new TextEncoder();
  const decoder = new TextDecoder();
  /** @type {Uint8Array} */
  let pendingResult = new Uint8Array();

  /**
   * WebAssembly passes an address as a signed number, and `>>> 0` makes it unsigned.
   * @type {(address: number, length: number) => Uint8Array}
   */
  const bytesAt = (address, length) => new Uint8Array(getMemory(), address >>> 0, length);
  /** @type {(address: number, length: number) => string} */
  const textAt = (address, length) => decoder.decode(bytesAt(address, length));

  /** @type {(bytes: Uint8Array) => number} */
  const returnBytes = (bytes) => {
    pendingResult = bytes;
    return bytes.length;
  };
  /** @type {(text: string) => number} */
  const returnText = (text) => returnBytes(encoder.encode(text));
  /** @type {(list: unknown[]) => number} */
  const returnJson = (list) => returnText(JSON.stringify(list));

  /** @type {Record<string, (...numbers: [number, number, number, number]) => number | void>} */
  const imports = {
    frame_seconds: () => Number(document.timeline.currentTime ?? 0) / 1000,
    // Seeds come from the clock's microseconds. A browser rounds those away, so they are made up.
    unix_milliseconds: () => Date.now() + Math.random(),
    minutes_behind_utc: (time) => new Date(time).getTimezoneOffset(),
    sound_delay_seconds: sound.latencySeconds,
    rumble: pads.rumble,
    choose_files: () => fileInput.click(),
    show_text: (target, text, length) => void TEXT_TARGETS[target]?.(textAt(text, length)),
    claim_shortcuts: (isClaimed) => claimShortcuts(Boolean(isClaimed)),
    character_at_position: characterAtPosition,
    page_address: () => returnText(location.href),
    draw_glyph: (codePoint, pixelsPerEm) => returnBytes(drawGlyph(codePoint, pixelsPerEm)),
    download_file: (name, nameLength, bytes, byteCount) =>
      download(textAt(name, nameLength), bytesAt(bytes, byteCount)),
    read_file: (path, pathLength, start, maxBytes) =>
      returnBytes(files.read(textAt(path, pathLength)).subarray(start, start + (maxBytes >>> 0))),
    file_size: (path, pathLength) => files.size(textAt(path, pathLength)) ?? NaN,
    remove_file: (path, pathLength) => files.remove(textAt(path, pathLength)),
    file_time: (path, pathLength) => files.modifiedTime(textAt(path, pathLength)) ?? NaN,
    write_file: (path, pathLength, bytes, byteCount) =>
      returnText(files.write(textAt(path, pathLength), bytesAt(bytes, byteCount))),
    list_files: () => returnJson(files.allPaths()),
    take_events: () => returnJson(events.takeAll()),
    take_pad_events: () => returnJson(pads.pollEvents()),
    copy_result: (destination, length) => bytesAt(destination, length).set(pendingResult),
  };
  return imports;
}
