import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { RunOptions } from "outfall";
import { QUIET } from "./plugin-use.ts";

/** Gives the work a folder for the checkpoints and dead letters of its jobs, and removes it afterwards. */
export async function withJobFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "outfall-testkit-"));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
}

export function runOptionsIn(folder: string): RunOptions {
  return { stateDir: join(folder, "state"), resume: true, logger: QUIET, onWarning() {} };
}
