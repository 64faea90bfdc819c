import { expect, test } from "vitest";
import { apply, tableOf } from "./harness.fixture.ts";
import { jsonPathTransform } from "./index.ts";

const DOCUMENT =
  '{"id": 9007199254740993, "p": 0.10, "no": null, "a b": {"x": [1, 2]}, "l": [{"n": 1, "t": "a"}, {"n": 5, "t": "b: \'c\'"}]}';

function extract(value, column, type = "string") {
  const columns = [{ src_field: "doc", dest_field: "out", ...column }];
  return apply(jsonPathTransform, { columns }, tableOf({ doc: type }), [[value]]);
}

test.each([
  ["$.id", "bigint", 9007199254740993n],
  ["$.p", "decimal(4, 2)", "0.10"],
  ["p", undefined, "0.10"],
  ["$.no", "int", null],
  ["$['a b']", "string", '{"x":[1,2]}'],
  ["$['a b'].x[-1]", "int", 2],
  ["$.l[?(@.n > 2)].t", "array<string>", ["b: 'c'"]],
  ["$..n", "array<int>", [1, 5]],
  ["$.absent[*]", "array<int>", []],
  [
    "$.l[0]",
    "map<string, string>",
    new Map([
      ["n", "1"],
      ["t", "a"],
    ]),
  ],
])("%s is read as %s", async (path, dest_type, expected) => {
  expect((await extract(DOCUMENT, { path, dest_type })).rows).toEqual([[DOCUMENT, expected]]);
});

test.each([
  ["bytes", Buffer.from('{"k": "é"}'), "$.k", "é"],
  ["array<int>", [7, 8], "$[1]", "8"],
  ["map<string, int>", new Map([["k", 1]]), "$.k", "1"],
  [{ name: "string", age: "int" }, ["a", 18], "$[1]", "18"],
  ["string", null, "$.k", null],
  ["string", "{k: two words, 1: 2}", "$.k", "two words"],
  ["string", `{'k': 'it\\'s "so"'}`, "$.k", 'it\'s "so"'],
])("a path looks into a %j (%#)", async (type, value, path, expected) => {
  expect((await extract(value, { path }, type)).rows).toEqual([[value, expected]]);
});

test.each([
  [{}, undefined, undefined],
  [{ row_error_handle_way: "SKIP" }, undefined, [1]],
  [{ row_error_handle_way: "SKIP" }, "FAIL", undefined],
  [{}, "SKIP", [1, null, null, null]],
  [{}, "SKIP_ROW", [1]],
])(
  "with %j and %s, a value that is absent, cut short or wrong gives %j",
  async (options, column_error_handle_way, expected) => {
    const columns = [{ src_field: "doc", path: "$.n", dest_field: "n", dest_type: "int", column_error_handle_way }];
    const input = ['{"n": 1}', "{}", '{"n": 1', '{"n": 1.5}'].map((text) => [text]);
    const { rows, error, report } = await apply(
      jsonPathTransform,
      { columns, ...options },
      tableOf({ doc: "string" }),
      input,
    );
    if (expected) expect([rows.map(([, n]) => n), report.filtered]).toEqual([expected, 4 - expected.length]);
    else expect(error).toContain('Row 2 of "all" is rejected in column "doc": at $.n, there is no value');
  },
);

test.each([
  [{ path: "$.a.length()" }, "string", "The path is not valid"],
  [{ path: "$.a" }, "int", "cannot hold JSON"],
])("%j on a %s is refused", async (column, type, message) => {
  expect((await extract(null, column, type)).error).toContain(message);
});

test("one entry may list several paths, each with its name and type", async () => {
  const lists = { path: ["$.id", "$.p"], dest_field: ["a", "b"], dest_type: ["bigint", "decimal(4, 2)"] };
  expect((await extract(DOCUMENT, lists)).rows).toEqual([[DOCUMENT, 9007199254740993n, "0.10"]]);
  expect((await extract(DOCUMENT, { ...lists, dest_type: "int" })).error).toContain("differ in length");
  expect((await extract(DOCUMENT, {})).error).toContain('"columns[0].path" is required');
});
