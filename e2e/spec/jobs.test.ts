// Runs SeaTunnel's own example jobs, unchanged. They belong to that project, so they live outside this repository.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createKeyspace, startCassandra } from "@outfall/test-cassandra";
import { beforeAll, describe, expect, test } from "vitest";
import { ENGINES } from "../engines.fixture.ts";
import { outfall, printedRows, SHARED } from "../outfall.fixture.ts";

const JOBS = join(SHARED, "spec/jobs");

async function run(file, command = (args) => outfall(["run", ...args])) {
  const { code, stdout, stderr } = await command(["--strict", resolve(JOBS, file)]);
  expect(code, stderr).toBe(0);
  return stdout.trimEnd().split("\n");
}

const withoutValues = (lines) =>
  lines.map((line) =>
    line.replace(/(?<= : ).*/, (values) => values.replace(/\d+/g, "0").replace(/[a-z]{5}/gi, "abcde")),
  );
const rowLines = (count, table, values) =>
  Array.from(
    { length: count },
    (_, i) => `subtaskIndex=0  rowIndex=${i + 1}:  SeaTunnelRow#tableId=${table} SeaTunnelRow#kind=INSERT : ${values}`,
  );

const CONSOLE_JOBS = {
  "console-simple.conf": ["output rowType: name<STRING>, age<INT>", ...rowLines(3, -1, "abcde, 0")],
  "console-multiple-sources.conf": [
    "output rowType: id<INT>, name<STRING>, age<INT>, sex<STRING>",
    "output rowType: name<STRING>, age<INT>",
    ...rowLines(3, -1, "0, abcde, 0, abcde"),
    ...rowLines(3, -1, "abcde, 0"),
  ],
  "console-multi-table.conf": [
    "output rowType: id<BIGINT>, name<STRING>",
    "output rowType: id<BIGINT>, age<INT>",
    ...rowLines(2, "test.table1", "0, abcde"),
    ...rowLines(2, "test.table2", "0, 0"),
  ],
};
const CASSANDRA_JOBS = {
  "cassandra-copy.conf": (id) => [id, id * 2, `text ${id}`, true],
  "cassandra-selected-fields.conf": (id) => [id, id * 2, `text ${id}`, null],
};

test("every job of the specification is covered here", () => {
  expect(readdirSync(JOBS).sort()).toEqual(Object.keys({ ...CONSOLE_JOBS, ...CASSANDRA_JOBS }).sort());
});

test.each(Object.entries(CONSOLE_JOBS))("%s", async (file, expected) => {
  expect(withoutValues(await run(file)).sort()).toEqual(expected.toSorted());
});

describe.each(ENGINES)("on %s", (_, startEngine) => {
  let cluster = null;
  beforeAll(async () => {
    cluster = await startEngine();
    return cluster.stop;
  }, 900_000);

  test.each(Object.entries(CONSOLE_JOBS))("%s", { timeout: 600_000 }, async (file, expected) => {
    expect(withoutValues(await run(file, cluster.run)).sort()).toEqual(expected.toSorted());
  });

  test("these jobs ran in two workers", () => {
    expect(new Set(cluster.attempts().map(({ jvm }) => jvm)).size).toBeGreaterThan(1);
  });
});

test("Console prints what the recorded run of SeaTunnel printed", async () => {
  const recorded = /```\n(output rowType.*?)\n```/s
    .exec(readFileSync(join(SHARED, "seatunnel.md"), "utf8"))[1]
    .split("\n");
  const [rowType, ...rows] = await run(join(SHARED, "console-types.conf"));
  expect([rowType, ...printedRows(rows.join("\n"))].map((line) => line.trimEnd())).toEqual(
    recorded.map((line) => line.trimEnd()),
  );
});

describe("with a node on the jobs' own port and passwords on", () => {
  const ids = Array.from({ length: 1200 }, (_, id) => id);
  let db = null;

  beforeAll(async () => {
    const node = await startCassandra({ port: 9042 });
    db = await createKeyspace(node.address, "test");
    for (const table of ["source_table", "sink_table"]) {
      await db.run(`CREATE TABLE ${table} (id int PRIMARY KEY, c_int int, c_text text, c_boolean boolean)`);
    }
    await db.run(
      ...ids.map(
        (id) => `INSERT INTO source_table (id, c_int, c_text, c_boolean) VALUES (${id}, ${id * 2}, 'text ${id}', true)`,
      ),
    );
    return () => db.client.shutdown().then(node.stop);
  });

  test.each(Object.entries(CASSANDRA_JOBS))("%s", async (file, expectedRow) => {
    await db.run("TRUNCATE sink_table");
    await run(file);
    const rows = (await db.select("SELECT id, c_int, c_text, c_boolean FROM sink_table")).map((row) => row.values());
    expect(rows.sort((a, b) => a[0] - b[0])).toEqual(ids.map(expectedRow));
  });
});
