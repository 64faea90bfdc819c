import { InvalidJobError, type Location } from "../model/problem.ts";
import { parseHocon } from "./hocon/parser.ts";
import type { Expression } from "./hocon/syntax.ts";

type List = Extract<Expression, { type: "list" }>;

/** Parses a variable's value such as `[a, "b c"]` as a list. Returns nothing for any other value. */
export function listFromVariable(text: string, at: Location): List | undefined {
  if (!/^\[.*\]$/s.test(text)) return undefined;
  try {
    const [field, ...more] = parseHocon(at.file, `list = ${text}`, () => []).fields;
    return field?.value.type === "list" && more.length === 0 ? (asData(field.value, at) as List) : undefined;
  } catch (error) {
    if (error instanceof InvalidJobError) return undefined;
    throw error;
  }
}

/** A variable's value is data: nothing in it is substituted. */
function asData(expression: Expression, at: Location): Expression {
  switch (expression.type) {
    case "list":
      return { ...expression, items: expression.items.map((item) => asData(item, at)), at };
    case "concatenation":
      return { ...expression, parts: expression.parts.map((part) => asData(part, at)), at };
    case "object": {
      const fields = expression.fields.map((field) => ({ ...field, value: asData(field.value, at), at }));
      return { ...expression, fields, at };
    }
    case "substitution":
      return { type: "string", text: `\${${expression.reference}}`, at };
    case "quoted":
      return { type: "string", text: expression.text, at };
    default:
      return { ...expression, at };
  }
}
