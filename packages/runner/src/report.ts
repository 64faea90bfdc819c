export interface Counts {
  /** Rows that the sources delivered. */
  read: number;
  /** Rows that a sink confirmed and, if it has a committer, committed. A row counts once for each sink. */
  written: number;
  /** Rows that a transform dropped, or whose kind a sink ignores. */
  filtered: number;
  /** Rows that a sink took but never confirmed: they may or may not be in the target. Zero unless the job failed. */
  unconfirmed: number;
}

export interface JobReport extends Readonly<Counts> {
  /** `output-closed`: the job only printed, and stopped because nobody was reading any more. */
  readonly status: "done" | "output-closed" | "failed";
  readonly jobName: string;
  readonly durationMs: number;
  /** Why it failed. */
  readonly error?: string;
}

export interface Progress {
  readonly read: number;
  /** The rows to read in all, where every source knows. */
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
