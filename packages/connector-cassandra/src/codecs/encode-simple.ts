import { isIP } from "node:net";
import { type DataType, type Value, ValueError } from "@outfall/connector-api";
import {
  INTEGER_RANGES,
  type IntegerKind,
  NANOS_PER_DAY,
  NANOS_PER_MILLI,
  parseDecimal,
} from "@outfall/connector-api/values";
import ipaddr from "ipaddr.js";
import type { ByteWriter } from "./byte-writer.ts";
import { DATE_EPOCH, type SimpleCqlKind } from "./cql-type.ts";
import { encodeDuration } from "./duration.ts";
import { encodeVarint } from "./integers.ts";

/** Writes a value's bytes, without a length. Throws `ValueError` rather than round, wrap or replace anything. */
export type Encoder = (out: ByteWriter, value: NonNullable<Value>) => void;

type EncodersByInput = Readonly<Partial<Record<DataType["kind"], Encoder>>>;

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const UUID_VERSION_INDEX = 14;

function fail(reason: string): never {
  throw new ValueError(reason);
}

function asString(value: Value): string {
  return typeof value === "string" ? value : fail("the value is not text");
}

function asNumber(value: Value): number {
  return typeof value === "number" ? value : fail("the value is not a number");
}

function asBigInt(value: Value): bigint {
  if (typeof value === "bigint") return value;
  return Number.isSafeInteger(value) ? BigInt(value as number) : fail(`${value} is not a whole number`);
}

function within(value: Value, min: number, max: number, typeName: string): number {
  const number = typeof value === "bigint" ? Number(value) : asNumber(value);
  return Number.isInteger(number) && number >= min && number <= max
    ? number
    : fail(`${value} does not fit ${typeName}`);
}

function smallInteger(kind: IntegerKind, write: (out: ByteWriter, number: number) => void): Encoder {
  const min = Number(INTEGER_RANGES[kind].min);
  const max = Number(INTEGER_RANGES[kind].max);
  const typeName = `the type ${kind}`;
  return (out, value) => write(out, within(value, min, max, typeName));
}

function writeInt64(out: ByteWriter, value: bigint): void {
  if (BigInt.asIntN(64, value) !== value) fail(`${value} does not fit in 64 bits`);
  out.int64(value);
}

/** Converts an integer to a floating-point number. Throws if the conversion would round. */
function exactly(value: Value, round: (number: number) => number): number {
  const integer = asBigInt(value);
  const number = round(Number(integer));
  return BigInt(number) === integer ? number : fail(`${value} would be rounded`);
}

function fromIntegers(encode: Encoder): EncodersByInput {
  return { tinyint: encode, smallint: encode, int: encode, bigint: encode };
}

const int64 = fromIntegers((out, value) => writeInt64(out, asBigInt(value)));
const float64: Encoder = (out, value) => out.float64(asNumber(value));
const bytes: Encoder = (out, value) => out.bytes(value instanceof Uint8Array ? value : fail("the value is not bytes"));

const decimal: Encoder = (out, value) => {
  const { unscaled, scale } = parseDecimal(String(value));
  out.int32(scale);
  out.bytes(encodeVarint(unscaled));
};

const varint: Encoder = (out, value) => {
  if (!/^[+-]?\d+$/.test(String(value))) fail("expected a whole number");
  out.bytes(encodeVarint(BigInt(String(value))));
};

const uuid: Encoder = (out, value) => {
  const text = asString(value);
  if (!UUID.test(text)) fail("expected a UUID such as 123e4567-e89b-12d3-a456-426614174000");
  out.bytes(Buffer.from(text.replaceAll("-", ""), "hex"));
};

/** For each CQL type, the row types that can be written to it. */
export const SIMPLE_ENCODERS: Readonly<Record<SimpleCqlKind, EncodersByInput>> = {
  text: {
    string: (out, value) => {
      const text = asString(value);
      if (out.utf8(text) !== text.length && !text.isWellFormed()) fail("the text holds half of a surrogate pair");
    },
  },
  ascii: {
    string: (out, value) => {
      const text = asString(value);
      if (out.utf8(text) !== text.length) fail("the text is not ASCII");
    },
  },
  blob: { bytes },
  boolean: {
    boolean: (out, value) => out.int8(typeof value === "boolean" ? Number(value) : fail("expected a boolean")),
  },
  tinyint: fromIntegers(smallInteger("tinyint", (out, number) => out.int8(number))),
  smallint: fromIntegers(smallInteger("smallint", (out, number) => out.int16(number))),
  int: fromIntegers(smallInteger("int", (out, number) => out.int32(number))),
  bigint: int64,
  counter: int64,
  varint: { ...fromIntegers(varint), string: varint, decimal: varint },
  // Parquet holds a decimal without a fixed scale as a string, also inside a collection.
  decimal: { ...fromIntegers(decimal), decimal, string: decimal },
  float: {
    ...fromIntegers((out, value) => out.float32(exactly(value, Math.fround))),
    float: (out, value) => out.float32(asNumber(value)),
  },
  double: { ...fromIntegers((out, value) => out.float64(exactly(value, Number))), float: float64, double: float64 },
  date: {
    date: (out, value) => out.int32(within(value, -DATE_EPOCH, DATE_EPOCH - 1, "the days of a date") + DATE_EPOCH),
  },
  time: { time: (out, value) => out.safeInt64(within(value, 0, NANOS_PER_DAY - 1, "the nanoseconds of a day")) },
  timestamp: {
    timestamp: (out, value) => {
      const nanos = asBigInt(value);
      if (nanos % NANOS_PER_MILLI !== 0n) fail("the timestamp is finer than the milliseconds that Cassandra stores");
      writeInt64(out, nanos / NANOS_PER_MILLI);
    },
  },
  duration: { string: (out, value) => out.bytes(encodeDuration(asString(value))) },
  uuid: { string: uuid },
  timeuuid: {
    string: (out, value) => {
      uuid(out, value);
      if (asString(value)[UUID_VERSION_INDEX] !== "1") fail("a timeuuid must be a version 1 UUID");
    },
  },
  inet: {
    string: (out, value) => {
      const text = asString(value);
      if (isIP(text) === 0 || text.includes("%")) fail("expected an IPv4 or IPv6 address");
      out.bytes(Uint8Array.from(ipaddr.parse(text).toByteArray()));
    },
  },
};
