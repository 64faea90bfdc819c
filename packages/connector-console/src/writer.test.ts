import { setTimeout as sleep } from "node:timers/promises";
import { tableOption } from "@outfall/connector-api";
import { parseOptions } from "@outfall/connector-api/options";
import { expect, test, vi } from "vitest";
import { consoleSink } from "./factory.ts";

vi.mock("node:timers/promises");

async function open(schema, written = {}) {
  const printed = [];
  const context = { table: tableOption.parse(schema), subtaskIndex: 2, print: async (text) => void printed.push(text) };
  const writer = await consoleSink.createWriter(parseOptions(consoleSink.options, written).options, context);
  return { writer, table: context.table, lines: () => printed.join("").split("\n").slice(0, -1) };
}

test("the row type is printed once, and rows are numbered across batches", async () => {
  const { writer, lines } = await open({ fields: { name: "string", age: "int" } });
  await writer.write({ rows: [["Ada", 36]] });
  await writer.write({ rows: [[null, 1]], kinds: ["DELETE"] });
  expect(lines()).toEqual([
    "output rowType: name<STRING>, age<INT>",
    "subtaskIndex=2  rowIndex=1:  SeaTunnelRow#tableId=-1 SeaTunnelRow#kind=INSERT : Ada, 36",
    "subtaskIndex=2  rowIndex=2:  SeaTunnelRow#tableId=-1 SeaTunnelRow#kind=DELETE : , 1",
  ]);
});

test("no value, column or table name can forge a line or drive the terminal", async () => {
  const { writer, lines } = await open({ table: "t\r", fields: { "a\nb": "array<string>" } });
  await writer.write({ rows: [[["x\nsubtaskIndex=0", "\u001b[2J\u009b\u2028\u202e\t"]]] });
  expect(lines()).toEqual([
    "output rowType: a\\nb<ARRAY<STRING>>",
    "subtaskIndex=2  rowIndex=1:  SeaTunnelRow#tableId=t\\r SeaTunnelRow#kind=INSERT : [x\\nsubtaskIndex=0, \\u001b[2J\\u009b\\u2028\\u202e\\t]",
  ]);
});

test("a row without fields prints no line", async () => {
  const { writer, lines } = await open({ fields: {} });
  await writer.write({ rows: [[]] });
  expect(lines()).toEqual(["output rowType: "]);
});

test("log.print.data = false prints only the row type, and the delay follows each row all the same", async () => {
  const { writer, lines } = await open({ fields: { a: "int" } }, { "log.print.data": false, "log.print.delay.ms": 40 });
  await writer.write({ rows: [[1], [2], [3]] });
  expect(lines()).toEqual(["output rowType: a<INT>"]);
  expect(vi.mocked(sleep).mock.calls.map(([milliseconds]) => milliseconds)).toEqual([40, 40, 40]);
});

test("a schema change is shown, and later rows follow it", async () => {
  const { writer, table, lines } = await open({ table: "db.t", fields: { a: "int" } });
  await writer.applySchemaChange({
    before: table,
    after: tableOption.parse({ table: "db.t", fields: { a: "double" } }),
  });
  await writer.write({ rows: [[1]] });
  expect(lines().slice(1)).toEqual([
    "changed rowType before: a<INT>",
    "changed rowType after: a<DOUBLE>",
    "subtaskIndex=2  rowIndex=1:  SeaTunnelRow#tableId=db.t SeaTunnelRow#kind=INSERT : 1.0",
  ]);
});
