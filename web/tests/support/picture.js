// Measures screenshots. Those from two different rasterisers are compared by the mean colour of
// each small square tile.

import assert from "node:assert/strict";
import { PNG } from "pngjs";

/** A tile is small enough to reveal a missing enemy, and large enough to even out jagged edges. */
const TILE_PIXELS = 15;
const BYTES_PER_PIXEL = 4;
const RGB_CHANNELS = [0, 1, 2];

/**
 * Returns the largest difference between matching tiles, in any channel, from 0 to 255.
 * @param {Buffer} firstPng
 * @param {Buffer} secondPng
 * @param {(y: number) => boolean} shouldCompareRow This is given the middle of each row of tiles,
 *   from 0 at the top of the picture to 1 at the bottom.
 */
export function maxTileDifference(firstPng, secondPng, shouldCompareRow) {
  const first = PNG.sync.read(firstPng);
  const second = PNG.sync.read(secondPng);
  assert.deepEqual([first.width, first.height], [second.width, second.height]);

  let maxDifference = 0;
  for (let top = 0; top + TILE_PIXELS <= first.height; top += TILE_PIXELS) {
    if (!shouldCompareRow((top + TILE_PIXELS / 2) / first.height)) continue;
    for (let left = 0; left + TILE_PIXELS <= first.width; left += TILE_PIXELS) {
      for (const channel of RGB_CHANNELS) {
        const difference =
          tileMean(first, left, top, channel) - tileMean(second, left, top, channel);
        maxDifference = Math.max(maxDifference, Math.abs(difference));
      }
    }
  }
  return maxDifference;
}

/**
 * Returns the height in CSS pixels of the bright text in a box, which is given in those too.
 * @param {Buffer} png
 * @param {{ left: number, top: number, right: number, bottom: number }} box
 * @param {number} scale The picture's pixels to a CSS pixel.
 */
export function inkHeight(png, { left, top, right, bottom }, scale) {
  const MIN_INK_BRIGHTNESS = 140;
  const { data, width } = PNG.sync.read(png);
  let rows = 0;
  for (let y = top * scale; y < bottom * scale; y++) {
    const [start, end] = [left, right].map((x) => BYTES_PER_PIXEL * (y * width + x * scale));
    const isBrightRed = (/** @type {number} */ value, /** @type {number} */ index) =>
      index % BYTES_PER_PIXEL === 0 && value > MIN_INK_BRIGHTNESS;
    if (data.subarray(start, end).some(isBrightRed)) rows++;
  }
  return rows / scale;
}

/** @type {(picture: PNG, left: number, top: number, channel: number) => number} */
function tileMean({ data, width }, left, top, channel) {
  let sum = 0;
  for (let y = top; y < top + TILE_PIXELS; y++) {
    for (let x = left; x < left + TILE_PIXELS; x++) {
      sum += data.readUInt8(BYTES_PER_PIXEL * (y * width + x) + channel);
    }
  }
  return sum / TILE_PIXELS ** 2;
}
