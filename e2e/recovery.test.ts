import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createKeyspace } from "@outfall/test-cassandra";
import { afterAll, expect, test, vi } from "vitest";
import { filesIn, jobOf, outfall, publishedRows, reportOf, scratchFolder, start } from "./outfall.fixture.ts";

const db = await createKeyspace();
afterAll(() => db.drop());

const file = (path, file_format_type, options = {}) => ({
  plugin_name: "LocalFile",
  path,
  file_format_type,
  ...options,
});
const cassandra = (table, options = {}) => ({ plugin_name: "Cassandra", ...db.options, table, ...options });
const PATIENTLY = { timeout: 60_000 };

test.each(["SIGINT", "SIGTERM"])(
  "%s stops a streaming job at a checkpoint, and it goes on from there",
  async (signal) => {
    const cwd = scratchFolder();
    const source = file("in", "csv", { watch: true, schema: { fields: { n: "int" } } });
    writeFileSync(
      join(cwd, "job.json"),
      jobOf(source, file("out", "json"), { "job.mode": "STREAMING", "checkpoint.interval": 50 }),
    );
    mkdirSync(join(cwd, "in"));
    const numbers = () => publishedRows(join(cwd, "out")).map(({ n }) => n);

    for (const n of [1, 2]) {
      const { child, ended } = start(["run", "--resume", "job.json", "--state-dir", "state"], { cwd });
      writeFileSync(join(cwd, "in/.part"), `${n}\n`);
      renameSync(join(cwd, "in/.part"), join(cwd, `in/${n}.csv`));
      await vi.waitUntil(() => numbers().includes(n), PATIENTLY);
      expect(await outfall(["run", "job.json", "--resume", "--state-dir", "state"], { cwd })).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("Another process is working on run"),
      });
      child.kill(signal);
      const stderr = expect.stringMatching(
        `Stopped after .*: ${n} rows? read, ${n} written.\nTo resume, .* --resume \\d`,
      );
      expect(await ended).toMatchObject({ code: 0, stderr });
    }
    expect(numbers()).toEqual([1, 2]);
  },
);

test("a bad row fails the job by default; as a dead letter it is fixed and loaded again", async () => {
  await db.run("CREATE TABLE people (id bigint PRIMARY KEY, name text, age int)");
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "people.csv"), 'ID,name,age\n1,"two\nlines",30\n9007199254740993,"",thirty\n3,,\n');
  const run = (source, env = {}) => outfall(["run", "-"], { cwd, input: jobOf(source, cassandra("people"), env) });

  expect(await run(file("people.csv", "csv"))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Line 4 of "people.csv" is rejected in column "age": expected a whole number'),
  });
  expect(await run(file("people.csv", "csv"), { dead_letter: { path: "bad.jsonl" } })).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/3 rows read, 2 written, 1 rejected.\nThe rejected rows are in .*bad.jsonl/),
  });
  writeFileSync(join(cwd, "bad.jsonl"), readFileSync(join(cwd, "bad.jsonl"), "utf8").replace("thirty", "30"));
  expect(await run(file("bad.jsonl", "dead_letter"))).toMatchObject({ code: 0 });
  expect((await db.select("SELECT JSON * FROM people")).map((row) => row.get(0)).sort()).toEqual([
    '{"id": 1, "age": 30, "name": "two\\nlines"}',
    '{"id": 3, "age": null, "name": null}',
    '{"id": 9007199254740993, "age": 30, "name": ""}',
  ]);
});

test("a copy resumes with a new password and parallelism, and does not append the table again", async () => {
  const role = `${db.options.keyspace}_user`;
  await db.run(
    `CREATE ROLE "${role}" WITH LOGIN = true AND SUPERUSER = true AND PASSWORD = 'first-password'`,
    "CREATE TABLE numbers (n int PRIMARY KEY)",
    ...Array.from({ length: 200 }, (_, n) => `INSERT INTO numbers (n) VALUES (${n})`),
  );
  const cwd = scratchFolder();
  const run = (password, parallelism) => {
    const sinks = [file("out", "json"), { plugin_name: "Console", "log.print.delay.ms": 10 }];
    const input = jobOf(cassandra("numbers", { username: role, password }), sinks, { parallelism });
    return start(["run", "-", "--resume", "--json"], { cwd, input });
  };
  const first = run("first-password", 1);
  first.child.stdout.on(
    "data",
    () => first.output.stdout.includes("rowIndex") && !first.child.killed && first.child.kill("SIGTERM"),
  );
  const stopped = reportOf(await first.ended);
  expect([stopped.status, stopped.read > 0 && stopped.read < 200]).toEqual(["stopped", true]);
  const state = filesIn(join(cwd, ".outfall")).map((name) => readFileSync(join(cwd, ".outfall", name), "utf8"));
  expect(state.join()).toContain("tokens (");
  expect(state.join()).not.toContain("first-password");

  // The server remembers a role's password for a moment, and refuses to change it again at once.
  const changed = () => db.run(`ALTER ROLE "${role}" WITH PASSWORD = 'second-password'`);
  await vi.waitFor(changed, { ...PATIENTLY, interval: 500 });
  const resumed = async () =>
    expect(reportOf(await run("second-password", 3).ended)).toMatchObject({ status: "done", read: 200 });
  await vi.waitFor(resumed, { ...PATIENTLY, interval: 500 });
  expect(
    publishedRows(join(cwd, "out"))
      .map(({ n }) => n)
      .sort((a, b) => a - b),
  ).toEqual([...Array(200).keys()]);
  const next = await run("second-password", 3).ended;
  expect(next).toMatchObject({ code: 2, stderr: expect.stringContaining("rows a second time") });
  await db.run(`DROP ROLE "${role}"`);
});
