import type { DataType } from "@outfall/connector-api";
import type { Encoding } from "@outfall/connector-api/bytes";
import { plainType } from "@outfall/connector-api/values";

/**
 * Each simple CQL type with its code in the protocol, its class on the server, and the row type that it is read as.
 * `date`, `time`, `smallint` and `tinyint` have no `fixedLength`, because the server treats them as variable in length.
 */
export const SIMPLE_CQL_TYPES = {
  ascii: { code: 0x01, className: "AsciiType", readAs: "string" },
  bigint: { code: 0x02, className: "LongType", readAs: "bigint", fixedLength: 8 },
  blob: { code: 0x03, className: "BytesType", readAs: "bytes" },
  boolean: { code: 0x04, className: "BooleanType", readAs: "boolean", fixedLength: 1 },
  counter: { code: 0x05, className: "CounterColumnType", readAs: "bigint" },
  decimal: { code: 0x06, className: "DecimalType", readAs: "decimal" },
  double: { code: 0x07, className: "DoubleType", readAs: "double", fixedLength: 8 },
  float: { code: 0x08, className: "FloatType", readAs: "float", fixedLength: 4 },
  int: { code: 0x09, className: "Int32Type", readAs: "int", fixedLength: 4 },
  timestamp: { code: 0x0b, className: "TimestampType", readAs: "timestamp", fixedLength: 8 },
  uuid: { code: 0x0c, className: "UUIDType", readAs: "string", fixedLength: 16 },
  text: { code: 0x0d, className: "UTF8Type", readAs: "string" },
  varint: { code: 0x0e, className: "IntegerType", readAs: "string" },
  timeuuid: { code: 0x0f, className: "TimeUUIDType", readAs: "string", fixedLength: 16 },
  inet: { code: 0x10, className: "InetAddressType", readAs: "string" },
  date: { code: 0x11, className: "SimpleDateType", readAs: "date" },
  time: { code: 0x12, className: "TimeType", readAs: "time" },
  smallint: { code: 0x13, className: "ShortType", readAs: "smallint" },
  tinyint: { code: 0x14, className: "ByteType", readAs: "tinyint" },
  duration: { code: 0x15, className: "DurationType", readAs: "string" },
} as const;

export type SimpleCqlKind = keyof typeof SIMPLE_CQL_TYPES;
export const SIMPLE_CQL_KINDS = Object.keys(SIMPLE_CQL_TYPES) as SimpleCqlKind[];

/** Frozen and non-frozen types have the same encoding, so this type does not distinguish them. */
export type CqlType =
  | { readonly kind: SimpleCqlKind }
  | { readonly kind: "list" | "set"; readonly element: CqlType }
  | { readonly kind: "vector"; readonly element: CqlType; readonly dimension: number }
  | { readonly kind: "map"; readonly key: CqlType; readonly value: CqlType }
  | { readonly kind: "tuple" | "udt"; readonly fields: readonly CqlField[] };

export interface CqlField {
  readonly name: string;
  readonly type: CqlType;
}

export function isSimple(type: CqlType): type is { readonly kind: SimpleCqlKind } {
  return type.kind in SIMPLE_CQL_TYPES;
}

const ENCODINGS: Readonly<Partial<Record<CqlType["kind"], Encoding>>> = {
  ascii: "utf8",
  text: "utf8",
  blob: "bytes",
  boolean: "boolean",
  tinyint: "int8",
  smallint: "int16",
  int: "int32",
  bigint: "int64",
  counter: "int64",
  varint: "varint",
  decimal: "decimal",
  float: "float32",
  double: "float64",
  date: "date",
  timestamp: "millis",
  uuid: "uuid",
  timeuuid: "uuid",
};

/**
 * The encoding that has the same bytes as this type. Undefined also if some valid bytes of the type have no value in a
 * row, or decode to a value with other bytes.
 */
export function encodingOf(type: CqlType): Encoding | undefined {
  if (type.kind === "list" || type.kind === "set") return type.element.kind === "text" ? "utf8-list" : undefined;
  if (type.kind === "map") return type.key.kind === "text" && type.value.kind === "text" ? "utf8-map" : undefined;
  return ENCODINGS[type.kind];
}

export function tupleOf(types: readonly CqlType[]): CqlType {
  return { kind: "tuple", fields: types.map((type, index) => ({ name: `f${index}`, type })) };
}

const COUNTER = { system: "cassandra", name: "counter" };

/** Whether a value is a counter's total. Any other number may be meant as an increment. */
export function isCounterValue({ native }: DataType): boolean {
  return native?.system === COUNTER.system && native.name === COUNTER.name;
}

export function toDataType(type: CqlType): DataType {
  switch (type.kind) {
    case "list":
    case "set":
      return { kind: "array", element: toDataType(type.element) };
    case "vector":
      if (type.element.kind === "float") return { kind: "float_vector" };
      return { kind: "array", element: toDataType(type.element) };
    case "map":
      return { kind: "map", key: toDataType(type.key), value: toDataType(type.value) };
    case "tuple":
    case "udt":
      return { kind: "row", fields: type.fields.map((field) => ({ name: field.name, type: toDataType(field.type) })) };
    case "timestamp":
      return { kind: "timestamp", isInstant: true };
    case "uuid":
    case "timeuuid":
      return { kind: "string", holds: "uuid" };
    case "duration":
      return { kind: "string", holds: "duration" };
    case "counter":
      return { kind: "bigint", native: COUNTER };
    default:
      return { kind: SIMPLE_CQL_TYPES[type.kind].readAs };
  }
}

/** A vector stores fixed-length elements back to back. Any other element is preceded by its length. */
export function fixedLength(type: CqlType): number | undefined {
  if (isSimple(type)) return (SIMPLE_CQL_TYPES[type.kind] as { fixedLength?: number }).fixedLength;
  if (type.kind !== "vector") return undefined;
  const elementLength = fixedLength(type.element);
  return elementLength && elementLength * type.dimension;
}

/** Gives the CQL type for a nested row or a null. `path` has the names of the fields that lead to it. */
export type OtherType = (type: DataType, path: readonly string[]) => string;

const unnamed: OtherType = (type) =>
  type.kind === "row" ? `tuple<${type.fields.map((field) => cqlTypeText(field.type, true)).join(", ")}>` : "text";

/** A CQL type that holds every value of the type. */
export function cqlTypeText(given: DataType, isFrozen = false, other = unnamed, path: readonly string[] = []): string {
  const type = plainType(given);
  const inner = (element: DataType, ...names: string[]): string =>
    cqlTypeText(element, true, other, [...path, ...names]);
  const freeze = (text: string): string => (isFrozen ? `frozen<${text}>` : text);
  switch (type.kind) {
    case "string":
      return type.holds === "uuid" ? "uuid" : "text";
    case "array":
      return freeze(`list<${inner(type.element)}>`);
    case "map":
      return freeze(`map<${inner(type.key, "key")}, ${inner(type.value)}>`);
    case "row":
    case "null":
      return other(type, path);
    default:
      return type.kind === "bytes" ? "blob" : type.kind;
  }
}
