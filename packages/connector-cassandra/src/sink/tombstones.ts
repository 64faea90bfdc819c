import type { Logger, RowBatch } from "@outfall/connector-api";
import { isDeletion } from "../cells/from-input.ts";
import type { Target } from "../cells/target.ts";
import { displayName, isCounter, isKey } from "../cluster/catalog.ts";

/** The server's default `tombstone_failure_threshold`. A read that scans more tombstones fails. */
const MANY_TOMBSTONES = 100_000;

/** Counts the nulls that a writer stores, and warns once when there are many. */
export class TombstoneCounter {
  private count = 0;

  constructor(private readonly logger: Logger) {}

  add(batch: RowBatch, { table, columns, ignoresNulls, timing }: Target): void {
    if (this.count >= MANY_TOMBSTONES || ignoresNulls || timing.source === "input") return;
    const { rows } = batch;
    for (const column of columns) {
      if (isKey(column) || isCounter(column)) continue;
      const { inputIndex } = column;
      for (let index = 0; index < rows.length; index++) {
        if (rows[index]?.[inputIndex] === null && !isDeletion(batch, index)) this.count++;
      }
    }
    if (this.count < MANY_TOMBSTONES) return;
    this.logger.warn(
      `${MANY_TOMBSTONES} nulls or more are written to ${displayName(table)}. Each is a tombstone, and tombstones slow reads down. ` +
        "If a null need not delete an existing value, set ignore_nulls = true.",
    );
  }
}
