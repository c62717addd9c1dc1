// Serves the built game on the loopback address, as a plain static host would.

import { once } from "node:events";
import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

/** @import { ServerResponse } from "node:http" */

const BUILD_FOLDER = new URL("../../../target/web/", import.meta.url);
/** The game is not served from the root, because a real site usually puts it in a folder. */
const BASE_PATH = "/games/phasewing/";

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * @param {(name: string, bytes: Buffer, response: ServerResponse) => void} [send] This answers
 *   with a file. A test can give one that changes the file, holds it back or fails.
 */
export async function startServer(send = (_, bytes, response) => response.end(bytes)) {
  const fileNames = await readdir(BUILD_FOLDER);
  const routes = new Map(fileNames.map((name) => [BASE_PATH + name, name]));
  routes.set(BASE_PATH, "index.html");

  const server = createServer(async (request, response) => {
    const name = routes.get(request.url ?? "");
    if (!name) return response.writeHead(404).end();
    response.setHeader("Content-Type", CONTENT_TYPES[extname(name)] ?? "application/octet-stream");
    send(name, await readFile(new URL(name, BUILD_FOLDER)), response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}${BASE_PATH}`, close };
}
