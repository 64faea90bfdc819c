import { setMaxListeners } from "node:events";
import { newRunId } from "../checkpoint/store/state-folder.ts";
import type { JobInput } from "../config/job-file.ts";
import type { JobDefinition } from "../config/program/definition.ts";
import type { Schema } from "../config/program/row-type.ts";
import { startTasks } from "../executors/threads/start-tasks.ts";
import { type Finding, NO_ROWS, type VerifyCounts, type VerifyReport } from "../model/report.ts";
import { reportClosingErrors } from "../model/resources.ts";
import type { Plan } from "../plan/plan.ts";
import { createTaskHost, type TaskEvent, taskSettings } from "../task/host.ts";
import { LoadedJob } from "./loaded-job.ts";
import type { VerifyOptions } from "./options.ts";

/**
 * Runs a job's sources and transforms, and compares the rows with the target of each sink that has a verifier.
 * Throws `InvalidJobError`, or `JobFailedError` if it could not check every row.
 */
export async function verifyJob<const Source extends Schema = Schema>(
  input: JobInput | JobDefinition<Source>,
  options: VerifyOptions = {},
): Promise<VerifyReport> {
  const job = new LoadedJob(input as JobInput | JobDefinition, options, "verify");
  const counts: VerifyCounts = { read: 0, filtered: 0, rejected: 0, missing: 0, differing: 0, repaired: 0 };
  try {
    await runVerifiers(job, await job.plan(), counts, options).catch((error: unknown) => {
      const { read, filtered, rejected, repaired: written } = counts;
      throw job.failure(error, { ...NO_ROWS, read, filtered, rejected, written, resumable: false });
    });
    const found = counts.missing + counts.differing + counts.rejected;
    const status = found === 0 ? "equal" : found === counts.repaired ? "repaired" : "different";
    return job.report(status, counts);
  } finally {
    await job.closeConnections();
  }
}

/** Runs the tasks with a verifier instead of each writer, and updates `counts`. It takes no checkpoint. */
async function runVerifiers(job: LoadedJob, plan: Plan, counts: VerifyCounts, options: VerifyOptions): Promise<void> {
  const { registry, logger, redactor } = job.tools;
  const { repair = false, onFinding, onProgress } = options;
  const failure = new AbortController();
  // There is no last checkpoint to take, so a stop aborts the tasks as a failure does.
  const signal = AbortSignal.any([failure.signal, job.tools.signal]);
  setMaxListeners(0, signal);

  // Findings are queued, because `reject` is synchronous and cannot wait for `onFinding`.
  let reported: Promise<void> = Promise.resolve();
  function report(finding: Finding): void {
    reported = reported
      .then(() => (failure.signal.aborted ? undefined : onFinding?.(finding)))
      .catch((error: unknown) => failure.abort(error));
  }

  function emit(event: TaskEvent): void {
    if (event.type === "differs") {
      counts[event.difference.kind === "missing" ? "missing" : "differing"]++;
      if (event.difference.repaired) counts.repaired++;
      report(event.difference);
    }
    if (event.type === "rejected") report({ kind: "rejected", message: redactor.redact(event.message) });
    if (event.type === "count" && (event.of === "read" || event.of === "filtered" || event.of === "rejected")) {
      counts[event.of] += event.rows;
      if (event.of === "read") onProgress?.({ read: counts.read });
    }
  }

  const settings = taskSettings(job.outline.env, {
    runId: newRunId(),
    badRows: { action: "report" },
    verifying: { repair },
  });
  const host = createTaskHost({ settings, registry, logger, signal, emit, settled: () => reported });
  const { tasks, endThreads } = await startTasks(plan, host);
  await Promise.all(tasks.map((task) => task.read().catch((error: unknown) => failure.abort(error))));
  await reported;
  reportClosingErrors((await Promise.all(tasks.map((task) => task.close()))).flat(), failure, host);
  await endThreads();
  signal.throwIfAborted();
}
