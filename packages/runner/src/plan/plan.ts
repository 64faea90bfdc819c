import type { Table, WriteContract } from "@outfall/connector-api";
import type { PluginKind } from "@outfall/connector-api/host";
import type { ConfigObject } from "../config/config.ts";
import type { Identified, OpenSplit, SourceState } from "../model/checkpoint.ts";
import type { PluginRef } from "./registry.ts";

// Everything here is plain JSON, so that a task can run in any thread or process. Its options may hold secrets.

export interface Plan {
  readonly sources: readonly SourceState[];
  readonly tasks: readonly Task[];
  readonly targets: readonly Target[];
  /** Every stage comes after those that it reads. */
  readonly nodes: readonly PlanNode[];
  /** Of the sources and targets that can identify themselves, as they were when this plan was made. */
  readonly identities?: readonly (Identified & { readonly use: PluginUse<"source" | "sink"> })[];
}

/** One block's part in one table, for which rows are counted. */
export interface PlanNode {
  /** The places of the block in the job and of the table among the block's, so a resume keeps it. */
  readonly id: string;
  readonly kind: PluginKind;
  readonly label: string;
  readonly table: string;
}

/** One subtask of a source, with its whole chain down to the writers. */
export interface Task {
  readonly source: PluginUse<"source">;
  /** In the plan's `sources`. */
  readonly sourceIndex: number;
  readonly subtaskIndex: number;
  /** Of its source. */
  readonly parallelism: number;
  readonly splits: readonly OpenSplit[];
  readonly routes: readonly { readonly nodeId: string; readonly table: Table; readonly steps: readonly Step[] }[];
  readonly writers: readonly TaskWriters[];
}

/** A task's writers for one target. */
export interface TaskWriters {
  readonly target: Target;
  /** The subtask index of the first. */
  readonly firstIndex: number;
  /** One list for each writer. */
  readonly restoredStates: readonly unknown[][];
}

export interface PluginUse<Kind extends PluginKind> {
  /** Names the block in messages. */
  readonly label: string;
  readonly plugin: PluginRef<Kind>;
  readonly config: ConfigObject;
}

export type Step = TransformStep | { readonly type: "sink"; readonly targetId: string };

export interface TransformStep extends PluginUse<"transform"> {
  readonly type: "transform";
  readonly nodeId: string;
  /** The input table. */
  readonly table: Table;
  readonly output?: Table;
  readonly next: readonly Step[];
}

/** One sink's output for one table, with the placeholders filled in. It is committed as a whole. */
export interface Target extends PluginUse<"sink"> {
  /** That of its node. */
  readonly id: string;
  /** The sink's place among the job's blocks. */
  readonly block: number;
  readonly table: Table;
  readonly contract: WriteContract;
  /** Whether its rows are final only when a committer or an aggregated committer has published them. */
  readonly hasCommitter: boolean;
  /** Writers in each task. */
  readonly replicas: number;
}
