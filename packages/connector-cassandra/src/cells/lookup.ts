import { isKey, keyConditions } from "../cluster/catalog.ts";
import type { Session } from "../cluster/session.ts";
import { CellReader } from "../codecs/decode.ts";
import { quoteName } from "../codecs/names.ts";
import { type ConsistencyLevel, executeFrame } from "../protocol/frames.ts";
import type { Page } from "../protocol/transport.ts";
import type { Cell, CellRow } from "./cell.ts";
import { regularColumns, staticColumns, type Target, type TargetColumn } from "./target.ts";
import { columnsWithTimes, timeSelectors, timesReader } from "./write-times.ts";

/**
 * `hasRow` is false if the row does not exist, even if its partition does. A cell is absent if its column was not
 * selected, or if the row does not exist.
 */
export type StoredRow = Pick<CellRow, "hasRow" | "cells">;

/** Reads a row by its key, in one attempt. */
export type Lookup = (row: CellRow, level: ConsistencyLevel) => Promise<StoredRow>;

/** To learn whether a row exists when no other column is selected, `isSelected` must accept a key column. */
export async function prepareLookup(
  session: Session,
  target: Target,
  isSelected: (column: TargetColumn) => boolean,
  sender: { read(frame: Buffer, token: number): Promise<Page> },
): Promise<Lookup> {
  const prepareSelect = async (verb: string, candidates: readonly TargetColumn[] = []) => {
    const columns = candidates.filter(isSelected);
    if (columns.length === 0) return undefined;
    const timed = await columnsWithTimes(session, target.table, columns);
    const timeReaders = new Map(timed.map((column) => [column, timesReader(column)]));
    const selection = columns.map(
      (column) => quoteName(column.name) + (timeReaders.has(column) ? `, ${timeSelectors(column)}` : ""),
    );
    const keys = candidates.filter(isKey);
    const cql = `${verb} ${selection.join(", ")} FROM ${target.table.qualifiedName} WHERE ${keyConditions(keys)}`;
    const statement = await session.transport.prepare(cql);

    return async (key: Buffer, token: number, level: ConsistencyLevel, into: Cell[]): Promise<boolean> => {
      const page = await sender.read(executeFrame(statement, level, keys.length, key), token);
      if (page.rowCount === 0) return false;
      const reader = new CellReader(page.cells, 0);
      for (const column of columns) {
        const bytes = reader.nextBytes();
        into[column.index] = { bytes, stamps: timeReaders.get(column)?.(reader, page.readAt) ?? [] };
      }
      return true;
    };
  };
  const selectRow = await prepareSelect("SELECT", regularColumns(target));
  // Static values need a query of their own, because the query for a missing row returns nothing.
  const selectStatics = await prepareSelect("SELECT DISTINCT", staticColumns(target));

  return async ({ key, partitionKeyEnd, token, hasRow }, level) => {
    const cells: Cell[] = [];
    if (selectStatics) await selectStatics(key.subarray(0, partitionKeyEnd), token, level, cells);
    return { hasRow: hasRow && selectRow !== undefined && (await selectRow(key, token, level, cells)), cells };
  };
}
