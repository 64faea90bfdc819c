import type { Column, DataType } from "@outfall/connector-api";
import { plainType } from "@outfall/connector-api/values";

/** A PostgreSQL type. A domain is replaced by its base type. */
export interface PgType {
  /** The name in `pg_type` of a built-in type, such as `int4`. Empty for any other type. */
  readonly name: string;
  /** For a cast. It has no length, because a cast to `varchar(3)` would silently cut the text. */
  readonly sql: string;
  /** The encoded length, or precision and scale. -1 if there is none. */
  readonly modifier: number;
  readonly element?: PgType;
}

export const TEXT: PgType = { name: "text", sql: "text", modifier: -1 };

/** A modifier counts the four bytes of a value's header. */
const HEADER_BYTES = 4;
const MAX_NUMERIC_PRECISION = 1000;

const ROW_TYPES: Readonly<Record<string, DataType>> = {
  bool: { kind: "boolean" },
  int2: { kind: "smallint" },
  int4: { kind: "int" },
  int8: { kind: "bigint" },
  float4: { kind: "float" },
  float8: { kind: "double" },
  bytea: { kind: "bytes" },
  date: { kind: "date" },
  time: { kind: "time" },
  timestamp: { kind: "timestamp" },
  timestamptz: { kind: "timestamp", isInstant: true },
  uuid: { kind: "string", holds: "uuid" },
  json: { kind: "string", holds: "json" },
  jsonb: { kind: "string", holds: "json" },
};

/** Any type without a row type of its own is read as its text. */
export function toDataType({ name, modifier, element }: PgType): DataType {
  if (element) return { kind: "array", element: toDataType(element) };
  if (name !== "numeric") return ROW_TYPES[name] ?? { kind: "string" };
  const [precision, scale] = [(modifier - HEADER_BYTES) >> 16, (modifier - HEADER_BYTES) & 0xffff];
  // The scale may be negative or exceed the precision, which a row type cannot say.
  return modifier < 0 || scale > precision ? { kind: "decimal" } : { kind: "decimal", precision, scale };
}

export function toColumn({ name, type }: { readonly name: string; readonly type: PgType }): Column {
  const hasLength = (type.name === "varchar" || type.name === "bpchar") && type.modifier >= 0;
  return { name, type: toDataType(type), ...(hasLength && { length: type.modifier - HEADER_BYTES }) };
}

const CREATED_TYPES: Readonly<Partial<Record<DataType["kind"], string>>> = {
  tinyint: "smallint",
  int: "integer",
  float: "real",
  double: "double precision",
  bytes: "bytea",
  null: "text",
  map: "jsonb",
  row: "jsonb",
};

/** The type for a new column that holds these values. */
export function createdType({ type: given, length }: Pick<Column, "type" | "length">): string {
  const type = plainType(given);
  switch (type.kind) {
    case "string":
      if (type.holds) return type.holds === "json" ? "jsonb" : "uuid";
      return length ? `varchar(${length})` : "text";
    case "decimal":
      return (type.precision ?? Infinity) > MAX_NUMERIC_PRECISION
        ? "numeric"
        : `numeric(${type.precision}, ${type.scale ?? 0})`;
    case "timestamp":
      return type.isInstant ? "timestamptz" : "timestamp";
    case "array":
      // The rows of a two-dimensional array must all have one length, so a list of lists does not fit.
      return ["array", "map", "row"].includes(plainType(type.element).kind)
        ? "jsonb"
        : `${createdType({ type: type.element })}[]`;
    default:
      return CREATED_TYPES[type.kind] ?? type.kind;
  }
}

/** Whether the server may round a value of the input's type, without an error, to store it as the target's type. */
export function mayRound(given: DataType, target: DataType): boolean {
  const input = plainType(given);
  if (input.kind === "array") return target.kind === "array" && mayRound(input.element, target.element);
  if (target.kind === "float") return !["float", "tinyint", "smallint"].includes(input.kind);
  if (target.kind === "double") return input.kind === "decimal" || input.kind === "bigint";
  if (target.kind !== "decimal" || target.scale === undefined) return false;
  return input.kind === "decimal"
    ? (input.scale ?? Infinity) > target.scale
    : input.kind === "float" || input.kind === "double";
}
