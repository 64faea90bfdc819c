import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
const BIN = join(ROOT, "packages/runner/bin/outfall.js");

/** Starts the built CLI, by default outside the checkout. `output` grows as it prints. */
export function start(args, { input = "", env = {}, cwd = tmpdir(), bin = BIN } = {}) {
  const child = spawn(process.execPath, [bin, ...args], { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.end(input);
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
