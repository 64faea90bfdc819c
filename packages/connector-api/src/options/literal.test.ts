import { expect, test } from "vitest";
import { readLiteral } from "./literal.ts";
import { parseType } from "./type-grammar.ts";

test.each([
  ["bigint", "9223372036854775807", 2n ** 63n - 1n],
  ["int", "5.0", 5],
  ["float", 1.1, Math.fround(1.1)],
  ["double", "-Infinity", -Infinity],
  ["decimal(30, 8)", "0.10", "0.10"],
  ["string", 7, "7"],
  ["boolean", "TRUE", true],
  ["bytes", "aGk=", Buffer.from("hi")],
  ["map<date, array<int>>", { "1970-01-02": [1, null] }, new Map([[1, [1, null]]])],
  ["{a = int, b = string}", { b: "x" }, [null, "x"]],
  ["sparse_float_vector", { 3: 0.5 }, new Map([[3, 0.5]])],
])("%s reads %j", (type, literal, value) => {
  expect(readLiteral(parseType(type), literal)).toEqual(value);
});

test.each([
  ["int", 1.7],
  ["tinyint", 128],
  ["bigint", "9223372036854775808"],
  ["float", "1e39"],
  ["double", "1,5"],
  ["double", ""],
  ["boolean", 1],
  ["bytes", "not base64!"],
  ["null", 0],
  ["array<int>", 1],
  ["{a = int}", [1, 2]],
  ["{a = int}", { b: 1 }],
])("%s refuses %j", (type, literal) => {
  expect(() => readLiteral(parseType(type), literal)).toThrow(expect.objectContaining({ name: "ValueError" }));
});
