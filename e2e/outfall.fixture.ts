import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
/** Other projects' files and launchers, for the tests in `spec/`. */
export const SHARED = resolve(ROOT, process.env.OUTFALL_SHARED ?? "../shared");
export const BIN = join(ROOT, "packages/runner/bin/outfall.js");

/** Starts the built CLI, by default in an empty folder. `output` grows as it prints. `input: null` leaves stdin open. */
export function start(args, { input = "", env = {}, cwd = scratchFolder(), bin = BIN } = {}) {
  const child = spawn(process.execPath, [bin, ...args], { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  // A command that fails early does not read all its input.
  child.stdin.on("error", () => {});
  if (input !== null) child.stdin.end(input);
  return { child, output, ended: once(child, "close").then(([code]) => ({ code, ...output })) };
}

export function outfall(args, options = {}) {
  return start(args, options).ended;
}

/** A job in the JSON form. */
export function jobOf(source, sink, env = {}) {
  return JSON.stringify({ env, source: [source].flat(), sink: [sink].flat() });
}

/** The values of each row that Console printed. */
export function printedRows(stdout) {
  return [...stdout.matchAll(/^subtaskIndex=.*? : (.*)$/gm)].map(([, values]) => values);
}

export function reportOf({ stderr }) {
  return JSON.parse(stderr.trimEnd().split("\n").at(-1));
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "outfall-e2e-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function numberedRows(count, fields = { name: "string" }) {
  const schema = { fields: { id: "int", ...fields }, primaryKey: { columnNames: ["id"] } };
  return { plugin_name: "FakeSource", "row.num": count, "auto.increment.enabled": true, schema };
}

/** Relative to the folder, which need not exist. */
export function filesIn(folder) {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  return names.filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile()).sort();
}

export function jsonLinesOf(path) {
  return readFileSync(path, "utf8").split("\n").filter(Boolean).map(JSON.parse);
}

/** The rows of the JSON files that a reader of the folder sees. */
export function publishedRows(folder) {
  return filesIn(folder)
    .filter((name) => !/(^|\/)[_.]/.test(name))
    .flatMap((name) => jsonLinesOf(join(folder, name)));
}

/** Gives whole numbers below a bound, the same ones for the same seed. */
export function seeded(seed) {
  let draws = 0;
  return (bound) => createHash("sha256").update(`${seed}/${draws++}`).digest().readUInt32BE() % bound;
}
