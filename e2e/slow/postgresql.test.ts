// The one-line commands between PostgreSQL, files and Cassandra.
import { createKeyspace } from "@outfall/test-cassandra";
import { startPostgres } from "@outfall/test-postgresql";
import { afterAll, expect, test, vi } from "vitest";
import { loginOf, rowsOf, urlOf, userWith } from "../commands/user.fixture.ts";

const [postgres, db] = await Promise.all([startPostgres(), createKeyspace()]);
afterAll(() => Promise.all([postgres.stop(), db.drop()]));
const query = (text) => postgres.query("postgres", text);
const pg = (table = "") => `postgres://postgres@127.0.0.1:${postgres.port}/postgres/${table}`;
const LOGIN = { ...loginOf(db), PGPASSWORD: postgres.password };
const ID = "123e4567-e89b-12d3-a456-426614174000";

test("a file is loaded, counted, verified, exported and deleted", async () => {
  await query(
    "CREATE TABLE orders (order_id bigint PRIMARY KEY, note text, total numeric(8, 2), at timestamp, paid boolean)",
  );
  const csv =
    '\ufeffORDER_ID;Note;Total;At;Paid\r\n1;"a\tb\\";19.9;2031-04-05T06:07:08+02:00;yes\r\n\r\n2;é;5;2031-04-05 06:07:08;false\r\n';
  const user = userWith({ "orders.csv": csv }, LOGIN);
  expect((await user.succeed(["copy", "orders.csv", pg("orders"), "--verbose"])).stderr).toContain("fast path");
  expect((await query("TABLE orders")).map(Object.values)).toEqual([
    ["1", "a\tb\\", "19.90", "2031-04-05 04:07:08", "t"],
    ["2", "é", "5.00", "2031-04-05 06:07:08", "f"],
  ]);
  await user.succeed(["copy", "orders.csv", pg("public.orders")]);
  expect((await user.succeed(["count", pg("orders")])).stdout).toBe("2\n");
  await user.succeed(["verify", "orders.csv", pg("orders")]);
  const exported = await user.succeed(["copy", pg("orders"), "-", "--from", "where=order_id > 1"]);
  expect(exported.stdout).toBe("order_id,note,total,at,paid\n2,é,5.00,2031-04-05 06:07:08,false\n");
  await user.succeed(["delete", "-", pg("orders")], { input: "order_id\n2\n" });
  expect(await user.run(["verify", "orders.csv", pg("orders")])).toMatchObject({ code: 3 });
  await user.succeed(["copy", "-", pg("orders"), "--overwrite"], { input: "order_id\n7\n" });
  expect(await query("SELECT order_id FROM orders")).toEqual([{ order_id: "7" }]);
});

test("a table goes to Cassandra and back unchanged", async () => {
  await query(`CREATE TABLE events (id uuid PRIMARY KEY, at timestamptz, amount numeric, tags text[], data bytea, n bigint, day date);
    INSERT INTO events VALUES ('${ID}', 'infinity', 12345678901234567890.123456789, '{a,b}', '\\x00ff', 9007199254740993, '-infinity')`);
  const user = userWith({}, LOGIN);
  await user.succeed([
    "copy",
    pg("events"),
    urlOf(db, "events"),
    "--to",
    "schema_save_mode=CREATE_SCHEMA_WHEN_NOT_EXIST",
  ]);
  await user.succeed(["verify", pg("events"), urlOf(db, "events")]);
  await user.succeed(["copy", urlOf(db, "events"), pg("events_back")]);
  expect(await query("SELECT *, pg_typeof(id) FROM events_back")).toEqual(
    await query("SELECT *, pg_typeof(id) FROM events"),
  );
});

test("--follow copies, applies changes through --sql, adds a column, and resumes", async () => {
  await query("CREATE TABLE people (id int PRIMARY KEY, age int); INSERT INTO people VALUES (1, 36), (2, 7)");
  const user = userWith({}, LOGIN);
  const command = [
    "copy",
    pg("people"),
    urlOf(db, "adults"),
    "--follow",
    "--resume",
    "--sql",
    "select * from input where age >= 18",
  ];
  const holds = (rows) => vi.waitFor(async () => expect(await rowsOf(db, "adults")).toEqual(rows), 60_000);
  const first = user.begin(command);
  await holds([{ id: 1, age: 36 }]);
  await query("UPDATE people SET age = 43 - age");
  await holds([{ id: 2, age: 36 }]);
  first.child.kill();
  expect(await first.ended).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("pg_drop_replication_slot('outfall_postgres_people')"),
  });
  await query("ALTER TABLE people ADD city text DEFAULT 'Leeds'; INSERT INTO people VALUES (3, 18, 'York')");
  user.begin(command);
  await holds([
    { id: 2, age: 36, city: "Leeds" },
    { id: 3, age: 18, city: "York" },
  ]);
});

test("a target with another key needs whole old rows, and the messages say so", async () => {
  await query("CREATE TABLE logins (id int PRIMARY KEY, email text); INSERT INTO logins VALUES (1, 'a')");
  await db.run("CREATE TABLE by_email (email text PRIMARY KEY, id int)");
  const { output, ended } = userWith({}, LOGIN).begin(["copy", pg("logins"), urlOf(db, "by_email"), "--follow"]);
  await vi.waitFor(() => expect(output.stderr).toMatch(/old value of the key column "email".*Following/s), 60_000);
  await query("DELETE FROM logins");
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/is rejected.*REPLICA IDENTITY FULL/) });
});

test("--print-job gives a job without the password, and a missing password is named", async () => {
  const { stdout } = await userWith({}, LOGIN).succeed([
    "copy",
    pg("orders"),
    "o.csv",
    "--sql",
    "select 1 from input",
    "--print-job",
  ]);
  expect(stdout).toMatch(/Jdbc \{.*password = \$\{PGPASSWORD\}.*transform \{\s+Sql/s);
  expect(await userWith().run(["count", pg("orders")])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("PGPASSWORD"),
  });
  const following = await userWith({ "a.csv": "id\n1\n" }).run(["copy", "a.csv", "b.csv", "--follow"]);
  expect(following).toMatchObject({ code: 2, stderr: expect.stringContaining("does not report changes") });
});
