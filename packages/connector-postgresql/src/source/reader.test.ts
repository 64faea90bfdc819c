import { use } from "outfall";
import { expect, test } from "vitest";
import { attempt, recorder, scratchFolder, times, usePostgres } from "../harness.fixture.ts";
import { jdbcSource } from "../index.ts";

const db = await usePostgres();
await db.run(`CREATE TABLE numbers (id int PRIMARY KEY, other int); CREATE SCHEMA "Odd";
  INSERT INTO numbers SELECT n, nullif(n % 7, 0) FROM generate_series(1, 1000) n; ANALYZE numbers;
  CREATE TABLE "Odd"."a""b; --" ("x'y" text PRIMARY KEY); INSERT INTO "Odd"."a""b; --" VALUES ('''); DROP TABLE numbers; --'), ('\\'), ('z')`);

async function read(options, env) {
  const { seen, sink } = recorder();
  const ending = await attempt({ env, source: use(jdbcSource, { ...db.options, ...options }), sink });
  return { ...ending, ...seen, ids: seen.rows.map(([id]) => id).sort((a, b) => a - b) };
}

/** Stops the job after some rows, calls `between`, and resumes with the options that it returns. */
async function readWithStop(options, between, rowsBefore = 1) {
  const controller = new AbortController();
  const { seen, sink } = recorder(({ rows }) => rows.length >= rowsBefore && controller.abort());
  const job = { source: use(jdbcSource, { ...db.options, ...options }), sink };
  const stateDir = scratchFolder();
  await attempt(job, { stateDir, signal: controller.signal });
  const before = seen.rows.length;
  const source = use(jdbcSource, { ...db.options, ...options, ...(await between())?.options });
  return { ...(await attempt({ source, sink }, { stateDir, resume: true })), ...seen, before };
}

test.each([
  { table_path: "numbers", partition_num: 7 },
  { table_path: "postgres.public.NUMBERS", "split.size": 90 },
  { table_path: "postgres.numbers", partition_column: "other", partition_num: 20 },
  { query: "select * from numbers; ", partition_column: "OTHER", partition_num: 3 },
  { query: "select * from numbers -- all", table_path: "public.numbers", partition_num: 3 },
])("splits give every row once, also where the column is null: %j", async (options) => {
  const { ids, error } = await read(options, { parallelism: 3 });
  expect([error, ids]).toEqual([undefined, times(1000, (n) => n + 1)]);
});

test.each([
  [{ table_path: "numbers", where_condition: "where id < 3" }, [1, 2]],
  [{ query: "select id from numbers", where_condition: "id > 998" }, [999, 1000]],
  [
    {
      table_path: "numbers",
      partition_column: "id",
      partition_lower_bound: 4,
      partition_upper_bound: 6,
      partition_num: 5,
    },
    [4, 5, 6],
  ],
  [{ table_path: "numbers", where_condition: "where false", partition_num: 5 }, []],
])("%j chooses rows", async (options, ids) => {
  expect(await read(options)).toMatchObject({ ids, report: { status: "done" } });
});

test("a query keeps its order", async () => {
  expect((await read({ query: "select id from numbers order by id desc limit 2" })).rows).toEqual([[1000], [999]]);
});

test("a list gives each table its name and key", async () => {
  const { tables } = await read({ table_list: [{ table_path: "numbers" }, { table_path: 'Odd."a""b; --"' }] });
  expect(tables.map(({ name, primaryKey }) => [name, primaryKey.columns])).toEqual([
    [{ database: "postgres", schema: "public", table: "numbers" }, ["id"]],
    [{ database: "postgres", schema: "Odd", table: 'a"b; --' }, ["x'y"]],
  ]);
});

test("names and key values stay text, also in a resumed split", async () => {
  const { rows, before } = await readWithStop({ table_path: 'Odd."a""b; --"', fetch_size: 1 }, () => {});
  expect([before, rows]).toEqual([1, [["'); DROP TABLE numbers; --"], ["\\"], ["z"]]]);
});

test("a table with a key resumes after its last key, even if rows have moved", async () => {
  await db.run(
    "CREATE TABLE moving (id timestamptz PRIMARY KEY, n int); INSERT INTO moving SELECT to_timestamp(n / 3.0), n FROM generate_series(1, 100) n",
  );
  const change = () =>
    db.run(
      "DELETE FROM moving WHERE n = 100; UPDATE moving SET n = n WHERE n % 2 = 0; ALTER TABLE moving ADD late int",
    );
  const { rows, before } = await readWithStop({ table_path: "moving", fetch_size: 10 }, change);
  expect([before, rows.map(([, n]) => n)]).toEqual([10, times(99, (n) => n + 1)]);
});

const KEYS =
  "DROP TABLE IF EXISTS keys; CREATE TABLE keys (v int, id int PRIMARY KEY); INSERT INTO keys SELECT n, 2 * n FROM generate_series(1, 100) n";

test.each([
  ["into the part that was read", "UPDATE keys SET id = 1 WHERE v = 99", 1],
  ["out of that part", "UPDATE keys SET id = 999 WHERE v = 1", 1],
  ["in both directions", "UPDATE keys SET id = 203 - id WHERE v IN (2, 99)", 1],
  ["nowhere, but a value has", "UPDATE keys SET v = 101 - v WHERE v IN (2, 99)", 1],
  ["into a range that has ended", "UPDATE keys SET id = 1 WHERE v = 99", 4],
])("a resume fails if a key has moved %s", async (_, change, partition_num) => {
  await db.run(KEYS);
  const { error } = await readWithStop({ table_path: "keys", fetch_size: 5, partition_num }, () => db.run(change), 60);
  expect(error).toMatch(/that was read has changed since.*--from shared_snapshot=false/);
});

test("a table that is completely read does not block the resume of another", async () => {
  await db.run(KEYS);
  const table_list = [{ table_path: "keys", partition_num: 4 }, { table_path: "numbers" }];
  const change = () => db.run("DELETE FROM keys WHERE v = 1");
  const { error, rows } = await readWithStop({ table_list, fetch_size: 50 }, change, 200);
  expect([error, rows.length]).toEqual([undefined, 1100]);
});

test.each([
  ["UPDATE keys SET id = 999 WHERE v = 99", {}],
  ["DELETE FROM keys WHERE v = 1", { shared_snapshot: false }],
])("a resume of several ranges gives each row once after %s, with %j", async (change, options) => {
  await db.run(KEYS);
  const between = () => db.run(change).then(() => ({ options }));
  const { error, rows } = await readWithStop({ table_path: "keys", fetch_size: 5, partition_num: 4 }, between, 60);
  expect([error, rows.map(([v]) => v).sort((a, b) => a - b)]).toEqual([undefined, times(100, (n) => n + 1)]);
});

test.each([
  ["DELETE FROM heap WHERE n = 1", "already read have changed"],
  ["DELETE FROM heap WHERE n > 5", "already read have changed"],
  ["ALTER TABLE heap RENAME n TO m", 'The column "n" of postgres.public.heap has changed'],
  ["ALTER TABLE heap ALTER n TYPE int USING -n", "was truncated, rewritten"],
  ["ALTER TABLE heap RENAME TO old; CREATE TABLE heap AS TABLE old; DROP TABLE old", "created again"],
])("a table without a key is not resumed after %s", async (change, message) => {
  await db.run("DROP TABLE IF EXISTS heap; CREATE TABLE heap AS SELECT generate_series(1, 100) n");
  const { error, rows } = await readWithStop({ table_path: "heap", fetch_size: 10 }, () => db.run(change));
  expect(error).toContain(message);
  expect(rows).toHaveLength(10);
});

test("a job goes on after the server has crashed, and reads each row", async () => {
  await db.run(
    "CREATE TABLE wide AS SELECT n, repeat('x', 1000) FROM generate_series(1, 30000) n; ALTER TABLE wide ADD PRIMARY KEY (n)",
  );
  let crash = null;
  const { seen, sink } = recorder(() => {
    crash ??= db.server.restart();
    return crash;
  });
  const { report } = await attempt({ source: use(jdbcSource, { ...db.options, table_path: "wide" }), sink });
  expect(report).toMatchObject({ status: "done", written: 30_000 });
  expect(new Set(seen.rows.map(([n]) => n)).size).toBe(30_000);
});

test.each([
  [{ table_path: "numbrs" }, 'has no table "numbrs".*Did you mean "numbers"'],
  [{ table_path: "shop.public.numbers" }, 'not the name of a table in the database "postgres"'],
  [{ query: "select nope from numbers" }, 'column "nope" does not exist'],
  [{ query: "delete from numbers returning id" }, "PostgreSQL refuses the statement"],
  [{ query: "select id, id from numbers" }, 'two columns named "id"'],
  [{ table_path: "numbers", where_condition: "where x" }, 'column "x" does not exist'],
  [{ table_path: "numbers", partition_column: "di" }, 'no column "di"'],
  [{ table_path: "numbers", partition_lower_bound: 1 }, 'needs "partition_column"'],
  [{ table_list: [{ table_path: "numbers" }, { table_path: "numbers" }] }, "Two inputs have the name"],
  [{}, '"table_path" or "query" is required'],
  [
    { table_path: "numbers", url: "jdbc:mysql://localhost/test" },
    "supports only PostgreSQL, and this URL is for mysql",
  ],
  [{ table_path: "numbers", driver: "com.mysql.cj.jdbc.Driver" }, "supports only PostgreSQL"],
])("%j is refused", async (options, message) => {
  expect((await read(options)).error).toMatch(new RegExp(message, "s"));
});

test("options that have no effect are reported", async () => {
  const { warnings } = await read({ query: "select 1", skip_analyze: true, properties: { useSSL: false } });
  expect(warnings).toEqual([
    'The connection parameter "useSSL" has no effect.',
    'Option "skip_analyze" has no effect here.',
  ]);
});
