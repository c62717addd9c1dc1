// Loads the game, and starts it when the player is ready.

import { canvas, hasFault, showCrash, showFault, showGame, startButton } from "./elements.js";
import * as events from "./events.js";
import { pageImports } from "./imports.js";
import { connect, miniquadImports } from "./miniquad.js";
import * as pads from "./pads.js";
import * as sound from "./sound.js";

const EXTENSIONS = [
  "OES_standard_derivatives",
  "OES_vertex_array_object",
  "ANGLE_instanced_arrays",
  "WEBGL_depth_texture",
];

/** What the browser lacks, if anything. */
function shortcoming() {
  if (typeof WebAssembly !== "object") return "WebAssembly";
  // gl.js asks the canvas for a context later, and is given this one. The scene has its own depth and smoothing.
  const gl = canvas.getContext("webgl", { alpha: false, antialias: false, powerPreference: "high-performance" });
  if (!gl) return "WebGL";
  if (gl.getParameter(gl.MAX_VERTEX_TEXTURE_IMAGE_UNITS) < 1) return "WebGL's vertex textures";
  const missing = EXTENSIONS.find((name) => !gl.getExtension(name));
  return missing && `WebGL's ${missing}`;
}

/** @returns {Promise<Game>} */
async function load() {
  const response = await fetch("phasewing.wasm");
  if (!response.ok) throw new Error(`phasewing.wasm: ${response.status} ${response.statusText}`);
  const imports = { env: miniquadImports(), page: pageImports(() => game.memory.buffer) };
  // Not as a stream, which needs the server to know the file's type.
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  const game = /** @type {Game} */ (instance.exports);
  return game;
}

/** @returns {Promise<void>} */
function playerIsReady() {
  return new Promise((resolve) => {
    const watchingPads = setInterval(() => pads.wasPressed() && begin(), 50);
    function begin() {
      clearInterval(watchingPads);
      sound.wake();
      canvas.focus();
      resolve();
    }
    let isFinger = false;
    startButton.addEventListener("pointerdown", (event) => (isFinger = event.pointerType === "touch"));
    startButton.addEventListener("click", () => {
      if (isFinger) events.send("Touched");
      begin();
    });
    events.acceptFiles(begin);
    Object.assign(startButton, { disabled: false, textContent: "Start" }).focus();
  });
}

/**
 * After one failure the game's state cannot be trusted, so nothing more is called.
 * @template T
 * @param {() => T} call
 */
function guarded(call) {
  try {
    return hasFault() ? undefined : call();
  } catch (error) {
    return void showCrash(error);
  }
}

/** @param {Game} game */
function run(game) {
  let fillSound = () => {};
  const frame = () => {
    guarded(game.frame);
    fillSound();
  };
  const leave = () => {
    events.send("Leaving");
    frame();
  };
  connect(game, frame);
  guarded(() => game.main(0, 0));
  fillSound = sound.play(() =>
    guarded(() => {
      const address = game.next_tick_of_sound() >>> 0;
      return new Float32Array(game.memory.buffer, address, sound.SAMPLES_PER_TICK);
    }),
  );
  events.followAttention();
  addEventListener("pagehide", leave);
  canvas.addEventListener("webglcontextlost", () => {
    leave();
    showFault("The browser has taken the graphics away from the game. Reload the page to go on.");
  });
  // After the first frame, which is slow: it reads the data and compiles the shaders.
  requestAnimationFrame(showGame);
}

async function main() {
  const lacking = shortcoming();
  if (lacking) {
    return showFault(`Phasewing needs ${lacking}, which this browser does not have or has turned off.`);
  }
  const loading = load();
  loading.catch((error) => showFault(`The game could not be loaded. Reload the page to try again.\n${error}`));
  await playerIsReady();
  Object.assign(startButton, { disabled: true, textContent: "Loading" });
  await loading.then(run, () => {});
}

void main();
