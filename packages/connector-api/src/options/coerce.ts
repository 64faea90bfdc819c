import { NUMBER_TEXT } from "../values/scalar-text.ts";
import type { OptionSchema } from "./define.ts";

const BOOLEAN_WORDS = new Map([
  ["true", true],
  ["yes", true],
  ["on", true],
  ["false", false],
  ["no", false],
  ["off", false],
]);

/** Converts a value to the declared type as SeaTunnel would. What cannot be converted is left for zod to refuse. */
export function coerce(value: unknown, schema: OptionSchema): unknown {
  if (typeof value !== "string" && typeof value !== "number" && typeof value !== "boolean") return value;
  const text = String(value);
  if (schema.enum) {
    return schema.enum.find((choice) => String(choice).toLowerCase() === text.toLowerCase()) ?? value;
  }
  switch (schema.type) {
    case "string":
      return text;
    case "integer":
    case "number":
      return NUMBER_TEXT.test(text.trim()) ? Number(text) : value;
    case "boolean":
      return BOOLEAN_WORDS.get(text.trim().toLowerCase()) ?? value;
    case "array":
      return splitList(text);
    default:
      return value;
  }
}

/** Reads `a, b`, and `[a, "b"]` as a quoted variable gives it. */
function splitList(text: string): string[] {
  const items = text.trim().replace(/^\[(.*)\]$/s, "$1");
  return items.trim() === "" ? [] : items.split(",").map((item) => item.trim().replace(/^"(.*)"$/s, "$1"));
}
