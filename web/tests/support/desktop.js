// Runs the desktop build, whose results the browser's are compared with.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const BINARY = process.env.PHASEWING ?? "phasewing";
const TEMP_FOLDER = mkdtempSync(join(tmpdir(), "phasewing-web-"));
process.on("exit", () => rmSync(TEMP_FOLDER, { recursive: true }));

/**
 * Returns a path in a folder that is removed when the tests end.
 * @param {string} name
 */
export function tempPath(name) {
  return join(TEMP_FOLDER, name);
}

/**
 * Runs `phasewing` and returns its standard output. This throws unless the exit status is 0.
 * @param {string[]} args
 */
export async function runDesktop(...args) {
  const env = { ...process.env, PHASEWING_HOME: TEMP_FOLDER };
  const { stdout } = await promisify(execFile)(BINARY, args, { env });
  return stdout;
}
