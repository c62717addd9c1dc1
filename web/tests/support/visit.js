// A player's visit to the page, in headless Chromium.

import assert from "node:assert/strict";
import { mkdir } from "node:fs/promises";
import { after, before } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "./server.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

/** With no GPU, a test takes about as long as the pixels that it draws. */
const SIZE = { width: 320, height: 180 };
export const PICTURES = fileURLToPath(new URL("../../../target/web-pictures/", import.meta.url));
/** Nothing is timed. This only ends the wait for what will never come. */
const PATIENCE_MILLISECONDS = 120_000;
const SWITCHES = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  // Compositing the page through SwiftShader as well would double the cost of a frame.
  "--disable-gpu-compositing",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** @type {Browser} */
let browser;
/** @type {Awaited<ReturnType<typeof serve>>} */
let server;

before(async () => {
  await mkdir(PICTURES, { recursive: true });
  server = await serve();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: SWITCHES });
});

after(async () => {
  server.close();
  await browser?.close();
});

/** @param {string} quality */
export function settingsWith(quality) {
  return `format = 1\n[game]\ndifficulty = "hard"\n[display]\nquality = "${quality}"\n`;
}

/**
 * Opens the page in a new profile. The test fails if the page complains of anything.
 * @param {import("node:test").TestContext} test
 * @param {{ device?: BrowserContextOptions, prepare?: () => void, saves?: Record<string, string> }} options
 *   `prepare` runs in the page, before its own scripts.
 */
export async function visit(test, { device, prepare, saves } = {}) {
  const files = Object.entries({ "settings.toml": settingsWith("low"), ...saves });
  const localStorage = files.map(([path, text]) => ({ name: `phasewing/${path}`, value: `0 ${text}` }));
  const storageState = { cookies: [], origins: [{ origin: new URL(server.address).origin, localStorage }] };
  const context = await browser.newContext({ viewport: SIZE, storageState, ...device });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const player = new Player(await context.newPage());
  test.after(async () => {
    await context.close();
    assert.deepEqual(player.complaints, []);
  });
  if (prepare) await player.page.addInitScript(prepare);
  await player.page.goto(server.address);
  return player;
}

/**
 * In any letter case, because menus are in capitals.
 * @param {string} text
 * @param {string} part
 */
function has(text, part) {
  return text.toUpperCase().includes(part.toUpperCase());
}

class Player {
  /** @type {string[]} */
  complaints = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.complaints.push(String(error)));
    page.on("console", (message) => {
      // WebGL reports a wrong call as a warning. The driver's remarks on speed come the same way.
      const isBad = ["error", "warning"].includes(message.type()) && !message.text().includes("Performance");
      if (isBad) this.complaints.push(message.text());
    });
  }

  /**
   * Looks again and again, until what it finds is wanted.
   * @template T
   * @param {() => Promise<T>} look
   * @param {(found: T) => boolean} isWanted
   */
  async until(look, isWanted) {
    const deadline = Date.now() + PATIENCE_MILLISECONDS;
    for (;;) {
      const found = await look();
      if (isWanted(found)) return found;
      assert.deepEqual(this.complaints, []);
      assert(Date.now() < deadline, `it stayed at ${JSON.stringify(found)}`);
      await setTimeout(50);
    }
  }

  /** @param {string} id */
  text(id) {
    return this.page.evaluate((id) => document.getElementById(id)?.textContent ?? "", id);
  }

  /**
   * Waits until an element's text has `part` in it, and returns the whole.
   * @param {string} id
   * @param {string} part
   */
  reads(id, part) {
    return this.until(
      () => this.text(id),
      (text) => has(text, part),
    );
  }

  /**
   * Waits for the game to tell a screen reader that this is on the screen.
   * @param {string} part
   */
  sees(part) {
    return this.reads("summary", part);
  }

  async start() {
    await this.page.click("#start");
    await this.sees("PHASEWING: Play");
    await this.page.waitForSelector("#cover", { state: "hidden" });
  }

  /** Returns when the game has had a whole frame. */
  frame() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frame();
    }
  }

  /**
   * Goes down a menu to a row, and chooses it.
   * @param {string} label
   */
  async choose(label) {
    const step = async () => {
      const row = await this.text("summary");
      await this.press(has(row, `: ${label}`) ? "Enter" : "ArrowDown");
      return row;
    };
    await this.until(step, (row) => has(row, `: ${label}`));
  }

  /** @param {Record<string, string | Buffer>} files By name. */
  async drop(files) {
    const encoded = Object.entries(files).map(([name, data]) => ({ name, data: Buffer.from(data).toString("base64") }));
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const { name, data } of files) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
  }

  /**
   * A file in the browser's storage; empty if there is none.
   * @param {string} path
   */
  async saved(path) {
    const item = await this.page.evaluate((key) => localStorage.getItem(key) ?? "", `phasewing/${path}`);
    return Buffer.from(item.replace(/^\d+ /, ""), "latin1");
  }
}
