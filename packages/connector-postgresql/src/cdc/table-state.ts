import { isDeepStrictEqual } from "node:util";
import {
  type ColumnChange,
  ConnectorError,
  changeTable,
  type SchemaChange,
  type Table,
  tableId,
} from "@outfall/connector-api";
import { toColumn, toDataType } from "../codecs/types.ts";
import { type CatalogColumn, type CatalogTable, type PgColumn, readTable } from "../server/catalog.ts";
import type { Connection } from "../server/connection.ts";
import { replicatedColumns } from "./tables.ts";

/** One followed table, with the columns that the job's rows have at the moment. */
export class TableState {
  readonly id: string;

  constructor(
    readonly oid: number,
    public table: Table,
  ) {
    this.id = tableId(table);
  }

  async readStored(connection: Connection): Promise<CatalogTable> {
    const stored = await readTable(connection, this.oid);
    if (stored) return stored;
    const advice = 'Remove it from "table-names" if it is gone for good, and run the job without --resume.';
    throw new ConnectorError(`The table ${this.id} was dropped. ${advice}`, { resumable: false });
  }

  /** Gives the rows these columns. Replication does not tell a rename from a drop and an add, so neither does this. */
  adopt(columns: readonly PgColumn[]): SchemaChange | undefined {
    const { table } = this;
    const drops = table.columns.filter(({ name }) => !columns.some((column) => column.name === name));
    const key = drops.find(({ name }) => table.primaryKey?.columns.includes(name));
    if (key) {
      const message = `The key column "${key.name}" of ${this.id} was dropped or renamed. Drop the slot, and start a new run.`;
      throw new ConnectorError(message, { resumable: false });
    }
    const others = columns.map(toColumn).flatMap((column): ColumnChange[] => {
      const old = table.columns.find(({ name }) => name === column.name);
      return isDeepStrictEqual(old?.type, column.type) ? [] : [{ action: old ? "modify" : "add", column }];
    });
    const changes = [...drops.map(({ name }): ColumnChange => ({ action: "drop", name })), ...others];
    if (changes.length === 0) return undefined;
    const change = changeTable(table, changes);
    this.table = change.after;
    return change;
  }
}

/**
 * Whether the change may have given existing rows new values, for which PostgreSQL sends no updates.
 * A column that has changed again since then is left to that later change.
 */
export function changesOldRows({ changes }: SchemaChange, stored: CatalogTable): boolean {
  const find = (name: string): CatalogColumn | undefined =>
    replicatedColumns(stored).find((column) => column.name === name);
  const mayBeRename = changes.some(({ action }) => action === "drop");
  return changes.some((step) => {
    // A column that is renamed to take another's place looks like a drop.
    if (step.action === "drop") return !find(step.name);
    if (!("column" in step)) return false;
    const now = find(step.column.name);
    if (!now || !isDeepStrictEqual(toDataType(now.type), step.column.type)) return false;
    // A partitioned table keeps no trace of a default that was dropped again.
    return step.action === "modify" || now.hasDefault || mayBeRename || stored.kind === "p";
  });
}
