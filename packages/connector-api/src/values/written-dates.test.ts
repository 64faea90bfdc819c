import { expect, test } from "vitest";
import { formatDate, formatTimestamp } from "./temporal-text.ts";
import { parseWrittenDate, parseWrittenTimestamp } from "./written-dates.ts";

test.each([
  "2031/04/05",
  "2031.4.5",
  "2031-4-5",
  "5 Apr 2031",
  "05-APR-2031",
  "April 5, 2031",
  "Apr. 5 2031",
  "2031-04-05 00:00:00",
])("%s has one reading as a date", (text) => expect(formatDate(parseWrittenDate(text))).toBe("2031-04-05"));

test.each([
  ["2031/04/05 06:07:08.5+02", "2031-04-05T04:07:08.500"],
  ["April 5, 2031 6:07 PM", "2031-04-05T18:07"],
  ["5 Sept 2031, 12:07:08 am", "2031-09-05T00:07:08"],
  ["2031-04-05 12:07 PM", "2031-04-05T12:07"],
])("%s is the timestamp %s", (text, iso) => {
  expect(formatTimestamp(parseWrittenTimestamp(text))).toBe(iso);
});

test.each([
  "05/04/2031",
  "25.04.2031",
  "5 Apr 31",
  "20310405",
  "2031/04-05",
  "31 Apr 2031",
  "5 Avr 2031",
  "5 Apr 20311",
  "2031/04/05 13:07 PM",
])("%s is refused", (text) => {
  for (const parse of [parseWrittenDate, parseWrittenTimestamp]) expect(() => parse(text)).toThrow(/expected|calendar/);
});

test("a time of day is never dropped to make a date", () => {
  expect(() => parseWrittenDate("2031-04-05 00:00:01")).toThrow("expected a date");
});
