import type { Difference } from "@outfall/connector-api";
import type { PluginKind } from "@outfall/connector-api/host";

export interface Counts {
  /** Rows that the sources delivered. */
  read: number;
  /** Rows that a sink confirmed and, if it has a committer, committed. A row counts once for each sink. */
  written: number;
  /** Rows that a transform dropped, or whose kind a sink ignores. */
  filtered: number;
  /** Rows that went to the dead-letter file. */
  rejected: number;
  /** Rows that a sink took but never confirmed: they may or may not be in the target. Zero unless the job failed. */
  unconfirmed: number;
}

export const NO_ROWS: Readonly<Counts> = { read: 0, written: 0, filtered: 0, rejected: 0, unconfirmed: 0 };

export interface NodeCounts {
  /** Rows that a source read, or that a transform or sink got. */
  received: number;
  /** Rows that a source or transform passed on, or that a sink has written. */
  passed: number;
  filtered: number;
  rejected: number;
}

/** One block's part in one table. */
export interface NodeReport extends Readonly<NodeCounts> {
  /** Names the block, as messages do. */
  readonly node: string;
  readonly kind: PluginKind;
  /** For a transform, its input. Empty for a table without a name. */
  readonly table: string;
}

/** The counts are those of the whole run, across resumes. The duration is that of this process. */
export interface JobReport extends Readonly<Counts> {
  /**
   * - `stopped`: it was told to stop, and took a last checkpoint
   * - `already-done`: it was to resume a run that had finished, and did nothing
   * - `output-closed`: the job only printed, and stopped because nobody was reading any more
   */
  readonly status: "done" | "stopped" | "already-done" | "output-closed" | "failed";
  readonly jobName: string;
  /** Absent when the run did not start. */
  readonly runId?: string;
  /** Whether it left a checkpoint to go on from. */
  readonly resumable: boolean;
  /** Where the rejected rows are, if there are any. */
  readonly deadLetterPath?: string;
  /** Absent when the run did not start, or had finished before. */
  readonly nodes?: readonly NodeReport[];
  readonly durationMs: number;
  /** Why it did not finish. */
  readonly error?: string;
}

export type RunFacts = Omit<JobReport, "status" | "jobName" | "durationMs" | "error">;

export interface VerifyCounts extends Pick<Counts, "read" | "filtered"> {
  /** Bad rows, which could not be compared. */
  rejected: number;
  /** Like the next two, it counts a row once for each sink. */
  missing: number;
  /** Also rows that the input deletes and the target has. */
  differing: number;
  /** Those of the missing and differing rows that are right now. */
  repaired: number;
}

/** Rows that are only in a target are not looked for. */
export interface VerifyReport extends Readonly<VerifyCounts> {
  /** `repaired`: there were differences, and none is left. */
  readonly status: "equal" | "repaired" | "different";
  readonly jobName: string;
  readonly durationMs: number;
}

export type Finding = Difference | { readonly kind: "rejected"; readonly message: string };

export interface Progress {
  /** Since the run started or last went on from a checkpoint. */
  readonly read: number;
  /** The rows to read from then on, where every source knows. */
  readonly total?: number;
}

/** A valid job could not finish. Neither the message nor the stack holds a secret. */
export class JobFailedError extends Error {
  override readonly name = "JobFailedError";

  constructor(
    readonly report: JobReport,
    readonly transient: boolean,
    stack: string,
  ) {
    super(report.error);
    this.stack = stack;
  }
}
