import { expect, test } from "vitest";
import { jsonToText, parseJson } from "./json-text.ts";

const long = JSON.stringify('a "quoted" [line]\n😀'.repeat(100));

test("long strings are read exactly, as values and as keys, and numbers beside them keep their digits", () => {
  const text = `{"a":${long},${long}:[1.10,${long},12345678901234567890,"short"],"z":${long}}`;
  expect(jsonToText(parseJson(text))).toBe(text);
  expect(parseJson(long)).toBe(JSON.parse(long));
});

test.each([`[${long}5]`, `[-${long}]`, `[${long}${long}]`, `{"a":${long},"a":1}`, `["\\x${long.slice(1)}]`])(
  "invalid JSON with a long string is refused: %#",
  (text) => expect(() => parseJson(text)).toThrow("this is not valid JSON"),
);

test("an error after a long string has its position in the input", () => {
  expect(() => parseJson(`[${long},?]`)).toThrow(`position ${long.length + 2}`);
});
