// Serves the built folder on loopback, as a plain static host would.

import { once } from "node:events";
import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const FOLDER = new URL("../../../target/web/", import.meta.url);
/** Not the root: a game is usually put in a folder of some site. */
const PLACE = "/games/phasewing/";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function serve() {
  const names = new Map((await readdir(FOLDER)).map((name) => [PLACE + name, name])).set(PLACE, "index.html");
  const server = createServer(async (request, response) => {
    const name = names.get(request.url ?? "");
    if (!name) return response.writeHead(404).end();
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    response.end(await readFile(new URL(name, FOLDER)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}${PLACE}`, close: () => server.close() };
}
