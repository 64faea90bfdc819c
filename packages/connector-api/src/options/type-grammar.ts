import { type DataType, type Field, SIMPLE_TYPES } from "../data/types.ts";
import { optionError } from "../errors/errors.ts";
import { suggestChoice } from "../text/suggest.ts";

const MAX_TYPE_DEPTH = 32;
const MAX_DECIMAL_PRECISION = 1000;
const TOKEN = /"(?:[^"\\]|\\.)*"|[^\s<>(){},=:"]+|\S/g;
const EXAMPLES = 'Types look like int, "decimal(10, 2)", "array<int>", "map<string, int>" or { name = type }.';

/** Reads a type such as `map<string, {a = int}>`, in any letter case. Throws `OptionsError`. */
export function parseType(text: string): DataType {
  const tokens = tokenize(text);
  const type = readType(tokens, 0);
  if (tokens.length > 0) fail(`Unexpected "${tokens.at(-1)}" after the type.`);
  return type;
}

/** In reverse order, so that `pop` takes the next one. */
function tokenize(text: string): string[] {
  return (text.match(TOKEN) ?? []).reverse();
}

function fail(message: string, suggestion = EXAMPLES): never {
  throw optionError([], message, suggestion);
}

function take(tokens: string[], expected: string): void {
  if (tokens.pop() !== expected) fail(`The type lacks a "${expected}".`);
}

function skip(tokens: string[], ...optional: string[]): void {
  if (optional.includes(tokens.at(-1) ?? "")) tokens.pop();
}

function unquote(token: string): string {
  return token.startsWith('"') ? token.slice(1, -1).replace(/\\(.)/g, "$1") : token;
}

function readType(tokens: string[], depth: number): DataType {
  if (depth > MAX_TYPE_DEPTH) fail(`The type nests deeper than ${MAX_TYPE_DEPTH} levels.`, "Flatten it.");
  const token = tokens.pop() ?? fail("A type is missing.");
  if (token.length > 1 && token.startsWith('"')) {
    tokens.push(...tokenize(unquote(token)));
    return readType(tokens, depth + 1);
  }
  const word = token.toLowerCase();
  switch (word) {
    case "{":
      return { kind: "row", fields: readFields(tokens, depth) };
    case "decimal":
      return readDecimal(tokens);
    case "array": {
      take(tokens, "<");
      const element = readType(tokens, depth + 1);
      take(tokens, ">");
      return { kind: "array", element };
    }
    case "map": {
      take(tokens, "<");
      const key = readType(tokens, depth + 1);
      take(tokens, ",");
      const value = readType(tokens, depth + 1);
      take(tokens, ">");
      return { kind: "map", key, value };
    }
    default: {
      const kind = SIMPLE_TYPES.find((simple) => simple === word);
      if (kind) return { kind };
      return fail(`Unknown type "${token}".`, suggestChoice(token, [...SIMPLE_TYPES, "decimal", "array", "map"]));
    }
  }
}

function readFields(tokens: string[], depth: number): Field[] {
  const fields = new Map<string, Field>();
  while (tokens.at(-1) !== "}") {
    const name = unquote(tokens.pop() ?? fail('The type lacks a "}".'));
    if (fields.has(name)) fail(`The field "${name}" appears twice.`, "Rename one of them.");
    skip(tokens, "=", ":");
    fields.set(name, { name, type: readType(tokens, depth + 1) });
    skip(tokens, ",");
  }
  tokens.pop();
  return [...fields.values()];
}

function readDecimal(tokens: string[]): DataType {
  take(tokens, "(");
  const precision = Number(tokens.pop());
  take(tokens, ",");
  const scale = Number(tokens.pop());
  take(tokens, ")");
  const within = (number: number, min: number, max: number): boolean =>
    Number.isInteger(number) && number >= min && number <= max;
  if (!within(precision, 1, MAX_DECIMAL_PRECISION) || !within(scale, 0, precision)) {
    fail(`A decimal needs a precision from 1 to ${MAX_DECIMAL_PRECISION} and a scale from 0 to that precision.`);
  }
  return { kind: "decimal", precision, scale };
}
