import type { Row } from "./types.ts";

export const ROW_KINDS = ["INSERT", "UPDATE_BEFORE", "UPDATE_AFTER", "DELETE"] as const;
export type RowKind = (typeof ROW_KINDS)[number];

/** Consecutive rows of one table. Keep a batch to a few megabytes: it is the unit of backpressure. */
export interface RowBatch {
  readonly rows: readonly Row[];
  /** One kind for each row. Absent when all are `INSERT`. */
  readonly kinds?: readonly RowKind[];
}

/** The rows that `keep` accepts, with everything that the batch holds about each. */
export function filterBatch(batch: RowBatch, keep: (index: number) => boolean): RowBatch {
  const kept = batch.rows.map((_, index) => keep(index));
  const isKept = (_: unknown, index: number): boolean => kept[index] === true;
  return { rows: batch.rows.filter(isKept), kinds: batch.kinds?.filter(isKept) };
}
