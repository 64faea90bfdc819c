import type { Rejection, RowBatch, Table } from "@outfall/connector-api";
import { rejectRows } from "./updates.ts";

/** Rejects the rows that have null in a column with `nullable = false`. The old image of a row may hold only its key. */
export function withoutForbiddenNulls(
  batch: RowBatch,
  { columns }: Table,
  reject: (rejection: Rejection) => void,
): RowBatch {
  if (columns.every(({ nullable }) => nullable !== false)) return batch;
  const required = columns.flatMap(({ nullable }, place) => (nullable === false ? place : []));
  return rejectRows(batch, reject, (index) => {
    if (batch.kinds?.[index] === "DELETE" || batch.kinds?.[index] === "UPDATE_BEFORE") return undefined;
    const place = required.find((place) => (batch.rows[index]?.[place] ?? null) === null);
    if (place === undefined) return undefined;
    return { column: columns[place]?.name, reason: "it has no value, and the schema says nullable = false" };
  });
}
