import { createKeyspace } from "@outfall/test-cassandra";
import { afterAll, expect, test } from "vitest";
import { createEveryType } from "./every-type.fixture.ts";
import { loginOf, urlOf, userWith } from "./user.fixture.ts";

const db = await createKeyspace();
afterAll(db.drop);

const job = (source, sink, more = {}) => JSON.stringify({ source: [source], sink: [sink], ...more });

test("every type is exported and loaded alike as bytes and as values", async () => {
  await createEveryType(db, true);
  const user = userWith({}, loginOf(db));
  const table = { plugin_name: "Cassandra", ...db.options, table: "every" };
  const file = {
    plugin_name: "LocalFile",
    path: "values.csv",
    file_format_type: "csv",
    single_file: true,
    enable_header_write: true,
    mark_instants: true,
  };
  // A script gets values, and returns values.
  user.write("same.js", "export const map = (row) => row;");
  user.write("package.json", '{"type":"module"}');
  user.write("job.json", job(table, file, { transform: [{ plugin_name: "Script", path: "same.js" }] }));
  await user.succeed(["run", "job.json"]);
  await user.succeed(["copy", urlOf(db, "every"), "bytes.csv"]);
  expect(user.read("bytes.csv")).toBe(user.read("values.csv"));

  await user.succeed(["copy", urlOf(db, "every"), "bytes.json"]);
  const stored = await db.bytes("every");
  for (const name of ["bytes.csv", "bytes.json"]) {
    await db.run("TRUNCATE every");
    await user.succeed(["copy", name, urlOf(db, "every")]);
    expect(await db.bytes("every")).toEqual(stored);
  }
});

test("a bad value is saved with its line, also under another column name", async () => {
  await db.run("CREATE TABLE ages (id int PRIMARY KEY, age int)");
  const user = userWith({ "in.csv": 'note,id,years\n"a\nb",1,10\n\nc,2,old\nd,,30\ne,4,40\n' }, loginOf(db));
  const args = ["copy", "in.csv", urlOf(db, "ages"), "--rename", "years=age", "--columns", "id,age"];
  const result = await user.run([...args, "--bad-rows", "bad.jsonl"]);
  expect(result.code).toBe(3);
  const letters = user.read("bad.jsonl").trim().split("\n").map(JSON.parse);
  expect(letters).toMatchObject([
    { origin: { line: 5 }, column: "age", row: { id: "2", age: "old" } },
    { origin: { line: 6 }, column: "id", row: { id: null, age: "30" } },
  ]);
  expect((await db.select("SELECT age FROM ages")).map(({ age }) => age).sort()).toEqual([10, 40]);
});

test.each([
  ["JSON Lines", (objects) => objects.map((object) => `${JSON.stringify(object)}\n`).join(""), []],
  ["a JSON document", (objects) => JSON.stringify(objects, null, 1), []],
  ["a query", (objects) => JSON.stringify(objects), ["--sql", "select id, lower(a) as a, b from input where id <> ''"]],
])("an absent field leaves a column unchanged, and a null erases it, with %s", async (_, format, flags) => {
  await db.run(
    "CREATE TABLE IF NOT EXISTS partial (id int PRIMARY KEY, a text, b int)",
    ...[1, 2, 3].map((id) => `INSERT INTO partial (id, a, b) VALUES (${id}, 'old', 0)`),
  );
  const user = userWith(
    {
      "in.json": format([
        { id: 1, a: "new" },
        { id: 2, b: null },
        { id: 3, b: 5 },
      ]),
    },
    loginOf(db),
  );
  await user.succeed(["copy", "in.json", urlOf(db, "partial"), ...flags]);
  expect((await db.select("SELECT id, a, b FROM partial WHERE id IN (1, 2, 3)")).map((row) => row.values())).toEqual([
    [1, "new", 0],
    [2, "old", null],
    [3, "old", 5],
  ]);
  await user.succeed(["verify", "in.json", urlOf(db, "partial"), ...flags]);
});

test("an absent field stays absent through a script and a query, unless the query computes a null without it", async () => {
  const query = "select id, case when erased = 'y' then null else note end as note from input";
  const user = userWith({
    "in.json": '{"id":"1","erased":"y"}\n{"id":"2","erased":"n"}\n{"id":"3","note":"a"}\n',
    "same.mjs": "export const map = (row) => row;",
  });
  const file = (path) => ({ plugin_name: "LocalFile", path, file_format_type: "json" });
  const transform = [
    { plugin_name: "Script", path: "same.mjs" },
    { plugin_name: "Sql", query },
  ];
  user.write("job.json", job(file("in.json"), { ...file("out.json"), single_file: true }, { transform }));
  await user.succeed(["run", "job.json"]);
  expect(user.read("out.json")).toBe('{"id":"1","note":null}\n{"id":"2"}\n{"id":"3","note":"a"}\n');
});

test("a static counter alone is set", async () => {
  await db.run("CREATE TABLE totals (p int, c int, s counter STATIC, n counter, PRIMARY KEY (p, c))");
  const user = userWith({ "in.csv": "p,c,s\n1,1,5\n1,2,5\n" }, loginOf(db));
  await user.succeed(["copy", "in.csv", urlOf(db, "totals"), "--to", "counter_mode=set"]);
  expect((await db.select("SELECT s FROM totals")).map(({ s }) => Number(s))).toEqual([5]);
});

test("a field that a bad row lacks is also absent from its dead letter and from JSON output", async () => {
  await db.run("CREATE TABLE sparse (id int PRIMARY KEY, a text, b int)");
  const content = '{"id":"1","a":"x"}\n{"id":"2","b":"bad"}\n';
  const user = userWith({ "in.json": content }, loginOf(db));
  await user.run(["copy", "in.json", urlOf(db, "sparse"), "--bad-rows", "bad.jsonl"]);
  expect(JSON.parse(user.read("bad.jsonl")).row).toEqual({ id: "2", b: "bad" });
  await user.succeed(["copy", "in.json", "out.json"]);
  expect(user.read("out.json")).toBe(content);
});

test("a column that one Parquet file of a folder lacks keeps its value", async () => {
  await db.run("CREATE TABLE mails (id int PRIMARY KEY, mail text)", "INSERT INTO mails (id, mail) VALUES (2, 'kept')");
  const user = userWith({ "1.csv": "id,mail\n1,new\n", "2.csv": "id\n2\n" }, loginOf(db));
  for (const name of ["1", "2"]) await user.succeed(["copy", `${name}.csv`, `in/${name}.parquet`]);
  await user.succeed(["copy", "in", urlOf(db, "mails")]);
  expect((await db.select("SELECT mail FROM mails")).map(({ mail }) => mail).sort()).toEqual(["kept", "new"]);
});

test("a column that the table lacks is left out only if the user says so", async () => {
  await db.run("CREATE TABLE narrow (id int PRIMARY KEY, name text)");
  const user = userWith({ "in.csv": "id,name,note\n1,a,b\n" }, loginOf(db));
  const args = ["copy", "in.csv", urlOf(db, "narrow")];
  const refused = await user.run(args);
  expect([refused.code, await db.select("SELECT id FROM narrow")]).toEqual([2, []]);
  expect(refused.stderr).toMatch(/no column "note".*--to ignore_extra_columns=true/s);
  await user.succeed([...args, "--to", "ignore_extra_columns=true"]);
  expect(await db.select("SELECT id FROM narrow")).toHaveLength(1);
});

test.each([
  ["a,b\n1,2\n,\n", [], 1],
  ["a,b\n1,2\n,\n\n", ["--from", "written_by=postgres"], 2],
  ["a\n\n1\n\n2\n", ["--from", "written_by=postgres"], 4],
])("empty fields are a blank row, or in a database's export a row of nulls: %j %j", async (text, flags, rows) => {
  const user = userWith({ "in.csv": text });
  await user.succeed(["copy", "in.csv", "out.jsonl", "--from", "csv_use_header_line=true", ...flags]);
  expect(user.read("out.jsonl").trim().split("\n")).toHaveLength(rows);
});

test("a bad row that had a TTL is not loaded again as a permanent row", async () => {
  await db.run(
    "CREATE TABLE brief (id int PRIMARY KEY, v text)",
    "CREATE TABLE counted (id int PRIMARY KEY, v int)",
    "INSERT INTO brief (id, v) VALUES (1, 'one') USING TTL 9000",
  );
  const user = userWith({}, loginOf(db));
  await user.run(["copy", urlOf(db, "brief"), urlOf(db, "counted"), "--bad-rows", "bad.jsonl"]);
  user.write("bad.jsonl", user.read("bad.jsonl").replace('"one"', '"1"'));
  const again = await user.run(["copy", "bad.jsonl", urlOf(db, "counted"), "--from", "format=dead_letter"]);
  expect([again.stderr, await db.select("SELECT id FROM counted")]).toEqual([expect.stringContaining("had a TTL"), []]);
});

test("a job file does not drop a column of a table", async () => {
  await db.run("CREATE TABLE whole (id int PRIMARY KEY, v text)", "CREATE TABLE part (id int PRIMARY KEY)");
  const table = (name) => ({ plugin_name: "Cassandra", ...db.options, table: name });
  const user = userWith({ "job.json": job(table("whole"), table("part")) });
  expect(await user.run(["run", "job.json"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no column "v"'),
  });
});

test("the bad rows of two tables are not loaded into one", async () => {
  await db.run(...["first", "second"].map((name) => `CREATE TABLE ${name} (id int PRIMARY KEY, n int)`));
  const user = userWith({ "in.csv": "id,n\n1,x\n" }, loginOf(db));
  for (const name of ["first", "second"])
    await user.run(["copy", "in.csv", urlOf(db, name), "--bad-rows", "bad.jsonl"]);
  const again = await user.run(["copy", "bad.jsonl", urlOf(db, "first"), "--from", "format=dead_letter"]);
  expect(again).toMatchObject({ code: 2, stderr: expect.stringContaining('Split the file by "stage"') });
});

test("the bad rows of an earlier run do not overwrite what a later run has stored", async () => {
  await db.run("CREATE TABLE nightly (id int PRIMARY KEY, n int)");
  const user = userWith({ "monday.csv": "id,n\n1,x\n", "tuesday.csv": "id,n\n1,5\n2,x\n" }, loginOf(db));
  for (const file of ["monday.csv", "tuesday.csv"])
    await user.run(["copy", file, urlOf(db, "nightly"), "--bad-rows", "bad.jsonl"]);
  const again = await user.run(["copy", "bad.jsonl", urlOf(db, "nightly"), "--from", "format=dead_letter"]);
  expect(again).toMatchObject({ code: 2, stderr: expect.stringContaining('Split the file by "run"') });
});

test.each([
  ["text", "int", "007 and 7"],
  ["decimal", "double", "rounded to the same double"],
])("a key of the type %s is not merged in a key of the type %s", async (from, to, cause) => {
  await db.run(...[from, to].map((type) => `CREATE TABLE by_${type} (id ${type} PRIMARY KEY, v int)`));
  const copy = ["copy", urlOf(db, `by_${from}`), urlOf(db, `by_${to}`)];
  const user = userWith({}, loginOf(db));
  expect(await user.run(copy)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  await user.succeed([...copy, "--to", "merge_rows=true"]);
});

test("the values of several rows do not replace each other in a static column", async () => {
  await db.run("CREATE TABLE lines (id int, line int, status text STATIC, PRIMARY KEY (id, line))");
  const schema = "schema={fields {id = int, line = int, status = string}, primaryKey {columnNames = [id, line]}}";
  const user = userWith({ "in.csv": "id,line,status\n1,1,shipped\n1,2,open\n" }, loginOf(db));
  const copy = ["copy", "in.csv", urlOf(db, "lines"), "--from", schema];
  expect(await user.run(copy)).toMatchObject({ code: 2, stderr: expect.stringContaining('only one "status"') });
  await user.succeed([...copy, "--to", "merge_rows=true"]);
});

test("a number with two readings is refused before a query too", async () => {
  const user = userWith({ "in.csv": "id;total;ip\n1;1.234;10.100.100.100\n2;900;10.0.0.1\n" });
  const args = ["copy", "in.csv", "out.csv", "--sql", "select id, cast(total as double) as total from input"];
  expect(await user.run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('"total"') });
  await user.succeed([...args, "--from", "decimal_separator=."]);
  await user.succeed(["copy", "in.csv", "same.csv"]);
});
