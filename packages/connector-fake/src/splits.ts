import { randomUUID } from "node:crypto";
import { type Split, tableId } from "@outfall/connector-api";
import { type FakeOptions, tablesOf } from "./config.ts";

/** Rows are numbered through the whole table, across all subtasks. */
export interface FakeSplit {
  readonly tableIndex: number;
  readonly firstRow: number;
  readonly endRow: number;
  /** If the job has no seed, planning picks a seed, so that reading a split again gives the same rows. */
  readonly seed: string;
  /** The year of dates without a template. */
  readonly year: number;
}

/** A seeded job must give the same rows next year too. */
const SEEDED_YEAR = 2025;

export function planSplits(options: FakeOptions, parallelism: number): Split<FakeSplit>[] {
  return tablesOf(options).flatMap((table, tableIndex) => {
    const givenSeed = table.seed ?? options.seed;
    const seed = `${givenSeed ?? randomUUID()}/${tableIndex}`;
    const year = givenSeed === undefined ? new Date().getUTCFullYear() : SEEDED_YEAR;
    const share = table.rows?.length ?? table["row.num"];
    const splitSize = Math.ceil(share / table["split.num"]);

    const splits: Split<FakeSplit>[] = [];
    for (let offset = 0; offset < share; offset += splitSize) {
      // The runner assigns splits round-robin, so this order gives each subtask consecutive rows.
      for (let subtask = 0; subtask < parallelism; subtask++) {
        const firstRow = subtask * share + offset;
        const rowCount = Math.min(splitSize, share - offset);
        const endRow = firstRow + rowCount;
        const id = `${tableId(table.schema)} rows ${firstRow + 1}-${endRow}`.trim();
        splits.push({ id, rowCount, data: { tableIndex, firstRow, endRow, seed, year } });
      }
    }
    return splits;
  });
}
