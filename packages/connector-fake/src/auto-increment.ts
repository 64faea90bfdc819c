import type { Column, Value } from "@outfall/connector-api";
import type { FakeTableOptions } from "./config.ts";

const CONVERSIONS: Readonly<Partial<Record<Column["type"]["kind"], (number: bigint) => Value>>> = {
  tinyint: Number,
  smallint: Number,
  int: Number,
  bigint: (number) => number,
  string: String,
};

/** For an auto-increment column, returns the function that turns a row number into the column's value. */
export function numbering(column: Column, options: FakeTableOptions): ((row: number) => Value) | undefined {
  const convert = CONVERSIONS[column.type.kind];
  const isKey = options.schema.primaryKey?.columns.includes(column.name);
  if (!options["auto.increment.enabled"] || !isKey || !convert) return undefined;
  const start = options["auto.increment.start"];
  return (row) => convert(start + BigInt(row));
}
