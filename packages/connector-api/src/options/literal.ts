import { z } from "zod";
import { isRecord } from "../data/json.ts";
import type { DataType, Field, Value } from "../data/types.ts";
import { isValueError, ValueError } from "../errors/errors.ts";
import { addProblem } from "../errors/option-problem.ts";
import { type JsonReader, jsonReader } from "../values/value-json.ts";

const FLAT_BLOCK = /^\s*\{([^"{}[\]]+)\}\s*$/;

/** The value that a job file's literal stands for: bytes in base64, times in ISO form. Throws `ValueError`. */
export function readLiteral(type: DataType, literal: unknown): Value {
  return jsonReader(type, { readerFor: quotedMapReader })(literal);
}

/** SeaTunnel's manual also writes a map as text that is not JSON: `"{ 12:01:26 = v0 }"`. */
function quotedMapReader(type: DataType): JsonReader | undefined {
  if (type.kind !== "map") return undefined;
  const read = jsonReader(type);
  return (literal) => {
    const entries = typeof literal === "string" ? FLAT_BLOCK.exec(literal)?.[1]?.split(",") : undefined;
    const pairs = entries?.map((entry) => entry.split(/=(.*)/s, 2).map((part) => part.trim()));
    return read(pairs?.every((pair) => pair.length === 2) ? Object.fromEntries(pairs) : literal);
  };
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
