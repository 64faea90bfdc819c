import { unquoteName } from "./names.ts";

const TOKEN = /(?:--|\/\/)[^\r\n]*|\/\*.*?(?:\*\/|$)|"[^"]*"(?:"[^"]*")*|'[^']*'|\$\$.*?\$\$|\w+|\S/gs;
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
