// Looks up the page's elements, and writes all the text that appears in them.
//
// Messages can quote a dropped file, so they are always set as text and never as markup.

/**
 * Returns the element with this id, and throws if it is missing or of another type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function requireElement(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no #${id}`);
}

export const canvas = requireElement("glcanvas", HTMLCanvasElement);
export const fileInput = requireElement("file-input", HTMLInputElement);
export const startButton = requireElement("start", HTMLButtonElement);
export const progressBar = requireElement("progress", HTMLProgressElement);
const reloadButton = requireElement("reload", HTMLButtonElement);
const startScreen = requireElement("start-screen", HTMLElement);
const fatalError = requireElement("fatal-error", HTMLElement);
const errorDialog = requireElement("error-dialog", HTMLDialogElement);
const errorText = requireElement("error-text", HTMLElement);
const linkDialog = requireElement("link-dialog", HTMLDialogElement);
const linkText = requireElement("link-text", HTMLTextAreaElement);
const screenSummary = requireElement("screen-summary", HTMLElement);
const notice = requireElement("notice", HTMLElement);

// This script is running, so the warning that it could not be loaded does not apply.
requireElement("script-warning", HTMLElement).remove();

reloadButton.addEventListener("click", () => location.reload());
// A dialog gives the focus back to whatever had it before, which may be hidden by now.
for (const dialog of [errorDialog, linkDialog]) {
  dialog.addEventListener("close", () => (startScreen.hidden ? canvas : startButton).focus());
}

export function hasFatalError() {
  return !fatalError.hidden;
}

/** Hides the start screen and gives the canvas the keyboard, unless the game has already failed. */
export function showGame() {
  if (hasFatalError()) return;
  startScreen.hidden = true;
  canvas.inert = false;
  canvas.focus();
}

/**
 * Tells a screen reader what is on the screen. The game calls this in every frame.
 * @param {string} text
 */
export function showScreenSummary(text) {
  // Setting the same text again would make a screen reader repeat it.
  if (screenSummary.textContent !== text) screenSummary.textContent = text;
}

/**
 * Sends a message to a screen reader and the console. A desktop prints it to standard error.
 * @param {string} text
 */
export function showNotice(text) {
  notice.textContent = text;
  console.info(text);
}

/**
 * Shows an error over the game, until the player dismisses it.
 * @param {string} text
 */
export function showErrorDialog(text) {
  errorText.textContent = text;
  if (!errorDialog.open) errorDialog.showModal();
}

/**
 * Shows a link, selected, for the player to copy.
 * @param {string} link
 */
export function showLinkDialog(link) {
  linkText.value = link;
  if (!linkDialog.open) linkDialog.showModal();
  linkText.select();
}

export function closeErrorDialog() {
  errorDialog.close();
}

/**
 * Replaces the game with an error. Only the first error is shown, because it causes any later ones.
 * @param {string} text
 * @param {string} [reloadLabel] If loading the page again can help, the label of a button for that.
 */
export function showFatalError(text, reloadLabel) {
  if (hasFatalError()) return;
  fatalError.textContent = text;
  fatalError.hidden = false;
  startScreen.hidden = false;
  startButton.hidden = true;
  progressBar.hidden = true;
  canvas.inert = true;
  reloadButton.hidden = !reloadLabel;
  reloadButton.textContent = reloadLabel ?? "";
  reloadButton.focus();
}

/**
 * Reports a panic or an exception from the game as a fatal error.
 * @param {unknown} cause
 */
export function showCrash(cause) {
  console.error(cause);
  showFatalError(`The game has stopped.\n${String(cause)}`, "Start again");
}
