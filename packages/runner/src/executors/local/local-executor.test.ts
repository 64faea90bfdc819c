import { once } from "node:events";
import { Writable } from "node:stream";
import { setImmediate as tick } from "node:timers/promises";
import { ConnectorError, changeTable } from "@outfall/connector-api";
import { describe, expect, test, vi } from "vitest";
import * as tasks from "../../plan/tasks.ts";
import { ANY_ROW, collector, readerOf, rowsEvent, run, scale } from "../../plugins.fixture.ts";

vi.mock("../../plan/tasks.ts", { spy: true });

const TWO_TASKS = "env { parallelism = 2 } source { Numbers { splits = [[[1, 2]], [[3]]] } }";
const TABLE = { columns: [{ name: "n", type: { kind: "int" } }] };
const fail = (message) => () => Promise.reject(new Error(message));

test("the report counts what was read, filtered and written, and progress knows the total", async () => {
  const onProgress = vi.fn();
  const job = `${TWO_TASKS} env { job.name = j } transform { Scale { by = 1, drop = 2 } } sink { Collect {}, Collect {} }`;
  const { report, writers } = await run(job, { onProgress });
  expect(report).toMatchObject({ status: "done", jobName: "j", read: 3, filtered: 1, written: 4, unconfirmed: 0 });
  expect(writers.map(({ closed }) => closed)).toEqual([true, true, true, true]);
  expect(onProgress).toHaveBeenLastCalledWith({ read: 3, total: 3 });
});

test("a task runs the same after a trip through JSON", async () => {
  const { buildTasks } = await vi.importActual("../../plan/tasks.ts");
  vi.mocked(tasks.buildTasks).mockImplementationOnce((...given) => JSON.parse(JSON.stringify(buildTasks(...given))));
  const columns = [];
  const sink = collector({ writer: (_, { table }) => void columns.push(...table.columns.map(({ name }) => name)) });
  const job =
    'source { Numbers { tables = [{ fields { "10" = int, "2" = int } }] } } transform { Scale { by = 7 } } sink { Collect {} }';
  expect((await run(job, { sink })).writers).toMatchObject([{ rows: [7] }]);
  expect(columns).toEqual(["10", "2"]);
});

test("the source is not asked for more while a writer is busy", async () => {
  const events = [];
  const source = readerOf(async function* () {
    for (const n of [1, 2]) {
      events.push(`read ${n}`);
      yield rowsEvent(n);
    }
  });
  const write = ({ rows }) =>
    tick()
      .then(tick)
      .then(() => events.push(`wrote ${rows}`));
  await run("source { Numbers {} } sink { Collect {} }", {
    plugins: [source],
    sink: collector({ writer: () => ({ write }) }),
  });
  expect(events).toEqual(["read 1", "wrote 1", "read 2", "wrote 2"]);
});

describe("a failure", () => {
  test.each([
    ["write", { written: 0, unconfirmed: 1 }],
    ["prepareCommit", { written: 0, unconfirmed: 1 }],
    ["close", { written: 1, unconfirmed: 0 }],
  ])("in %s fails the job, and only confirmed rows count as written", async (method, counts) => {
    const sink = collector({ writer: () => ({ [method]: fail("lost") }) });
    const { report } = await run("source { Numbers {} }\nsink { Collect {} }", { sink });
    expect(report).toMatchObject({ status: "failed", error: "Collect sink (line 2): lost", read: 1, ...counts });
  });

  test("stops the other tasks and closes everything, and a second error is logged", async () => {
    const source = readerOf(async function* ({ subtaskIndex }) {
      while (subtaskIndex === 0) yield rowsEvent(1);
      throw new ConnectorError("gone", { transient: true });
    });
    const close = vi.fn(fail("stuck"));
    const { error, logs } = await run(`${TWO_TASKS} env { job.retry.times = 0 } sink { Collect {} }`, {
      plugins: [source],
      sink: collector({ writer: () => ({ close }) }),
    });
    expect(error).toMatchObject({ message: "Numbers source (line 1): gone", transient: true });
    expect(close).toHaveBeenCalledTimes(2);
    expect(logs).toContain("While closing: Collect sink (line 1): stuck");
  });

  test("is reported when a batch job is stopped, even if its reader ends quietly", async () => {
    const stop = new AbortController();
    const source = readerOf(async function* ({ signal }) {
      yield rowsEvent(1);
      await Promise.all([once(signal, "abort"), stop.abort(new Error("enough"))]);
    });
    const { report } = await run("source { Numbers {} } sink { Collect {} }", {
      plugins: [source],
      signal: stop.signal,
    });
    expect(report).toMatchObject({ status: "stopped", error: "enough", written: 1, resumable: true });
  });

  test("shows no secret in its message, stack or logs", async () => {
    const writer = ({ password }, { logger }) => ({
      write() {
        logger.debug(`trying ${password}`);
        throw new Error(`bad ${password}!`, { cause: new Error(`inner ${password}`) });
      },
    });
    const { error, logs } = await run('source { Numbers {} } sink { Collect { password = "h(nter2" } }', {
      sink: collector({ writer }),
    });
    expect(error.message).toBe("Collect sink (line 1): bad ******!");
    expect(error.stack).toContain("inner ******");
    expect(JSON.stringify([error, error.stack, error.cause, logs])).not.toContain("nter2");
  });
});

describe("the write contract", () => {
  const job = "source { Numbers { splits = [[[1, 2], [3, 4]]], kinds = [INSERT, DELETE] } } sink { Collect {} }";
  const withDeletes = (DELETE) => collector({ plan: () => ({ rowKinds: { ...ANY_ROW.rowKinds, DELETE } }) });

  test("drops a kind that the sink ignores", async () => {
    expect(await run(job, { sink: withDeletes("ignore") })).toMatchObject({
      report: { written: 2, filtered: 2 },
      writers: [{ rows: [1, 3] }],
    });
  });

  test("fails on a kind that the sink rejects, and says which row", async () => {
    const { report, writers } = await run(job, { sink: withDeletes("reject") });
    expect(report.error).toContain(
      'Collect sink (line 1): Row 2 of "s0" is rejected: this sink does not take DELETE rows.',
    );
    expect(writers).toMatchObject([{ rows: [] }]);
  });

  test("fails when a transform loses the kinds, rather than write a delete as an insert", async () => {
    const { report, writers } = await run(`${job} transform { Scale { by = 1 } }`);
    expect(report.error).toMatch(/^Scale transform .* could be taken for an insert/);
    expect(writers).toMatchObject([{ rows: [] }]);
  });

  test("keeps each key with one writer, also when an update moves a row between two", async () => {
    const keys = [1, 2, 3, 4, 5, 6, 7, 8, 9, 9];
    const kinds = keys.map((_, index) => (index % 2 === 0 ? "UPDATE_BEFORE" : "UPDATE_AFTER"));
    const got = [];
    const write = (batch) => void got.push(batch.kinds.map((kind, i) => `${kind} ${batch.rows[i]}`).join());
    await run(
      `source { Numbers { splits = [[[${keys}]]], kinds = [${kinds}]
         tables = [{ fields { n = int }, primaryKey { columnNames = [n] } }] } }
       sink { Collect { multi_table_sink_replica = 4 } }`,
      { sink: collector({ writer: () => ({ write }) }) },
    );
    const unpaired = got.join(";").replace(/UPDATE_BEFORE \d,UPDATE_AFTER \d/g, "");
    expect(got.join(";")).toContain("UPDATE_BEFORE 9,UPDATE_AFTER 9");
    expect(unpaired).toMatch(/DELETE/);
    expect(unpaired).not.toMatch(/UPDATE|DELETE [2468]|INSERT [1357]/);
  });

  test("refuses a schema change in a table that comes from several splits", async () => {
    const source = readerOf(async function* ({ subtaskIndex }) {
      yield subtaskIndex === 0 ? rowsEvent(1) : { type: "schema-change", change: changeTable(TABLE, []) };
    });
    const sink = collector({ writer: () => ({ applySchemaChange() {} }) });
    const { report } = await run(`${TWO_TASKS} sink { Collect {} }`, { plugins: [source], sink });
    expect(report.error).toContain("reads in several splits");
  });

  test("passes a schema change on in order, but only to stages that can follow it", async () => {
    const source = readerOf(async function* () {
      const change = changeTable(TABLE, [{ action: "rename", from: "n", to: "m" }]);
      yield* [rowsEvent(1), { type: "schema-change", change }, rowsEvent(2)];
    });
    const events = [];
    const writer = () => ({
      write: ({ rows }) => void events.push(`${rows}`),
      applySchemaChange: () => void events.push("change"),
    });
    const following = {
      ...scale,
      createTransformer: () => ({ transform: (batch) => batch, applySchemaChange: (change) => change }),
    };
    const chain = "source { Numbers {} } transform { Scale { by = 1 } } sink { Collect {} }";
    await run(chain, { plugins: [source, following], sink: collector({ writer }) });
    expect(events).toEqual(["1", "change", "2"]);

    const rejecting = collector({ writer, contract: { ...ANY_ROW, schemaChanges: "reject" } });
    expect((await run(chain, { plugins: [source] })).report.error).toMatch(/^Scale transform .* cannot follow/);
    expect((await run(chain, { plugins: [source, following], sink: rejecting })).report.error).toMatch(
      /^Collect sink .* cannot follow/,
    );
  });
});

describe("commit models", () => {
  function committing({ aggregated = false, commit = () => {}, lastPrepare = () => {} } = {}) {
    const calls = [];
    const note = (name) => (argument) => void calls.push(`${name} ${argument}`);
    const writer = (_, { subtaskIndex }) => ({
      async prepareCommit() {
        if (subtaskIndex === 1) await vi.waitUntil(() => calls.length > 0).then(lastPrepare);
        note("prepare")(subtaskIndex);
        return `w${subtaskIndex}`;
      },
    });
    const createCommitter = () => ({ commit: async (infos) => commit(note("commit")(infos)), abort: note("abort") });
    const aggregator = () => ({
      combine: (infos) => infos.join("+"),
      commit: note("commit all"),
      abort: note("abort all"),
    });
    return {
      calls,
      sink: collector({ writer, createCommitter, createAggregatedCommitter: aggregated ? aggregator : undefined }),
    };
  }

  test.each([
    ["a committer commits after all writers have prepared", {}, ["prepare 1", "commit w0,w1"], 3],
    [
      "an aggregated committer follows it, once",
      { aggregated: true },
      ["prepare 1", "commit w0,w1", "commit all w0+w1"],
      3,
    ],
    [
      "what was prepared is aborted when another writer fails",
      { aggregated: true, lastPrepare: fail("no") },
      ["abort w0", "abort all w0"],
      0,
    ],
    [
      "a commit that fails is tried again",
      { commit: vi.fn().mockRejectedValueOnce(new Error("busy")) },
      ["prepare 1", "commit w0,w1", "commit w0,w1"],
      3,
    ],
    [
      "a commit that keeps failing is not aborted",
      { aggregated: true, commit: fail("no") },
      ["prepare 1", ...Array(6).fill("commit w0,w1")],
      0,
    ],
  ])("%s", async (_, options, expected, written) => {
    const { calls, sink } = committing(options);
    const { report } = await run(`${TWO_TASKS} sink { Collect {} }`, { sink });
    expect(calls).toEqual(["prepare 0", ...expected]);
    // Rows that were aborted are known not to be in the target.
    const unconfirmed = expected.some((call) => call.startsWith("abort")) ? 0 : 3 - written;
    expect(report).toMatchObject({ status: written ? "done" : "failed", written, unconfirmed });
  });
});

describe("a closed pipe", () => {
  const stdout = () =>
    new Writable({ write: (_chunk, _encoding, done) => done(Object.assign(new Error("pipe"), { code: "EPIPE" })) });
  const sink = () =>
    collector({ writer: ({ to }, { print }) => (to === "screen" ? { write: () => print("row") } : {}) });

  test("ends a job that only prints", async () => {
    const { report } = await run("source { Numbers {} } sink { Collect { to = screen } }", {
      sink: sink(),
      stdout: stdout(),
    });
    expect(report).toMatchObject({ status: "output-closed", written: 0 });
  });

  test("fails a job that leaves another target incomplete", async () => {
    const { report } = await run("source { Numbers {} } sink { Collect { to = screen }, Collect {} }", {
      sink: sink(),
      stdout: stdout(),
    });
    expect(report).toMatchObject({ status: "failed", error: expect.stringContaining("Standard output was closed") });
  });
});
