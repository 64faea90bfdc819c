import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import type { Writable } from "node:stream";
import { type Context, messageOf } from "@outfall/connector-api";
import { causeChain } from "../failure.ts";
import type { Plan, Target } from "../plan/plan.ts";
import type { Registry } from "../plan/registry.ts";
import type { Counts, Progress } from "../report.ts";
import { isWriterOnly, settle } from "./commit.ts";
import type { TaskEvent, TaskHost } from "./host.ts";
import { OutputClosedError, print } from "./output.ts";
import { runTask } from "./task.ts";

export interface ExecutionTools extends Context {
  readonly registry: Registry;
  readonly stdout: Writable;
  readonly onProgress?: (progress: Progress) => void;
}

/** Runs a plan's tasks side by side in this thread, then commits every target, or aborts them all. */
export class Execution {
  /** Up to date at every moment, also after a failure. */
  readonly counts: Counts = { read: 0, written: 0, filtered: 0, unconfirmed: 0 };
  private readonly runId = randomUUID();
  private readonly prepared: { rows: number; infos: unknown[] }[];
  private readonly printingTargets = new Set<number>();
  private readonly total: number | undefined;

  constructor(
    private readonly plan: Plan,
    private readonly tools: ExecutionTools,
  ) {
    this.prepared = plan.targets.map(() => ({ rows: 0, infos: [] }));
    const splits = plan.tasks.flatMap((task) => task.splits);
    const total = splits.reduce((sum, split) => sum + (split.rowCount ?? Number.NaN), 0);
    this.total = Number.isNaN(total) ? undefined : total;
  }

  async run(): Promise<"done" | "output-closed"> {
    const unsettled = [...this.plan.targets];
    try {
      await this.runTasks();
      // A target leaves the list first: once its commit has begun, it must not be aborted.
      for (let target = unsettled.shift(); target; target = unsettled.shift()) await this.commit(target);
      return "done";
    } catch (error) {
      for (const target of unsettled) await this.abort(target);
      // With any other sink, stopping early leaves a target incomplete, and that is a failure.
      const onlyPrints = this.printingTargets.size === this.plan.targets.length;
      if (onlyPrints && causeChain(error).some((cause) => cause instanceof OutputClosedError)) return "output-closed";
      throw error;
    }
  }

  /** The first failure stops the other tasks, and is thrown when all have ended. */
  private async runTasks(): Promise<void> {
    const { tools } = this;
    const failure = new AbortController();
    const signal = AbortSignal.any([tools.signal, failure.signal]);
    setMaxListeners(0, signal);
    const host: TaskHost = {
      ...tools,
      runId: this.runId,
      signal,
      emit: (event) => this.record(event),
      print: (targetId, text) => {
        this.printingTargets.add(targetId);
        return print(tools.stdout, text, signal);
      },
    };
    await Promise.all(this.plan.tasks.map((task) => runTask(task, host).catch((error) => failure.abort(error))));
    signal.throwIfAborted();
  }

  private record(event: TaskEvent): void {
    if (event.type === "prepared") {
      const prepared = this.preparedFor(event.targetId);
      prepared.rows += event.rows;
      if (event.commitInfo !== undefined) prepared.infos.push(event.commitInfo);
      return;
    }
    this.counts[event.type === "sent" ? "unconfirmed" : event.type] += event.rows;
    if (event.type === "read") this.tools.onProgress?.({ read: this.counts.read, total: this.total });
  }

  private async commit(target: Target): Promise<void> {
    await settle("commit", target, this.preparedFor(target.id).infos, { ...this.tools, runId: this.runId });
    this.confirm(target);
  }

  private async abort(target: Target): Promise<void> {
    // Cleaning up must work after the job's own signal has fired.
    const host = { ...this.tools, runId: this.runId, signal: new AbortController().signal };
    const { infos } = this.preparedFor(target.id);
    try {
      if (await isWriterOnly(target, host)) this.confirm(target);
      else if (infos.length > 0) await settle("abort", target, infos, host);
    } catch (error) {
      host.logger.warn(`Staged rows may be left behind. ${messageOf(error)}`);
    }
  }

  private confirm(target: Target): void {
    const { rows } = this.preparedFor(target.id);
    this.counts.written += rows;
    this.counts.unconfirmed -= rows;
  }

  private preparedFor(targetId: number): { rows: number; infos: unknown[] } {
    return this.prepared[targetId] as { rows: number; infos: unknown[] };
  }
}
