// A run that replaces a table's rows loads a staging table first. One transaction then moves the rows, so the old rows
// stay until the new ones are all there. The table itself stays too, with its grants, views and triggers.

import type { SchemaPlan } from "@outfall/connector-api";
import { optionError } from "@outfall/connector-api";
import { listOf, quoteName } from "../codecs/names.ts";
import type { CatalogTable } from "../server/catalog.ts";
import { FAMILY, findTable } from "../server/catalog.ts";
import type { Connection } from "../server/connection.ts";
import type { Target } from "./target.ts";

function prefixOf({ oid }: CatalogTable): string {
  return `outfall_new_${oid}_`;
}

function stagingName(table: CatalogTable, runId: string): string {
  return prefixOf(table) + runId.replaceAll("-", "_");
}

/** Exists from the start of a run that replaces the table's rows, until that run ends. */
export function findStaging(
  connection: Connection,
  table: CatalogTable,
  runId: string,
): Promise<CatalogTable | undefined> {
  return findTable(connection, { schema: table.name.schema, table: stagingName(table, runId) });
}

/** Drops the staging tables of runs that were never finished. */
export async function dropLeftovers(connection: Connection, table: CatalogTable): Promise<string[]> {
  const leftovers = await connection.query<{ sql: string }>(
    "SELECT format('%s.%I', relnamespace::regnamespace, relname) AS sql FROM pg_class WHERE relkind = 'r' AND starts_with(relname, $1)",
    [prefixOf(table)],
  );
  return leftovers.map(({ sql }) => `DROP TABLE IF EXISTS ${sql}`);
}

export async function stagingStatements(
  connection: Connection,
  { table, columns }: Target,
  runId: string,
): Promise<Pick<SchemaPlan, "before" | "after" | "discard">> {
  // A trigger may mend a row before the constraints see it, and runs only when the rows are moved.
  const { hasTrigger } = await connection.one<{ hasTrigger: boolean }>(
    `${FAMILY} SELECT EXISTS (SELECT FROM pg_trigger WHERE tgrelid IN (TABLE family) AND tgtype & 7 = 7) AS "hasTrigger"`,
    [table.oid],
  );
  const staging = `${quoteName(table.name.schema)}.${quoteName(stagingName(table, runId))}`;
  const isWritten = (name: string): boolean => columns.some((column) => column.name === name);
  const keys = table.uniqueIndexes.filter((index) => index.isImmediate && index.columns.every(isWritten));
  const parts = [
    `LIKE ${table.sql}${hasTrigger ? "" : " INCLUDING CONSTRAINTS"}`,
    ...keys.map((key) => `UNIQUE (${key.columns.map(quoteName)})`),
  ];
  // An unlogged table is in no publication. Row security without a policy hides its rows from every other user.
  const changes = [
    ...table.columns.filter(({ name }) => !isWritten(name)).map(({ name }) => `DROP COLUMN ${quoteName(name)} CASCADE`),
    ...(hasTrigger ? columns.map(({ name }) => `ALTER COLUMN ${quoteName(name)} DROP NOT NULL`) : []),
    "ENABLE ROW LEVEL SECURITY",
  ];
  const drop = `DROP TABLE IF EXISTS ${staging}`;
  const names = listOf(columns);
  return {
    before: [
      `CREATE UNLOGGED TABLE ${staging} (\n  ${parts.join(", ")});\nALTER TABLE ${staging} ${changes.join(", ")}`,
    ],
    after: [
      `TRUNCATE ${table.sql};\nINSERT INTO ${table.sql} (${names}) OVERRIDING SYSTEM VALUE SELECT ${names} FROM ${staging};\n${drop}`,
    ],
    discard: [drop],
  };
}

/** Finds now what would make the last step fail. Throws `OptionsError`. */
export async function requireReplaceable(connection: Connection, table: CatalogTable): Promise<void> {
  const { canCreate, canTruncate, referrer } = await connection.one<{
    canCreate: boolean;
    canTruncate: boolean;
    referrer: string | null;
  }>(
    `${FAMILY} SELECT has_schema_privilege($2::text, 'CREATE') AS "canCreate", has_table_privilege($1::oid, 'TRUNCATE') AS "canTruncate",
       (SELECT min(conrelid::regclass::text) FROM pg_constraint WHERE confrelid IN (TABLE family) AND conrelid NOT IN (TABLE family)) AS referrer`,
    [table.oid, table.name.schema],
  );
  const refuse = (cause: string, suggestion: string): never => {
    throw optionError(
      "data_save_mode",
      `The rows of ${table.displayName} cannot be replaced, because ${cause}.`,
      suggestion,
    );
  };
  if (referrer) refuse(`a foreign key of ${referrer} refers to them`, "Load the rows without replacing the table.");
  if (!canTruncate) refuse("this user may not truncate the table", `Run: GRANT TRUNCATE ON ${table.sql} TO the user.`);
  if (!canCreate) {
    refuse(
      "this user may not create the staging table that keeps the old rows safe",
      `Run: GRANT CREATE ON SCHEMA ${quoteName(table.name.schema)} TO the user. Or empty the table yourself first.`,
    );
  }
}
