import type { RowBatch, Value } from "@outfall/connector-api";
import { NULL_CELL } from "@outfall/connector-api/bytes";

const SCALAR_BYTES = 8;

/** The bytes of a value, a row or a list of rows, as read limits and metrics count them. */
export function sizeOf(value: Value): number {
  if (value === null) return 0;
  if (typeof value === "string") return Buffer.byteLength(value);
  if (typeof value !== "object") return SCALAR_BYTES;
  if (value instanceof Uint8Array) return value.length;
  let bytes = 0;
  for (const part of value as Iterable<Value>) bytes += sizeOf(part);
  return bytes;
}

/** For metrics. On the fast path it counts the cells' bytes, because building the values would slow the job. */
export function sizeOfBatch(batch: RowBatch): number {
  if (!batch.bytes) return sizeOf(batch.rows);
  const { offsets, count, width, columns } = batch.bytes;
  let bytes = 0;
  for (const { cell } of columns) {
    for (let at = 2 * cell; at < 2 * count * width; at += 2 * width) {
      if (offsets[at] !== NULL_CELL) bytes += (offsets[at + 1] as number) - (offsets[at] as number);
    }
  }
  return bytes;
}
