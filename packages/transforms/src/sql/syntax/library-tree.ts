// The parser's own tree. A node is a tag such as "Null", or an object with one tag as its key. The library's types do
// not match what it returns, so its version is pinned, and only this folder reads the tree.
import { type Position, QueryError } from "./tree.ts";

// biome-ignore lint/suspicious/noExplicitAny: see the comment above
export type Raw = any;

export const START: Position = { line: 1, column: 1 };

export function tagged(raw: Raw): [tag: string, content: Raw] {
  return typeof raw === "string" ? [raw, undefined] : (Object.entries(raw)[0] as [string, Raw]);
}

/** The position of the first name or value in the node. */
export function positionOf(raw: Raw): Position | undefined {
  if (typeof raw !== "object" || raw === null) return undefined;
  if (raw.span?.start.line > 0) return raw.span.start;
  for (const part of Object.values(raw)) {
    const position = positionOf(part);
    if (position) return position;
  }
  return undefined;
}

/** The first key that has content and is not in `known`. Ignoring such a part would silently change the result. */
export function unknownPart(raw: Raw, known: readonly string[]): string | undefined {
  const hasContent = (part: Raw): boolean => (Array.isArray(part) ? part.length > 0 : Boolean(part) && part !== "None");
  return Object.keys(raw).find((key) => !known.includes(key) && hasContent(raw[key]));
}

export function unsupported(what: string, raw: Raw, suggestion = "Write it in another way."): QueryError {
  return new QueryError(positionOf(raw) ?? START, `${what} is not supported.`, suggestion);
}

export function needsSeveralRows(what: string, raw: Raw): QueryError {
  const suggestion = "The Sql transform sees one row at a time. Do this in the source's own query, or in the target.";
  return unsupported(what, raw, suggestion);
}

/** Turns a tag or key such as "IsUnknown" or "order_by" into "IS UNKNOWN" or "ORDER BY". */
export function toKeywords(tag: string): string {
  return tag.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ").toUpperCase();
}
