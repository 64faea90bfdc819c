import fc from "fast-check";
import { expect, test } from "vitest";
import { divideRing } from "./splits.ts";

const [MIN, MAX] = [-(2n ** 63n), 2n ** 63n - 1n];

test("the ranges cover the ring once, and none spans a node's token", () => {
  const token = fc.oneof(fc.bigInt(MIN, MAX), fc.constantFrom(MIN, MAX));
  const property = fc.property(fc.array(token), fc.integer({ min: 1, max: 64 }), (tokens, pieces) => {
    const ranges = divideRing(tokens, pieces);
    const ends = ranges.map(([, end]) => end);
    expect([...ranges.map(([start]) => start), MAX]).toEqual([MIN, ...ends]);
    expect(ranges.every(([start, end]) => start < end)).toBe(true);
    expect([MIN, ...ends]).toEqual(expect.arrayContaining(tokens));
    expect(ranges.length).toBeGreaterThanOrEqual(pieces);
  });
  fc.assert(property, { seed: 1 });
});
