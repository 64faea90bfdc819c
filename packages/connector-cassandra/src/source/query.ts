import { OptionsError } from "@outfall/connector-api";
import { columnsWithTimes, hasWriteTime, timeSelectors } from "../cells/write-times.ts";
import {
  type CatalogColumn,
  type CatalogTable,
  findTable,
  isCounter,
  listTables,
  matchColumns,
  qualifiedName,
  readTable,
} from "../cluster/catalog.ts";
import { requireUnmasked } from "../cluster/masks.ts";
import type { Session } from "../cluster/session.ts";
import { quoteName } from "../codecs/names.ts";
import type { CassandraSourceOptions } from "./config.ts";
import { outlineSelect, parsePlainSelect, type Selector, withKeyspace } from "./select-text.ts";

export interface Query {
  readonly cql: string;
  /** Set if the statement reads this whole table, so that a WHERE clause can be appended. */
  readonly wholeTable?: CatalogTable;
  readonly times?: {
    /** Each result row ends with a write time and a TTL for each of these columns. */
    readonly columns: readonly SelectedColumn[];
    /** Columns whose write times this server cannot report. */
    readonly unreadable: readonly SelectedColumn[];
  };
}

export interface SelectedColumn extends CatalogColumn {
  readonly nameInResult: string;
}

/** The tables that the options name. For `cql`, returns a single undefined. */
export async function chooseTables(
  session: Session,
  { table, tables }: CassandraSourceOptions,
): Promise<(CatalogTable | undefined)[]> {
  if (!tables) return [table ? await findTable(session, table) : undefined];
  const names = tables.includes("*") ? await listTables(session) : tables;
  if (names.length === 0) {
    const message = `The keyspace "${session.keyspace}" has no table.`;
    throw new OptionsError({ path: ["tables"], message, suggestion: 'Check "keyspace".' });
  }
  const byName = new Map<string, CatalogTable>();
  for (const [index, written] of names.entries()) {
    const found = await findTable(session, written, ["tables", index]);
    byName.set(found.name, found);
  }
  return [...byName.values()];
}

export interface ResolvedQuery extends Query {
  /** The table that the query reads. Absent for a virtual table, or a table that does not exist. */
  readonly catalog?: CatalogTable;
  selects(column: string): boolean;
}

/** Builds the query for `chosen`, or else for `cql`. Throws `OptionsError`, also if the role would read masked values. */
export async function resolveQuery(
  session: Session,
  options: CassandraSourceOptions,
  chosen: CatalogTable | undefined,
): Promise<ResolvedQuery> {
  const { keyspace = session.keyspace, table } = outlineSelect(options.cql ?? "");
  const catalog = chosen ?? (await readTable(session, keyspace, table));
  const query = await buildQuery(session, options, catalog);
  const { selects } = outlineSelect(query.cql);
  const option = options.tables ? "tables" : chosen ? "table" : "cql";
  if (catalog) await requireUnmasked(session, catalog, selects, [option]);
  return { ...query, catalog, selects };
}

async function buildQuery(session: Session, options: CassandraSourceOptions, table?: CatalogTable): Promise<Query> {
  const { cql = "", columns, preserve_timestamps: wantsTimes } = options;
  const select =
    table && !cql ? { selectors: columns && findColumns(table, columns), rest: "" } : parsePlainSelect(cql);
  if (table && select) return selectFrom(session, table, select, wantsTimes);
  // If the table does not exist, the server reports that.
  if (select || !wantsTimes) return { cql: withKeyspace(cql, session.keyspace) };
  throw new OptionsError({
    path: ["preserve_timestamps"],
    message: 'Write times cannot be added to this "cql".',
    suggestion: "Select * or plain columns, with no function, DISTINCT or JSON.",
  });
}

async function selectFrom(
  session: Session,
  table: CatalogTable,
  { selectors, rest }: { selectors?: readonly Selector[]; rest: string },
  wantsTimes: boolean,
): Promise<Query> {
  const hasTimes = wantsTimes && !table.columns.some(isCounter);
  const listed = selectors ?? (hasTimes ? table.columns.map(({ name }): Selector => ({ column: name })) : undefined);
  const times = hasTimes && listed ? await timesOf(session, table, listed) : undefined;
  const selection = [
    ...(listed?.map(({ column, alias }) => quoteName(column) + (alias ? ` AS ${quoteName(alias)}` : "")) ?? ["*"]),
    ...(times?.columns.map(timeSelectors) ?? []),
  ];
  const cql = `SELECT ${selection.join(", ")} FROM ${qualifiedName(table)}`;
  return rest ? { cql: `${cql} ${rest}`, times } : { cql, wholeTable: table, times };
}

async function timesOf(session: Session, table: CatalogTable, selectors: readonly Selector[]): Promise<Query["times"]> {
  const selected = selectors.flatMap(({ column, alias = column }) =>
    table.columns.filter(({ name }) => name === column).map((found) => ({ ...found, nameInResult: alias })),
  );
  const columns = await columnsWithTimes(session, table, selected);
  return { columns, unreadable: selected.filter((column) => hasWriteTime(column) && !columns.includes(column)) };
}

function findColumns(table: CatalogTable, written: readonly string[]): Selector[] {
  const { names, problems } = matchColumns(table, "columns", written);
  if (problems.length > 0) throw new OptionsError(...problems);
  return names.flatMap((column) => (column === undefined ? [] : { column }));
}
