import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ConnectorError } from "@outfall/connector-api";
import { expect, test, vi } from "vitest";
import { checkJob, ResumeError, runJob, use } from "../../index.ts";
import { collector, folderWith, numbers, scale } from "../../plugins.fixture.ts";

const schema = { table: "db.t", fields: { n: "int" } };
const rowsOf = ({ writers }) => writers.flatMap(({ rows }) => rows);
const load = (rows, sink, more = {}, options = {}) =>
  runJob({ source: { rows, schema }, sink: use(sink.plugin, {}), ...more }, { stateDir: folderWith({}), ...options });

test("plugin objects run without a job file, and only table placeholders are filled into their text", async () => {
  const sink = collector();
  const job = {
    source: use(numbers, { splits: [[[1, 2]]], tables: [schema] }),
    transform: use(scale, { by: 10 }),
    sink: use(sink.plugin, { to: "${HOME} ${table_name}", size: undefined }),
  };
  expect(await runJob(job, { stateDir: folderWith({}) })).toMatchObject({ status: "done", written: 2 });
  expect(sink.writers).toMatchObject([{ to: "${HOME} t", rows: [10, 20] }]);
});

test("a wrong option is reported with its block, and a wrong block is a TypeError", async () => {
  const source = use(numbers, {});
  const sink = use(collector().plugin, { size: "big" });
  await expect(checkJob({ source, sink })).rejects.toThrow(/^block 2: error: Option "size" must be a number/);
  await expect(checkJob({ source, sink: source })).rejects.toThrow("Block 2 is not a sink");
  await expect(checkJob({ source, sink: [sink, use(collector().plugin, {})] })).rejects.toThrow("Two different sinks");
  await expect(checkJob({ source: use(numbers, { kinds: new Set() }), sink })).rejects.toThrow(TypeError);
});

test("an iterable's rows are written in order, though it reuses one object, and no state is stored", async () => {
  const sink = collector();
  const stateDir = folderWith({});
  async function* rows() {
    for (const row = { n: 0 }; row.n < 2500; row.n++) yield row;
  }
  const report = await load(rows(), sink, { env: { "checkpoint.interval": 1 } }, { stateDir });
  expect([report.written, rowsOf(sink), readdirSync(stateDir)]).toEqual([2500, [...Array(2500).keys()], []]);
});

test("the rows of a slow iterable do not wait for the next", async () => {
  const sink = collector();
  async function* rows() {
    yield { n: 1 };
    await vi.waitUntil(() => rowsOf(sink).length === 1, { timeout: 30_000 });
    yield [2];
  }
  await load(rows(), sink);
  expect(rowsOf(sink)).toEqual([1, 2]);
});

test("a row that does not fit is a bad row", async () => {
  const rows = [{ n: 1 }, { n: "x" }, { m: 3 }];
  await expect(load(rows, collector())).rejects.toThrow('Row 2 of "the iterable" is rejected in column "n"');
  const path = join(folderWith({}), "bad.jsonl");
  expect(await load(rows, collector(), { env: { "dead_letter.path": path } })).toMatchObject({
    written: 1,
    rejected: 2,
  });
  expect(readFileSync(path, "utf8")).toContain("{ m: 3 }");
});

test("a failure is neither restarted nor resumed, since the rows are gone, and it ends the iterable", async () => {
  const write = vi.fn().mockRejectedValueOnce(new ConnectorError("busy", { transient: true }));
  const state = { taken: 0, isEnded: false };
  function* endless() {
    try {
      for (;;) yield { n: state.taken++ };
    } finally {
      state.isEnded = true;
    }
  }
  const sink = collector({ writer: () => ({ write }) });
  await expect(load(endless(), sink, { env: { "job.retry.times": 3 } })).rejects.toMatchObject({
    report: { resumable: false },
  });
  expect([write.mock.calls.length, state.isEnded, state.taken <= 1000]).toEqual([1, true, true]);
  await expect(load([], sink, {}, { resume: true })).rejects.toThrow(ResumeError);
});

test("an iterable's own error fails the job, and a stop does not wait for its next row", async () => {
  async function* failing() {
    yield { n: 1 };
    throw new Error("upstream");
  }
  await expect(load(failing(), collector())).rejects.toThrow("upstream");
  const stop = new AbortController();
  async function* stalling() {
    yield { n: 1 };
    await new Promise(() => {});
  }
  const options = { signal: stop.signal, onProgress: () => stop.abort(new Error("enough")) };
  await expect(load(stalling(), collector(), {}, options)).rejects.toMatchObject({
    report: { status: "stopped", written: 1 },
  });
});

test("a function changes, drops and multiplies rows, and may give them another schema", async () => {
  const sink = collector();
  const transform = [
    ({ n }) => (n === 2 ? null : [{ n }, { n: n * 10 }]),
    {
      schema: { fields: { text: "string" } },
      map: async (row, { kind, table }) => ({ ...row, text: `${kind} ${table} ${row.n}` }),
    },
  ];
  expect(await load([[1], [2]], sink, { transform })).toMatchObject({ read: 2, written: 2 });
  expect(sink.writers).toMatchObject([{ table: "db.t", rows: ["INSERT db.t 1", "INSERT db.t 10"] }]);
});

test.each([
  [() => Promise.reject(new Error("no luck")), "the function fails: no luck"],
  [() => ({ n: "x" }), 'the function gives a bad "n"'],
  [() => ({ m: 1 }), 'the schema has no field "m"'],
])("a function's failure or wrong result makes a bad row (%#)", async (transform, reason) => {
  await expect(load([[1]], collector(), { transform })).rejects.toThrow(new RegExp(`Row 1 of .*${reason}`));
});
