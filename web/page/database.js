// Keeps packs, songs and models in IndexedDB, which has room for them where local storage does not.

/** @typedef {{ time: number, bytes: Uint8Array }} StoredFile */

const DATABASE_NAME = "phasewing";
const STORE_NAME = "files";

/**
 * This stays undefined where the player has turned storage off.
 * @type {IDBDatabase | undefined}
 */
let database;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Opens the database, and returns every file in it by its path. The game reads files without
 * waiting, so they all have to be in memory before it starts.
 * @returns {Promise<[string, StoredFile][]>}
 */
export async function readAll() {
  try {
    const opening = indexedDB.open(DATABASE_NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE_NAME);
    database = await resultOf(opening);
    const store = database.transaction(STORE_NAME).objectStore(STORE_NAME);
    const [paths, files] = await Promise.all([
      resultOf(store.getAllKeys()),
      resultOf(store.getAll()),
    ]);
    return paths.map((path, index) => [String(path), files[index]]);
  } catch {
    return [];
  }
}

/**
 * Stores a file, or deletes it if `file` is undefined. The change is made whole or not at all.
 * @param {string} path
 * @param {StoredFile | undefined} file
 * @returns {Promise<void>}
 */
export function change(path, file) {
  return new Promise((resolve, reject) => {
    if (!database) throw new Error("there is no database");
    const transaction = database.transaction(STORE_NAME, "readwrite");
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
    const store = transaction.objectStore(STORE_NAME);
    if (file) store.put(file, path);
    else store.delete(path);
    // Committing at once lets the change through even if the page is closed in the next moment.
    transaction.commit();
  });
}
