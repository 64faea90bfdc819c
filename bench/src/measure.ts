import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";

export interface Measurement {
  readonly wallSeconds: number;
  /** User and system time of the whole process. */
  readonly cpuSeconds: number;
  readonly peakMB: number;
  readonly stdout: string;
}

/** Runs a Node script to its end, with `input` on standard input. */
export async function measure(script: string, args: readonly string[], input: string): Promise<Measurement> {
  const reporter = new URL("report-usage.js", import.meta.url).href;
  const startedAt = performance.now();
  const child = spawn(process.execPath, ["--import", reporter, script, ...args], {
    stdio: ["pipe", "pipe", "inherit", "pipe"],
  });
  child.stdin?.end(input);
  const [[exitCode], stdout, usageJson] = await Promise.all([
    once(child, "close"),
    text(child.stdout as Readable),
    text(child.stdio[3] as Readable),
  ]);
  if (exitCode !== 0) throw new Error(`${script} ended with exit code ${exitCode}.`);

  const usage: NodeJS.ResourceUsage = JSON.parse(usageJson);
  return {
    wallSeconds: (performance.now() - startedAt) / 1000,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    peakMB: (usage.maxRSS * 1024) / 1e6,
    stdout,
  };
}
