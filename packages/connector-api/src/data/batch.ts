import type { Row } from "./types.ts";

export const ROW_KINDS = ["INSERT", "UPDATE_BEFORE", "UPDATE_AFTER", "DELETE"] as const;
export type RowKind = (typeof ROW_KINDS)[number];

/**
 * Consecutive rows of one table. Keep a batch to a few megabytes: it is the unit of backpressure.
 * An `UPDATE_BEFORE` and its `UPDATE_AFTER` follow each other in one batch, so that no checkpoint parts them.
 */
export interface RowBatch {
  readonly rows: readonly Row[];
  /** One kind for each row. Absent when all are `INSERT`. */
  readonly kinds?: readonly RowKind[];
  /** Where the source did not say, the runner gives the split and the rows' numbers in it. */
  readonly origin?: BatchOrigin;
  /** For a table that `hasWriteTimes`: by column name, one entry for each row. A column may have none. */
  readonly writeTimes?: ReadonlyMap<string, readonly CellTimes[]>;
}

/**
 * One time for the whole value, or else one for each element of an array or map or each field of a nested row, in
 * their order. Empty for null.
 */
export type CellTimes = readonly (WriteTime | null)[];

/** When a value was written at its source, and when it ends there. */
export interface WriteTime {
  /** By convention in microseconds since 1970. */
  readonly writtenAt: bigint;
  /** As `Date.now()` counts. `Infinity` for a value that stays. */
  readonly expiresAt: number;
}

/** Where rows came from, for the message about a bad one. */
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
