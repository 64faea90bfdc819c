import { expect, test } from "vitest";
import { collector, readerOf, rowsEvent, run } from "../plugins.fixture.ts";

// A limit is a lower bound on time, which no busy machine can break.

const upTo = (count) => Array.from({ length: count }, (_, n) => n);

async function runLimited(env, event, options = {}) {
  const arrivals = [];
  const startedAt = performance.now();
  const write = (batch) => void arrivals.push({ ...batch, afterMs: performance.now() - startedAt });
  const source = readerOf(async function* () {
    yield event;
  });
  const sink = collector({ writer: () => ({ write }) });
  const result = await run(`env { ${env} } source { Numbers {} } sink { Collect {} }`, {
    sink,
    plugins: [source],
    ...options,
  });
  return { ...result, arrivals };
}

test.each([
  ["read_limit.rows_per_second = 100", rowsEvent(...upTo(50))],
  ["read_limit.bytes_per_second = 800", rowsEvent(...upTo(50))],
  ["read_limit { rows_per_second = 9999, bytes_per_second = 1000 }", rowsEvent(...upTo(50).map(() => "ééééé"))],
])("%s holds at every moment, though the source gives one large batch", async (env, event) => {
  const { arrivals, problems } = await runLimited(env, event);
  expect([arrivals.flatMap(({ rows }) => rows), problems]).toEqual([event.batch.rows, []]);
  expect(arrivals.map(({ rows }) => rows.length)).toEqual([10, 10, 10, 10, 10]);
  for (const [index, { afterMs }] of arrivals.entries()) expect(afterMs).toBeGreaterThanOrEqual(100 * (index + 1));
});

test("the halves of an update stay together", async () => {
  const event = rowsEvent(...upTo(4));
  event.batch.kinds = ["INSERT", "UPDATE_BEFORE", "UPDATE_AFTER", "INSERT"];
  const { arrivals } = await runLimited("read_limit.rows_per_second = 10", event);
  expect(arrivals.map(({ origin }) => origin.numbers)).toEqual([[1], [2, 3], [4]]);
});

test("a checkpoint that waits for the limit does not time out", async () => {
  const env = "read_limit.rows_per_second = 10, checkpoint { interval = 1, timeout = 1500 }, job.retry.times = 0";
  expect((await runLimited(env, rowsEvent(...upTo(25)))).report).toMatchObject({ status: "done", written: 25 });
});

test("a stop lets the rest of the batch pass, so that the checkpoint is whole", async () => {
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: () => stop.abort(new Error("stopped")) };
  const { report } = await runLimited("read_limit.rows_per_second = 5", rowsEvent(...upTo(100_000)), options);
  expect(report).toMatchObject({ status: "stopped", read: 100_000, written: 100_000 });
});
