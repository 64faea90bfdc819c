import {
  type CatalogColumn,
  type CatalogTable,
  hasWholeKey,
  isCounter,
  isKey,
  qualifiedName,
} from "../connection/catalog.ts";
import { prepare } from "../connection/driver-internals.ts";
import { quoteName } from "../connection/names.ts";
import type { Session } from "../connection/session.ts";
import { ByteWriter } from "../types/byte-writer.ts";

const PREPARED_STATEMENT = 1;

/** Stands in the place of a value's length. The statement then leaves that cell alone, or takes the default TTL. */
export const UNSET_LENGTH = -2;

export interface StatementText<Column> {
  readonly cql: string;
  /** In the order in which they are bound. */
  readonly parameters: readonly Column[];
  /** Where the write time is bound, before or after the columns. Counters have none. */
  readonly timing: "first" | "last" | "never";
  /** Whether a TTL follows the write time. */
  readonly hasTtl: boolean;
}

export interface Statement<Column> extends StatementText<Column> {
  /** What comes before its first value in a BATCH request. */
  readonly head: Buffer;
}

/** Writes these columns, which are given in the catalog's order. */
export function writeStatement<Column extends CatalogColumn>(
  table: CatalogTable,
  columns: readonly Column[],
): StatementText<Column> {
  const counters = columns.filter(isCounter);
  if (counters.length === 0) {
    const names = columns.map((column) => quoteName(column.name)).join(", ");
    const markers = columns.map(() => "?").join(", ");
    const cql = `INSERT INTO ${qualifiedName(table)} (${names}) VALUES (${markers}) USING TIMESTAMP ? AND TTL ?`;
    return { cql, parameters: columns, timing: "last", hasTtl: true };
  }
  const keys = columns.filter(isKey);
  const cql = `UPDATE ${qualifiedName(table)} SET ${counters.map(addingTo).join(", ")} WHERE ${conditions(keys)}`;
  return { cql, parameters: [...counters, ...keys], timing: "never", hasTtl: false };
}

/** Adds elements to a collection, or sets one field of a user type. */
export function additionStatement<Column extends CatalogColumn>(
  table: CatalogTable,
  keys: readonly Column[],
  column: Column,
  field?: string,
): StatementText<Column> {
  const change = field === undefined ? addingTo(column) : `${quoteName(column.name)}.${quoteName(field)} = ?`;
  const cql = `UPDATE ${qualifiedName(table)} USING TIMESTAMP ? AND TTL ? SET ${change} WHERE ${conditions(keys)}`;
  return { cql, parameters: [column, ...keys], timing: "first", hasTtl: true };
}

/** Nothing where the columns lack a part of the key, or are counters. */
export function deleteStatement<Column extends CatalogColumn>(
  table: CatalogTable,
  columns: readonly Column[],
): StatementText<Column> | undefined {
  if (columns.some(isCounter) || !hasWholeKey(table, columns)) return undefined;
  const keys = columns.filter(isKey);
  const cql = `DELETE FROM ${qualifiedName(table)} USING TIMESTAMP ? WHERE ${conditions(keys)}`;
  return { cql, parameters: keys, timing: "first", hasTtl: false };
}

export async function prepareStatement<Column>(
  { client }: Session,
  text: StatementText<Column>,
): Promise<Statement<Column>> {
  const prepared = await prepare(client, text.cql);
  const head = new ByteWriter(32);
  head.int8(PREPARED_STATEMENT);
  head.int16(prepared.id.length);
  head.bytes(prepared.id);
  head.int16(prepared.parameters.length);
  return { ...text, head: head.buffer.subarray(0, head.length) };
}

export function bindTtl(out: ByteWriter, seconds: number | undefined): void {
  out.int32(seconds === undefined ? UNSET_LENGTH : 4);
  if (seconds !== undefined) out.int32(seconds);
}

export function conditions(keys: readonly CatalogColumn[]): string {
  return keys.map(({ name }) => `${quoteName(name)} = ?`).join(" AND ");
}

function addingTo({ name }: CatalogColumn): string {
  return `${quoteName(name)} = ${quoteName(name)} + ?`;
}
