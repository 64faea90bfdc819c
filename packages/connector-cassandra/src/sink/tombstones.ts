import type { Logger, RowBatch } from "@outfall/connector-api";
import { type ByteColumn, type ByteRows, NULL_CELL } from "@outfall/connector-api/bytes";
import { isDeletion } from "../cells/from-input.ts";
import type { Target } from "../cells/target.ts";
import { isCounter, isKey } from "../cluster/catalog.ts";

/** The server's default `tombstone_failure_threshold`. A read that scans more tombstones fails. */
const MANY_TOMBSTONES = 100_000;

/** Returns a function that counts the nulls that a writer stores, and warns once when there are many. */
export function tombstoneCounter(logger: Logger): (batch: RowBatch, target: Target) => void {
  let count = 0;
  return (batch, { table, columns, ignoresNulls, timing }) => {
    if (count >= MANY_TOMBSTONES || ignoresNulls || timing.source === "input") return;
    for (const column of columns) {
      if (isKey(column) || isCounter(column)) continue;
      count += batch.bytes ? countNullCells(batch.bytes, column.inputIndex) : countNulls(batch, column.inputIndex);
    }
    if (count < MANY_TOMBSTONES) return;
    logger.warn(
      `${MANY_TOMBSTONES} nulls or more are written to ${table.displayName}. Each is a tombstone, and tombstones slow reads down. ` +
        "If nulls do not have to delete existing values, set ignore_nulls = true.",
    );
  };
}

function countNulls(batch: RowBatch, column: number): number {
  const { rows } = batch;
  let count = 0;
  for (let index = 0; index < rows.length; index++) {
    if (rows[index]?.[column] === null && !isDeletion(batch, index)) count++;
  }
  return count;
}

function countNullCells({ offsets, width, columns }: ByteRows, column: number): number {
  let count = 0;
  for (let slot = 2 * (columns[column] as ByteColumn).cell; slot < offsets.length; slot += 2 * width) {
    if (offsets[slot] === NULL_CELL) count++;
  }
  return count;
}
