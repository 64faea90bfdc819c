import type { DataType } from "@outfall/connector-api";
import { suggestChoice } from "@outfall/connector-api/options";
import { type Raw, tagged, toKeywords } from "./library-tree.ts";
import { type Position, QueryError } from "./tree.ts";

const TYPES: ReadonlyMap<string, Exclude<DataType["kind"], "array" | "map" | "row">> = new Map([
  ["STRING", "string"],
  ["INT", "int"],
  ["BIGINT", "bigint"],
  ["FLOAT", "float"],
  ["DOUBLE", "double"],
  ["DECIMAL", "decimal"],
  ["BOOLEAN", "boolean"],
  ["DATE", "date"],
  ["TIME", "time"],
  ["TIMESTAMP", "timestamp"],
  ["BYTES", "bytes"],
  ["TINYINT", "tinyint"],
  ["SMALLINT", "smallint"],
  ["VARCHAR", "string"],
  ["TEXT", "string"],
  ["INTEGER", "int"],
  ["LONG", "bigint"],
  ["BYTE", "tinyint"],
  ["DOUBLEPRECISION", "double"],
  ["NUMERIC", "decimal"],
  ["DATETIME", "timestamp"],
]);
const MAX_PRECISION = 1000;

/** As in SeaTunnel, only a decimal's size has an effect: VARCHAR(10) is any string. */
export function toType(raw: Raw, at: Position): DataType {
  const [tag, size] = tagged(raw);
  const name: string = tag === "Custom" ? size[0][0].Identifier.value : toKeywords(tag).replaceAll(" ", "");
  const kind = TYPES.get(name.toUpperCase());
  if (!kind) throw new QueryError(at, `CAST has no type "${name}".`, suggestChoice(name, [...TYPES.keys()]));
  if (kind !== "decimal" || size === "None") return { kind };
  const [precision, scale] = (size.PrecisionAndScale ?? [size.Precision, 0]).map(Number);
  if (precision >= 1 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision) {
    return { kind, precision, scale };
  }
  const suggestion = `Give 1 to ${MAX_PRECISION} digits in all, and then how many of them follow the point.`;
  throw new QueryError(at, `DECIMAL(${precision}, ${scale}) is not a valid type.`, suggestion);
}
