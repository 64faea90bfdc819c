import { changeTable } from "@outfall/connector-api";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { apply, describeColumns, rowsOf, tableOf, through } from "./harness.fixture.ts";
import { sqlTransform } from "./sql.ts";

const FIELDS = { id: "int", name: "string", age: "int" };
const PEOPLE = tableOf(FIELDS, { primaryKey: { columnNames: ["id"] } });
const [ADA, TIM] = [
  [1, "Ada", 36],
  [2, "Tim", 7],
];
const ADULTS = "select * from input where age >= 18";
const UPDATE = { kinds: ["UPDATE_BEFORE", "UPDATE_AFTER"] };
const sql = (query, table, rows, more) => apply(sqlTransform, { query }, table, rows, more);
const changesIn = ({ batches }) =>
  batches.flatMap(({ rows, kinds }) => rows.map((row, index) => [kinds?.[index] ?? "INSERT", ...row]));

test("chooses, renames and computes columns, and counts the rows that it filters", async () => {
  const query = "select ID as key, p.name, age+1, upper(name) `big name` from people p where age >= 18";
  const { table, rows, report } = await sql(query, PEOPLE, [ADA, TIM]);
  expect(describeColumns(table)).toBe("key INT, name STRING, age + 1 INT, big name STRING");
  expect(table.primaryKey.columns).toEqual(["key"]);
  expect(rows).toEqual([[1, "Ada", 37, "ADA"]]);
  expect(report).toMatchObject({ read: 2, written: 1, filtered: 1 });
});

test.each([
  [
    "select id, nmae from input",
    'column 12, near "nmae from input": The input has no column "nmae".*Did you mean "name"',
  ],
  ["select id,\n  name + 1 from input", "line 2, column 3.*needs a number.*CAST\\(name AS DECIMAL\\)"],
  ["select uper(name) from input", "no function UPER.*Did you mean UPPER"],
  ["select left(name) from input", "LEFT takes 2 arguments, but has 1"],
  ["select * from input where age", "WHERE needs a condition"],
  ["select * from input where age > 'x'", "column 33.*expected a whole number"],
  ["select * from input where name > 30", "CAST\\(name AS INT\\)"],
  ["select regexp_like(name, '(') from input", "column 26.*regular expression"],
  ["select id from input where", "not valid SQL"],
  ["select *, id from input", 'Two columns would be named "id"'],
  ["select a.id from a join b on a.id = b.id", "A join is not supported.*one row at a time"],
  ["select id from a, b", "A join is not supported"],
  ["select count(*) from input", "aggregate or window function COUNT"],
  ["select id from input group by id", "GROUP BY is not supported"],
  ["select distinct id from input", "DISTINCT is not supported"],
  ["select id from input order by id", "ORDER BY is not supported"],
  ["select id from input limit 1", "LIMIT is not supported"],
  ["select id from input having id > 1", "HAVING is not supported"],
  ["select id from (select 1)", "after FROM is not supported"],
  ["select id from input tablesample (10 percent)", "after FROM is not supported"],
  ["select (select 1) from input", "A subquery is not supported"],
  ["select id from a union select id from b", "UNION"],
  ["select * except (id) from input", 'EXCEPT \\(id\\)" is not supported'],
  ["select 1; select 2", "A second statement"],
  ["delete from input", "not a SELECT"],
  ["select timeuuid() from input", "TIMEUUID needs a time"],
  [`select ${"(".repeat(500)}1${")".repeat(500)}`, "nested too deeply"],
  [`select 1${" + 1".repeat(20_000)}`, "more than 500 operators"],
])("a query is refused before any row is read: case %#", async (query, message) => {
  const { error, tables } = await sql(query, PEOPLE, [ADA]);
  expect(error).toMatch(new RegExp(message, "s"));
  expect(tables).toEqual([]);
});

test("the longest allowed chain, and a long list, work", async () => {
  const list = Array.from({ length: 5000 }, (_, index) => -index).join(", ");
  const { rows } = await sql(`select id${" + 1".repeat(500)} as n from input where -id in (${list})`, PEOPLE, [ADA]);
  expect(rows).toEqual([[501]]);
});

test.each([
  ["select age / (id - 1) as ratio from input", 'in computing "ratio", division by zero'],
  ["select id from input where cast(name as int) > 0", 'in column "name": in WHERE, expected a whole number'],
])("a value that cannot be computed makes a bad row: %s", async (query, message) => {
  expect((await sql(query, PEOPLE, [ADA])).error).toContain(message);
});

describe("WHERE on change data", () => {
  test.each([
    ["leaves", [ADA, [1, "Ada", 17]], [["DELETE", ...ADA]]],
    ["enters", [TIM, [2, "Tim", 18]], [["INSERT", 2, "Tim", 18]]],
    ["stays out of", [TIM, [2, "Tim", 8]], []],
    [
      "stays in",
      [ADA, [1, "Ada", 37]],
      [
        ["UPDATE_BEFORE", ...ADA],
        ["UPDATE_AFTER", 1, "Ada", 37],
      ],
    ],
  ])("a row that %s the filter", async (_, rows, expected) => {
    expect(changesIn(await sql(ADULTS, PEOPLE, rows, UPDATE))).toEqual(expected);
  });

  test.each([
    ["whole old rows", PEOPLE, (row) => row],
    ["old rows that have only the key", PEOPLE, ([id]) => [id, null, null]],
    ["such rows, and no declared key", tableOf(FIELDS), ([id]) => [id, null, null]],
  ])("leaves exactly the matching rows in a target, with %s", async (_, table, asOld) => {
    const id = fc.integer({ min: 1, max: 5 });
    const step = fc.tuple(id, fc.option(fc.tuple(id, fc.constant("x"), fc.constantFrom(null, 7, 36))));
    const property = fc.asyncProperty(fc.array(step, { minLength: 30 }), async (steps) => {
      const source = new Map();
      const changes = steps.flatMap(([key, row]) => {
        const old = source.get(key);
        if (row && (row[0] !== key || !old) && source.has(row[0])) return [];
        source.delete(key);
        if (row) source.set(row[0], row);
        if (!old) return row ? [["INSERT", row]] : [];
        return row ? UPDATE.kinds.map((kind, half) => [kind, half ? row : asOld(old)]) : [["DELETE", asOld(old)]];
      });
      const rows = changes.map(([, row]) => row);
      const target = new Map();
      for (const [kind, ...row] of changesIn(
        await sql(ADULTS, table, rows, { kinds: changes.map(([kind]) => kind) }),
      )) {
        if (kind === "DELETE" || kind === "UPDATE_BEFORE") target.delete(row[0]);
        else target.set(row[0], row);
      }
      expect(target).toEqual(new Map([...source].filter(([, row]) => row[2] >= 18)));
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test("an update without its old row is a delete if it does not match", async () => {
    const seen = await sql(ADULTS, PEOPLE, [TIM], { kinds: ["UPDATE_AFTER"] });
    expect(changesIn(seen)).toEqual([["DELETE", ...TIM]]);
  });

  test("nothing is computed from the values that an old row lacks", async () => {
    const table = { ...PEOPLE, keyOnlyAdvice: "Send whole rows." };
    const seen = await sql("select id + 1 a, id || name b from input", table, [[1, null, null]], { kinds: ["DELETE"] });
    expect(changesIn(seen)).toEqual([["DELETE", 2, null]]);
  });
});

describe("UUIDs", () => {
  const EVENTS = tableOf({ id: "int", at: "timestamp" });
  const AT = 1_645_557_742_000_000_000n;

  test("differ between rows and calls, and are the same on replay and with another filter", async () => {
    const run = async (where) => {
      const rows = [1, 2, 2].map((id) => [id, AT]);
      return (await sql(`select uuid() a, uuid() b, timeuuid(at) c from input ${where}`, EVENTS, rows)).rows;
    };
    const all = await run("");
    expect(new Set(all.flat()).size).toBe(9);
    expect(await run("where id = 2")).toEqual(all.slice(1));
  });

  // The time is that of the example in RFC 9562, whose UUID starts with c232ab00-9414-11ec.
  test("from values never change", async () => {
    const { rows } = await sql("select uuid(id, 'a'), timeuuid(at, id, 'a') from input", EVENTS, [[1, AT]]);
    expect(rows).toEqual([["31b25859-54b4-5d23-9b59-e00ac52d7451", "c232ab00-9414-11ec-9b59-e00ac52d7451"]]);
  });
});

test("* follows an added column", async () => {
  const table = { ...PEOPLE, evolves: true };
  const change = changeTable(table, [{ action: "add", column: { name: "city", type: { kind: "string" } } }]);
  const events = [{ type: "schema-change", change }, rowsOf(table, [[...ADA, "London"]])];
  const { changes, rows } = await through(
    sqlTransform,
    { query: "select *, age * 2 as n from input" },
    [table],
    events,
  );
  expect(describeColumns(changes[0].after)).toBe("id INT, name STRING, age INT, city STRING, n INT");
  expect(rows).toEqual([[...ADA, "London", 72]]);
});

test("an input in which null means unchanged cannot be filtered", async () => {
  const { error } = await sql(ADULTS, { ...PEOPLE, hasOnlyChanges: true }, [ADA]);
  expect(error).toContain("only the cells that changed");
});
