// Compiles a file's schema into a row type, and a function that reads one value.

import { type DataType, type Value, ValueError } from "@outfall/connector-api";
import { decodeVarint, formatDecimal, NANOS_PER_DAY } from "@outfall/connector-api/values";
import { type Cursor, EndOfData } from "./binary.ts";

export type Schema = string | readonly Schema[] | Definition;

interface Definition {
  readonly type: Schema;
  readonly name?: string;
  readonly namespace?: string;
  readonly logicalType?: string;
  readonly precision?: number;
  readonly scale?: number;
  readonly size?: number;
  readonly symbols?: readonly string[];
  readonly items?: Schema;
  readonly values?: Schema;
  readonly fields?: readonly { readonly name: string; readonly type: Schema; readonly default?: null }[];
}

export interface Reader {
  readonly type: DataType;
  readonly read: (cursor: Cursor) => Value;
}

export const NANOS_PER_UNIT = { millis: 1_000_000n, micros: 1000n, nanos: 1n } as const;

const WIDER_KINDS: Readonly<Record<string, "bigint" | "double">> = { "bigint,int": "bigint", "double,float": "double" };
/** In days since 1970. Spark 2 counted earlier dates in the Julian calendar, and earlier timestamps in local mean time. */
const FIRST_GREGORIAN_DAY = -141_427;
const FIRST_DAY_OF_1900 = -25_567;

const PRIMITIVES = new Map<string, Reader>([
  ["null", { type: { kind: "null" }, read: () => null }],
  ["boolean", { type: { kind: "boolean" }, read: (cursor) => cursor.buffer[cursor.skip(1)] !== 0 }],
  ["int", { type: { kind: "int" }, read: (cursor) => cursor.int() }],
  ["long", { type: { kind: "bigint" }, read: (cursor) => cursor.long() }],
  ["float", { type: { kind: "float" }, read: (cursor) => cursor.buffer.readFloatLE(cursor.skip(4)) }],
  ["double", { type: { kind: "double" }, read: (cursor) => cursor.buffer.readDoubleLE(cursor.skip(8)) }],
  ["bytes", { type: { kind: "bytes" }, read: (cursor) => cursor.bytes() }],
  ["string", { type: { kind: "string" }, read: (cursor) => cursor.string() }],
]);

/** `named` has the types that are defined so far, by their full names. Throws `ValueError`. */
export function compile(schema: Schema, named = new Map<string, Reader>(), namespace = ""): Reader {
  if (typeof schema === "string") {
    const found =
      PRIMITIVES.get(schema) ?? named.get(`${namespace}.${schema}`) ?? named.get(schema) ?? named.get(`.${schema}`);
    if (!found) throw new ValueError(`its type "${schema}" is unknown or contains itself, which a table cannot hold`);
    return found;
  }
  if (!("type" in schema)) return union(schema.map((branch) => compile(branch, named, namespace)));
  const { name = "", namespace: written = namespace } = schema;
  const fullName = name.includes(".") ? name : `${written}.${name}`;
  const inner = (part: Schema = ""): Reader => compile(part, named, fullName.slice(0, fullName.lastIndexOf(".")));
  const reader = withLogicalType(schema, complex(schema, inner));
  if (name) named.set(fullName, reader);
  return reader;
}

function complex(
  { type, fields = [], symbols = [], size = 0, items, values }: Definition,
  inner: (part?: Schema) => Reader,
): Reader {
  switch (type) {
    case "record": {
      const members = fields.map((field) => ({ name: field.name, ...inner(field.type) }));
      return {
        type: { kind: "row", fields: members.map(({ name, type }) => ({ name, type })) },
        read: (cursor) => members.map(({ read }) => read(cursor)),
      };
    }
    case "enum":
      return { type: { kind: "string" }, read: (cursor) => pick(symbols, cursor) };
    case "fixed":
      return { type: { kind: "bytes" }, read: (cursor) => cursor.bytes(size) };
    case "array": {
      const { type: element, read } = inner(items);
      return {
        type: { kind: "array", element },
        read(cursor) {
          const list: Value[] = [];
          cursor.items(() => list.push(read(cursor)));
          return list;
        },
      };
    }
    case "map": {
      const { type: value, read } = inner(values);
      return {
        type: { kind: "map", key: { kind: "string" }, value },
        read(cursor) {
          const map = new Map<Value, Value>();
          cursor.items(() => map.set(cursor.string(), read(cursor)));
          return map;
        },
      };
    }
    default:
      return inner(type);
  }
}

/** As in Spark, a union of two numbers is the wider one. Any other union of several types is a row with one member for each. */
function union(branches: readonly Reader[]): Reader {
  const members = branches.filter(({ type }) => type.kind !== "null");
  if (members.length < 2)
    return { type: members[0]?.type ?? { kind: "null" }, read: (cursor) => pick(branches, cursor).read(cursor) };
  const wider =
    WIDER_KINDS[
      members
        .map(({ type }) => type.kind)
        .sort()
        .join()
    ];
  if (wider) {
    const widen = (value: Value): Value => (wider === "bigint" && value !== null ? BigInt(value as number) : value);
    return { type: { kind: wider }, read: (cursor) => widen(pick(branches, cursor).read(cursor)) };
  }
  return {
    type: { kind: "row", fields: members.map(({ type }, index) => ({ name: `member${index}`, type })) },
    read(cursor) {
      const branch = pick(branches, cursor);
      return branch.type.kind === "null"
        ? null
        : members.map((member) => (member === branch ? member.read(cursor) : null));
    },
  };
}

function pick<T>(choices: readonly T[], cursor: Cursor): T {
  const choice = choices[cursor.int()];
  if (choice === undefined) throw new EndOfData();
  return choice;
}

/** The specification says to ignore a logical type that is unknown or does not fit. */
function withLogicalType({ logicalType = "", precision, scale = 0, size }: Definition, plain: Reader): Reader {
  const { read, type } = plain;
  const [, local, kind, unit] = /^(local-)?(time|timestamp)-(millis|micros|nanos)$/.exec(logicalType) ?? [];
  const factor = NANOS_PER_UNIT[unit as keyof typeof NANOS_PER_UNIT];
  if (kind === "timestamp" && type.kind === "bigint")
    return { type: { kind, ...(!local && { isInstant: true }) }, read: (cursor) => readTimestamp(cursor, factor) };
  if (kind === "time" && (type.kind === "int" || type.kind === "bigint"))
    return { type: { kind }, read: (cursor) => readTime(cursor, factor) };
  if (logicalType === "date" && type.kind === "int") return { type: { kind: "date" }, read: readDate };
  if (logicalType === "uuid" && type.kind === "string") return { type: { kind: "string", holds: "uuid" }, read };
  if (logicalType === "uuid" && size === 16) {
    const toText = (bytes: Buffer): string => bytes.toString("hex").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
    return { type: { kind: "string", holds: "uuid" }, read: (cursor) => toText(cursor.bytes(size)) };
  }
  if (logicalType !== "decimal" || type.kind !== "bytes" || !precision) return plain;
  return {
    type: { kind: "decimal", precision, scale },
    read(cursor) {
      const digits = read(cursor) as Buffer;
      return formatDecimal({ unscaled: digits.length > 0 ? decodeVarint(digits) : 0n, scale });
    },
  };
}

function readTime(cursor: Cursor, factor: bigint): number {
  const nanos = Number(cursor.long() * factor);
  if (nanos < 0 || nanos >= NANOS_PER_DAY) cursor.fault ??= "a time is not within one day";
  return nanos;
}

function readDate(cursor: Cursor): number {
  const days = cursor.int();
  if (cursor.hasOldCalendar && days < FIRST_GREGORIAN_DAY)
    cursor.fault ??= "a date before 1582-10-15 is in Spark's legacy calendar";
  return days;
}

function readTimestamp(cursor: Cursor, factor: bigint): bigint {
  const nanos = cursor.long() * factor;
  if (cursor.hasOldCalendar && nanos < FIRST_DAY_OF_1900 * NANOS_PER_DAY)
    cursor.fault ??= "a timestamp before 1900 is in Spark's legacy calendar";
  return nanos;
}
