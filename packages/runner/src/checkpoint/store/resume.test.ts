import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { collector, folderWith, run } from "../../plugins.fixture.ts";

const SPLITS = "splits = [[[1], [2]], [[3], [4]], [[5], [6]]]";
const jobOf = ({ env = "", source = SPLITS, sink = "to = a, password = hunter22" } = {}) =>
  `env { ${env} } source { Numbers { ${source} } } sink { Collect { ${sink} } }`;
const rowsOf = (...runs) => runs.flatMap(({ writers }) => writers.flatMap(({ rows }) => rows)).sort();
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
const checkpointIn = (folder) => filesIn(folder).find((path) => path.endsWith(".json"));

/** Runs the job until it has read three rows. */
async function stopped({ job = jobOf(), stateDir = folderWith({}), ...options } = {}) {
  const stop = new AbortController();
  const onProgress = ({ read }) => read === 3 && stop.abort(new Error("enough"));
  const outcome = await run(job, { stateDir, signal: stop.signal, onProgress, ...options });
  expect(outcome.report).toMatchObject({ status: "stopped", read: 3, written: 3, resumable: true });
  return { ...outcome, stateDir, runId: outcome.report.runId };
}

test.each([
  [1, 3],
  [3, 1],
  [2, 2],
])("a run goes on with parallelism %i → %i, a new password and other tuning", async (before, after) => {
  const writer = (_, { subtaskIndex, restoredStates }) => ({
    snapshotState: () => ({ by: subtaskIndex }),
    close: () => void restored.push(...restoredStates.map(({ by }) => by)),
  });
  const restored = [];
  const first = await stopped({ job: jobOf({ env: `parallelism = ${before}` }), sink: collector({ writer }) });
  const { stateDir, runId } = first;
  expect(readFileSync(checkpointIn(stateDir), "utf8")).not.toContain("hunter22");

  const job = jobOf({ env: `parallelism = ${after}`, sink: 'password = other, size = 9, to = "a"' });
  const second = await run(job, { stateDir, resume: true, sink: collector({ writer }) });
  expect(second.report).toMatchObject({ status: "done", runId, read: 6, written: 6, resumable: false });
  expect(rowsOf(first, second)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(restored.sort()).toEqual([0, 1, 2].slice(0, before));
});

test("resume starts a run if there is none, and does nothing after a finished one", async () => {
  const stateDir = folderWith({});
  const first = await run(jobOf(), { stateDir, resume: true });
  const second = await run(jobOf(), { stateDir, resume: true });
  expect(first.report).toMatchObject({ status: "done", written: 6 });
  expect(second).toMatchObject({ report: { status: "already-done", runId: first.report.runId }, writers: [] });
  expect((await run(jobOf({ sink: "to = b" }), { stateDir, resume: true })).report.status).toBe("done");
});

test("success leaves one small record, and a job that stores nothing leaves no folder", async () => {
  const stateDir = join(folderWith({}), "state");
  await run(jobOf({ source: "splits = x" }), { stateDir, resume: true });
  await run(jobOf(), { stateDir, sink: collector({ writer: () => ({ write: () => Promise.reject(new Error()) }) }) });
  expect(existsSync(stateDir)).toBe(false);

  await run(jobOf(), { stateDir });
  const { report } = await run(jobOf(), { stateDir });
  expect(filesIn(stateDir).map((path) => basename(path))).toEqual([`${report.runId}.json`]);
  expect(statSync(checkpointIn(stateDir)).size).toBeLessThan(600);
});

test("a plain run starts anew and mentions the unfinished one, which then needs its id", async () => {
  const { stateDir, runId } = await stopped();
  const plain = await run(jobOf(), { stateDir });
  expect(rowsOf(plain)).toHaveLength(6);
  expect(plain.logs).toContainEqual(expect.stringContaining(`--resume ${runId}`));
  expect((await run(jobOf(), { stateDir, resume: true })).report.status).toBe("already-done");
  expect(rowsOf(await run(jobOf(), { stateDir, resume: runId }))).toEqual([4, 5, 6]);
});

test("a run that fails before its first checkpoint is not taken for the finished one before it", async () => {
  const stateDir = folderWith({});
  await run(jobOf(), { stateDir });
  await run(jobOf(), { stateDir, sink: collector({ writer: () => ({ write: () => Promise.reject(new Error()) }) }) });
  expect(rowsOf(await run(jobOf(), { stateDir, resume: true }))).toHaveLength(6);
});

test("a state folder that cannot be written fails a job before it stages anything", async () => {
  const stateDir = join(folderWith({ file: "" }), "file");
  const { report, writers } = await run(jobOf(), { stateDir, sink: collector({ createCommitter: () => ({}) }) });
  expect([report.error, writers]).toEqual([expect.stringContaining("--state-dir"), []]);
});

describe("resume is refused", () => {
  const refusal = (message) => ({
    error: { name: "ResumeError", message: expect.stringMatching(message) },
    writers: [],
  });

  test.each([
    ["a changed source", jobOf({ source: "splits = [[[1]]]" }), /"splits" of the Numbers source changed/],
    ["a changed sink", jobOf({ sink: "to = b" }), /"to" of the Collect sink changed/],
    ["another block", `${jobOf()} transform { Scale { by = 1 } }`, /now has .*Scale transform/],
  ])("with %s", async (_, job, reason) => {
    const { stateDir } = await stopped();
    expect(await run(job, { stateDir, resume: true })).toMatchObject(refusal(reason));
  });

  test.each([
    [(text) => text.slice(0, -20), /is damaged: it is cut short/],
    [() => "", /is damaged/],
    [(text) => text.replace('"position":1', '"position":2'), /checksum does not match/],
    [(text) => text.replace('"version":1', '"version":2'), /format version 2/],
  ])("with a damaged checkpoint (%#), which does not hinder a plain run", async (damage, reason) => {
    const { stateDir } = await stopped();
    writeFileSync(checkpointIn(stateDir), damage(readFileSync(checkpointIn(stateDir), "utf8")));
    expect(await run(jobOf(), { stateDir, resume: true })).toMatchObject(refusal(reason));
    expect((await run(jobOf(), { stateDir })).report.status).toBe("done");
  });

  test("with an id that the job has no run for", async () => {
    const { stateDir, runId } = await stopped();
    expect(await run(jobOf(), { stateDir, resume: "../x" })).toMatchObject(refusal(`newest runs are ${runId}`));
  });

  test("while the run is locked", async () => {
    const stateDir = folderWith({});
    let rival: unknown;
    const write = async () => {
      rival ??= await run(jobOf(), { stateDir, resume: true });
    };
    const { report } = await run(jobOf(), { stateDir, resume: true, sink: collector({ writer: () => ({ write }) }) });
    expect(rival).toMatchObject(refusal(`Another process is working on run ${report.runId}`));
  });

  test("for the second of two that start together", async () => {
    const stateDir = folderWith({});
    const both = await Promise.all([1, 2].map(() => run(jobOf(), { stateDir, resume: true })));
    expect(rowsOf(...both)).toEqual([1, 2, 3, 4, 5, 6]);
  });
});

describe("format version 1", () => {
  const resumeFrom = async (name, sink) => {
    const text = readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
    const { stateDir } = await stopped();
    const { runId } = JSON.parse(text).run;
    writeFileSync(join(checkpointIn(stateDir), `../${runId}.json`), text);
    return run(jobOf(), { stateDir, resume: runId, sink });
  };

  test("a checkpoint opens whole: its commit is replayed, and its states and positions are restored", async () => {
    const calls = [];
    const sink = collector({
      writer: (_, { restoredStates }) => void calls.push(`restore ${restoredStates}`),
      createCommitter: () => ({
        commit: (infos) => void calls.push(`commit ${infos}`),
        abortLeftovers: () => void calls.push("abort leftovers"),
      }),
    });
    const outcome = await resumeFrom("checkpoint-v1.json", sink);
    expect(calls).toEqual(["commit staged-1", "abort leftovers", "restore state-1", "commit "]);
    expect(rowsOf(outcome)).toEqual([4, 5, 6]);
    expect(outcome.report).toMatchObject({ read: 6, written: 6, unconfirmed: 0 });
    expect(outcome.report.nodes).toMatchObject([{ passed: 6 }, { received: 6, passed: 6 }]);
  });

  test("the record of a finished run opens", async () => {
    expect((await resumeFrom("finished-v1.json")).report).toMatchObject({ status: "already-done", written: 6 });
  });
});
