// On a server whose time zone is not UTC.
import { use } from "outfall";
import { expect, test } from "vitest";
import { attempt, given, recorder, scratchFolder, tableOf, usePostgres } from "./harness.fixture.ts";
import { jdbcSink, jdbcSource } from "./index.ts";

const db = await usePostgres();
await db.run(`ALTER DATABASE postgres SET timezone = 'Asia/Tokyo';
  CREATE TABLE events (at timestamptz PRIMARY KEY, past timestamptz[], span tstzrange);
  INSERT INTO events SELECT '2031-04-04 20:00Z'::timestamptz + n * interval '1 hour', '{"1800-01-01 00:00Z"}', '["2031-01-01 00:00Z",)'
    FROM generate_series(0, 3) n;
  CREATE VIEW of_the_day AS SELECT at, past FROM events WHERE at::date = '2031-04-05'`);

const nanos = (text) => BigInt(Date.parse(text)) * 1_000_000n;
const FIRST = nanos("2031-04-04T20:00Z");
const inUtc = (table) => db.rows(`SELECT (at AT TIME ZONE 'UTC')::text FROM ${table} ORDER BY at`);

async function read(options) {
  const { seen, sink } = recorder();
  const { error } = await attempt({ source: use(jdbcSource, { ...db.options, ...options }), sink });
  expect(error).toBeUndefined();
  return seen.rows;
}

test.each([
  { query: "select at, past from events where at::date = '2031-04-05'" },
  { table_path: "events", where_condition: "at >= '2031-04-05'" },
  { table_path: "of_the_day" },
])("a user's SQL finds the rows that it finds in psql: %j", async (options) => {
  const rows = await read(options);
  expect([rows.length, ...rows[0].slice(0, 2)]).toEqual([4, FIRST, [nanos("1800-01-01T00:00Z")]]);
});

test("a table's text does not depend on the zone", async () => {
  expect((await read({ table_path: "events" }))[0][2]).toBe('["2031-01-01 00:00:00+00",)');
});

test("a resumed scan continues at the same instant", async () => {
  const controller = new AbortController();
  const { seen, sink } = recorder(() => controller.abort());
  const source = use(jdbcSource, { ...db.options, table_path: "events", where_condition: "true", fetch_size: 1 });
  const stateDir = scratchFolder();
  await attempt({ source, sink }, { stateDir, signal: controller.signal });
  expect(seen.rows.length).toBeLessThan(4);
  expect((await attempt({ source, sink }, { stateDir, resume: true })).error).toBeUndefined();
  expect(seen.rows.length).toBe(4);
});

const fromText = (text) => use(jdbcSource, { ...db.options, query: `select '${text}'::text as at` });

test.each([
  ["value", () => given(tableOf({ at: "timestamp" }), { rows: [[nanos("2031-04-05T00:00Z")]] })],
  ["date", () => given(tableOf({ at: "date" }), { rows: [[Date.parse("2031-04-05") / 86_400_000]] })],
  ["cell", () => use(jdbcSource, { ...db.options, query: "select '2031-04-05'::timestamp as at" })],
  ["text", () => fromText("2031-04-05 00:00:00")],
  ["day", () => fromText("2031-04-05")],
  ["shifted", () => fromText("2031-04-05T02:00:00+02:00")],
])("a written instant is in UTC, and a column's default is in the server's zone: %s", async (name, source) => {
  const table = `from_${name}`;
  await db.run(`CREATE TABLE ${table} (at timestamptz, zone text DEFAULT current_setting('TimeZone'))`);
  expect((await attempt({ source: source(), sink: use(jdbcSink, { ...db.options, table }) })).error).toBeUndefined();
  expect([await inUtc(table), await db.rows(`SELECT zone FROM ${table}`)]).toEqual([
    [["2031-04-05 00:00:00"]],
    [["Asia/Tokyo"]],
  ]);
});
