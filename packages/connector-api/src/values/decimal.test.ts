import fc from "fast-check";
import { expect, test } from "vitest";
import { formatDecimal, parseDecimal } from "./decimal.ts";

test.each([
  ["1.50", "1.50"],
  ["+007", "7"],
  [".5", "0.5"],
  ["-0.000001", "-0.000001"],
  ["0.00000001", "1E-8"],
  ["110e18", "1.10E+20"],
  ["0e3", "0E+3"],
])("%s is written %s", (text, canonical) => {
  expect(formatDecimal(parseDecimal(text))).toBe(canonical);
});

test.each(["", ".", "1,5", "1e", "NaN", "1e99999999999"])("%j is not a decimal", (text) => {
  expect(() => parseDecimal(text)).toThrow(expect.objectContaining({ name: "ValueError" }));
});

test("digits and scale survive the text", () => {
  const parts = fc.record({ unscaled: fc.bigInt(), scale: fc.oneof(fc.integer(), fc.nat(90)) });
  fc.assert(
    fc.property(parts, (given) => void expect(parseDecimal(formatDecimal(given))).toEqual(given)),
    { seed: 1 },
  );
});
