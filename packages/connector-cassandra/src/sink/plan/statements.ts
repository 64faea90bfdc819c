import { staticColumns, type Target, type TargetColumn } from "../../cells/target.ts";
import {
  type CatalogColumn,
  type CatalogTable,
  hasWholeKey,
  isCounter,
  isKey,
  keyConditions,
} from "../../cluster/catalog.ts";
import type { Session } from "../../cluster/session.ts";
import { quoteName } from "../../codecs/names.ts";
import { statementHead } from "../../protocol/frames.ts";

export interface StatementText<Column = TargetColumn> {
  readonly cql: string;
  /** In the order in which they are bound. */
  readonly parameters: readonly Column[];
  /** Whether the write time is bound before or after the columns. Counters have no write time. */
  readonly timing: "first" | "last" | "never";
  /** Whether a TTL follows the write time. */
  readonly hasTtl: boolean;
}

export interface Statement<Column = TargetColumn> extends StatementText<Column> {
  /** The bytes before the statement's first value in a BATCH. */
  readonly head: Buffer;
}

/** An INSERT, or an UPDATE for counters. `columns` must be in the catalog's order. */
export function writeStatement<Column extends CatalogColumn>(
  table: CatalogTable,
  columns: readonly Column[],
): StatementText<Column> {
  const counters = columns.filter(isCounter);
  if (counters.length === 0) {
    const names = columns.map((column) => quoteName(column.name)).join(", ");
    const markers = columns.map(() => "?").join(", ");
    const cql = `INSERT INTO ${table.qualifiedName} (${names}) VALUES (${markers}) USING TIMESTAMP ? AND TTL ?`;
    return { cql, parameters: columns, timing: "last", hasTtl: true };
  }
  const keys = columns.filter(isKey);
  const cql = `UPDATE ${table.qualifiedName} SET ${counters.map(addingTo).join(", ")} WHERE ${keyConditions(keys)}`;
  return { cql, parameters: [...counters, ...keys], timing: "never", hasTtl: false };
}

/** Adds elements to a collection, or sets one field of a user type. */
export function additionStatement({ table, columns }: Target, column: TargetColumn, field?: string): StatementText {
  const keys = columns.filter((key) => (column.role === "static" ? key.role === "partition_key" : isKey(key)));
  const change = field === undefined ? addingTo(column) : `${quoteName(column.name)}.${quoteName(field)} = ?`;
  const cql = `UPDATE ${table.qualifiedName} USING TIMESTAMP ? AND TTL ? SET ${change} WHERE ${keyConditions(keys)}`;
  return { cql, parameters: [column, ...keys], timing: "first", hasTtl: true };
}

/** Undefined if the columns lack a part of the primary key, or include a counter. */
function deleteStatement({ table, columns }: Target): StatementText | undefined {
  if (columns.some(isCounter) || !hasWholeKey(table, columns)) return undefined;
  const keys = columns.filter(isKey);
  const cql = `DELETE FROM ${table.qualifiedName} USING TIMESTAMP ? WHERE ${keyConditions(keys)}`;
  return { cql, parameters: keys, timing: "first", hasTtl: false };
}

export async function prepareStatement({ transport }: Session, text: StatementText): Promise<Statement> {
  return { ...text, head: statementHead(await transport.prepare(text.cql)) };
}

/** Prepares the write of `columns`, the write of the static values alone, and the delete, where the target has them. */
export async function prepareRowStatements(session: Session, target: Target, columns?: readonly TargetColumn[]) {
  const statics = staticColumns(target);
  const deletion = deleteStatement(target);
  return {
    write: columns && (await prepareStatement(session, writeStatement(target.table, columns))),
    statics: statics && (await prepareStatement(session, writeStatement(target.table, statics))),
    deletion: deletion && (await prepareStatement(session, deletion)),
  };
}

function addingTo({ name }: CatalogColumn): string {
  return `${quoteName(name)} = ${quoteName(name)} + ?`;
}
