import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createKeyspace } from "@outfall/test-cassandra";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { ENGINES, pythonBin } from "../engines.fixture.ts";
import {
  filesIn,
  jobOf,
  jsonLinesOf,
  numberedRows,
  outfall,
  publishedRows,
  ROOT,
  reportOf,
  scratchFolder,
} from "../outfall.fixture.ts";

const LONG = { timeout: 600_000 };
const ROWS = 4000;
const PASSWORD = "only-in-the-job-file";
const ids = Array.from({ length: ROWS }, (_, id) => id);
const sortedIds = (rows) => rows.map(({ id }) => Number(id)).sort((a, b) => a - b);

const bin = pythonBin();
const db = await createKeyspace();
afterAll(() => db.drop());
await db.run(`CREATE ROLE mover WITH LOGIN = true AND PASSWORD = '${PASSWORD}'`);

async function createTable(table) {
  await db.run(`CREATE TABLE ${table} (id int PRIMARY KEY, name text)`);
  return { plugin_name: "Cassandra", ...db.options, username: "mover", password: PASSWORD, table };
}

test.each(["spark", "flink"])("the driver for %s passes ruff and mypy", LONG, (name) => {
  const mypy = ["mypy", "--strict", "--cache-dir=/dev/null", "--ignore-missing-imports"];
  for (const [program, ...args] of [
    ["ruff", "check", "--no-cache"],
    ["ruff", "format", "--no-cache", "--diff"],
    mypy,
  ]) {
    const { status, stdout } = spawnSync(join(bin, program), [...args, `packages/engine-${name}/driver.py`], {
      cwd: ROOT,
      encoding: "utf8",
    });
    expect(status, stdout).toBe(0);
  }
});

describe.each(ENGINES)("on %s", (name, startEngine) => {
  let cluster = null;
  beforeAll(async () => {
    cluster = await startEngine();
    return cluster.stop;
  });

  test("two workers copy a table, verify accepts it, and the password is shown nowhere", LONG, async () => {
    const [from, to] = [await createTable(`from_${name}`), await createTable(`to_${name}`)];
    expect((await outfall(["run", "-"], { input: jobOf(numberedRows(ROWS), from) })).code).toBe(0);
    const input = jobOf({ ...from, preserve_timestamps: true }, to, { parallelism: 2, ...cluster.markingKeys });

    const result = await cluster.run(["-", "--json", "--verbose"], { input });
    expect(reportOf(result), result.stderr).toMatchObject({ status: "done", read: ROWS, written: ROWS });
    expect(new Set(cluster.attempts().map(({ jvm }) => jvm)).size).toBe(2);
    expect(cluster.attempts().map(({ mark }) => mark)).toEqual(["marked", "marked"]);
    expect(cluster.logs()).toContain("java");
    expect((result.stderr + cluster.logs()).includes(PASSWORD)).toBe(false);
    expect(reportOf(await outfall(["verify", "-", "--json"], { input }))).toMatchObject({
      status: "equal",
      read: ROWS,
    });
  });

  test("when a worker is killed, the files hold each row once and Cassandra holds them all", LONG, async () => {
    const cwd = scratchFolder();
    const lines = ids.map((id) => `${id},"${"x".repeat(50)}\n${id}"\n`).toSpliced(3000, 0, "no id,x\n");
    writeFileSync(join(cwd, "in.csv"), `id,name\n${lines.join("")}`);
    const schema = { fields: { id: "int", name: "string" } };
    const parts = { enable_file_split: true, file_split_size: 125_000 };
    const source = { plugin_name: "LocalFile", path: "in.csv", file_format_type: "csv", schema, ...parts };
    const files = { plugin_name: "LocalFile", path: "out", file_format_type: "json", batch_size: 100 };
    const env = { parallelism: 2, "read_limit.rows_per_second": 500, "dead_letter.path": "bad.jsonl" };
    const input = jobOf(source, [files, { ...(await createTable(`killed_${name}`)), batch_size: 100 }], env);

    cluster.forgetAttempts();
    const { child, ended } = cluster.start(["-", "--json"], { cwd, input });
    const isUnderWay = () => cluster.attempts().length >= 2 && filesIn(join(cwd, "out")).length >= 4;
    await vi.waitUntil(() => isUnderWay() || child.exitCode !== null, { timeout: 300_000, interval: 50 });
    if (child.exitCode === null) process.kill(cluster.attempts().at(-1).jvm, "SIGKILL");

    const result = await ended;
    expect(reportOf(result), result.stderr).toMatchObject({
      status: "done",
      read: ROWS + 1,
      written: 2 * ROWS,
      rejected: 1,
    });
    expect([result.code, jsonLinesOf(join(cwd, "bad.jsonl")).length]).toEqual([3, 1]);
    expect(cluster.attempts().length).toBeGreaterThan(2);
    expect(new Set(cluster.attempts().map(({ jvm }) => jvm)).size).toBeGreaterThan(1);
    expect(sortedIds(publishedRows(join(cwd, "out")))).toEqual(ids);
    expect(filesIn(join(cwd, "out")).filter((file) => file.includes("staging"))).toEqual([]);
    expect(sortedIds(await db.select(`SELECT id FROM killed_${name}`))).toEqual(ids);
  });

  test("a run that is stopped between two rounds goes on with the tasks that are left", LONG, async () => {
    const cwd = scratchFolder();
    const files = { plugin_name: "LocalFile", path: "out", file_format_type: "json" };
    const env = { parallelism: 2, "engine.tasks_at_once": 1, "read_limit.rows_per_second": ROWS / 4 };
    writeFileSync(join(cwd, "job.json"), jobOf(numberedRows(ROWS / 2), files, env));
    cluster.forgetAttempts();
    const { child, ended } = cluster.start(["job.json", "--json"], { cwd });
    await vi.waitUntil(() => cluster.attempts().length === 2 || child.exitCode !== null, {
      timeout: 300_000,
      interval: 50,
    });
    child.kill("SIGINT");
    expect(reportOf(await ended)).toMatchObject({ status: "stopped", read: ROWS / 2, written: 0, resumable: true });

    const resumed = await cluster.run(["job.json", "--json", "--resume"], { cwd });
    expect(reportOf(resumed), resumed.stderr).toMatchObject({ status: "done", read: ROWS, written: ROWS });
    expect(cluster.attempts()).toHaveLength(3);
    const found = sortedIds(publishedRows(join(cwd, "out")));
    expect(found.map((id) => id - found[0])).toEqual(ids);
  });
});
