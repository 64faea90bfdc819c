import type { z } from "zod";
import type { Rejection } from "../batch/batch.ts";
import type { Table } from "../data/table.ts";
import type { OptionProblem } from "../errors/option-problem.ts";
import type { CommandLine } from "./command-line.ts";
import type { Place } from "./place.ts";

/**
 * Rises when the runner gives plugins something new. A package states the oldest version that it needs, as
 * `outfall.apiVersion` in its `package.json`. A runner refuses a package that needs a later version than its own.
 */
export const API_VERSION = 2;

/** `Written` is the type of the options as a program writes them. `Options` is their type after parsing. */
export interface PluginInfo<Options, Written = unknown> {
  /** The name in job files, where letter case is ignored. */
  readonly name: string;
  readonly description: string;
  /** From `defineOptions`. Validation, coercion, the `Options` type and `outfall plugins` all come from it. */
  readonly options: z.ZodType<Options, Written>;
  /** The local files and folders that the plugin uses with these options. Called before a run starts or resumes. */
  places?(options: Options): Awaitable<readonly Place[]>;
  readonly commandLine?: CommandLine;
}

/** The runner masks secret options and escapes control characters in every message. */
export interface Logger {
  debug(message: string): void;
  info(message: string): void;
  warn(message: string): void;
}

export interface Context {
  readonly logger: Logger;
  /** Aborts when the job fails, and for a reader also on a stop. Stop waiting then, and throw `signal.reason`. */
  readonly signal: AbortSignal;
}

/** For calls made before the job starts, also by `outfall check`. They must change nothing. */
export interface PlanContext extends Context {
  /** Reports something that does not stop the job, unless it runs under `--strict`. */
  warn(problem: OptionProblem): void;
  /** Keeps a resource open until the job ends or restarts, so that later calls in this thread can reuse it. */
  keepOpen(resource: { close(): Awaitable<void> }): void;
}

export interface TaskContext extends Context {
  /** Unique to this run of the job, the same after a resume, and safe in a file name. */
  readonly runId: string;
  /** Counts from 0. Unique among the readers of one source, or among the writers of one table. */
  readonly subtaskIndex: number;
  /** Present only when metrics are enabled. */
  readonly metrics?: Metrics;
}

/** What only a connector can measure. The runner counts rows and bytes itself. */
export interface Metrics {
  countRetry(): void;
  /** The time from sending a request to its answer or failure. */
  timeRequest(milliseconds: number): void;
  /** For a reader: how many records its input holds that it has not read yet. */
  setLag(records: number): void;
}

/** For transforms and writers. A reader reports its bad records in its events. */
export interface RowContext extends TaskContext {
  readonly table: Table;
  /**
   * Reports a bad row. If the job allows no more bad rows, this throws: do not catch that error. If it returns, skip
   * the row and continue. A writer may call it until the next `prepareCommit` resolves.
   * A writer must reject both halves of an update if either is bad: see `withOtherHalf`.
   */
  reject(rejection: Rejection): void;
}

/** For a sink's writer and previewer. */
export interface TargetContext extends RowContext {
  /** Counts values that were cut to fit their column, as an option allowed. The closing report has the total. */
  countTruncated(values: number): void;
  /** Counts written text that a spreadsheet would run as a formula. The closing report has the total. */
  countFormulas(values: number): void;
}

export interface Sharing {
  /**
   * Returns one resource for all callers in this task that give the same key, such as a connection for many tables.
   * The runner closes the resource after those callers.
   */
  shared<T extends { close(): Awaitable<void> }>(key: string, open: () => Awaitable<T>): Promise<T>;
}

export type Awaitable<T> = T | Promise<T>;
