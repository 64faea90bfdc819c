import type { DataType, Field, Row, Value, ValueMap } from "@outfall/connector-api";
import {
  dateToParts,
  formatDate,
  formatJavaNumber,
  formatTime,
  formatTimestamp,
  plainType,
  splitTimestamp,
  timeToParts,
} from "@outfall/connector-api/values";

// SeaTunnel prints values with Java's `toString`, but prints a map and its content as JSON.

const FLOAT: DataType = { kind: "float" };

export function formatRow(fields: readonly Field[], row: Row): string {
  return eachField(fields, row, (type, value) => (value === null ? "" : asText(type, value))).join(", ");
}

function eachField(fields: readonly Field[], row: Row, format: (type: DataType, value: Value) => string): string[] {
  return fields.map((field, index) => format(field.type, row[index] ?? null));
}

function asText(type: DataType, value: Value): string {
  if (value === null) return "null";
  const list = (items: readonly (string | number)[]): string => `[${items.join(", ")}]`;
  switch (type.kind) {
    case "float":
    case "double":
      return formatJavaNumber(value as number, type.kind);
    case "date":
      return formatDate(value as number);
    case "time":
      return formatTime(value as number);
    case "timestamp":
      return formatTimestamp(value as bigint);
    case "bytes":
    case "binary_vector":
      return list([...Int8Array.from(value as Uint8Array)]);
    case "array":
      return list((value as Row).map((item) => asText(type.element, item)));
    case "float_vector":
    case "float16_vector":
    case "bfloat16_vector":
      return asText(plainType(type), value);
    case "row":
      return list(eachField(type.fields, value as Row, asText));
    case "map":
      return asJson(type, value);
    case "sparse_float_vector":
      return `{${[...(value as ValueMap)].map(([index, item]) => `${index}=${asText(FLOAT, item)}`).join(", ")}}`;
    default:
      return String(value);
  }
}

function asJson(type: DataType, value: Value): string {
  if (value === null) return "null";
  switch (type.kind) {
    case "string":
    case "sparse_float_vector":
      return JSON.stringify(asText(type, value));
    case "float":
    case "double":
      return Number.isFinite(value) ? asText(type, value) : `"${value}"`;
    case "bytes":
      return `"${Buffer.from(value as Uint8Array).toString("base64")}"`;
    case "date":
      return `[${dateNumbers(value as number)}]`;
    case "time":
      return `[${timeNumbers(value as number)}]`;
    case "timestamp": {
      const { date, time } = splitTimestamp(value as bigint);
      return `[${dateNumbers(date)},${timeNumbers(time)}]`;
    }
    case "array":
      return `[${(value as Row).map((item) => asJson(type.element, item))}]`;
    case "row":
      return `{"tableId":"","rowKind":"INSERT","fields":[${eachField(type.fields, value as Row, asJson)}]}`;
    case "map": {
      const entries = [...(value as ValueMap)];
      return `{${entries.map(([key, item]) => `${JSON.stringify(asText(type.key, key))}:${asJson(type.value, item)}`)}}`;
    }
    default:
      return asText(type, value);
  }
}

function dateNumbers(days: number): number[] {
  const { year, month, day } = dateToParts(days);
  return [year, month, day];
}

function timeNumbers(nanos: number): number[] {
  const { hour, minute, second, nano } = timeToParts(nanos);
  if (nano > 0) return [hour, minute, second, nano];
  return second > 0 ? [hour, minute, second] : [hour, minute];
}
