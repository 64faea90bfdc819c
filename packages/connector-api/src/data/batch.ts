import type { Row } from "./types.ts";

export const ROW_KINDS = ["INSERT", "UPDATE_BEFORE", "UPDATE_AFTER", "DELETE"] as const;
export type RowKind = (typeof ROW_KINDS)[number];

/**
 * Consecutive rows of one table. Keep a batch to a few megabytes, because backpressure works on whole batches.
 * An `UPDATE_BEFORE` and its `UPDATE_AFTER` must be adjacent in one batch, so that no checkpoint separates them.
 */
export interface RowBatch {
  readonly rows: readonly Row[];
  /** One kind for each row. Absent when all are `INSERT`. */
  readonly kinds?: readonly RowKind[];
  /** If the source omits this, the runner fills in the split's id and the row numbers within the split. */
  readonly origin?: BatchOrigin;
  /** Present if the table `hasWriteTimes`. Maps a column's name to one entry for each row. Columns may be absent. */
  readonly writeTimes?: ReadonlyMap<string, readonly CellTimes[]>;
}

/**
 * The write times of one value: a single time for the whole value, or one for each element of an array or map, or one
 * for each field of a nested row, in order. Empty for null.
 */
export type CellTimes = readonly (WriteTime | null)[];

/** When a value was written at its source, and when it expires there. */
export interface WriteTime {
  /** By convention in microseconds since 1970. */
  readonly writtenAt: bigint;
  /** In milliseconds since 1970. `Infinity` for a value that never expires. */
  readonly expiresAt: number;
}

/** Where rows came from, for error messages about bad rows. */
export interface BatchOrigin {
  /** A file's path or a split's id. */
  readonly source: string;
  readonly unit: "line" | "row";
  /** One for each row, counted from 1. Absent when a transform made rows that cannot be traced. */
  readonly numbers?: readonly number[];
}

/** The rows that `keep` accepts, with everything that the batch holds about each. */
export function filterBatch(batch: RowBatch, keep: (index: number) => boolean): RowBatch {
  return selectRows(
    batch,
    [...batch.rows.keys()].filter((index) => keep(index)),
  );
}

/** Like `filterBatch`, for the rows at these indexes, which may repeat. */
export function selectRows({ rows, kinds, origin, writeTimes }: RowBatch, indexes: readonly number[]): RowBatch {
  const select = <T>(items: readonly T[]): T[] => indexes.map((index) => items[index] as T);
  return {
    rows: select(rows),
    kinds: kinds && select(kinds),
    origin: origin && { ...origin, numbers: origin.numbers && select(origin.numbers) },
    writeTimes: writeTimes && new Map([...writeTimes].map(([column, times]) => [column, select(times)])),
  };
}

export interface Rejection {
  readonly batch: RowBatch;
  readonly index: number;
  readonly column?: string;
  /** A lower-case clause, like the message of a `ValueError`. */
  readonly reason: string;
}
