import { expect, test, vi } from "vitest";
import { ConnectorError, retry } from "../index.ts";

const busy = new ConnectorError("busy", { transient: true });
const contextWith = (signal = new AbortController().signal) => ({
  signal,
  logger: { warn: vi.fn() },
  metrics: { countRetry: vi.fn() },
});

test("a transient failure is retried, logged and counted", async () => {
  const context = contextWith();
  const request = (attempt) => (attempt < 3 ? Promise.reject(busy) : attempt);
  expect(await retry(request, context, { firstDelayMs: 1 })).toBe(3);
  expect(context.logger.warn.mock.calls).toEqual(Array(2).fill(["A request failed and will be tried again: busy"]));
  expect(context.metrics.countRetry).toHaveBeenCalledTimes(2);
});

test.each([
  ["an error that is not transient", new Error("refused"), {}, 1],
  ["a transient error", busy, { attempts: 3 }, 3],
  ["an error that the policy accepts", new Error("503"), { attempts: 2, shouldRetry: () => true }, 2],
])("%s is thrown after its last attempt", async (_, error, policy, attempts) => {
  const request = vi.fn().mockRejectedValue(error);
  await expect(retry(request, contextWith(), { firstDelayMs: 1, ...policy })).rejects.toBe(error);
  expect(request).toHaveBeenCalledTimes(attempts);
});

test("a pause ends with the signal's reason when the job fails", async () => {
  const failure = new AbortController();
  const policy = { firstDelayMs: 1e9, onRetry: () => setImmediate(() => failure.abort(new Error("job failed"))) };
  await expect(retry(() => Promise.reject(busy), contextWith(failure.signal), policy)).rejects.toThrow("job failed");
});
