import type { RowBatch } from "../data/batch.ts";
import type { Json } from "../data/json.ts";
import type { SchemaChange, Table } from "../data/table.ts";
import type { Awaitable, PlanContext, PluginInfo, TaskContext } from "./context.ts";

export interface Source<Options = unknown, SplitData = Json, Position = Json> extends PluginInfo<Options> {
  readonly kind: "source";
  /** Called once for the job. The readers may run in other processes, so they get nothing but the splits. */
  plan(options: Options, context: SourcePlanContext): Awaitable<SourcePlan<SplitData>>;
  /** Called once for each subtask. */
  createReader(options: Options, context: TaskContext): Awaitable<SourceReader<SplitData, Position>>;
}

export interface SourcePlanContext extends PlanContext {
  readonly parallelism: number;
}

export interface SourcePlan<SplitData = Json> {
  readonly tables: readonly Table[];
  /** Dealt to the subtasks in turn: subtask `i` reads splits `i`, `i + parallelism` and so on, in that order. */
  readonly splits: readonly Split<SplitData>[];
}

/** A part of the input that can be read by itself. Rows keep their order within a split, but not across splits. */
export interface Split<Data = Json> {
  /** Unique in the source, and meaningful to a person: errors quote it. */
  readonly id: string;
  /** JSON without secrets. */
  readonly data: Data;
  /** The number of rows, where it is known without reading. */
  readonly rowCount?: number;
}

export interface SourceReader<SplitData = Json, Position = Json> {
  /**
   * Yields the split's events, or those after the one that carried `position`. One split is read at a time.
   * The runner asks for the next event only when the sinks can take more, and may stop early.
   */
  read(split: Split<SplitData>, position?: Position): AsyncIterable<SourceEvent<Position>>;
  /** Called once, also after a failure. */
  close?(): Awaitable<void>;
}

/** `position` is JSON without secrets that says where to go on after this event. */
export type SourceEvent<Position = Json> =
  | { readonly type: "rows"; readonly tableId: string; readonly batch: RowBatch; readonly position: Position }
  | { readonly type: "schema-change"; readonly change: SchemaChange; readonly position: Position };

export function defineSource<Options, SplitData = Json, Position = Json>(
  source: Omit<Source<Options, SplitData, Position>, "kind">,
): Source<Options, SplitData, Position> {
  return { kind: "source", ...source };
}
