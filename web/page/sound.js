// Plays the game's sound through Web Audio, by keeping a short queue of buffers scheduled.
//
// The mixer runs on the page's only thread, between the game's frames. Slow frames leave longer
// gaps between refills, so the queue grows to cover them.

/** The sample rate and the length of a tick must match `OfflineMixer` in src/audio/offline.rs. */
const SAMPLE_RATE = 44_100;
const FRAMES_PER_TICK = 735;
const CHANNELS = 2;
export const SAMPLES_PER_TICK = CHANNELS * FRAMES_PER_TICK;

const REFILL_INTERVAL_MILLISECONDS = 10;
/** The queue covers the longest recent gap between refills, times this factor, plus the margin. */
const GAP_SAFETY_FACTOR = 1.5;
const MARGIN_SECONDS = 0.04;
/** A gap is remembered for this long, so that a hitch every few seconds is covered too. */
const GAP_MEMORY_SECONDS = 8;
/** A longer gap is a level loading. Covering it would make every later sound that late. */
const MAX_COVERED_GAP_SECONDS = 0.5;

/** @type {AudioContext | undefined} */
let context;
/** The audio frame, on the context's clock, at which the queue runs out. */
let queueEndFrame = 0;
/**
 * Each recent gap between refills that no later one has outdone, so the longest is first.
 * @type {{ seconds: number, endedAt: number }[]}
 */
let recentGaps = [];
let lastRefillSeconds = 0;

/** Starts or resumes the output. A browser allows that only after a click, tap or key press. */
export function resume() {
  // An iPhone otherwise takes the game for a ringtone, and mutes it with its silent switch.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  try {
    context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
  } catch {
    // With no sound device the game is silent, and the next key press tries again.
  }
  if (context?.state !== "running") context?.resume().catch(console.warn);
}

export function suspend() {
  context?.suspend().catch(console.warn);
}

/** Returns how long it will be until sound that is mixed now is heard. */
export function latencySeconds() {
  if (context?.state !== "running") return 0;
  const queuedSeconds = Math.max(0, queueEndFrame / SAMPLE_RATE - context.currentTime);
  return queuedSeconds + (context.outputLatency || 0);
}

/**
 * Starts refilling the queue on a timer. Returns the refill function, for frames to call as well.
 * @param {() => Float32Array | undefined} nextTick Returns one tick of interleaved stereo samples,
 *   or undefined once the game has stopped.
 */
export function startPlayback(nextTick) {
  const refill = () => {
    if (context?.state !== "running") return;
    const targetFrame =
      (context.currentTime + updateQueueLength() + context.baseLatency) * SAMPLE_RATE;
    // If the queue has run dry, it starts again at the first frame that can still be played.
    const earliestFrame = Math.ceil((context.currentTime + context.baseLatency) * SAMPLE_RATE);
    queueEndFrame = Math.max(queueEndFrame, earliestFrame);
    while (queueEndFrame < targetFrame) {
      const samples = nextTick();
      if (!samples) return;
      enqueue(context, samples);
    }
  };
  setInterval(refill, REFILL_INTERVAL_MILLISECONDS);
  return refill;
}

/** Records the gap since the last refill, and returns how many seconds should now be queued. */
function updateQueueLength() {
  const now = performance.now() / 1000;
  const seconds = now - lastRefillSeconds;
  lastRefillSeconds = now;
  if (seconds <= MAX_COVERED_GAP_SECONDS) {
    recentGaps = [...recentGaps.filter((gap) => gap.seconds > seconds), { seconds, endedAt: now }];
  }
  recentGaps = recentGaps.filter((gap) => now - gap.endedAt < GAP_MEMORY_SECONDS);
  return GAP_SAFETY_FACTOR * (recentGaps[0]?.seconds ?? 0) + MARGIN_SECONDS;
}

/**
 * Schedules one tick of interleaved samples to play at the end of the queue.
 * @param {AudioContext} output
 * @param {Float32Array} samples
 */
function enqueue(output, samples) {
  const buffer = output.createBuffer(CHANNELS, FRAMES_PER_TICK, SAMPLE_RATE);
  for (let channel = 0; channel < CHANNELS; channel++) {
    const channelData = buffer.getChannelData(channel);
    for (let frame = 0; frame < FRAMES_PER_TICK; frame++) {
      channelData[frame] = samples[CHANNELS * frame + channel] ?? 0;
    }
  }
  const source = new AudioBufferSourceNode(output, { buffer });
  source.connect(output.destination);
  source.start(queueEndFrame / SAMPLE_RATE);
  queueEndFrame += FRAMES_PER_TICK;
}
