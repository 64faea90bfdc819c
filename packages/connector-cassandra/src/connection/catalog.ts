import { type OptionProblem, OptionsError, suggestChoice } from "@outfall/connector-api";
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

/** The table that the option `table` means. Throws `OptionsError`. */
export async function findTable(session: Session, written: string): Promise<CatalogTable> {
  const { client, keyspace } = session;
  const exact = await readTable(session, keyspace, written);
  if (exact) return exact;

  const query = "SELECT table_name FROM system_schema.tables WHERE keyspace_name = ?";
  const names = (await client.execute(query, [keyspace], { hints: ["text"], fetchSize: 0 })).rows.map(
    (row) => row.table_name,
  );
  const name = matchName(written, names);
  const table = name === undefined ? undefined : await readTable(session, keyspace, name);
  if (table) return table;
  throw new OptionsError({
    path: ["table"],
    message: `The keyspace "${keyspace}" has no table "${written}".`,
    suggestion: `Outfall never creates schema. ${suggestChoice(written, names)}`,
  });
}
