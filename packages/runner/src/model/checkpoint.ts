import type { Identity, Split, Table } from "@outfall/connector-api";
import type { Counts, NodeCounts } from "./report.ts";

// These types are part of the stored checkpoint format. Before you change one, read checkpoint/store/saved-run.ts.

/** What tells the inputs of one source, or one target, from replacements with the same names. */
export interface SavedIdentities {
  /** The place of the source or sink among the job's blocks. */
  readonly block: number;
  /** Absent for a source. */
  readonly targetId?: string;
  /** What the sink's table placeholders were filled from, if it has any. */
  readonly upstream?: { readonly table: Table; readonly streamName?: string };
  readonly identities: readonly Pick<Identity, "name" | "marks">[];
}

export interface SavedCheckpoint {
  /** 0 stands for the start of the run. */
  readonly id: number;
  /** Its `unconfirmed` rows are those of the pending commits. */
  readonly counts: Counts;
  /** By the ids of the plan's nodes. One that is absent has no rows. */
  readonly nodes?: Readonly<Record<string, NodeCounts>>;
  /** In the order of the plan. */
  readonly sources: readonly SourceState[];
  readonly targets: readonly TargetState[];
}

export interface SourceState {
  /** As the schema changes so far have left them. */
  readonly tables: readonly Table[];
  /** Those that are not read to their end. */
  readonly splits: readonly OpenSplit[];
}

export interface OpenSplit extends Split<unknown> {
  readonly position?: unknown;
  readonly rowsRead?: number;
}

export interface TargetState {
  readonly id: string;
  readonly writerStates: readonly unknown[];
  /** A commit that is decided, and may or may not have happened. */
  readonly pending?: PreparedCommit;
}

export interface PreparedCommit {
  readonly rows: number;
  readonly infos: readonly unknown[];
}

/** What one source or target has just said about its inputs or its target. */
export interface Identified extends Omit<SavedIdentities, "identities"> {
  readonly label: string;
  readonly identities: readonly Identity[];
}
