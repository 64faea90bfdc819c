// Converts CQL's binary forms to the text that `textWriter` gives, without making a string. Each printer leaves rare
// values, such as years after 9999, to `textWriter`.
import {
  BACKSLASH,
  CLOSING_BRACKET,
  COLON,
  COMMA,
  MINUS,
  MOST_DIGITS,
  OPENING_BRACKET,
  POINT,
  POWERS_OF_TEN,
  QUOTE,
  SPACE,
  UUID_DIGITS,
  UUID_HYPHENS,
  UUID_LENGTH,
  ZERO,
} from "./ascii.ts";
import type { ByteWriter } from "./byte-writer.ts";
import { DATE_EPOCH, MILLIS_PER_DAY, monthOf, startOfMonth, yearOf } from "./calendar.ts";
import type { CellConverter } from "./parsers.ts";

const HEX_DIGITS = Buffer.from("0123456789abcdef");
const TOO_MANY_DIGITS = 10 ** MOST_DIGITS;
const FIRST_DAY = startOfMonth(1, 1);
const END_OF_DAYS = startOfMonth(9999, 13);
/** A number with more decimal places may need an exponent, as in 1e-7. */
const MOST_PLACES = 6;

/** Writes a natural number below `TOO_MANY_DIGITS` as exactly `width` digits. */
function writeDigits(out: ByteWriter, value: number, width: number): void {
  // Integer division is several times faster, so a large number is written in two parts.
  if (width > 9) {
    const high = Math.floor(value / 1e9);
    writeDigits(out, high, width - 9);
    writeDigits(out, value - high * 1e9, 9);
    return;
  }
  const offset = out.claim(width);
  for (let index = width - 1, rest = value | 0; index >= 0; index--, rest = (rest / 10) | 0) {
    out.view.setUint8(offset + index, ZERO + (rest % 10));
  }
}

/** Writes `unscaled` × 10^-`scale`. */
function writeNumber(out: ByteWriter, unscaled: number, scale: number): boolean {
  const digits = Math.abs(unscaled);
  if (digits >= TOO_MANY_DIGITS) return false;
  if (unscaled < 0) out.int8(MINUS);
  const unit = POWERS_OF_TEN[scale] as number;
  const whole = Math.floor(digits / unit);
  let width = 1;
  while (whole >= (POWERS_OF_TEN[width] as number)) width++;
  writeDigits(out, whole, width);
  if (scale === 0) return true;
  out.int8(POINT);
  writeDigits(out, digits - whole * unit, scale);
  return true;
}

/** Exact up to 2^53, which is far above what `writeNumber` and `writeDate` accept. */
function readInt64(source: DataView, at: number): number {
  return source.getInt32(at) * 2 ** 32 + source.getUint32(at + 4);
}

function readVarint(source: DataView, start: number, end: number): number {
  let value = start < end ? source.getInt8(start) : 0;
  for (let at = start + 1; at < end; at++) value = 256 * value + source.getUint8(at);
  return value;
}

function writeDate(out: ByteWriter, days: number): boolean {
  if (days < FIRST_DAY || days >= END_OF_DAYS) return false;
  const year = yearOf(days);
  const month = monthOf(days, year);
  writeDigits(out, year, 4);
  out.int8(MINUS);
  writeDigits(out, month, 2);
  out.int8(MINUS);
  writeDigits(out, days - startOfMonth(year, month) + 1, 2);
  return true;
}

const printBigint: CellConverter = (source, start, _, out) => writeNumber(out, readInt64(source, start), 0);

const printUuid: CellConverter = (source, start, _, out) => {
  const offset = out.claim(UUID_LENGTH);
  const { view } = out;
  for (let index = 0; index < UUID_DIGITS.length; index++) {
    const byte = source.getUint8(start + index);
    const pair = ((HEX_DIGITS[byte >> 4] as number) << 8) | (HEX_DIGITS[byte & 0xf] as number);
    view.setUint16(offset + (UUID_DIGITS[index] as number), pair);
  }
  for (let index = 0; index < UUID_HYPHENS.length; index++)
    view.setUint8(offset + (UUID_HYPHENS[index] as number), MINUS);
  return true;
};

/** A JSON array. Leaves strings that need an escape to `textWriter`. */
const printStrings: CellConverter = (source, start, end, out) => {
  out.int8(OPENING_BRACKET);
  for (let at = start + 4; at < end; ) {
    if (at > start + 4) out.int8(COMMA);
    const first = at + 4;
    const last = first + source.getInt32(at);
    if (last < first) return false;
    for (at = first; at < last; at++) {
      const byte = source.getUint8(at);
      if (byte === QUOTE || byte === BACKSLASH || byte < SPACE) return false;
    }
    out.int8(QUOTE);
    out.copy(source, first, last);
    out.int8(QUOTE);
  }
  out.int8(CLOSING_BRACKET);
  return true;
};

const PRINTERS = new Map(
  Object.entries<CellConverter>({
    boolean: (source, start, _, out) => out.utf8(source.getUint8(start) === 0 ? "false" : "true") > 0,
    tinyint: (source, start, _, out) => writeNumber(out, source.getInt8(start), 0),
    smallint: (source, start, _, out) => writeNumber(out, source.getInt16(start), 0),
    int: (source, start, _, out) => writeNumber(out, source.getInt32(start), 0),
    bigint: printBigint,
    counter: printBigint,
    varint: (source, start, end, out) => writeNumber(out, readVarint(source, start, end), 0),
    decimal(source, start, end, out) {
      const scale = source.getInt32(start);
      return scale >= 0 && scale <= MOST_PLACES && writeNumber(out, readVarint(source, start + 4, end), scale);
    },
    // Different numbers of up to 15 digits give different doubles. So if such a number gives this double, it is the
    // shortest text for the double.
    double(source, start, _, out) {
      const value = source.getFloat64(start);
      for (let scale = 0; scale <= MOST_PLACES && !Object.is(value, -0); scale++) {
        const unit = POWERS_OF_TEN[scale] as number;
        const unscaled = Math.round(value * unit);
        if (unscaled / unit === value) return writeNumber(out, unscaled, scale);
      }
      return false;
    },
    date: (source, start, _, out) => writeDate(out, source.getUint32(start) - DATE_EPOCH),
    timestamp(source, start, _, out) {
      const instant = readInt64(source, start);
      const days = Math.floor(instant / MILLIS_PER_DAY);
      if (!writeDate(out, days)) return false;
      const millis = (instant - days * MILLIS_PER_DAY) | 0;
      out.int8(SPACE);
      writeDigits(out, (millis / 3_600_000) | 0, 2);
      out.int8(COLON);
      writeDigits(out, ((millis / 60_000) | 0) % 60, 2);
      out.int8(COLON);
      writeDigits(out, ((millis / 1000) | 0) % 60, 2);
      if (millis % 1000 === 0) return true;
      out.int8(POINT);
      writeDigits(out, millis % 1000, 3);
      return true;
    },
    uuid: printUuid,
    timeuuid: printUuid,
    "list<text>": printStrings,
    "set<text>": printStrings,
  }),
);

/** Converts the binary form of this CQL type to UTF-8 text. */
export function textPrinter(encoding: string): CellConverter | undefined {
  return PRINTERS.get(encoding);
}
