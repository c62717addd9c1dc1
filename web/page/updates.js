// Installs the service worker that keeps the page for offline play, and takes up a new version.

/** A page from plain HTTP has no service workers, and in a sandboxed frame asking throws. */
function serviceWorkers() {
  try {
    return /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  } catch {
    return undefined;
  }
}

/**
 * Loads the page again if a new version arrives before the game has started, so that it never runs
 * from a mix of two. A game that has started has all its files, and is left alone.
 * @param {() => boolean} hasStarted
 */
export function watchForNewVersion(hasStarted) {
  const workers = serviceWorkers();
  if (!workers?.controller) return;
  workers.addEventListener("controllerchange", () => {
    if (!hasStarted()) location.reload();
  });
}

/** Call this once the game has been fetched, so that the worker's copy does not slow that down. */
export async function keepForOffline() {
  try {
    await serviceWorkers()?.register("service-worker.js");
  } catch {
    // The browser does not allow it, as in some private windows. The game then needs the network.
  }
}
