import { basename, dirname } from "node:path";
import type { Writable } from "node:stream";
import { isTransient, type Logger, messageOf, type Plugin } from "@outfall/connector-api";
import { Execution } from "./execute/execution.ts";
import { causeChain } from "./failure.ts";
import { lineLogger, rewritingLogger } from "./logging.ts";
import { type JobInput, jobFileName, parseJob } from "./parse/job-file.ts";
import type { Plan } from "./plan/plan.ts";
import { planJob } from "./plan/planner.ts";
import type { PlanningTools } from "./plan/plugin-calls.ts";
import { Registry } from "./plan/registry.ts";
import { formatProblem, InvalidJobError, type Problem, Problems } from "./problem.ts";
import { type Counts, JobFailedError, type JobReport, type Progress } from "./report.ts";
import { type Job, resolveJob } from "./resolve/job.ts";
import { toJsonForm } from "./resolve/json-form.ts";
import { Variables, type VariableValues } from "./resolve/variables.ts";
import { Redactor } from "./secrets.ts";

export interface InspectOptions {
  /** Values for `${name}`. They come before the environment. */
  readonly variables?: VariableValues;
  /** Defaults to `process.env`. */
  readonly environment?: VariableValues;
  /** Makes every warning an error. */
  readonly strict?: boolean;
  /** Gets each warning about the job file, before anything is written. By default they go to standard error. */
  readonly onWarning?: (warning: Problem) => void;
}

export interface CheckOptions extends InspectOptions {
  /** Used in place of installed plugins with the same name. */
  readonly plugins?: readonly Plugin[];
  /** Defaults to standard error. */
  readonly logger?: Logger;
  /** Stops the job, which then fails. */
  readonly signal?: AbortSignal;
}

export interface RunOptions extends CheckOptions {
  /** Where sinks print. Defaults to standard output. */
  readonly stdout?: Writable;
  /** Called after each batch that is read. */
  readonly onProgress?: (progress: Progress) => void;
}

const NO_ROWS: Counts = { read: 0, written: 0, filtered: 0, unconfirmed: 0 };

/** The resolved job in SeaTunnel's JSON form, with secrets masked. Loads no connector. Throws `InvalidJobError`. */
export function inspectJob(input: JobInput, options: InspectOptions = {}): string {
  const problems = new Problems(options.strict);
  const job = loadJob(input, options, problems);
  announce(problems.conclude(), options);
  return toJsonForm(job);
}

/**
 * Validates options, wiring and target schemas, and writes nothing. Returns the warnings.
 * Throws `InvalidJobError`, or `JobFailedError` when a source or target cannot be reached.
 */
export async function checkJob(input: JobInput, options: CheckOptions = {}): Promise<Problem[]> {
  const attempt = new Attempt(input, options);
  return (await attempt.plan()).warnings;
}

/**
 * Runs a job. Resolves when every sink has confirmed every row.
 * Throws `InvalidJobError` before anything is written, or `JobFailedError` with the counts so far.
 */
export async function runJob(input: JobInput, options: RunOptions = {}): Promise<JobReport> {
  const attempt = new Attempt(input, options);
  const { plan } = await attempt.plan();
  const { stdout = process.stdout, onProgress } = options;
  const execution = new Execution(plan, { ...attempt.tools, stdout, onProgress });
  try {
    return attempt.report(await execution.run(), plan.jobName, execution.counts);
  } catch (error) {
    throw attempt.failure(error, plan.jobName, execution.counts);
  }
}

function loadJob(input: JobInput, options: InspectOptions, problems: Problems): Job {
  const variables = new Variables(options.variables ?? {}, options.environment ?? process.env);
  return resolveJob(parseJob(input, problems), variables, problems);
}

function announce(warnings: readonly Problem[], { onWarning }: InspectOptions): void {
  for (const warning of warnings) {
    if (onWarning) onWarning(warning);
    else process.stderr.write(`${formatProblem(warning)}\n`);
  }
}

/** One check or run. All that leaves it has the job's secrets removed. */
class Attempt {
  readonly tools: PlanningTools;
  private readonly startedAt = performance.now();

  constructor(
    private readonly input: JobInput,
    private readonly options: CheckOptions,
  ) {
    const redactor = new Redactor();
    const logger = options.logger ?? lineLogger((line) => process.stderr.write(line));
    this.tools = {
      redactor,
      problems: new Problems(options.strict),
      registry: new Registry([dirname(jobFileName(input)), process.cwd()], options.plugins),
      logger: rewritingLogger(logger, (message) => redactor.redact(message)),
      signal: options.signal ?? new AbortController().signal,
    };
  }

  async plan(): Promise<{ plan: Plan; warnings: Problem[] }> {
    const { input, options, tools } = this;
    try {
      const planned = await planJob(loadJob(input, options, tools.problems), tools);
      announce(planned.warnings, options);
      return planned;
    } catch (error) {
      if (error instanceof InvalidJobError) throw error;
      // A misspelt option is a likely reason for the failure.
      announce(tools.problems.conclude(), options);
      throw this.failure(error, basename(jobFileName(input)), NO_ROWS);
    }
  }

  report(status: JobReport["status"], jobName: string, counts: Counts): JobReport {
    return { status, jobName, ...counts, durationMs: Math.round(performance.now() - this.startedAt) };
  }

  failure(error: unknown, jobName: string, counts: Counts): JobFailedError {
    const { redactor } = this.tools;
    const stacks = causeChain(error).map((cause) => cause.stack ?? cause.message);
    const report = { ...this.report("failed", jobName, counts), error: redactor.redact(messageOf(error)) };
    return new JobFailedError(report, isTransient(error), redactor.redact(stacks.join("\nCaused by: ")));
  }
}
