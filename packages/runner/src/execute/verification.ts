import { setMaxListeners } from "node:events";
import { ConnectorError, type Difference, messageOf, type SinkWriter, type Verifier } from "@outfall/connector-api";
import type { Env } from "../plan/env.ts";
import type { Plan } from "../plan/plan.ts";
import type { PlanningTools } from "../plan/plugin-calls.ts";
import type { Finding, Progress, VerifyCounts } from "../report.ts";
import type { TaskHost } from "./host.ts";
import { TaskRun } from "./task.ts";

export interface VerificationTools extends PlanningTools {
  readonly env: Env;
  readonly runId: string;
  readonly repair: boolean;
  readonly onFinding?: (finding: Finding) => void | Promise<void>;
  readonly onProgress?: (progress: Progress) => void;
}

/** Runs a plan's tasks with a verifier in the place of each writer. It takes no checkpoint and stores nothing. */
export class Verification {
  readonly counts: VerifyCounts = { read: 0, filtered: 0, rejected: 0, missing: 0, differing: 0, repaired: 0 };
  private readonly failure = new AbortController();
  private readonly signal: AbortSignal;
  private lastReport: Promise<void> = Promise.resolve();

  constructor(
    private readonly plan: Plan,
    private readonly tools: VerificationTools,
  ) {
    this.signal = AbortSignal.any([this.failure.signal, tools.signal]);
    setMaxListeners(0, this.signal);
  }

  /** The first failure stops all tasks, and is thrown when they have ended. */
  async run(): Promise<void> {
    const host = this.host();
    const tasks = this.plan.tasks.map((task) => new TaskRun(task, host, 1));
    await Promise.all(tasks.map((task) => task.read().catch((error: unknown) => this.failure.abort(error))));
    await this.lastReport;
    for (const error of (await Promise.all(tasks.map((task) => task.close()))).flat()) {
      if (this.signal.aborted) this.tools.logger.warn(`While closing: ${messageOf(error)}`);
      else this.failure.abort(error);
    }
    this.signal.throwIfAborted();
  }

  private host(): TaskHost {
    const { env, runId, registry, logger, redactor, repair, onProgress } = this.tools;
    const { counts, signal } = this;
    return {
      runId,
      registry,
      logger,
      signal,
      // Without a last checkpoint to take, a stop is a failure like any other.
      stopping: new AbortController().signal,
      readLimit: env.readLimit,
      isMeasuring: false,
      openWriter: async (sink, options, context) => {
        if (!sink.createVerifier) throw new ConnectorError("It cannot verify.");
        return this.asWriter(await sink.createVerifier(options, { ...context, repair }));
      },
      checkpoint: () => Promise.resolve(),
      extendCheckpoint() {},
      print: () => Promise.resolve(),
      reject: (_letter, message) => this.report({ kind: "rejected", message: redactor.redact(message) }),
      emit: (event) => {
        if (event.type !== "count" || !(event.of === "read" || event.of === "filtered" || event.of === "rejected"))
          return;
        counts[event.of] += event.rows;
        if (event.of === "read") onProgress?.({ read: counts.read });
      },
      settled: () => this.lastReport,
    };
  }

  private asWriter(verifier: Verifier): SinkWriter<unknown, unknown> {
    return {
      write: async (batch) => {
        for (const difference of await verifier.verify(batch)) this.record(difference);
      },
      prepareCommit: () => undefined,
      applySchemaChange() {
        throw new ConnectorError("The input's schema changed, and rows of several shapes cannot be verified.");
      },
      close: () => verifier.close?.(),
    };
  }

  private record(difference: Difference): void {
    this.counts[difference.kind === "missing" ? "missing" : "differing"]++;
    if (difference.repaired) this.counts.repaired++;
    this.report(difference);
  }

  /** One at a time, since bad rows are reported from calls that cannot wait. */
  private report(finding: Finding): void {
    this.lastReport = this.lastReport
      .then(() => (this.failure.signal.aborted ? undefined : this.tools.onFinding?.(finding)))
      .catch((error: unknown) => this.failure.abort(error));
  }
}
