import type { Cell } from "./cell.ts";

/** What to add so that the counter has the wanted value. One that was never set takes even a zero. */
export function incrementFor(wanted: Cell, found: Cell | undefined): Cell | undefined {
  const value = wanted.bytes?.readBigInt64BE() ?? 0n;
  const current = found?.bytes?.readBigInt64BE();
  if (value === current) return undefined;
  const bytes = Buffer.alloc(8);
  // Counters wrap round, so any value can be reached in one step.
  bytes.writeBigInt64BE(BigInt.asIntN(64, value - (current ?? 0n)));
  return { ...wanted, bytes };
}
