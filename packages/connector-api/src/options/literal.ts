import { z } from "zod";
import { isRecord } from "../data/json.ts";
import type { DataType, Field, Value } from "../data/types.ts";
import { jsonReader } from "../data/value-json.ts";
import { isValueError, ValueError } from "../plugin/errors.ts";
import { addProblem } from "./problem.ts";

/** The value that a job file's literal stands for: bytes in base64, times in ISO form. Throws `ValueError`. */
export function readLiteral(type: DataType, literal: unknown): Value {
  return jsonReader(type)(literal);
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
