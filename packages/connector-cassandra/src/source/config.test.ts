import { parseOptions } from "@outfall/connector-api/options";
import { expect, test } from "vitest";
import { cassandraSourceOptions } from "./config.ts";

test.each([
  [{}, '"cql" or "table" or "tables" is required'],
  [{ cql: "select * from t", table: "t" }, "exclude each other"],
  [{ cql: "select * from t", columns: ["a"] }, '"columns" works only with "table"'],
  [{ cql: "DROP TABLE t" }, "must be a SELECT"],
  [{ cql: "/* select */ TRUNCATE t" }, "must be a SELECT"],
  [{ cql: "-- select\rTRUNCATE t" }, "must be a SELECT"],
  [{ cql: "-- x\rTRUNCATE t /*\nselect */" }, "must be a SELECT"],
])("%j is refused", (options, message) => {
  const { errors } = parseOptions(cassandraSourceOptions, { host: "db", keyspace: "k", ...options });
  expect(errors.map((error) => error.message)).toEqual([expect.stringContaining(message)]);
});
