import type { Value } from "@outfall/connector-api";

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
