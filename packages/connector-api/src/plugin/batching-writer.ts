import { setMaxListeners } from "node:events";
import type { RowBatch } from "../batch/batch.ts";
import { countRows, rowAt } from "../batch/columns.ts";
import { otherHalfOf, withOtherHalf } from "../batch/updates.ts";
import type { Row } from "../data/types.ts";
import { isTransient, isValueError, retryAfterOf, ValueError } from "../errors/errors.ts";
import type { Awaitable } from "./context.ts";
import { type RetryPolicy, retry } from "./retry.ts";
import type { SinkWriter, WriterContext } from "./sink.ts";
import { timedRequest } from "./timed-request.ts";

/** One row, or both halves of an update. */
export interface Change {
  readonly kind: "INSERT" | "UPDATE" | "DELETE";
  /** The new values. For a delete, the old ones. */
  readonly row: Row;
  /** The old values of an update, if the source has them. If the key differs from that of `row`, delete the old key. */
  readonly before?: Row;
}

export interface Batching<Item> {
  /** Throws `ValueError` for a bad row. */
  encode(change: Change): Item;
  /**
   * Resolves when the target has stored all the items. Throws `ValueError` if it refuses one, and has stored none.
   * The writer then sends smaller and smaller parts, until it has found the bad rows.
   */
  send(items: readonly Item[], signal: AbortSignal): Awaitable<unknown>;
  /** The most items in one request. 1000 by default. */
  readonly maxRows?: number;
  /** The most bytes in one request, unless one item is larger. 1 MiB by default. Only strings and bytes are measured. */
  readonly maxBytes?: number;
  /** The most requests at a time. 1 by default. Only the model `append` allows more, because they lose their order. */
  readonly inFlight?: number;
  /** The time limit of one request. 60,000 by default. */
  readonly timeoutMs?: number;
  readonly retry?: Omit<RetryPolicy, "shouldRetry">;
}

export type BatchingWriter = Required<
  Pick<SinkWriter<never>, "write" | "flush" | "prepareCommit" | "hasSentRows" | "close">
>;

interface Entry<Item> {
  readonly item: Item;
  readonly batch: RowBatch;
  readonly index: number;
}

/**
 * A writer for a target that takes rows in requests. It buffers, limits each request's time, retries, and finds bad rows.
 * A request that may have been applied is repeated only if the contract is `idempotent`, or the job allows duplicates.
 */
export function batchingWriter<Item>(context: WriterContext, batching: Batching<Item>): BatchingWriter {
  const { maxRows = 1000, maxBytes = 1024 * 1024, inFlight = 1 } = batching;
  if (inFlight > 1 && context.contract.model !== "append")
    throw new Error("inFlight must be 1 for this sink, or an older row could overwrite a newer one.");
  const ending = new AbortController();
  const signal = AbortSignal.any([context.signal, ending.signal]);
  setMaxListeners(0, signal);
  const requests = new Set<Promise<void>>();
  let entries: Entry<Item>[] = [];
  let bytes = 0;
  let hasSent = false;

  async function waitForAtMost(count: number): Promise<void> {
    while (requests.size > count) await Promise.race(requests);
    signal.throwIfAborted();
  }

  async function startRequest(): Promise<void> {
    if (entries.length === 0) return;
    await waitForAtMost(inFlight - 1);
    // The first error stops the other requests, and the next wait throws it.
    const request: Promise<void> = deliver(entries, batching, { ...context, signal })
      .catch((error: unknown) => ending.abort(error))
      .finally(() => requests.delete(request));
    requests.add(request);
    [entries, bytes, hasSent] = [[], 0, true];
  }

  async function flush(): Promise<void> {
    await startRequest();
    await waitForAtMost(0);
  }

  return {
    async write(batch) {
      const kept = context.keepForRejection(batch);
      for (let index = 0, count = countRows(batch); index < count; index++) {
        // The first half of an update goes with the second.
        if (otherHalfOf(batch, index) === index + 1) continue;
        let item: Item;
        try {
          item = batching.encode(changeAt(batch, index));
        } catch (error) {
          reject({ batch, index }, error, context);
          continue;
        }
        const size = typeof item === "string" || item instanceof Uint8Array ? Buffer.byteLength(item) : 0;
        if (bytes + size > maxBytes) await startRequest();
        bytes += size;
        if (entries.push({ item, batch: kept, index }) >= maxRows) await startRequest();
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

function changeAt(batch: RowBatch, index: number): Change {
  const kind = batch.kinds?.[index] ?? "INSERT";
  if (kind === "UPDATE_BEFORE") throw new ValueError("an UPDATE_BEFORE is not followed by its UPDATE_AFTER");
  const row = rowAt(batch, index);
  if (kind !== "UPDATE_AFTER") return { kind, row };
  return { kind: "UPDATE", row, before: otherHalfOf(batch, index) === undefined ? undefined : rowAt(batch, index - 1) };
}

async function deliver<Item>(entries: Entry<Item>[], batching: Batching<Item>, context: WriterContext): Promise<void> {
  const { delivery, allowsDuplicates } = context.contract;
  const mayRepeat = delivery === "idempotent" || (delivery === "at-least-once" && allowsDuplicates === true);
  const shouldRetry = (error: unknown): boolean =>
    isTransient(error) && (mayRepeat || retryAfterOf(error) !== undefined);
  const items = entries.map(({ item }) => item);
  const send = (signal: AbortSignal): Awaitable<unknown> => batching.send(items, signal);
  try {
    await retry(() => timedRequest(send, context, batching.timeoutMs), context, { ...batching.retry, shouldRetry });
  } catch (error) {
    if (entries.length === 1 || !isValueError(error)) return reject(entries[0] as Entry<Item>, error, context);
    const middle = Math.ceil(entries.length / 2);
    for (const half of [entries.slice(0, middle), entries.slice(middle)]) await deliver(half, batching, context);
  }
}

/** Rethrows any error but a `ValueError`. */
function reject({ batch, index }: Omit<Entry<unknown>, "item">, error: unknown, context: WriterContext): void {
  if (!isValueError(error)) throw error;
  for (const rejection of withOtherHalf({ batch, index, reason: error.message })) context.reject(rejection);
}
