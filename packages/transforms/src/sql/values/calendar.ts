// Dates are days since 1970, and timestamps are nanoseconds since 1970.
import { ValueError } from "@outfall/connector-api";
import { dateFromParts, dateToParts, joinTimestamp, splitTimestamp } from "@outfall/connector-api/values";

const MAX_YEAR = 999_999_999;

/** Monday is 1, and Sunday is 7. */
export function dayOfWeek(date: number): number {
  // 1 January 1970 was a Thursday.
  return ((((date + 3) % 7) + 7) % 7) + 1;
}

export function dayOfYear(date: number): number {
  return date - dateFromParts({ year: dateToParts(date).year, month: 1, day: 1 }) + 1;
}

/** SeaTunnel's number of the week. Week 2 is the year's first ISO week, and any days before it are in week 1. */
export function weekOfYear(date: number): number {
  return Math.floor((dayOfYear(date) - dayOfWeek(date) + 10) / 7) + 1;
}

/** If the new month is too short, the result is its last day. */
export function addMonths(timestamp: bigint, months: bigint): bigint {
  const { date, time } = splitTimestamp(timestamp);
  const month = monthNumber(date) + Number(months);
  return joinTimestamp(Math.min(startOfMonth(month) + dateToParts(date).day, startOfMonth(month + 1)) - 1, time);
}

/** The whole months from one date to another. */
export function monthsBetween(from: number, to: number): number {
  const months = monthNumber(to) - monthNumber(from);
  const isIncomplete = Math.sign(dateToParts(to).day - dateToParts(from).day) === -Math.sign(months);
  return isIncomplete ? months - Math.sign(months) : months;
}

/** Counts from January of the year 0. */
export function monthNumber(date: number): number {
  const { year, month } = dateToParts(date);
  return 12 * year + month - 1;
}

export function startOfMonth(number: number): number {
  const year = Math.floor(number / 12);
  if (!(Math.abs(year) <= MAX_YEAR)) throw new ValueError("the year has more than nine digits");
  return dateFromParts({ year, month: number - 12 * year + 1, day: 1 });
}
