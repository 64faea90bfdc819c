// The one-line commands on tables.
import { createKeyspace } from "@outfall/test-cassandra";
import { afterAll, expect, test } from "vitest";
import { filesIn, jsonLinesOf, reportOf } from "../outfall.fixture.ts";
import { loginOf, rowsOf, urlOf, userWith } from "./user.fixture.ts";

const db = await createKeyspace();
afterAll(db.drop);

let tables = 0;
const url = (table) => urlOf(db, table);
const userOf = (files = {}) => userWith(files, loginOf(db));

async function tableOf(definition, ...inserts) {
  const name = `t${tables++}`;
  await db.run(
    `CREATE TABLE ${name} ${definition}`,
    ...inserts.map((row) => `INSERT INTO ${name} JSON '${JSON.stringify(row)}'`),
  );
  return name;
}

const NAMED = "(id int PRIMARY KEY, name text)";
const CLUSTERED = "(p int, c int, PRIMARY KEY (p, c))";

test("count counts rows, and lists the largest partitions", async () => {
  const rows = [1, 2, 3].flatMap((p) => Array.from({ length: p * 2 }, (_, c) => ({ p, c })));
  const table = await tableOf(CLUSTERED, ...rows);
  expect(await userOf().run(["count", url(table)])).toEqual({ code: 0, stdout: "12\n", stderr: "" });
  const { stdout } = await userOf().succeed(["count", url(table), "--partitions", "2", "--parallelism", "3"]);
  expect(stdout).toBe('12\n6\t{"p":3}\n4\t{"p":2}\n');
});

test("an empty table gives a file that loads", async () => {
  const table = await tableOf(NAMED);
  const user = userOf();
  for (const name of ["a.csv", "a.json", "a.parquet", "a.xlsx"]) {
    await user.succeed(["copy", url(table), name]);
    expect(reportOf(await user.succeed(["copy", name, url(table), "--json"]))).toMatchObject({ written: 0 });
  }
  expect(user.read("a.csv")).toBe("id,name\n");
});

test("a query is exported", async () => {
  const table = await tableOf(NAMED, { id: 1, name: "a" }, { id: 2, name: "b" });
  const args = ["copy", url(""), "-", "--from", `cql=SELECT name FROM ${table} WHERE id = 2`];
  expect((await userOf().succeed(args)).stdout).toBe("name\nb\n");
});

test("verify fails until the table matches the file", async () => {
  const table = await tableOf(NAMED, { id: 1, name: "other" });
  const user = userOf({ "a.csv": "id,name\n1,a\n2,b\n" });
  expect(await user.run(["verify", "a.csv", url(table)])).toMatchObject({ code: 3 });
  await user.succeed(["copy", "a.csv", url(table)]);
  await user.succeed(["verify", "a.csv", url(table)]);
});

test("the job that verify prints says how to use it", async () => {
  const { stdout, stderr } = await userOf({ "a.csv": "id\n1\n" }).succeed(["verify", "a.csv", url("t"), "--print-job"]);
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/^# .*outfall verify/),
    expect.stringContaining("outfall verify"),
  ]);
});

test.each([
  [["count", url(""), "--from", "cql=select COUNT(*) from t"], /would be 1/],
  [["delete", "a.csv", url(""), "--to", "cql=UPDATE t SET a = 1 WHERE id = :id"], /only a DELETE/],
  [["copy", "a.csv", url("t"), "--overwrite"], /does not empty a table/],
])("a command that would mislead is refused: %#", async (args, message) => {
  expect(await userOf({ "a.csv": "id\n1\n" }).run(args)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});

test("--dry-run shows rows as stored, reports every bad row and writes nothing", async () => {
  const table = await tableOf("(id int PRIMARY KEY, day date)");
  const user = userOf({ "a.csv": "id,day\n01,5 Apr 2031\nx,\n3,never\n" });
  const { code, stdout, stderr } = await user.run(["copy", "a.csv", url(table), "--dry-run"]);
  expect([code, stdout + stderr]).toEqual([3, expect.stringContaining('{"id":1,"day":"2031-04-05"}')]);
  expect(stdout + stderr).toMatch(/Line 3.*"x".*Line 4.*"never"/s);
  expect([await rowsOf(db, table), filesIn(user.cwd)]).toEqual([[], ["a.csv"]]);
});

test("delete removes the rows with the given keys, and needs whole keys", async () => {
  const table = await tableOf(CLUSTERED, { p: 1, c: 1 }, { p: 1, c: 2 });
  const user = userOf({ "keys.csv": "c,p\n1,1\n9,9\n", "partitions.csv": "p\n1\n" });
  const partial = await user.run(["delete", "partitions.csv", url(table)]);
  expect([partial.code, partial.stderr]).toEqual([2, expect.stringContaining("cql")]);
  await user.succeed(["delete", "keys.csv", url(table), "--dry-run"]);
  expect(await rowsOf(db, table)).toHaveLength(2);
  await user.succeed(["delete", "keys.csv", url(table)]);
  expect(await rowsOf(db, table)).toEqual([{ p: 1, c: 2 }]);
});

test("a statement runs for each row, and the values stay values", async () => {
  const table = await tableOf("(id int PRIMARY KEY, tags set<text>, name text)", { id: 1, tags: ["a"] });
  const user = userOf({ "a.csv": `id,who,more\n1,"'; DROP TABLE ${table}; --","[""b""]"\n` });
  await user.succeed([
    "copy",
    "a.csv",
    url(table),
    "--to",
    `cql=UPDATE ${table} SET name = :who, tags = tags + :more WHERE id = :id`,
  ]);
  expect(await rowsOf(db, table)).toEqual([{ id: 1, name: `'; DROP TABLE ${table}; --`, tags: ["a", "b"] }]);
});

test("a row whose condition is not met is a bad row", async () => {
  const table = await tableOf(NAMED, { id: 1, name: "old" });
  const user = userOf({ "a.csv": "id,name\n1,a\n2,b\n" });
  const cql = `cql=INSERT INTO ${table} (id, name) VALUES (:id, :name) IF NOT EXISTS`;
  const result = await user.run(["copy", "a.csv", url(table), "--to", cql, "--bad-rows", "bad.jsonl", "--json"]);
  expect(reportOf(result)).toMatchObject({ written: 1, rejected: 1 });
  expect(jsonLinesOf(`${user.cwd}/bad.jsonl`)).toHaveLength(1);
  expect((await rowsOf(db, table)).map(({ name }) => name)).toEqual(["old", "b"]);
});

test("a statement that is not idempotent is not replayed by a resume", async () => {
  const table = await tableOf("(id int PRIMARY KEY, n counter)");
  const user = userOf({ "a.csv": "id,n\n1,2\n1,3\n" });
  const args = ["copy", "a.csv", url(table), "--to", `cql=UPDATE ${table} SET n = n + :n WHERE id = :id`];
  await user.succeed(args);
  expect(await rowsOf(db, table)).toEqual([{ id: 1, n: 5 }]);

  user.write("a.csv", "id,n\n1,2\n1,x\n");
  expect(await user.run(args)).toMatchObject({ code: 1 });
  const before = await rowsOf(db, table);
  user.write("a.csv", "id,n\n1,2\n1,3\n");
  const resumed = await user.run([...args, "--resume"]);
  expect([resumed.code, resumed.stderr, await rowsOf(db, table)]).toEqual([
    2,
    expect.stringMatching(/a second time/),
    before,
  ]);
});

test("the password comes from cqlsh's credentials file, and is never printed or stored", async () => {
  const table = await tableOf(NAMED);
  const [role, password] = [`${db.options.keyspace.toLowerCase()}_role`, "pa55-w0rd"];
  await db.run(`CREATE ROLE ${role} WITH LOGIN = true AND SUPERUSER = true AND PASSWORD = '${password}'`);
  const env = { CASSANDRA_USERNAME: "", CASSANDRA_PASSWORD: "" };
  const user = userWith({ "a.csv": "id,name\n1,a\n" }, env);
  const credentials = `[PlainTextAuthProvider]\nusername = ${role}\npassword = ${password}\n`;
  user.write(".cassandra/credentials", credentials, { mode: 0o600 });
  const copy = ["copy", "a.csv", url(table), "--verbose"];
  const named = ["copy", "a.csv", url(table).replace("//", `//${role}@`)];
  const fromVariable = { env: { CASSANDRA_PASSWORD: password } };

  const printed = await user.succeed([...named, "--print-job"], fromVariable);
  const results = [
    printed,
    await user.succeed(["run", "-"], { input: printed.stdout, ...fromVariable }),
    await user.succeed(copy),
    await user.succeed([...copy, "--print-job"]),
    await user.run([...copy, "--to", `password=${password}`]),
    await user.run(["copy", "a.csv", url(table).replace("//", `//${role}:${password}@`)]),
  ];
  await db.run(`DROP ROLE ${role}`);
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0, 2, 2]);
  const stored = filesIn(user.cwd).filter((name) => name.startsWith(".outfall"));
  expect(stored).not.toEqual([]);
  expect(JSON.stringify([results, stored.map(user.read)])).not.toContain(password);
});

test("with no terminal to ask on, a missing password names its variable", async () => {
  const { code, stderr } = await userWith({}, { ...loginOf(db), CASSANDRA_PASSWORD: "" }).run(["count", url("t")]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("CASSANDRA_PASSWORD")]);
});
