import fc from "fast-check";
import { expect, test } from "vitest";
import { parseShortNumber } from "./short-number.ts";

test("a short number has the value that Number gives it", () => {
  const texts = fc.stringMatching(/^-?([0-9]{1,15}|[0-9]{1,7}\.[0-9]{0,8}|\.[0-9]{1,15}|[0-9]{14}\.[0-9])$/);
  fc.assert(
    fc.property(texts, (text) => Object.is(parseShortNumber(text, true), Number(text))),
    { seed: 1, numRuns: 20_000 },
  );
});

test.each(["", "-", ".", "-.", "+1", "1e3", "1.2.3", "1-", " 1", "1/", "1:", "9007199254740993", "0.1234567890123456"])(
  "%j is left to the slow way",
  (text) => expect(parseShortNumber(text, true)).toBeNaN(),
);

test("a whole number has no point", () => expect(parseShortNumber("1.0", false)).toBeNaN());
