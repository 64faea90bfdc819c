import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ConnectorError } from "@outfall/connector-api";
import { expect, test, vi } from "vitest";
import { InvalidJobError, readRows, use } from "../index.ts";
import { collector, folderWith, numbers, readerOf, rowsEvent, scale } from "../plugins.fixture.ts";

async function collect(rows, into = []) {
  for await (const row of rows) into.push(row);
  return into;
}

test("the rows of all subtasks arrive as objects", async () => {
  const source = use(numbers, { splits: [[[1, 2], [3]], [[4]]], parallelism: 2 });
  const rows = await collect(readRows({ source, transform: ({ n }) => ({ n: n * 10 }) }));
  expect(rows.map(({ n }) => n).sort()).toEqual([10, 20, 30, 40]);
});

test.each([
  ["without a sink", "", [{ n: 2 }]],
  ["with sinks", "sink { Collect { plugin_input = a }, Collect { plugin_input = b } }", [{ n: 1 }]],
])("a job file %s gives the rows that its first sink would get, and nothing is written", async (_, sinks, expected) => {
  const text = `source { Numbers { plugin_output = a } }, transform { Scale { by = 2, plugin_output = b } }, ${sinks}`;
  const { plugin, writers } = collector();
  const stateDir = folderWith({});
  const options = { plugins: [numbers, scale, plugin], onWarning() {}, stateDir };
  expect([await collect(readRows({ text }, options)), writers, readdirSync(stateDir)]).toEqual([expected, [], []]);
});

test("the source waits for a slow caller, no checkpoint times out, and leaving the loop ends the reader", async () => {
  const state = { batches: 0, isEnded: false };
  const endless = readerOf(async function* () {
    try {
      for (;;) yield rowsEvent(state.batches++);
    } finally {
      state.isEnded = true;
    }
  });
  const env = { "checkpoint.interval": 1, "checkpoint.timeout": 50 };
  for await (const { n } of readRows({ env, source: use(endless, {}) })) {
    if (n === 0) await sleep(200);
    if (n === 3) break;
  }
  expect(state).toEqual({ batches: expect.toBeOneOf([4, 5]), isEnded: true });
});

test("a failure is thrown after the rows before it, and no row is repeated", async () => {
  const failing = readerOf(async function* () {
    yield rowsEvent(1);
    throw new ConnectorError("busy", { transient: true });
  });
  const seen = [];
  await expect(collect(readRows({ source: use(failing, {}) }), seen)).rejects.toThrow("busy");
  expect(seen).toEqual([{ n: 1 }]);
  await expect(collect(readRows({ source: use(numbers, { splits: "x" }) }))).rejects.toThrow(InvalidJobError);
});

test("a signal fails a batch job, so that a part of the rows cannot pass for all", async () => {
  const stop = new AbortController();
  const stalling = readerOf(async function* ({ signal }) {
    yield rowsEvent(1);
    await vi.waitUntil(() => signal.aborted);
  });
  const rows = readRows({ source: use(stalling, {}) }, { signal: stop.signal });
  await rows.next();
  stop.abort(new Error("enough"));
  await expect(rows.next()).rejects.toThrow("enough");
});

test("a delete does not pass for a live row", async () => {
  await expect(collect(readRows({ source: use(numbers, { kinds: ["DELETE"] }) }))).rejects.toThrow("DELETE rows");
});
