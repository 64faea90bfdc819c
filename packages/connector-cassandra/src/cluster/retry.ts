import { setTimeout as sleep } from "node:timers/promises";
import { ConnectorError, isOptionsError, type TaskContext } from "@outfall/connector-api";
import { adviceForRefusal, adviceForUnreachable, describeFailure, outcomeOf } from "../protocol/errors.ts";

/** With the delays below, the attempts take about a minute. That is long enough for a node to restart. */
export const MAX_ATTEMPTS = 12;
const FIRST_DELAY_MS = 100;
const MAX_DELAY_MS = 10_000;
/** Ends the retries early when the attempts are slow, because they time out or wait in a queue. */
const MAX_RETRY_MS = 120_000;
const WARNING_INTERVAL_MS = 5000;

export type RetryContext = Pick<TaskContext, "logger" | "signal" | "metrics">;

/** Retries a request after a transient failure, with exponential backoff. The source, sink and verifier all use it. */
export class Retrier {
  private lastWarningAt = Number.NEGATIVE_INFINITY;

  /** `activity` starts the messages, as in "Writing to shop.orders". */
  constructor(
    private readonly activity: string,
    private readonly context: RetryContext,
    private readonly isIdempotent = true,
  ) {}

  /** `request` gets the number of earlier attempts. `spent` counts attempts that were made before this call. */
  async run<T>(request: (earlierAttempts: number) => Promise<T>, spent = 0): Promise<T> {
    let firstFailureAt: number | undefined;
    for (let attempt = spent + 1; ; attempt++) {
      try {
        return await request(attempt - 1);
      } catch (error) {
        this.context.signal.throwIfAborted();
        firstFailureAt ??= performance.now();
        this.throwUnlessRepeatable(error, attempt, performance.now() - firstFailureAt);
        this.warn(error);
        this.context.metrics?.countRetry();
        const delay = Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** (attempt - 1));
        // The jitter keeps requests that failed together from being retried at the same moment.
        await sleep(delay * (1 + Math.random() / 4), undefined, { signal: this.context.signal });
      }
    }
  }

  private throwUnlessRepeatable(cause: unknown, attempt: number, failingMs: number): void {
    const outcome = outcomeOf(cause);
    const failed = `${this.activity} failed: ${describeFailure(cause)}.`;
    if (isOptionsError(cause)) throw cause;
    if (outcome === "final") throw new ConnectorError(failed + adviceForRefusal(cause), { cause });
    if (outcome === "unknown" && !this.isIdempotent) {
      const advice = "The request may have been applied, so it is not sent again. Check the target before a new run.";
      throw new ConnectorError(`${failed} ${advice}`, { cause });
    }
    if (attempt === MAX_ATTEMPTS || failingMs > MAX_RETRY_MS) {
      const advice = `It was tried ${attempt} times. Check the cluster.${adviceForUnreachable(cause)}`;
      throw new ConnectorError(`${failed} ${advice}`, { cause, transient: this.isIdempotent });
    }
  }

  private warn(error: unknown): void {
    if (performance.now() - this.lastWarningAt < WARNING_INTERVAL_MS) return;
    this.lastWarningAt = performance.now();
    this.context.logger.warn(`${this.activity} will be tried again: ${describeFailure(error)}.`);
  }
}
