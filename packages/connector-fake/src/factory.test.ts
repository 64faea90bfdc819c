import { setTimeout as sleep } from "node:timers/promises";
import { parseOptions } from "@outfall/connector-api/options";
import { formatDate, formatTimestamp } from "@outfall/connector-api/values";
import { expect, test, vi } from "vitest";
import { fakeSource } from "./factory.ts";

vi.mock("node:timers/promises");

async function open(written, parallelism = 1) {
  const { options, errors, warnings } = parseOptions(fakeSource.options, written);
  expect([errors, warnings]).toEqual([[], []]);
  const plan = await fakeSource.plan(options, { parallelism, warn: (problem) => warnings.push(problem) });
  return { ...plan, warnings, reader: await fakeSource.createReader(options, {}) };
}

async function drain(events) {
  const all = [];
  for await (const event of events) all.push(event);
  return all;
}

async function read(written, parallelism = 1) {
  const { splits, reader } = await open(written, parallelism);
  const events = [];
  for (const split of splits) events.push(...(await drain(reader.read(split))));
  return { splits, events, rows: events.flatMap(({ batch }) => batch.rows) };
}

async function column(type, options = {}) {
  const { rows } = await read({ schema: { fields: { c: type } }, "row.num": 300, seed: 1, ...options });
  return rows.map(([value]) => value);
}

const distinct = (values) => [...new Set(values)].sort();
const users = { fields: { id: "bigint", name: "string" }, primaryKey: { columnNames: ["id"] } };

test("row.num is per degree of parallelism, in split.num splits for each", async () => {
  expect((await read({ schema: users })).rows).toHaveLength(5);
  const { splits, rows } = await read({ schema: users, "row.num": 10, "split.num": 3 }, 2);
  expect(splits.map(({ rowCount }) => rowCount)).toEqual([4, 4, 4, 4, 2, 2]);
  expect(rows).toHaveLength(20);
  expect((await read({ schema: users, "row.num": 0 })).splits).toEqual([]);
});

test("a reader pauses between splits only", async () => {
  vi.mocked(sleep).mockClear();
  await read({ schema: users, "row.num": 3, "split.num": 3, "split.read-interval": 120 });
  expect(vi.mocked(sleep).mock.calls.map(([milliseconds]) => milliseconds)).toEqual([120, 120]);
});

test("fixed rows keep their kinds and digits, once for each degree of parallelism", async () => {
  const rows = [{ fields: ["9223372036854775807", "a"] }, { kind: "delete", fields: { id: 2 } }];
  const { events } = await read({ schema: users, rows, "row.num": 99 }, 2);
  const batch = {
    rows: [
      [2n ** 63n - 1n, "a"],
      [2n, null],
    ],
    kinds: ["INSERT", "DELETE"],
  };
  expect(events.map((event) => event.batch)).toEqual([batch, batch]);
});

test("ranges include both ends", async () => {
  expect(distinct(await column("tinyint", { "tinyint.min": -1, "tinyint.max": 1 }))).toEqual([-1, 0, 1]);
  expect(distinct(await column("bigint", { "bigint.min": "9223372036854775806" }))).toEqual([
    2n ** 63n - 2n,
    2n ** 63n - 1n,
  ]);
  for (const type of ["float", "double"]) {
    const values = await column(type, { [`${type}.min`]: 40, [`${type}.max`]: 43 });
    expect([Math.floor(Math.min(...values)), Math.ceil(Math.max(...values))]).toEqual([40, 43]);
  }
  expect((await column("double", { "double.min": -Number.MAX_VALUE })).every(Number.isFinite)).toBe(true);
});

test.each([
  ["string", ["a", "b"], ["a", "b"]],
  ["smallint", [1, 2], [1, 2]],
  ["int", "1, 2", [1, 2]],
  ["bigint", [1, "9007199254740993"], [1n, 9007199254740993n]],
  ["float", [0.1], [Math.fround(0.1)]],
  ["double", [0.1], [0.1]],
])("a %s template gives each of its values", async (type, template, expected) => {
  expect(distinct(await column(type, { [`${type}.template`]: template }))).toEqual(expected);
});

test("date and time templates hold, and a day past the month's end is its last", async () => {
  const date = { "date.year.template": [2024], "date.month.template": [2, 12], "date.day.template": [31] };
  const time = { "time.hour.template": [1], "time.minute.template": [2], "time.second.template": [3] };
  expect(distinct((await column("date", date)).map(formatDate))).toEqual(["2024-02-29", "2024-12-31"]);
  expect(distinct((await column("timestamp", { ...date, ...time })).map(formatTimestamp))[0]).toBe(
    "2024-02-29T01:02:03",
  );
});

test.each([
  ["string", { "string.length": 7 }, (value) => /^[a-zA-Z]{7}$/.test(value)],
  ["bytes", { "bytes.length": 3 }, (value) => value instanceof Uint8Array && value.length === 3],
  ["boolean", {}, (value) => typeof value === "boolean"],
  ["null", {}, (value) => value === null],
  ["decimal(5, 2)", {}, (value) => /^\d{1,3}\.\d\d$/.test(value)],
  ["time", {}, (value) => value >= 0 && value < 86_400e9],
  ["array<int>", { "array.size": 2 }, (value) => value.length === 2 && value.every(Number.isInteger)],
  ["map<string, {a = int}>", { "map.size": 3 }, (value) => value.size === 3 && [...value.values()][0].length === 1],
  [
    "float_vector",
    { "vector.dimension": 6, "vector.float.max": 1 },
    (value) => value.length === 6 && Math.max(...value) <= 1,
  ],
  ["float16_vector", {}, (value) => value.length === 4 && Math.max(...value) <= 65_504],
  ["bfloat16_vector", {}, (value) => value.length === 4],
  ["binary_vector", { "binary.vector.dimension": 16 }, (value) => value instanceof Uint8Array && value.length === 2],
  ["sparse_float_vector", {}, (value) => value instanceof Map && value.size === 4],
])("%s values have their form with %j", async (type, options, hasForm) => {
  expect((await column(type, options)).filter(hasForm)).toHaveLength(300);
});

test("a column's length and default value are used", async () => {
  const columns = [
    { name: "a", type: "string", columnLength: 12 },
    { name: "b", type: "int", defaultValue: 7 },
    { name: "c", type: "date", defaultValue: "CURRENT_DATE" },
  ];
  const today = () => Math.floor(Date.now() / 86_400_000);
  const before = today();
  const [[a, b, c]] = (await read({ schema: { columns } })).rows;
  expect([a.length, b]).toEqual([12, 7]);
  expect([before, today()]).toContain(c);
});

test("a seed gives the same rows however they are split, and no seed gives new ones", async () => {
  const options = { schema: users, seed: 7, "auto.increment.enabled": true, "auto.increment.start": -5 };
  const whole = await read({ ...options, "row.num": 3000 });
  const divided = await read({ ...options, "row.num": 1000, "split.num": 7 }, 3);
  expect(whole.rows.map(([id]) => id)).toEqual(Array.from({ length: 3000 }, (_, index) => BigInt(index - 5)));
  expect(divided.rows.sort((a, b) => Number(a[0] - b[0]))).toEqual(whole.rows);
  expect((await read({ ...options, seed: 8 })).rows).not.toEqual(whole.rows.slice(0, 5));
  expect((await read({ schema: users })).rows).not.toEqual((await read({ schema: users })).rows);
});

test("reading goes on from a position with the same rows, even without a seed", async () => {
  const { splits, reader } = await open({ schema: users, "row.num": 2500 });
  const events = await drain(reader.read(splits[0]));
  expect(await drain(reader.read(splits[0], events[0].position))).toEqual(events.slice(1));
});

test("rows come in small batches, however many or wide they are", async () => {
  const firstBatch = async (options) => {
    const { splits, reader } = await open({ schema: users, "row.num": 1e12, ...options });
    return (await reader.read(splits[0]).next()).value.batch.rows;
  };
  expect(await firstBatch({})).toHaveLength(1000);
  expect(await firstBatch({ "string.length": 2_000_000 })).toHaveLength(1);
});

test("each entry of tables_configs is a whole configuration", async () => {
  const tables_configs = [
    { "row.num": 1, "int.template": [1], schema: { table: "db.a", fields: { n: "int" } } },
    { rows: [{ fields: ["x"] }], schema: { table: "db.b", fields: { s: "string" } } },
  ];
  const { events } = await read({ tables_configs });
  expect(events.map(({ tableId, batch }) => [tableId, batch.rows])).toEqual([
    ["db.a", [[1]]],
    ["db.b", [["x"]]],
  ]);
  expect((await open({ tables_configs, "row.num": 9, seed: 1 })).warnings).toMatchObject([{ path: ["row.num"] }]);
});

test.each([
  [{ schema: users, "int.min": 5, "int.max": 4 }, "int.min"],
  [{ schema: users, "int.fake.mode": "template" }, "int.fake.mode"],
  [{ schema: users, rows: [{ fields: [1] }] }, "rows/0/fields"],
  [{ schema: users, rows: [{ fields: [1, "a"] }, { fields: [1.5, "a"] }] }, "rows/1/fields/0"],
  [{ schema: { columns: [{ name: "a", type: "int", defaultValue: "x" }] } }, "schema/columns/0/defaultValue"],
  [{ schema: { fields: { id: "int" } }, "auto.increment.enabled": true }, "auto.increment.enabled"],
  [
    { schema: { ...users, fields: { id: "tinyint" } }, "auto.increment.enabled": true, "row.num": 128 },
    "auto.increment.enabled",
  ],
  [{ schema: { fields: { a: "array<array<array<int>>>" } }, "array.size": 1000 }, "schema"],
  [{ tables_configs: [{ schema: users }, { schema: users }] }, "tables_configs/1/schema/table"],
])("%j is refused at %s", async (options, path) => {
  const problems = await open(options).catch((error) => error.optionProblems);
  expect(problems.map((problem) => problem.path.join("/"))).toEqual([path]);
});
