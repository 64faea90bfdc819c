import { ConnectorError, messageOf } from "../errors/errors.ts";
import type { Awaitable, TaskContext } from "./context.ts";

/** The codes of Node and of `fetch` for a request that has not reached the server. */
const NOT_SENT = /^(ECONNREFUSED|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;
const BROKEN = /^(ECONNRESET|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|UND_ERR_(SOCKET|HEADERS_TIMEOUT|BODY_TIMEOUT))$/;

/**
 * Makes one request with a time limit, which holds even if the request ignores its signal.
 * A timeout and a network error become a transient `ConnectorError`, which `retry` repeats.
 */
export async function timedRequest<T>(
  request: (signal: AbortSignal) => Awaitable<T>,
  { signal, metrics }: Pick<TaskContext, "signal" | "metrics">,
  timeoutMs = 60_000,
): Promise<T> {
  signal.throwIfAborted();
  // AbortSignal.any would keep each request's signal alive for as long as the job runs.
  const own = new AbortController();
  const stop = (): void => own.abort(signal.reason);
  const aborted = new Promise<never>((_, reject) =>
    own.signal.addEventListener("abort", () => reject(own.signal.reason)),
  );
  const timer = setTimeout(() => {
    own.abort(new ConnectorError(`The server has not answered within ${timeoutMs / 1000} s.`, { transient: true }));
  }, timeoutMs);
  signal.addEventListener("abort", stop);
  const startedAt = performance.now();
  try {
    return await Promise.race([aborted, request(own.signal)]);
  } catch (error) {
    throw asNetworkError(error);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
    metrics?.timeRequest(performance.now() - startedAt);
  }
}

function asNetworkError(error: unknown): unknown {
  if (!(error instanceof Error) || error.name === "ConnectorError") return error;
  // `fetch` says only "fetch failed", and has the reason in `cause`.
  const reason = error.cause instanceof Error && !("code" in error) ? error.cause : error;
  const code = String((reason as NodeJS.ErrnoException).code);
  const message = `The request failed: ${messageOf(reason) || code}.`;
  if (NOT_SENT.test(code)) return new ConnectorError(message, { retryAfterMs: 0, cause: error });
  if (BROKEN.test(code)) return new ConnectorError(message, { transient: true, cause: error });
  return error instanceof TypeError && reason !== error ? new ConnectorError(message, { cause: error }) : error;
}
