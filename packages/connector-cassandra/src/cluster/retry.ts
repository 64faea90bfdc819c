import { ConnectorError, isOptionsError, retry, type TaskContext } from "@outfall/connector-api";
import { adviceForRefusal, adviceForUnreachable, describeFailure, outcomeOf } from "../protocol/errors.ts";

/** With the backoff between them, the attempts take about a minute, which is long enough for a node to restart. */
export const MAX_ATTEMPTS = 12;
const FIRST_DELAY_MS = 100;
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
  run<T>(request: (earlierAttempts: number) => Promise<T>, spent = 0): Promise<T> {
    // The retry policy is built only after a failure, because every write passes through here.
    return request(spent).catch((error: unknown) => this.retryFailed(error, request, spent));
  }

  /** Like `run`, after the caller has made the first attempt and got `failure`. */
  async retryFailed<T>(failure: unknown, request: (earlier: number) => Promise<T>, spent: number): Promise<T> {
    let attempts = spent + 1;
    const giveUpAt = performance.now() + MAX_RETRY_MS;
    try {
      // Attempt 1 has already failed, so `retry` gets that failure instead of a new request.
      return await retry((attempt) => (attempt === 1 ? Promise.reject(failure) : request(attempts++)), this.context, {
        attempts: MAX_ATTEMPTS - spent,
        firstDelayMs: FIRST_DELAY_MS * 2 ** spent,
        shouldRetry: (error) => {
          const outcome = outcomeOf(error);
          const isSafe = outcome === "not-sent" || (outcome === "unknown" && this.isIdempotent);
          return isSafe && performance.now() <= giveUpAt;
        },
        onRetry: (error) => this.warn(error),
      });
    } catch (error) {
      this.context.signal.throwIfAborted();
      throw isOptionsError(error) ? error : this.explain(error, attempts);
    }
  }

  private explain(cause: unknown, attempts: number): ConnectorError {
    const outcome = outcomeOf(cause);
    const failed = `${this.activity} failed: ${describeFailure(cause)}.`;
    if (outcome === "final") return new ConnectorError(failed + adviceForRefusal(cause), { cause });
    if (outcome === "unknown" && !this.isIdempotent) {
      const advice = "The request may have been applied, so it is not sent again. Check the target before a new run.";
      return new ConnectorError(`${failed} ${advice}`, { cause });
    }
    const advice = `It was tried ${attempts} times. Check the cluster.${adviceForUnreachable(cause)}`;
    return new ConnectorError(`${failed} ${advice}`, { cause, transient: this.isIdempotent });
  }

  private warn(error: unknown): void {
    if (performance.now() - this.lastWarningAt < WARNING_INTERVAL_MS) return;
    this.lastWarningAt = performance.now();
    this.context.logger.warn(`${this.activity} will be tried again: ${describeFailure(error)}.`);
  }
}
