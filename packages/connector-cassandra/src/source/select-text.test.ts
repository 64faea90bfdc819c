import { expect, test } from "vitest";
import { withKeyspace } from "../codecs/cql-text.ts";
import { outlineSelect, parsePlainSelect } from "./select-text.ts";

test.each([
  ["select * from Users", { table: "users", rest: "" }],
  [
    'SELECT a,"B""x" as c FROM "Shop" . t; -- all',
    { keyspace: "Shop", table: "t", selectors: [{ column: "a" }, { column: 'B"x', alias: "c" }], rest: "" },
  ],
  ["/* from x */ select\n*\nfrom\nt", { table: "t", rest: "" }],
  ["select * from t where a = 'x  from'", { table: "t", rest: "where a = 'x  from'" }],
  ["select * from t per partition limit 1", { table: "t", rest: "per partition limit 1" }],
])("%j selects plain columns", (cql, expected) => {
  const { keyspace, table } = outlineSelect(cql);
  expect({ keyspace, table, ...parsePlainSelect(cql) }).toEqual(expected);
});

test.each(["select count(*) from t", "select distinct a from t", "select json * from t", "select a.b from t"])(
  "%j is left as written",
  (cql) => expect(parsePlainSelect(cql)).toBeUndefined(),
);

test.each([
  ["select count(*) from t", 'select count(*) from  "K".t'],
  [`select (text)'from a', "from", $$ from b $$ FROM"T"`, `select (text)'from a', "from", $$ from b $$ FROM "K"."T"`],
  ["select count(*) from other . t", "select count(*) from other . t"],
])("%j names its keyspace once", (cql, expected) => {
  expect(withKeyspace(cql, "K")).toBe(expected);
});
