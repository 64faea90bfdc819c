import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { type JobDefinition, type JobReport, type RunOptions, runJob } from "outfall";
import { type Feed, POLL_MS } from "./feed.ts";
import type { InputRow } from "./fixture.ts";
import type { Fault, Moment, Probe } from "./probe.ts";

/** A job on the real runner, controlled by a check. Each instance simulates one process. */
export class RunningJob {
  private readonly stopping = new AbortController();
  private readonly ended: Promise<void>;
  private outcome: { readonly report?: JobReport; readonly error?: unknown } | undefined;
  private checkpoints = 0;

  constructor(
    definition: JobDefinition,
    options: RunOptions,
    private readonly feed: Feed,
    readonly probe: Probe,
  ) {
    const onEvent: RunOptions["onEvent"] = ({ type }) => {
      if (type === "checkpoint-completed") this.checkpoints++;
    };
    this.ended = runJob(definition, { ...options, resume: true, signal: this.stopping.signal, onEvent }).then(
      (report) => {
        this.outcome = { report };
      },
      (error: unknown) => {
        this.outcome = { error };
      },
    );
  }

  /** Resolves when the writers have taken the rows. */
  write(rows: readonly InputRow[]): Promise<void> {
    this.feed.add(rows);
    return this.until(() => this.feed.isTaken);
  }

  /** Resolves when a checkpoint holds all of the input so far. */
  async checkpoint(rows?: readonly InputRow[]): Promise<void> {
    if (rows) this.feed.add(rows);
    await this.until(() => this.feed.isTaken);
    // The checkpoint in progress may have begun before the last rows.
    const wanted = this.checkpoints + 2;
    await this.until(() => this.checkpoints >= wanted);
  }

  /** Runs the action in the next checkpoint that has rows, which waits for it. Throws what the action throws. */
  async at(moment: Moment, action: () => Promise<Fault | undefined>): Promise<void> {
    let acting: Promise<unknown> | undefined;
    this.probe.at(moment, () => {
      const result = action();
      acting = result;
      return result.catch(() => "crash");
    });
    await this.until(() => acting !== undefined);
    await acting;
  }

  /** Writes the rows, and lets the fault happen in their checkpoint. */
  async disturb(rows: readonly InputRow[], moment: Moment, fault: Fault): Promise<void> {
    this.feed.add(rows);
    await this.at(moment, async () => fault);
  }

  /** Ends the input, and waits for the job to succeed. */
  async finish(rows?: readonly InputRow[]): Promise<JobReport> {
    if (rows) this.feed.add(rows);
    this.feed.end();
    await this.ended;
    if (!this.outcome?.report) throw this.outcome?.error;
    return this.outcome.report;
  }

  /** Stops the job, as SIGINT does. */
  async stop(): Promise<void> {
    await this.interrupt();
    const { report, error } = this.outcome ?? {};
    if ((report ?? (error as { report?: JobReport }).report)?.status !== "stopped") throw error;
  }

  /** Waits for the job to fail after an injected fault. */
  async failed(): Promise<void> {
    await this.ended;
    assert(this.outcome?.error, "the job succeeded after a fault");
  }

  interrupt(): Promise<void> {
    this.stopping.abort(new Error("The test kit stops the job."));
    return this.ended;
  }

  private async until(isMet: () => boolean): Promise<void> {
    while (!isMet()) {
      if (this.outcome) throw this.outcome.error ?? new Error("The job ended before its input did.");
      await sleep(POLL_MS);
    }
  }
}
