import type { ColumnChange } from "../data/table.ts";
import type { Awaitable } from "./context.ts";

/** Plain JSON. `node` names a block of the job, as messages do. */
export type JobEventDetails =
  | { readonly type: "job-started"; readonly resumed: boolean }
  | { readonly type: "job-restarted"; readonly error: string }
  | {
      readonly type: "job-ended";
      /** As in the closing report. */
      readonly status: string;
      readonly read: number;
      readonly written: number;
      readonly rejected: number;
      readonly error?: string;
    }
  | { readonly type: "reader-opened" | "reader-closed"; readonly node: string; readonly subtaskIndex: number }
  | {
      readonly type: "writer-opened" | "writer-closed";
      readonly node: string;
      readonly subtaskIndex: number;
      readonly table: string;
    }
  | { readonly type: "checkpoint-completed"; readonly id: number; readonly durationMs: number }
  | {
      readonly type: "schema-changed";
      readonly node: string;
      readonly table: string;
      readonly changes: readonly ColumnChange[];
    };

export type JobEvent = JobEventDetails & {
  /** In ISO form. */
  readonly time: string;
  readonly jobName: string;
  /** Absent when the job failed before its run began. */
  readonly runId?: string;
};

/** Receives the events of every job that runs in a project where its package is installed. */
export interface Listener {
  readonly kind: "listener";
  readonly name: string;
  readonly description: string;
  /** Called with one event at a time, in order. The job does not wait for it, and does not fail if it throws. */
  onEvent(event: JobEvent): Awaitable<void>;
}

export function defineListener(listener: Omit<Listener, "kind">): Listener {
  return { kind: "listener", ...listener };
}
