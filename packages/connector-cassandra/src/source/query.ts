import { OptionsError } from "@outfall/connector-api";
import { type CatalogTable, findTable, matchColumns, qualifiedName, readTable } from "../connection/catalog.ts";
import { quoteName } from "../connection/names.ts";
import type { Session } from "../connection/session.ts";
import type { CassandraSourceOptions } from "./config.ts";
import { parseWholeTableSelect } from "./select-text.ts";

export interface Query {
  readonly cql: string;
  /** Set when the statement reads all of this table, and a WHERE clause may be appended to it. */
  readonly wholeTable?: CatalogTable;
}

export async function resolveQuery(session: Session, options: CassandraSourceOptions): Promise<Query> {
  const { cql, table = "", columns } = options;
  if (!cql) {
    const wholeTable = await findTable(session, table);
    return selectFrom(wholeTable, columns ? findColumns(wholeTable, columns).map(quoteName).join(", ") : "*");
  }
  const select = parseWholeTableSelect(cql);
  const wholeTable = select && (await readTable(session, select.keyspace ?? session.keyspace, select.table));
  return wholeTable ? selectFrom(wholeTable, select.selection) : { cql };
}

function selectFrom(wholeTable: CatalogTable, selection: string): Query {
  return { cql: `SELECT ${selection} FROM ${qualifiedName(wholeTable)}`, wholeTable };
}

function findColumns(table: CatalogTable, written: readonly string[]): string[] {
  const { names, problems } = matchColumns(table, "columns", written);
  if (problems.length > 0) throw new OptionsError(...problems);
  return names.filter((name) => name !== undefined);
}
