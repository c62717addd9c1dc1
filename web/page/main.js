// The page's entry point. It loads the game, and starts it when the player is ready.

import {
  canvas,
  hasFatalError,
  showCrash,
  showFatalError,
  showGame,
  startButton,
} from "./elements.js";
import * as events from "./events.js";
import * as files from "./files.js";
import { pageImports } from "./imports.js";
import { connectMiniquad, miniquadImports } from "./miniquad.js";
import * as pads from "./pads.js";
import { watchLinks } from "./sharing.js";
import * as sound from "./sound.js";

const REQUIRED_WEBGL_EXTENSIONS = [
  "OES_standard_derivatives",
  "OES_vertex_array_object",
  "ANGLE_instanced_arrays",
  "WEBGL_depth_texture",
];
/** How often the start screen checks for a gamepad press. */
const PAD_POLL_MILLISECONDS = 50;

/** Returns the name of a feature that the game needs and this browser lacks, if there is one. */
function findMissingFeature() {
  if (typeof WebAssembly !== "object") return "WebAssembly";
  // gl.js asks the canvas for a context later and is given this one, so its options are set here.
  // The game draws into a target with its own depth buffer and anti-aliasing.
  const gl = canvas.getContext("webgl", {
    alpha: false,
    antialias: false,
    powerPreference: "high-performance",
  });
  if (!gl) return "WebGL";
  if (gl.getParameter(gl.MAX_VERTEX_TEXTURE_IMAGE_UNITS) < 1) return "WebGL's vertex textures";
  const missingExtension = REQUIRED_WEBGL_EXTENSIONS.find((name) => !gl.getExtension(name));
  return missingExtension && `WebGL's ${missingExtension}`;
}

/** @returns {Promise<GameExports>} */
async function loadGame() {
  const [response] = await Promise.all([
    fetch("phasewing.wasm"),
    files.load((message) => events.send({ NotStored: message })),
  ]);
  if (!response.ok) throw new Error(`phasewing.wasm: ${response.status} ${response.statusText}`);
  const imports = { env: miniquadImports(), page: pageImports(() => game.memory.buffer) };
  // `instantiateStreaming` is avoided because it needs the server to send the right content type.
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  const game = /** @type {GameExports} */ (instance.exports);
  return game;
}

/**
 * Enables the Start button, and resolves when the player clicks it, presses a gamepad button or
 * drops a file.
 * @returns {Promise<void>}
 */
function waitForPlayer() {
  return new Promise((resolve) => {
    const padTimer = setInterval(() => {
      if (pads.wasAnyButtonPressed()) start();
    }, PAD_POLL_MILLISECONDS);
    function start() {
      clearInterval(padTimer);
      sound.resume();
      canvas.focus();
      resolve();
    }

    let isTouch = false;
    startButton.addEventListener("pointerdown", (event) => {
      isTouch = event.pointerType === "touch";
    });
    startButton.addEventListener("click", () => {
      if (isTouch) events.send("Touched");
      start();
    });
    events.acceptFiles(start);

    startButton.disabled = false;
    startButton.textContent = "Start";
    startButton.focus();
  });
}

/**
 * Calls into the game, and shows any exception as a crash. After one failure the game's state
 * cannot be trusted, so later calls are skipped and return undefined.
 * @template T
 * @param {() => T} call
 */
function callGame(call) {
  try {
    return hasFatalError() ? undefined : call();
  } catch (error) {
    showCrash(error);
    return undefined;
  }
}

/** @param {GameExports} game */
function runGame(game) {
  // This is replaced below, once the game has started and can be asked for sound.
  let fillSoundQueue = () => {};
  const runFrame = () => {
    callGame(game.frame);
    fillSoundQueue();
  };
  // The browser may never ask for another frame, so one is run at once to let the game save.
  const saveAndLeave = () => {
    events.send("PageUnloading");
    runFrame();
  };
  const nextTickOfSound = () => {
    const address = game.next_tick_of_sound() >>> 0;
    return new Float32Array(game.memory.buffer, address, sound.SAMPLES_PER_TICK);
  };

  connectMiniquad(game, runFrame);
  callGame(() => game.main(0, 0));
  fillSoundQueue = sound.startPlayback(() => callGame(nextTickOfSound));

  events.watchFocus();
  addEventListener("pagehide", saveAndLeave);
  canvas.addEventListener("webglcontextlost", () => {
    saveAndLeave();
    showFatalError(
      "The browser has taken the graphics away from the game. Reload the page to go on.",
    );
  });
  // The start screen stays up during the first frame, which reads the data and compiles shaders.
  requestAnimationFrame(showGame);
}

async function main() {
  const missingFeature = findMissingFeature();
  if (missingFeature) {
    showFatalError(
      `Phasewing needs ${missingFeature}, which this browser does not have or has turned off.`,
    );
    return;
  }

  watchLinks();
  const loading = loadGame();
  loading.catch((error) => {
    showFatalError(`The game could not be loaded. Reload the page to try again.\n${error}`);
  });
  await waitForPlayer();

  startButton.disabled = true;
  startButton.textContent = "Loading";
  await loading.then(runGame, () => {
    // A failure to load has already been shown above.
  });
}

void main();
