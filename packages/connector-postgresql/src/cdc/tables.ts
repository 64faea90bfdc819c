import { type OptionPath, OptionsError, type Table } from "@outfall/connector-api";
import { suggestChoice } from "@outfall/connector-api/options";
import { indexOfName } from "@outfall/connector-api/values";
import { toColumn } from "../codecs/types.ts";
import { type CatalogColumn, type CatalogTable, requireTable } from "../server/catalog.ts";
import type { Connection } from "../server/connection.ts";
import type { CdcOptions } from "./config.ts";

export interface FollowedTable {
  readonly stored: CatalogTable;
  readonly table: Table;
}

/** Each name, with the path of its option. SeaTunnel also takes several names in one string. */
export function writtenNames(options: CdcOptions): { name: string; path: OptionPath }[] {
  return options["table-names"].flatMap((names, index) =>
    (names.match(/("[^"]*"|[^,])+/g) ?? [""]).map((name) => ({ name: name.trim(), path: ["table-names", index] })),
  );
}

/** PostgreSQL does not replicate generated columns. */
export function replicatedColumns({ columns }: CatalogTable): CatalogColumn[] {
  return columns.filter(({ isGenerated }) => !isGenerated);
}

export function fullIdentityAdvice({ sql }: CatalogTable): string {
  return `Run: ALTER TABLE ${sql} REPLICA IDENTITY FULL;`;
}

/** Finds the tables, and checks that their changes can be followed. Throws `OptionsError`. */
export async function findFollowed(connection: Connection, options: CdcOptions): Promise<FollowedTable[]> {
  const keys = await configuredKeys(connection, options);
  const followed = new Map<number, FollowedTable>();
  for (const { name, path } of writtenNames(options)) {
    const stored = await requireTable(connection, name, path);
    const refuse = (problem: string, suggestion: string): never => {
      throw new OptionsError({ path, message: `${stored.displayName} ${problem}.`, suggestion });
    };
    if (stored.kind !== "r" && stored.kind !== "p")
      refuse("is not a table, so it has no changes to follow", "Name the tables that it reads.");
    if (options["schema-names"]?.includes(stored.name.schema) === false)
      refuse('is not in "schema-names"', "Add its schema there.");
    const identity = await replicaIdentity(connection, stored, refuse);
    const key = keys.get(stored.oid) ?? (identity === "full" ? stored.primaryKey : identity);
    const missing = key.find((column) => identity !== "full" && !identity.includes(column));
    if (missing) refuse(`does not send "${missing}" when a row is deleted`, fullIdentityAdvice(stored));
    // An update such as `id = id + 1` passes through duplicate keys, and the target would lose a row.
    if (stored.uniqueIndexes.some(({ columns, isImmediate }) => !isImmediate && isSameSet(columns, key)))
      refuse("has a deferrable key", 'Make it NOT DEFERRABLE, or choose another key with "table-names-config".');
    const keyOnlyAdvice = `PostgreSQL sends only the key of an old row. ${fullIdentityAdvice(stored)} Then drop the slot, and start a new run.`;
    const table = {
      name: stored.name,
      columns: replicatedColumns(stored).map(toColumn),
      primaryKey: key.length > 0 ? { columns: key } : undefined,
      evolves: true,
      keyOnlyAdvice: identity === "full" ? undefined : keyOnlyAdvice,
    };
    const generated = key.find((column) => !table.columns.some(({ name }) => name === column));
    if (generated)
      refuse(`has the generated column "${generated}" in its key`, 'Choose another key with "table-names-config".');
    followed.set(stored.oid, { stored, table });
  }
  const unused = [...keys.keys()].findIndex((oid) => !followed.has(oid));
  if (unused < 0) return [...followed.values()];
  const message = 'This table is not in "table-names".';
  throw new OptionsError({
    path: ["table-names-config", unused],
    message,
    suggestion: "Add it there, or remove this block.",
  });
}

function isSameSet(first: readonly string[], second: readonly string[]): boolean {
  return first.length === second.length && first.every((name) => second.includes(name));
}

async function configuredKeys(connection: Connection, options: CdcOptions): Promise<Map<number, string[]>> {
  const keys = new Map<number, string[]>();
  for (const [index, { table, primaryKeys }] of options["table-names-config"]?.entries() ?? []) {
    const path = ["table-names-config", index];
    const stored = await requireTable(connection, table, path);
    const names = replicatedColumns(stored).map(({ name }) => name);
    const matched = primaryKeys.map((written) => {
      const name = names[indexOfName(written, names)];
      if (name !== undefined) return name;
      const message = `${stored.displayName} has no column "${written}".`;
      throw new OptionsError({ path, message, suggestion: suggestChoice(written, names) });
    });
    keys.set(stored.oid, matched);
  }
  return keys;
}

/**
 * The columns that PostgreSQL sends of an old row. This is checked before a publication is made, because PostgreSQL
 * refuses the application's updates on a published table that has no identity.
 */
async function replicaIdentity(
  connection: Connection,
  stored: CatalogTable,
  refuse: (problem: string, suggestion: string) => never,
): Promise<"full" | readonly string[]> {
  const [own, ...partitions] = await connection.query<{ name: string; setting: string }>(
    `SELECT oid::regclass::text AS name, relreplident AS setting FROM pg_class
     WHERE oid = $1 OR oid IN (SELECT relid FROM pg_partition_tree($1::regclass) WHERE isleaf) ORDER BY oid <> $1`,
    [stored.oid],
  );
  const other = partitions.find(({ setting }) => setting !== own?.setting);
  if (other)
    refuse(
      `has another replica identity than its partition ${other.name}`,
      "Give the table and all its partitions the same REPLICA IDENTITY.",
    );
  if (own?.setting === "f") return "full";
  const index = stored.uniqueIndexes.find(({ isPrimary, isImmediate, isReplicaIdentity }) =>
    own?.setting === "i" ? isReplicaIdentity : own?.setting === "d" && isPrimary && isImmediate,
  );
  return (
    index?.columns ??
    refuse("has no replica identity, so its updates and deletes cannot be followed", fullIdentityAdvice(stored))
  );
}
