import { setTimeout as sleep } from "node:timers/promises";
import { isTransient, messageOf, retryAfterOf } from "../errors/errors.ts";
import type { Awaitable, TaskContext } from "./context.ts";

export interface RetryPolicy {
  /** The most attempts, including the first. The default of 12 waits about a minute in all. */
  readonly attempts?: number;
  /** The pause after the first failure, 100 by default. Each later pause is twice as long, up to `longestDelayMs`. */
  readonly firstDelayMs?: number;
  /** 10,000 by default. An error's `retryAfterMs` may ask for more, up to five minutes. */
  readonly longestDelayMs?: number;
  /** Whether the error is temporary and the request is safe to repeat. By default, whether the error is `transient`. */
  shouldRetry?(error: unknown): boolean;
  /** Called before each pause. By default it logs a warning. */
  onRetry?(error: unknown): void;
}

const LONGEST_RETRY_AFTER_MS = 300_000;

/**
 * Calls `request` until it succeeds, with exponential backoff. `attempt` counts from 1.
 * Throws the request's error when the policy allows no more attempts, and stops when `context.signal` aborts.
 * A request that timed out may have been applied, so retry only idempotent requests.
 */
export async function retry<T>(
  request: (attempt: number) => Awaitable<T>,
  { logger, signal, metrics }: Pick<TaskContext, "logger" | "signal" | "metrics">,
  { attempts = 12, firstDelayMs = 100, longestDelayMs = 10_000, shouldRetry = isTransient, onRetry }: RetryPolicy = {},
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await request(attempt);
    } catch (error) {
      signal.throwIfAborted();
      const askedMs = retryAfterOf(error) ?? 0;
      if (attempt >= attempts || !shouldRetry(error) || askedMs > LONGEST_RETRY_AFTER_MS) throw error;
      if (onRetry) onRetry(error);
      else logger.warn(`A request failed and will be tried again: ${messageOf(error)}`);
      metrics?.countRetry();
      const delayMs = Math.max(askedMs, Math.min(longestDelayMs, firstDelayMs * 2 ** (attempt - 1)));
      // The jitter spreads out requests that failed at the same moment.
      await sleep(delayMs * (1 + Math.random() / 4), undefined, { signal }).catch(() => signal.throwIfAborted());
    }
  }
}
