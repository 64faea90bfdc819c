import { once } from "node:events";
import { ConnectorError, changeTable } from "@outfall/connector-api";
import { describe, expect, test, vi } from "vitest";
import { ANY_ROW, collector, folderWith, numbers, readerOf, rowsEvent, run, scale } from "../plugins.fixture.ts";

const OFTEN = "checkpoint.interval = 1, job.retry.interval.seconds = 0";
const jobWith = (env = "") => `env { ${OFTEN}, ${env} } source { Numbers {} } sink { Collect {} }`;
const rowsOf = (writers) => writers.flatMap(({ rows }) => rows);

/** Yields 1, waits until a checkpoint holds it, and then throws the next error or yields 2. */
function faltering(...errors) {
  let checkpoints = 0;
  const source = readerOf(async function* (_, position) {
    if (position === undefined) {
      yield rowsEvent(1);
      const seen = checkpoints;
      await vi.waitUntil(() => checkpoints > seen + 1, { interval: 1, timeout: 60_000 });
    }
    if (errors.length > 0) throw errors.shift();
    yield rowsEvent(2);
  });
  const writer = () => ({ prepareCommit: () => void checkpoints++ });
  return { plugins: [source], writer };
}

describe("a job restarts", () => {
  const passing = () => new ConnectorError("busy", { transient: true });

  test("from its last checkpoint after a transient error", async () => {
    const { plugins, writer } = faltering(passing(), passing());
    const { report, writers, logs } = await run(jobWith(), { plugins, sink: collector({ writer }) });
    expect(report).toMatchObject({ status: "done", read: 2, written: 2, unconfirmed: 0 });
    expect(writers.map(({ rows }) => rows)).toEqual([[1], [], [2]]);
    expect(logs).toContain("Numbers source (line 1): busy Restart 2 of 3 from the last checkpoint begins in 0 s.");
  });

  test.each([
    ["no more than job.retry.times", "job.retry.times = 1", [passing(), passing()], ANY_ROW, 2],
    ["never after another error", "", [new Error("busy")], ANY_ROW, 1],
    ["never if a sink is unsafe to replay", "", [passing()], { ...ANY_ROW, delivery: "unsafe-to-replay" }, 1],
  ])("%s", async (_, env, errors, contract, attempts) => {
    const { plugins, writer } = faltering(...errors);
    const { report, writers } = await run(jobWith(env), { plugins, sink: collector({ writer, contract }) });
    expect(report).toMatchObject({ status: "failed", written: 1, resumable: contract === ANY_ROW });
    expect(writers).toHaveLength(attempts);
  });

  test("when a checkpoint times out", async () => {
    let attempts = 0;
    const writer = (_, { signal }) =>
      attempts++ > 0 ? {} : { prepareCommit: () => once(signal, "abort").then(() => {}) };
    const { report, logs } = await run(jobWith("checkpoint.timeout = 1000"), { sink: collector({ writer }) });
    expect(report).toMatchObject({ status: "done", read: 1, written: 1 });
    expect(logs.join()).toContain("Checkpoint 1 took longer than checkpoint.timeout (1000 ms)");
  });

  test("never beside a writer that does not stop", async () => {
    const sink = collector({ writer: () => ({ prepareCommit: () => new Promise(() => {}) }) });
    const { report, writers } = await run(jobWith("checkpoint.timeout = 20"), { sink });
    expect(report.error).toMatch(/longer than checkpoint.timeout .* did not stop/);
    expect(writers).toHaveLength(1);
  });
});

test("a run that could double increments is resumed only after a clean stop", async () => {
  const contract = { ...ANY_ROW, delivery: "unsafe-to-replay" };
  const crashed = folderWith({});
  const { plugins, writer } = faltering(new Error("gone"));
  await run(jobWith(), { plugins, sink: collector({ writer, contract }), stateDir: crashed });
  const refused = await run(jobWith(), { sink: collector({ contract }), stateDir: crashed, resume: true });
  expect(refused).toMatchObject({ error: { name: "ResumeError", message: /a second time/ }, writers: [] });

  const stop = new AbortController();
  const stateDir = folderWith({});
  const job = "source { Numbers { splits = [[[1], [2]]] } } sink { Collect {} }";
  await run(job, { sink: collector({ contract }), stateDir, signal: stop.signal, onProgress: () => stop.abort() });
  expect(rowsOf((await run(job, { sink: collector({ contract }), stateDir, resume: true })).writers)).toEqual([2]);
});

describe("a streaming job", () => {
  const job = jobWith("job.mode = STREAMING");

  test("commits while its reader is idle, runs until it is stopped, and goes on from there", async () => {
    const stateDir = folderWith({});
    const source = readerOf(async function* ({ signal }, position = 0) {
      yield rowsEvent(position + 1);
      await once(signal, "abort");
    });
    for (const n of [1, 2]) {
      const stop = new AbortController();
      const commit = vi.fn(() => stop.abort());
      const sink = collector({ createCommitter: () => ({ commit }) });
      const outcome = await run(job, { plugins: [source], sink, stateDir, resume: true, signal: stop.signal });
      expect(outcome.report).toMatchObject({ status: "stopped", read: n, written: n, resumable: true });
      expect([outcome.error, rowsOf(outcome.writers), commit.mock.calls.length]).toEqual([undefined, [n], 1]);
    }
  });

  test("outlives a source that ends", async () => {
    const stop = new AbortController();
    let checkpoints = 0;
    const sink = collector({ writer: () => ({ prepareCommit: () => void (++checkpoints === 10 && stop.abort()) }) });
    const { report } = await run(job, { sink, signal: stop.signal });
    expect([report.status, report.written, checkpoints]).toEqual(["stopped", 1, 11]);
  });

  test("gives each endless split a subtask, and a batch job refuses them", async () => {
    const splits = ["a", "b"].map((id) => ({ id, endless: true, data: { id: "", batches: [[1]] } }));
    const plugins = [{ ...numbers, plan: ({ tables }) => ({ tables, splits }) }];
    const stop = new AbortController();
    const onProgress = ({ read }) => read === 2 && stop.abort();
    expect((await run(job, { plugins, signal: stop.signal, onProgress })).writers).toHaveLength(2);
    expect((await run(jobWith(), { plugins })).problems).toEqual([expect.stringContaining("never ends")]);
  });
});

test("a schema change survives a resume, in the transforms and the sinks", async () => {
  const stateDir = folderWith({});
  const table = { columns: [{ name: "n", type: { kind: "int" } }] };
  const first = changeTable(table, [{ action: "rename", from: "n", to: "m" }]);
  const second = changeTable(first.after, [{ action: "modify", column: { name: "m", type: { kind: "double" } } }]);
  const events = [rowsEvent(1), { change: first }, rowsEvent(2), { change: second }, rowsEvent(3)];
  const source = readerOf(async function* (_, next = 0) {
    for (let i = next; i < events.length; i++) yield { type: "schema-change", ...events[i], position: i + 1 };
  });
  const passing = {
    ...scale,
    createTransformer: () => ({ transform: (batch) => batch, applySchemaChange: (change) => change }),
  };
  const seen = [];
  let canModify = false;
  const writer = (_, context) => {
    seen.push(`open ${context.table.columns[0].name}`);
    return {
      write: ({ rows }) => void seen.push(`${rows}`),
      applySchemaChange({ changes: [{ action }] }) {
        if (action === "modify" && !canModify) throw new Error("alter the target");
        seen.push(action);
      },
    };
  };
  const job = "source { Numbers {} } transform { Scale { by = 1 } } sink { Collect {} }";
  const options = { plugins: [source, passing], sink: collector({ writer }), stateDir, resume: true };
  expect((await run(job, options)).report).toMatchObject({ status: "failed", written: 2 });
  canModify = true;
  expect((await run(job, options)).report).toMatchObject({ status: "done", read: 3, written: 3 });
  expect(seen).toEqual(["open n", "1", "rename", "2", "open m", "modify", "3"]);
});

test("what planning keeps open is closed before a restart plans anew, and at the end", async () => {
  const log = [];
  const plan = (_, { keepOpen }) => {
    log.push("open");
    keepOpen({ close: () => void log.push("close") });
  };
  const write = () => {
    if (log.push("write") === 2) throw new ConnectorError("busy", { transient: true });
  };
  const sink = collector({ plan, writer: () => ({ write }) });
  await run("env { job.retry.interval.seconds = 0 } source { Numbers {} } sink { Collect {} }", { sink });
  expect(log).toEqual(["open", "write", "close", "open", "write", "close"]);
});
