import { type CatalogColumn, type CatalogTable, isKey, qualifiedName } from "../connection/catalog.ts";
import { quoteName } from "../connection/names.ts";

export function isCounter(column: CatalogColumn): boolean {
  return column.typeText === "counter";
}

/**
 * The statement that writes these columns, given in the catalog's order, and the order in which it binds them.
 * An INSERT binds the write time after them; counters have none.
 */
export function writeStatement<Column extends CatalogColumn>(
  table: CatalogTable,
  columns: readonly Column[],
): { cql: string; parameters: readonly Column[] } {
  const counters = columns.filter(isCounter);
  if (counters.length === 0) {
    const names = columns.map((column) => quoteName(column.name)).join(", ");
    const markers = columns.map(() => "?").join(", ");
    return {
      cql: `INSERT INTO ${qualifiedName(table)} (${names}) VALUES (${markers}) USING TIMESTAMP ?`,
      parameters: columns,
    };
  }
  const keys = columns.filter(isKey);
  const increments = counters.map(({ name }) => `${quoteName(name)} = ${quoteName(name)} + ?`).join(", ");
  return {
    cql: `UPDATE ${qualifiedName(table)} SET ${increments} WHERE ${conditions(keys)}`,
    parameters: [...counters, ...keys],
  };
}

/** Binds the write time, and then these key columns. */
export function deleteStatement<Column extends CatalogColumn>(
  table: CatalogTable,
  keys: readonly Column[],
): { cql: string; parameters: readonly Column[] } {
  return { cql: `DELETE FROM ${qualifiedName(table)} USING TIMESTAMP ? WHERE ${conditions(keys)}`, parameters: keys };
}

function conditions(keys: readonly CatalogColumn[]): string {
  return keys.map(({ name }) => `${quoteName(name)} = ?`).join(" AND ");
}
