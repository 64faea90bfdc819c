import type { CellRow } from "../../cells/cell.ts";
import type { StoredRow } from "../../cells/lookup.ts";
import type { RowCursor } from "../../source/row-cursor.ts";
import type { RowLayout } from "./row-layout.ts";

/** A step ends with the partition in which it reaches one of these sizes. Inside a partition, it ends at twice the size. */
const STEP = { rows: 2000, suspects: 100 };

/** A row that only one scan has, or that differs. A write between the two reads may be the cause. */
export interface Suspect {
  readonly key: CellRow;
  /** The size of the row. */
  readonly bytes: number;
}

export interface MergeStep {
  /** The number and the size of the source's rows. */
  rows: number;
  bytes: number;
  readonly suspects: Suspect[];
  /** All rows up to and including this token are merged. Absent if the step ends inside a partition, or is the last. */
  readonly lastToken?: bigint;
}

/** Walks two scans of one token range side by side. `agree` compares two rows that have the same key, but other bytes. */
export async function* mergeScans(
  source: RowCursor,
  target: RowCursor,
  layout: RowLayout,
  agree: (key: CellRow, source: StoredRow, target: StoredRow) => boolean,
): AsyncGenerator<MergeStep> {
  let step: MergeStep = { rows: 0, bytes: 0, suspects: [] };
  let lastToken = 0n;
  const hasReached = (factor: number): boolean =>
    step.rows >= factor * STEP.rows || step.suspects.length >= factor * STEP.suspects;
  for (;;) {
    if (source.needsPage) await source.turnPage();
    if (target.needsPage) await target.turnPage();
    if (!source.hasRow && !target.hasRow) return yield step;

    const hasBoth = source.hasRow && target.hasRow;
    const isIdentical = hasBoth && layout.isIdentical(source, target);
    const order = isIdentical ? 0 : hasBoth ? layout.order(source, target) : source.hasRow ? -1 : 1;
    const first = order <= 0 ? source : target;
    if (hasReached(first.token === lastToken ? 2 : 1)) {
      yield first.token === lastToken ? step : { ...step, lastToken };
      step = { rows: 0, bytes: 0, suspects: [] };
    }
    lastToken = first.token;

    if (!isIdentical) {
      const key = layout.keyOf(first);
      if (order !== 0 || !agree(key, layout.rowOf(source), layout.rowOf(target))) {
        step.suspects.push({
          key,
          bytes: Math.max(first.end - first.start, order === 0 ? target.end - target.start : 0),
        });
      }
    }
    if (order >= 0) target.advance();
    if (order <= 0) {
      step.rows++;
      step.bytes += source.end - source.start;
      source.advance();
    }
  }
}
