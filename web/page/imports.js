// All that the game asks of the page. src/platform/page.rs is the other end.

import { chooser, showCrash, showNews, showProblem, showSummary } from "./elements.js";
import * as events from "./events.js";
import * as files from "./files.js";
import * as pads from "./pads.js";
import * as sound from "./sound.js";

/** In the order of `Place`. */
const PLACES = [showSummary, showNews, showProblem, showCrash];

/** @param {() => ArrayBuffer} memory It is another buffer each time that the game's memory grows. */
export function pageImports(memory) {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  /** @type {Uint8Array} */
  let held = new Uint8Array();

  /** @type {(address: number, length: number) => Uint8Array} */
  const bytesAt = (address, length) => new Uint8Array(memory(), address >>> 0, length);
  /** @type {(address: number, length: number) => string} */
  const textAt = (address, length) => decoder.decode(bytesAt(address, length));
  /** @type {(bytes: Uint8Array) => number} */
  const answer = (bytes) => (held = bytes).length;
  /** @type {(list: unknown[]) => number} */
  const answerWithList = (list) => answer(encoder.encode(JSON.stringify(list)));

  /** @type {Record<string, (...numbers: [number, number, number, number]) => number | void>} */
  const imports = {
    frame_seconds: () => Number(document.timeline.currentTime ?? 0) / 1000,
    // Seeds come from the clock's last digits, which a browser rounds away.
    unix_milliseconds: () => Date.now() + Math.random(),
    minutes_behind_utc: (time) => new Date(time).getTimezoneOffset(),
    sound_delay_seconds: sound.delay,
    rumble: pads.rumble,
    choose_files: () => chooser.click(),
    show_text: (place, text, length) => PLACES[place]?.(textAt(text, length)),
    read_file: (path, length, mostBytes) => answer(files.read(textAt(path, length)).subarray(0, mostBytes)),
    file_time: (path, length) => files.timeOf(textAt(path, length)) ?? NaN,
    write_file: (path, length, bytes, count) =>
      answer(encoder.encode(files.write(textAt(path, length), bytesAt(bytes, count)))),
    list_files: () => answerWithList(files.paths()),
    take_events: () => answerWithList(events.take()),
    take_pad_events: () => answerWithList(pads.takeEvents()),
    take_answer: (into, length) => bytesAt(into, length).set(held),
  };
  return imports;
}
