import { once } from "node:events";
import { createServer } from "node:net";
import { ConnectorError, changeTable } from "@outfall/connector-api";
import { defineListener } from "@outfall/connector-api/host";
import { expect, onTestFinished, test } from "vitest";
import { collector, folderWith, readerOf, rowsEvent, run } from "../../plugins.fixture.ts";

const JOB = "source { Numbers {} } sink { Collect {} }";

test("a listener hears of the job, its readers, writers, checkpoints and schema changes, in order", async () => {
  const changes = [{ action: "rename", from: "n", to: "m" }];
  const source = readerOf(async function* ({ tables }) {
    yield { type: "schema-change", change: changeTable(tables[0], changes), position: 0 };
    yield rowsEvent(1);
  });
  const events = [];
  const { report } = await run(JOB, {
    plugins: [source],
    sink: collector({ writer: () => ({ applySchemaChange() {} }) }),
    jobName: "named",
    onEvent: (event) => void events.push(event),
  });
  expect(events).toMatchObject([
    { type: "job-started", resumed: false },
    { type: "writer-opened", node: "Collect sink (line 1)", table: "", subtaskIndex: 0 },
    { type: "reader-opened", node: "Numbers source (line 1)", subtaskIndex: 0 },
    { type: "checkpoint-completed", id: 1 },
    { type: "schema-changed", changes },
    { type: "checkpoint-completed", id: 2 },
    { type: "reader-closed" },
    { type: "writer-closed" },
    { type: "job-ended", status: "done", read: 1, written: 1 },
  ]);
  expect(new Set(events.map(({ jobName, runId }) => `${jobName} ${runId}`))).toEqual(
    new Set([`named ${report.runId}`]),
  );
});

test("restarts and failures are told without secrets", async () => {
  const write = () => Promise.reject(new ConnectorError("hunter2 is wrong", { transient: true }));
  const events = [];
  const job =
    "env { job.retry { times = 1, interval.seconds = 0 } } source { Numbers {} } sink { Collect { password = hunter2 } }";
  await run(job, { sink: collector({ writer: () => ({ write }) }), onEvent: (event) => void events.push(event) });
  const error = expect.stringContaining("****** is wrong");
  expect(events.filter((event) => event.error)).toMatchObject([
    { type: "job-restarted", error },
    { type: "job-ended", status: "failed", error },
  ]);
});

test("a listener that throws, rejects, changes its events or never answers harms neither the job nor the others", async () => {
  const types = [];
  const listeners = {
    Throws(event) {
      event.type = "changed";
      throw new Error("oops");
    },
    Rejects: () => Promise.reject(new Error("oops")),
    Hangs: () => new Promise(() => {}),
    Works: ({ type }) => void types.push(type),
  };
  const plugins = Object.entries(listeners).map(([name, onEvent]) => defineListener({ name, onEvent }));
  const { report, logs } = await run(JOB, { plugins });
  expect([report.status, types.at(0), types.at(-1)]).toEqual(["done", "job-started", "job-ended"]);
  expect(logs.filter((line) => line.startsWith("The listener")).sort()).toEqual([
    "The listener Hangs did not take its last 7 events within 5000 ms.",
    "The listener Rejects failed on 7 events.",
    "The listener Rejects failed on job-started: oops.",
    "The listener Throws failed on 7 events.",
    "The listener Throws failed on job-started: oops.",
  ]);
});

const TABLES = 'tables = [{ table = a, fields { n = int } }, { table = "b\\"", fields { n = int } }]';
const CHAIN = `source { Numbers { splits = [[[1, 2], [3]]], ${TABLES} } }\ntransform { Scale { by = 1, drop = 2 } }\nsink { Collect {} }`;
const rejectingThrees = (_, { reject }) => ({
  write(batch) {
    if (batch.rows[0][0] === 3) reject({ batch, index: 0, reason: "three" });
  },
});

test("the report counts each node and table, across a resume", async () => {
  const stateDir = folderWith({});
  const job = `env { dead_letter.path = "${stateDir}/bad.jsonl" }\n${CHAIN}`;
  const stop = new AbortController();
  const shared = { stateDir, resume: true, sink: collector({ writer: rejectingThrees }) };
  await run(job, { ...shared, signal: stop.signal, onProgress: () => stop.abort(new Error("stop")) });
  const { report } = await run(job, shared);
  expect(report.nodes.map((node) => Object.values(node).join(" "))).toEqual([
    "Numbers source (line 2) source a 3 3 0 0",
    'Numbers source (line 2) source b" 3 3 0 0',
    "Scale transform (line 3) transform a 3 2 1 0",
    'Scale transform (line 3) transform b" 3 2 1 0',
    "Collect sink (line 4) sink a 2 1 0 1",
    'Collect sink (line 4) sink b" 2 1 0 1',
  ]);
});

test("metrics are served on loopback while the job runs, and no longer", async () => {
  const logs = [];
  const logger = { debug() {}, info: (line) => logs.push(line), warn() {} };
  const url = () => /http:\S+/.exec(logs[0])[0];
  let text = "";
  const writer = (options, context) => {
    context.metrics.countRetry();
    context.metrics.timeRequest(20);
    return rejectingThrees(options, context);
  };
  const finish = async () => {
    text = await (await fetch(url())).text();
    expect((await fetch(url().replace("metrics", "other"))).status).toBe(404);
  };
  const job = `env { job.name = j, dead_letter.path = "${folderWith({})}/bad.jsonl" }\n${CHAIN}`;
  const { report } = await run(job, { sink: collector({ writer, finish }), logger, metrics: { port: 0 } });

  expect([report.status, url()]).toEqual(["done", expect.stringMatching(/^http:\/\/127\.0\.0\.1:/)]);
  const lines = text.replace(/job_name="j",?|,job_name="j"/g, "").split("\n");
  const sink = '{node="Collect sink (line 4)",table="b\\""}';
  for (const line of [
    'outfall_rows_received_total{node="Numbers source (line 2)",table="a"} 3',
    'outfall_bytes_total{node="Numbers source (line 2)",table="a"} 24',
    'outfall_rows_filtered_total{node="Scale transform (line 3)",table="a"} 1',
    `outfall_rows_passed_total${sink} 1`,
    `outfall_rows_rejected_total${sink} 1`,
    `outfall_retries_total${sink} 1`,
    `outfall_write_duration_seconds_count${sink} 2`,
    `outfall_request_duration_seconds_sum${sink} 0.02`,
    "outfall_checkpoint_duration_seconds_count{} 1",
  ]) {
    expect(lines).toContain(line);
  }
  await expect(fetch(url())).rejects.toThrow();
});

test("a port that is taken fails the job before its first row", async () => {
  const other = createServer();
  await once(other.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void other.close());
  const { error, writers } = await run(JOB, { metrics: { port: other.address().port } });
  expect([error.message, writers]).toEqual([expect.stringMatching(/EADDRINUSE.*Choose another port/), []]);
});
