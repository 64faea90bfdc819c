import { expect, test } from "vitest";
import { tableId } from "../data/table.ts";
import { formatType } from "../data/types.ts";
import { defineOptions } from "./define.ts";
import { parseOptions } from "./parse.ts";
import { tableOption } from "./table-schema.ts";

const parse = (schema) => parseOptions(defineOptions({ schema: tableOption }), { schema });

test.each([
  ["STRING", "STRING"],
  [null, "NULL"],
  ["Decimal( 10,3 )", "Decimal(10, 3)"],
  ["array<array<int>>", "ARRAY<ARRAY<INT>>"],
  ["map<date, decimal(4, 2)>", "Map<DATE, Decimal(4, 2)>"],
  [
    'map<string, {a = int, "b c": "array<time>"\n d { e = bytes } }>',
    "Map<STRING, ROW<a INT,b c ARRAY<TIME>,d ROW<e BYTES>>>",
  ],
  [{ x: "float_vector", y: { z: "int" } }, "ROW<x FLOAT_VECTOR,y ROW<z INT>>"],
])("the type %j is %s", (type, expected) => {
  expect(formatType(parse({ fields: { a: type } }).options.schema.columns[0].type)).toBe(expected);
});

test.each([
  ["strng", 'Did you mean "string"?'],
  ["array<int", 'lacks a ">"'],
  ["map<int>", 'lacks a ","'],
  ["decimal(2, 3)", "precision"],
  ["int int", "Unexpected"],
  ["{a = int, a = int}", "twice"],
  ["{a = int", "lacks"],
  ["array<".repeat(10_000), "nests deeper"],
])("the type %.20s is refused at its field", (type, text) => {
  const [problem, ...others] = parse({ fields: { r: { a: type } } }).errors;
  expect([problem.path, others]).toEqual([["schema", "fields", "r", "a"], []]);
  expect(`${problem.message} ${problem.suggestion}`).toContain(text);
});

test("columns, keys and comments are kept", () => {
  const { options, warnings } = parse({
    table: "shop.sales.orders",
    comment: "all",
    columns: [
      {
        name: "id",
        type: "string",
        nullable: "false",
        columnLength: 9,
        columnScale: 1,
        defaultValue: "x",
        comment: "c",
      },
    ],
    primaryKey: { name: "pk", columnNames: "id" },
    constraintKeys: [
      {
        constraintName: "u",
        constraintType: "unique_key",
        constraintColumns: [{ columnName: "id", sortType: "desc" }],
      },
    ],
  });
  expect(warnings).toEqual([]);
  expect(options.schema).toEqual({
    name: { database: "shop", schema: "sales", table: "orders" },
    comment: "all",
    columns: [
      { name: "id", type: { kind: "string" }, nullable: false, length: 9, scale: 1, defaultValue: "x", comment: "c" },
    ],
    primaryKey: { name: "pk", columns: ["id"] },
    constraintKeys: [{ name: "u", type: "UNIQUE_KEY", columns: [{ name: "id", order: "DESC" }] }],
  });
});

test("schema_first reads a two-part name as schema and table", () => {
  const table = (schema_first) => parse({ table: "a.b", schema_first, fields: {} }).options.schema;
  expect([table(false).name, table(true).name]).toEqual([
    { database: "a", table: "b" },
    { schema: "a", table: "b" },
  ]);
  expect(tableId(table(true))).toBe("a.b");
});

test("a repeated column and a key on a missing one are refused", () => {
  const id = { name: "id", type: "int" };
  expect(
    parse({ columns: [id, id], primaryKey: { columnNames: ["di"] } }).errors.map(({ path }) => path.join("/")),
  ).toEqual(["schema/columns/1", "schema/primaryKey/columnNames/0"]);
});
