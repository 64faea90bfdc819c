import { isKey } from "../connection/catalog.ts";
import { MAX_ATTEMPTS } from "../connection/retry.ts";
import { type CellRow, liftCell, notBefore } from "../sink/cells/cell.ts";
import type { Target } from "../sink/target.ts";

/**
 * Write times for repairs that must win over what the target holds. They lie just after the start of the verification
 * and never catch up with the present, so a write or delete that an application has made since then still wins.
 */
export class RepairClock {
  private time = BigInt(Date.now()) * 1000n;

  /** Each is far enough from the last for a list to be moved on at every attempt. */
  next(): bigint {
    this.time += BigInt(MAX_ATTEMPTS) + 1n;
    return this.time;
  }
}

/** The named columns of the row, at that time unless their own is later. The others keep theirs in the target. */
export function overriding(
  target: Target,
  row: CellRow,
  names: readonly string[],
  isMissing: boolean,
  time: bigint,
): CellRow {
  const stamp = notBefore(time, row.stamp);
  const cells = target.columns.map((column, place) => {
    const cell = row.cells[place];
    if (!cell || isKey(column)) return cell;
    if (!names.includes(column.name)) return undefined;
    return cell.stamps.length > 0 ? liftCell(time, cell) : { ...cell, stamps: [stamp] };
  });
  const hasRegular = target.columns.some(({ role, place }) => role === "regular" && cells[place]);
  return { ...row, cells, stamp, hasRow: row.hasRow && (isMissing || hasRegular) };
}
