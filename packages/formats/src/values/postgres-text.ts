import { type DataType, ValueError } from "@outfall/connector-api";
import { plainType, textReader } from "@outfall/connector-api/values";
import { rowFromParts, type TextReader } from "./hive-text.ts";

/** An array whose indexes do not start at 1 begins with its bounds. */
const BOUNDS = /^(\[-?\d+:-?\d+\])+=/;

/** Reads a value as PostgreSQL prints it: an array as `{1,2}`, and a composite as `(1,a)`. JSON is read too. */
export function postgresReader(written: DataType, scalarReader: (type: DataType) => TextReader): TextReader {
  const type = plainType(written);
  if (type.kind !== "array" && type.kind !== "row") return scalarReader(type);
  const readJson = textReader(type);
  if (type.kind === "row") {
    const readers = type.fields.map((field) => postgresReader(field.type, scalarReader));
    const read = rowFromParts(readers, (text) => splitItems(text, ")", /^$/));
    return (text) => (text.startsWith("(") ? read(text) : readJson(text));
  }
  const readElement = postgresReader(type.element, scalarReader);
  return (whole) => {
    const text = whole.replace(BOUNDS, "");
    if (!text.startsWith("{")) return readJson(text);
    return text === "{}"
      ? []
      : splitItems(text, "}", /^NULL$/i).map((item) => (item === null ? null : readElement(item)));
  };
}

/** Cuts the text between the outer brackets at its commas, and unquotes each item. An inner array stays as it is. */
function splitItems(text: string, closing: string, nullItem: RegExp): (string | null)[] {
  const items: (string | null)[] = [];
  let [start, depth, isQuoted] = [1, 0, false];
  for (let at = 1; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === '"') isQuoted = !isQuoted;
    else if (isQuoted) continue;
    else if (depth === 0 && (character === "," || character === closing)) {
      const item = text.slice(start, at);
      items.push(
        item.startsWith('"') ? item.slice(1, -1).replace(/\\(.)|"(")/gs, "$1$2") : nullItem.test(item) ? null : item,
      );
      start = at + 1;
      if (character === closing && start === text.length) return items;
    } else if (closing === "}") depth += Number(character === "{") - Number(character === "}");
  }
  throw new ValueError(`expected "${closing}" at the end`);
}
