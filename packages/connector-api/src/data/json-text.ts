import { LosslessNumber, parse } from "lossless-json";
import { messageOf, ValueError } from "../plugin/errors.ts";
import { isRecord } from "./json.ts";

const MAX_JSON_DEPTH = 64;
const BRACKET_QUOTE_OR_ESCAPE = /[[\]{}"]|\\./g;

/** Like `JSON.parse`, but a number keeps every digit: `String` gives its text. Throws `ValueError`. */
export function parseJson(text: string): unknown {
  checkDepth(text);
  try {
    return parse(text);
  } catch (error) {
    throw new ValueError(`this is not valid JSON (${messageOf(error).slice(0, 200)})`);
  }
}

export function isJsonNumber(json: unknown): boolean {
  return typeof json === "number" || json instanceof LosslessNumber;
}

export function isJsonObject(json: unknown): json is Record<string, unknown> {
  return isRecord(json) && !isJsonNumber(json);
}

/** The text of a string, and the JSON of anything else that `parseJson` gave. */
export function jsonToText(json: unknown): string {
  return typeof json === "string" ? json : stringify(json);
}

function stringify(json: unknown): string {
  if (Array.isArray(json)) return `[${json.map(stringify)}]`;
  if (!isJsonObject(json)) return typeof json === "string" ? JSON.stringify(json) : String(json);
  return `{${Object.entries(json).map(([key, value]) => `${JSON.stringify(key)}:${stringify(value)}`)}}`;
}

function checkDepth(text: string): void {
  let depth = 0;
  let isInString = false;
  for (const [token] of text.matchAll(BRACKET_QUOTE_OR_ESCAPE)) {
    if (token === '"') isInString = !isInString;
    else if (!isInString) depth += token === "[" || token === "{" ? 1 : -1;
    if (depth > MAX_JSON_DEPTH) throw new ValueError(`the JSON is nested more than ${MAX_JSON_DEPTH} deep`);
  }
}
