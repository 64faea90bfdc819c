import { changeTable } from "@outfall/connector-api";
import { describe, expect, test } from "vitest";
import { tableOf, times, useCassandra } from "../harness.fixture.ts";

const db = await useCassandra();
let tables = 0;

async function setUp(definition, fields, { options = {}, ...context } = {}) {
  const table = `t${++tables}`;
  await db.run(`CREATE TABLE ${table} (${definition})`);
  const rejections = [];
  const reject = ({ index, column, reason }) => rejections.push([index, column, reason]);
  const input = { ...tableOf(fields), evolves: true };
  const { writer, contract } = await db.openWriter({ table, ...options }, input, { reject, ...context });
  async function apply(...changes) {
    await writer.write({ kinds: changes.map(([kind]) => kind), rows: changes.map(([, ...row]) => row) });
    await writer.prepareCommit({ id: 1 });
  }
  const rows = async (columns = "*") =>
    (await db.values(`SELECT ${columns} FROM ${table}`)).sort((a, b) => a[0] - b[0]);
  return { table, input, writer, contract, rejections, apply, rows };
}

const pairs = (context) => setUp("id int PRIMARY KEY, v text", { id: "int", v: "string" }, context);

test("an insert, a delete and an insert of each of 1,000 keys, all at once, leave the last value", async () => {
  const { apply, rows } = await pairs();
  const changes = (id) => [
    ["INSERT", id, "z"],
    ["DELETE", id, null],
    ["INSERT", id, `a${id}`],
  ];
  await apply(...times(1000, changes).flat());
  expect(await rows()).toEqual(times(1000, (id) => [id, `a${id}`]));
});

test("an update removes the old row only if its key changed, and may set a column to null", async () => {
  const definition = "p int, c text, v text, kept text, PRIMARY KEY (p, c)";
  const { table, apply, rows } = await setUp(definition, { p: "int", c: "string", v: "string" });
  await db.run(...[1, 2, 3].map((p) => `INSERT INTO ${table} (p, c, v, kept) VALUES (${p}, 'a', 'old', 'kept')`));
  await apply(
    ["UPDATE_BEFORE", 1, "a", "old"],
    ["UPDATE_AFTER", 1, "a", null],
    ["UPDATE_BEFORE", 2, "a", "old"],
    ["UPDATE_AFTER", 2, "b", "new"],
    ["UPDATE_BEFORE", 3, "a", "old"],
    ["UPDATE_AFTER", 4, "a", "new"],
  );
  expect(await rows("p, c, v, kept")).toEqual([
    [1, "a", null, "kept"],
    [2, "b", "new", null],
    [4, "a", "new", null],
  ]);
});

test("half an update is never applied", async () => {
  const { apply, rows, rejections } = await pairs();
  await apply(["INSERT", 1, "a"], ["UPDATE_BEFORE", 1, "a"], ["UPDATE_AFTER", null, "b"], ["UPDATE_BEFORE", 1, "a"]);
  expect(await rows()).toEqual([[1, "a"]]);
  expect(rejections).toEqual([
    [1, "id", expect.stringContaining("the other half")],
    [2, "id", "a primary key column cannot be null"],
    [3, undefined, expect.stringContaining("no UPDATE_AFTER follows")],
  ]);
});

test("a delete never takes more than its own row", async () => {
  const definition = "p int, c int, s text STATIC, PRIMARY KEY (p, c)";
  const { apply, rows, rejections } = await setUp(definition, { p: "int", c: "int", s: "string" });
  await apply(["INSERT", 1, 1, "s"], ["INSERT", 1, 2, "s"], ["DELETE", 1, null, "s"], ["DELETE", 1, 1, null]);
  expect([await rows(), rejections]).toEqual([[[1, 2, "s"]], [[2, "c", "a primary key column cannot be null"]]]);

  const staticOnly = await setUp(definition, { p: "int", s: "string" }, { options: { fields: ["p", "s"] } });
  expect(staticOnly.contract.rowKinds.DELETE).toBe("reject");
});

test("deletes keep their order among the rows of a table with a list, also when requests are sent again", async () => {
  const wiretap = await db.tap();
  const options = { host: wiretap.address };
  const { apply, rows } = await setUp("id int PRIMARY KEY, l list<int>", { id: "int", l: "array<int>" }, { options });
  let batches = 0;
  wiretap.onResponse = ({ type }) => (type === "batch" && ++batches === 1 ? "cut" : "pass");
  await apply(["INSERT", 1, [1]], ["DELETE", 1, null], ["INSERT", 2, [1]], ["DELETE", 2, null], ["INSERT", 2, [2]]);
  expect([await rows(), batches]).toEqual([[[2, [2]]], 2]);
});

describe("a schema change", () => {
  const column = (name, type) => tableOf({ [name]: type }).columns[0];

  test.each([
    [
      { action: "add", column: column('a"b', "map<string, array<int>>") },
      'ADD "a""b" map<text, frozen<list<int>>>;',
      [1, "a", null],
    ],
    [{ action: "rename", from: "id", to: "key" }, 'RENAME "id" TO "key";', [1, "a"]],
    [{ action: "rename", from: "v", to: "w" }, 'ADD "w" text;', [1, "a"]],
  ])("that the table does not fit names the statement that makes it fit: %j", async (step, statement, row) => {
    const { table, input, writer, rows } = await pairs();
    const change = changeTable(input, [step]);
    const error = await writer.applySchemaChange(change).catch((error) => error);
    const [, alter] = /Run: (.*;)/.exec(error.message);
    expect(alter).toBe(`ALTER TABLE "${db.options.keyspace}"."${table}" ${statement}`);

    await db.run(alter);
    const resumed = (await db.openWriter({ table }, input, { resuming: true })).writer;
    await resumed.applySchemaChange(change);
    await resumed.write({ rows: [row] });
    await resumed.prepareCommit({ id: 1 });
    expect(await rows(change.after.columns.map(({ name }) => `"${name.replace('"', '""')}"`).join())).toEqual([row]);
  });

  test("that the table fits is followed", async () => {
    const { input, writer, apply, rows } = await setUp("id int PRIMARY KEY, a text, n double, b text", {
      id: "int",
      a: "string",
      n: "float",
    });
    await apply(["INSERT", 1, "a", 0.5]);
    const steps = [
      { action: "drop", name: "a" },
      { action: "modify", column: column("n", "double") },
      { action: "add", column: column("b", "string") },
    ];
    await writer.applySchemaChange(changeTable(input, steps));
    await apply(["INSERT", 2, 0.1, "b"]);
    expect(await rows("id, a, n, b")).toEqual([
      [1, "a", 0.5, null],
      [2, null, 0.1, "b"],
    ]);
  });

  test.each([
    [{ action: "modify", column: column("id", "bigint") }, /"id" is int, .* now BIGINT. ALTER TABLE cannot/],
    [{ action: "modify", column: column("id", "string") }, /"id" is int, .* now STRING/],
    [{ action: "drop", name: "id" }, /primary key needs the dropped column "id"/],
  ])("that no statement can make it fit says so: %j", async (step, message) => {
    const { input, writer } = await pairs();
    await expect(writer.applySchemaChange(changeTable(input, [step]))).rejects.toThrow(message);
  });
});

test("text is converted to the type of its column, and text that does not fit is a bad row", async () => {
  const cases = [
    ["bigint", "9007199254740993", "9007199254740993"],
    ["decimal", " 0.10", "0.10"],
    ["float", "1.1", "1.1"],
    ["boolean", "TRUE", "true"],
    ["timestamp", "2031-04-05 14:07:08.009+08:00", '"2031-04-05 06:07:08.009Z"'],
    ["date", "2031-04-05", '"2031-04-05"'],
    ["blob", "0x", '"0x"'],
    ["blob", "aGk=", '"0x6869"'],
    ["uuid", "", "null"],
    ["int", "", "null"],
    ["text", "", '""'],
    ["frozen<map<int, text>>", "{}", "{}"],
    ["set<date>", '["2031-04-05"]', '["2031-04-05"]'],
    ["tuple<int, text>", '[1, "a"]', '[1, "a"]'],
  ];
  const names = cases.map((_, index) => `c${index}`);
  const { apply, rows, rejections } = await setUp(
    `id int PRIMARY KEY, ${cases.map(([type], index) => `c${index} ${type}`)}`,
    Object.fromEntries(["id", ...names].map((name) => [name, "string"])),
  );
  const texts = cases.map(([, text]) => text);
  await apply(
    ["INSERT", "1", ...texts],
    ["INSERT", "2", ...texts.with(2, "1,5")],
    ["INSERT", "3", ...texts.with(5, "03/04/2031")],
  );
  expect(await rows(names.map((name) => `toJson(${name})`).join())).toEqual([cases.map(([, , json]) => json)]);
  expect(rejections).toEqual([
    [1, "c2", expect.stringContaining("decimal comma")],
    [2, "c5", expect.stringContaining("date_format")],
  ]);
});
