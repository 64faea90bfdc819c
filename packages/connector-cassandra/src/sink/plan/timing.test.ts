import { expect, test } from "vitest";
import { loseAcknowledgements, problemsOf, tableOf, useCassandra } from "../../harness.fixture.ts";

const db = await useCassandra();
const table = await db.createTable("id int PRIMARY KEY, v text, l list<int>", "WITH default_time_to_live = 90000");
const inputWith = (more = {}) => tableOf({ id: "int", v: "string", l: "array<int>", ...more });
const stored = async (id) =>
  (await db.json(`v, l, writetime(v) AS at, ttl(v) AS left FROM ${table} WHERE id = ${id}`))[0];
const about = (seconds) => expect.toSatisfy((left) => left <= seconds && left > seconds - 120);
let ids = 0;

test.each([
  [{}, about(90_000)],
  [{ ttl: 5000 }, about(5000)],
  [{ ttl: 0 }, null],
  [{ timestamp: 5 }, about(90_000)],
  [{ timestamp: 5, ttl: 5000 }, about(5000)],
  [{ timestamp: 5, ttl: 0 }, null],
])("%j gives its TTL, or else the table's", async (options, left) => {
  const id = ++ids;
  await db.write({ table, ...options }, inputWith(), [[id, "v", [1]]]);
  expect(await stored(id)).toMatchObject({ left });
});

test("ttl_field gives each row its TTL, and ttl is for the rows without one", async () => {
  const rows = ["7000", " ", null].map((life) => [++ids, "v", null, life]);
  const { warnings } = await db.write({ table, ttl_field: "Life", ttl: 3000 }, inputWith({ life: "string" }), rows);
  expect(await Promise.all(rows.map(([id]) => stored(id)))).toMatchObject(
    [7000, 3000, 3000].map((n) => ({ left: about(n) })),
  );
  expect(warnings).toEqual([]);
});

test.each([
  [{ timestamp: "1933135628009001" }, "bigint", null],
  [{ timestamp: "2031-04-05T06:07:08.009001Z" }, "bigint", null],
  [{ timestamp_field: "at" }, "bigint", 1_933_135_628_009_001n],
  [{ timestamp_field: "at" }, "timestamp", 1_933_135_628_009_001_000n],
  [{ timestamp_field: "at", timezone: "Asia/Shanghai" }, "string", "2031-04-05 14:07:08.009001"],
  [{ timestamp_field: "at", timestamp: 1_933_135_628_009_001 }, "string", null],
])("%j with a %s gives the write time", async (options, type, value) => {
  const id = ++ids;
  await db.write({ table, ...options }, inputWith({ at: type }), [[id, "v", null, value]]);
  expect((await stored(id)).at).toBe(1_933_135_628_009_001);
});

test("with timestamp_field the newest row wins whatever the order, also when all are written twice", async () => {
  const [id, gone] = [++ids, ++ids];
  const rows = [
    [id, "b", [2], 20n],
    [id, "c", [3, 3], 30n],
    [id, "a", [1], 10n],
    [gone, null, null, 20n],
    [gone, "a", [1], 10n],
  ];
  const kinds = ["INSERT", "INSERT", "INSERT", "DELETE", "INSERT"];
  for (const _ of [1, 2]) {
    const { writer } = await db.openWriter({ table, timestamp_field: "at" }, inputWith({ at: "bigint" }));
    await writer.write({ rows, kinds });
    await writer.prepareCommit({ id: 1 });
    expect([await stored(id), await stored(gone)]).toMatchObject([{ v: "c", l: [3, 3], at: 30 }, undefined]);
  }
});

test("a list with a given time is not doubled by a lost acknowledgement", async () => {
  const id = ++ids;
  const wiretap = await db.tap();
  loseAcknowledgements(wiretap, 1);
  await db.write({ table, host: wiretap.address, timestamp: 7 }, inputWith(), [[id, "v", [1, 2]]]);
  expect(wiretap.batches).toHaveLength(2);
  expect(await db.json(`l, writetime(l) AS at FROM ${table} WHERE id = ${id}`)).toEqual([{ l: [1, 2], at: [7, 7] }]);
});

test.each([{}, { timestamp: "2100-01-01" }])(
  "with %j a null deletes the cell, unless ignore_nulls is set",
  async (options) => {
    const [kept, deleted] = [++ids, ++ids];
    await db.write(
      { table },
      inputWith(),
      [kept, deleted].map((id) => [id, "old", [1]]),
    );
    await db.write({ table, ...options, ignore_nulls: true }, inputWith(), [[kept, null, null]]);
    await db.write({ table, ...options }, inputWith(), [[deleted, null, null]]);
    expect([await stored(kept), await stored(deleted)]).toMatchObject([
      { v: "old", l: [1] },
      { v: null, l: null },
    ]);
  },
);

test.each([
  [{ ttl_field: "x" }, "-1", "column x: a TTL is a whole number"],
  [{ ttl_field: "x", timestamp: 1 }, "1.5", "column x: a TTL is a whole number"],
  [{ timestamp_field: "x" }, null, "column x: the row has no write time"],
  [{ timestamp_field: "x" }, "9223372036854775808", "column x: a write time must fit"],
  [{ timestamp_field: "x" }, "2031-04-05 06:07:08.0000001", "column x: a write time cannot be finer"],
])("with %j the value %j is a bad row", async (options, value, reason) => {
  await expect(db.write({ table, ...options }, inputWith({ x: "string" }), [[0, "v", null, value]])).rejects.toThrow(
    reason,
  );
});

test.each([
  [{ ttl_field: "nope" }, inputWith(), 'no column "nope"'],
  [{ timestamp_field: "l" }, inputWith(), "is ARRAY<INT>"],
  [{ timestamp: "yesterday" }, inputWith(), "This is not a valid write time"],
  [{ ttl: 5 }, { ...inputWith(), hasWriteTimes: true }, "conflicts with the write times"],
])("%j is refused while planning", async (options, input, message) => {
  expect(await problemsOf(db.openWriter({ table, ...options }, input))).toMatchObject([
    { path: Object.keys(options), message: expect.stringContaining(message) },
  ]);
});
