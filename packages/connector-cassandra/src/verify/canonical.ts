import type { Row, Value, ValueMap } from "@outfall/connector-api";
import type { CqlType } from "../types/cql-type.ts";

/** Text that is the same for two values just when the server takes them for the same: in any order, and padded. */
export function canonical(type: CqlType, value: Value): string {
  if (value === null) return "null";
  switch (type.kind) {
    case "list":
    case "vector":
      return `[${(value as Row).map((element) => canonical(type.element, element))}]`;
    case "set":
      return `{${[...new Set((value as Row).map((element) => canonical(type.element, element)))].sort()}}`;
    case "map": {
      const entries = [...(value as ValueMap)].map(
        ([key, item]) => `${canonical(type.key, key)}:${canonical(type.value, item)}`,
      );
      return `{${entries.sort()}}`;
    }
    case "tuple":
    case "udt":
      return `(${type.fields.map((field, index) => canonical(field.type, (value as Row)[index] ?? null))})`;
    case "blob":
      return `0x${Buffer.from(value as Uint8Array).toString("hex")}`;
    default:
      return Object.is(value, -0) ? "-0" : JSON.stringify(String(value));
  }
}
