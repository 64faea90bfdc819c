import { changeTable } from "@outfall/connector-api";
import { expect, test } from "vitest";
import { describeColumns, rowsOf, tableOf, through } from "../harness.fixture.ts";
import { copyTransform, fieldMapperTransform, filterTransform } from "../index.ts";

const tables = ["db.abc", "db.abcd", "db.xyz", "other.db.abc"].map((table) => tableOf({ id: "int" }, { table }));
const events = tables.map((table) => rowsOf(table, [[1]]));
const own = (table_path, dest_field) => ({ table_path, src_field: "id", dest_field });

test.each([
  [{ fields: { all: "id" } }, ["id all", "id all", "id all", "id all"]],
  [
    { fields: { a: "id" }, table_match_regex: "db.a.*", table_transform: [own("db.abcd", "d")] },
    ["id a", "id d", "id", "id"],
  ],
  [{ table_transform: [own("db.xyz", "x")] }, ["id", "id", "id x", "id"]],
])("%j chooses the rule of each table", async (options, expected) => {
  const seen = await through(copyTransform, options, tables, events);
  expect(seen.tables.map(({ columns }) => columns.map(({ name }) => name).join(" "))).toEqual(expected);
  expect(seen.rows.map(({ length }) => length)).toEqual(expected.map((names) => names.split(" ").length));
});

test("a table's own rule must be whole", async () => {
  const { error } = await through(copyTransform, { table_transform: [{ table_path: "db.abc" }] }, tables, events);
  expect(error).toContain('"fields" or "src_field" is required');
});

test.each([
  [{ fields: { a: "id" }, table_match_regex: "abc" }, "matches the whole name of no table"],
  [{ table_transform: [own("db.abc", "a"), own("db.xzy", "x")] }, 'The input has no table "db.xzy"'],
])("%j, a rule for a table that the input lacks, is refused", async (options, message) => {
  const { error, rows } = await through(copyTransform, options, tables, events);
  expect(error).toContain(message);
  expect(rows).toEqual([]);
});

const evolving = {
  ...tableOf({ id: "int", a: "int", b: "int" }, { primaryKey: { columnNames: ["id"] } }),
  evolves: true,
};
const column = (name, kind = "string") => ({ name, type: { kind } });
const ADD = { action: "add", column: column("c") };
const DROP = { action: "drop", name: "a" };
const RENAME = { action: "rename", from: "a", to: "z" };
const MODIFY = { action: "modify", column: column("a", "bigint") };

async function follow(plugin, options, step) {
  const change = changeTable(evolving, [step]);
  const row = change.after.columns.map(({ name }) => name);
  return through(plugin, options, [evolving], [{ type: "schema-change", change }, rowsOf(evolving, [row])]);
}

test.each([
  [copyTransform, { fields: { twin: "b" } }, ADD, [ADD], ["id", "a", "b", "c", "b"]],
  [copyTransform, { fields: { twin: "b" } }, DROP, [DROP], ["id", "b", "b"]],
  [copyTransform, { fields: { twin: "b" } }, RENAME, [RENAME], ["id", "z", "b", "b"]],
  [
    copyTransform,
    { fields: { twin: "a" } },
    MODIFY,
    [MODIFY, { ...MODIFY, column: column("twin", "bigint") }],
    ["id", "a", "b", "a"],
  ],
  [filterTransform, { include_fields: ["id", "b"] }, DROP, undefined, ["id", "b"]],
  [filterTransform, { include_fields: ["c", "id"] }, ADD, [ADD], ["c", "id"]],
  [filterTransform, { exclude_fields: ["a"] }, ADD, [ADD], ["id", "b", "c"]],
  [fieldMapperTransform, { field_mapper: { id: "id", a: "x" } }, DROP, [{ action: "drop", name: "x" }], ["id"]],
])("a schema change is passed on as it affects the output (%#)", async (plugin, options, step, expected, row) => {
  const { changes, rows, table } = await follow(plugin, options, step);
  expect([changes[0]?.changes, rows]).toEqual([expected, [row]]);
  const after = changes[0]?.after ?? table;
  expect([after.columns.length, after.primaryKey?.columns], describeColumns(after)).toEqual([row.length, ["id"]]);
});

test.each([
  [copyTransform, { fields: { twin: "a" } }, DROP, 'no column "a"'],
  [filterTransform, { include_fields: ["a"] }, RENAME, '"a", which is now "z"'],
  [filterTransform, { exclude_fields: ["a"] }, RENAME, '"a", which is now "z"'],
])("a change that the options do not survive fails the job (%#)", async (plugin, options, step, message) => {
  expect(await follow(plugin, options, step)).toMatchObject({ error: expect.stringContaining(message), rows: [] });
});

test("a column that a changing table does not have yet draws a warning", async () => {
  expect((await follow(filterTransform, { include_fields: ["c", "id"] }, ADD)).warnings).toEqual([
    'The input has no column "c".',
  ]);
});
