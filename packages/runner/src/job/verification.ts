import { setMaxListeners } from "node:events";
import type { Difference } from "@outfall/connector-api";
import type { Env } from "../config/env.ts";
import { startTasks } from "../executors/threads/start-tasks.ts";
import type { Finding, Progress, VerifyCounts } from "../model/report.ts";
import { reportClosingErrors } from "../model/resources.ts";
import type { Plan } from "../plan/plan.ts";
import type { PlanningContext } from "../plan/plugin-calls.ts";
import { createTaskHost, type TaskEvent, type TaskHost, taskSettings } from "../task/host.ts";

export interface VerificationContext extends PlanningContext {
  readonly env: Env;
  readonly runId: string;
  readonly repair: boolean;
  readonly onFinding?: (finding: Finding) => void | Promise<void>;
  readonly onProgress?: (progress: Progress) => void;
}

/** Runs a plan's tasks with a verifier instead of each writer. It takes no checkpoint and stores nothing. */
export class Verification {
  readonly counts: VerifyCounts = { read: 0, filtered: 0, rejected: 0, missing: 0, differing: 0, repaired: 0 };
  private readonly failure = new AbortController();
  private readonly signal: AbortSignal;
  private lastReport: Promise<void> = Promise.resolve();

  constructor(
    private readonly plan: Plan,
    private readonly tools: VerificationContext,
  ) {
    this.signal = AbortSignal.any([this.failure.signal, tools.signal]);
    setMaxListeners(0, this.signal);
  }

  /** The first failure stops all tasks, and is thrown when they have ended. */
  async run(): Promise<void> {
    const { tasks, endThreads } = await startTasks(this.plan, this.host());
    await Promise.all(tasks.map((task) => task.read().catch((error: unknown) => this.failure.abort(error))));
    await this.lastReport;
    const errors = await Promise.all(tasks.map((task) => task.close()));
    reportClosingErrors(errors.flat(), this.failure, { signal: this.signal, logger: this.tools.logger });
    await endThreads();
    this.signal.throwIfAborted();
  }

  private host(): TaskHost {
    const { env, runId, registry, logger, repair } = this.tools;
    // There is no last checkpoint to take, so a stop aborts `signal`, as a failure does.
    return createTaskHost({
      settings: taskSettings(env, { runId, badRows: { action: "report" }, verifying: { repair } }),
      registry,
      logger,
      signal: this.signal,
      emit: (event) => this.handle(event),
      settled: () => this.lastReport,
    });
  }

  private handle(event: TaskEvent): void {
    const { redactor, onProgress } = this.tools;
    if (event.type === "differs") this.record(event.difference);
    if (event.type === "rejected") this.report({ kind: "rejected", message: redactor.redact(event.message) });
    if (event.type === "count" && (event.of === "read" || event.of === "filtered" || event.of === "rejected")) {
      this.counts[event.of] += event.rows;
      if (event.of === "read") onProgress?.({ read: this.counts.read });
    }
  }

  private record(difference: Difference): void {
    this.counts[difference.kind === "missing" ? "missing" : "differing"]++;
    if (difference.repaired) this.counts.repaired++;
    this.report(difference);
  }

  /** Queues the findings, because `reject` is synchronous and cannot wait for `onFinding`. */
  private report(finding: Finding): void {
    this.lastReport = this.lastReport
      .then(() => (this.failure.signal.aborted ? undefined : this.tools.onFinding?.(finding)))
      .catch((error: unknown) => this.failure.abort(error));
  }
}
