import { expect, test } from "vitest";
import { formatTimestamp, parseTimestamp } from "./temporal-text.ts";
import { timeZoneOf } from "./time-zone.ts";

const inUtc = (zone, text) => formatTimestamp(parseTimestamp(text, timeZoneOf(zone)));

test.each([
  ["Asia/Shanghai", "2031-04-05 06:07:08.009", "2031-04-04T22:07:08.009"],
  ["asia/shanghai", "2031-04-05", "2031-04-04T16:00"],
  ["-03:30", "2031-04-05 06:00", "2031-04-05T09:30"],
  ["UTC", "1969-12-31 23:59:59.5", "1969-12-31T23:59:59.500"],
  ["Europe/Paris", "2031-03-30 01:59:59.999", "2031-03-30T00:59:59.999"],
  ["Europe/Paris", "2031-03-30 03:00", "2031-03-30T01:00"],
  ["Europe/Paris", "2031-10-26 03:00", "2031-10-26T02:00"],
  ["Europe/Paris", "1900-01-01 00:09:21", "1900-01-01T00:00"],
  ["Europe/Paris", "2031-10-26 02:30+01:00", "2031-10-26T01:30"],
  ["Europe/Paris", "2031-10-26 02:30Z", "2031-10-26T02:30"],
])("in %s, %s is %s", (zone, text, expected) => {
  expect(inUtc(zone, text)).toBe(expected);
});

test.each([
  ["2031-03-30 02:00", "skip this time"],
  ["2031-10-26 02:59:59", "show this time twice"],
  ["+999999999-01-01", "beyond the rules"],
])("%s is no one instant in Paris", (text, reason) => {
  expect(() => inUtc("Europe/Paris", text)).toThrow(reason);
});

test.each(["", "Mars/Olympus", "+25:00"])("%j is no zone", (name) => {
  expect(() => timeZoneOf(name)).toThrow(RangeError);
});
