import { type OptionPath, OptionsError, optionError } from "@outfall/connector-api";
import { namedTimeSelectors } from "../cells/time-columns.ts";
import { columnsWithTimes, hasWriteTime, timeSelectors } from "../cells/write-times.ts";
import {
  type CatalogColumn,
  type CatalogTable,
  findTable,
  listNames,
  matchColumns,
  readTable,
} from "../cluster/catalog.ts";
import { requireUnmasked } from "../cluster/masks.ts";
import type { Session } from "../cluster/session.ts";
import { withKeyspace } from "../codecs/cql-text.ts";
import { quoteName } from "../codecs/names.ts";
import { type CassandraSourceOptions, timesOption } from "./config.ts";
import { isExcluded } from "./exclusions.ts";
import { type Filter, resolveFilter } from "./filter.ts";
import { outlineSelect, type PlainSelect, parsePlainSelect, type Selector } from "./select-text.ts";

export interface Query {
  readonly cql: string;
  /** The table that the query reads. Absent for a virtual table, or a table that does not exist. */
  readonly catalog?: CatalogTable;
  /** Set if the statement reads this whole table, so that a WHERE clause can be appended. */
  readonly wholeTable?: CatalogTable;
  /** The option `where`. It is not part of `cql`. */
  readonly filter?: Filter;
  readonly times?: {
    /** True if the times are ordinary columns of the rows, as with `time_columns`. */
    readonly areColumns: boolean;
    /** True if the result has only a TTL for each column, and no write time. */
    readonly areTtls: boolean;
    /** Each result row ends with a write time and a TTL for each of these columns. */
    readonly columns: readonly SelectedColumn[];
    /** Columns whose write times this server cannot report. */
    readonly unreadable: readonly SelectedColumn[];
  };
}

export interface SelectedColumn extends CatalogColumn {
  readonly nameInResult: string;
}

/** One query for each table that the options name, or the single query of `cql`. Throws `OptionsError`. */
export async function resolveQueries(session: Session, options: CassandraSourceOptions): Promise<Query[]> {
  const { table, tables } = options;
  if (!tables) return [await resolveQuery(session, options, table || undefined)];
  const listed = tables.includes("*") ? await listNames(session, "tables") : tables;
  const names = [...listed.entries()].filter(([, name]) => !isExcluded(name, options.exclude_tables));
  if (names.length === 0) {
    const message = `The keyspace "${session.keyspace}" has no table${listed.length > 0 ? " that is not excluded" : ""}.`;
    throw optionError("tables", message, 'Check "keyspace".');
  }
  // A table that is listed twice is read once.
  const byTable = new Map<string | undefined, Query>();
  for (const [index, name] of names) {
    const query = await resolveQuery(session, options, name, ["tables", index]);
    byTable.set(query.catalog?.name, query);
  }
  return [...byTable.values()];
}

/** The query for the table `name`, or else for `cql`. Throws `OptionsError`, for example if a column is masked. */
export async function resolveQuery(
  session: Session,
  options: CassandraSourceOptions,
  name: string | undefined,
  path?: OptionPath,
): Promise<Query> {
  const { columns, where } = options;
  let query: Query;
  if (name === undefined) {
    query = await queryForCql(session, options);
  } else {
    const table = await findTable(session, name, path);
    const selectors = options.partition_key_only
      ? table.partitionKey.map((key) => ({ column: key.name }))
      : columns && findColumns(table, columns);
    query = await selectFrom(session, table, { selectors, rest: "" }, options);
    if (where) query = { ...query, filter: await resolveFilter(session, table, where) };
  }
  const option = options.tables ? "tables" : name === undefined ? "cql" : "table";
  if (query.catalog) await requireUnmasked(session, query.catalog, outlineSelect(query.cql).selects, [option]);
  return query;
}

async function queryForCql(session: Session, options: CassandraSourceOptions): Promise<Query> {
  const { cql = "" } = options;
  const wantsTimes = timesOption(options);
  const { keyspace = session.keyspace, table } = outlineSelect(cql);
  const catalog = await readTable(session, keyspace, table);
  const select = parsePlainSelect(cql);
  if (catalog && select) return selectFrom(session, catalog, select, options);
  // If the table does not exist, the server reports that.
  if (select || !wantsTimes) return { cql: withKeyspace(cql, session.keyspace), catalog };
  throw optionError(
    wantsTimes,
    'Write times cannot be added to this "cql".',
    "Select * or plain columns, with no function, DISTINCT or JSON.",
  );
}

async function selectFrom(
  session: Session,
  table: CatalogTable,
  { selectors, rest }: PlainSelect,
  options: CassandraSourceOptions,
): Promise<Query> {
  const areTtls = timesOption(options) === undefined;
  const hasTimes = (!areTtls || options.readsExpiry) && !table.hasCounters;
  const areColumns = options.time_columns;
  const listed = selectors ?? (hasTimes ? table.columns.map(({ name }): Selector => ({ column: name })) : undefined);
  const times = hasTimes && listed ? { ...(await timesOf(session, table, listed)), areColumns, areTtls } : undefined;
  const selection = [
    ...(listed?.map(({ column, alias }) => quoteName(column) + (alias ? ` AS ${quoteName(alias)}` : "")) ?? ["*"]),
    ...(times?.columns ?? []).map((column) =>
      areColumns ? namedTimeSelectors(column, column.nameInResult) : timeSelectors(column, areTtls),
    ),
  ];
  const cql = `SELECT ${selection.join(", ")} FROM ${table.qualifiedName}`;
  return { catalog: table, times, ...(rest ? { cql: `${cql} ${rest}` } : { cql, wholeTable: table }) };
}

async function timesOf(
  session: Session,
  table: CatalogTable,
  selectors: readonly Selector[],
): Promise<Record<"columns" | "unreadable", SelectedColumn[]>> {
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
