import { unquoteName } from "../connection/names.ts";

// Just enough of CQL to recognise the statements that can be split. All others are left to the server.

const TOKEN = /(?:--|\/\/)[^\r\n]*|\/\*.*?(?:\*\/|$)|"[^"]*"(?:"[^"]*")*|'[^']*'|\w+|\S/gs;
const COMMENT = /^(--|\/\/|\/\*)/;
const IDENTIFIER = /^([a-z]\w*|".+")$/is;

export interface WholeTableSelect {
  readonly keyspace?: string;
  readonly table: string;
  /** The text between SELECT and FROM. */
  readonly selection: string;
}

function tokenize(cql: string): string[] {
  return (cql.match(TOKEN) ?? []).filter((token) => !COMMENT.test(token));
}

export function isSelect(cql: string): boolean {
  return tokenize(cql)[0]?.toLowerCase() === "select";
}

/** Recognises `SELECT * FROM table` and `SELECT a, b AS c FROM keyspace.table`, with nothing after them. */
export function parseWholeTableSelect(cql: string): WholeTableSelect | undefined {
  const tokens = tokenize(cql);
  const shape = tokens.map((token) => {
    if (/^(select|from|as)$/i.test(token)) return token.toUpperCase();
    return IDENTIFIER.test(token) ? "name" : token;
  });
  if (!/^SELECT (\*|name( AS name)?( , name( AS name)?)*) FROM name( \. name)?( ;)?$/.test(shape.join(" "))) {
    return undefined;
  }

  const from = shape.indexOf("FROM");
  const names = tokens.slice(from + 1).filter((token) => IDENTIFIER.test(token));
  const [table = "", keyspace] = names.map(unquoteName).reverse();
  return { keyspace, table, selection: tokens.slice(1, from).join(" ") };
}
