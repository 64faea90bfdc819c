import { setTimeout as sleep } from "node:timers/promises";

// Cassandra keeps the write with the highest timestamp, whatever the order of arrival. So each row gets its own,
// higher than all before it, and input order survives batching, concurrency and retries.
// One clock serves the whole thread, because the rows of one split may be spread over several writers.

/** If the system clock is set back, going on is better than standing still until it has caught up. */
const LONGEST_WAIT_MS = 1000;

let nextMicros = 0;

/** Moves the clock forward, by default to the present. Rows are stamped too quickly to ask the system for each. */
export function advanceClock(micros = Date.now() * 1000): void {
  nextMicros = Math.max(nextMicros, micros);
}

export function readClock(): number {
  return nextMicros;
}

/** Returns the first of `count` consecutive timestamps, in microseconds. */
export function reserveTimestamps(count: number): number {
  nextMicros += count;
  return nextMicros - count;
}

/** Waits until all reserved timestamps are in the past, so that a write from anywhere else that follows ours wins. */
export async function waitForClock(): Promise<void> {
  const aheadMs = Math.ceil(nextMicros / 1000) - Date.now();
  if (aheadMs > 0) await sleep(Math.min(aheadMs, LONGEST_WAIT_MS));
}
