import { join } from "node:path";
import { createKeyspace } from "@outfall/test-cassandra";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { jobOf, numberedRows, outfall, printedRows, ROOT, reportOf } from "./outfall.fixture.ts";

const db = await createKeyspace();
afterAll(() => db.drop());

const cassandra = (options) => ({ plugin_name: "Cassandra", ...db.options, ...options });
const run = (input, env = {}) => outfall(["run", "--json", "--strict", "-"], { input, env });
const json = async (table) => (await db.select(`SELECT JSON * FROM ${table}`)).map((row) => JSON.parse(row.get(0)));
const fixedRows = (fields, ...rows) => ({ plugin_name: "FakeSource", schema: { fields }, rows });

test("generated rows go into a table and on into a second one, in parallel", async () => {
  const columns = "(id int PRIMARY KEY, name text, tags list<text>, price decimal, at timestamp)";
  await db.run(`CREATE TABLE first ${columns}`, `CREATE TABLE second ${columns}`);
  const source = numberedRows(10_000, {
    name: "string",
    tags: "array<string>",
    price: "decimal(30, 8)",
    at: "timestamp",
  });

  const load = await run(jobOf(source, cassandra({ table: "first" }), { parallelism: 3 }));
  const copy = await run(
    jobOf(cassandra({ table: "first" }), cassandra({ table: "second", multi_table_sink_replica: 2 }), {
      parallelism: 4,
    }),
  );
  for (const { stderr } of [load, copy]) {
    expect(JSON.parse(stderr)).toMatchObject({ status: "done", read: 30_000, written: 30_000 });
  }
  const first = await db.select("SELECT JSON * FROM first");
  expect(first).toHaveLength(30_000);
  expect((await db.select("SELECT JSON * FROM second")).map((row) => row.get(0))).toEqual(
    first.map((row) => row.get(0)),
  );
});

test("each of several tables goes to the table that its placeholder names", async () => {
  await db.run("CREATE TABLE to_a (id int PRIMARY KEY)", "CREATE TABLE to_b (id int PRIMARY KEY)");
  const tables_configs = ["a", "b"].map((name, id) => ({
    schema: { table: `shop.${name}`, fields: { id: "int" } },
    rows: [{ fields: [id] }],
  }));
  await run(jobOf({ plugin_name: "FakeSource", tables_configs }, cassandra({ table: "to_${table_name}" })));
  expect([await json("to_a"), await json("to_b")]).toEqual([[{ id: 0 }], [{ id: 1 }]]);
});

test("an instant stays the same in any time zone", async () => {
  await db.run(
    "CREATE TABLE instants (id int PRIMARY KEY, at timestamp, day date)",
    "CREATE TABLE instants2 (id int PRIMARY KEY, at timestamp, day date)",
    "INSERT INTO instants (id, at, day) VALUES (1, '2031-04-05 06:07:08.009Z', '2031-04-05')",
  );
  const sinks = [cassandra({ table: "instants2" }), { plugin_name: "Console" }];
  const { stdout } = await run(jobOf(cassandra({ table: "instants" }), sinks), { TZ: "Asia/Shanghai" });
  expect(printedRows(stdout)).toEqual(["1, 2031-04-05T06:07:08.009, 2031-04-05"]);
  expect(await json("instants2")).toEqual([{ id: 1, at: "2031-04-05 06:07:08.009Z", day: "2031-04-05" }]);
});

test("a mismatch in one sink stops the job before another has written, and check writes nothing", async () => {
  await db.run(
    "CREATE TABLE fits (id int PRIMARY KEY, name text)",
    "CREATE TABLE misfit (id boolean PRIMARY KEY, name text)",
  );
  const refused = await run(
    jobOf(
      numberedRows(5),
      ["fits", "misfit", "absent"].map((table) => cassandra({ table })),
    ),
  );
  expect([refused.code, reportOf(refused).problems.length]).toEqual([2, 2]);
  expect((await outfall(["check", "-"], { input: jobOf(numberedRows(5), cassandra({ table: "fits" })) })).code).toBe(0);
  expect(await json("fits")).toEqual([]);
});

test.each([
  [{ kind: "UPDATE_BEFORE", fields: [2, 1] }, /Row 2 of .* no UPDATE_AFTER follows/],
  [{ fields: [2, 300] }, /Row 2 of .* in column "n": 300 does not fit the type tinyint/],
])("the row %j fails the job and is not written", async (row, error) => {
  await db.run("CREATE TABLE IF NOT EXISTS small (id int PRIMARY KEY, n tinyint)");
  const result = await run(
    jobOf(fixedRows({ id: "int", n: "int" }, { fields: [1, 1] }, row), cassandra({ table: "small" })),
  );
  expect([result.code, reportOf(result)]).toMatchObject([
    1,
    { status: "failed", written: 0, error: expect.stringMatching(error) },
  ]);
  expect((await json("small")).map(({ id }) => id)).not.toContain(2);
});

test.each([
  [{ password: "hunter2-wrong" }, 1, "refused the login"],
  [{ datacenter: "mars" }, 2, "datacenter1"],
  [{ keyspace: "absent" }, 2, "does not exist"],
])("%j ends the process with the cause and without the password", async (options, code, cause) => {
  const result = await outfall(["run", "--verbose", "-"], {
    input: jobOf(numberedRows(1), cassandra({ table: "t", ...options })),
  });
  expect(result).toMatchObject({ code, stderr: expect.stringContaining(cause) });
  expect(result.stderr).not.toContain("hunter2");
});

test("the Cassandra examples load a table and print rows back", async () => {
  const demo = await createKeyspace(db.options.host, "demo");
  onTestFinished(() => demo.drop());
  await demo.run("CREATE TABLE users (id bigint PRIMARY KEY, name text, age int, joined date)");
  const env = {
    CASSANDRA_HOST: db.options.host,
    CASSANDRA_USERNAME: db.options.username,
    CASSANDRA_PASSWORD: db.options.password,
  };
  const example = (name) => outfall(["run", "--strict", join(ROOT, "examples", name)], { env });
  expect((await example("cassandra-load.conf")).code).toBe(0);
  expect(printedRows((await example("cassandra-print.conf")).stdout)).toHaveLength(5);
  expect(await demo.select("SELECT id FROM users")).toHaveLength(100_000);
});
