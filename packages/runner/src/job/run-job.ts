import { type Logger, messageOf } from "@outfall/connector-api";
import { requireStillDone } from "../checkpoint/change-checks.ts";
import { CheckpointStore, type RunState } from "../checkpoint/store/checkpoint-store.ts";
import { describeChange, type Fingerprint, fingerprintOf } from "../checkpoint/store/fingerprint.ts";
import { findLatestRun, ResumeError } from "../checkpoint/store/resume.ts";
import type { StateFolder } from "../checkpoint/store/state-folder.ts";
import type { JobInput } from "../config/job-file.ts";
import type { JobDefinition } from "../config/program/definition.ts";
import type { Schema } from "../config/program/row-type.ts";
import type { Attempt } from "../executors/attempt.ts";
import { LocalExecutor } from "../executors/local/local-executor.ts";
import { InvalidJobError } from "../model/problem.ts";
import { JobFailedError, type JobReport } from "../model/report.ts";
import type { Plan } from "../plan/plan.ts";
import { checkOptions } from "../plan/planner.ts";
import { catchUpAfter } from "./catch-up.ts";
import {
  changesSince,
  initialState,
  JobRunner,
  type JobRunnerContext,
  needsInitialRecord,
  sinkUnsafeToReplay,
} from "./job-runner.ts";
import { LoadedJob } from "./loaded-job.ts";
import { Monitor } from "./monitoring/monitor.ts";
import type { RunOptions } from "./options.ts";

/**
 * Runs a job until a batch job's input ends, or a streaming job is stopped. When it resolves, every row that was read
 * has been confirmed by every sink, filtered or rejected.
 * Throws `InvalidJobError` or `ResumeError` before anything is written, or `JobFailedError` with the counts so far.
 */
export async function runJob<const Source extends Schema = Schema>(
  input: JobInput | JobDefinition<Source>,
  options: RunOptions = {},
): Promise<JobReport> {
  const job = new LoadedJob(input as JobInput | JobDefinition, options, options.engine ? "distribute" : "write");
  return runLoadedJob(job, options);
}

export interface LoadedRunOptions extends RunOptions {
  /**
   * For a command whose only result is what it prints, and which should leave no files behind.
   * `none` stores no checkpoint. `unfinished` stores checkpoints, and removes them when the run finishes.
   */
  readonly keptState?: "none" | "unfinished";
}

export async function runLoadedJob(job: LoadedJob, options: LoadedRunOptions): Promise<JobReport> {
  const observer = new Monitor(job.jobName, job.tools);
  const announceEnd = ({ status, read, written, rejected, error }: JobReport): void =>
    observer.announce({ type: "job-ended", status, read, written, rejected, error });
  try {
    const createExecutor = options.engine
      ? await (await import("./engine.ts")).engineExecutor(options.engine, job)
      : (attempt: Attempt) => new LocalExecutor(attempt);
    await observer.open(options);
    const report = await startOrResume(job, { ...options, observer, createExecutor });
    announceEnd(report);
    return report;
  } catch (error) {
    if (error instanceof InvalidJobError || error instanceof ResumeError) throw error;
    const failure = error instanceof JobFailedError ? error : job.failure(error);
    announceEnd(failure.report);
    throw failure;
  } finally {
    await job.closeConnections();
    await observer.close();
  }
}

type RunSetup = LoadedRunOptions & Pick<JobRunnerContext, "observer" | "createExecutor">;

async function startOrResume(job: LoadedJob, options: RunSetup): Promise<JobReport> {
  const { outline, tools } = job;
  const folder = job.stateFolder;
  if (!job.isReplayable || options.keptState === "none") {
    if (options.resume) throw new ResumeError("A job that reads an iterable cannot be resumed. Run it again.");
    const plan = await job.planAndCreate();
    const from = initialState(plan, outline.env.deadLetter?.path);
    return execute(job, plan, CheckpointStore.disabled(folder), { from, isResumed: false }, options);
  }
  let store: CheckpointStore | undefined;
  let fingerprint: Fingerprint | undefined;
  try {
    if (options.resume) {
      await checkOptions(outline, tools);
      const runId = options.resume === true ? undefined : options.resume;
      fingerprint = await fingerprintOf(outline.stages, tools.registry);
      store = await CheckpointStore.resume(folder, fingerprint, runId);
    }
    const saved = store?.saved;
    if (saved?.status === "finished") {
      await requireStillDone(saved, outline.stages, { ...tools, env: outline.env });
      return job.report("already-done", { ...saved.counts, runId: saved.runId, resumable: false });
    }
    const plan = await (saved ? job.plan({ ...saved.checkpoint, runId: saved.runId }) : job.planAndCreate());
    if (store && saved) return await execute(job, plan, store, { from: saved, isResumed: true }, options);

    fingerprint ??= await fingerprintOf(outline.stages, tools.registry);
    const entry = initialState(plan, outline.env.deadLetter?.path);
    store = CheckpointStore.start(folder, fingerprint);
    if (options.resume) await store.saveAsOnlyRun(entry);
    // Store a record now. Otherwise, after an early crash, --resume would find the previous run.
    else if ((await mentionEarlierRun(folder, fingerprint, plan, tools.logger)) || needsInitialRecord(plan, entry)) {
      await store.save(entry);
    }
    return await execute(job, plan, store, { from: entry, isResumed: false }, options);
  } finally {
    await store?.close();
    if (store?.saved?.status === "finished" && options.keptState === "unfinished") await folder.discard(store.runId);
  }
}

/** Logs a hint if an unfinished run could be resumed and would save work. Returns whether the job has run before. */
async function mentionEarlierRun(
  folder: StateFolder,
  fingerprint: Fingerprint,
  plan: Plan,
  logger: Logger,
): Promise<boolean> {
  try {
    const run = await findLatestRun(folder, fingerprint);
    if (run && run.status !== "finished" && run.checkpoint.counts.read > 0) {
      const hasChanged = describeChange(run.fingerprint, fingerprint) || changesSince(run, plan).length > 0;
      const earlier = `Run ${run.runId} of this job is unfinished, after ${run.checkpoint.counts.read} rows.`;
      if (!hasChanged && !sinkUnsafeToReplay(plan, run)) {
        logger.info(`${earlier} This is a new run, from the first row, because --resume ${run.runId} was not given.`);
      }
    }
    return folder.isShared ? run !== undefined : (await folder.runIds()).length > 0;
  } catch (error) {
    // This run does not need the earlier one. If the folder is unusable, the first checkpoint reports it.
    logger.debug(`An earlier run cannot be read. ${messageOf(error)}`);
    return error instanceof ResumeError;
  }
}

async function execute(
  job: LoadedJob,
  plan: Plan,
  store: CheckpointStore,
  { from, isResumed }: { from: RunState; isResumed: boolean },
  { stdout = process.stdout, onProgress, observer, createExecutor }: RunSetup,
): Promise<JobReport> {
  const { env } = job.outline;
  const { signal: stopping, ...tools } = job.tools;
  const replan = job.replan.bind(job);
  const context = { ...tools, env, store, stopping, stdout, onProgress, observer, replan, createExecutor };
  const run = new JobRunner(plan, from, context);

  const ending = await run.run(isResumed).catch((error: unknown) => {
    throw error instanceof ResumeError ? error : job.failure(error, run.facts);
  });
  // A stopped batch job has not moved all its rows, so it must not look like a success.
  if (ending === "stopped" && !env.streaming) throw job.failure(stopping.reason, run.facts, "stopped");
  if (ending !== "done") return job.report(ending, run.facts);
  const catchUp = catchUpAfter(plan, store.runId, run.facts.rejected);
  return job.report(ending, { ...run.facts, resumable: false, ...(catchUp && { catchUp }) });
}
