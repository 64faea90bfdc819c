import { ByteWriter } from "@outfall/connector-api/bytes";
import { parseOptions } from "@outfall/connector-api/options";
import { expect, onTestFinished, test } from "vitest";
import { withNewSession } from "../../cluster/session.ts";
import { tableOf, useCassandra } from "../../harness.fixture.ts";
import { cassandraSinkOptions } from "../plan/config.ts";
import { mapColumns, readTypedTable } from "../plan/map-columns.ts";
import { clockEncoder } from "./clock-encoder.ts";

const db = await useCassandra();

test.each([
  ["single", "text", "b"],
  ["composite", "text", "b, a"],
  ["counted", "counter", "a, b"],
])("a row of the %s table has the token that the server gives it", async (table, type, key) => {
  const clustering = key === "b" ? ", a" : "";
  await db.run(`CREATE TABLE ${table} (a int, b text, v ${type}, PRIMARY KEY ((${key})${clustering}))`);
  const input = tableOf({ a: "int", b: "string", v: type === "text" ? "string" : "int" });
  const row = [-7, "é".repeat(200), type === "text" ? "v" : 1];
  await db.write({ table }, input, [row]);

  const { options } = parseOptions(cassandraSinkOptions, { ...db.options, table });
  const encoded = await withNewSession(options, async (session) => {
    onTestFinished(session.close);
    const encoder = await clockEncoder(session, mapColumns(await readTypedTable(session, options), options, input), {
      mutationBytes: 1e6,
    });
    return encoder.encode(new ByteWriter(), { rows: [row] }, 0);
  });
  const [[token]] = await db.values(`SELECT token(${key}) FROM ${table}`);
  expect(encoded.token).toBe(Number(String(token)));
});
