// The desktop's build, to which the browser's is held.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const BINARY = process.env.PHASEWING ?? "phasewing";
const FOLDER = mkdtempSync(join(tmpdir(), "phasewing-web-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true }));

/** @param {string} name */
export function scratch(name) {
  return join(FOLDER, name);
}

/**
 * Returns what it printed, and throws unless it passed.
 * @param {string[]} words
 */
export async function phasewing(...words) {
  const { stdout } = await promisify(execFile)(BINARY, words, { env: { ...process.env, PHASEWING_HOME: FOLDER } });
  return stdout;
}
