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

/** The same as `sizeOf(batch.rows)`, but faster for a batch of bytes. */
export function sizeOfBatch(batch: RowBatch): number {
  if (!batch.bytes) return sizeOf(batch.rows);
  const { buffer, offsets, width, columns } = batch.bytes;
  let bytes = 0;
  for (const { cell, encoding, decode } of columns) {
    for (let slot = 2 * cell; slot < offsets.length; slot += 2 * width) {
      const start = offsets[slot] as number;
      const end = offsets[slot + 1] as number;
      if (start !== NULL_CELL) bytes += encoding === "text" ? end - start : sizeOf(decode(buffer, start, end));
    }
  }
  return bytes;
}
