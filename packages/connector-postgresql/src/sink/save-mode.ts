import {
  type Column,
  type ColumnChange,
  ConnectorError,
  OptionsError,
  type SchemaContext,
  type SchemaPlan,
  type Table,
} from "@outfall/connector-api";
import { suggestChoice } from "@outfall/connector-api/options";
import { indexOfName } from "@outfall/connector-api/values";
import { quoteName } from "../codecs/names.ts";
import { createdType, mayRound, toDataType } from "../codecs/types.ts";
import { type CatalogTable, findTable, identify } from "../server/catalog.ts";
import type { Connection } from "../server/connection.ts";
import { createsSchema, type JdbcSinkOptions } from "./config.ts";
import { inCase, targetPath } from "./target.ts";

/** PostgreSQL silently cuts a longer name, which would then no longer match the input's. */
const MAX_NAME_BYTES = 63;

export async function planSchema(
  connection: Connection,
  options: JdbcSinkOptions,
  { table: input }: SchemaContext,
): Promise<SchemaPlan> {
  const custom = options.data_save_mode === "CUSTOM_PROCESSING" ? [options.custom_sql as string] : [];
  if (options.query) return { isTargetMissing: false, before: custom, after: [] };
  const path = targetPath(connection, options, input);
  const existing = await findTable(connection, path);
  const isCreated = createsSchema(options) && (!existing || options.schema_save_mode === "RECREATE_SCHEMA");
  const emptying = isCreated ? "DROP TABLE IF EXISTS" : options.data_save_mode === "DROP_DATA" ? "TRUNCATE" : undefined;
  const before = existing && emptying ? [`${emptying} ${existing.sql}`] : [];
  if (isCreated) {
    const { schema, table } = existing?.name ?? path;
    const { exists } = await connection.one<{ exists: boolean }>(
      "SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = $1)",
      [schema],
    );
    if (schema !== undefined && !exists) before.push(`CREATE SCHEMA IF NOT EXISTS ${newName(schema)}`);
    before.push(createTable([schema ?? [], table].flat().map(newName).join("."), input, options));
  }
  const emptied =
    existing && emptying ? await identify(connection, await withDescendants(connection, existing)) : undefined;
  return { isTargetMissing: isCreated, before: [...before, ...custom], after: [], emptied };
}

/** Emptying a table also empties its partitions, and the tables that inherit from it. */
async function withDescendants(connection: Connection, { oid }: CatalogTable): Promise<number[]> {
  const family = await connection.query<{ oid: number }>(
    `WITH RECURSIVE family (oid) AS (SELECT $1::oid UNION SELECT inhrelid FROM pg_inherits JOIN family ON oid = inhparent)
     TABLE family`,
    [oid],
  );
  return family.map((member) => member.oid);
}

function newName(name: string): string {
  if (Buffer.byteLength(name) <= MAX_NAME_BYTES) return quoteName(name);
  const message = `The name "${name}" is longer than PostgreSQL's ${MAX_NAME_BYTES} bytes.`;
  throw new OptionsError({ path: ["table"], message, suggestion: "Use a shorter name." });
}

function definitionOf(column: Column, options: JdbcSinkOptions): string {
  return `${newName(inCase(column.name, options))} ${createdType(column)}`;
}

function createTable(name: string, { columns, primaryKey }: Table, options: JdbcSinkOptions): string {
  const names = columns.map((column) => column.name);
  const key = (options.primary_keys?.length ? options.primary_keys : (primaryKey?.columns ?? [])).map((written) => {
    const column = names[indexOfName(written, names)];
    if (column !== undefined) return quoteName(inCase(column, options));
    throw new OptionsError({
      path: ["primary_keys"],
      message: `The input has no column "${written}".`,
      suggestion: suggestChoice(written, names),
    });
  });
  const parts = columns.map((column) => definitionOf(column, options) + (column.nullable === false ? " NOT NULL" : ""));
  if (key.length > 0 && options.create_index) parts.push(`PRIMARY KEY (${key.join(", ")})`);
  return `CREATE TABLE IF NOT EXISTS ${name} (\n  ${parts.join(",\n  ")}\n)`;
}

export async function requireEmpty(connection: Connection, { sql, displayName }: CatalogTable): Promise<void> {
  if ((await connection.query(`SELECT FROM ${sql} LIMIT 1`)).length === 0) return;
  const message = `${displayName} already has rows.`;
  throw new OptionsError({
    path: ["data_save_mode"],
    message,
    suggestion: "Empty it, or choose another data_save_mode.",
  });
}

/**
 * The statements that make the table fit a schema change. A dropped column stays, and keeps its values.
 * Throws if the options allow no change, or if a column has become too narrow.
 */
export function alterStatements(
  table: CatalogTable,
  changes: readonly ColumnChange[],
  options: JdbcSinkOptions,
): string[] {
  const names = table.columns.map(({ name }) => name);
  for (const { column } of changes.flatMap((step) => (step.action === "modify" ? step : []))) {
    const stored = table.columns[indexOfName(column.name, names)];
    if (!stored || !mayRound(column.type, toDataType(stored.type))) continue;
    throw new ConnectorError(
      `The input's column "${column.name}" has a new type, and ${table.displayName} would round its values. ` +
        `Run: ALTER TABLE ${table.sql} ALTER ${quoteName(stored.name)} TYPE ${createdType(column)}; Then resume the run.`,
    );
  }
  const statements = changes.flatMap((step) => {
    if (step.action === "drop" || indexOfName(step.action === "rename" ? step.to : step.column.name, names) >= 0)
      return [];
    const old = step.action === "rename" ? names[indexOfName(step.from, names)] : undefined;
    if (step.action === "add")
      return `ALTER TABLE ${table.sql} ADD COLUMN IF NOT EXISTS ${definitionOf(step.column, options)}`;
    return step.action === "rename" && old
      ? `ALTER TABLE ${table.sql} RENAME ${quoteName(old)} TO ${newName(inCase(step.to, options))}`
      : [];
  });
  if (statements.length === 0 || createsSchema(options)) return statements;
  const message = `The input's schema changed, and ${table.displayName} does not fit the new schema.`;
  throw new ConnectorError(`${message} Run: ${statements.join("; ")}; Then resume the run.`);
}
