import type { DataType, Row, Value, ValueMap } from "@outfall/connector-api";
import { compareDecimals, plainType } from "@outfall/connector-api/values";

/** Ignores the order of a map's entries and the scale of a decimal, so 1.0 equals 1.00. */
export function isEqual(written: DataType, a: Value, b: Value): boolean {
  if (a === null || b === null) return a === b;
  const type = plainType(written);
  const [left, right] = [a, b] as [Row, Row];
  switch (type.kind) {
    case "array":
      return (
        left.length === right.length && left.every((item, index) => isEqual(type.element, item, right[index] ?? null))
      );
    case "row":
      return type.fields.every((field, index) => isEqual(field.type, left[index] ?? null, right[index] ?? null));
    case "map": {
      const [entries, others] = [[...(a as ValueMap)], [...(b as ValueMap)]];
      const isInOthers = ([key, item]: [Value, Value]): boolean =>
        others.some(([otherKey, other]) => isEqual(type.key, key, otherKey) && isEqual(type.value, item, other));
      return entries.length === others.length && entries.every(isInOthers);
    }
    case "bytes":
      return Buffer.compare(a as Uint8Array, b as Uint8Array) === 0;
    case "decimal":
      return compareDecimals(a as string, b as string) === 0;
    default:
      return Object.is(a, b);
  }
}

/** Ignores a nested row's field names and a decimal's precision, because SeaTunnel checks only the values. */
export function isSameType(expected: DataType, actual: DataType): boolean {
  if (expected.kind !== actual.kind) return false;
  if (expected.kind === "decimal" && actual.kind === "decimal")
    return (actual.scale ?? expected.scale) === expected.scale;
  const [wanted, found] = [partsOf(expected), partsOf(actual)];
  return wanted.length === found.length && wanted.every((part, index) => isSameType(part, found[index] as DataType));
}

function partsOf(type: DataType): DataType[] {
  if (type.kind === "row") return type.fields.map((field) => field.type);
  if (type.kind === "map") return [type.key, type.value];
  return type.kind === "array" ? [type.element] : [];
}
