import { z } from "zod";
import { formatDecimal, parseDecimal } from "../data/decimal.ts";
import { isRecord } from "../data/json.ts";
import { parseDate, parseTime, parseTimestamp } from "../data/temporal-text.ts";
import { type DataType, type Field, INTEGER_RANGES, type IntegerKind, type Value } from "../data/types.ts";
import { isValueError, ValueError } from "../plugin/errors.ts";
import { NUMBER_TEXT } from "./coerce.ts";
import { addProblem } from "./problem.ts";

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
const NON_FINITE = /^(NaN|[+-]?Infinity)$/;
const FLOAT: DataType = { kind: "float" };

/** The value that a job file's literal stands for: bytes in base64, times in ISO form. Throws `ValueError`. */
export function readLiteral(type: DataType, literal: unknown): Value {
  if (literal === null || literal === undefined) return null;
  switch (type.kind) {
    case "null":
      throw new ValueError("expected null");
    case "string":
      return typeof literal === "object" ? JSON.stringify(literal) : String(literal);
    case "boolean":
      if (!/^(true|false)$/i.test(textOf(literal))) throw new ValueError("expected true or false");
      return textOf(literal).toLowerCase() === "true";
    case "tinyint":
    case "smallint":
    case "int":
      return Number(readInteger(type.kind, textOf(literal)));
    case "bigint":
      return readInteger(type.kind, textOf(literal));
    case "float":
    case "double":
      return readFloat(type.kind, textOf(literal));
    case "decimal":
      return formatDecimal(parseDecimal(textOf(literal)));
    case "bytes":
    case "binary_vector":
      return readBase64(textOf(literal));
    case "date":
      return parseDate(textOf(literal));
    case "time":
      return parseTime(textOf(literal));
    case "timestamp":
      return parseTimestamp(textOf(literal));
    case "array":
      return readList(type.element, literal);
    case "float_vector":
    case "float16_vector":
    case "bfloat16_vector":
      return readList(FLOAT, literal);
    case "map":
      return readMap(type.key, type.value, literal);
    case "sparse_float_vector":
      return readMap({ kind: "int" }, FLOAT, literal);
    case "row":
      return fieldLiterals(type.fields, literal).map(([field, value]) => readLiteral(field.type, value));
  }
}

/** Pairs each field with its literal. A row is a list with one value for each field, or a block with named values. */
export function fieldLiterals<F extends Field>(fields: readonly F[], literal: unknown): [F, unknown][] {
  if (isRecord(literal)) {
    const stranger = Object.keys(literal).find((name) => !fields.some((field) => field.name === name));
    if (stranger !== undefined) throw new ValueError(`there is no field "${stranger}"`);
    return fields.map((field) => [field, Object.hasOwn(literal, field.name) ? literal[field.name] : null]);
  }
  if (!Array.isArray(literal) || literal.length !== fields.length) {
    throw new ValueError(`expected a list of ${fields.length} values, one for each field`);
  }
  return fields.map((field, index) => [field, literal[index]]);
}

/** An option that holds one value of a data type, such as a 64-bit integer with all its digits. */
export function literalOption<T extends Value>(type: DataType): z.ZodType<T, unknown> {
  const written = z.unknown().meta({ title: type.kind });
  return written.transform((literal, context) => {
    try {
      if (literal === null) throw new ValueError("expected a value, not null");
      return readLiteral(type, literal) as T;
    } catch (error) {
      if (!isValueError(error)) throw error;
      const message = `This is not a valid ${type.kind}: ${error.message}.`;
      addProblem(context, { path: [], message, suggestion: "Correct the value." });
      return z.NEVER;
    }
  });
}

function textOf(literal: unknown): string {
  if (typeof literal === "object") throw new ValueError("expected a single value, not a list or block");
  return String(literal);
}

function readInteger(kind: IntegerKind, text: string): bigint {
  const { min, max } = INTEGER_RANGES[kind];
  const digits = /^([+-]?\d{1,30})(\.0*)?$/.exec(text)?.[1];
  if (digits === undefined || BigInt(digits) < min || BigInt(digits) > max) {
    throw new ValueError(`expected a whole number from ${min} to ${max}`);
  }
  return BigInt(digits);
}

function readFloat(kind: "float" | "double", text: string): number {
  if (NON_FINITE.test(text)) return Number(text);
  if (!NUMBER_TEXT.test(text)) throw new ValueError("expected a number such as 1.5");
  const number = kind === "float" ? Math.fround(Number(text)) : Number(text);
  if (!Number.isFinite(number)) throw new ValueError(`the number is too large for a ${kind}`);
  return number;
}

function readBase64(text: string): Uint8Array {
  if (!BASE64.test(text) || text.length % 4 === 1) throw new ValueError("expected base64 text");
  return Buffer.from(text, "base64");
}

function readList(element: DataType, literal: unknown): Value[] {
  if (!Array.isArray(literal)) throw new ValueError("expected a list such as [a, b]");
  return literal.map((item) => readLiteral(element, item));
}

function readMap(key: DataType, value: DataType, literal: unknown): Map<Value, Value> {
  if (!isRecord(literal)) throw new ValueError("expected a block such as { key = value }");
  return new Map(Object.entries(literal).map(([name, item]) => [readLiteral(key, name), readLiteral(value, item)]));
}
