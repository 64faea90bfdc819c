import type { PluginKind, Split, Table, WriteContract } from "@outfall/connector-api";
import type { ConfigObject } from "../resolve/config.ts";
import type { PluginRef } from "./registry.ts";

// Everything here is plain JSON, so that a task can run in any thread or process. Its options may hold secrets.

export interface Plan {
  readonly jobName: string;
  readonly tasks: readonly Task[];
  readonly targets: readonly Target[];
}

/** One subtask of a source, with its whole chain down to the writers. */
export interface Task {
  readonly source: PluginUse<"source">;
  readonly subtaskIndex: number;
  readonly splits: readonly Split<unknown>[];
  readonly routes: readonly { readonly tableId: string; readonly steps: readonly Step[] }[];
  /** The targets that this task writes to, each with the index of the task's first writer for it. */
  readonly writers: readonly { readonly target: Target; readonly firstIndex: number }[];
}

export interface PluginUse<Kind extends PluginKind> {
  /** Names the block in messages. */
  readonly label: string;
  readonly plugin: PluginRef<Kind>;
  readonly config: ConfigObject;
}

export type Step = TransformStep | { readonly type: "sink"; readonly targetId: number };

export interface TransformStep extends PluginUse<"transform"> {
  readonly type: "transform";
  /** The input table. */
  readonly table: Table;
  readonly next: readonly Step[];
}

/** One sink's output for one table, with the placeholders filled in. It is committed as a whole. */
export interface Target extends PluginUse<"sink"> {
  readonly id: number;
  readonly table: Table;
  readonly contract: WriteContract;
  /** Writers in each task. */
  readonly replicas: number;
}
