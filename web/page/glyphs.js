// Draws the characters that the game's own typefaces lack, with the system's fonts.

/** A glyph is drawn on a square of this many ems, with its origin in the middle. */
const CANVAS_EMS = 4;

/**
 * Returns a glyph's bitmap, laid out as `glyph` in src/platform/page.rs describes.
 * @param {number} codePoint
 * @param {number} pixelsPerEm
 */
export function drawGlyph(codePoint, pixelsPerEm) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = CANVAS_EMS * pixelsPerEm;
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return new Uint8Array();

  const text = String.fromCodePoint(codePoint);
  const origin = canvas.width / 2;
  context.font = `bold ${pixelsPerEm}px sans-serif`;
  context.fillText(text, origin, origin);

  const metrics = context.measureText(text);
  const left = Math.floor(-metrics.actualBoundingBoxLeft);
  const top = Math.floor(-metrics.actualBoundingBoxAscent);
  const width = Math.max(Math.ceil(metrics.actualBoundingBoxRight) - left, 1);
  const height = Math.max(Math.ceil(metrics.actualBoundingBoxDescent) - top, 1);
  const { data } = context.getImageData(origin + left, origin + top, width, height);
  const header = new Uint8Array(Float32Array.of(width, height, left, top, metrics.width).buffer);
  const alphas = data.filter((_, index) => index % 4 === 3);
  return Uint8Array.from([...header, ...alphas]);
}
