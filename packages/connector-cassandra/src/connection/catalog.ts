import { type OptionPath, type OptionProblem, OptionsError, suggestChoice } from "@outfall/connector-api";
import { SIMPLE_CQL_TYPES } from "../types/cql-type.ts";
import { matchName, quoteName } from "./names.ts";
import type { Session } from "./session.ts";

export interface CatalogColumn {
  readonly name: string;
  readonly role: "partition_key" | "clustering" | "static" | "regular";
  /** As in CREATE TABLE. Unlike the protocol's type, it tells what is frozen. */
  readonly typeText: string;
}

export interface CatalogTable {
  readonly keyspace: string;
  readonly name: string;
  /** The partition key, then the clustering columns, then the rest. */
  readonly columns: readonly CatalogColumn[];
}

const ROLE_ORDER = ["partition_key", "clustering", "static", "regular"];

export function isKey({ role }: CatalogColumn): boolean {
  return role === "partition_key" || role === "clustering";
}

/** Whether these columns of the table, each named once, hold its primary key. */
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

/** One that is not frozen. The server names its elements anew at each write, so no write of it can be repeated. */
export function isList({ typeText }: CatalogColumn): boolean {
  return typeText.startsWith("list<");
}

export function tokenExpression({ columns }: CatalogTable): string {
  const partitionKey = columns.filter((column) => column.role === "partition_key");
  return `token(${partitionKey.map((column) => quoteName(column.name)).join(", ")})`;
}

export function qualifiedName({ keyspace, name }: CatalogTable): string {
  return `${quoteName(keyspace)}.${quoteName(name)}`;
}

/** For messages. CQL takes `qualifiedName`. */
export function displayName({ keyspace, name }: CatalogTable): string {
  return `${keyspace}.${name}`;
}

/** The column that each entry of a list option means, and a problem for each entry that means none. */
export function matchColumns(
  table: CatalogTable,
  option: string,
  written: readonly string[],
): { names: (string | undefined)[]; problems: OptionProblem[] } {
  const choices = table.columns.map((column) => column.name);
  const names = written.map((entry) => matchName(entry, choices));
  const problems = written.flatMap((entry, index) => {
    if (names[index] !== undefined) return [];
    const message = `The table ${displayName(table)} has no column "${entry}".`;
    return { path: [option, index], message, suggestion: suggestChoice(entry, choices) };
  });
  return { names, problems };
}

/** The table or materialized view with exactly this name. */
export async function readTable(
  { client }: Session,
  keyspace: string,
  name: string,
): Promise<CatalogTable | undefined> {
  const query = "SELECT * FROM system_schema.columns WHERE keyspace_name = ? AND table_name = ?";
  const { rows } = await client.execute(query, [keyspace, name], { hints: ["text", "text"], fetchSize: 0 });
  const columns = rows
    .toSorted((a, b) => ROLE_ORDER.indexOf(a.kind) - ROLE_ORDER.indexOf(b.kind) || a.position - b.position)
    .map((row): CatalogColumn => ({ name: row.column_name, role: row.kind, typeText: row.type }));
  return columns.length > 0 ? { keyspace, name, columns } : undefined;
}

/** Without the materialized views. */
export async function listTables({ client, keyspace }: Session): Promise<string[]> {
  const query = "SELECT table_name FROM system_schema.tables WHERE keyspace_name = ?";
  const { rows } = await client.execute(query, [keyspace], { hints: ["text"], fetchSize: 0 });
  return rows.map((row) => row.table_name);
}

/** The table that an option means. Throws `OptionsError`. */
export async function findTable(
  session: Session,
  written: string,
  path: OptionPath = ["table"],
): Promise<CatalogTable> {
  const { keyspace } = session;
  const exact = await readTable(session, keyspace, written);
  if (exact) return exact;

  const names = await listTables(session);
  const name = matchName(written, names);
  const table = name === undefined ? undefined : await readTable(session, keyspace, name);
  if (table) return table;
  throw new OptionsError({
    path,
    message: `The keyspace "${keyspace}" has no table "${written}".`,
    suggestion: `Outfall never creates schema. ${suggestChoice(written, names)}`,
  });
}
