import { expect, test } from "vitest";
import { typeOption } from "../options/table-schema.ts";
import { nativeReader, nativeWriter } from "./value-native.ts";

const read = (type, native) => nativeReader(typeOption.parse(type))(native);

test.each([
  ["bigint", 2n ** 63n - 1n, 2n ** 63n - 1n],
  ["double", -0, -0],
  ["float", Number.NaN, Number.NaN],
  ["decimal(4, 2)", "0.10", "0.10"],
  ["bytes", Buffer.of(1), Buffer.of(1)],
  ["date", 1, "1970-01-02"],
  ["time", 1, "00:00:00.000000001"],
  ["timestamp", -1_000_000n, "1969-12-31T23:59:59.999"],
  ["map<date, array<int>>", new Map([[0, [1, null]]]), new Map([["1970-01-01", [1, null]]])],
  [{ a: "int", toString: "string" }, [1, null], { a: 1, toString: null }],
])("a %j goes to an application and back (%#)", (type, value, native) => {
  expect(nativeWriter(typeOption.parse(type))(value)).toEqual(native);
  expect(read(type, native)).toEqual(value);
});

test.each([
  ["bigint", 5, 5n],
  ["int", "5", 5],
  ["decimal(4, 2)", 1.5, "1.5"],
  ["timestamp", new Date(1), 1_000_000n],
  ["array<int>", new Set([1]), [1]],
  ["map<int, string>", { 1: "a" }, new Map([[1, "a"]])],
  [{ a: "int", toString: "string" }, {}, [null, null]],
])("a %j is also read from its usual stand-in (%#)", (type, native, value) => {
  expect(read(type, native)).toEqual(value);
});

test.each([
  ["bigint", 2 ** 53, "may have lost digits"],
  ["int", 1.5, "whole number"],
  ["tinyint", 128, "whole number"],
  ["string", 5, "but got number"],
  ["date", new Date(0), "but got Date"],
  ["timestamp", new Date(Number.NaN), "but got Date"],
  ["timestamp", 5, "but got number"],
  ["bytes", "aGk=", "but got string"],
  ["array<string>", "abc", "expected an array"],
  [{ a: "int" }, new Map([["a", 1]]), "but got Map"],
  [{ a: "int" }, Promise.resolve({}), "but got Promise"],
])("a %j is not guessed from another value (%#)", (type, native, reason) => {
  expect(() => read(type, native)).toThrow(reason);
});
