import { expect, test } from "vitest";
import { ANY_ROW, collector, numbers, run, scale } from "../plugins.fixture.ts";

const at = (n) => [{ writtenAt: BigInt(n), expiresAt: Number.POSITIVE_INFINITY }];
const timed = {
  ...numbers,
  plan: ({ tables }) => ({
    tables: [{ ...tables[0], primaryKey: { columns: ["n"] }, hasWriteTimes: true }],
    splits: [{ id: "all", data: {} }],
  }),
  createReader: () => ({
    async *read() {
      const values = [1, 2, 3, 4, 5, 6];
      const batch = { rows: values.map((n) => [n]), writeTimes: new Map([["n", values.map(at)]]) };
      yield { type: "rows", tableId: "", batch, position: 1 };
    },
  }),
};
const keeping = (write = () => {}) =>
  collector({ contract: { ...ANY_ROW, keepsWriteTimes: true }, writer: () => ({ write }) });
const SCALED = "source { Numbers {} } transform { Scale { by = 2 } } sink { Collect {} }";

test("write times stay with their rows when a batch is divided", async () => {
  const batches = [];
  const sink = keeping((batch) => void batches.push(batch));
  await run("source { Numbers {} } sink { Collect { multi_table_sink_replica = 2 } }", { sink, plugins: [timed] });
  expect(batches).toHaveLength(2);
  for (const { rows, writeTimes } of batches) expect(writeTimes.get("n")).toEqual(rows.flat().map(at));
});

test("write times are never lost in silence", async () => {
  const toBlindSink = await run("source { Numbers {} } sink { Collect {} }", { plugins: [timed] });
  expect(toBlindSink.problems).toEqual([expect.stringContaining("The sink Collect does not keep the write times")]);

  const dropping = { ...scale, plan: (_, { table }) => ({ columns: table.columns }) };
  const announced = await run(SCALED, { sink: keeping(), plugins: [timed, dropping] });
  expect(announced.problems).toEqual([expect.stringContaining("The transform Scale does not keep")]);

  expect((await run(SCALED, { sink: keeping(), plugins: [timed] })).error.message).toContain(
    "has lost the write times",
  );
});
