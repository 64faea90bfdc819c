import type { Rejection, RowBatch } from "../batch/batch.ts";
import { rowAt } from "../batch/columns.ts";
import { withOtherHalf } from "../batch/updates.ts";
import type { Row } from "../data/types.ts";
import { isTransient, isValueError, retryAfterOf, ValueError } from "../errors/errors.ts";
import type { Awaitable } from "./context.ts";
import { type RetryPolicy, retry } from "./retry.ts";
import type { WriterContext } from "./sink.ts";
import { timedRequest } from "./timed-request.ts";

/**
 * For a sink that encodes columns straight into its requests, and whose client has its own time limits and retries.
 * Other sinks give `batchingWriter` a `Batching`.
 */
export interface RequestBuffer {
  /**
   * Returns a function that adds the row at `index`. With `isPair`, that row and the next are the halves of an update.
   * For a bad row, the function adds nothing, and returns why.
   */
  adderFor(batch: RowBatch): (index: number, isPair: boolean) => Awaitable<Omit<Rejection, "batch"> | undefined>;
  isFull(): boolean;
  isEmpty(): boolean;
  /** Takes one request's rows out of the buffer before its first `await`, and resolves when the target has stored them. */
  sendNext(signal: AbortSignal): Promise<void>;
  /** As in `Batching`. */
  readonly inFlight?: number;
}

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

interface Entry<Item> {
  readonly item: Item;
  readonly batch: RowBatch;
  readonly index: number;
}

/** A buffer of encoded items. It limits each request's time, retries, and halves a request that has a bad row. */
export function itemBuffer<Item>(context: WriterContext, batching: Batching<Item>): RequestBuffer {
  const { maxRows = 1000, maxBytes = 1024 * 1024, inFlight } = batching;
  const entries: Entry<Item>[] = [];
  let bytes = 0;
  return {
    inFlight,
    adderFor(batch) {
      const kept = context.keepForRejection(batch);
      return (index, isPair) => {
        const last = isPair ? index + 1 : index;
        try {
          const item = batching.encode(changeAt(batch, index, isPair));
          entries.push({ item, batch: kept, index: last });
          bytes += sizeOf(item);
          return undefined;
        } catch (error) {
          if (!isValueError(error)) throw error;
          return { index: last, reason: error.message };
        }
      };
    },
    isFull: () => entries.length >= maxRows || bytes > maxBytes,
    isEmpty: () => entries.length === 0,
    sendNext(signal) {
      // The item that has crossed the limit waits for the next request.
      const taken = entries.splice(0, bytes > maxBytes ? Math.max(1, entries.length - 1) : entries.length);
      bytes = sizeOf(entries[0]?.item);
      return deliver(taken, batching, { ...context, signal });
    },
  };
}

function sizeOf(item: unknown): number {
  return typeof item === "string" || item instanceof Uint8Array ? Buffer.byteLength(item) : 0;
}

function changeAt(batch: RowBatch, index: number, isPair: boolean): Change {
  if (isPair) return { kind: "UPDATE", row: rowAt(batch, index + 1), before: rowAt(batch, index) };
  const kind = batch.kinds?.[index] ?? "INSERT";
  if (kind === "UPDATE_BEFORE") throw new ValueError("an UPDATE_BEFORE is not followed by its UPDATE_AFTER");
  return { kind: kind === "UPDATE_AFTER" ? "UPDATE" : kind, row: rowAt(batch, index) };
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
    if (!isValueError(error)) throw error;
    if (entries.length === 1) {
      const { batch, index } = entries[0] as Entry<Item>;
      for (const rejection of withOtherHalf({ batch, index, reason: error.message })) context.reject(rejection);
      return;
    }
    const middle = Math.ceil(entries.length / 2);
    for (const half of [entries.slice(0, middle), entries.slice(middle)]) await deliver(half, batching, context);
  }
}
