// The page's elements, and all that is written in them. Whatever comes from a file is only ever text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no #${id}`);
}

export const canvas = element("glcanvas", HTMLCanvasElement);
export const chooser = element("chooser", HTMLInputElement);
export const startButton = element("start", HTMLButtonElement);
const cover = element("cover", HTMLElement);
const fault = element("fault", HTMLElement);
const problem = element("problem", HTMLDialogElement);
const summary = element("summary", HTMLElement);

element("unloaded", HTMLElement).remove();

export function hasFault() {
  return !fault.hidden;
}

export function showGame() {
  if (hasFault()) return;
  cover.hidden = true;
  canvas.inert = false;
  canvas.focus();
}

/** @param {string} text */
export function showSummary(text) {
  // A screen reader would say it again in every frame.
  if (summary.textContent !== text) summary.textContent = text;
}

/** @param {string} text */
export function showNews(text) {
  element("news", HTMLElement).textContent = text;
  console.info(text);
}

/** @param {string} text */
export function showProblem(text) {
  element("problem-text", HTMLElement).textContent = text;
  if (!problem.open) problem.showModal();
}

export function dismissProblem() {
  problem.close();
}

/**
 * Only the first is shown: any others follow from it.
 * @param {string} text
 */
export function showFault(text) {
  if (hasFault()) return;
  fault.textContent = text;
  fault.hidden = cover.hidden = false;
  startButton.hidden = canvas.inert = true;
}

/** @param {unknown} cause */
export function showCrash(cause) {
  console.error(cause);
  showFault(`The game has stopped. Reload the page to start it again.\n${String(cause)}`);
}
