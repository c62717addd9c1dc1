// Plays the mixer's sound, by keeping a little of it queued.
//
// The mixer shares the page's thread with the frames. So the slower they are, the more is queued.

/** These two are those of `Studio` in src/audio/studio.rs. */
const SAMPLE_RATE = 44_100;
const FRAMES_PER_TICK = 735;
const FILL_MILLISECONDS = 10;
/** Seconds that are queued beyond the longest usual wait, and the most that ever are. */
const MARGIN = 0.03;
const MOST_QUEUED = 0.4;
/** Waits that are remembered, and how many of the longest are put down to loading. */
const WAITS_KEPT = 90;
const STALLS_IGNORED = 2;

/** @type {AudioContext | undefined} */
let context;
/** Where the queue ends, in frames of the context's time. */
let queuedUntil = 0;
/** @type {number[]} */
let waits = [];
let filledAt = 0;

/** Call it in answer to the player: until then, a browser keeps a page silent. */
export function wake() {
  try {
    context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
  } catch {
    // With no sound device the game is silent, and the next key tries again.
  }
  if (context?.state !== "running") context?.resume().catch(console.warn);
}

export function sleep() {
  context?.suspend().catch(console.warn);
}

/** Seconds until sound that is made now is heard. */
export function delay() {
  if (context?.state !== "running") return 0;
  return Math.max(0, queuedUntil / SAMPLE_RATE - context.currentTime) + (context.outputLatency || 0);
}

/**
 * Returns a function that tops up the queue, which is also called on a timer.
 * @param {() => Float32Array | undefined} nextTick Left and right in turn; nothing once the game has stopped.
 */
export function play(nextTick) {
  const fill = () => {
    if (context?.state !== "running") return;
    const wanted = (context.currentTime + secondsToQueue() + context.baseLatency) * SAMPLE_RATE;
    queuedUntil = Math.max(queuedUntil, Math.ceil((context.currentTime + context.baseLatency) * SAMPLE_RATE));
    while (queuedUntil < wanted) {
      const samples = nextTick();
      if (!samples) return;
      queue(context, samples);
    }
  };
  setInterval(fill, FILL_MILLISECONDS);
  return fill;
}

function secondsToQueue() {
  const now = performance.now() / 1000;
  waits = [now - filledAt, ...waits].slice(0, WAITS_KEPT);
  filledAt = now;
  const usual = [...waits].sort((a, b) => b - a)[STALLS_IGNORED] ?? 0;
  return Math.min(1.25 * usual + MARGIN, MOST_QUEUED);
}

/**
 * @param {AudioContext} output
 * @param {Float32Array} samples
 */
function queue(output, samples) {
  const buffer = output.createBuffer(2, FRAMES_PER_TICK, SAMPLE_RATE);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let frame = 0; frame < FRAMES_PER_TICK; frame++) channel[frame] = samples[2 * frame + side] ?? 0;
  }
  const source = new AudioBufferSourceNode(output, { buffer });
  source.connect(output.destination);
  source.start(queuedUntil / SAMPLE_RATE);
  queuedUntil += FRAMES_PER_TICK;
}

export const SAMPLES_PER_TICK = 2 * FRAMES_PER_TICK;
