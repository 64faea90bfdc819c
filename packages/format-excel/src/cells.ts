import { formatDate, parseDecimal, textWriter } from "@outfall/connector-api/values";

export const MILLIS_PER_DAY = 86_400_000;
/** Excel's number for 1970-01-01. */
export const EPOCH_SERIAL = 25_569;
/** Excel's number for 1900-03-01. It counts a 29 February 1900 that never was. */
export const FIRST_TRUE_SERIAL = 61;
/** Excel's number for 9999-12-31. */
export const LAST_SERIAL = 2_958_465;
const MILLIS_PER_HOUR = 3_600_000;
const DAYS_TO_1904 = 1462;
const LONGEST_ID = 40;

const [writeTime, writeTimestamp] = [textWriter({ kind: "time" }), textWriter({ kind: "timestamp" })];

export type ValueKind = "bigint" | "double" | "boolean" | "date" | "time" | "timestamp";

/** A cell that is no text has its value in the form that a CSV file would have, whatever Excel shows. */
export type Cell = string | { readonly kind: ValueKind | "error"; readonly text: string };

export function textOf(cell: Cell): string {
  return typeof cell === "string" ? cell : cell.text;
}

/** A whole number keeps every digit that the file has. Excel stores 19.99 as 19.989999999999998, which is undone. */
export function numberCell(stored: string): Cell {
  const number = Number(stored);
  if (!Number.isInteger(number) || Math.abs(number) >= 10 ** LONGEST_ID)
    return { kind: "double", text: String(number) };
  if (Number.isSafeInteger(number)) return { kind: "bigint", text: String(number) };
  const { unscaled, scale } = parseDecimal(stored.trim());
  const whole = scale <= 0 ? unscaled * 10n ** BigInt(-scale) : unscaled / 10n ** BigInt(scale);
  return { kind: BigInt.asIntN(64, whole) === whole ? "bigint" : "double", text: String(whole) };
}

/** Excel stores a date as days, and its times are exact to the millisecond. */
export function dateCell(serial: number, isFrom1904: boolean): Cell {
  const millis = Math.round(serial * MILLIS_PER_DAY);
  if (!Number.isSafeInteger(millis) || millis < 0) return { kind: "error", text: `the date number ${serial}` };
  if (millis < MILLIS_PER_DAY) return { kind: "time", text: writeTime(millis * 1e6) };
  const offset = isFrom1904 ? DAYS_TO_1904 : Number(serial < FIRST_TRUE_SERIAL);
  const sinceEpoch = millis + (offset - EPOCH_SERIAL) * MILLIS_PER_DAY;
  return millis % MILLIS_PER_DAY === 0
    ? { kind: "date", text: formatDate(sinceEpoch / MILLIS_PER_DAY) }
    : { kind: "timestamp", text: writeTimestamp(BigInt(sinceEpoch) * 1_000_000n) };
}

/** A duration of a day or more is no time of day. It becomes text such as 30:00:00. */
export function durationCell(days: number): Cell {
  const millis = Math.round(days * MILLIS_PER_DAY);
  if (!Number.isSafeInteger(millis) || millis < MILLIS_PER_DAY) return dateCell(days, false);
  return Math.floor(millis / MILLIS_PER_HOUR) + writeTime((millis % MILLIS_PER_HOUR) * 1e6).slice("00".length);
}
