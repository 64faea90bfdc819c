import { expect, test } from "vitest";
import { parseWholeTableSelect } from "./select-text.ts";

test.each([
  ["select * from Users", { table: "users", selection: "*" }],
  ['SELECT a,"B""x" as c FROM "Shop" . t; -- all', { keyspace: "Shop", table: "t", selection: 'a , "B""x" as c' }],
  ["/* from x */ select\n*\nfrom\nt", { table: "t", selection: "*" }],
])("%j reads a whole table", (cql, expected) => {
  expect(parseWholeTableSelect(cql)).toEqual(expected);
});

test.each([
  "select * from t where a = 1",
  "select * from t limit 5",
  "select * from t per partition limit 1",
  "select count(*) from t",
  "select distinct a from t",
  "select json * from t",
  "select a from t group by a",
])("%j is left as written", (cql) => {
  expect(parseWholeTableSelect(cql)).toBeUndefined();
});
