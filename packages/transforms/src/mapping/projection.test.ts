import { expect, test } from "vitest";
import { apply, describeColumns, tableOf } from "../harness.fixture.ts";
import * as exported from "../index.ts";

const all = { ...exported };
const constraintKeys = [{ constraintType: "UNIQUE_KEY", constraintColumns: [{ columnName: "name" }] }];
const people = tableOf(
  { id: "int", name: "string", age: "int" },
  { primaryKey: { columnNames: ["id"] }, constraintKeys },
);
const ROW = [1, "Ann Lee", 30];

test.each([
  [
    "copy",
    { fields: { twin: "name", age: "id" } },
    "id INT, name STRING, age INT, twin STRING",
    [1, "Ann Lee", 1, "Ann Lee"],
    ["id"],
  ],
  ["copy", { src_field: "ID", dest_field: "b" }, "id INT, name STRING, age INT, b INT", [...ROW, 1], ["id"]],
  ["copy", { fields: { id: "age" } }, "id INT, name STRING, age INT", [30, "Ann Lee", 30], undefined],
  ["fieldMapper", { field_mapper: { age: "id", id: "key" } }, "id INT, key INT", [30, 1], ["key"]],
  ["filter", { include_fields: ["age", "id"] }, "age INT, id INT", [30, 1], ["id"]],
  ["filter", { fields: "name" }, "name STRING", ["Ann Lee"], undefined],
  ["filter", { exclude_fields: ["name"] }, "id INT, age INT", [1, 30], ["id"]],
  [
    "replace",
    { replace_field: "age", pattern: "0", replacement: "" },
    "id INT, name STRING, age STRING",
    [1, "Ann Lee", "3"],
    ["id"],
  ],
  [
    "split",
    { split_field: "name", separator: " ", output_fields: ["name", "last"] },
    "id INT, name STRING, age INT, last STRING",
    [1, "Ann", 30, "Lee"],
    ["id"],
  ],
])("%s with %j gives its columns, and keeps a key that is whole", async (name, options, columns, row, key) => {
  const { table, batches } = await apply(all[`${name}Transform`], options, people, [ROW], { kinds: ["DELETE"] });
  expect([describeColumns(table), table.primaryKey?.columns]).toEqual([columns, key]);
  expect(batches).toMatchObject([{ rows: [row], kinds: ["DELETE"], origin: { numbers: [1] } }]);
});

test("other keys and write times follow a renamed column", async () => {
  const times = (at) => [[{ writtenAt: at, expiresAt: 5 }]];
  const writeTimes = new Map([
    ["name", times(1n)],
    ["age", times(2n)],
  ]);
  const options = { field_mapper: { name: "age", id: "id" } };
  const { table, batches } = await apply(all.fieldMapperTransform, options, { ...people, hasWriteTimes: true }, [ROW], {
    writeTimes,
  });
  expect(table.constraintKeys).toMatchObject([{ columns: [{ name: "age" }] }]);
  expect(batches[0].writeTimes).toEqual(new Map([["age", times(1n)]]));
});

test.each([
  ["filter", { include_fields: ["nmae"] }, /no column "nmae".*Did you mean "name"/s],
  ["filter", { include_fields: ["id"], exclude_fields: ["age"] }, /exclude each other/],
  ["filter", {}, /"include_fields" or "exclude_fields" or "fields" is required/],
  ["fieldMapper", { field_mapper: { id: "a", age: "a" } }, /Two columns would be named "a"/],
  ["fieldMapper", { field_mapper: ["id"] }, /must be a block/],
  ["copy", { src_field: "id" }, /go together/],
  ["replace", { replace_field: "name", pattern: "a" }, /"replacement" is required/],
  ["rowKindExtractor", { custom_field_name: "age" }, /has a column "age" already/],
])("%s refuses %j", async (name, options, message) => {
  expect(await apply(all[`${name}Transform`], options, people, [ROW])).toMatchObject({
    error: expect.stringMatching(message),
    rows: [],
  });
});

const KINDS = ["INSERT", "UPDATE_BEFORE", "UPDATE_AFTER", "DELETE"];
const changes = (name, options) =>
  apply(all[name], options, tableOf({ n: "int" }), [[0], [1], [2], [3]], { kinds: KINDS });

test.each([
  [{ include_kinds: ["delete", "INSERT"] }, [0, 3]],
  [{ exclude_kinds: ["UPDATE_BEFORE"] }, [0, 2, 3]],
])("FilterRowKind with %j keeps its kinds, and counts the others as filtered", async (options, kept) => {
  const { batches, report } = await changes("filterRowKindTransform", options);
  expect(batches).toMatchObject([{ rows: kept.map((n) => [n]), kinds: kept.map((n) => KINDS[n]) }]);
  expect(report.filtered).toBe(4 - kept.length);
});

test.each([
  [{}, "row_kind", ["+I", "-U", "+U", "-D"]],
  [{ custom_field_name: "op", transform_type: "FULL" }, "op", KINDS],
])("RowKindExtractor with %j makes inserts", async (options, name, values) => {
  const { table, batches } = await changes("rowKindExtractorTransform", options);
  expect(table.columns[1].name).toBe(name);
  expect(batches).toMatchObject([{ rows: values.map((value, n) => [n, value]), kinds: KINDS.map(() => "INSERT") }]);
});
