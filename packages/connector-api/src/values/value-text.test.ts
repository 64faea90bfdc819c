import { expect, test } from "vitest";
import { parseType } from "../options/type-grammar.ts";
import { parseJson } from "./json-text.ts";
import { jsonReader, jsonWriter } from "./value-json.ts";
import { textReader, textWriter } from "./value-text.ts";

test.each([
  ["bigint", 9007199254740993n, "9007199254740993", "9007199254740993"],
  ["decimal(10, 2)", "0.10", "0.10", "0.10"],
  ["float", Math.fround(1.1), "1.1", "1.1"],
  ["double", 1e21, "1e+21", "1e+21"],
  ["double", -Infinity, "-Infinity", '"-Infinity"'],
  ["double", -0, "-0.0", "-0.0"],
  ["double", Number.NaN, "NaN", '"NaN"'],
  ["bytes", Buffer.from("hi"), "0x6869", '"aGk="'],
  ["bytes", Buffer.alloc(0), "0x", '""'],
  ["time", 3_720_000_000_000, "01:02:00", '"01:02:00"'],
  ["timestamp", 1_000_000_001n, "1970-01-01 00:00:01.000000001", '"1970-01-01T00:00:01.000000001"'],
  ["map<string, string>", new Map([["__proto__", ""]]), '{"__proto__":""}', '{"__proto__":""}'],
  ["map<array<int>, date>", new Map([[[1, 2], 1]]), '{"[1,2]":"1970-01-02"}', '{"[1,2]":"1970-01-02"}'],
  ["{a = bigint, b = string}", [2n ** 63n - 1n, null], '{"a":9223372036854775807,"b":null}', undefined],
])("a %s of %o is written and read back as text and as JSON", (written, value, text, json = text) => {
  const type = parseType(written);
  expect([textWriter(type)(value), jsonWriter(type)(value)]).toEqual([text, json]);
  expect([textReader(type)(text), jsonReader(type)(parseJson(json))]).toEqual([value, value]);
});

test.each([
  ["int", " 7 ", 7],
  ["int", "", null],
  ["int", "-2147483648", -(2 ** 31)],
  ["string", " ", " "],
  ["boolean", "Yes", true],
  ["double", "-inf", -Infinity],
  ["timestamp", "1970-01-01 08:00:00+08", 0n],
  ["timestamp", "1970-01-01", 0n],
])("a %s reads the text %j", (type, text, value) => {
  expect(textReader(parseType(type))(text)).toEqual(value);
});

test.each([
  ["double", "1,5", /decimal comma/],
  ["decimal(9, 2)", "1.234,50", /decimal comma/],
  ["int", "1.000", /thousands separator/],
  ["int", "2147483648", /whole number from/],
  ["date", "03/04/2031", /a date such as/],
  ["bytes", "0x1", /hexadecimal/],
  ["array<int>", "[".repeat(100_000), /nested more than 64 deep/],
])("a %s refuses a text that it would have to guess at (%#)", (type, text, reason) => {
  expect(() => textReader(parseType(type))(text)).toThrow(reason);
});

test("a string column keeps the digits of nested JSON", () => {
  expect(jsonReader({ kind: "string" })(parseJson('{"a": [0.10, "x"]}'))).toBe('{"a":[0.10,"x"]}');
});
