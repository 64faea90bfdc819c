// Spellings of a date that have only one reading. One such as 05/04/2031 has two, and needs a pattern.
import { parseDate, parseTimestamp } from "./temporal-text.ts";
import type { TimeZone } from "./time-zone.ts";

const MONTHS = "january february march april may june july august september october november december".split(" ");
const DATES = [
  /^(?<year>\d{4})(?<mark>[-/.])(?<month>\d\d?)\k<mark>(?<day>\d\d?)(?!\d)/,
  /^(?<day>\d\d?)[ -](?<month>[a-z]{3,9})\.?[ -](?<year>\d{4})/i,
  /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?),? (?<year>\d{4})/i,
];
const TWELVE_HOURS = /^(0?[1-9]|1[0-2])(:[\d:.]+)[ \u202f]?([ap])m\b/i;
const ISO_DATE = /^\d{4}-\d\d-\d\d/;
const MIDNIGHT = /[T ]00:00(:00(\.0+)?)?$/;

/** Like `parseTimestamp`, and also reads 2031/04/05, 5 Apr 2031 and April 5, 2031 6:07 PM. */
export function parseWrittenTimestamp(text: string, zone?: TimeZone): bigint {
  return parseTimestamp(ISO_DATE.test(text) && !/m$/i.test(text) ? text : toIsoSpelling(text), zone);
}

/** Reads the same spellings as `parseWrittenTimestamp`. Spreadsheets and pandas write a date as its midnight. */
export function parseWrittenDate(text: string): number {
  return parseDate(text.length === 10 && ISO_DATE.test(text) ? text : toIsoSpelling(text).replace(MIDNIGHT, ""));
}

/** Returns any other text unchanged. */
function toIsoSpelling(text: string): string {
  const match = DATES.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!match) return text;
  const { year, month = "", day = "" } = match.groups ?? {};
  const number = /\d/.test(month)
    ? Number(month)
    : MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
  const [rest, time] = /^(?:(?:,? |T)(.+))?$/.exec(text.slice(match[0].length)) ?? [];
  if (number === 0 || rest === undefined) return text;
  const date = `${year}-${String(number).padStart(2, "0")}-${day.padStart(2, "0")}`;
  const toHours = (_: string, hour: string, minutes: string, half: string): string =>
    `${String((Number(hour) % 12) + (/p/i.test(half) ? 12 : 0)).padStart(2, "0")}${minutes}`;
  return time === undefined ? date : `${date} ${time.replace(TWELVE_HOURS, toHours)}`;
}
