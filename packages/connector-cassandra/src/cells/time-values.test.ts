import { expect, test } from "vitest";
import { toMicros, toTtl } from "./time-values.ts";

test("a whole number may end in .0, but may have no other fraction", () => {
  expect([toTtl(" 90000.0"), toMicros("1700000000123456.00")]).toEqual([90_000, 1_700_000_000_123_456n]);
  expect(() => toTtl("1.5")).toThrow("whole number");
  expect(() => toMicros("1700000000.5")).toThrow();
});
