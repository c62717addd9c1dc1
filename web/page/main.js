// The page's entry point. It loads the game, and starts it when the player is ready.

import { downloadGame } from "./download.js";
import {
  canvas,
  hasFatalError,
  progressBar,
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
import { keepForOffline, watchForNewVersion } from "./updates.js";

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
  const [module] = await Promise.all([
    downloadGame(),
    files.load((message) => events.send({ NotStored: message })),
  ]);
  const imports = { env: miniquadImports(), page: pageImports(() => game.memory.buffer) };
  const { instance } = await WebAssembly.instantiate(module, imports).catch((error) => {
    throw new Error(`What was downloaded is not the whole game.\n${error}`);
  });
  progressBar.hidden = true;
  void keepForOffline();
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
    // A slow frame leaves no time to mix, so the queue is filled on both sides of it.
    fillSoundQueue();
    callGame(game.frame);
    fillSoundQueue();
  };
  // The browser may never ask for another frame, so one is run at once to let the game save.
  const saveNow = () => {
    events.send("Interrupted");
    events.send("MayEnd");
    runFrame();
  };
  const nextTickOfSound = () => {
    const address = game.next_tick_of_sound() >>> 0;
    return new Float32Array(game.memory.buffer, address, sound.SAMPLES_PER_TICK);
  };

  connectMiniquad(game, runFrame);
  callGame(() => game.main(0, 0));
  fillSoundQueue = sound.startPlayback(() => callGame(nextTickOfSound));

  events.watchFocus(saveNow);
  // miniquad cannot make its GPU resources again, so the run is saved, and the page loaded anew.
  canvas.addEventListener("webglcontextlost", () => {
    saveNow();
    sound.suspend();
    showFatalError("The browser has taken the graphics away. Nothing has been lost.", "Go on");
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
  if (matchMedia("(pointer: coarse)").matches) events.send("Touched");
  let hasStarted = false;
  watchForNewVersion(() => hasStarted);
  const loading = loadGame();
  loading.catch((/** @type {Error} */ error) => showFatalError(error.message, "Try again"));
  // A run that the tab was flying comes back paused, so there is nothing to wait for.
  if (files.hasSuspendedRun()) events.acceptFiles(() => {});
  else await waitForPlayer();

  startButton.disabled = true;
  startButton.textContent = "Loading";
  // A failure to load has already been shown above.
  const game = await loading.catch(() => undefined);
  hasStarted = true;
  if (game) runGame(game);
}

void main();
