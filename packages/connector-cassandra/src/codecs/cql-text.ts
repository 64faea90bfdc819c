import { quoteName, unquoteName } from "./names.ts";

const TOKEN = /(?:--|\/\/)[^\r\n]*|\/\*.*?(?:\*\/|$)|"[^"]*"(?:"[^"]*")*|'[^']*'|\$\$.*?\$\$|\w+|\S/gs;
const BEFORE_TABLE = /^(into|update|from)$/i;
const COMMENT = /^(--|\/\/|\/\*)/;

export interface Token {
  readonly text: string;
  readonly start: number;
}

/** The words, quoted strings and symbols of a statement, without its comments. */
export function tokenize(cql: string): Token[] {
  const tokens = [...cql.matchAll(TOKEN)].map((match) => ({ text: match[0], start: match.index }));
  return tokens.filter(({ text }) => !COMMENT.test(text));
}

/** Reads `table` or `keyspace.table` at this index. */
export function tableNameAt(tokens: readonly Token[], index: number): { keyspace?: string; table: string } {
  const [first = "", dot, second = ""] = tokens.slice(index, index + 3).map(({ text }) => text);
  return dot === "." ? { keyspace: unquoteName(first), table: unquoteName(second) } : { table: unquoteName(first) };
}

/** Adds the keyspace to each table that has none. */
export function withKeyspace(cql: string, keyspace: string): string {
  const tokens = tokenize(cql);
  const bare = tableIndexes(tokens).filter((index) => tokens[index + 1]?.text !== ".");
  const starts = bare.map((index) => tokens[index]?.start ?? cql.length);
  return starts.reduceRight(
    (text, start) => `${text.slice(0, start)} ${quoteName(keyspace)}.${text.slice(start)}`,
    cql,
  );
}

/** The index of the first token of each table's name. */
export function tableIndexes(tokens: readonly Token[]): number[] {
  // `:from` is a marker, not a keyword.
  return tokens.flatMap(({ text }, index) =>
    BEFORE_TABLE.test(text) && tokens[index - 1]?.text !== ":" ? index + 1 : [],
  );
}
