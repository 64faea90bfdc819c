import { ValueError } from "../errors/errors.ts";

export const NANOS_PER_SECOND = 1_000_000_000;
export const NANOS_PER_DAY = 86_400 * NANOS_PER_SECOND;
/** A bigint, like the timestamps that it converts. */
export const NANOS_PER_MILLI = 1_000_000n;
const MILLIS_PER_DAY = 86_400_000;

// The calendar repeats every 400 years, which lets `Date` do the arithmetic for years far outside its range.
const YEARS_PER_ERA = 400;
const DAYS_PER_ERA = 146_097;
const REFERENCE_YEAR = 2000;

export interface DateParts {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

export interface TimeParts {
  readonly hour: number;
  readonly minute: number;
  readonly second: number;
  readonly nano: number;
}

export function dateFromParts({ year, month, day }: DateParts): number {
  const eras = Math.floor((year - REFERENCE_YEAR) / YEARS_PER_ERA);
  const date = new Date(Date.UTC(year - eras * YEARS_PER_ERA, month - 1, day));
  if (date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day) {
    throw new ValueError(`the calendar has no day ${day} in month ${month} of ${year}`);
  }
  return date.getTime() / MILLIS_PER_DAY + eras * DAYS_PER_ERA;
}

export function dateToParts(days: number): DateParts {
  const eras = Math.floor(days / DAYS_PER_ERA);
  const date = new Date((days - eras * DAYS_PER_ERA) * MILLIS_PER_DAY);
  return { year: date.getUTCFullYear() + eras * YEARS_PER_ERA, month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

export function timeFromParts({ hour, minute, second, nano }: TimeParts): number {
  if (hour > 23 || minute > 59 || second > 59) throw new ValueError("the clock runs from 00:00:00 to 23:59:59");
  return ((hour * 60 + minute) * 60 + second) * NANOS_PER_SECOND + nano;
}

export function timeToParts(nanos: number): TimeParts {
  const seconds = Math.floor(nanos / NANOS_PER_SECOND);
  return {
    hour: Math.floor(seconds / 3600),
    minute: Math.floor(seconds / 60) % 60,
    second: seconds % 60,
    nano: nanos % NANOS_PER_SECOND,
  };
}

export function joinTimestamp(date: number, time: number): bigint {
  return BigInt(date) * BigInt(NANOS_PER_DAY) + BigInt(time);
}

export function splitTimestamp(timestamp: bigint): { date: number; time: number } {
  const day = BigInt(NANOS_PER_DAY);
  const time = ((timestamp % day) + day) % day;
  return { date: Number((timestamp - time) / day), time: Number(time) };
}
