import { readLiteral, typeOption } from "@outfall/connector-api/options";
import { expect, test } from "vitest";
import { formatRow } from "./format.ts";

// The forms are SeaTunnel 2.3.8's, except for dense vectors, which it prints as Java objects.
test.each([
  ["string", "a, b", "a, b"],
  ["int", null, ""],
  ["bigint", "9223372036854775807", "9223372036854775807"],
  ["float", 1.1, "1.1"],
  ["float", 1e10, "1.0E10"],
  ["float", 0.001, "0.001"],
  ["float", 0.0001, "1.0E-4"],
  ["float", 3.4028235e38, "3.4028235E38"],
  ["float", 1.4e-45, "1.4E-45"],
  ["double", 100, "100.0"],
  ["double", 9_999_999, "9999999.0"],
  ["double", 12_345_678.9, "1.23456789E7"],
  ["double", 5e-324, "4.9E-324"],
  ["double", "-0.0", "-0.0"],
  ["decimal(30, 8)", "0.00000001", "1E-8"],
  ["bytes", "aP8=", "[104, -1]"],
  ["date", "0001-01-01", "0001-01-01"],
  ["time", "01:02:00", "01:02"],
  ["timestamp", "2024-02-29T01:02:03.12", "2024-02-29T01:02:03.120"],
  ["array<string>", ["a", null, ""], "[a, null, ]"],
  ["{x = int, m = map<string, double>}", [null, { k: 1 }], '[null, {"k":1.0}]'],
  ["map<string, string>", { z: null, k: 'a"b\nc' }, '{"z":null,"k":"a\\"b\\nc"}'],
  ["map<date, bytes>", { "2024-01-01": "aGk=" }, '{"2024-01-01":"aGk="}'],
  ["map<string, timestamp>", { k: "2024-02-29T01:02:00" }, '{"k":[2024,2,29,1,2]}'],
  ["map<int, array<int>>", { 1: [1, 2] }, '{"1":[1,2]}'],
  ["map<string, {x = int, y = string}>", { k: [1, "q"] }, '{"k":{"tableId":"","rowKind":"INSERT","fields":[1,"q"]}}'],
  ["sparse_float_vector", { 1: 2, 3: 0.5 }, "{1=2.0, 3=0.5}"],
  ["float_vector", [1, 0.1], "[1.0, 0.1]"],
])("%s %j prints as %s", (written, literal, text) => {
  const type = typeOption.parse(written);
  expect(formatRow([{ name: "c", type }], [readLiteral(type, literal)])).toBe(text);
});
