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
  /** Values that a sink cut to fit their column, as one of its options allowed. Absent if there are none. */
  truncated?: number;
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

/** The row counts of one block for one table. */
export interface NodeReport extends Readonly<NodeCounts> {
  /** The block's name in messages, such as "Cassandra sink (line 7)". */
  readonly node: string;
  readonly kind: PluginKind;
  /** The table's name, or an empty string. For a transform this is the input table. */
  readonly table: string;
}

/** The counts cover the whole run, including the parts before a resume. The duration covers only this process. */
export interface JobReport extends Readonly<Counts> {
  /**
   * - `stopped`: the job was told to stop, and took a last checkpoint
   * - `already-done`: the run to resume had already finished, so nothing was done
   * - `output-closed`: the job only printed, and stopped because its output was closed
   */
  readonly status: "done" | "stopped" | "already-done" | "output-closed" | "failed";
  readonly jobName: string;
  /** Absent when the run did not start. */
  readonly runId?: string;
  /** Whether the run left a checkpoint that can be resumed. */
  readonly resumable: boolean;
  /** Where the rejected rows are, if there are any. */
  readonly deadLetterPath?: string;
  /** Absent when the run did not start, or had finished before. */
  readonly nodes?: readonly NodeReport[];
  readonly durationMs: number;
  /** Why the run did not finish. */
  readonly error?: string;
}

export type RunFacts = Omit<JobReport, "status" | "jobName" | "durationMs" | "error">;

export interface VerifyCounts extends Pick<Counts, "read" | "filtered"> {
  /** Bad rows, which could not be compared. */
  rejected: number;
  /** `missing`, `differing` and `repaired` count a row once for each sink. */
  missing: number;
  /** Includes rows that the input deletes but the target still has. */
  differing: number;
  /** The missing and differing rows that were repaired. */
  repaired: number;
}

/** Rows that are only in a target are not looked for. */
export interface VerifyReport extends Readonly<VerifyCounts> {
  /** `repaired`: there were differences, and none is left. */
  readonly status: "equal" | "repaired" | "different";
  readonly jobName: string;
  readonly durationMs: number;
}

/** The result of a dry run, which converts every row and writes none. */
export interface DryRunReport extends Readonly<Pick<Counts, "read" | "filtered" | "rejected" | "truncated">> {
  readonly status: "dry-run";
  readonly jobName: string;
  readonly durationMs: number;
}

export type Finding = Difference | { readonly kind: "rejected"; readonly message: string };

export interface Progress {
  /** Rows read since the run started, or since its last restart or resume. */
  readonly read: number;
  /** The rows to read in that period. Absent unless every source knows its row count. */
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
