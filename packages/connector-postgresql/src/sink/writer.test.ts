import { columnBatch, Vector } from "@outfall/connector-api/bytes";
import { use, verifyJob } from "outfall";
import { describe, expect, test } from "vitest";
import { attempt, given, QUIET, scratchFolder, tableOf, times, usePostgres } from "../harness.fixture.ts";
import { jdbcSink, jdbcSource } from "../index.ts";

const db = await usePostgres();
const PEOPLE = tableOf({ id: "int", name: "string" });
const KEYED = "id int PRIMARY KEY, name text";
let tables = 0;

async function create(columns, ...values) {
  const table = `t${++tables}`;
  await db.run(
    `CREATE TABLE ${table} (${columns}); ${values.map((row) => `INSERT INTO ${table} VALUES (${row});`).join("")}`,
  );
  return table;
}

const jobOf = (options, batch, input = PEOPLE) => ({
  source: given(input, batch),
  sink: use(jdbcSink, { ...db.options, ...options }),
});
const write = (options, rows, input, run) => attempt(jobOf(options, { rows }, input), run);
const content = async (table) => (await db.rows(`SELECT * FROM ${table} ORDER BY 1, 2`)).map((row) => row.join(" "));

describe("keys", () => {
  const rows = [
    [1, "a"],
    [2, "b"],
    [1, "c"],
  ];

  test.each([
    ["the target's key", KEYED, {}, ["1 c", "2 b"]],
    ["a named key without an index", "id int, name text", { primary_keys: ["ID"] }, ["1 c", "2 b"]],
    ["a deferrable key", "id int PRIMARY KEY DEFERRABLE, name text", { primary_keys: ["id"] }, ["1 c", "2 b"]],
    ["an identity key", "id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text", {}, ["1 c", "2 b"]],
    ["a key of all columns", "id int, name text, PRIMARY KEY (id, name)", {}, ["1 a", "1 c", "2 b"]],
    ["no key", "id int, name text", {}, ["1 a", "1 c", "2 b"]],
  ])("with %s, the last row of a key wins", async (_, columns, options, expected) => {
    const table = await create(columns);
    expect((await write({ table, ...options }, rows)).error).toBeUndefined();
    expect(await content(table)).toEqual(expected);
  });

  test("without enable_upsert, a repeated key is a bad row", async () => {
    const { error } = await write({ table: await create(KEYED), enable_upsert: false }, rows);
    expect(error).toMatch(/Row 3 .*duplicate key.*Key \(id\)=\(1\)/);
  });

  test("delete_rows deletes by key", async () => {
    const table = await create(KEYED, "1, 'a'", "3, 'c'");
    await write({ table, delete_rows: true }, rows);
    expect(await content(table)).toEqual(["3 c"]);
  });

  test("a table without a key refuses a delete", async () => {
    const job = jobOf({ table: await create("id int, name text") }, { rows: [[1, "a"]], kinds: ["DELETE"] });
    expect((await attempt(job)).error).toMatch(/does not take DELETE rows, because .* has no primary key/);
  });
});

test.each([false, true])(
  "each bad row is found, and all others are written (exactly once: %s)",
  async (is_exactly_once) => {
    const parent = await create("id int PRIMARY KEY", ...times(10, (n) => n));
    const table = await create(`id int PRIMARY KEY, name varchar(3) NOT NULL, parent int REFERENCES ${parent}`);
    const bad = {
      0: [null, "a", "1"],
      5: [5, "long", "1"],
      6: [6, null, "1"],
      1200: [1200, "a", "10"],
      1201: [1201, "\0", "1"],
      2499: [2499, "a", "x"],
    };
    const rows = times(2500, (n) => bad[n] ?? [n, "ok", "1"]);
    const input = tableOf({ id: "int", name: "string", parent: "string" });
    const { report, letters } = await write({ table, is_exactly_once }, rows, input, { keepsBadRows: true });
    expect(report).toMatchObject({ written: 2494, rejected: 6 });
    expect(letters.map(({ origin }) => origin.row - 1).sort((a, b) => a - b)).toEqual(Object.keys(bad).map(Number));
    expect(await db.rows(`SELECT count(*) FROM ${table} WHERE name = 'ok'`)).toEqual([["2494"]]);
  },
);

test("an error that no row has caused fails the job, and rejects nothing", async () => {
  const table = await create(KEYED);
  await db.run(`CREATE FUNCTION broken() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM FROM gone; END $$;
    CREATE TRIGGER broken BEFORE INSERT ON ${table} FOR EACH ROW EXECUTE FUNCTION broken()`);
  const { error, report } = await write({ table }, [[1, "a"]], PEOPLE, { keepsBadRows: true });
  expect([error, report.written, report.rejected]).toEqual([expect.stringContaining('"gone" does not exist'), 0, 0]);
});

test("a date in another format is a bad row that names the option to set", async () => {
  const { error } = await write({ table: await create("d date") }, [["25.03.2024"]], tableOf({ d: "string" }));
  expect(error).toContain("to read another format, set date_format");
});

test("text is read as every other sink reads it", async () => {
  const table = await create("n int, b boolean, t timestamp, d date, a int[], p int[], y bytea, x numeric");
  const input = tableOf(Object.fromEntries([..."nbtdapyx"].map((name) => [name, "string"])));
  await write(
    { table },
    [[" 42.0", "Yes", "2031-04-05T06:07:08+02:00", "2031/04/05", "[1, 2]", "{3}", "0x1f", "NaN"]],
    input,
  );
  expect(await content(table)).toEqual(["42 t 2031-04-05 04:07:08 2031-04-05 {1,2} {3} \\x1f NaN"]);
});

describe("query", () => {
  test.each([
    "insert into TABLE (id, name) values (?, ?)",
    "insert into TABLE select :id, :NAME -- :comment?",
    `insert into TABLE select ?::int, ? || left('?:x', 0) || left($$?$$, 0) where '{"a":1}'::jsonb ?? 'a'`,
  ])("%s binds the values", async (text) => {
    const table = await create(KEYED);
    const { error } = await write({ query: text.replace("TABLE", table) }, [[1, "'); --"]]);
    expect([error, await content(table)]).toEqual([undefined, ["1 '); --"]]);
  });

  test.each([
    ["select ?", "has 1 markers (?), and the input has 2 columns"],
    ["select :nam", 'no column "nam"'],
    ["insert into gone values (?, ?)", 'relation "gone" does not exist'],
  ])("%s is refused", async (query, message) => {
    expect((await write({ query }, [])).error).toContain(message);
  });
});

describe("save modes", () => {
  test.each([
    [{}, ["1 new", "9 old"]],
    [{ data_save_mode: "DROP_DATA" }, ["1 new"]],
    [{ schema_save_mode: "RECREATE_SCHEMA" }, ["1 new"]],
    [{ data_save_mode: "CUSTOM_PROCESSING", custom_sql: "UPDATE TABLE SET name = 'kept'" }, ["1 new", "9 kept"]],
  ])("%j", async ({ custom_sql, ...options }, expected) => {
    const table = await create(KEYED, "9, 'old'");
    await write({ table, ...options, custom_sql: custom_sql?.replace("TABLE", table) }, [[1, "new"]]);
    expect(await content(table)).toEqual(expected);
  });

  test("the two that fail write nothing", async () => {
    const table = await create(KEYED, "9, 'old'");
    expect((await write({ table, data_save_mode: "ERROR_WHEN_DATA_EXISTS" }, [[1, "a"]])).error).toContain(
      "already has rows",
    );
    expect((await write({ table: "absent", schema_save_mode: "ERROR_WHEN_SCHEMA_NOT_EXIST" }, [])).error).toContain(
      'no table "absent"',
    );
    expect(await content(table)).toEqual(["9 old"]);
  });

  test("an invalid job empties nothing", async () => {
    const table = await create("id int, name text, needed int NOT NULL", "9, 'old', 0");
    expect((await write({ table, data_save_mode: "DROP_DATA" }, [[1, "a"]])).error).toContain('no column "needed"');
    expect(await content(table)).toEqual(["9 old 0"]);
  });

  test.each([{ data_save_mode: "DROP_DATA" }, { schema_save_mode: "RECREATE_SCHEMA" }])(
    "%j never empties the job's input",
    async (mode) => {
      const table = await create(KEYED, "9, 'old'");
      const sink = use(jdbcSink, { ...db.options, table, ...mode });
      for (const input of [
        { table_path: table },
        { query: `select * from ${table}` },
        { query: `select id + 1 as id, upper(name) as name from ${table}` },
      ]) {
        expect((await attempt({ source: use(jdbcSource, { ...db.options, ...input }), sink })).error).toContain(
          "would empty",
        );
      }
      expect(await content(table)).toEqual(["9 old"]);
    },
  );

  test("a created table gets the input's name, a prefix and a letter case", async () => {
    const input = { ...PEOPLE, name: { schema: "shop", table: "people" } };
    await write({ tablePrefix: "x_", field_ide: "UPPERCASE", primary_keys: ["id"] }, [[1, "a"]], input);
    expect(await db.run('SELECT * FROM shop."X_PEOPLE"')).toEqual([{ ID: "1", NAME: "a" }]);
  });
});

test("a job that searches by a key without an index gets a warning", async () => {
  const table = await create("id int, name text");
  const keyed = { ...PEOPLE, primaryKey: { columns: ["id"] } };
  const warningsOf = async (options, input = keyed) => (await write({ table, ...options }, [[1, "a"]], input)).warnings;
  const slow = [expect.stringContaining("has no index on the key")];
  expect(await warningsOf({})).toEqual([]);
  expect(await warningsOf({ primary_keys: ["id"] })).toEqual(slow);
  expect(await warningsOf({ delete_rows: true })).toEqual(slow);
  expect(await warningsOf({}, { ...keyed, evolves: true })).toEqual(slow);

  const ofVerify = [];
  const onWarning = ({ message }) => ofVerify.push(message);
  await verifyJob(jobOf({ table }, { rows: [[1, "a"]] }, keyed), { logger: QUIET, onWarning });
  expect(ofVerify).toEqual(slow);

  await db.run(`CREATE INDEX ON ${table} (id, name)`);
  expect(await warningsOf({ primary_keys: ["id"] })).toEqual([]);
});

test.each([false, true])("verify compares only the last row of a key, with repair = %s", async (repair) => {
  const table = await create(KEYED, "1, 'new'");
  const source = given(PEOPLE, { rows: [[1, "old"]] }, { rows: [[1, "new"]] });
  const report = await verifyJob({ ...jobOf({ table }), source }, { logger: QUIET, repair });
  expect(report).toMatchObject({ status: "equal", repaired: 0 });
});

test("verify finds missing, differing and undeleted rows, and repairs them", async () => {
  const table = await create(
    "id int PRIMARY KEY, name varchar(3), price numeric(5, 2)",
    "1, 'a', 1.01",
    "2, 'x', 1",
    "4, 'd', 1",
    "5, 'abc', 1",
  );
  const input = tableOf({ id: "int", name: "string", price: "double" });
  const rows = [
    [1, "a", 1.009],
    [2, null, 1],
    [3, "c", 1],
    [4, null, null],
    [6, null, null],
  ];
  const job = jobOf(
    { table, allow_rounding: true },
    { rows, kinds: ["INSERT", "INSERT", "INSERT", "DELETE", "DELETE"] },
    input,
  );
  const verify = async (job, repair) => {
    const found = [];
    await verifyJob(job, { logger: QUIET, repair, onFinding: (difference) => void found.push(difference) });
    return found;
  };
  expect(await verify(job, false)).toMatchObject([
    {
      kind: "differing",
      key: '{"id":2}',
      columns: [{ column: "name", expected: "null", actual: '"x"' }],
      repaired: false,
    },
    { kind: "missing", key: '{"id":3}' },
    { kind: "undeleted", key: '{"id":4}' },
  ]);
  expect((await verify(job, true)).map(({ repaired }) => repaired)).toEqual([true, true, true]);
  expect(await content(table)).toEqual(["1 a 1.01", "2  1.00", "3 c 1.00", "5 abc 1.00"]);
  expect(await verify(jobOf({ table }, { rows: [[5, "abcd", 1]] }, input), false)).toMatchObject([
    { kind: "differing" },
  ]);
});

test("verify compares the partial rows of one key as one row", async () => {
  const table = await create("id int PRIMARY KEY, a text, b text", "1, 'lost', 'y'");
  const vectors = [
    [1, 1],
    ["x", undefined],
    [undefined, "y"],
  ].map((cells) => Vector.ofValues(cells));
  const job = jobOf({ table }, columnBatch(vectors, 2), tableOf({ id: "int", a: "string", b: "string" }));
  expect(await verifyJob(job, { logger: QUIET, repair: true })).toMatchObject({ differing: 1, repaired: 1 });
  expect(await content(table)).toEqual(["1 x y"]);
});

test("commits wait for the log, also where the server's default says otherwise", async () => {
  const table = await create(`${KEYED}, setting text DEFAULT current_setting('synchronous_commit')`);
  await db.run("ALTER DATABASE postgres SET synchronous_commit = off");
  await write({ table }, [[1, "a"]]).finally(() => db.run("ALTER DATABASE postgres RESET synchronous_commit"));
  expect(await content(table)).toEqual(["1 a local"]);
});

test("a table is not emptied if the input inherits from it", async () => {
  const table = await create(KEYED);
  await db.run(`CREATE TABLE ${table}_child () INHERITS (${table}); INSERT INTO ${table}_child VALUES (1, 'a')`);
  const { error } = await attempt({
    source: use(jdbcSource, { ...db.options, table_path: `${table}_child` }),
    sink: use(jdbcSink, { ...db.options, table, data_save_mode: "DROP_DATA" }),
  });
  expect(error).toContain(`${table}_child`);
  expect(await content(table)).toEqual(["1 a"]);
});

test("a resume after a finished run does not append a table's rows again", async () => {
  const [from, table] = [await create("id int, name text", "1, 'a'"), await create("id int, name text")];
  const source = use(jdbcSource, { ...db.options, table_path: from });
  const run = { stateDir: scratchFolder(), resume: true };
  const job = { source, sink: use(jdbcSink, { ...db.options, table }) };
  expect((await attempt(job, run)).error).toBeUndefined();
  expect((await attempt(job, run)).error).toMatch(/rows a second time/);
  expect(await content(table)).toEqual(["1 a"]);
});

test("long hexadecimal text from JSON is not taken for base64", async () => {
  const table = await create("id int PRIMARY KEY, name bytea");
  const load = (name) => write({ table }, [[1, name]], { ...PEOPLE, textDialect: "json" });
  expect((await load("d41d8cd98f00b204")).error).toContain("hexadecimal or base64");
  // Outfall ends such base64 with a line break.
  await load("d41d8cd98f00b204\n");
  expect(await db.rows(`SELECT encode(name, 'base64') FROM ${table}`)).toEqual([["d41d8cd98f00b204"]]);
});
