import {
  type Awaitable,
  type Context,
  type JobEventDetails,
  type PluginKind,
  parseOptions,
  type SinkWriter,
  type Table,
  type WriterContext,
} from "@outfall/connector-api";
import type { ReadLimit } from "../plan/env.ts";
import type { PluginUse } from "../plan/plan.ts";
import type { PluginOf, Registry } from "../plan/registry.ts";
import { toPlain } from "../resolve/config.ts";
import type { DeadLetter } from "../state/dead-letters.ts";
import type { OpenSplit } from "../state/saved-run.ts";
import type { Count } from "./books.ts";

/** What a task needs from wherever it runs. Its `signal` aborts when the job fails. */
export interface TaskHost extends Context {
  readonly runId: string;
  readonly registry: Registry;
  /** Aborts when the task is to read no more. A last checkpoint follows. */
  readonly stopping: AbortSignal;
  readonly readLimit?: ReadLimit;
  /** Whether anybody wants the events of the type `measured`. */
  readonly isMeasuring: boolean;
  openWriter(
    sink: PluginOf<"sink">,
    options: unknown,
    context: WriterContext<unknown>,
  ): Awaitable<SinkWriter<unknown, unknown>>;
  print(targetId: string, text: string): Promise<void>;
  emit(event: TaskEvent): void;
  /** Keeps a bad row, or throws an error with the message if the job tolerates no more of them. */
  reject(letter: DeadLetter, message: string): void;
  /** Resolves when a checkpoint that began after this call is complete. */
  checkpoint(): Promise<void>;
  /** Says that the checkpoint under way only waits for the read limit, which is no reason for it to time out. */
  extendCheckpoint(): void;
  /** Resolves when the host has dealt with all that it was told. The task reads on only then. */
  settled?(): Promise<void>;
}

/** Plain JSON, like the task itself. */
export type TaskEvent =
  | ({ readonly type: "count" } & Count)
  | ({ readonly type: "measured" } & Measurement)
  | { readonly type: "happened"; readonly event: JobEventDetails }
  | { readonly type: "prepared"; readonly targetId: string; readonly rows: number; readonly commitInfo: unknown }
  /** A split delivers its first rows of a table, or changes the table's schema. */
  | {
      readonly type: "table";
      readonly sourceIndex: number;
      readonly splitId: string;
      readonly table: Table;
      readonly isChanged: boolean;
    };

export interface Measurement {
  /** The label of its block. */
  readonly node: string;
  readonly table: string;
  readonly of: "bytes" | "retries" | "writeMs" | "requestMs";
  readonly amount: number;
}

/** A task between two batches. Its writers have emitted what they prepared. */
export interface TaskSnapshot {
  readonly sourceIndex: number;
  /** Since the snapshot before. */
  readonly tally: readonly Count[];
  readonly hasMoved: boolean;
  readonly splits: readonly OpenSplit[];
  readonly changedTables: readonly Table[];
  readonly writerStates: readonly { readonly targetId: string; readonly state: unknown }[];
}

/** Loads a plugin with its options, which planning has found valid. */
export async function instantiate<Kind extends PluginKind>(
  { plugin: ref, config }: PluginUse<Kind>,
  registry: Registry,
): Promise<{ plugin: PluginOf<Kind>; options: unknown }> {
  const plugin = await registry.load(ref);
  const { options, errors } = parseOptions(plugin.options, toPlain(config));
  if (errors[0]) throw new Error(`The options were valid when the job was planned, but now: ${errors[0].message}`);
  return { plugin, options };
}
