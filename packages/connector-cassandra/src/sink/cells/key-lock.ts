import { setTimeout as sleep } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { sharedMemory } from "../shared-memory.ts";

/** Keys that hash to one slot only wait for each other needlessly. */
const SLOTS = 65_536;
const POLL_MS = 1;

const held = new Int8Array(sharedMemory("key locks", SLOTS));
const lastFor = new Map<string, Promise<unknown>>();

/** Runs work for one key alone in the process, and in the order of this thread's calls. */
export async function withKeyLock(key: string, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  // The error of earlier work goes to its own caller.
  const turn = Promise.allSettled([lastFor.get(key)]).then(async () => {
    const slot = crc32(key) % SLOTS;
    while (Atomics.exchange(held, slot, 1) === 1) await sleep(POLL_MS, undefined, { signal });
    await work().finally(() => Atomics.store(held, slot, 0));
  });
  lastFor.set(key, turn);
  try {
    await turn;
  } finally {
    if (lastFor.get(key) === turn) lastFor.delete(key);
  }
}
