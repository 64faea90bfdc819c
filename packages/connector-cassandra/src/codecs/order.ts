import type { Row, Value, ValueMap } from "@outfall/connector-api";
import { ByteWriter } from "@outfall/connector-api/bytes";
import { compareDecimals } from "@outfall/connector-api/values";
import { type CqlType, isSimple, type SimpleCqlKind } from "./cql-type.ts";
import { SIMPLE_ENCODERS } from "./encode-simple.ts";

// The server sorts a top-level set or map, but not a set or map inside a tuple or user type. The server treats the same
// elements in another order as a different value, which in a partition key has a different token. Text may list the
// elements in any order, so they are sorted here.

/** Returns the value with each nested set and map in the server's order. Throws `ValueError`. */
export function sortInside(type: CqlType, value: Value, isInside = false): Value {
  if (value === null || isSimple(type)) return value;
  const inner = (innerType: CqlType, item: Value): Value => sortInside(innerType, item, true);
  switch (type.kind) {
    case "tuple":
    case "udt":
      return type.fields.map((field, index) => inner(field.type, (value as Row)[index] ?? null));
    case "map": {
      const entries = [...(value as ValueMap)].map(
        ([key, item]) => [inner(type.key, key), inner(type.value, item)] as const,
      );
      return new Map(isInside ? sortedSet(entries, ([a], [b]) => compare(type.key, a, b)) : entries);
    }
    default: {
      const elements = (value as Row).map((element) => inner(type.element, element));
      return isInside && type.kind === "set" ? sortedSet(elements, (a, b) => compare(type.element, a, b)) : elements;
    }
  }
}

/** Keeps the last of several equal items, as the server does. */
function sortedSet<T>(items: readonly T[], order: (a: T, b: T) => number): T[] {
  const sorted = items.toSorted(order);
  return sorted.filter((item, index) => index === sorted.length - 1 || order(item, sorted[index + 1] as T) !== 0);
}

/** The order in which the server sorts values of this type. */
export function compare(type: CqlType, a: Value, b: Value): number {
  if (a === null || b === null) return Number(a !== null) - Number(b !== null);
  if (isSimple(type)) return compareSimple(type.kind, a, b);
  const [left, right] = [a, b].map((value) =>
    type.kind === "map" ? [...(value as ValueMap)].flat() : (value as Row),
  ) as [Row, Row];
  for (let index = 0; index < Math.min(left.length, right.length); index++) {
    const order = compare(typeAt(type, index), left[index] ?? null, right[index] ?? null);
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

function typeAt(type: Exclude<CqlType, { kind: SimpleCqlKind }>, index: number): CqlType {
  if ("fields" in type) return type.fields[index]?.type as CqlType;
  if ("element" in type) return type.element;
  return index % 2 === 0 ? type.key : type.value;
}

function compareSimple(kind: SimpleCqlKind, a: NonNullable<Value>, b: NonNullable<Value>): number {
  switch (kind) {
    case "blob":
      return Buffer.compare(a as Uint8Array, b as Uint8Array);
    case "text":
    case "ascii":
    case "inet":
    case "uuid":
    case "timeuuid":
      return Buffer.compare(sortKey(kind, a), sortKey(kind, b));
    case "varint":
    case "decimal":
      return compareDecimals(String(a), String(b));
    default:
      // NaN comes last, and -0 before 0.
      if (Number.isNaN(a) || Number.isNaN(b)) return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
      return ascending(a, b) || Number(Object.is(b, -0)) - Number(Object.is(a, -0));
  }
}

/** UUIDs sort by version first. Version 1 UUIDs then sort by time. The rest of a `timeuuid` sorts as signed bytes. */
function sortKey(kind: SimpleCqlKind, text: NonNullable<Value>): Buffer {
  const out = new ByteWriter(64);
  SIMPLE_ENCODERS[kind].string?.(out, text);
  const bytes = out.buffer.subarray(0, out.length);
  if (kind !== "uuid" && kind !== "timeuuid") return bytes;
  const version = bytes.readUInt8(6) >> 4;
  const high =
    version === 1 ? [bytes.subarray(6, 8), bytes.subarray(4, 6), bytes.subarray(0, 4)] : [bytes.subarray(0, 8)];
  const low = bytes.subarray(8).map((byte) => (kind === "timeuuid" ? byte ^ 0x80 : byte));
  return Buffer.concat([Buffer.of(version), ...high, low]);
}

export function ascending<T>(a: T, b: T): number {
  return Number(a > b) - Number(a < b);
}
