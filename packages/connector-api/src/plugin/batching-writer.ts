import { setMaxListeners } from "node:events";
import type { RowBatch } from "../batch/batch.ts";
import { countRows } from "../batch/columns.ts";
import { otherHalfOf, withOtherHalf } from "../batch/updates.ts";
import { type Batching, itemBuffer, type RequestBuffer } from "./request-buffer.ts";
import type { WriterContext } from "./sink.ts";

export interface BatchingWriter {
  write(batch: RowBatch): Promise<void>;
  flush(): Promise<void>;
  prepareCommit(): Promise<undefined>;
  hasSentRows(): boolean;
  close(): Promise<void>;
}

/**
 * A writer for a target that takes rows in requests. It buffers, limits each request's time, retries, and finds bad rows.
 * A request that may have been applied is repeated only if the contract is `idempotent`, or the job allows duplicates.
 */
export function batchingWriter<Item>(context: WriterContext, batching: Batching<Item> | RequestBuffer): BatchingWriter {
  const buffer = "encode" in batching ? itemBuffer(context, batching) : batching;
  const { inFlight = 1 } = buffer;
  if (inFlight > 1 && context.contract.model !== "append")
    throw new Error("inFlight must be 1 for this sink, or an older row could overwrite a newer one.");
  const ending = new AbortController();
  const signal = AbortSignal.any([context.signal, ending.signal]);
  setMaxListeners(0, signal);
  const requests = new Set<Promise<void>>();
  let hasSent = false;

  async function waitForAtMost(count: number): Promise<void> {
    while (requests.size > count) await Promise.race(requests);
    signal.throwIfAborted();
  }

  async function startRequest(): Promise<void> {
    await waitForAtMost(inFlight - 1);
    // The first error stops the other requests, and the next wait throws it.
    const request: Promise<void> = buffer
      .sendNext(signal)
      .catch((error: unknown) => ending.abort(error))
      .finally(() => requests.delete(request));
    requests.add(request);
    hasSent = true;
  }

  async function flush(): Promise<void> {
    while (!buffer.isEmpty()) await startRequest();
    await waitForAtMost(0);
  }

  return {
    async write(batch) {
      const add = buffer.adderFor(batch);
      for (let index = 0, count = countRows(batch); index < count; index++) {
        const isPair = otherHalfOf(batch, index) === index + 1;
        const added = add(index, isPair);
        // An await for every row would cost as much as encoding it.
        const fault = added instanceof Promise ? await added : added;
        if (fault) for (const rejection of withOtherHalf({ ...fault, batch })) context.reject(rejection);
        if (isPair) index++;
        while (buffer.isFull()) await startRequest();
      }
    },
    flush,
    async prepareCommit() {
      await flush();
      hasSent = false;
      return undefined;
    },
    hasSentRows: () => hasSent,
    async close() {
      ending.abort();
      await Promise.all(requests);
    },
  };
}
