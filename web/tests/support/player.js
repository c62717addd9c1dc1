// Opens the page in headless Chromium or in Firefox, and lets a test use it as a player would.

import assert from "node:assert/strict";
import { mkdir } from "node:fs/promises";
import { after, before } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { FirefoxPage } from "./firefox.js";
import { startServer } from "./server.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

/** The viewport is small because, with no GPU, every pixel makes a test slower. */
const DEFAULT_VIEWPORT = { width: 320, height: 180 };
/** Tests leave their screenshots here, for a person to look at. */
export const SCREENSHOT_FOLDER = fileURLToPath(
  new URL("../../../target/web-pictures/", import.meta.url),
);
/** No test measures speed. This limit only ends a wait for something that will never happen. */
const TIMEOUT_MILLISECONDS = 120_000;
const POLL_MILLISECONDS = 50;
const CHROMIUM_ARGUMENTS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // Compositing the page through SwiftShader as well would double the cost of a frame.
  "--disable-gpu-compositing",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** @type {Browser} */
let browser;
/** @type {Awaited<ReturnType<typeof startServer>>} */
let server;

before(async () => {
  await mkdir(SCREENSHOT_FOLDER, { recursive: true });
  server = await startServer();
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: CHROMIUM_ARGUMENTS,
  });
});

after(async () => {
  server.close();
  await browser?.close();
});

/**
 * Returns the text of a settings file with this graphics quality, on hard difficulty.
 * @param {string} quality
 */
export function settingsWithQuality(quality) {
  return `format = 1\n[game]\ndifficulty = "hard"\n[display]\nquality = "${quality}"\n`;
}

/**
 * Opens the page in a new browser profile. The test fails if the page logs an error or a warning.
 * @param {import("node:test").TestContext} test
 * @param {object} [options]
 * @param {BrowserContextOptions} [options.device] The device to emulate.
 * @param {() => void} [options.initScript] This runs in the page, before the page's own scripts.
 * @param {Record<string, string>} [options.savedFiles] Files to put in local storage, by path.
 * @param {string} [options.link] The address to open, in place of the page's plain one.
 */
export async function openPage(test, { device, initScript, savedFiles, link } = {}) {
  const files = Object.entries({ "settings.toml": settingsWithQuality("low"), ...savedFiles });
  const localStorage = files.map(([path, text]) => ({
    name: `phasewing/${path}`,
    value: `0 ${text}`,
  }));
  const storageState = {
    cookies: [],
    origins: [{ origin: new URL(link ?? server.url).origin, localStorage }],
  };
  const context = await browser.newContext({ viewport: DEFAULT_VIEWPORT, storageState, ...device });
  context.setDefaultTimeout(TIMEOUT_MILLISECONDS);

  const player = new Player(await context.newPage());
  test.after(async () => {
    await context.close();
    assert.deepEqual(player.consoleErrors, []);
  });
  if (initScript) await player.page.addInitScript(initScript);
  await player.page.goto(link ?? server.url);
  return player;
}

/**
 * Opens the page in the system's Firefox, which draws WebGL only if it has a display.
 * @param {import("node:test").TestContext} test
 */
export async function openPageInFirefox(test) {
  const page = await FirefoxPage.launch(DEFAULT_VIEWPORT);
  // It has those methods of Playwright's page that a player uses with a keyboard.
  const player = new Player(/** @type {Page} */ (/** @type {unknown} */ (page)));
  test.after(async () => {
    await page.close();
    assert.deepEqual(player.consoleErrors, []);
  });
  await player.page.goto(server.url);
  return player;
}

/**
 * Ignores letter case, because menus are in capitals.
 * @param {string} text
 * @param {string} part
 */
function includesIgnoringCase(text, part) {
  return text.toUpperCase().includes(part.toUpperCase());
}

/** Drives one open page. It reads the game's state from the text meant for screen readers. */
export class Player {
  /**
   * The uncaught exceptions, errors and warnings that the page has produced.
   * @type {string[]}
   */
  consoleErrors = [];
  /** @type {RegExp | undefined} */
  allowedErrors;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.consoleErrors.push(String(error)));
    page.on("console", (message) => {
      // WebGL's reports of invalid calls are warnings, and so are the driver's hints on speed.
      const isErrorOrWarning = ["error", "warning"].includes(message.type());
      const isPerformanceHint = message.text().includes("Performance");
      const isAllowed = isPerformanceHint || this.allowedErrors?.test(message.text());
      if (isErrorOrWarning && !isAllowed) this.consoleErrors.push(message.text());
    });
  }

  /**
   * Calls `getValue` repeatedly until its result satisfies `predicate`, and returns that result.
   * @template T
   * @param {() => Promise<T>} getValue
   * @param {(value: T) => boolean} predicate
   */
  async pollUntil(getValue, predicate) {
    const deadline = Date.now() + TIMEOUT_MILLISECONDS;
    for (;;) {
      const value = await getValue();
      if (predicate(value)) return value;
      assert.deepEqual(this.consoleErrors, []);
      assert(Date.now() < deadline, `it stayed at ${JSON.stringify(value)}`);
      await setTimeout(POLL_MILLISECONDS);
    }
  }

  /** Opens the page again in another tab of the same profile, which shares this one's errors. */
  async openAnotherTab() {
    const other = new Player(await this.page.context().newPage());
    other.consoleErrors = this.consoleErrors;
    await other.page.goto(this.page.url());
    return other;
  }

  /**
   * Lets through the console's errors that match `pattern`, which the test causes on purpose.
   * @param {RegExp} pattern
   */
  allowErrors(pattern) {
    this.allowedErrors = pattern;
  }

  /** @param {string} id */
  elementText(id) {
    return this.page.evaluate((id) => document.getElementById(id)?.textContent ?? "", id);
  }

  /**
   * Waits until the text of the element with this id includes `part`, and returns the whole text.
   * @param {string} id
   * @param {string} part
   */
  waitForText(id, part) {
    return this.pollUntil(
      () => this.elementText(id),
      (text) => includesIgnoringCase(text, part),
    );
  }

  /**
   * Waits until the game's summary of the screen includes `part`, and returns the whole summary.
   * @param {string} part
   */
  waitForScreen(part) {
    return this.waitForText("screen-summary", part);
  }

  /** Clicks Start, and waits for the main menu. */
  async start() {
    await this.waitForText("start", "Start");
    await this.page.click("#start");
    await this.waitForScreen("PHASEWING: Play");
    await this.pollUntil(
      () => this.page.evaluate(() => document.getElementById("start-screen")?.hidden),
      Boolean,
    );
  }

  /** Waits until the game has run one whole frame. */
  waitForFrame() {
    return this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  }

  /**
   * Presses and releases each key in turn, with a frame after each.
   * @param {string[]} keys
   */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.waitForFrame();
    }
  }

  /**
   * Taps the screen at a position in CSS pixels.
   * @param {{ x: number, y: number }} point
   */
  async tap({ x, y }) {
    await this.page.touchscreen.tap(x, y);
    await this.waitForFrame();
  }

  /**
   * Drags a finger from one position to another.
   * @param {{ x: number, y: number }} from
   * @param {{ x: number, y: number }} to
   */
  async swipe(from, to) {
    // Playwright can only tap, so this needs the DevTools protocol.
    const devTools = await this.page.context().newCDPSession(this.page);
    await devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    await devTools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.waitForFrame();
  }

  /**
   * Moves down the open menu to the row with this label, and presses Enter on it.
   * @param {string} label
   */
  async chooseRow(label) {
    /** @param {string} summary */
    const isOnRow = (summary) => includesIgnoringCase(summary, `: ${label}`);
    const pressNextKey = async () => {
      const summary = await this.elementText("screen-summary");
      await this.press(isOnRow(summary) ? "Enter" : "ArrowDown");
      return summary;
    };
    await this.pollUntil(pressNextKey, isOnRow);
  }

  /** @param {Record<string, string | Buffer>} files The contents of each file, by its name. */
  async dropFiles(files) {
    const encodedFiles = Object.entries(files).map(([name, data]) => ({
      name,
      base64: Buffer.from(data).toString("base64"),
    }));
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const { name, base64 } of files) {
        const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
      }
      document.body.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    }, encodedFiles);
  }

  /**
   * Returns the contents of a file in the browser's storage. A missing file reads as empty.
   * @param {string} path
   */
  async readSavedFile(path) {
    const item = await this.page.evaluate(
      (key) => localStorage.getItem(key) ?? "",
      `phasewing/${path}`,
    );
    const withoutTimestamp = item.replace(/^\d+ /, "");
    return Buffer.from(withoutTimestamp, "latin1");
  }
}
