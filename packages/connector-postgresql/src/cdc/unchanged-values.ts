// Unless a table has REPLICA IDENTITY FULL, an update leaves out each large value that it has not changed. A sink needs
// whole rows, because the update may move the row to another key, or into a filter. So such a value is read from the table.
// It may be newer than the update. That is safe, because the change that made it newer follows in the stream.
import { outputText } from "../codecs/from-binary.ts";
import { quoteName } from "../codecs/names.ts";
import type { CatalogTable, PgColumn } from "../server/catalog.ts";
import type { Connection } from "../server/connection.ts";
import { codeOf, UNDEFINED_COLUMN } from "../server/errors.ts";
import { type Tuple, UNCHANGED } from "./pgoutput.ts";

/** Fills in the tuple. Returns false if the table no longer has the row, because a later change has deleted or moved it. */
export async function fillUnchanged(
  connection: Connection,
  tuple: Tuple,
  { sql }: CatalogTable,
  columns: readonly (PgColumn & { readonly isIdentity: boolean })[],
): Promise<boolean> {
  const key = columns.flatMap((column, index) => (column.isIdentity ? { ...column, value: tuple[index] } : []));
  const where = key.map(({ name, type }, index) => `${quoteName(name)} = $${index + 1}::${type.sql}`).join(" AND ");
  const values = key.map(({ value }) => value);
  for (const [index, { name }] of columns.entries()) {
    if (tuple[index] !== UNCHANGED) continue;
    const [row] = await connection
      .query<{ text: string | null }>(
        `SELECT ${outputText(quoteName(name))} AS text FROM ${sql} WHERE ${where}`,
        values,
      )
      .catch((error: unknown) => {
        // The column has since been dropped or renamed, and that change follows too.
        if (codeOf(error) !== UNDEFINED_COLUMN) throw error;
        return [{ text: null }];
      });
    if (!row) return false;
    tuple[index] = row.text;
  }
  return true;
}
