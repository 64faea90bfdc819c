import type { ByteColumn } from "@outfall/connector-api/bytes";
import { textDecoder } from "./from-text.ts";
import { INFINITE_DATES, INFINITE_TIMESTAMPS } from "./infinity.ts";
import { type PgType, toDataType } from "./types.ts";

export type CellDecoder = Pick<ByteColumn, "encoding" | "decode">;

/** PostgreSQL counts from the year 2000. */
const EPOCH_DAYS = 10_957;
const EPOCH_MICROS = BigInt(EPOCH_DAYS) * 86_400_000_000n;

const text: CellDecoder = { encoding: "text", decode: (buffer, start, end) => buffer.toString("utf8", start, end) };

const timestamp: CellDecoder = {
  decode(buffer, start) {
    const micros = buffer.readBigInt64BE(start);
    if (micros === 2n ** 63n - 1n) return INFINITE_TIMESTAMPS.infinity;
    return micros === -(2n ** 63n) ? INFINITE_TIMESTAMPS["-infinity"] : (micros + EPOCH_MICROS) * 1000n;
  },
};

/** The types that are read in their binary form. One that has an `encoding` has the same bytes as that CQL type. */
const DECODERS: Readonly<Record<string, CellDecoder>> = {
  text,
  varchar: text,
  bpchar: text,
  bool: { encoding: "boolean", decode: (buffer, start) => buffer[start] !== 0 },
  int2: { encoding: "smallint", decode: (buffer, start) => buffer.readInt16BE(start) },
  int4: { encoding: "int", decode: (buffer, start) => buffer.readInt32BE(start) },
  int8: { encoding: "bigint", decode: (buffer, start) => buffer.readBigInt64BE(start) },
  float4: { encoding: "float", decode: (buffer, start) => buffer.readFloatBE(start) },
  float8: { encoding: "double", decode: (buffer, start) => buffer.readDoubleBE(start) },
  bytea: { encoding: "blob", decode: (buffer, start, end) => Buffer.from(buffer.subarray(start, end)) },
  uuid: {
    encoding: "uuid",
    decode: (buffer, start, end) =>
      buffer.toString("hex", start, end).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
  },
  date: {
    decode(buffer, start) {
      const days = buffer.readInt32BE(start);
      return days === INFINITE_DATES.infinity || days === INFINITE_DATES["-infinity"] ? days : days + EPOCH_DAYS;
    },
  },
  timestamp,
  timestamptz: timestamp,
};

/** If false, a query must select the column's `outputText`. */
export function isReadAsBinary({ name }: PgType): boolean {
  return name in DECODERS;
}

/** SQL for the text that replication sends. A cast to text differs for some types, and `IS NULL` for composite ones. */
export function outputText(value: string): string {
  return `CASE WHEN num_nulls(${value}) = 0 THEN format('%s', ${value}) END`;
}

export function cellDecoder(type: PgType): CellDecoder {
  const rowType = toDataType(type);
  const parse = textDecoder(rowType);
  const fromText: CellDecoder = { decode: (buffer, start, end) => parse(buffer.toString("utf8", start, end)) };
  return DECODERS[type.name] ?? (rowType.kind === "string" ? text : fromText);
}
