// Fetches the game's module, and shows how much of it has come.

import { progressBar } from "./elements.js";

/** A download that brings nothing for this long has failed, whatever the browser thinks. */
const STALL_MILLISECONDS = 30_000;

/** Throws an error whose message is fit for the player. */
export async function downloadGame() {
  const stall = new AbortController();
  const startTimer = () => setTimeout(() => stall.abort(), STALL_MILLISECONDS);
  let timer = startTimer();
  let status = 200;
  try {
    const response = await fetch("phasewing.wasm", { signal: stall.signal });
    status = response.status;
    if (!response.ok || !response.body) throw new Error();

    const chunks = [];
    const reader = response.body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      chunks.push(chunk.value);
      // The bar's maximum is the module's real size. A server gives the compressed one, if any.
      progressBar.value += chunk.value.length;
      clearTimeout(timer);
      timer = startTimer();
    }
    return await new Blob(chunks).arrayBuffer();
  } catch {
    const advice = status < 400 ? "Check your connection." : `The site answered ${status}.`;
    throw new Error(`The game could not be downloaded. ${advice}`);
  } finally {
    clearTimeout(timer);
  }
}
