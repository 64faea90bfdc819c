import type { OptionPath, OptionProblem } from "@outfall/connector-api";
import { optionError } from "@outfall/connector-api";
import { suggestChoice } from "@outfall/connector-api/options";
import type { types } from "cassandra-driver";
import { SIMPLE_CQL_TYPES } from "../codecs/cql-type.ts";
import { matchName, qualifyName, quoteName } from "../codecs/names.ts";
import type { Session } from "./session.ts";

export interface CatalogColumn {
  readonly name: string;
  readonly role: "partition_key" | "clustering" | "static" | "regular";
  /** The type as in CREATE TABLE. Unlike the protocol's type, it shows what is frozen. */
  readonly typeText: string;
  /** Set for a clustering column in descending order. */
  readonly isDescending?: true;
  /** Only in a table's definition: the call that follows MASKED WITH. */
  readonly mask?: string;
}

export interface CatalogTable {
  readonly keyspace: string;
  readonly name: string;
  /** For CQL, such as `"shop"."orders"`. */
  readonly qualifiedName: string;
  /** For messages, such as `shop.orders`. */
  readonly displayName: string;
  /** Changes when the table is dropped and created again. */
  readonly id?: string;
  /** The partition key, then the clustering columns, then the rest. */
  readonly columns: readonly CatalogColumn[];
  readonly partitionKey: readonly CatalogColumn[];
  readonly hasCounters: boolean;
  /** In seconds. 0 means that values do not expire. */
  readonly defaultTtl: number;
}

const ROLE_ORDER = ["partition_key", "clustering", "static", "regular"];

export function isKey({ role }: CatalogColumn): boolean {
  return role === "partition_key" || role === "clustering";
}

/** Whether `columns`, which must have no duplicates, include the table's whole primary key. */
export function hasWholeKey(table: CatalogTable, columns: readonly CatalogColumn[]): boolean {
  return columns.filter(isKey).length === table.columns.filter(isKey).length;
}

export function isCounter({ typeText }: CatalogColumn): boolean {
  return typeText === "counter";
}

/** A collection or user type that is not frozen: each element or field is a cell with its own write time. */
export function isMultiCell({ typeText }: CatalogColumn): boolean {
  return !Object.hasOwn(SIMPLE_CQL_TYPES, typeText) && !/^(frozen<|tuple<|vector<|')/.test(typeText);
}

/** A non-frozen list. The server gives its elements new ids at each write, so writing it is not idempotent. */
export function isList({ typeText }: CatalogColumn): boolean {
  return typeText.startsWith("list<");
}

export function keyConditions(keys: readonly CatalogColumn[]): string {
  return keys.map(({ name }) => `${quoteName(name)} = ?`).join(" AND ");
}

export function tokenExpression({ partitionKey }: CatalogTable): string {
  return `token(${partitionKey.map((column) => quoteName(column.name)).join(", ")})`;
}

/** Matches each entry of a list option to a column. Returns a problem for each unknown column. */
export function matchColumns(
  table: CatalogTable,
  option: string,
  written: readonly string[],
): { names: (string | undefined)[]; problems: OptionProblem[] } {
  const choices = table.columns.map((column) => column.name);
  const names = written.map((entry) => matchName(entry, choices));
  const problems = written.flatMap((entry, index) => {
    if (names[index] !== undefined) return [];
    const message = `The table ${table.displayName} has no column "${entry}".`;
    return { path: [option, index], message, suggestion: suggestChoice(entry, choices) };
  });
  return { names, problems };
}

/** Reads the rows that a system table has about one table. */
export async function selectAbout(
  { client }: Session,
  { keyspace, name }: Pick<CatalogTable, "keyspace" | "name">,
  systemTable: string,
  nameColumn = "table_name",
): Promise<types.Row[]> {
  const query = `SELECT * FROM ${systemTable} WHERE keyspace_name = ? AND ${nameColumn} = ?`;
  return (await client.execute(query, [keyspace, name], { hints: ["text", "text"], fetchSize: 0 })).rows;
}

/** The table or materialized view with exactly this name. */
export async function readTable(session: Session, keyspace: string, name: string): Promise<CatalogTable | undefined> {
  const select = (from: string, nameColumn?: string): Promise<types.Row[]> =>
    selectAbout(session, { keyspace, name }, `system_schema.${from}`, nameColumn);
  const [rows, [table]] = await Promise.all([select("columns"), select("tables")]);
  if (rows.length === 0) return undefined;
  const stored = rows
    .toSorted((a, b) => ROLE_ORDER.indexOf(a.kind) - ROLE_ORDER.indexOf(b.kind) || a.position - b.position)
    .map(
      (row): CatalogColumn => ({
        name: row.column_name,
        role: row.kind,
        typeText: row.type,
        ...(row.clustering_order === "desc" && { isDescending: true }),
      }),
    );
  const id = (table ?? (await select("views", "view_name"))[0])?.id?.toString();
  const columns = visibleColumns(stored, table?.flags ?? ["compound"]);
  return {
    keyspace,
    name,
    qualifiedName: qualifyName(keyspace, name),
    displayName: `${keyspace}.${name}`,
    id,
    columns,
    partitionKey: columns.filter(({ role }) => role === "partition_key"),
    hasCounters: columns.some(isCounter),
    defaultTtl: table?.default_time_to_live ?? 0,
  };
}

/** The schema tables describe a COMPACT STORAGE table as it is stored, with columns that CQL hides. */
function visibleColumns(columns: readonly CatalogColumn[], flags: readonly string[]): CatalogColumn[] {
  if (flags.includes("dense")) return columns.filter(({ typeText }) => typeText !== "empty");
  if (flags.includes("compound")) return [...columns];
  // A compact table that is not dense has no clustering columns, and stores its regular columns as static columns.
  return columns
    .filter(({ role }) => role === "partition_key" || role === "static")
    .map((column) => (column.role === "static" ? { ...column, role: "regular" } : column));
}

/** Reads the rows that a table of `system_schema` has about the session's keyspace. */
export async function selectSchema({ client, keyspace }: Session, from: string): Promise<types.Row[]> {
  const query = `SELECT * FROM system_schema.${from} WHERE keyspace_name = ?`;
  return (await client.execute(query, [keyspace], { hints: ["text"], fetchSize: 0 })).rows;
}

export async function listNames(session: Session, kind: "tables" | "views" | "indexes"): Promise<string[]> {
  const nameColumn = { tables: "table_name", views: "view_name", indexes: "index_name" }[kind];
  return (await selectSchema(session, kind)).map((row) => row[nameColumn]);
}

/** Finds the table that an option names. Throws `OptionsError` if the table does not exist. */
export async function findTable(session: Session, given: string, path: OptionPath = ["table"]): Promise<CatalogTable> {
  const { keyspace } = session;
  const exact = await readTable(session, keyspace, given);
  if (exact) return exact;

  const names = await listNames(session, "tables");
  const name = matchName(given, names);
  const table = name === undefined ? undefined : await readTable(session, keyspace, name);
  if (table) return table;
  throw optionError(path, `The keyspace "${keyspace}" has no table "${given}".`, suggestChoice(given, names));
}
