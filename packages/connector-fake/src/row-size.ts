import type { Column } from "@outfall/connector-api";
import type { FakeTableOptions } from "./config.ts";

const BYTES_PER_VALUE = 16;

export function estimateRowBytes(options: FakeTableOptions): number {
  return sum(options.schema.columns, options);
}

function sum(columns: readonly Omit<Column, "name">[], options: FakeTableOptions): number {
  return columns.reduce((bytes, column) => bytes + BYTES_PER_VALUE + contentBytes(column, options), 0);
}

function contentBytes({ type, length, scale }: Omit<Column, "name">, options: FakeTableOptions): number {
  switch (type.kind) {
    case "string":
      return (
        options["string.template"]?.reduce((most, text) => Math.max(most, text.length), 0) ||
        length ||
        options["string.length"]
      );
    case "bytes":
      return options["bytes.length"];
    case "decimal":
      return type.precision ?? 0;
    case "array":
      return options["array.size"] * sum([{ type: type.element }], options);
    case "map":
      return options["map.size"] * sum([{ type: type.key }, { type: type.value }], options);
    case "row":
      return sum(type.fields, options);
    case "binary_vector":
      return scale ?? options["binary.vector.dimension"];
    default:
      return type.kind.endsWith("_vector") ? (scale ?? options["vector.dimension"]) * BYTES_PER_VALUE : 0;
  }
}
