import { tableIndexes, tableNameAt, tokenize } from "../../codecs/cql-text.ts";

// Parses just enough of the user's statement to find its tables and to judge a replay. The server parses the rest.

const WRITE_VERB = /^(insert|update|delete|begin)$/i;
/** The words that may come before "(" without calling a function. */
const BEFORE_PARENTHESIS = /^(values|in|where|and|\W)$/i;

export function isWrite(cql: string): boolean {
  return WRITE_VERB.test(tokenize(cql)[0]?.text ?? "");
}

/** The tables that the statement writes. A BATCH may have several. */
export function tablesOf(cql: string): { keyspace?: string; table: string }[] {
  const tokens = tokenize(cql);
  return tableIndexes(tokens).map((index) => tableNameAt(tokens, index));
}

/**
 * Whether the statement only sets or deletes given values, so that running it twice equals running it once.
 * The test is strict: adding to a set is idempotent too, but looks like adding to a list or a counter.
 */
export function looksIdempotent(cql: string, bindsList: boolean): boolean {
  const tokens = tokenize(cql);
  const words = tokens.map(({ text }) => text.toLowerCase());
  const tableNames = tableIndexes(tokens).map((index) => (words[index + 1] === "." ? index + 2 : index));
  const callsFunction = words.some(
    (word, index) => words[index + 1] === "(" && !BEFORE_PARENTHESIS.test(word) && !tableNames.includes(index),
  );
  const hasOwnTime = words.some((word, index) => word === "timestamp" && /^(using|and)$/.test(words[index - 1] ?? ""));
  // A list that is written twice with one write time is doubled.
  const mayDoubleList = hasOwnTime && (bindsList || words.includes("json"));
  return !callsFunction && !mayDoubleList && !words.some((word) => ["if", "+", "-", "["].includes(word));
}
