// Compares pictures that two different rasterisers drew.

import assert from "node:assert/strict";
import { PNG } from "pngjs";

/** Small enough to hold a missing enemy, and large enough to even out the edges of lines. */
const TILE = 15;

/**
 * How far apart the mean colours are, from 0 to 255, in the tile where they are furthest.
 * @param {Buffer} first
 * @param {Buffer} second
 * @param {(down: number) => boolean} isCompared Of a tile's middle, from 0 at the top to 1 at the bottom.
 */
export function worstDifference(first, second, isCompared) {
  const [one, other] = [PNG.sync.read(first), PNG.sync.read(second)];
  assert.deepEqual([one.width, one.height], [other.width, other.height]);
  let worst = 0;
  for (let top = 0; top + TILE <= one.height; top += TILE) {
    if (!isCompared((top + TILE / 2) / one.height)) continue;
    for (let left = 0; left + TILE <= one.width; left += TILE) {
      const apart = [0, 1, 2].map((channel) => mean(one, left, top, channel) - mean(other, left, top, channel));
      worst = Math.max(worst, ...apart.map(Math.abs));
    }
  }
  return worst;
}

/** @type {(picture: PNG, left: number, top: number, channel: number) => number} */
function mean({ data, width }, left, top, channel) {
  let sum = 0;
  for (let y = top; y < top + TILE; y++) {
    for (let x = left; x < left + TILE; x++) sum += data.readUInt8(4 * (y * width + x) + channel);
  }
  return sum / TILE ** 2;
}
