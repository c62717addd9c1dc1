// Drives the system's Firefox through WebDriver BiDi, the standard protocol that it has built in.
// Playwright works only with a Firefox of its own, which is not the one that players have.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { WebSocket } from "ws";
import { tempPath } from "./desktop.js";

const PREFERENCES = {
  // Firefox does not trust a software renderer with WebGL.
  "webgl.force-enabled": true,
  // This keeps it from looking up any host, such as its makers'. The page has a plain address.
  "network.dns.disabled": true,
};

/**
 * WebDriver's characters for the keys that type none.
 * @type {Record<string, string>}
 */
const SPECIAL_KEYS = { Enter: "\uE006", ArrowLeft: "\uE012", ArrowDown: "\uE015" };

export class FirefoxPage extends EventEmitter {
  #lastId = 0;
  #context = "";
  #process;
  #socket;

  keyboard = {
    /** @param {string} key */
    press: (key) => this.keyboard.type(SPECIAL_KEYS[key] ?? key),
    /** @param {string} text */
    type: (text) => {
      const actions = [...text].flatMap((value) =>
        ["keyDown", "keyUp"].map((type) => ({ type, value })),
      );
      return this.#send("input.performActions", {
        actions: [{ type: "key", id: "keys", actions }],
      });
    },
  };

  /**
   * @param {import("node:child_process").ChildProcess} process
   * @param {WebSocket} socket
   */
  constructor(process, socket) {
    super();
    this.#process = process;
    this.#socket = socket;
    socket.on("message", (data) => {
      const message = JSON.parse(String(data));
      if (message.method !== "log.entryAdded")
        return void this.emit(`reply ${message.id}`, message);
      const { level, text } = message.params;
      this.emit("console", {
        type: () => (level === "warn" ? "warning" : level),
        text: () => text,
      });
    });
  }

  /** @param {{ width: number, height: number }} viewport */
  static async launch(viewport) {
    const profile = tempPath("firefox");
    await mkdir(profile);
    const lines = Object.entries(PREFERENCES).map(
      ([name, value]) => `user_pref("${name}", ${value});\n`,
    );
    await writeFile(`${profile}/user.js`, lines);
    const args = [
      "--profile",
      profile,
      "--no-remote",
      "--remote-debugging-port",
      "0",
      "about:blank",
    ];
    const firefox = spawn(process.env.FIREFOX ?? "firefox", args, {
      stdio: ["ignore", "ignore", "pipe"],
    });

    for await (const line of createInterface(firefox.stderr)) {
      const address = /ws:\/\/\S+/.exec(line)?.[0];
      if (!address) continue;
      const socket = new WebSocket(`${address}/session`);
      await once(socket, "open");
      const page = new FirefoxPage(firefox, socket);
      await page.#send("session.new", { capabilities: {} });
      await page.#send("session.subscribe", { events: ["log.entryAdded"] });
      page.#context = (await page.#send("browsingContext.getTree")).contexts[0].context;
      await page.#send("browsingContext.setViewport", { viewport });
      firefox.stderr.resume();
      return page;
    }
    throw new Error("Firefox ended before it was ready; it needs a display");
  }

  /** @param {string} method */
  async #send(method, parameters = {}) {
    const id = ++this.#lastId;
    const params = this.#context ? { context: this.#context, ...parameters } : parameters;
    this.#socket.send(JSON.stringify({ id, method, params }));
    const [reply] = await once(this, `reply ${id}`);
    if (reply.type === "error") throw new Error(`${method}: ${reply.message}`);
    return reply.result;
  }

  /** @param {string} url */
  goto(url) {
    return this.#send("browsingContext.navigate", { url, wait: "complete" });
  }

  reload() {
    return this.#send("browsingContext.reload", { wait: "complete" });
  }

  /**
   * @template T
   * @param {(argument: T) => unknown} action
   * @param {T} [argument]
   */
  async evaluate(action, argument) {
    const call = `(${action})(${JSON.stringify(argument)})`;
    const { result, exceptionDetails } = await this.#send("script.evaluate", {
      expression: `(async () => JSON.stringify([await ${call}]))()`,
      target: { context: this.#context },
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return JSON.parse(result.value)[0];
  }

  /** @param {string} selector */
  async click(selector) {
    const { nodes } = await this.#send("browsingContext.locateNodes", {
      locator: { type: "css", value: selector },
    });
    const actions = [
      { type: "pointerMove", x: 0, y: 0, origin: { type: "element", element: nodes[0] } },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    await this.#send("input.performActions", {
      actions: [{ type: "pointer", id: "mouse", actions }],
    });
  }

  /** @param {{ path: string }} options */
  async screenshot({ path }) {
    await writeFile(path, (await this.#send("browsingContext.captureScreenshot")).data, "base64");
  }

  async close() {
    await Promise.all([once(this.#process, "exit"), this.#send("browser.close")]);
  }
}
