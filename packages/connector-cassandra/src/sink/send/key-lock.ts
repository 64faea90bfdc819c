import { setTimeout as sleep } from "node:timers/promises";
import { threadId } from "node:worker_threads";
import { crc32 } from "node:zlib";
import { sharedMemory } from "../encode/shared-memory.ts";

/** Keys that hash to the same slot share a lock, which costs only some waiting. */
const SLOTS = 65_536;
const POLL_MS = 1;

const FREE = 0;
/** The id of the thread that holds each slot, plus one. */
const holders = new Int32Array(sharedMemory("key lock holders", SLOTS * Int32Array.BYTES_PER_ELEMENT));
const lastFor = new Map<string, Promise<unknown>>();

// A worker that crashes or is terminated runs no clean-up of its own, so the thread that started it frees its locks.
process.on("worker", (worker) => {
  const holder = worker.threadId + 1;
  worker.once("exit", () => {
    for (let slot = 0; slot < SLOTS; slot++) Atomics.compareExchange(holders, slot, holder, FREE);
  });
});

/** Runs `work` while holding a process-wide lock on `key`. Calls from one thread run in order. */
export async function withKeyLock(key: string, signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  // An error of earlier work is reported to that work's caller, so it is ignored here.
  const turn = Promise.allSettled([lastFor.get(key)]).then(async () => {
    const slot = crc32(key) % SLOTS;
    while (Atomics.compareExchange(holders, slot, FREE, threadId + 1) !== FREE)
      await sleep(POLL_MS, undefined, { signal });
    await work().finally(() => Atomics.store(holders, slot, FREE));
  });
  lastFor.set(key, turn);
  try {
    await turn;
  } finally {
    if (lastFor.get(key) === turn) lastFor.delete(key);
  }
}
