// From one PostgreSQL to another, a created column gets the source's own type.

import type { Column } from "@outfall/connector-api";
import { optionError } from "@outfall/connector-api";
import { quoteName } from "../codecs/names.ts";
import { nativeOf } from "../codecs/types.ts";
import type { Connection } from "../server/connection.ts";

/** The statements that give the target these columns' enums. Throws `OptionsError` if it lacks any other type. */
export async function typeStatements(connection: Connection, columns: readonly Column[]): Promise<string[]> {
  const statements = new Set<string>();
  for (const column of columns) {
    const native = nativeOf(column.type);
    if (!native) continue;
    const { name, labels } = native;
    // `to_regtype` accepts only the name of a type, so the name is safe in a statement afterwards.
    const { exists, stored } = await connection.one<{ exists: boolean; stored: string[] }>(
      `SELECT to_regtype($1) IS NOT NULL AS exists, ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = to_regtype($1)) AS stored`,
      [name],
    );
    if (!exists && !labels) {
      throw optionError(
        "table",
        `The column "${column.name}" has the type ${name}, which the target's database lacks.`,
        "Create that type or its extension there. Or create the table yourself, with text for the column.",
      );
    }
    const [schema = "", type = ""] = exists
      ? []
      : (await connection.one<{ parts: string[] }>("SELECT parse_ident($1) AS parts", [name])).parts;
    const own = exists
      ? addLabels(connection, name, stored, stored.length > 0 ? (labels ?? []) : [])
      : [
          ...(await createSchema(connection, schema)),
          `CREATE TYPE ${quoteName(schema)}.${quoteName(type)} AS ENUM (${labels?.map((label) => connection.client.escapeLiteral(label)).join(", ")})`,
        ];
    for (const statement of own) statements.add(statement);
  }
  return [...statements];
}

/** Each new label goes before the next one that the type has, so that the values sort as in the source. */
export function addLabels(
  { client }: Connection,
  type: string,
  stored: readonly string[],
  wanted: readonly string[],
): string[] {
  return wanted.flatMap((label, index) => {
    if (stored.includes(label)) return [];
    const next = wanted.slice(index).find((other) => stored.includes(other));
    const place = next === undefined ? "" : ` BEFORE ${client.escapeLiteral(next)}`;
    return `ALTER TYPE ${type} ADD VALUE IF NOT EXISTS ${client.escapeLiteral(label)}${place}`;
  });
}

/** Even with IF NOT EXISTS, the statement needs a privilege on the database. */
export async function createSchema(connection: Connection, name: string): Promise<string[]> {
  const found = await connection.query("SELECT FROM pg_namespace WHERE nspname = $1", [name]);
  return found.length > 0 ? [] : [`CREATE SCHEMA IF NOT EXISTS ${quoteName(name)}`];
}
