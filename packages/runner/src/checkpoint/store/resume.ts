import { describeChange, type Fingerprint } from "./fingerprint.ts";
import type { SavedRun } from "./saved-run.ts";
import type { StateFolder } from "./state-folder.ts";

/** The run cannot be resumed. Nothing has been written to any target. */
export class ResumeError extends Error {
  override readonly name = "ResumeError";
}

const START_OVER = "or start a new run without --resume, which writes every row again";
const MOST_RUNS_LISTED = 5;

/**
 * Finds the newest run with the job's current options. Resuming an older run would write its rows twice. If no run
 * matches, returns the newest run unless it finished, so that the caller can report what has changed.
 */
export async function findLatestRun(folder: StateFolder, fingerprint: Fingerprint): Promise<SavedRun | undefined> {
  let newest: SavedRun | undefined;
  for (const runId of await folder.runIds()) {
    const run = await loadRun(folder, runId);
    if (describeChange(run.fingerprint, fingerprint) === undefined) return run;
    newest ??= run;
  }
  // In a shared folder, a run with other options belongs to another job.
  return folder.isShared || newest?.status === "finished" ? undefined : newest;
}

export async function findRun(folder: StateFolder, runId: string): Promise<SavedRun> {
  const runIds = await folder.runIds();
  if (runIds.includes(runId)) return loadRun(folder, runId);
  const advice =
    runIds.length > 0
      ? `Its newest runs are ${runIds.slice(0, MOST_RUNS_LISTED).join(", ")}.`
      : "Check --state-dir, and that the job file has not moved.";
  throw new ResumeError(`This job has no run "${runId}" in ${folder.directory}. ${advice}`);
}

export async function loadRun(folder: StateFolder, runId: string): Promise<SavedRun> {
  const run = await folder.load(runId);
  if (typeof run !== "string") return run;
  throw new ResumeError(
    `The checkpoint ${folder.fileOf(runId)} ${run}. Put a usable copy in its place, ${START_OVER}.`,
  );
}

export function requireSameJob(run: SavedRun, fingerprint: Fingerprint): void {
  const change = describeChange(run.fingerprint, fingerprint);
  if (change === undefined) return;
  throw new ResumeError(`Run ${run.runId} cannot be resumed, because ${change}. Undo the change, ${START_OVER}.`);
}
