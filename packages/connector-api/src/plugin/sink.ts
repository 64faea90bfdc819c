import type { RowBatch } from "../batch/batch.ts";
import type { Json } from "../data/json.ts";
import type { SchemaChange, Table, TargetTable } from "../data/table.ts";
import type { Comparer, ComparerContext } from "./comparer.ts";
import type { Awaitable, Context, PlanContext, PluginInfo, Sharing, TargetContext } from "./context.ts";
import type { Identity, SinkIdentityContext } from "./identity.ts";
import type { Previewer } from "./previewer.ts";
import type { SchemaContext, SchemaPlan } from "./schema-plan.ts";
import type { Verifier, VerifierContext } from "./verifier.ts";
import type { WriteContract } from "./write-contract.ts";

/**
 * A sink handles one table at a time. With several input tables, the runner fills the table placeholders into the
 * options and calls each method once for each table.
 *
 * The methods that a sink defines decide how it commits:
 * 1. Only a writer: rows are final when `prepareCommit` resolves.
 * 2. With `createCommitter`: writers stage their rows, and the committer publishes each writer's work.
 * 3. With `createAggregatedCommitter`: after any committer, one more commit covers all writers.
 */
export interface Sink<Options = unknown, CommitInfo = Json, State = Json, Aggregate = Json, Written = unknown>
  extends PluginInfo<Options, Written> {
  readonly kind: "sink";
  readonly contract: WriteContract;
  /**
   * Returns the target's existing columns, so that a source of text can find its header and parse its values.
   * Called before `plan`, and only if the source asks for it. It must change nothing.
   */
  describeTarget?(options: Options, context: PlanContext): Awaitable<TargetTable | undefined>;
  /** Whether these options let the target keep each value's expiry. A source then reads it, and its table `hasExpiry`. */
  keepsExpiry?(options: Options): boolean;
  /**
   * For `outfall migrate`: a checksum of the values that have no write time, such as counters. Nothing if there are none.
   * The next pass compares it, to learn whether someone else has changed those values.
   */
  checksumUntimed?(options: Options, context: PlanContext): Awaitable<string | undefined>;
  /** Says what must be created in the target. Called before `plan`, but not by `outfall verify`. It must change nothing. */
  planSchema?(options: Options, context: SchemaContext): Awaitable<SchemaPlan | undefined>;
  /** Runs one statement of a `SchemaPlan`. Required with `planSchema`. */
  applySchema?(options: Options, statement: string, context: Context): Awaitable<void>;
  /**
   * Checks the target against the input table before anything is written, and throws `OptionsError` if they do not fit.
   * Returns the parts of the contract that differ for these options or this target.
   */
  plan?(options: Options, context: SinkPlanContext): Awaitable<Partial<WriteContract>>;
  /** Called when a run starts or resumes, and before its last commit. It must change nothing. */
  identify?(options: Options, context: SinkIdentityContext): Awaitable<readonly Identity[]>;
  /** Whether the target has any row. Called after `plan`, if a run would be wrong unless the target is empty. */
  hasRows?(options: Options, context: PlanContext & { readonly table: Table }): Awaitable<boolean>;
  /**
   * With `holdsTransaction`: whether the transaction that `prepareCommit` described was committed. Called after a failure.
   * It must first end a transaction that is still open. If the answer is no, the runner writes those rows again.
   */
  wasCommitted?(options: Options, transaction: CommitInfo, context: Context): Awaitable<boolean>;
  createWriter(options: Options, context: WriterContext<State>): Awaitable<SinkWriter<CommitInfo, State>>;
  /** Whether these options need the committers. True by default. If false, rows are final when `prepareCommit` resolves. */
  usesCommitter?(options: Options): boolean;
  createCommitter?(options: Options, context: CommitterContext): Awaitable<Committer<CommitInfo>>;
  createAggregatedCommitter?(
    options: Options,
    context: CommitterContext,
  ): Awaitable<AggregatedCommitter<CommitInfo, Aggregate>>;
  /**
   * Called once for all tables, with the options of the first, when a batch job has committed its last row or a
   * streaming job was stopped. An error fails the job.
   */
  finish?(options: Options, context: NoInfer<FinishContext<Options, State>>): Awaitable<void>;
  /** `outfall verify` calls `plan`, and then this instead of `createWriter`. */
  createVerifier?(options: Options, context: VerifierContext): Awaitable<Verifier>;
  /** Whether a verifier that gets all the rows can find those that only the target has. One subtask then reads them. */
  readonly findsExtraRows?: boolean;
  /**
   * `outfall verify` tries this before `createVerifier`, if the rows come straight from the source. If the sink cannot
   * read this source, it returns why not, as a lower-case clause.
   */
  createComparer?(options: Options, context: ComparerContext): Awaitable<Comparer | string>;
  /** `--dry-run` calls `plan`, and then this instead of `createWriter`. */
  createPreviewer?(options: Options, context: TargetContext): Awaitable<Previewer>;
}

export interface SinkPlanContext extends PlanContext {
  readonly runId: string;
  /** True if the job sets `allow_duplicates`. The sink may then choose a faster way that delivers `at-least-once`. */
  readonly allowsDuplicates: boolean;
  readonly table: Table;
  /** Every table that reaches this sink, with `table` among them. */
  readonly tables?: readonly Table[];
  /** True when the run restarts or resumes from a checkpoint. The target may then hold the run's earlier rows. */
  readonly resuming: boolean;
  /** The name of the source plugin, which SeaTunnel calls the table's catalog. */
  readonly sourceName: string;
  /** True for `outfall verify`. */
  readonly verifying?: boolean;
  /** Whether the job runs until it is stopped. */
  readonly streaming: boolean;
}

export interface FinishContext<Options = unknown, State = unknown> extends Context {
  readonly tables: readonly FinishedTable<Options, State>[];
  /** As in `WriterContext`. */
  print(text: string): Promise<void>;
}

export interface FinishedTable<Options = unknown, State = unknown> {
  readonly table: Table;
  /** The rows that all writers confirmed in the whole run, including the parts before a resume. */
  readonly written: number;
  /** `options` has this table's placeholders filled in. */
  readonly target: {
    readonly runId: string;
    readonly targetId: string;
    readonly options: Options;
    /** The last `snapshotState` of each writer. */
    readonly states: readonly State[];
  };
}

export interface WriterContext<State = Json> extends TargetContext, Sharing {
  /** Identifies this sink block and table within the run. It is the same after a resume, and safe in a file name. */
  readonly targetId: string;
  /** The `snapshotState` results to restore. Empty in a new run. Several if the run had more writers before. */
  readonly restoredStates: readonly State[];
  /** The sink's contract, with what its `plan` returned. */
  readonly contract: WriteContract;
  /** True in a migration if the target may have changes of its own. Values without a write time must then stay. */
  readonly mayHaveOwnChanges?: boolean;
  /** The highest limit that this run has given to `storeTimeLimit`, also before a crash. */
  readonly timeLimit?: number;
  /** Stores a number at once, without a checkpoint. A writer does that before it uses write times up to that number. */
  storeTimeLimit(limit: number): Promise<void>;
  /** Sends text, unescaped, to the user's standard output. Resolves when it has been taken. */
  print(text: string): Promise<void>;
  /** Like `print`, for the content of a file. On a terminal, the runner escapes control characters. */
  printBytes(bytes: Uint8Array): Promise<void>;
  /**
   * Returns what a later `reject` needs of a batch. Without a dead-letter file, that is often only the line numbers.
   * Keep this instead of the batch while waiting for the target, so the garbage collector can free the rows early.
   */
  keepForRejection(batch: RowBatch): RowBatch;
}

export interface CommitterContext extends Context {
  readonly runId: string;
  readonly targetId: string;
  readonly table: Table;
  /** True when the run's checkpoint says that rows were already committed to this target. */
  readonly hasCommitted?: boolean;
  /** As in `SinkPlanContext`. */
  readonly streaming?: boolean;
}

export interface Checkpoint {
  /** Counts from 1 within a run. After a crash, the number of a checkpoint that was never stored is used again. */
  readonly id: number;
  /** True in a batch job when this writer has got its last row. More checkpoints may follow, all with `isLast`. */
  readonly isLast?: boolean;
}

/** The runner makes one call at a time. An error from any call fails the job. */
export interface SinkWriter<CommitInfo = Json, State = Json> {
  /** Resolves when the writer can take more rows, which gives backpressure. The rows need not be written yet. */
  write(batch: RowBatch): Awaitable<void>;
  /**
   * Resolves only when every earlier row is acknowledged by the target, or staged for a committer. If there is
   * something to publish, returns a commit info for the committers: JSON without secrets. Called at every checkpoint,
   * and always after the last row. More rows may arrive before this checkpoint is committed.
   */
  prepareCommit(checkpoint: Checkpoint): Awaitable<CommitInfo | undefined>;
  /** With `holdsTransaction`: commits the transaction. Called when its commit info is stored, before any more rows. */
  commit?(): Awaitable<void>;
  /**
   * Sends or stages the buffered rows, and resolves when they are acknowledged or rejected. Called between checkpoints:
   * when a streaming source pauses, and after every 32 MiB of input, to limit memory use.
   */
  flush?(): Awaitable<void>;
  /**
   * Called after a failure. If no row was sent since `prepareCommit`, false keeps them out of the `unconfirmed` count.
   */
  hasSentRows?(): boolean;
  /** JSON without secrets for `restoredStates`. Called right after `prepareCommit`. */
  snapshotState?(): Awaitable<State>;
  /** Called in order with the rows. Required when the contract says `schemaChanges: "apply"`. */
  applySchemaChange?(change: SchemaChange): Awaitable<void>;
  /** Releases resources. Called once, also after a failure, so it never commits and may drop buffered rows. */
  close?(): Awaitable<void>;
}

/** Every method must be idempotent: it may be called again with the same infos, also in another process. */
export interface Committer<CommitInfo = Json> {
  /**
   * Called after a checkpoint with these infos is stored. Also called after the last row, even with no infos.
   * Resolves when the rows are visible and durable. If it throws, it is called again after a pause.
   */
  commit(infos: readonly CommitInfo[]): Awaitable<void>;
  /** Discards prepared work that will never be committed. Never called for infos that `commit` has been given. */
  abort(infos: readonly CommitInfo[]): Awaitable<void>;
  /**
   * Discards everything still staged for this run and target, which it must find without commit infos. Called on a
   * restart or resume, after the pending commit and before any writer opens. The runner then writes those rows again.
   */
  abortLeftovers?(): Awaitable<void>;
  close?(): Awaitable<void>;
}

/** Runs after the sink's `Committer`, if it has one, and under the same rules. */
export interface AggregatedCommitter<CommitInfo = Json, Aggregate = Json> {
  /** Merges the infos of all writers into one JSON value. The list may be empty. It must have no side effects. */
  combine(infos: readonly CommitInfo[]): Awaitable<Aggregate>;
  commit(aggregate: Aggregate): Awaitable<void>;
  abort(aggregate: Aggregate): Awaitable<void>;
  abortLeftovers?(): Awaitable<void>;
  close?(): Awaitable<void>;
}

export function defineSink<Options, CommitInfo = Json, State = Json, Aggregate = Json, Written = unknown>(
  sink: Omit<Sink<Options, CommitInfo, State, Aggregate, Written>, "kind">,
): Sink<Options, CommitInfo, State, Aggregate, Written> {
  return { kind: "sink", ...sink };
}
