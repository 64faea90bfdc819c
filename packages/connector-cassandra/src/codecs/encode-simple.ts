import { isIP } from "node:net";
import { type DataType, type Value, ValueError } from "@outfall/connector-api";
import type { Encoding } from "@outfall/connector-api/bytes";
import { ByteWriter, DATE_EPOCH, textParser } from "@outfall/connector-api/bytes";
import {
  encodeVarint,
  INTEGER_RANGES,
  type IntegerKind,
  joinTimestamp,
  NANOS_PER_DAY,
  NANOS_PER_MILLI,
  parseDecimal,
  splitTimestamp,
  textWriter,
} from "@outfall/connector-api/values";
import ipaddr from "ipaddr.js";
import type { SimpleCqlKind } from "./cql-type.ts";
import { encodeDuration } from "./duration.ts";

/** Writes a value's bytes, without a length. Throws `ValueError` for a value that does not fit the type. */
export type Encoder = (out: ByteWriter, value: NonNullable<Value>) => void;

type EncodersByInput = Readonly<Partial<Record<DataType["kind"], Encoder>>>;

const UUID_VERSION_INDEX = 14;
const TOO_FINE =
  "the timestamp is finer than the milliseconds that Cassandra stores; truncate_timestamps = true on the sink cuts it, except in a key, a set or a map's key";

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
  if (Number.isSafeInteger(value)) return BigInt(value as number);
  return fail(
    Number.isInteger(value) ? `${value} is a double that may have lost digits` : `${value} is not a whole number`,
  );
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

/** The nearest float or double. Throws if the number is beyond the type's range. */
function nearest(value: Value, kind: "float" | "double"): number {
  const number = kind === "float" ? Math.fround(Number(value)) : Number(value);
  const wasFinite = typeof value !== "number" || Number.isFinite(value);
  return wasFinite && !Number.isFinite(number) ? fail(`the number is too large for a ${kind}`) : number;
}

function fromNumbers(encode: Encoder): EncodersByInput {
  return {
    tinyint: encode,
    smallint: encode,
    int: encode,
    bigint: encode,
    float: encode,
    double: encode,
    decimal: encode,
  };
}

/** Also takes 42.0, because pandas writes a column of whole numbers as doubles if it has a null. */
function wholeNumbers(encode: Encoder): EncodersByInput {
  const fromReal: Encoder = (out, value) => encode(out, asBigInt(value));
  const fromDecimal: Encoder = (out, value) => encode(out, parseWholeNumber(asString(value)));
  return { ...fromNumbers(encode), float: fromReal, double: fromReal, decimal: fromDecimal };
}

function parseWholeNumber(text: string): bigint {
  return BigInt(/^([+-]?\d+)(\.0*)?$/.exec(text)?.[1] ?? fail("expected a whole number"));
}

const int64 = wholeNumbers((out, value) => writeInt64(out, asBigInt(value)));
const bytes: Encoder = (out, value) => out.bytes(value instanceof Uint8Array ? value : fail("the value is not bytes"));

const scratch = new ByteWriter();

/** Writes nothing, and returns false, unless the text is in the usual spelling of the encoding. */
function writeParsed(out: ByteWriter, text: string, encoding: Encoding): boolean {
  const start = out.length;
  scratch.length = 0;
  scratch.utf8(text);
  if (textParser(encoding)?.(scratch.view, 0, scratch.length, out)) return true;
  out.length = start;
  return false;
}

const decimal: Encoder = (out, value) => {
  if (writeParsed(out, String(value), "decimal")) return;
  const { unscaled, scale } = parseDecimal(String(value));
  out.int32(scale);
  out.bytes(encodeVarint(unscaled));
};

const varint: Encoder = (out, value) => out.bytes(encodeVarint(asBigInt(value)));

/** Unlike a decimal's text, a user's "1.000" could be one thousand. */
const varintText: Encoder = (out, value) =>
  /^[+-]?[1-9]\d{0,2}\.000$/.test(asString(value))
    ? fail("the point may be a thousands separator")
    : varint(out, parseWholeNumber(asString(value)));

/** The shortest digits that identify the float, so 0.1 does not become 0.10000000149011612. */
const floatText = textWriter({ kind: "float" });

const uuid: Encoder = (out, value) => {
  if (!writeParsed(out, asString(value), "uuid")) fail("expected a UUID such as 123e4567-e89b-12d3-a456-426614174000");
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
  tinyint: wholeNumbers(smallInteger("tinyint", (out, number) => out.int8(number))),
  smallint: wholeNumbers(smallInteger("smallint", (out, number) => out.int16(number))),
  int: wholeNumbers(smallInteger("int", (out, number) => out.int32(number))),
  bigint: int64,
  counter: int64,
  varint: { ...wholeNumbers(varint), string: varintText },
  // Parquet holds a decimal without a fixed scale as a string, also inside a collection.
  decimal: { ...fromNumbers(decimal), float: (out, value) => decimal(out, floatText(value)), string: decimal },
  float: fromNumbers((out, value) => out.float32(nearest(value, "float"))),
  double: fromNumbers((out, value) => out.float64(nearest(value, "double"))),
  date: {
    date: (out, value) => out.int32(within(value, -DATE_EPOCH, DATE_EPOCH - 1, "the days of a date") + DATE_EPOCH),
    // pandas has no type for dates, and stores them as timestamps at midnight.
    timestamp: (out, value) => {
      const { date, time } = splitTimestamp(asBigInt(value));
      if (time !== 0) fail("the timestamp is not at midnight, so it is not a date");
      out.int32(within(date, -DATE_EPOCH, DATE_EPOCH - 1, "the days of a date") + DATE_EPOCH);
    },
  },
  time: { time: (out, value) => out.safeInt64(within(value, 0, NANOS_PER_DAY - 1, "the nanoseconds of a day")) },
  timestamp: {
    timestamp: (out, value) => {
      const nanos = asBigInt(value);
      if (nanos % NANOS_PER_MILLI !== 0n) fail(TOO_FINE);
      writeInt64(out, nanos / NANOS_PER_MILLI);
    },
    date: (out, value) => writeInt64(out, joinTimestamp(asNumber(value), 0) / NANOS_PER_MILLI),
  },
  duration: {
    string: (out, value) => out.bytes(encodeDuration(asString(value))),
    // A spreadsheet does not tell a duration below a day from a time.
    time: (out, value) => out.bytes(encodeDuration(`${asNumber(value)}ns`)),
  },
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
