import { ByteWriter } from "@outfall/connector-api/bytes";
import { typeOption } from "@outfall/connector-api/options";
import { decodeVarint, encodeVarint } from "@outfall/connector-api/values";
import { types } from "cassandra-driver";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeDuration, encodeDuration } from "./duration.ts";
import { compileEncoder } from "./encode.ts";
import { decodeVint, encodeVint } from "./integers.ts";

const SEEDED = { seed: 1, numRuns: 500 };
const cql = (type) => (typeof type === "string" ? { kind: type } : type);
const compile = (source, target) => compileEncoder(typeOption.parse(source), cql(target));
const point = { kind: "udt", fields: [{ name: "x", type: cql("int") }] };

test.each([
  ["int", "int", 1.7, "does not fit"],
  ["int", "tinyint", 128, "does not fit"],
  ["bigint", "int", 2n ** 31n, "does not fit"],
  ["bigint", "bigint", 2n ** 63n, "64 bits"],
  ["double", "int", 42.5, "not a whole number"],
  ["double", "int", Number.NaN, "not a whole number"],
  ["double", "bigint", 2 ** 53, "may have lost digits"],
  ["double", "float", 1e39, "too large for a float"],
  ["decimal(5, 2)", "double", "1E+999", "too large for a double"],
  ["timestamp", "date", 1n, "not at midnight"],
  ["string", "varint", "1.000", "thousands separator"],
  ["decimal(5, 2)", "varint", "1.50", "whole number"],
  ["timestamp", "timestamp", 1000n, "finer than the milliseconds"],
  ["date", "date", 2 ** 31, "does not fit"],
  ["string", "ascii", "é", "not ASCII"],
  ["string", "text", "\ud83d", "surrogate"],
  ["string", "text", 5, "not text"],
  ["string", "uuid", "123", "expected a UUID"],
  ["string", "timeuuid", "123e4567-e89b-42d3-a456-426614174000", "version 1"],
  ["string", "inet", "1.2.3", "address"],
  ["string", "duration", "soon", "expected a duration"],
  ["string", "duration", "P1M-1D", "both positive and negative"],
  ["string", "duration", "2147483648d", "too long"],
  ["array<int>", { kind: "list", element: cql("int") }, [1, null], "cannot hold null"],
  ["float_vector", { kind: "vector", element: cql("float"), dimension: 3 }, [1, 2], "2 elements"],
])("%s to %j refuses %s", (source, target, value, reason) => {
  expect(() => compile(source, target)(new ByteWriter(), value)).toThrow(reason);
});

test.each([
  ["double", "boolean"],
  ["string", "int"],
  ["int", "text"],
  ["array<string>", { kind: "set", element: cql("int") }],
  ["map<int, int>", { kind: "list", element: cql("int") }],
  ["{x = int, y = int}", point],
  ["{x = int, X = int}", point],
  ["{x = int, y = int}", { ...point, kind: "tuple" }],
])("%s cannot be paired with %j", (source, target) => {
  expect(compile(source, target)).toBeUndefined();
});

test("a varint has the bytes that the driver gives it", () => {
  const property = fc.property(fc.bigInt(), (value) => {
    const bytes = encodeVarint(value);
    expect(types.Integer.fromBuffer(bytes).toString()).toBe(String(value));
    expect(bytes.length === 1 || BigInt.asIntN(8 * (bytes.length - 1), value) !== value).toBe(true);
    expect(decodeVarint(bytes, 0, bytes.length)).toBe(value);
  });
  fc.assert(property, SEEDED);
});

test("a vint reads back at every length", () => {
  for (let bits = 0n; bits <= 64n; bits++) {
    for (const value of [2n ** bits - 1n, BigInt.asUintN(64, 2n ** bits)]) {
      const bytes = encodeVint(value);
      expect(decodeVint(bytes, 0)).toEqual({ value, end: bytes.length });
    }
  }
});

test("a duration has the bytes that the driver gives it", () => {
  const parts = [fc.nat(), fc.nat(), fc.bigInt(0n, 2n ** 63n - 1n), fc.constantFrom(1, -1)];
  const property = fc.property(...parts, (months, days, nanos, sign) => {
    const expected = new types.Duration(
      sign * months,
      sign * days,
      types.Long.fromString(String(BigInt(sign) * nanos)),
    ).toBuffer();
    expect(encodeDuration(decodeDuration(expected, 0))).toEqual(expected);
  });
  fc.assert(property, SEEDED);
});
