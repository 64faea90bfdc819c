import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { collector, folderWith, readerOf, rowsEvent, run, scale } from "../../plugins.fixture.ts";
import { rollBackDeadLetters } from "./dead-letters.ts";

/** A sink that rejects even numbers, and only when it prepares its commit. */
const picky = () =>
  collector({
    writer({ password }, { reject }) {
      const batches = [];
      return {
        write: (batch) => void batches.push(batch),
        prepareCommit() {
          for (const batch of batches.splice(0)) {
            for (const [index, [n]] of batch.rows.entries()) {
              if (n % 2 === 0) reject({ batch, index, column: "n", reason: `it is even for ${password}` });
            }
          }
        },
      };
    },
  });

function setUp() {
  const stateDir = folderWith({});
  const path = join(stateDir, "new/bad.jsonl");
  const jobOf = (maxRows, rest = "source { Numbers { splits = [[[1, 2], [3, 4], [5, 6]]] } }") =>
    `env { dead_letter { path = "${path}", max_rows = ${maxRows} } } ${rest} sink { Collect { password = hunter22 } }`;
  const letters = () => readFileSync(path, "utf8").trimEnd().split("\n").map(JSON.parse);
  return { stateDir, path, jobOf, letters };
}

test("without a file, the first bad row fails the job, with its place, key, column and cause", async () => {
  const table = "{ fields { n = int }, primaryKey { columnNames = [n] } }";
  const job = `source { Numbers { splits = [[[1], [4, 6]]], tables = [${table}] } } sink { Collect { password = hunter22 } }`;
  expect((await run(job, { sink: picky() })).report.error).toBe(
    'Collect sink (line 1): Row 2 of "s0" with the key {"n":4} is rejected in column "n": it is even for ******. ' +
      "The value is 4. Correct it, or save bad rows to a file and continue: use --bad-rows FILE, or dead_letter.path in the job file.",
  );
});

test("a letter has the row, its origin and the cause, and the counts add up", async () => {
  const { path, jobOf, letters } = setUp();
  const { report } = await run(jobOf(3), { sink: picky() });
  expect(report).toMatchObject({ status: "done", read: 6, written: 3, rejected: 3, deadLetterPath: path });
  expect(letters()).toHaveLength(3);
  expect(letters()[1]).toEqual({
    version: 1,
    run: report.runId,
    checkpoint: 1,
    origin: { source: "s0", row: 4 },
    stage: "Collect sink (line 1)",
    column: "n",
    cause: "it is even for ******",
    table: "",
    kind: "INSERT",
    row: { n: 4 },
  });
});

test("a job without bad rows makes no file", async () => {
  const { path, jobOf } = setUp();
  expect([(await run(jobOf(3))).report.written, existsSync(path)]).toEqual([6, false]);
});

test("a source's bad records and a transform's rejections count once each, and not as filtered", async () => {
  const { jobOf, letters } = setUp();
  const source = readerOf(async function* () {
    const batch = { rows: [[1], [3], [5]], origin: { source: "a.csv", unit: "line", numbers: [1, 3, 4] } };
    yield { ...rowsEvent(), batch, badRecords: [{ number: 2, reason: "it is torn", text: '"x' }] };
  });
  const createTransformer = (_, { reject }) => ({
    transform(batch) {
      reject({ batch, index: 1, reason: "no" });
      return { rows: [[1]] };
    },
  });
  const job = jobOf(9, "source { Numbers {} } transform { Scale { by = 1 } }");
  const { report } = await run(job, { plugins: [source, { ...scale, createTransformer }] });
  expect(report).toMatchObject({ read: 4, written: 1, filtered: 1, rejected: 2 });
  expect(letters()).toMatchObject([
    { origin: { source: "a.csv", line: 2 }, text: '"x', row: null },
    { origin: { source: "a.csv", line: 3 }, row: { n: 3 } },
  ]);
});

test("one row too many fails the job, and after a resume each letter is there once", async () => {
  const { stateDir, jobOf, letters } = setUp();
  const stop = new AbortController();
  await run(jobOf(2), { sink: picky(), stateDir, signal: stop.signal, onProgress: () => stop.abort() });
  const failed = await run(jobOf(2), { sink: picky(), stateDir, resume: true });
  expect(failed.report.error).toMatch(/Row 6 .* more than dead_letter.max_rows \(2\)/);
  expect(letters().map(({ row }) => row.n)).toEqual([2, 4]);

  const { report } = await run(jobOf(3), { sink: picky(), stateDir, resume: true });
  expect(report).toMatchObject({ status: "done", read: 6, written: 3, rejected: 3, unconfirmed: 0 });
  expect(letters().map(({ row }) => row.n)).toEqual([2, 4, 6]);
});

test("rolling back removes a line that was cut anywhere, and keeps those of other runs and of people", async () => {
  const line = (runId, checkpoint) => `{"version":1,"run":"${runId}","checkpoint":${checkpoint},"row":{"é":1}}\n`;
  const kept = `${line("r", 2)}${line("other", 30)}a note\n\n`;
  const path = join(folderWith({}), "bad.jsonl");
  for (let length = 0; length <= line("r", 10).length; length++) {
    writeFileSync(path, line("r", 3) + kept + line("r", 10).slice(0, length));
    await rollBackDeadLetters(path, "r", 2);
    expect(readFileSync(path, "utf8")).toBe(kept);
  }
});
