import type { DataType, Value } from "@outfall/connector-api";
import { plainType } from "@outfall/connector-api/values";

/** Whether a value has the form that the API gives its type. */
export function hasForm(written: DataType, value: Value | undefined): boolean {
  if (value === null) return true;
  const type = plainType(written);
  switch (type.kind) {
    case "string":
    case "decimal":
      return typeof value === "string";
    case "boolean":
      return typeof value === "boolean";
    case "bigint":
    case "timestamp":
      return typeof value === "bigint";
    case "float":
    case "double":
      return typeof value === "number";
    case "bytes":
      return value instanceof Uint8Array;
    case "array":
      return Array.isArray(value) && value.every((item) => hasForm(type.element, item));
    case "map":
      return (
        value instanceof Map && [...value].every(([key, item]) => hasForm(type.key, key) && hasForm(type.value, item))
      );
    case "row":
      return Array.isArray(value) && value.every((item, i) => type.fields[i] && hasForm(type.fields[i].type, item));
    case "null":
      return false;
    default:
      return Number.isInteger(value);
  }
}
